// What the pages show of a filter and of the senses that it finds.

import { messageOf } from "../common/errors.js";
import { inTime } from "../common/in-time.js";
import { isBlank } from "../lexicon/examples.js";
import { spelled } from "../lexicon/lab-sense.js";
import { meaningInWords } from "../lexicon/meaning-in-words.js";
import { parseSense } from "../lexicon/sense.js";
import { countUncountedSenses } from "../lexicon/store/catalogue.js";
import type { Lexicon } from "../lexicon/store/lexicon.js";
import { findRetired, type Retired } from "../review/retired.js";
import type { SenseFilter } from "../review/table/filter.js";
import type { SenseRow } from "../review/table/find.js";
import { areUsesCurrent, countSenseUses, hasCorpus } from "../runs/sense-uses.js";
import type { Workspace } from "../workspace.js";
import { figureOf } from "./figure.js";
import { text } from "./params.js";

type Field = Exclude<keyof SenseFilter, "id">;
export type TypedFilter = Partial<Record<Field, string>>;

const WORDINGS: Record<Field, (value: string) => string> = {
  q: (value) => `“${value}”`,
  category: (value) => `category ${value}`,
  concept: (value) => `means ${value.toUpperCase()}`,
  exact: () => "not its descendants",
  mentions: (value) => `mentions ${value.toUpperCase()}`,
  shape: (value) => value,
  origin: (value) => value,
  fault: (value) => (value === "any" ? "with a fault" : value),
  lacking: (value) => (value === "uses" ? "never in the corpus" : `no ${value}`),
  minUses: (value) => `at least ${value} uses`,
  maxUses: (value) => `at most ${value} uses`,
  by: (value) => `changed by ${value}`,
  since: (value) => `changed since ${value}`,
  until: (value) => `changed until ${value}`,
};

/** The filled fields of a filter, from an address or a form. */
export const typedFilter = (given: Record<string, unknown>): TypedFilter =>
  Object.fromEntries(
    Object.keys(WORDINGS).flatMap((field) => (text(given[field]) ? [[field, text(given[field])]] : [])),
  );

export const filterInWords = (typed: TypedFilter): { field: string; words: string }[] =>
  Object.entries(typed).map(([field, value]) => ({ field, words: WORDINGS[field as Field](value) }));

export function senseViews(workspace: Workspace, rows: SenseRow[]): object[] {
  const { lexicon } = workspace;
  const isCounted = areUsesCurrent(workspace);
  return rows.map((row) => {
    const sense = lexicon.get(row.id);
    return {
      ...row,
      word: sense.json.WORD,
      pattern: sense.pattern,
      synonyms: sense.json.SYNONYMS?.map(spelled),
      definition: isBlank(sense.definition) ? "" : sense.definition,
      meaning: meaningInWords(lexicon.ontology, sense),
      uses: isCounted ? row.uses : null,
      changed: row.changed && { ...row.changed, day: row.changed.at.slice(0, 10) },
    };
  });
}

const isAllCounted = (workspace: Workspace): boolean =>
  areUsesCurrent(workspace) && countUncountedSenses(workspace.db) === 0;

/** Has the senses' uses counted, which goes on after the page has stopped waiting. True if some are still uncounted. */
export async function isStillCounting(workspace: Workspace, patienceMs: number): Promise<boolean> {
  if (!hasCorpus(workspace) || isAllCounted(workspace)) return false;
  const counting = countSenseUses(workspace).catch(
    (error) => workspace.corpus.isClosed || console.error(`Counting the senses' uses: ${messageOf(error)}`),
  );
  await inTime(counting, patienceMs);
  return !isAllCounted(workspace);
}

export function retiredRow(retired: Retired): object {
  const { pattern, definition, meaning } = parseSense(retired.body);
  return { ...retired, pattern, definition, concept: meaning.concept };
}

export function retiredView(lexicon: Lexicon, id: string): object | undefined {
  const retired = findRetired(lexicon, id);
  return retired && { ...retiredRow(retired), figure: figureOf(parseSense(retired.body)) };
}

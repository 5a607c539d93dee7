// From a spreadsheet's column of words, expressions or senses to the tasks of a run.
import { setImmediate as breathe } from "node:timers/promises";
import { UserError } from "../common/errors.js";
import { someOf } from "../common/wording.js";
import { lemmaOf } from "../english/inflect.js";
import { dictionaryForm } from "../english/lemmas.js";
import { CATEGORIES, CATEGORY_NAMES, type Category, categoryOf, readPattern, wordsOf } from "../english/pattern.js";
import { sensesOfExpression } from "../english/phrasebook.js";
import { verbIndex } from "../english/synsets.js";
import { frequency } from "../english/usage.js";
import { jointSpellings, PART_OF_SPEECH } from "../english/word-senses.js";
import { PREPOSITIONS } from "../english/words.js";
import { readSheet, type Sheet, type SheetRow } from "../formats/sheet.js";
import type { Inquiry } from "../learning/inverted/inquiry.js";
import { inBaseForm, inquiryOf, readCategory } from "../learning/unknown.js";
import { readinessOf } from "../lexicon/readiness.js";
import type { Sense } from "../lexicon/sense.js";
import type { Lexicon } from "../lexicon/store/lexicon.js";
import { lookUp } from "../lexicon/store/look-up.js";
import { seedChanges } from "../lexicon/store/seed-changes.js";
import { nameOf, type TaskRequest } from "./store.js";

export const MAX_ROWS = 2000;
export const MAX_MEGABYTES = 1;
const MAX_WORDS = 8;

const withPlurals = (names: string[]): string[] => names.flatMap((name) => [name, `${name}s`]);
const COLUMNS = {
  word: withPlurals(["word", "expression", "term", "lemma", "headword", "pattern", "mwe", "phrase"]),
  category: ["category", "part of speech", "pos", "cat", "word class"],
  sentence: withPlurals(["sentence", "example", "context"]),
  seed: withPlurals(["seed", "sense"]),
};
const ABBREVIATIONS: Record<string, Category> = { a: "ADJ", r: "ADV", vb: "V", vt: "V", vi: "V", "phrasal verb": "V" };

export interface ListOptions {
  /** The name of the column of words, where it has none of the usual ones. */
  column?: string;
  /** Learn from the senses of the words that the lexicon has, and do not pass them over. */
  knownAsSeeds?: boolean;
}

export interface ListedRow {
  number: number;
  text: string;
  /** "task" has requests. "skipped" needs none, and "fault" cannot be read. */
  kind: "task" | "skipped" | "fault";
  /** What will be done with it, or why nothing will. */
  note: string;
  requests: TaskRequest[];
}

type Cells = Record<keyof typeof COLUMNS, string>;
type Reading = Pick<ListedRow, "kind" | "note" | "requests">;

const skipped = (note: string): Reading => ({ kind: "skipped", note, requests: [] });

/** Without a header, only a sheet with one column of text says which one is meant. */
function onlyColumn({ rows }: Sheet, name: string): number {
  const filled = new Set(rows.flatMap(({ cells }) => cells.flatMap((cell, at) => (/\p{L}/u.test(cell) ? at : []))));
  if (filled.size <= 1) return [...filled][0] ?? 0;
  throw new UserError(
    `${name} has several columns, and none is headed "word" or "expression". Give the column of words that heading, or name its own.`,
  );
}

function columnsOf(sheet: Sheet, name: string, column?: string): Record<keyof Cells, number> {
  const at = (names: string[]): number =>
    names.map((one) => sheet.header?.indexOf(one) ?? -1).find((index) => index >= 0) ?? -1;
  const [word, seed] = [at(column ? [column] : COLUMNS.word), at(COLUMNS.seed)];
  if (word < 0 && column) throw new UserError(`${name} has no column headed "${column}".`);
  const others = { category: at(COLUMNS.category), sentence: at(COLUMNS.sentence) };
  if (word >= 0) return { ...others, word, seed: seed === word ? -1 : seed };
  return { ...others, word: seed >= 0 ? seed : onlyColumn(sheet, name), seed: -1 };
}

/** The category in which a dictionary has a word most often, as it stands or else in its base form. */
function listedCategory(word: string): Category | undefined {
  const commonest = (formIn: (category: Category) => string): Category | undefined => {
    const uses = (category: Category): number =>
      Math.max(...jointSpellings(formIn(category)).map((spelling) => frequency(spelling, PART_OF_SPEECH[category])));
    return CATEGORIES.filter(uses).sort((a, b) => uses(b) - uses(a))[0];
  };
  const [first = "", ...rest] = word.split(" ");
  const hasPlace = rest.some((part) => /^(x|y|something|someone|sth|sb|one's|oneself)$/.test(part));
  const hasParticle = PREPOSITIONS.has(rest.at(-1) ?? "") && !!lemmaOf(first);
  const isIdiom = rest.length > 0 && sensesOfExpression(wordsOf(word)).length > 0;
  const asTyped = commonest(() => word);
  if (asTyped) return asTyped;
  if (hasPlace || hasParticle || isIdiom) return "V";
  return commonest((category) => (category === "V" ? (lemmaOf(word) ?? word) : dictionaryForm(word, "noun")));
}

function statedCategory(cell: string): Category | undefined {
  const name = cell.toLowerCase().replace(/\.$/, "");
  return Object.hasOwn(ABBREVIATIONS, name) ? ABBREVIATIONS[name] : readCategory(name);
}

/** A word may carry its category, as in "levy (noun)" and "to levy". */
function wordIn({ word, category }: Cells): { word: string; category?: Category } {
  const [, bare = word, marked = ""] = /^(.+?) ?\((\w+)\.?\)$/.exec(word) ?? [];
  const stated = statedCategory(category) ?? categoryOf(marked);
  const text = categoryOf(marked) ? bare : word;
  const [, infinitive = ""] = /^to (\S+)/i.exec(text) ?? [];
  const isInfinitive = infinitive && (stated ? stated === "V" : verbIndex().has(infinitive.toLowerCase()));
  return isInfinitive ? { word: text.slice("to ".length), category: "V" } : { word: text, category: stated };
}

const readinessIn = ({ ontology, db }: Lexicon, sense: Sense) =>
  readinessOf(ontology, sense, seedChanges(db, sense.id));

function readySense(lexicon: Lexicon, id: string): Sense {
  const sense = lexicon.get(id);
  const { ready, reason } = readinessIn(lexicon, sense);
  if (!ready) throw new UserError(`${sense.id} is not ready as a seed. ${reason}`);
  return sense;
}

function asSeeds(senses: Sense[]): Reading {
  const ids = senses.map(({ id }) => id);
  return { kind: "task", note: `Learn from ${someOf(ids)}.`, requests: ids.map((seed) => ({ seed })) };
}

function againstSeed(lexicon: Lexicon, word: string, id: string): Reading {
  const { id: seed, category } = readySense(lexicon, id);
  const expression = readPattern(word, categoryOf(category));
  return { kind: "task", note: `Validate it against ${seed}.`, requests: [{ seed, expression }] };
}

function asKnown(lexicon: Lexicon, senses: Sense[], { knownAsSeeds }: ListOptions): Reading {
  const ready = knownAsSeeds ? senses.filter((sense) => readinessIn(lexicon, sense).ready) : [];
  return ready.length
    ? asSeeds(ready)
    : skipped(
        `The lexicon has it: ${someOf(
          senses.map(({ id }) => id),
          4,
        )}.`,
      );
}

const asInquiry = (inquiry: Inquiry, how: string): Reading => ({
  kind: "task",
  note: `Learn the ${CATEGORY_NAMES[inquiry.category]} “${inquiry.word}” ${how}.`,
  requests: [inquiry],
});

function readRow(lexicon: Lexicon, cells: Cells, options: ListOptions): Reading {
  if (/-(v|n|adj|adv)\d+$/i.test(cells.word)) return asSeeds([readySense(lexicon, cells.word)]);
  if (!/\p{L}/u.test(cells.word)) throw new UserError("It has no word.");
  if (/[,;:\n]/.test(cells.word) || cells.word.split(" ").length > MAX_WORDS)
    throw new UserError("It is more than one word or expression. Give each a row of its own.");
  const { word, category } = wordIn(cells);
  if (cells.seed) return againstSeed(lexicon, word, cells.seed);
  // A sentence may show a sense that the lexicon lacks, and tells the category.
  if (cells.sentence) return asInquiry(inquiryOf(lexicon, cells.sentence, word, category), "from its sentence");
  const known = lookUp(lexicon, word, category);
  if (known.length) return asKnown(lexicon, known, options);
  const told = category ?? listedCategory(word.toLowerCase());
  const found = inBaseForm(word, told ?? "N", word);
  const guess = told ? "" : " (its part of speech is a guess)";
  return asInquiry({ ...found, sentence: found.word, fromCorpus: true }, `from its uses in the corpus${guess}`);
}

/** What each row of a list asks for. `name` is for messages. */
export async function readWordList(
  lexicon: Lexicon,
  source: Uint8Array | string,
  name: string,
  options: ListOptions = {},
): Promise<ListedRow[]> {
  if (source.length > MAX_MEGABYTES * 2 ** 20)
    throw new UserError(`${name} is larger than ${MAX_MEGABYTES} MB. Split it into several lists.`, 413);
  const column =
    options.column
      ?.trim()
      .toLowerCase()
      .replace(/[\s_-]+/g, " ") || undefined;
  const sheet = readSheet(source, name, [...(column ? [column] : []), ...Object.values(COLUMNS).flat()]);
  if (sheet.rows.length === 0) throw new UserError(`${name} has no words. Put one in each row.`);
  if (sheet.rows.length > MAX_ROWS)
    throw new UserError(
      `${name} has more than ${MAX_ROWS.toLocaleString("en")} rows. Split it into several lists.`,
      413,
    );
  const columns = columnsOf(sheet, name, column);
  const firstRows = new Map<string, number>();

  const once = (reading: Reading, number: number): Reading => {
    const names = reading.requests.map(nameOf);
    const [first] = names.map((one) => firstRows.get(one));
    if (first && names.every((one) => firstRows.has(one))) return skipped(`Row ${first} has it too.`);
    for (const one of names) firstRows.set(one, firstRows.get(one) ?? number);
    return reading;
  };

  const listed = ({ number, cells }: SheetRow): ListedRow => {
    const cell = (at: number): string => (cells[at] ?? "").normalize().replace(/[^\S\n]+/g, " ");
    const { word, category, sentence, seed } = columns;
    const row = { word: cell(word), category: cell(category), sentence: cell(sentence), seed: cell(seed) };
    try {
      return { number, text: row.word, ...once(readRow(lexicon, row, options), number) };
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      return { number, text: row.word, kind: "fault", note: error.message, requests: [] };
    }
  };

  const rows: ListedRow[] = [];
  for (const row of sheet.rows) {
    rows.push(listed(row));
    await breathe(); // sentences take long to parse, and pages must still be served
  }
  return rows;
}

// A filter as a condition on the table `catalogue`.
import { unique } from "../../common/collections.js";
import { categoryOf } from "../../english/pattern.js";
import { placeOfWord } from "../../lexicon/store/catalogue.js";
import type { Lexicon } from "../../lexicon/store/lexicon.js";
import { lookUp } from "../../lexicon/store/look-up.js";
import { sensesMentioning } from "../../lexicon/store/mentions.js";
import { conceptName } from "../../ontology/concept.js";
import { hyphenated } from "../../ontology/names.js";
import { noConcept } from "../changes.js";
import type { SenseFilter } from "./filter.js";

/** The decisions that stand in this lexicon, by the person and within the days that a filter names. */
export const DECISIONS_SOUGHT = `SELECT id FROM decisions
  WHERE undone_by IS NULL AND action != 'undo' AND id >= (SELECT era FROM knowledge)
    AND (@by IS NULL OR who = @by COLLATE NOCASE) AND at >= coalesce(@since, '') AND at < coalesce(@until, '') || 'Z'`;

const revised = (isNew?: boolean): string =>
  `SELECT id FROM revisions WHERE kind = 'sense' AND (base IS NULL) IN (${isNew === undefined ? "0, 1" : Number(isNew)})`;

export const ORIGIN = `CASE WHEN learning != '' THEN learning
  ELSE coalesce((SELECT iif(base IS NULL, 'written', 'edited') FROM revisions
    WHERE kind = 'sense' AND revisions.id = catalogue.id), 'imported') END`;

const ORIGIN_IS = {
  imported: `learning = '' AND id NOT IN (${revised()})`,
  edited: `learning = '' AND id IN (${revised(false)})`,
  written: `learning = '' AND id IN (${revised(true)})`,
  learned: "learning = 'learned'",
  pending: "learning = 'pending'",
};
const LACKING = { example: "NOT has_example", definition: "NOT has_definition", uses: "+uses = 0" };
const UNDER = `WITH RECURSIVE under (name) AS (SELECT @concept UNION SELECT child FROM isa JOIN under ON parent = name)
  SELECT name FROM under`;
const ANSWERS = `id IN (SELECT id FROM catalogue WHERE place >= @start AND place < @start || char(1114111)
  UNION ALL SELECT sense FROM expressions WHERE words >= @words AND words < @words || char(1114111)
  UNION ALL SELECT value FROM json_each(@found))`;

/** A typed name as the lexicon has it. Senses may name a concept that the ontology lacks. */
export function nameInUse(lexicon: Lexicon, typed: string): string {
  const names = [conceptName(typed.trim()), hyphenated(typed)];
  const isInUse = (name: string): boolean =>
    !!lexicon.ontology.find(name) || sensesMentioning(lexicon, name).length > 0;
  return names.find(isInUse) ?? hyphenated(typed);
}

/** Why a filter finds nothing, where that is a name which the ontology lacks. */
export function unknownIn(lexicon: Lexicon, { concept, mentions }: SenseFilter): string | undefined {
  const names = [concept, mentions].flatMap((typed) => (typed ? nameInUse(lexicon, typed) : []));
  const unknown = names.find((name) => !lexicon.ontology.find(name));
  return unknown && noConcept(lexicon, unknown);
}

export const changeValues = ({ by, since, until }: SenseFilter): object => ({
  by: by ?? null,
  since: since ?? null,
  until: until ?? null,
});

export interface Condition {
  where: string;
  values: object;
}

/** What each field of a filter asks. A `+` keeps SQLite from an index that is slower than to read the narrow table through. */
function testsOf(filter: SenseFilter): string[] {
  const { exact, origin, lacking } = filter;
  const changed = `id IN (SELECT sense FROM sense_changes WHERE decision IN (${DECISIONS_SOUGHT}))`;
  const tests: Record<keyof SenseFilter, string | undefined> = {
    q: ANSWERS,
    id: "id IN (SELECT value FROM json_each(@ids))",
    category: "+category = @category",
    concept: exact ? "concept = @concept" : `concept IN (${UNDER})`,
    exact: undefined,
    mentions: "id IN (SELECT id FROM mentions WHERE concept = @mentions AND kind = 'sense')",
    shape: "shape = @shape",
    origin: origin && ORIGIN_IS[origin],
    fault: "id IN (SELECT id FROM open_faults WHERE kind = 'sense' AND @fault IN ('any', code))",
    lacking: lacking && LACKING[lacking],
    minUses: "+uses >= @minUses",
    maxUses: "+uses <= @maxUses",
    by: changed,
    since: changed,
    until: changed,
  };
  const isAsked = (field: string): boolean => filter[field as keyof SenseFilter] !== undefined;
  return unique(Object.entries(tests).flatMap(([field, test]) => (test && isAsked(field) ? test : [])));
}

export function conditionOf(lexicon: Lexicon, filter: SenseFilter): Condition {
  const { q, id, category, concept, mentions } = filter;
  const values = {
    ...filter,
    ...changeValues(filter),
    start: q && placeOfWord(q),
    words: q?.toLowerCase().replaceAll("_", " "),
    found: JSON.stringify(q ? lookUp(lexicon, q).map((sense) => sense.id) : []),
    ids: JSON.stringify(id?.map((typed) => lexicon.idFor(typed))),
    category: category && (categoryOf(category) ?? category.toUpperCase()),
    concept: concept && nameInUse(lexicon, concept),
    mentions: mentions && nameInUse(lexicon, mentions),
  };
  return { where: testsOf(filter).join(" AND ") || "true", values };
}

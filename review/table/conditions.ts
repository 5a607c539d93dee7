// A filter as a condition on the table `catalogue`.
import { remembered, unique } from "../../common/collections.js";
import { categoryOf } from "../../english/pattern.js";
import { headword } from "../../lexicon/lab-sense.js";
import { placeOfWord } from "../../lexicon/store/catalogue.js";
import type { Lexicon } from "../../lexicon/store/lexicon.js";
import { lookUp } from "../../lexicon/store/look-up.js";
import { sensesMentioning } from "../../lexicon/store/mentions.js";
import { conceptName } from "../../ontology/concept.js";
import { hyphenated } from "../../ontology/names.js";
import type { Ontology } from "../../ontology/ontology.js";
import { noConcept } from "../changes.js";
import { asksForChanges, type SenseFilter } from "./filter.js";

/** The decisions that stand in this lexicon, by the person and within the days that a filter names. */
export const DECISIONS_SOUGHT = `SELECT id FROM decisions
  WHERE undone_by IS NULL AND action != 'undo' AND id >= (SELECT era FROM knowledge)
    AND (@by IS NULL OR who = @by COLLATE NOCASE) AND at >= coalesce(@since, '') AND at < coalesce(@until, '') || 'Z'`;

const LACKING = { example: "NOT has_example", definition: "NOT has_definition", uses: "+uses = 0" };
/** Its own word starts so, or else a synonym or its expression does, or the look-up finds it. */
const ANSWERS = `(place BETWEEN @start AND @start || char(1114111) OR id IN (
  SELECT sense FROM expressions
  WHERE words BETWEEN @words AND @words || char(1114111) AND sense NOT BETWEEN @head AND @head || char(1114111)
  UNION ALL SELECT value FROM json_each(@found)))`;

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
  const { q, id, mentions, fault, lacking } = filter;
  const startsFromIds = q || id || mentions || fault || asksForChanges(filter);
  const changed = `id IN (SELECT sense FROM sense_changes WHERE decision IN (${DECISIONS_SOUGHT}))`;
  const tests: Record<keyof SenseFilter, string | undefined> = {
    q: ANSWERS,
    id: "id IN (SELECT value FROM json_each(@ids))",
    category: "+category = @category",
    concept: `${startsFromIds ? "+" : ""}concept IN (SELECT value FROM json_each(@concepts))`,
    exact: undefined,
    mentions: "id IN (SELECT id FROM mentions WHERE concept = @mentions AND kind = 'sense')",
    shape: "shape = @shape",
    origin: "origin = @origin",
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

/** An Ontology object lasts only until a concept is added, moved or removed. */
const subtrees = new WeakMap<Ontology, Map<string, string[]>>();

function conceptsUnder(ontology: Ontology, name: string): string[] {
  const known = remembered(subtrees, ontology, () => new Map());
  return remembered(known, name, () => ontology.subtree(name).sort());
}

export function conditionOf(lexicon: Lexicon, filter: SenseFilter): Condition {
  const { q, id, category, concept, exact, mentions } = filter;
  const name = concept && nameInUse(lexicon, concept);
  const values = {
    ...filter,
    ...changeValues(filter),
    start: q && placeOfWord(q),
    head: q && headword(q),
    words: q?.toLowerCase().replaceAll("_", " "),
    found: JSON.stringify(q ? lookUp(lexicon, q).map((sense) => sense.id) : []),
    ids: JSON.stringify(id?.map((typed) => lexicon.idFor(typed))),
    category: category && (categoryOf(category) ?? category.toUpperCase()),
    concepts: JSON.stringify(name && (exact ? [name] : conceptsUnder(lexicon.ontology, name))),
    mentions: mentions && nameInUse(lexicon, mentions),
  };
  return { where: testsOf(filter).join(" AND ") || "true", values };
}

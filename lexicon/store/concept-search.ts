// Finds concepts by their names and definitions, whether or not any word has them.
import { TermIndex } from "../../common/term-index.js";
import { stems } from "../../english/words.js";
import { conceptName, inWords } from "../../ontology/concept.js";
import { keptWhile } from "./kept.js";
import type { Lexicon } from "./lexicon.js";

export interface ConceptMatch {
  concept: string;
  definition: string;
  parents: string[];
  /** From 0 to 1, and 1 only for a name that is just the words. */
  likeness: number;
}

/** A match of the whole name comes before one of its stems ("mining" and MINE), and that before a definition's. */
const SHARES = { name: 0.7, definition: 0.29 };
/** So many matches of each kind are weighed together. */
const POOL = 200;

type Indexes = Record<keyof typeof SHARES, TermIndex<string>>;

const indexesOf = keptWhile(
  (lexicon) => lexicon.stamp(),
  ({ db }): Indexes => {
    const rows = db.all<{ name: string; def: string | null }>("SELECT name, body ->> '$.def' AS def FROM concepts");
    const definitions = new Map(rows.map(({ name, def }) => [name, def ?? ""]));
    const names = [...definitions.keys()];
    return {
      name: new TermIndex(names, (name) => stems(inWords(name))),
      definition: new TermIndex(names, (name) => stems(`${inWords(name)} ${definitions.get(name)}`)),
    };
  },
);

/** The concepts that match some words best: WHEAT for "wheat", and FARMING-ACTIVITY for "farming" or "raising crops". */
export function searchConcepts(lexicon: Lexicon, text: string, limit: number): ConceptMatch[] {
  const { ontology } = lexicon;
  const indexes = indexesOf(lexicon);
  const words = inWords(conceptName(text.trim()));
  const terms = stems(words);
  const scores = new Map<string, number>();
  for (const part of ["name", "definition"] as const)
    for (const { item, likeness } of indexes[part].nearest(terms, Math.max(POOL, limit)))
      scores.set(item, inWords(item) === words ? 1 : (scores.get(item) ?? 0) + SHARES[part] * likeness);
  // A name such as OUTSIDE or ALL has no stems.
  const named = conceptName(text.trim()).replace(/\s+/g, "-");
  if (ontology.find(named)) scores.set(named, 1);
  return [...scores]
    .sort(([a, first], [b, second]) => second - first || a.localeCompare(b))
    .slice(0, limit)
    .map(([concept, likeness]) => ({
      concept,
      definition: ontology.find(concept)?.def ?? "",
      parents: ontology.parents(concept),
      likeness,
    }));
}

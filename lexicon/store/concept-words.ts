// Which words the concepts have, and which concepts have none.
import { groupBy } from "../../common/collections.js";
import { isBlank } from "../examples.js";
import type { Sense } from "../sense.js";
import { headsOf } from "../spellings.js";
import type { Lexicon } from "./lexicon.js";
import { conceptsMentioning } from "./mentions.js";

/** A concept lacks words if no sense names it anywhere, and its own word if no sense has it as its meaning. */
export const CONCEPT_LACKS = ["words", "own-word", "definition"] as const;
export type ConceptLack = (typeof CONCEPT_LACKS)[number];

export interface ConceptFilter {
  lacking?: ConceptLack;
  /** Only this concept and those below it. */
  under?: string;
  /** Only those that have this concept as a parent, in a row or in a block. */
  mentions?: string;
  /** A part of the name. */
  text?: string;
}

/** The lab's mark for a concept that is not defined. */
const NO_DEFINITION = /^\s*nd\.?\s*$/i;

/** A sense that waits for review gives no concept a word. */
const WITHOUT_WORDS = {
  words: `SELECT name FROM concepts WHERE NOT EXISTS (
    SELECT 1 FROM mentions CROSS JOIN catalogue USING (id)
    WHERE mentions.concept = name AND kind = 'sense' AND origin != 'pending') ORDER BY name`,
  "own-word": `SELECT name FROM concepts WHERE NOT EXISTS (
    SELECT 1 FROM catalogue WHERE concept = name AND origin != 'pending') ORDER BY name`,
};

function namesLacking({ db }: Lexicon, lacking: ConceptLack | undefined): string[] {
  if (!lacking) return db.column("SELECT name FROM concepts ORDER BY name");
  if (lacking !== "definition") return db.column(WITHOUT_WORDS[lacking]);
  return db
    .all<{ name: string; def: string | null }>("SELECT name, body ->> 'def' AS def FROM concepts ORDER BY name")
    .flatMap(({ name, def }) => (isBlank(def) || NO_DEFINITION.test(def ?? "") ? name : []));
}

/** In the order of the alphabet or, with a text, the closest first. */
export function findConcepts(lexicon: Lexicon, { lacking, under, mentions, text }: ConceptFilter): string[] {
  const { ontology } = lexicon;
  const [first, ...others] = [
    text && ontology.search(text, -1),
    mentions && conceptsMentioning(lexicon, mentions),
    (lacking || !(text || mentions)) && namesLacking(lexicon, lacking),
    under && ontology.subtree(under),
  ].flatMap((names) => (names ? [new Set(names)] : []));
  return [...(first ?? [])].filter((name) => others.every((names) => names.has(name)));
}

/** A sense's pattern with each word that can head it: "follow X", "chase X" and "pursue X". */
export const patternsOf = ({ json, pattern, word, category }: Sense): string[] =>
  headsOf(json).map((head) => {
    if (head === word) return pattern;
    return category === "V" ? head + pattern.slice(word.length) : head;
  });

/** The words and expressions of some senses, synonyms too, by category. Each has the first sense that answers to it. */
export function wordsOfSenses(senses: Sense[]): { category: string; words: { pattern: string; id: string }[] }[] {
  return [...groupBy(senses, ({ category }) => category)].map(([category, own]) => {
    const all = own.flatMap((sense) => patternsOf(sense).map((pattern) => [pattern, sense.id] as const));
    const words = [...new Map(all.reverse())].map(([pattern, id]) => ({ pattern, id }));
    return { category, words: words.sort((a, b) => a.pattern.localeCompare(b.pattern)) };
  });
}

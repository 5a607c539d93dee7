// Finds the adjectives and adverbs whose meanings have some property, modality or aspect, so that a new word can be like them.
import { lazy, uniqueBy } from "../../common/collections.js";
import { TermIndex } from "../../common/term-index.js";
import type { Category } from "../../english/pattern.js";
import { inWords } from "../../ontology/concept.js";
import { meaningInWords } from "../meaning-in-words.js";
import type { Sense } from "../sense.js";
import { slotsOf } from "../slots.js";
import { keptUntilADecision } from "./kept.js";
import { framedSenses } from "./kin.js";
import type { Lexicon } from "./lexicon.js";
import { searchTerms } from "./search-terms.js";

const POOL = 200;

function termsOf({ ontology }: Lexicon, sense: Sense): Set<string> {
  const names = slotsOf(sense.meaning.frames).map(({ value }) => inWords(String(value)));
  return searchTerms([...names, meaningInWords(ontology, sense), sense.word, sense.definition].join(" "));
}

const indexesOf = keptUntilADecision((lexicon) => {
  const indexOf = (category: Category) =>
    lazy(() => new TermIndex(framedSenses(lexicon, category), (sense) => termsOf(lexicon, sense)));
  return { ADJ: indexOf("ADJ"), ADV: indexOf("ADV") };
});

/** Those that differ only in their fillers have one shape. A modality's type belongs to its shape. */
const shapeOf = ({ meaning }: Sense): string =>
  slotsOf(meaning.frames)
    .flatMap(({ part, path, value }) => (part === "key" || path.at(-1) === "TYPE" ? String(value) : []))
    .sort()
    .join();

/** The senses that match best, one of each shape: "curable" for "possible", and "still" for "phase". */
export function searchShapes(lexicon: Lexicon, category: "ADJ" | "ADV", text: string, limit: number): Sense[] {
  const nearest = indexesOf(lexicon)[category]().nearest(searchTerms(text), POOL);
  return uniqueBy(
    nearest.map(({ item }) => item),
    shapeOf,
  ).slice(0, limit);
}

// A noun as a concept of its own. Its parent and its definition come from one reading.
import { unique } from "../../common/collections.js";
import type { Synset } from "../../english/synsets.js";
import { membersOf, wider } from "../../english/word-senses.js";
import { inWords } from "../../ontology/concept.js";
import { describe } from "../dictionary/describe.js";
import type { Features } from "../scorer.js";
import type { Library, Tools } from "../types.js";
import { type Choice, earlier, readingsOf } from "./choice.js";
import type { Known, WordSense } from "./inquiry.js";
import { describeConcept } from "./noun-features.js";
import { type Ranked, rankMeanings } from "./rank.js";

/** The likeliest parents are kept, and the likeliest of those that lie in the right part of the ontology. */
const KEPT = { any: 3, inField: 4 };
const IN_FIELD = 0.25;
const STEPS_UP = 4;

/** The senses above one, each with its distance. */
function ancestorsOf(synset: Synset): { ancestor: Synset; steps: number }[] {
  const found: { ancestor: Synset; steps: number }[] = [];
  for (let steps = 1, level = wider(synset); steps <= STEPS_UP; steps++, level = level.flatMap(wider))
    found.push(...level.map((ancestor) => ({ ancestor, steps })));
  return found;
}

/** A concept may have a wider word's name and another of its meanings: ALCOHOL may be the drink, or the compound. */
async function ancestry({ seed }: Ranked, synset: Synset | undefined, library: Library): Promise<Features> {
  const names = [inWords(seed.concept), ...seed.synonyms];
  const isNamed = ({ ancestor }: { ancestor: Synset }): boolean =>
    membersOf([ancestor], Infinity).some((word) => names.includes(word));
  const nearest = synset && ancestorsOf(synset).find(isNamed);
  if (!nearest) return {};
  const { words, definition } = nearest.ancestor;
  const [[likeness = 0] = []] = (await library.compare([describe(words, definition)], [describeConcept(seed)]))
    .likeness;
  return { "named by a wider sense": 1 / nearest.steps, "likeness to that wider sense": likeness };
}

async function parentsFor(known: Known, reading: WordSense | undefined, tools: Tools): Promise<Ranked[]> {
  const ranked = await rankMeanings({ ...known, senses: reading ? [{ ...reading, chance: 1 }] : [] }, "parent", tools);
  const concepts = ranked.map(({ seed }) => seed.concept);
  const shares = reading?.synset ? await tools.library.fieldShares(known.word, reading.synset.field, concepts) : [];
  const inField = ranked.filter((_, at) => (shares[at] ?? 1) >= IN_FIELD);
  // "cattle" is no kind of CATTLE. It is the noun that this concept has lacked.
  return unique([...ranked.slice(0, KEPT.any), ...inField.slice(0, KEPT.inField)]).filter(
    ({ seed }) => inWords(seed.concept) !== known.word,
  );
}

async function underParent(
  word: string,
  reading: WordSense | undefined,
  lead: Ranked,
  library: Library,
): Promise<Choice> {
  const { seed, odds } = lead;
  const parent = seed.concept;
  const definition = reading?.gloss ?? `a kind of ${inWords(parent)}`;
  return {
    ...lead,
    kind: "new concept",
    derivation: { kind: "new concept", concept: { name: await library.freeName(word, parent), parent, definition } },
    reading,
    concept: parent,
    described: describeConcept(seed),
    features: {
      ...earlier(odds),
      ...(await ancestry(lead, reading?.synset, library)),
      "number of kinds": Math.log1p(seed.children.length),
      "has no kinds": Number(seed.children.length === 0),
    },
  };
}

export async function newConceptChoices(known: Known, tools: Tools): Promise<Choice[]> {
  const choices: Choice[] = [];
  for (const reading of known.category === "N" ? readingsOf(known) : [])
    for (const lead of await parentsFor(known, reading, tools))
      choices.push(await underParent(known.word, reading, lead, tools.library));
  return choices;
}

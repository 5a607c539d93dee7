// Meanings that are put together in one of the lexicon's own shapes.
import { type Base, basesOf, modalAffixOf, ROOT_LETTERS, sharedOpening } from "../../english/bases.js";
import { wordnetSenses } from "../../english/listed-senses.js";
import { synsetsOf } from "../../english/word-senses.js";
import { asAdverb } from "../../lexicon/nominal.js";
import { bareSense } from "../build.js";
import { describe } from "../dictionary/describe.js";
import type { Composition, Library, Tools } from "../types.js";
import { type Choice, IN_FIELD, readingsOf } from "./choice.js";
import { conceptsFor } from "./concepts.js";
import type { Known, WordSense } from "./inquiry.js";
import { describeConcept } from "./noun-features.js";
import { fieldOf } from "./readings.js";
import { sharedChoices, withReadings } from "./shared.js";
import { tiesOf } from "./ties.js";
import { framesInWords } from "./wording.js";

const FILLERS_TRIED = 3;
/** In choosing among them, a tie counts as this much likeness. */
const MERIT_OF_A_TIE = 0.1;
/** "comfortable" has the ending of "washable", and not its sort of definition. */
const MODAL_GLOSS = /\b(not|cannot|can|able|(in)?capable|(im)?possible|fit|suitable|easily|never)\b/;
const ADJECTIVE_MEANINGS = 4;

export function asComposed(
  { seed, meaning, name, precedents, share, definition }: Composition,
  reading?: WordSense,
): Choice {
  return {
    kind: "composed",
    seed,
    sources: reading ? ["wordnet", "ontology"] : ["ontology"],
    derivation: { kind: "composed", meaning, definition: definition ?? "" },
    reading,
    concept: name,
    described: definition ?? framesInWords(meaning),
    features: { "number of precedents": Math.log(precedents), "share of precedents": share },
  };
}

/** The concepts that a base may stand for, the nearest first. SECRETARY-OF-STATE is no "state", however it is named. */
async function fillersFor(base: Base, library: Library) {
  const all = await conceptsFor(base, library);
  const tied = all.filter(({ ties }) =>
    Object.keys(ties).some((tie) => !/^(partly|defined|ends in the syn)/.test(tie)),
  );
  const described = tied.map(({ seed }) => describeConcept(seed));
  const [toBase = []] = (await library.compare([describe([base.word], base.synset.definition)], described)).likeness;
  const meritOf = ({ ties, likeness }: { ties: object; likeness: number }): number =>
    likeness + MERIT_OF_A_TIE * Object.keys(ties).length;
  return tied
    .map((one, at) => ({ ...one, likeness: toBase[at] ?? 0 }))
    .sort((a, b) => meritOf(b) - meritOf(a))
    .slice(0, FILLERS_TRIED);
}

type Filler = Awaited<ReturnType<typeof fillersFor>>[number];

/** A composed meaning, with what speaks for the concept that stands for the word's base. `place` is that concept's rank. */
function withFiller(
  choice: Choice,
  word: string,
  base: string,
  { seed, ties, likeness }: Filler,
  place: number,
): Choice {
  const features = {
    ...choice.features,
    ...ties,
    "likeness to the base": likeness,
    "is the base's nearest": Number(place === 0),
    "is spelled like its base": Number(sharedOpening(base, word) >= ROOT_LETTERS),
  };
  return { ...choice, described: describeConcept(seed), features };
}

/** A noun's shape must be of the reading's sort: "fishing" is an act, and so is no MONEY that is THEME-OF anything. */
async function suits({ word, category }: Known, field: number, { seed }: Composition, library: Library) {
  const [share = 0] = category === "N" ? await library.fieldShares(word, field, [seed.concept]) : [1];
  return share >= IN_FIELD;
}

/** "importer" is made from a verb and names a person, and the lexicon makes most such words the AGENT-OF the verb's concept. */
async function inStockShapes(known: Known, reading: WordSense, library: Library): Promise<Choice[]> {
  const { word, category } = known;
  const { synset } = reading;
  if (!synset) return [];
  const choices: Choice[] = [];
  for (const base of basesOf(word, category, synset).filter((one) => one.word !== word || category !== "N"))
    for (const [place, filler] of (await fillersFor(base, library)).entries()) {
      const composition = await library.stockShape(
        { word, category, field: synset.field, from: base.category },
        filler.concept,
      );
      if (!composition || !(await suits(known, fieldOf(reading) ?? synset.field, composition, library))) continue;
      choices.push(withFiller(asComposed(composition, reading), word, base.word, filler, place));
    }
  return choices;
}

/** "washable" can be washed, and "unwashed" has not been. */
async function fromModalAffix({ word }: Known, reading: WordSense | undefined, library: Library): Promise<Choice[]> {
  const affixed = modalAffixOf(word);
  if (!affixed || reading?.entry || (reading && !MODAL_GLOSS.test(reading.gloss))) return [];
  const { verb, ...modality } = affixed;
  const choices: Choice[] = [];
  const [synset] = synsetsOf(verb, "V");
  const fillers = synset ? await fillersFor({ word: verb, category: "V", synset }, library) : [];
  const above = await library.namesAbove(fillers.map(({ concept }) => concept));
  const events = fillers.filter((_, at) => above[at]?.includes("event"));
  for (const [place, filler] of events.entries()) {
    const event = { concept: filler.concept, role: "THEME" };
    const composition = await library.wrapped(word, "ADJ", { ...modality, event });
    if (!composition) continue;
    const choice = withFiller(asComposed(composition, reading), word, verb, filler, place);
    choices.push({ ...choice, features: { ...choice.features, "follows from its spelling": 1 } });
  }
  return choices;
}

/** The adverb says of an event what its adjective says of a thing, as the lab's "cruelly" and "cruel" do. */
async function fromAdjective(known: Known, reading: WordSense, tools: Tools): Promise<Choice[]> {
  const [base] = reading.synset
    ? basesOf(known.word, "ADV", reading.synset).filter((one) => one.category === "ADJ")
    : [];
  const sense = base && wordnetSenses(base.word, undefined, "ADJ").find(({ synset }) => synset === base.synset);
  if (!base || !sense) return [];
  const senses = [{ ...sense, ties: tiesOf(sense, "ADJ"), prior: 1, chance: 1 }];
  const adjective: Known = { ...known, word: base.word, category: "ADJ", senses, paraphrases: [] };
  const shared = (await sharedChoices(adjective, tools)).slice(0, ADJECTIVE_MEANINGS);
  const syntax = await tools.library.adverbSyntax();
  return [...shared, ...(await composedChoices(adjective, tools))].flatMap((choice): Choice[] => {
    const adverb = asAdverb(bareSense({ ...choice, pattern: base.word }), syntax);
    if (!adverb) return [];
    const sense = { ...choice.seed.sense, CAT: "ADV", "SYN-STRUC": adverb["SYN-STRUC"], "OUTPUT-SYNTAX": [] };
    const derivation = { kind: "composed", meaning: adverb["SEM-STRUC"], definition: reading.gloss } as const;
    const features = { ...choice.features, "is its adjective's": 1 };
    return [{ ...choice, seed: { ...choice.seed, category: "ADV", sense }, derivation, reading, features }];
  });
}

export async function composedChoices(known: Known, tools: Tools): Promise<Choice[]> {
  const { word, category } = known;
  if (category === "V") return [];
  const choices: Choice[] = [];
  for (const reading of readingsOf(known).filter((one) => one !== undefined)) {
    choices.push(...(await inStockShapes(known, reading, tools.library)));
    if (category === "ADV") choices.push(...(await fromAdjective(known, reading, tools)));
  }
  if (category === "ADJ") choices.push(...(await fromModalAffix(known, known.senses[0], tools.library)));
  for (const composition of await tools.library.analogies(word, category)) {
    const isSame = ({ derivation }: Choice): boolean =>
      derivation.kind === "composed" && JSON.stringify(derivation.meaning) === JSON.stringify(composition.meaning);
    if (!choices.some(isSame)) choices.push(...(await withReadings(known, [asComposed(composition)], tools.library)));
    for (const { features } of choices.filter(isSame)) features["follows from its spelling"] = 1;
  }
  return choices;
}

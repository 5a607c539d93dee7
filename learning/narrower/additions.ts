// What a narrower verb adds to a concept: a built-in role, as "tape" is FASTEN with tape, or a place on a scale.
import { groupBy, sum, unique } from "../../common/collections.js";
import { dictionaryForm } from "../../english/lemmas.js";
import { membersOf, related } from "../../english/word-senses.js";
import { DETERMINERS, PREPOSITIONS, PRONOUNS } from "../../english/words.js";
import type { Addition } from "../../lexicon/lab-sense.js";
import { baseKey } from "../../lexicon/lab-sense.js";
import { bindingOf } from "../../lexicon/meaning.js";
import { endOf } from "../../lexicon/scale.js";
import { parseSense } from "../../lexicon/sense.js";
import type { Features } from "../../models/scorer.js";
import { inWords } from "../../ontology/concept.js";
import { describeSense } from "../dictionary/describe.js";
import type { WordSense } from "../inverted/inquiry.js";
import { scaleInWords } from "../seeds/hint.js";
import type { Kind, Library, Seed } from "../types.js";
import { onScale, ROLE_WORDS } from "./allowed.js";

export interface Option {
  addition: Addition;
  features: Features;
}

/** A word that may name the addition, with where it was found and how likely that sense is. */
interface Cue {
  word: string;
  place: string;
  strength: number;
}

/** Scales that no word of a gloss names are options only if they are most like it, or most used by the lexicon's verbs. */
const SCALES_KEPT = { alike: 3, used: 4 };
const LEAST_CHANCE = 0.1;
const NO_CUES = new Set([...DETERMINERS, ...PRONOUNS, "or", "and", "if", "very"]);

function placeAfter(preposition: string): string {
  if (/^(with|using|by)$/.test(preposition)) return "after with";
  return /^(in|into|on|onto|to|through|at)$/.test(preposition) ? "after in" : "in the gloss";
}

/** The words of a gloss after its verb, alone and in pairs, each with the preposition that governs it. */
function cuesInGloss({ gloss, chance }: WordSense): Cue[] {
  const words = gloss.toLowerCase().match(/[\p{L}-]+/gu) ?? [];
  return words.slice(1).flatMap((word, before) => {
    if (PREPOSITIONS.has(word) || NO_CUES.has(word)) return [];
    const preposition = words.slice(0, before + 1).findLast((other) => PREPOSITIONS.has(other) || other === "using");
    const noun = dictionaryForm(word, "noun");
    const spellings = unique([noun, `${words[before]} ${noun}`, word, word.replace(/ily$/, "y").replace(/ly$/, "")]);
    return spellings.map((spelling) => ({ word: spelling, place: placeAfter(preposition ?? ""), strength: chance }));
  });
}

function cuesOf(word: string, senses: WordSense[]): Cue[] {
  const likely = senses.filter(({ chance }) => chance >= LEAST_CHANCE);
  const derived = likely.flatMap(({ synset, chance }) =>
    membersOf(synset ? related(synset, ["+"], "n") : [], 3).map((noun) => ({
      word: noun,
      place: "a derived noun",
      strength: chance,
    })),
  );
  return [{ word, place: "the verb's own noun", strength: 1 }, ...derived, ...likely.flatMap(cuesInGloss)];
}

/** "with sticky tape", "with high rapidity". */
export function additionInWords({ property, filler }: Addition): string {
  const end = endOf(filler);
  if (end) return `with ${scaleInWords({ property, end })}`;
  return `${ROLE_WORDS[property] ?? inWords(property)} ${inWords(String(filler))}`.trim();
}

/** The roles that the seed's meaning fills already, with a fixed filler or with an argument that cannot be left out. */
function filledRoles(seed: Seed): string[] {
  const { subject, arguments: open, meaning } = parseSense(seed.sense);
  const required = [subject, ...open.filter(({ adjunct }) => !adjunct)];
  return required.map((argument) => baseKey(bindingOf(meaning, argument?.variable ?? 0)?.role ?? ""));
}

const keyOf = ({ addition }: { addition: Addition }): string => JSON.stringify(addition);

function cueFeatures({ property, filler }: Addition, cues: Cue[]): Features {
  const kind = endOf(filler) ? "a scale" : property;
  const places = [...groupBy(cues, ({ place }) => place)].flatMap(([place, some]) => {
    const strength = Math.sqrt(sum(some.map((cue) => cue.strength)));
    return [place, `${kind}: ${place}`].map((name) => [name, strength]);
  });
  return { bias: 1, [kind]: 1, [property]: 1, ...Object.fromEntries(places) };
}

/** How often the lexicon's narrower verbs add the same: those of the seed's concept, and all of them. */
function precedentFeatures({ property, filler }: Addition, seed: Seed, kinds: Kind[]): Features {
  const alike = kinds.filter(({ addition }) => addition.property === property);
  const ofConcept = (some: Kind[]): number => some.filter(({ concept }) => concept === seed.concept).length;
  return {
    "other verbs add the property": Math.log1p(
      alike.filter(({ addition }) => endOf(addition.filler) === endOf(filler)).length,
    ),
    "other verbs add the property to the concept": ofConcept(alike) / (1 + ofConcept(kinds)),
  };
}

/** The likeness of each text to the word's senses, of which the likelier count for more. */
export async function likenessTo(word: string, senses: WordSense[], texts: string[], library: Library) {
  const chances = senses.length ? senses.map(({ chance }) => chance) : [1];
  const { likeness, encoded } = await library.compare(senses.length ? senses.map(describeSense) : [word], texts);
  const values = texts.map(
    (_, at) => sum(chances.map((chance, row) => chance * (likeness[row]?.[at] ?? 0))) / sum(chances),
  );
  return { values, encoded };
}

/** What a word might add to a seed's concept, among all that the ontology allows there. */
export async function optionsFor(
  word: string,
  senses: WordSense[],
  seed: Seed,
  library: Library,
): Promise<{ options: Option[]; encoded: boolean }> {
  const cues = cuesOf(word, senses);
  const words = unique(cues.map((cue) => cue.word));
  const { scales, named } = await library.allowed(seed.concept, words);
  const filled = filledRoles(seed);
  const cued = cues.flatMap((cue) => (named[words.indexOf(cue.word)] ?? []).map((addition) => ({ addition, cue })));

  const properties = Object.keys(scales);
  const defined = properties.map((property) => `${inWords(property)}: ${scales[property]}`);
  const { values: toScales } = await likenessTo(word, senses, defined, library);
  const likenessOf = (property: string): number => toScales[properties.indexOf(property)] ?? 0;
  const nearest = properties.toSorted((a, b) => likenessOf(b) - likenessOf(a)).slice(0, SCALES_KEPT.alike);
  const kinds = await library.kinds();
  const usesOf = (property: string): number => kinds.filter(({ addition }) => addition.property === property).length;
  const commonest = properties
    .filter(usesOf)
    .sort((a, b) => usesOf(b) - usesOf(a))
    .slice(0, SCALES_KEPT.used);
  const uncued = [...nearest, ...commonest].flatMap((property) => [
    onScale(property, "high"),
    onScale(property, "low"),
  ]);

  const groups = groupBy([...cued, ...uncued.map((addition) => ({ addition, cue: undefined }))], keyOf);
  const open = [...groups.values()].flatMap(([first, ...others]) => {
    if (!first || filled.includes(first.addition.property)) return [];
    return [{ addition: first.addition, cues: [first, ...others].flatMap(({ cue }) => cue ?? []) }];
  });
  const texts = open.map(({ addition }) => `${seed.word} ${additionInWords(addition)}`);
  const { values, encoded } = await likenessTo(word, senses, texts, library);
  const options = open.map(({ addition, cues }, at) => {
    const features = {
      ...cueFeatures(addition, cues),
      ...precedentFeatures(addition, seed, kinds),
      "the low end": Number(endOf(addition.filler) === "low"),
      "likeness to the property": likenessOf(addition.property),
      "likeness, below the best": (values[at] ?? 0) - Math.max(...values),
    };
    return { addition, features };
  });
  return { options, encoded };
}

// The meanings that the screen of a gap offers: those that learning found, and those that a person looks for.
import { unique, uniqueBy } from "../../common/collections.js";
import { UserError } from "../../common/errors.js";
import { wordnetSenses } from "../../english/listed-senses.js";
import { baseVerb, type Category, isModifying } from "../../english/pattern.js";
import { ADVERB_PARTICLES, PREPOSITIONS } from "../../english/words.js";
import { bareSense } from "../../learning/build.js";
import { commonestFirst, rank } from "../../learning/dictionary/match.js";
import { senseForConcept, senseLike, senseOnScale, senseUnder } from "../../learning/inverted/chosen.js";
import type { Known } from "../../learning/inverted/inquiry.js";
import { currentShapes } from "../../learning/inverted/shapes.js";
import { framesInWords } from "../../learning/inverted/wording.js";
import type { Finding } from "../../learning/types.js";
import { applyFields } from "../../lexicon/editing/apply.js";
import { governingPreposition } from "../../lexicon/editing/prepositions.js";
import { joinExamples } from "../../lexicon/examples.js";
import { isLearned, isSeparable, type LearnedSense } from "../../lexicon/lab-sense.js";
import { propertyRepresented } from "../../lexicon/meaning.js";
import { meaningInWords } from "../../lexicon/meaning-in-words.js";
import { parseSense, type Sense } from "../../lexicon/sense.js";
import { searchConcepts } from "../../lexicon/store/concept-search.js";
import type { Lexicon } from "../../lexicon/store/lexicon.js";
import { lookUp, standingOf } from "../../lexicon/store/look-up.js";
import { searchAttributes } from "../../lexicon/store/property-search.js";
import { shareTerm } from "../../lexicon/store/search-terms.js";
import { searchShapes } from "../../lexicon/store/shape-search.js";
import { bySharedWords } from "../../models/likeness.js";
import { inWords } from "../../ontology/concept.js";
import type { Ontology } from "../../ontology/ontology.js";
import type { Property } from "../../ontology/property.js";
import { withFreeName } from "../../review/new-concepts.js";
import { mainDictionarySenses } from "./held.js";

/** A word with the lines that it is taught from. */
export type Taught = Pick<Known, "word" | "category" | "hasObject" | "uses">;

export interface Meaning {
  sense: LearnedSense;
  /** The chance that learning gives it. */
  score?: number | null;
  /** The sense that it is like. */
  like?: string;
  /** Whether its slots are shown, to be changed. */
  hasSlots?: boolean;
}

const CONCEPTS_SOUGHT = 40;
const SHOWN = { concepts: 4, events: 6, attributes: 2, related: 2, shapes: 5, senses: 12 };
const EXAMPLES = 2;

/** "bind to X" with a prepositional phrase, where its clone has a particle and an object. */
function withPrepositionalPhrase(ontology: Ontology, json: LearnedSense): LearnedSense {
  const sense = parseSense(json);
  const word = sense.category === "V" && !isSeparable(json.SEPARABLE) && governingPreposition(sense.pattern);
  const changed = word ? applyFields(ontology, sense, { kind: `${word}=preposition` }).json : json;
  return isLearned(changed) ? changed : json;
}

/** A learned sense as it is offered to a person. One that only lists its slots as its definition gets plain words. */
function forTeaching(ontology: Ontology, json: LearnedSense): LearnedSense {
  const sense = withFreeName(ontology, withPrepositionalPhrase(ontology, json));
  const listsSlots = typeof json["SEM-STRUC"] !== "string" && json.DEF === framesInWords(json["SEM-STRUC"]);
  return listsSlots ? { ...sense, DEF: meaningInWords(ontology, parseSense(sense)) } : sense;
}

export const offeredIn = (ontology: Ontology, candidates: Pick<Finding, "offer" | "score" | "status">[]): Meaning[] =>
  candidates.flatMap(({ offer, score, status }) =>
    offer && status !== "duplicate" ? { sense: forTeaching(ontology, offer.sense), score } : [],
  );

/** The sense with the word's first lines as its examples, or nothing where the word cannot have it. */
function possible({ ontology }: Lexicon, { uses }: Taught, build: () => LearnedSense): Meaning[] {
  try {
    const examples = joinExamples(uses.slice(0, EXAMPLES).map(({ sentence }) => sentence));
    return [{ sense: { ...forTeaching(ontology, build()), EX: examples } }];
  } catch (error) {
    if (error instanceof UserError) return [];
    throw error;
  }
}

/** A noun or a verb may name a concept, or be a new kind of it. */
export function meaningsWith(lexicon: Lexicon, taught: Taught, concept: string): Meaning[] {
  const { word, category } = taught;
  const same = possible(lexicon, taught, () => senseForConcept(lexicon, taught, concept));
  if (isModifying(category) || inWords(concept) === word) return same;
  return [...same, ...possible(lexicon, taught, () => senseUnder(lexicon, taught, concept))];
}

/** `wordFor` gives the words of each clone. */
const likeSenses = (lexicon: Lexicon, taught: Taught, seeds: Sense[], wordFor = (_: Sense) => taught.word): Meaning[] =>
  seeds.flatMap((seed) =>
    possible(lexicon, taught, () => senseLike(lexicon, seed, { ...taught, word: wordFor(seed) })).map((it) => ({
      ...it,
      like: seed.id,
      hasSlots: true,
    })),
  );

/** The attributes that some words name, that their own senses have, as "value" has COST, or that they define. */
function attributesSought(lexicon: Lexicon, text: string): Property[] {
  const { named, defined } = searchAttributes(lexicon, text);
  const meant = lookUp(lexicon, text, "N").flatMap(
    ({ meaning }) => lexicon.ontology.property(propertyRepresented(meaning) ?? "") ?? [],
  );
  const exact = named.filter(({ name }) => inWords(name) === inWords(text));
  return uniqueBy([...exact, ...meant, ...named, ...defined], ({ name }) => name);
}

/** A noun for an attribute, in the shape that the lexicon's own have: "density (of X)". */
function nounOfAttribute(lexicon: Lexicon, word: string, { name, definition }: Property): LearnedSense {
  const shape = currentShapes(lexicon).commonestShape(word, "N", name);
  if (!shape) throw new UserError(`The lexicon has no noun for a property to model "${word}" on.`);
  const derivation = { kind: "composed", meaning: shape.meaning, definition } as const;
  return bareSense({ seed: shape.seed, derivation, pattern: word });
}

function scalesSought(lexicon: Lexicon, taught: Taught, text: string): Meaning[] {
  return attributesSought(lexicon, text)
    .filter(({ name, type }) => type === "scalar" && shareTerm(text, inWords(name)))
    .slice(0, SHOWN.attributes)
    .flatMap(({ name }) => possible(lexicon, taught, () => senseOnScale(lexicon, taught, name)))
    .map((meaning) => ({ ...meaning, hasSlots: true }));
}

/** An attribute comes before the concepts if the words are just its name, and else after them. */
function nounsSought(lexicon: Lexicon, taught: Taught, text: string): Meaning[] {
  const attributes = attributesSought(lexicon, text).slice(0, SHOWN.attributes);
  const nouns = (some: Property[]): Meaning[] =>
    some.flatMap((attribute) => possible(lexicon, taught, () => nounOfAttribute(lexicon, taught.word, attribute)));
  const exact = attributes.filter(({ name }) => inWords(name) === inWords(text));
  const others = attributes.filter((attribute) => !exact.includes(attribute));
  return [...nouns(exact), ...conceptsSought(lexicon, taught, text, SHOWN.concepts), ...nouns(others)];
}

/** An adjective or an adverb is seldom just a concept, so it is first offered scales, and the shapes of other words. */
export function meaningsSought(lexicon: Lexicon, taught: Taught, text: string): Meaning[] {
  const { category } = taught;
  if (category === "V") return conceptsSought(lexicon, taught, text, SHOWN.events);
  if (category === "N") return nounsSought(lexicon, taught, text);
  const shapes = unique([category, "ADJ"] as const).flatMap((own) => searchShapes(lexicon, own, text, SHOWN.shapes));
  return [
    ...scalesSought(lexicon, taught, text),
    ...likeSenses(lexicon, taught, shapes).slice(0, SHOWN.shapes),
    ...conceptsSought(lexicon, taught, text, SHOWN.related).map((meaning) => ({ ...meaning, hasSlots: true })),
  ];
}

/** Not so for "density", whose concept only carries a property, nor for "need", which is some EVENT with a modality. */
function restsOnConcept({ ontology }: Lexicon, meaning: Sense["meaning"]): boolean {
  const isVague = !meaning.plain && /^(ALL|OBJECT|EVENT)$/.test(meaning.concept);
  return !!ontology.find(meaning.concept) && !propertyRepresented(meaning) && !isVague;
}

function conceptsSought(lexicon: Lexicon, taught: Taught, text: string, wanted: number): Meaning[] {
  const found: Meaning[][] = [];
  const named = lookUp(lexicon, text).flatMap(({ meaning }) =>
    restsOnConcept(lexicon, meaning) ? meaning.concept : [],
  );
  // The index has rough stems, by which "made" is "mad".
  const matches = searchConcepts(lexicon, text, CONCEPTS_SOUGHT).filter(
    ({ concept, definition, likeness }) => likeness === 1 || shareTerm(text, `${inWords(concept)} ${definition}`),
  );
  const exact = matches.filter(({ likeness }) => likeness === 1).map(({ concept }) => concept);
  for (const concept of new Set([...exact, ...named.slice(0, 2), ...matches.map(({ concept }) => concept)])) {
    const meanings = meaningsWith(lexicon, taught, concept);
    if (meanings.length > 0 && found.push(meanings) === wanted) break;
  }
  return found.flat();
}

/** A verb's senses that only add prepositions to it: "value X at Y", "depend on X". Not "take up X" or "take place". */
function prepositionalSenses(lexicon: Lexicon, typed: string): Sense[] {
  const isPreposition = (word = ""): boolean => PREPOSITIONS.has(word) && !ADVERB_PARTICLES.has(word);
  return lexicon
    .ofWord(baseVerb(typed.toLowerCase()))
    .filter(({ category, fixed, arguments: open }) => category === "V" && fixed.length > 0 && open.length > 0)
    .filter(({ fixed }) => fixed.every(({ words }) => isPreposition(words?.[0])));
}

/** Clones of the senses of another word. An adverb can be like an adjective too. Where none can be cloned, the first says why. */
export function meaningsLike(lexicon: Lexicon, taught: Taught, typed: string): Meaning[] {
  const categories: Category[] = taught.category === "ADV" ? ["ADV", "ADJ"] : [taught.category];
  const named = categories.flatMap((category) =>
    lookUp(lexicon, typed, category).filter((sense) => sense.category === category),
  );
  const prepositional = taught.category === "V" ? prepositionalSenses(lexicon, typed) : [];
  const seeds = standingOf(uniqueBy([...named, ...prepositional], ({ id }) => id)).held;
  // Like "depend", "rely" is "rely on X".
  const wordFor = (seed: Sense): string =>
    prepositional.some(({ id }) => id === seed.id) && !taught.word.includes(" ")
      ? taught.word + seed.pattern.slice(seed.word.length)
      : taught.word;
  const meanings = likeSenses(lexicon, taught, seeds, wordFor).slice(0, SHOWN.senses);
  return meanings.length > 0
    ? meanings
    : seeds.slice(0, 1).map((seed) => ({ sense: senseLike(lexicon, seed, taught) }));
}

/** The dictionary's other words for a concept: those of the sense of its name that is nearest to its definition. */
export async function wordsForConcept({ ontology }: Lexicon, concept: string, { category }: Taught): Promise<string[]> {
  const senses = commonestFirst(wordnetSenses(inWords(concept), undefined, category));
  const text = [ontology.find(concept)?.def, ...ontology.parents(concept).map(inWords)].join(" ");
  const [nearest] = await rank({ text }, senses, { compare: bySharedWords });
  return [inWords(concept), ...(nearest?.words ?? []).map((word) => word.toLowerCase())];
}

/** The dictionaries' definitions of a word, for a person to choose from. */
export const glossesOf = (taught: Taught): string[] => mainDictionarySenses(taught).map(({ gloss }) => gloss);

import { unique, uniqueBy } from "../../common/collections.js";
import { isPersonNoun } from "../../english/phrases.js";
import { frequency, usages } from "../../english/usage.js";
import type { Lexicon } from "../../lexicon/store/lexicon.js";
import { conceptsOfNoun, nounsFor } from "./concept-nouns.js";
import type { Slot } from "./template.js";

export interface Filler {
  word: string;
  /** Why this word: a constraint, an example, or the engineer. */
  origin: string;
  /** The whole phrase, where an example gave one: "the extent of the problem". */
  phrase?: string;
}

/** A noun drawn from these would mislead more than it shows: "A man moistened a theory". */
const TOO_WIDE = ["ALL", "OBJECT", "EVENT"];
/** These name a kind of thing, and no one says that they did something to one. */
const SAYS_NOTHING =
  /^(place|locality|location|area|thing|object|substance|material|offspring|wave|state|unit|entity)$/;
/** Sentences are written for every verb, violent ones too, so children appear only where a constraint asks for them. */
const CHILDREN = /^(kid|child|boy|girl|baby|infant|toddler|teenager|minor|youth|youngster|son|daughter|pupil)$/;
const PERSONAL_ROLES = ["AGENT", "EXPERIENCER", "BENEFICIARY"];
/** People of whom anything can be said. */
const ANYONE = {
  subject: ["woman", "man", "neighbor", "student"],
  object: ["friend", "neighbor", "colleague", "visitor"],
};
/** A constraint with more concepts below it than this says too little of what goes with the verb. */
const NARROW = 40;
const TYPICAL_NOUNS = 2;

/** Whether a slot's standing constraints, of any facet, allow a concept. A seed without a template has no slots. */
export function allows({ ontology }: Lexicon, slot: Slot | undefined, concept: string): boolean {
  if (!slot) return true;
  if (slot.excluded.some((excluded) => ontology.isA(concept, excluded))) return false;
  const standing = slot.constraints.filter(({ blockedBy, facet }) => !blockedBy && facet !== "not");
  return standing.length === 0 || standing.some((constraint) => ontology.isA(concept, constraint.concept));
}

/** Whether a noun of an example may fill a slot. Of a word that the lexicon lacks, only WordNet's persons are known. */
export function admits(lexicon: Lexicon, slot: Slot | undefined, noun: string): boolean {
  const concepts = conceptsOfNoun(lexicon, noun);
  if (concepts.length === 0) return !isPersonNoun(noun) || allows(lexicon, slot, "HUMAN");
  return concepts.some((concept) => allows(lexicon, slot, concept));
}

/** The nouns of some of a slot's constraints, the best of each first. */
function nounsOf(lexicon: Lexicon, slot: Slot, concepts: string[]): Filler[] {
  const ranked = concepts.flatMap((origin) =>
    nounsFor(lexicon, origin)
      .filter(({ word, concept }) => !CHILDREN.test(word) || (concept === origin && origin !== "HUMAN"))
      .filter(({ concept }) => allows(lexicon, slot, concept))
      .map(({ word }, rank) => ({ word, origin, rank })),
  );
  return uniqueBy(
    ranked.sort((a, b) => a.rank - b.rank).map(({ rank, ...filler }) => filler),
    ({ word }) => word,
  );
}

/** A concept's own nouns, and those of its descendants only where it has none. */
function typicalNouns(lexicon: Lexicon, slot: Slot, concepts: string[]): Filler[] {
  const nouns = nounsOf(lexicon, slot, concepts).filter(
    ({ word }) => !word.includes(" ") && frequency(word, "noun") >= 1,
  );
  const isNamed = ({ word, origin }: Filler): boolean => origin.toLowerCase().startsWith(word.slice(0, 5));
  const own = nouns.filter(({ word, origin }) => conceptsOfNoun(lexicon, word).includes(origin));
  const typical = unique([...nouns.filter(isNamed), ...(own.length ? own : nouns)]);
  return own.some(({ word }) => SAYS_NOTHING.test(word)) ? [] : typical.slice(0, TYPICAL_NOUNS);
}

/** The people who may fill a slot: those of a role that it asks for, or else anyone. */
export function peopleFor(lexicon: Lexicon, slot: Slot | undefined, place: keyof typeof ANYONE): Filler[] {
  const { ontology } = lexicon;
  const allowed = slot?.allowed ?? [];
  const roles = allowed.filter((concept) => concept !== "HUMAN" && ontology.isA(concept, "HUMAN"));
  const isOpenToAll = allowed.some((concept) => ontology.isA("HUMAN", concept));
  if (slot && roles.length && !isOpenToAll)
    return typicalNouns(lexicon, slot, roles.length > 2 ? roles : roles.slice(0, 1));
  if (!allows(lexicon, slot, "HUMAN")) return [];
  const anyone = ANYONE[place]
    .filter((word) => conceptsOfNoun(lexicon, word).some((concept) => allows(lexicon, slot, concept)))
    .map((word) => ({ word, origin: "HUMAN" }));
  return anyone.length > 1 || !slot ? anyone : nounsOf(lexicon, slot, ["HUMAN"]);
}

/** Whether it is people who fill a slot. Nearly every event inherits ANIMAL as its agent. */
export function isForPeople({ ontology }: Lexicon, { role, allowed, place }: Slot): boolean {
  const isPersonal = place === "subject" && PERSONAL_ROLES.includes(role);
  if (allowed.includes("HUMAN") && role === "BENEFICIARY") return true;
  if (isPersonal && allowed.some((concept) => ontology.isA("HUMAN", concept))) return true;
  return allowed.length > 0 && allowed.every((concept) => ontology.isA(concept, "HUMAN"));
}

/** Whether a concept is what typically fills a slot, and not merely what may. */
export const isDefault = ({ constraints }: Slot, concept: string): boolean =>
  constraints.some((constraint) => constraint.concept === concept && constraint.facet === "default");

/** The nouns that a slot's constraints vouch for on their own: none, unless they are few and narrow. */
export function narrowNouns(lexicon: Lexicon, slot: Slot): Filler[] {
  if (isForPeople(lexicon, slot)) return peopleFor(lexicon, slot, slot.place === "subject" ? "subject" : "object");
  const isNarrow = (concept: string): boolean =>
    isDefault(slot, concept) || lexicon.ontology.descendants(concept, NARROW).size <= NARROW;
  const concepts = slot.allowed.filter((concept) => !TOO_WIDE.includes(concept));
  return slot.allowed.length <= 2 && concepts.every(isNarrow) ? typicalNouns(lexicon, slot, concepts) : [];
}

/** The first noun that a slot's constraints allow, however wide they are. */
export function anyNoun(lexicon: Lexicon, slot: Slot): Filler {
  const isPersonal = PERSONAL_ROLES.includes(slot.role) && !slot.excluded.includes("HUMAN");
  const concepts = slot.allowed
    .map((concept) => (isPersonal && lexicon.ontology.isA("HUMAN", concept) ? "HUMAN" : concept))
    .filter((concept) => !TOO_WIDE.includes(concept));
  const [first] = nounsOf(lexicon, slot, concepts);
  return first ?? { word: isPersonal ? "someone" : "something", origin: "no narrower constraint has a noun" };
}

/** Another word for a noun, where the lexicon and WordNet agree that the two mean the same: "sofa" for "couch". */
export function siblingsOf(lexicon: Lexicon, slot: Slot | undefined, noun: string): string[] {
  const [concept, ...others] = conceptsOfNoun(lexicon, noun);
  if (!concept || others.length || !allows(lexicon, slot, concept)) return [];
  if (lexicon.ontology.descendants(concept, NARROW).size > NARROW) return [];
  return nounsFor(lexicon, concept)
    .filter((sibling) => sibling.concept === concept && sibling.word !== noun && !CHILDREN.test(sibling.word))
    .map(({ word }) => word)
    .filter((word) => usages(word, "noun")[0]?.offset === usages(noun, "noun")[0]?.offset)
    .slice(0, 1);
}

// All the traits of an entry: those of `traits/all.ts`, and the families that have one for each word, length, shape or topic.
import { byText, lazy, remembered } from "../common/collections.js";
import { phrasebookSenseOf } from "../english/listed-senses.js";
import { type Expression, expressionOf } from "./expression.js";
import { subjectsNamedBy } from "./reason-words.js";
import { cluesOfMeaning, cluesOfWords, sensesMeant, showsTopic } from "./topics.js";
import { TRAITS } from "./traits/all.js";
import { seedWordOf } from "./traits/seed.js";
import type { Facts, Specimen, Trait } from "./traits/trait.js";
import type { Kind, Traits } from "./types.js";
import { classesOf } from "./words.js";

/** What takes longer to find out, and so waits until a trait asks for it. */
type Known = Facts & { clues: () => Set<string> };

type Family = Pick<Trait, "only"> & {
  says(value: string): string;
} & (
    | { valuesOf(known: Known): string[] }
    /** Thousands of these would fit by chance, so they are not sought. They count only where a reason has the word. */
    | { holds(value: string, known: Known): boolean }
  );

const countsUpTo = (most: number, least: number): string[] =>
  Array.from({ length: most - least + 1 }, (_, at) => String(least + at));

const pairsIn = (shape: Expression["shape"]): string[] => shape.slice(1).map((part, at) => `${shape[at]} + ${part}`);

const isFiledUnder = (topic: string, subjects: (string | undefined)[] = []): boolean =>
  subjectsNamedBy(topic).some((subject) => subjects.includes(subject));

/** Where the phrasebook has the subject, it knows better than WordNet whether "take a shot" suggests it. */
function suggests(topic: string, { listed, words }: Known): boolean {
  if (isFiledUnder(topic, [listed?.image])) return true;
  const isRuledOut = listed?.construction && subjectsNamedBy(topic).length > 0 && !isFiledUnder(topic, listed.subjects);
  return !isRuledOut && showsTopic(cluesOfWords(words.join(" ")), topic);
}

const FAMILIES = {
  verb: { says: (verb) => `have the verb "${verb}"`, only: "V", valuesOf: ({ words }) => words.slice(0, 1) },
  word: {
    says: (word) => `have the word "${word}"`,
    valuesOf: ({ words, category }) => words.slice(category === "V" ? 1 : 0).filter((word) => !word.endsWith("'s")),
  },
  object: {
    says: (word) => `take their object through "${word}"`,
    only: "V",
    valuesOf: ({ pattern, shape }) =>
      shape.slice(-2).join() === "preposition,object" ? (/(\S+) [XYZ]( \(.*)?$/.exec(pattern)?.slice(1, 2) ?? []) : [],
  },
  words: { says: (count) => `have ${count} or more words`, valuesOf: ({ words }) => countsUpTo(words.length, 2) },
  tokens: {
    says: (count) => `have ${count} or more words, counting their places`,
    only: "V",
    valuesOf: ({ pattern }) => countsUpTo(pattern.split(" ").length, 3),
  },
  content: {
    says: (count) => `have ${count} or more content words beside the verb`,
    only: "V",
    valuesOf: ({ content }) => countsUpTo(content.length, 2),
  },
  shape: { says: (shape) => `have the shape ${shape}`, only: "V", valuesOf: ({ shape }) => [shape.join(" + ")] },
  pair: { says: (pair) => `have the sequence ${pair}`, only: "V", valuesOf: ({ shape }) => pairsIn(shape) },
  subject: { says: (subject) => `are about “${subject}”`, only: "V", valuesOf: ({ listed }) => listed?.subjects ?? [] },
  picture: {
    says: (field) => `take their image from “${field}”`,
    only: "V",
    valuesOf: ({ listed }) => (listed?.image ? [listed.image] : []),
  },
  kind: {
    says: (noun) => `name a kind of ${noun}`,
    holds: (noun, { category, content, words }) =>
      (category === "V" ? content : [words.join(" ")]).some((word) => classesOf(word).includes(noun)),
  },
  about: {
    says: (topic) => `are about “${topic}”`,
    holds: (topic, { listed, clues }) => isFiledUnder(topic, listed?.subjects) || showsTopic(clues(), topic),
  },
  image: {
    says: (topic) => `have a word that suggests “${topic}”`,
    holds: suggests,
  },
} satisfies Record<string, Family>;

export type FamilyName = keyof typeof FAMILIES;

/** "verb: get", "words: 4", "about: death" */
export const traitOf = (family: FamilyName, value: string | number): string => `${family}: ${value}`;

const partsOf = byText((name): { family: Family; familyName: string; value: string } | undefined => {
  const [, familyName = "", value = ""] = /^(\w+): (.+)$/.exec(name) ?? [];
  return Object.hasOwn(FAMILIES, familyName)
    ? { family: FAMILIES[familyName as FamilyName], familyName, value }
    : undefined;
});

export const valueIn = (name: string): string => partsOf(name)?.value ?? "";

export const familyOf = (name: string): string | undefined => partsOf(name)?.familyName ?? TRAITS[name]?.family;

/** A class of things or a topic, which only a reason or a rule can bring up. */
export const isTopical = byText((name) => "holds" in (partsOf(name)?.family ?? {}));

export const isTopicalKind = (kind: Kind): boolean => kind.every(({ traits }) => traits.every(isTopical));

/** Whether a trait is a topic of WordNet's or a subject of the phrasebook's. */
export const isOfATopic = (name: string): boolean =>
  isTopical(name) || familyOf(name) === "subject" || familyOf(name) === "picture";

/** Undefined for a name that this version does not know. */
export function traitNamed(name: string): Pick<Trait, "says" | "only"> | undefined {
  const parts = partsOf(name);
  if (parts) return { says: parts.family.says(parts.value), only: parts.family.only };
  return Object.hasOwn(TRAITS, name) ? TRAITS[name] : undefined;
}

function knownOf(specimen: Specimen): Known {
  const { pattern, category, seed, sources, registers, gloss = "", features } = specimen;
  const seedWord = seedWordOf(seed);
  return {
    ...expressionOf(pattern, category),
    ...{ pattern, category, seed, sources, registers, gloss, features },
    listed: category === "V" ? phrasebookSenseOf(pattern, gloss, seedWord) : undefined,
    seedWords: seedWord.split(" "),
    clues: lazy(() => cluesOfMeaning(sensesMeant(pattern, category, seedWord, gloss), gloss)),
  };
}

function holds(name: string, known: Known): boolean {
  const parts = partsOf(name);
  const trait = parts?.family ?? traitNamed(name);
  if (!trait || (trait.only ?? known.category) !== known.category) return false;
  if (!parts) return !!TRAITS[name]?.holds(known);
  const { family, value } = parts;
  return "holds" in family ? family.holds(value, known) : family.valuesOf(known).includes(value);
}

const soughtIn = (known: Known): string[] => [
  ...Object.keys(TRAITS).filter((name) => holds(name, known)),
  ...Object.entries<Family>(FAMILIES).flatMap(([name, family]) =>
    "valuesOf" in family && (family.only ?? known.category) === known.category
      ? family.valuesOf(known).map((value) => traitOf(name as FamilyName, value))
      : [],
  ),
];

/** Each trait is worked out when it is first asked for, since a run needs only the few that its lessons name. */
export function traitsOf(specimen: Specimen): Traits {
  const known = lazy(() => knownOf(specimen));
  const topics = new Map<string, boolean>();
  let all: Set<string> | undefined;
  return {
    has(name) {
      if (isTopical(name)) return remembered(topics, name, () => holds(name, known()));
      return all ? all.has(name) : holds(name, known());
    },
    sought: lazy(() => {
      all = new Set(soughtIn(known()));
      return [...all];
    }),
  };
}

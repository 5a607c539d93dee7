// What an entry is about, by WordNet. A topic is any word, so "about death" or "from sport" needs no trait of its own.
import { byText, remembered, unique } from "../common/collections.js";
import { lemmaOf } from "../english/inflect.js";
import { singularOf } from "../english/nouns.js";
import { type Category, mweOf } from "../english/pattern.js";
import { sensesOfExpression } from "../english/phrasebook.js";
import type { Synset } from "../english/synsets.js";
import { usages } from "../english/usage.js";
import { ancestorsOf, PART_OF_SPEECH, related, synsetsOf } from "../english/word-senses.js";
import { stems } from "../english/words.js";

/** WordNet's semantic fields of verbs, each with the words that people have for it. */
const VERB_FIELDS =
  `body physiology, change, thinking cognition mental, communication speech, competition, consumption, contact,
  creation, emotion feeling, motion movement, perception, possession, society, state, weather`
    .split(/,\s+/)
    .map((names) => names.split(" "));
const FIRST_VERB_FIELD = 29;
/** A word with more senses than this says little of a topic: "make", "take". */
const MOST_SENSES = 20;
const SENSES_READ = 2;
const SYNONYMS_READ = 3;
/** A usual sense has this share of the uses of its word's commonest. */
const LEAST_SHARE = 0.25;
const STEPS_UP = 3;
/** Pointers to a derived word and to a pertainym, and to a domain and an attribute. */
const [DERIVED, DOMAIN] = [
  ["+", "\\"],
  [";c", "="],
];

const fieldNamesOf = ({ field }: Pick<Synset, "field">): string[] => VERB_FIELDS[field - FIRST_VERB_FIELD] ?? [];

const rootOf = byText((word) => lemmaOf(word) ?? singularOf(word) ?? word);
const isGeneral = byText((word) => usages(rootOf(word), "verb").length > MOST_SENSES);
const keyOf = ({ field, offset }: Synset): string => `${field} ${offset}`;

/** The words of a text that could say what it is about. */
export const tellingWords = (text: string): string[] =>
  unique(text.toLowerCase().match(/\p{L}{3,}/gu) ?? []).filter((word) => stems(word).size > 0 && !isGeneral(word));

/** A word's commonest senses, in any category. */
const usualSenses = byText((word): Synset[] => {
  const lemmas = { N: singularOf(word) ?? word, V: lemmaOf(word) ?? word, ADJ: word };
  const senses = (["N", "V", "ADJ"] as const).flatMap((category) => {
    const used = usages(lemmas[category], PART_OF_SPEECH[category]);
    return synsetsOf(lemmas[category], category).map((synset, at) => ({
      synset,
      uses: (used[at]?.count ?? 0) + 1 / (at + 1),
    }));
  });
  const least = LEAST_SHARE * Math.max(...senses.map(({ uses }) => uses));
  const usual = senses.filter(({ uses }) => uses >= least).sort((a, b) => b.uses - a.uses);
  return usual.slice(0, SENSES_READ).map(({ synset }) => synset);
});

export const isTopic = (word: string): boolean => tellingWords(word).length === 1 && usualSenses(word).length > 0;

/** The senses and words that a sense brings to mind: what it is a kind of, its relatives, and its definition. */
function cluesOf(synset: Synset): string[] {
  const relatives = related(synset, [...DERIVED, ...DOMAIN]);
  const nouns = relatives.filter((one) => fieldNamesOf(one).length === 0).slice(0, SENSES_READ);
  const above = [...ancestorsOf(synset), ...nouns.flatMap((noun) => ancestorsOf(noun, STEPS_UP))];
  return [
    ...[synset, ...relatives, ...above.map(({ ancestor }) => ancestor)].map(keyOf),
    ...[...tellingWords(synset.definition), ...fieldNamesOf(synset)].map(rootOf),
  ];
}

const clues = new WeakMap<Synset, string[]>();
const keptCluesOf = (synset: Synset): string[] => remembered(clues, synset, () => cluesOf(synset));

/** The clues that show a topic: "death" is shown by "die" and "decease" too. */
const signsOf = byText((topic) => {
  const senses = usualSenses(topic).flatMap((synset) => [synset, ...related(synset, DERIVED)]);
  const words = senses.flatMap(({ words }) => words).filter((word) => !word.includes(" ") && !isGeneral(word));
  const plain = words.filter((word) => senses.includes(usualSenses(word)[0] as Synset));
  return unique([...senses.map(keyOf), ...[topic, ...plain].map(rootOf)]);
});

export const showsTopic = (found: Set<string>, topic: string): boolean =>
  signsOf(topic).some((sign) => found.has(sign));

/** WordNet's senses of an entry, its seed and its synonyms, on which those and its gloss agree best. */
export function sensesMeant(pattern: string, category: Category, seedWord: string, gloss: string): Synset[] {
  const listed = category === "V" ? sensesOfExpression(pattern).find((sense) => sense.gloss === gloss) : undefined;
  const words = unique([...(listed?.words ?? []).slice(0, SYNONYMS_READ), seedWord, mweOf(pattern, category)]);
  const meant = [...stems([gloss, ...words].join(" "))];
  const fits = words.flatMap((word) => {
    const others = meant.filter((stem) => !stems(word).has(stem));
    return synsetsOf(word, category).map((synset, at) => {
      const said = stemsOfSense(synset);
      const prior = 0.9 / (at + 1) - (isGeneral(word) ? 0.5 : 0);
      return { synset, fit: others.filter((stem) => said.has(stem)).length + prior };
    });
  });
  return unique(fits.sort((a, b) => b.fit - a.fit).map(({ synset }) => synset)).slice(0, SENSES_READ);
}

const stemmed = new WeakMap<Synset, Set<string>>();
const stemsOfSense = (synset: Synset): Set<string> =>
  remembered(stemmed, synset, () =>
    stems([synset.definition, ...[synset, ...related(synset, ["@"])].flatMap(({ words }) => words)].join(" ")),
  );

export const cluesOfMeaning = (senses: Synset[], gloss: string): Set<string> =>
  new Set([...senses.flatMap(keptCluesOf), ...tellingWords(gloss).map(rootOf)]);

/** What some words bring to mind when they are taken literally. */
export const cluesOfWords = byText(
  (text) => new Set(tellingWords(text).flatMap((word) => [rootOf(word), ...usualSenses(word).flatMap(keptCluesOf)])),
);

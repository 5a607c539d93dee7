// What WordNet says of the single words of an expression.
import { byText, sum, unique } from "../common/collections.js";
import { ROOT_LETTERS, sharedOpening } from "../english/bases.js";
import { inflect } from "../english/inflect.js";
import { singularOf } from "../english/nouns.js";
import { baseVerb } from "../english/pattern.js";
import type { Synset } from "../english/synsets.js";
import { frequency, isCommonNoun, usages } from "../english/usage.js";
import { membersOf, narrower, related, synsetsOf, wider } from "../english/word-senses.js";
import { DETERMINERS, PREPOSITIONS, PRONOUNS, stems } from "../english/words.js";

const SENSES_READ = 2;
const LEAST_MEMBERS = 3;
const COMMUNICATION = 10;
/** These are classes too, but a rule speaks of entries in them. */
const OF_ENTRIES = new Set(
  `expression entry word phrase verb noun term name thing kind sort type form object subject meaning sense concept use usage
  problem way language construction pattern structure example sentence one head rule style place part match fit good vocabulary lexicon metaphor image
  entry agent parser analyser matcher system team project ontology scope model list`.split(/\s+/),
);
const BOOKISH_WORDS = ["upon", "forth", "unto"];
const LONG_WORD = 9;
const SELDOM = 3;

export const isOfEntries = (word: string): boolean => OF_ENTRIES.has(singularOf(word) ?? word);

const nounSenses = (word: string): Synset[] => synsetsOf(singularOf(word) ?? word, "N").slice(0, SENSES_READ);
const withAncestors = (synset: Synset): Synset[] => [synset, ...wider(synset).flatMap(withAncestors)];

/** "weapon", "instrument" and more for "guns". */
export const classesOf = byText((word) =>
  unique(
    nounSenses(word)
      .flatMap(withAncestors)
      .flatMap(({ words }) => words.filter((one) => /^[a-z]+$/.test(one))),
  ),
);

const isOftenANoun = (noun: string): boolean =>
  2 * frequency(noun, "noun") > sum((["verb", "adj", "adv"] as const).map((part) => frequency(noun, part)));

/** The semantic fields of a word's senses, commonest first, if it is often a noun. */
export const nounFieldsOf = byText((word) => {
  const noun = singularOf(word) ?? word;
  return isOftenANoun(noun) ? usages(noun, "noun").map(({ field }) => field) : [];
});

/** The singular of a word that is often a noun, and has kinds. */
export function classNamed(word: string): string | undefined {
  const noun = singularOf(word) ?? word;
  if (isOfEntries(word) || PREPOSITIONS.has(word) || PRONOUNS.has(word) || !isCommonNoun(noun)) return undefined;
  // "No jargon" speaks of entries that are jargon, and not of those that name it.
  if (nounSenses(noun)[0]?.field === COMMUNICATION) return undefined;
  // WordNet counts uses under the American spelling.
  const isNoun = noun !== word || isOftenANoun(noun.replace(/(?<=\w{3})our$/, "or"));
  return isNoun && synsetsOf(noun, "N").flatMap(narrower).length >= LEAST_MEMBERS ? noun : undefined;
}

/** The words of a word's commonest senses in any category, of their definitions, and of the senses next to them. */
const neighboursOf = byText((word) => {
  const senses = [
    ...nounSenses(word),
    ...(["V", "ADJ"] as const).flatMap((category) => synsetsOf(baseVerb(word), category).slice(0, SENSES_READ)),
  ];
  const next = senses.flatMap((synset) => related(synset, ["@", "+", "&"]));
  return stems(
    [word, ...senses.map(({ definition }) => definition), ...[...senses, ...next].flatMap(({ words }) => words)].join(
      " ",
    ),
  );
});

/** Whether a word's plain sense has to do with the stems of a meaning: "stop" with "end", but not "bucket" with "die". */
export const isTakenLiterally = (word: string, meant: Set<string>): boolean =>
  [...meant].some((stem) => neighboursOf(word).has(stem));

/** Whether a word is of the written language: a long or a rare one, of more than one syllable. */
export const isBookish = byText((word) => {
  if (BOOKISH_WORDS.includes(word)) return true;
  if (PREPOSITIONS.has(word) || DETERMINERS.has(word) || PRONOUNS.has(word) || word === "oneself") return false;
  const lemmas = unique([word, singularOf(word) ?? word, baseVerb(word)]);
  const uses = sum(
    lemmas.flatMap((lemma) => (["noun", "verb", "adj", "adv"] as const).map((part) => frequency(lemma, part))),
  );
  const syllables = word.replace(/e[sd]?$/, "").match(/[aeiouy]+/g)?.length ?? 0;
  return syllables > 1 && uses < (word.length >= LONG_WORD ? 4 * SELDOM : 2 * SELDOM);
});

const relativesOf = byText((word) =>
  membersOf(
    synsetsOf(word, "V").flatMap((synset) => related(synset, ["+"])),
    Infinity,
  ),
);

/** "decision" and "decide", "married" and "marry" */
export const sharesRoot = (word: string, verb: string): boolean =>
  baseVerb(word) === verb ||
  (sharedOpening(word, verb) >= ROOT_LETTERS && relativesOf(verb).includes(singularOf(word) ?? word));

export const isAdjective = (word: string): boolean =>
  frequency(word, "adj") > 2 * frequency(word, "adv") && baseVerb(word) === word;

export const isPastForm = (word: string): boolean =>
  baseVerb(word) !== word ? !/(ing|s)$/.test(word) && Object.values(inflect(baseVerb(word))).includes(word) : false;

/** WordNet's semantic field of a verb's commonest sense. */
export const verbFieldOf = (verb: string): number | undefined => usages(verb, "verb")[0]?.field;

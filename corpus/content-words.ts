// Which nouns, adjectives and adverbs of a sentence are a lexicon's business, and under which form.
import { lazy } from "../common/collections.js";
import { lemmaOf } from "../english/inflect.js";
import { dictionaryForm } from "../english/lemmas.js";
import type { Token } from "../english/parser/parse.js";
import { usualSpelling } from "../english/spelling.js";
import { readDictionaryFile, type Synset } from "../english/synsets.js";
import { frequency } from "../english/usage.js";
import { jointSpellings, synsetsOf, wider } from "../english/word-senses.js";
import { DETERMINERS, PREPOSITIONS, PRONOUNS } from "../english/words.js";

export type ContentKind = "noun" | "adjective" | "adverb";

const PARTS = { noun: "noun", adjective: "adj", adverb: "adv" } as const;
const CATEGORIES = { noun: "N", adjective: "ADJ" } as const;
const QUANTIFIER = /^(many|much|more|most|few|fewer|less|least|several|other|others|such|own|same|enough|none)$/;
const ARCHAIC = /^(thou|thee|thy|thine|thyself|ye|unto|shalt|hast|.+eth|hath|doth|saith)$/;
/** An adjective that WordNet has seen this often mostly means itself: "a long time", "a rich man". */
const COMMON_ADJECTIVE = 30;
const REMEMBERED_WORDS = 100_000;

/** Remembers what a function gives for each word, up to a limit. */
export function byWord(lookUp: (word: string) => string): (word: string) => string {
  const known = new Map<string, string>();
  return (word) => {
    let found = known.get(word);
    if (found === undefined) {
      if (known.size > REMEMBERED_WORDS) known.clear();
      found = lookUp(word);
      known.set(word, found);
    }
    return found;
  };
}

const isFunctionWord = (word: string): boolean =>
  PRONOUNS.has(word) || DETERMINERS.has(word) || QUANTIFIER.test(word) || ARCHAIC.test(word);

/** Names and most abbreviations have capitals in WordNet. */
const isInLowerCase = (lemma: string, senses: readonly Synset[]): boolean =>
  senses.some(({ words }) => jointSpellings(lemma).some((spelling) => words.includes(spelling)));

/** A word that no dictionary has may be new, as "smartwatch" is. "mln", "dlrs" and a verb with the wrong tag are not. */
const mayBeNew = (word: string): boolean =>
  word.length > 3 &&
  /[aeiouy]/.test(word) &&
  !lemmaOf(word) &&
  !PREPOSITIONS.has(word) &&
  Object.values(PARTS).every((part) => !frequency(word, part));

function lookUp(kind: ContentKind, word: string): string {
  if (kind === "adverb") return ARCHAIC.test(word) ? "" : usualSpelling(word, "adv");
  const lemma = usualSpelling(dictionaryForm(word, PARTS[kind]), PARTS[kind]);
  if (isFunctionWord(lemma)) return "";
  const senses = synsetsOf(lemma, CATEGORIES[kind]);
  const isWord = senses.length ? isInLowerCase(lemma, senses) && /[aeiouy]/.test(lemma) : mayBeNew(lemma);
  return isWord ? lemma : "";
}

const LEMMAS = {
  noun: byWord((word) => lookUp("noun", word)),
  adjective: byWord((word) => lookUp("adjective", word)),
  adverb: byWord((word) => lookUp("adverb", word)),
};

/** The dictionary form in its American spelling, or "" for a name, an abbreviation or a function word. */
export function contentLemma({ word, capitalised }: Token, kind: ContentKind): string {
  const lemma = LEMMAS[kind](word);
  return capitalised && lemma && !frequency(lemma, PARTS[kind]) ? "" : lemma;
}

const listedCompounds = lazy(
  () =>
    new Set(
      readDictionaryFile("index.noun")
        .match(/^[a-z]+_[a-z]+(?= )/gm)
        ?.map((lemma) => lemma.split("_").join(" ")),
    ),
);

/** A pink slip is no slip, so it needs an entry of its own. A palm tree is a tree. */
const opaque = byWord((compound) => {
  const [modifier = "", head = ""] = compound.split(" ");
  const senses = synsetsOf(compound, "N").slice(0, 1);
  const isKindOfHead = [...senses, ...senses.flatMap(wider)].some(({ words }) => words.includes(head));
  const isFree = isFunctionWord(modifier) || frequency(modifier, "adj") > COMMON_ADJECTIVE;
  return isKindOfHead || isFree || !isInLowerCase(compound, senses) ? "" : compound;
});

/** The compound that a noun makes with the word before it, or "" where the two count as two words. */
export function compoundWith(before: Token | undefined, noun: string): string {
  if (before?.relation !== "modifier" || before.tag === "DET") return "";
  const compound = `${before.word} ${noun}`;
  return listedCompounds().has(compound) ? opaque(compound) : "";
}

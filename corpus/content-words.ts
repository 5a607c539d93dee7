// Which nouns, adjectives and adverbs of a sentence are a lexicon's business, and under which form.
import { byText, lazy } from "../common/collections.js";
import { lemmaOf } from "../english/inflect.js";
import { dictionaryForm } from "../english/lemmas.js";
import { countedLemma } from "../english/nouns.js";
import { earlyHead, earlySingular, isOnlyPlural } from "../english/odd-plurals.js";
import type { Token } from "../english/parser/parse.js";
import { usualSpelling } from "../english/spelling.js";
import { type PartOfSpeech, readDictionaryFile, readSynset } from "../english/synsets.js";
import { frequency, readSenses } from "../english/usage.js";
import { DETERMINERS, NUMERAL, PREPOSITIONS, PRONOUNS } from "../english/words.js";

export type ContentKind = "noun" | "adjective" | "adverb";

const PARTS = { noun: "noun", adjective: "adj", adverb: "adv" } as const;
const QUANTIFIER = /^(many|much|more|most|few|fewer|less|least|several|other|others|such|own|same|enough|none)$/;
const GRAMMATICAL = /^(very|former|latter|.+sel(f|ves)|.+soever|(where|there|here)(on|of|in|by|to|with|fore))$/;
/** Nouns that live only in a preposition: "in the midst of", "on behalf of". */
const BOUND_NOUN = /^(midst|sake|behalf|stead|lieu|dint)$/;
/** These are tagged as adverbs, but do a preposition's work, and lexicons file them under all sorts of categories. */
const POSTPOSITION = /^(ago|notwithstanding)$/;
const ROUND_NUMBER = /^(dozen|hundred|thousand|[mb]illion)$/;
const ENTITY = /^(quot|apos|amp|nbsp)$/;
const ARCHAIC =
  /^(thou|thee|thy|thine|thyself|ye|unto|shalt|hast|.*[^i]eth|hath|doth|saith|spake|didst|wast|dost|shew(s|n|ed|ing)?)$/;
/** An adjective that WordNet has seen this often mostly means itself: "a long time", "a rich man". */
const COMMON_ADJECTIVE = 30;

export const isArchaic = byText((word) => ARCHAIC.test(word) && word !== "teeth");

const isFunctionWord = (word: string): boolean =>
  PRONOUNS.has(word) ||
  DETERMINERS.has(word) ||
  isArchaic(word) ||
  [QUANTIFIER, GRAMMATICAL, BOUND_NOUN, ROUND_NUMBER, ENTITY].some((words) => words.test(word));

/** Names and most abbreviations have capitals in WordNet. */
function isInLowerCase(lemma: string, part: PartOfSpeech): boolean {
  for (const { words } of readSenses(lemma, part)) if (words.includes(lemma)) return true;
  return false;
}

const isCommon = (word: string): boolean =>
  isFunctionWord(word) ||
  PREPOSITIONS.has(word) ||
  Object.values(PARTS).some((part) => frequency(word, part) >= 1) ||
  frequency(lemmaOf(word) ?? word, "verb") >= 1;

/** "feare", "loue", "vpon", "beautie" and "surprize", of a word that no dictionary has. */
export function isOldSpelling(word: string): boolean {
  const lettered = word.replace(/^v(?=[^aeiouy])/, "u").replace(/(?<=[aeilor])u(?=[aei])/, "v");
  const modern = [
    lettered,
    lettered.replace(/e$/, ""),
    lettered.replace(/ie$/, "y"),
    word.replace(/ze$/, "se"),
    word.replace(/^in/, "en"),
  ];
  return modern.some((spelling) => spelling !== word && spelling.length > 2 && isCommon(spelling));
}

/** "a five-year plan" is put together by rule. */
const isMeasure = (word: string): boolean => word.includes("-") && NUMERAL.test(word.split("-")[0] ?? "");

/** A word that no dictionary has may be new, as "smartwatch" is. A word with the wrong tag is not. */
const mayBeNew = (word: string): boolean =>
  word.length > 3 &&
  !isMeasure(word) &&
  !lemmaOf(word) &&
  !PREPOSITIONS.has(word) &&
  Object.values(PARTS).every((part) => !frequency(word, part)) &&
  !isOldSpelling(word);

function lookUp(part: "noun" | "adj", word: string): string {
  const lemma = usualSpelling(part === "noun" ? countedLemma(word) : dictionaryForm(word, part), part);
  if (isFunctionWord(word) || isFunctionWord(lemma) || !/[aeiouy]/.test(lemma)) return "";
  const isWord = frequency(lemma, part) ? isInLowerCase(lemma, part) : mayBeNew(lemma);
  return isWord ? lemma : "";
}

const LEMMAS = {
  noun: byText((word) => (isOnlyPlural(word) ? word : (earlySingular(word) ?? lookUp("noun", word)))),
  adjective: byText((word) => lookUp("adj", word)),
  adverb: byText((word) => (isArchaic(word) || POSTPOSITION.test(word) ? "" : usualSpelling(word, "adv"))),
};

/** The dictionary form in its American spelling, or "" for a name, an abbreviation or a function word. */
export function contentLemma({ word, capitalised }: Token, kind: ContentKind): string {
  const lemma = LEMMAS[kind](word);
  return capitalised && lemma && !frequency(lemma, PARTS[kind]) ? "" : lemma;
}

/** Whether WordNet lists two words as one noun, or as one adverb. */
function listedPairs(part: "noun" | "adv"): (first: string, second: string) => boolean {
  const pairs = lazy(() => new Set(readDictionaryFile(`index.${part}`).match(/^[a-z]+_[a-z]+(?= )/gm)));
  return (first, second) => pairs().has(`${first}_${second}`);
}

export const isListedCompound = listedPairs("noun");
export const isListedAdverb = listedPairs("adv");

/** A pink slip is no slip, so it needs an entry of its own. A palm tree is a tree. */
const opaque = byText((compound) => {
  const [modifier = "", head = ""] = compound.split(" ");
  const [sense] = readSenses(compound, "noun");
  if (!sense?.words.includes(compound) || isFunctionWord(modifier)) return "";
  const wider = sense.pointers.filter(({ symbol }) => symbol === "@").map(({ offset }) => readSynset("noun", offset));
  const isKindOfHead = [sense, ...wider].some(({ words }) => words.includes(head));
  return isKindOfHead || frequency(modifier, "adj") > COMMON_ADJECTIVE ? "" : compound;
});

/** The compound that a noun makes with the word before it, or "" where the two count as two words. */
export function compoundWith(before: Token | undefined, noun: string): string {
  if (before?.relation !== "modifier" || before.tag === "DET") return "";
  return isListedCompound(before.word, noun) ? opaque(`${before.word} ${noun}`) : "";
}

/** The compound that a noun makes with an adjective after it, or "": "attorneys general". */
export function compoundBefore({ word }: Token, after: Token | undefined): string {
  const isCompound = after && !PREPOSITIONS.has(after.word) && earlyHead([word, after.word]) === 0;
  return (isCompound && earlySingular(`${word} ${after.word}`)) || "";
}

// Which nouns, adjectives and adverbs of a sentence are a lexicon's business, and under which form.
import { lazy } from "../common/collections.js";
import { lemmaOf } from "../english/inflect.js";
import { dictionaryForm } from "../english/lemmas.js";
import type { Token } from "../english/parser/parse.js";
import { usualSpelling } from "../english/spelling.js";
import { type PartOfSpeech, readDictionaryFile } from "../english/synsets.js";
import { frequency } from "../english/usage.js";
import { DETERMINERS, PREPOSITIONS, PRONOUNS } from "../english/words.js";
import { readSenses, readSynset } from "./synset-file.js";

export type ContentKind = "noun" | "adjective" | "adverb";

const PARTS = { noun: "noun", adjective: "adj", adverb: "adv" } as const;
const QUANTIFIER = /^(many|much|more|most|few|fewer|less|least|several|other|others|such|own|same|enough|none)$/;
const NUMERAL = /^(dozen|hundred|thousand|[mb]illion)$/;
const ENTITY = /^(quot|apos|amp|nbsp)$/;
const ARCHAIC = /^(thou|thee|thy|thine|thyself|ye|unto|shalt|hast|.*[^i]eth|hath|doth|saith|spake|didst)$/;
/** An adjective that WordNet has seen this often mostly means itself: "a long time", "a rich man". */
const COMMON_ADJECTIVE = 30;
const REMEMBERED_WORDS = 100_000;

/** Remembers what a function gives for each word, up to a limit. */
export function byWord<Fact>(lookUp: (word: string) => Fact): (word: string) => Fact {
  const known = new Map<string, Fact>();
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

export const isArchaic = (word: string): boolean => ARCHAIC.test(word);

const isFunctionWord = (word: string): boolean =>
  PRONOUNS.has(word) ||
  DETERMINERS.has(word) ||
  [QUANTIFIER, NUMERAL, ENTITY, ARCHAIC].some((words) => words.test(word));

/** Names and most abbreviations have capitals in WordNet. */
function isInLowerCase(lemma: string, part: PartOfSpeech): boolean {
  for (const { words } of readSenses(lemma, part)) if (words.includes(lemma)) return true;
  return false;
}

/** A word that no dictionary has may be new, as "smartwatch" is. A word with the wrong tag is not. */
const mayBeNew = (word: string): boolean =>
  word.length > 3 &&
  !lemmaOf(word) &&
  !PREPOSITIONS.has(word) &&
  Object.values(PARTS).every((part) => !frequency(word, part));

function lookUp(part: "noun" | "adj", word: string): string {
  const lemma = usualSpelling(dictionaryForm(word, part), part);
  if (isFunctionWord(lemma) || !/[aeiouy]/.test(lemma)) return "";
  const isWord = frequency(lemma, part) ? isInLowerCase(lemma, part) : mayBeNew(lemma);
  return isWord ? lemma : "";
}

const LEMMAS = {
  noun: byWord((word) => lookUp("noun", word)),
  adjective: byWord((word) => lookUp("adj", word)),
  adverb: byWord((word) => (isArchaic(word) ? "" : usualSpelling(word, "adv"))),
};

/** The dictionary form in its American spelling, or "" for a name, an abbreviation or a function word. */
export function contentLemma({ word, capitalised }: Token, kind: ContentKind): string {
  const lemma = LEMMAS[kind](word);
  return capitalised && lemma && !frequency(lemma, PARTS[kind]) ? "" : lemma;
}

/** With an underscore between their words. */
const listedCompounds = lazy(() => new Set(readDictionaryFile("index.noun").match(/^[a-z]+_[a-z]+(?= )/gm)));

/** A pink slip is no slip, so it needs an entry of its own. A palm tree is a tree. */
const opaque = byWord((compound) => {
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
  return listedCompounds().has(`${before.word}_${noun}`) ? opaque(`${before.word} ${noun}`) : "";
}

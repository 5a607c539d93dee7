import { lemmaOf } from "./inflect.js";
import { singularOf } from "./nouns.js";
import { OBJECT, tokensOf } from "./pattern.js";
import { sensesOfExpression } from "./phrasebook.js";
import { frequency } from "./usage.js";
import { ADVERB_PARTICLES, PARTICLES } from "./words.js";

export const WORD_KINDS = ["particle", "preposition", "noun", "adjective", "adverb", "verb"] as const;
export type WordKind = (typeof WORD_KINDS)[number];

/** Verbs that a bare infinitive can follow: "let X go", "make do with X". */
const BEFORE_BARE_VERB = ["let", "make", "have", "help", "hear", "see"];

/** What the phrasebook shows of a word after a verb: that an object can stand before it, or only after it. */
export function separability(verb: string, word: string): "separable" | "inseparable" | "both" | undefined {
  const senses = sensesOfExpression(`${verb} ${word}`).filter(({ pattern }) => tokensOf(pattern).includes(OBJECT));
  const separating = senses.filter(({ pattern, separable }) => separable || tokensOf(pattern)[1] === OBJECT);
  if (senses.length === 0) return undefined;
  if (separating.length === 0) return "inseparable";
  return separating.length === senses.length ? "separable" : "both";
}

/** Whether a word between a verb and a noun is a particle ("throw in the towel") or a preposition ("fall in love"). */
export function isParticle(verb: string, word: string): boolean {
  if (!PARTICLES.has(word)) return false;
  const shown = separability(verb, word);
  return ADVERB_PARTICLES.has(word) ? shown !== "inseparable" || !/^(up|down|off)$/.test(word) : shown === "separable";
}

/** The likeliest kind of a fixed word that has no article, by WordNet's counts and by the verb that it follows. */
export function contentKind(verb: string, word: string, afterObject: boolean): WordKind {
  const counts: [WordKind, number][] = [
    ["noun", frequency(singularOf(word) ?? word, "noun")],
    ["adjective", frequency(word, "adj")],
    ["adverb", frequency(word, "adv")],
  ];
  const [kind, count] = counts.reduce((best, next) => (next[1] > best[1] ? next : best));
  const lemma = lemmaOf(word);
  const isBareVerb = lemma === word && (verb === "let" || (BEFORE_BARE_VERB.includes(verb) && count < 1));
  if (isBareVerb || (afterObject && lemma && word.endsWith("ing") && lemma !== word)) return "verb";
  if (count === 0) return lemma || afterObject || word.endsWith("ed") ? "adjective" : "noun";
  // "set X free", "take X hostage" and "give X trouble": only a verb of giving is sure to have a second noun.
  const couldDescribe = afterObject && kind === "noun" && verb !== "give" && frequency(word, "adj") > 0;
  return couldDescribe ? "adjective" : kind;
}

import { isParticiple, lemmaOf } from "./inflect.js";
import { isPlural, singularOf } from "./nouns.js";
import { OBJECT, tokensOf } from "./pattern.js";
import { sensesOfExpression } from "./phrasebook.js";
import { frequency } from "./usage.js";
import { ADVERB_PARTICLES, PARTICLES } from "./words.js";

export const WORD_KINDS = ["particle", "preposition", "noun", "adjective", "adverb", "verb"] as const;
export type WordKind = (typeof WORD_KINDS)[number];

/** Verbs that a bare infinitive can follow: "let X go", "make do with X". */
const BEFORE_BARE_VERB = ["let", "make", "have", "help", "hear", "see", "watch", "feel"];
/** "go fishing", "keep going". */
const BEFORE_ING_FORM = ["go", "get", "keep", "come", "start", "stop"];
/** "set X's pulse racing", "keep the pot boiling". */
const BEFORE_OBJECT_DOING = ["set", "get", "keep", "send", "start", "leave", "have", "hear", "see", "watch", "feel"];
/** "have one's heart set", "make one's presence felt". */
const BEFORE_OBJECT_DONE = ["have", "get", "make", "keep"];
/** Verbs that an adjective follows sooner than an object. */
const LINKING_VERBS = ["go", "stay", "remain", "become", "ring", "stand"];
/** How many times commoner as a verb than as a noun a word must be for "to" to mark an infinitive. */
const INFINITIVE_ODDS = 8;
const SELDOM_INFINITIVE = ["use"];

/**
 * What the phrasebook shows of a word after a verb: that an object can stand before it, or only after it. With the gloss
 * of one of its senses only that sense counts, since one gets a coat on but does not get a bus on.
 */
export function separability(
  verb: string,
  word: string,
  gloss?: string,
): "separable" | "inseparable" | "both" | undefined {
  const all = sensesOfExpression(`${verb} ${word}`).filter(
    ({ pattern }) => tokensOf(pattern).length === 3 && tokensOf(pattern).includes(OBJECT),
  );
  const meant = all.filter((sense) => sense.gloss === gloss);
  const senses = meant.length > 0 ? meant : all;
  const separating = senses.filter(({ pattern, separable }) => separable || tokensOf(pattern)[1] === OBJECT);
  if (senses.length === 0) return undefined;
  if (separating.length === 0) return "inseparable";
  return separating.length === senses.length ? "separable" : "both";
}

/** Whether a word may stand on either side of a verb's object: a particle, or "home" in "take home X". */
export const mayMove = (verb: string, word: string): boolean =>
  PARTICLES.has(word) ||
  (word === "home" && /^(bring|carry|drive|hammer|press|ram|send|take)$/.test(verb)) ||
  sensesOfExpression(`${verb} ${word}`).some(({ separable }) => separable);

/** Whether a word between a verb and a noun is a particle ("throw in the towel") or a preposition ("fall in love"). */
export function isParticle(verb: string, word: string): boolean {
  if (!PARTICLES.has(word)) return false;
  const shown = separability(verb, word);
  return ADVERB_PARTICLES.has(word) ? shown !== "inseparable" || !/^(up|down|off)$/.test(word) : shown === "separable";
}

const nounCount = (word: string): number => frequency(singularOf(word) ?? word, "noun");
const isBaseForm = (word: string): boolean => lemmaOf(word) === word;
const isIngForm = (word: string): boolean => word.endsWith("ing") && (lemmaOf(word) ?? word) !== word;

/** The kind that WordNet has seen most often, verbs aside, and how often. */
function commonestKind(word: string): [kind: WordKind, count: number] {
  const counts: [WordKind, number][] = [
    ["noun", nounCount(word)],
    ["adjective", frequency(word, "adj")],
    ["adverb", frequency(word, "adv")],
  ];
  return counts.reduce((best, next) => (next[1] > best[1] ? next : best));
}

/** Whether a word after "to" is a verb ("come to pass") and not a noun ("go to sleep"). */
export const isInfinitive = (word: string): boolean =>
  frequency(word, "verb") > INFINITIVE_ODDS * nounCount(word) && !SELDOM_INFINITIVE.includes(word);

/** "make X laugh" and "let slip X", but not "make X clear", "make X captain" or "make love". */
function isBareInfinitive(verb: string, word: string, afterObject: boolean): boolean {
  if (!BEFORE_BARE_VERB.includes(verb) || !isBaseForm(word)) return false;
  const [kind, count] = commonestKind(word);
  if (kind !== "noun") return count < 1 || (verb === "let" && frequency(word, "verb") > count);
  if (verb === "let") return afterObject || frequency(word, "verb") > count / 2;
  return afterObject ? frequency(word, "verb") > count / 2 : count < 1;
}

/** The likeliest kind of a fixed word that has no article, by WordNet's counts and by the verb that it follows. */
export function contentKind(verb: string, word: string, afterObject: boolean): WordKind {
  if (isBareInfinitive(verb, word, afterObject) || (afterObject && isIngForm(word))) return "verb";
  const [kind, count] = commonestKind(word);
  if (count === 0) return lemmaOf(word) || afterObject || word.endsWith("ed") ? "adjective" : "noun";
  // "set X free", "take X hostage" and "give X trouble": only a verb of giving is sure to have a second noun.
  const couldDescribe = afterObject && kind === "noun" && verb !== "give" && frequency(word, "adj") > 0;
  return couldDescribe ? "adjective" : kind;
}

/** The kind of a word straight after its verb: "go fishing" has a verb, and "go bust" an adjective. */
export function complementKind(verb: string, word: string): WordKind {
  const kind = contentKind(verb, word, false);
  if (BEFORE_ING_FORM.includes(verb) && isIngForm(word) && word !== "missing") return "verb";
  return kind === "noun" && LINKING_VERBS.includes(verb) && frequency(word, "adj") > 0 ? "adjective" : kind;
}

/** Whether a word says where to, though WordNet counts it as a noun: "drive X home", "turn X upside down". */
export const isDirection = (verb: string, word: string): boolean =>
  word === "upside" || (word === "home" && !/^(be|leave|make|play)$/.test(verb));

/** The last noun so far of a verb's object. A possessor counts as the determiner "one's". */
export interface ObjectNoun {
  determiner: string;
  noun: string;
}

const isIndefinite = (determiner: string): boolean => determiner === "a" || determiner === "an";

function isDoneByObject(verb: string, { determiner, noun }: ObjectNoun, word: string): boolean {
  // "have a heart attack" and "make a career change" are far commoner than "have a friend call".
  if (!BEFORE_BARE_VERB.includes(verb) || verb === "have" || (verb === "make" && isIndefinite(determiner)))
    return false;
  const isWhole = determiner === "one's" || (!determiner && isPlural(noun));
  return (isWhole && isBaseForm(word) && commonestKind(word)[0] === "noun") || isBareInfinitive(verb, word, true);
}

/**
 * The kind of a word that says what the object does or undergoes: "make X's hair STAND", "set X's pulse RACING" and "have
 * one's heart SET". Undefined where it may be the end of a compound, as in "make a phone call" and "make small talk".
 */
export function predicateKind(verb: string, object: ObjectNoun, word: string): WordKind | undefined {
  const { determiner, noun } = object;
  if (commonestKind(noun)[0] !== "noun" || frequency(`${noun} ${word}`, "noun") > 0) return undefined;
  if (isIngForm(word)) return BEFORE_OBJECT_DOING.includes(verb) && !isIndefinite(determiner) ? "verb" : undefined;
  if (isDoneByObject(verb, object, word)) return "verb";
  const isDoneToObject = determiner === "one's" && BEFORE_OBJECT_DONE.includes(verb) && isParticiple(word);
  return isDoneToObject ? "adjective" : undefined;
}

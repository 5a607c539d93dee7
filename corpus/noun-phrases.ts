// Where a noun phrase starts and ends, and which ones are a verb's objects.
import { byText } from "../common/collections.js";
import { inflect } from "../english/inflect.js";
import type { Token } from "../english/parser/parse.js";
import { isNominal, isVerbal, opensNounPhrase } from "../english/tagger.js";
import { frequency } from "../english/usage.js";
import { ADVERB_PARTICLES, PARTICLES, PREPOSITIONS } from "../english/words.js";
import { isAdverb, isGenitive, isModifier, isPassive, phraseStart } from "./phrases.js";

/** The first and the last token of a phrase. */
export type Range = [first: number, last: number];

const PERIOD =
  /^((second|minute|hour|day|night|week|fortnight|month|year|decade|season|time|morning|afternoon|evening|weekend|moment)s?|century|spring|summer|autumn|winter)$/;
const DAY = /^(today|tonight|tomorrow|yesterday|overnight|(mon|tues|wednes|thurs|fri|satur|sun)days?)$/;
const MONTH_OR_YEAR =
  /^((1[6-9]|20)\d\d|january|february|march|april|may|june|july|august|september|october|november|december)$/;
const BEFORE_PERIOD = /^(last|next|this|that|every|each|all|one|several|many)$/;
/** Nobody says "on today" or "in last year". */
const NEVER_GOVERNED = /^(today|tonight|tomorrow|yesterday|last|next|every)$/;
const ROUGHLY = /^(about|around|over|under|up to|(more|less|fewer) than|at least)$/;
const AFTER_PERIOD = /^(ago|later|earlier|before|after)$/;
const OPENS_CLAUSE = /^(that|what|whatever|which|who|whom|whose|how|why|where|whether|if)$/;
export const RELATIVE_PRONOUN = /^(that|which|who|whom)$/;
/** A clause after one of these lacks no object: "the way they rely on us". */
const CIRCUMSTANCE =
  /^(ways?|reasons?|places?|fact|extent|idea|news|hope|belief|evidence|signs?|chance|concerns?|fears?)$/;
/** Nouns that make a longer preposition: "on top of", "in relation to". */
const BOUND = /^(top|behalf|relation|terms|order|spite|front|exchange|return|response|addition|favou?r)$/;
/** An infinitive after one of these may lack its object: "hard to give up", "nothing to go on". */
const LEAVES_OBJECT = /^(hard|easy|difficult|impossible|tough|\w+thing|\w+one|\w+body|lots?|much|more|little)$/;
const PERFECT = /^(have|has|had|having|'ve|'s|'d)$/;
const REACH = 8;

const isQuote = (token: Token | undefined): boolean => /^["'`$£€#]+$/.test(token?.word ?? "");
const isGerund = (token: Token | undefined): boolean => isVerbal(token) && !!token?.word.endsWith("ing");
const isSubject = (token: Token | undefined): boolean => !!token?.relation.endsWith("subject");
const isHead = (token: Token | undefined): boolean =>
  isNominal(token) && token?.relation !== "modifier" && token?.relation !== "possessor";

/** The place of the number in "more than 40", or else the given one. */
function afterRoughly(tokens: Token[], start: number): number {
  const number = [start + 1, start + 2].find((at) => tokens[at]?.tag === "NUM" || tokens[at]?.word === "$") ?? start;
  const words = tokens.slice(start, number).map(({ word }) => word);
  return tokens[start]?.relation !== "preposition" && ROUGHLY.test(words.join(" ")) ? number : start;
}

const continuesPhrase = (tokens: Token[], at: number, hasBegun: boolean): boolean =>
  isModifier(tokens, at) || isQuote(tokens[at]) || (hasBegun && /^(and|or|-|\/)$/.test(tokens[at]?.word ?? ""));

/** The noun phrase that starts at a token, as far as its head: "the new clerk", "about 40 workers". */
export function rangeAt(tokens: Token[], start: number, limit = tokens.length): Range | undefined {
  let last: number | undefined;
  for (let at = afterRoughly(tokens, start); at < limit; at++) {
    const token = tokens[at];
    if (isHead(token) && !isGenitive(tokens[at + 1])) return [start, at];
    if (opensNounPhrase(token) || token?.tag === "X") last = at;
    else if (!continuesPhrase(tokens, at, last !== undefined)) break;
  }
  // "gave up some" and "look after the old" have no noun, but "came in late" has no phrase.
  const { tag, relation = "" } = tokens[start] ?? {};
  const isBareAdjective = last === start && tag === "ADJ" && !relation.startsWith("object");
  return last === undefined || isBareAdjective ? undefined : [start, last];
}

/** With what "of" adds to it: "all of the costs". */
export function wholePhrase(tokens: Token[], [first, last]: Range): Range {
  const more = tokens[last + 1]?.word === "of" && rangeAt(tokens, last + 2);
  return more ? wholePhrase(tokens, [first, more[1]]) : [first, last];
}

/** "last year", "two days ago" and "today" say when, and are nobody's object. */
export function tellsWhen(tokens: Token[], [first, last]: Range): boolean {
  const { word = "", relation } = tokens[last] ?? {};
  if (DAY.test(word)) return last - first < 2;
  if (!PERIOD.test(word)) return false;
  const isMarked = tokens.slice(first, last).some((token) => BEFORE_PERIOD.test(token.word));
  return relation === "adverb" || isMarked || AFTER_PERIOD.test(tokens[last + 1]?.word ?? "");
}

const isListedAdverb = byText((words) => frequency(words, "adv") > 0);

/** A phrase that makes an adverb with the preposition before it: "on Monday", "in 1990", "in place", "for example". */
export function isAdverbial(tokens: Token[], [first, last]: Range): boolean {
  const [preposition = "", head = ""] = [tokens[first - 1]?.word, tokens[last]?.word];
  if (!PREPOSITIONS.has(preposition) || ADVERB_PARTICLES.has(preposition)) return false;
  if (/^(on|in)$/.test(preposition) && (DAY.test(head) || MONTH_OR_YEAR.test(head))) return true;
  const words = tokens.slice(first - 1, last + 1).map(({ word }) => word);
  return (
    tokens[last]?.tag === "NOUN" &&
    (isListedAdverb(words.join(" ")) || (first === last && preposition !== "to" && BOUND.test(head)))
  );
}

/** The object between a verb, or another word of its expression, and the next one. A phrase with a preposition is none. */
export function objectBetween(tokens: Token[], from: number, to: number): Range | undefined {
  const phrase = rangeAt(tokens, from + 1, to);
  const head = phrase && tokens[phrase[1]];
  if (phrase && head && (isNominal(head) || head.tag === "DET") && head.relation !== "adverb")
    return tellsWhen(tokens, phrase) ? undefined : phrase;
  // Other words may come first: "brought back the men to", "paid up to 200 for".
  for (let at = from + 1; at < to && !isVerbal(tokens[at]); at++)
    if (tokens[at]?.relation === "object" && isNominal(tokens[at])) return [phraseStart(tokens, at, from + 1), at];
  return undefined;
}

/** The phrase that follows a verb or the last word of its expression. It may be a gerund: "gave up smoking". */
export function objectAfter(tokens: Token[], last: number): Range | undefined {
  const [word = "", next] = [tokens[last]?.word, tokens[last + 1]];
  const phrase = rangeAt(tokens, last + 1);
  if (!phrase) return isGerund(next) && next?.relation !== "preposition" ? [last + 1, last + 1] : undefined;
  const mayBeGoverned = tokens[last]?.relation === "preposition" && !NEVER_GOVERNED.test(next?.word ?? "");
  const isPreposition = PREPOSITIONS.has(word) && (!PARTICLES.has(word) || mayBeGoverned);
  return isPreposition || !tellsWhen(tokens, phrase) ? phrase : undefined;
}

/** "found out what it was", "depends on how you ask", "pointed out that it was late". */
export const clauseAfter = (tokens: Token[], last: number): boolean => OPENS_CLAUSE.test(tokens[last + 1]?.word ?? "");

/** Whether an object may come later than at once: "found out more", "reduce or end subsidies", "took over, at last, the firm". */
export function mayHaveObjectAfter(tokens: Token[], last: number): boolean {
  const [next, second] = [tokens[last + 1], tokens[last + 2]];
  if (
    clauseAfter(tokens, last) ||
    (/^(more|less|much|enough)$/.test(next?.word ?? "") && !/^AD[JV]$/.test(second?.tag ?? ""))
  )
    return true;
  const start = next?.tag === "CCONJ" && second?.tag === "VERB" && tokens[last]?.tag === "VERB" ? last + 3 : last + 1;
  const ahead = tokens.slice(start, start + REACH);
  return ahead.find((token) => isVerbal(token) || token.relation === "object")?.relation === "object";
}

/** "the new clerk" in "the new clerk's leg", and "my" in "my own leg". */
export function possessorOf(tokens: Token[], noun: number, verb: number): Range {
  const first = phraseStart(tokens, noun, noun > verb ? verb + 1 : 0);
  const genitive = tokens.findLastIndex((token, at) => at > first && at < noun && isGenitive(token));
  return [first, Math.max(first, genitive - 1)];
}

const ending = (tokens: Token[], noun: number): Range => [phraseStart(tokens, noun, 0), noun];

/** The place of the last token before a verb that is no auxiliary, adverb or "to". */
function beforeVerbGroup(tokens: Token[], verb: number): number {
  return tokens.findLastIndex(
    (token, at) => at < verb && token.tag !== "AUX" && !isAdverb(token) && token.word !== "to",
  );
}

/** "was taken", "evidence given in court", "got paid". */
export function isPassiveForm(tokens: Token[], verb: number, lemma: string): boolean {
  const { base, past, participle } = inflect(lemma);
  const { word = "", relation } = tokens[verb] ?? {};
  if (word !== participle && !word.endsWith("ed")) return false;
  if (isPassive(tokens, verb)) return true;
  const earlier = tokens.slice(Math.max(0, verb - REACH), verb);
  const before = earlier.findLast((token) => !isAdverb(token));
  if (/^(get|gets|got|getting|'re|'m|when|once|if)$/.test(before?.word ?? "")) return word !== base;
  if (word === participle && word !== past && word !== base) {
    const auxiliary = earlier.findLast(({ word, tag }) => tag === "AUX" || PERFECT.test(word));
    return !PERFECT.test(auxiliary?.word ?? "") || (before?.tag === "NOUN" && relation === "relative clause");
  }
  if (relation === "conjunct")
    return earlier.findLast(isSubject)?.relation === "passive subject" && before?.tag === "CCONJ";
  return relation === "relative clause" && /^(NOUN|PROPN|PUNCT|ADJ)$/.test(before?.tag ?? "") && !isSubject(before);
}

/** The noun that a passive verb is said of. It is the verb itself where none is in sight. */
function passiveSubject(tokens: Token[], verb: number): Range {
  let before = beforeVerbGroup(tokens, verb);
  if (RELATIVE_PRONOUN.test(tokens[before]?.word ?? "") && isNominal(tokens[before - 1])) before--;
  else if (tokens[verb]?.relation !== "relative clause")
    before = tokens.findLastIndex((token, at) => at <= before && isSubject(token));
  return isNominal(tokens[before]) ? ending(tokens, before) : [verb, verb];
}

/** The noun that a relative clause is about, from the token before the clause's subject. */
function antecedent(tokens: Token[], opener: number): Range | undefined {
  let noun = opener;
  if (RELATIVE_PRONOUN.test(tokens[opener]?.word ?? "")) noun -= tokens[opener - 1]?.word === "," ? 2 : 1;
  const { word = "" } = tokens[noun] ?? {};
  return isNominal(tokens[noun]) && !PERIOD.test(word) && !CIRCUMSTANCE.test(word) ? ending(tokens, noun) : undefined;
}

/** "what do you eat", "the stance (that) he took". */
function frontedObject(tokens: Token[], verb: number): Range | undefined {
  const subject = beforeVerbGroup(tokens, verb);
  if (!isSubject(tokens[subject]) || /^(that|which|who|what)$/.test(tokens[subject]?.word ?? "")) return undefined;
  const start = tokens[subject]?.tag === "PRON" ? subject : phraseStart(tokens, subject, 0);
  const opener = start - (tokens[start - 1]?.tag === "AUX" ? 2 : 1);
  const [before = "", word = ""] = [tokens[opener - 1]?.word, tokens[opener]?.word];
  if (PREPOSITIONS.has(before) && /^(which|whom)$/.test(word)) return undefined;
  if (/^(what|whatever|whom)$/.test(word)) return [opener, opener];
  if (tokens[opener]?.relation === "object" && /^(what|which)$/.test(before)) return [opener - 1, opener];
  return tokens[verb]?.relation === "relative clause" ? antecedent(tokens, opener) : undefined;
}

/** An object that stands before its verb, as a passive's subject or at the head of a clause. */
export const objectBefore = (tokens: Token[], verb: number, lemma: string): Range | undefined =>
  isPassiveForm(tokens, verb, lemma) ? passiveSubject(tokens, verb) : frontedObject(tokens, verb);

/** Whether an object could stand earlier than the rules above can see: "hard to take on", "what he wants to go for". */
export function mayHaveObjectBefore(tokens: Token[], verb: number): boolean {
  const before = tokens[beforeVerbGroup(tokens, verb)]?.word ?? "";
  if (before === "worth" || (tokens[verb - 1]?.word === "to" && LEAVES_OBJECT.test(before))) return true;
  // "wants boat numbers reduced"
  if (
    tokens[verb]?.relation === "complement" &&
    /(ed|en|ght)$/.test(tokens[verb]?.word ?? "") &&
    tokens[verb - 1]?.tag === "NOUN"
  )
    return true;
  const earlier = tokens.slice(0, verb);
  const opener = earlier.findLastIndex(
    ({ word, tag }) => tag === "PRON" && (word === "what" || RELATIVE_PRONOUN.test(word)),
  );
  if (opener < 0 || isSubject(earlier[opener]) || PREPOSITIONS.has(earlier[opener - 1]?.word ?? "")) return false;
  return earlier.slice(opener + 1).some(isSubject);
}

import { Parse, type Token } from "../english/parser/parse.js";
import { isNominal, opensNounPhrase } from "../english/tagger.js";
import { tokenize, type Word } from "../english/tokens.js";
import { ADVERB_PARTICLES, PARTICLES } from "../english/words.js";
import { type Expression, expressionOf, type Part } from "./expression.js";
import { wholePhrase } from "./noun-phrases.js";
import { MAX_GAP, type Occurrence, occurrenceAt, optionalPlaces } from "./occurrences.js";
import { onlyAdverbs } from "./phrases.js";
import type { Filler, Hit, Match, Span } from "./types.js";

export { expressionOf };

/** Only so many tokens around the expression's words are parsed, since those further off seldom change a decision. */
const [BEFORE, AFTER] = [8, 8];

const BEFORE_VERB = /^(to|will|'ll|would|can|could|should|must|please|i|you|we|they)$/;

/** "ran, suddenly, off" is read as "ran off". */
function withoutAsides(words: Word[]): Word[] {
  const isAside = (at: number): boolean =>
    words[at - 1]?.word === "," &&
    words[at + 1]?.word === "," &&
    /^(\w{3,}ly|however|therefore|though|then|too|perhaps|uh|um)$/.test(words[at]?.word ?? "") &&
    PARTICLES.has(words[at + 2]?.word ?? "");
  if (!words.some((_, at) => isAside(at))) return words;
  return words.filter((_, at) => !isAside(at) && !isAside(at - 1) && !isAside(at + 1));
}

/** "want to follow-up" is read as "want to follow up", unlike "a follow-up". */
function withVerbsUnhyphenated(words: Word[]): Word[] {
  const isMisspelt = ({ word }: Word, at: number): boolean =>
    word.includes("-") &&
    BEFORE_VERB.test(words[at - 1]?.word ?? "") &&
    PARTICLES.has(word.slice(word.indexOf("-") + 1));
  if (!words.some(isMisspelt)) return words;
  return words.flatMap((token, at) => {
    if (!isMisspelt(token, at)) return token;
    const [verb = "", particle = ""] = token.word.split("-");
    const start = token.end - particle.length;
    return [
      { ...token, word: verb, end: start - 1 },
      { word: particle, start, end: token.end, capitalised: false },
    ];
  });
}

const wordsIn = (text: string): Word[] => withVerbsUnhyphenated(withoutAsides(tokenize(text)));

export const parseSentence = (text: string, tags?: string | null): Parse => new Parse(wordsIn(text), tags);

interface Possible {
  verbs: number[];
  from: number;
  to: number;
}

/**
 * A test far cheaper than parsing. It gives the places where a form of the verb has the other words within reach, and the
 * stretch that holds every word which could then belong to the expression.
 */
function possibleVerbs(words: Word[], { forms, parts, optional }: Expression): Possible {
  const found: Possible = { verbs: [], from: words.length, to: 0 };
  const [first] = parts;
  for (let verb = 0; verb < words.length; verb++) {
    if (!forms.includes(words[verb]?.word ?? "")) continue;
    const start = first?.isPreposition && parts.length === 1 ? verb : Math.max(0, verb - MAX_GAP);
    const near = words.slice(start, verb + 1 + (1 + MAX_GAP) * (parts.length + optional.length));
    const placesOf = (part: Part): number[] =>
      near.map(({ word }, at) => (part.forms.includes(word) ? start + at : -1)).filter((at) => at >= 0);
    if (parts.some((part) => placesOf(part).length === 0)) continue;
    const places = [verb, ...[...parts, ...optional].flatMap(placesOf)];
    found.verbs.push(verb);
    [found.from, found.to] = [Math.min(found.from, ...places), Math.max(found.to, ...places)];
  }
  return found;
}

function orderOf(tokens: Token[], { verb, parts: [particle, more] }: Occurrence): Hit["order"] {
  if (particle === undefined || more !== undefined || !PARTICLES.has(tokens[particle]?.word ?? "")) return undefined;
  const objectFollows = opensNounPhrase(tokens[particle + 1]);
  if (particle === verb + 1) return objectFollows ? "joined" : undefined;
  // In "took the cup on the table" the word is a preposition, so a separated particle has no noun after it.
  if (!isNominal(tokens[particle - 1]) || objectFollows) return undefined;
  return particle === verb + 2 && tokens[verb + 1]?.tag === "PRON" ? "separated-by-pronoun" : "separated";
}

/** Whether a phrase that the pattern has no place for stands before its preposition: "agreed with him on a price". */
export function isLoose(tokens: Token[], { parts: [first] }: Expression, found: Occurrence): boolean {
  if (!first?.isPreposition || first.afterPlace || ADVERB_PARTICLES.has(first.forms[0] ?? "")) return false;
  const [preposition = 0, noun = Infinity] = found.parts;
  const isApart = noun > preposition && !onlyAdverbs(tokens.slice(found.verb + 1, preposition));
  return isApart && !orderOf(tokens, found);
}

/** In the sentence's order. A phrase stops short of a marked word, and of the next phrase. */
function fillersIn(tokens: Token[], { fillers }: Occurrence, marked: Set<number>): Filler[] {
  const inOrder = [...fillers].sort(([, [a]], [, [b]]) => a - b);
  return inOrder.flatMap(([place, phrase], index) => {
    const [first, whole] = wholePhrase(tokens, phrase);
    const limit = Math.min(inOrder[index + 1]?.[1][0] ?? Infinity, ...[...marked].filter((at) => at >= first));
    const [start, end] = [tokens[first]?.start ?? 0, tokens[Math.min(whole, limit - 1)]?.end ?? 0];
    return start < end ? { place, span: [start, end] } : [];
  });
}

/** Decides whether a sentence has the expression. No word is marked twice, and the marks are in order. */
export function match(text: string, expression: Expression, tags?: string | null): Match | undefined {
  const sentence = wordsIn(text);
  const possible = possibleVerbs(sentence, expression);
  if (possible.verbs.length === 0) return undefined;
  const start = Math.max(0, possible.from - BEFORE);
  const words = sentence.slice(start, possible.to + 1 + AFTER);
  const verbs = possible.verbs.map((at) => at - start);
  const parse = new Parse(words, tags);
  const all = verbs.flatMap((verb) => occurrenceAt(parse, expression, verb) ?? []).sort((a, b) => b.odds - a.odds);
  const [best] = all;
  if (!best) return undefined;
  const marked = new Set<number>();
  for (const found of all) {
    const places = [found.verb, ...found.parts, ...optionalPlaces(parse, expression, found)];
    if (!places.some((at) => marked.has(at))) for (const at of places) marked.add(at);
  }
  return {
    spans: words.filter((_, at) => marked.has(at)).map(({ start, end }): Span => [start, end]),
    verb: [words[best.verb]?.start ?? 0, words[best.verb]?.end ?? 0],
    fillers: fillersIn(parse.tokens, best, marked),
    order: orderOf(parse.tokens, best),
    loose: isLoose(parse.tokens, expression, best),
  };
}

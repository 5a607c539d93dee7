// What goes with a verb, a noun or an adjective in one sentence.
import { lemmaOf } from "../english/inflect.js";
import { dictionaryForm } from "../english/lemmas.js";
import type { Parse, Token } from "../english/parser/parse.js";
import type { Category } from "../english/pattern.js";
import { isVerbal, opensNounPhrase } from "../english/tagger.js";
import { ADVERB_PARTICLES, PARTICLES, PREPOSITIONS } from "../english/words.js";
import { contentLemma } from "./content-words.js";
import { hasPossessor, onlyAdverbs, phraseStart } from "./phrases.js";

/** The kinds of companion that a word of each category has, in the order in which they are shown. */
export const COMPANION_KINDS = {
  V: ["particle", "preposition", "noun", "noun and preposition"],
  N: ["verb", "adjective", "noun", "preposition"],
  ADJ: ["noun", "verb", "preposition", "adverb"],
  ADV: [],
} as const;

export interface Companion {
  /** "up", "up with", "shot at". */
  words: string;
  kind: (typeof COMPANION_KINDS)[Category][number];
  standsFirst?: boolean;
  /** Between the two, where a noun has one: "a", "the" or "one's". */
  article?: string;
  /** That of the two together: "take a risk" is a verb, "high risk" a noun and "at risk" an adjective. */
  category: Category;
}

const REACH = 5;

const isPreposition = (token: Token | undefined): token is Token =>
  token?.tag === "ADP" && PREPOSITIONS.has(token.word) && !ADVERB_PARTICLES.has(token.word);

const indefinite = (noun: string): string => (/^(?!uni|use|eu|one)([aeiou]|hour|hono)/.test(noun) ? "an" : "a");

function articleOf(tokens: Token[], verb: number, noun: number): string | undefined {
  if (hasPossessor(tokens, noun, "pronoun")) return "one's";
  const article = tokens.slice(verb + 1, noun).find(({ word }) => /^(an?|another|the)$/.test(word))?.word;
  if (!article || article === "the") return article;
  // "an easy shot" has "a" once its adjective is gone, and "a long interest" has "an".
  if (tokens[noun - 1]?.word === article && article !== "another") return article;
  return indefinite(tokens[noun]?.word ?? "");
}

/** Whether a noun is the object that follows a verb, with only its modifiers between. */
function isObjectOf(parse: Parse, verb: number, at: number): boolean {
  const { tag, relation } = parse.tokens[at] ?? {};
  if (tag !== "NOUN" || /^(modifier|possessor|adverb)$|subject/.test(relation ?? "")) return false;
  return phraseStart(parse.tokens, at, verb + 1) === verb + 1 && parse.linkOdds(verb, at) >= 0;
}

/** In "take the place of" the noun does not stand alone, while in "take place on Monday" it may. */
function nounCompanions(parse: Parse, verb: number, at: number): Companion[] {
  if (!isObjectOf(parse, verb, at)) return [];
  const [noun = "", next] = [parse.tokens[at]?.word, parse.tokens[at + 1]];
  const shared = { category: "V", article: articleOf(parse.tokens, verb, at) } as const;
  const alone: Companion[] = next?.word === "of" ? [] : [{ ...shared, words: noun, kind: "noun" }];
  return isPreposition(next)
    ? [...alone, { ...shared, words: `${noun} ${next.word}`, kind: "noun and preposition" }]
    : alone;
}

function particleCompanions(parse: Parse, verb: number, at: number): Companion[] {
  const { tokens } = parse;
  const [token, next] = [tokens[at], tokens[at + 1]];
  if (!token || !PREPOSITIONS.has(token.word) || token.tag === "PART") return [];
  const { word } = token;
  const standsAlone = token.relation !== "preposition" && !opensNounPhrase(next);
  const isParticle =
    ADVERB_PARTICLES.has(word) || (PARTICLES.has(word) && (token.relation === "particle" || standsAlone));
  const isJoined = onlyAdverbs(tokens.slice(verb + 1, at));
  if (!(isParticle || isJoined) || parse.linkOdds(verb, at) < 0) return [];
  const found: Companion[] = [{ words: word, kind: isParticle ? "particle" : "preposition", category: "V" }];
  if (isParticle && isJoined && isPreposition(next))
    found.push({ words: `${word} ${next.word}`, kind: "preposition", category: "V" });
  return found;
}

function ofVerb(parse: Parse, verb: number): Companion[] {
  const found: Companion[] = [];
  if (!isVerbal(parse.tokens[verb])) return found;
  for (let at = verb + 1; at <= verb + REACH && parse.tokens[at]?.word !== "@"; at++)
    found.push(...nounCompanions(parse, verb, at), ...particleCompanions(parse, verb, at));
  return found;
}

/** A companion in its dictionary form, unless it is a name or a function word. */
function contentWord(
  token: Token | undefined,
  kind: "noun" | "adjective" | "adverb",
  rest: Omit<Companion, "words" | "kind">,
): Companion[] {
  const isOfKind = token?.tag === { noun: "NOUN", adjective: "ADJ", adverb: "ADV" }[kind];
  const words = token && isOfKind && contentLemma(token, kind);
  return words ? [{ words, kind, ...rest }] : [];
}

function verbBefore({ tokens }: Parse, verb: number, article?: string): Companion[] {
  const words = tokens[verb]?.tag === "VERB" && lemmaOf(tokens[verb].word);
  return words && words !== "be" ? [{ words, kind: "verb", standsFirst: true, article, category: "V" }] : [];
}

function prepositionAfter(parse: Parse, at: number, category: Category): Companion[] {
  const next = parse.tokens[at + 1];
  return isPreposition(next) && parse.headOf(at + 1) === at
    ? [{ words: next.word, kind: "preposition", category }]
    : [];
}

function ofNoun(parse: Parse, at: number): Companion[] {
  const { tokens } = parse;
  const [before, noun, after] = [tokens[at - 1], tokens[at], tokens[at + 1]];
  if (noun?.tag !== "NOUN") return [];
  if (noun.relation === "modifier") return contentWord(after, "noun", { category: "N" });
  const verb = phraseStart(tokens, at, 0) - 1;
  const modifier = before?.relation === "modifier" ? before : undefined;
  // The noun is shown in the singular, so "takes risks" is "take a risk".
  const ofPlural = dictionaryForm(noun.word, "noun") === noun.word ? undefined : indefinite(noun.word);
  const first = { standsFirst: true, category: "N" } as const;
  return [
    ...(verb >= 0 && isObjectOf(parse, verb, at)
      ? verbBefore(parse, verb, articleOf(tokens, verb, at) ?? ofPlural)
      : []),
    ...contentWord(modifier, "adjective", first),
    ...contentWord(modifier, "noun", first),
    ...(isPreposition(before) && before.word !== "of"
      ? [{ ...first, words: before.word, kind: "preposition", category: "ADJ" } as const]
      : []),
    ...prepositionAfter(parse, at, "N"),
  ];
}

function ofAdjective(parse: Parse, at: number): Companion[] {
  const { tokens } = parse;
  if (tokens[at]?.tag !== "ADJ") return [];
  const adverb = contentWord(tokens[at - 1], "adverb", { standsFirst: true, category: "ADJ" });
  if (tokens[at]?.relation === "modifier")
    return [...adverb, ...contentWord(tokens[at + 1], "noun", { category: "N" })];
  const verb = tokens.findLastIndex(({ tag }, place) => place < at && tag !== "ADV");
  return [...adverb, ...verbBefore(parse, verb), ...prepositionAfter(parse, at, "ADJ")];
}

/** The companions of a word, wherever a sentence has one of its forms in that category. */
export function companionsIn(parse: Parse, forms: string[], category: Category): Companion[] {
  const find = { V: ofVerb, N: ofNoun, ADJ: ofAdjective, ADV: () => [] }[category];
  return parse.tokens.flatMap(({ word }, at) => (forms.includes(word) ? find(parse, at) : []));
}

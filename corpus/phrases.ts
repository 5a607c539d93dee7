// What the words around a place in a sentence are to each other.

import { lemmaOf } from "../english/inflect.js";
import type { Parse, Token } from "../english/parser/parse.js";
import { verbIndex } from "../english/synsets.js";
import { isNominal, isVerbal } from "../english/tagger.js";
import { frequency } from "../english/usage.js";
import { ADVERB_PARTICLES, DETERMINERS, PARTICLES } from "../english/words.js";
import type { Expression, Part } from "./expression.js";

const POSSESSIVE_PRONOUN = /^(my|your|his|her|its|our|their|thy|whose)$/;
const QUANTITY = /^(lots?|bit|deal|plenty|kinds?|sorts?|number|series|couple|amount|much|most|some|more|all|any)$/;
const CLAUSE_REACH = 7;
const LEAST_CLAUSE_CHANCE = 0.35;

export const isGenitive = (token: Token | undefined): boolean => token?.word === "'s" || token?.word === "'";
export const isAdverb = ({ tag, word }: Token): boolean => tag === "ADV" || word === "not" || word === "n't";

export const onlyAdverbs = (tokens: Token[]): boolean => tokens.every(isAdverb);

/** Whether a token may stand inside a noun phrase before its noun: "a slick and professional", "the old clerk's". */
export function isModifier(tokens: Token[], at: number): boolean {
  const token = tokens[at];
  if (!token) return false;
  if (/^(,|and|or|but)$/.test(token.word)) return tokens[at - 1]?.tag === "ADJ";
  if (/^(DET|ADJ|ADV|NUM)$/.test(token.tag) || DETERMINERS.has(token.word) || token.word === '"') return true;
  return /^(modifier|possessor)$/.test(token.relation) || isGenitive(token) || isGenitive(tokens[at + 1]);
}

/** Where the noun phrase that ends at `noun` starts, but no earlier than `limit`. */
export function phraseStart(tokens: Token[], noun: number, limit: number): number {
  let start = noun;
  while (start > limit && isModifier(tokens, start - 1)) start--;
  return start;
}

/** "lot" in "a lot of good care", which stands in the tree where the noun would. */
export function quantityBefore(tokens: Token[], noun: number): number | undefined {
  const start = phraseStart(tokens, noun, 0);
  return tokens[start - 1]?.word === "of" && QUANTITY.test(tokens[start - 2]?.word ?? "") ? start - 2 : undefined;
}

export function hasPossessor(tokens: Token[], noun: number, kind: Part["possessor"]): boolean {
  if (!kind) return true;
  const phrase = tokens.slice(phraseStart(tokens, noun, 0), noun);
  if (kind === "any") return phrase.some((token) => POSSESSIVE_PRONOUN.test(token.word) || isGenitive(token));
  // In "her sister's mind" the mind is not the subject's.
  const genitive = phrase.findLastIndex(isGenitive);
  return genitive < 0 ? phrase.some(({ word }) => POSSESSIVE_PRONOUN.test(word)) : phrase[genitive - 1]?.word === "one";
}

/** In "make good decisions" and "on hold music" the word belongs to the noun after it. */
export const modifiesNext = (tokens: Token[], at: number): boolean =>
  /^(modifier|possessor)$/.test(tokens[at]?.relation ?? "") && /^(NOUN|PROPN|ADJ)$/.test(tokens[at + 1]?.tag ?? "");

/** Whether some tokens could be one plain noun phrase: "him", "the new clerk", "all of the costs". */
export const isNounPhrase = (tokens: Token[]): boolean =>
  isNominal(tokens.at(-1)) &&
  tokens.every((token, at) => isNominal(token) || token.word === "of" || isModifier(tokens, at)) &&
  !tokens.some(({ relation }) => relation.endsWith("subject") && tokens.length > 3);

/**
 * "put the Friday meeting off": the parser may give the particle to the object's last noun, or take that for a verb. It
 * is no verb where it makes no expression with the particle, and only a noun phrase's opening stands before it.
 */
export function endsObject(tokens: Token[], verb: number, at: number): boolean {
  const [first, last, particle] = [tokens[verb + 1], tokens[at - 1], tokens[at]];
  if (!first || !last || particle?.relation !== "particle" || !ADVERB_PARTICLES.has(particle.word)) return false;
  const opening = tokens.slice(verb + 2, at - 1);
  const isPlain = opening.every((token, place) => /^(NOUN|PROPN|X)$/.test(token.tag) || isModifier(opening, place));
  if (!DETERMINERS.has(first.word) || !isPlain) return false;
  if (last.tag === "NOUN") return true;
  return (
    !last.trusted && frequency(last.word, "noun") > 0 && !verbIndex().has(`${lemmaOf(last.word)} ${particle.word}`)
  );
}

/** "went in there", "put it back in": the parser gives such a particle to the adverb after it. */
export function leadsAdverb(tokens: Token[], verb: number, at: number): boolean {
  const [word = "", next] = [tokens[at]?.word, tokens[at + 1]];
  if (/^t?here$/.test(next?.word ?? "")) return at === verb + 1 && PARTICLES.has(word);
  const isAfterObject = at === verb + 2 && tokens[verb + 1]?.relation === "object";
  return isAfterObject && ADVERB_PARTICLES.has(word) && tokens[at]?.tag === "ADV" && next?.tag === "ADV";
}

/** In "took the cage and placed it" the word is a verb of another clause, unlike in "let the clerks go". */
export const isOwnVerb = (tokens: Token[], verb: number, at: number): boolean =>
  tokens[at]?.tag === "VERB" &&
  tokens.slice(verb + 1, at).some(({ tag }) => /^(CCONJ|SCONJ|ADP)$/.test(tag)) &&
  !isNominal(tokens[at - 1]);

/** "my take on it" and "was her take on it", but not "let her take on" or "his taking on". */
export function isPossessed(tokens: Token[], at: number): boolean {
  const before = tokens[at - 1]?.word ?? "";
  const mayBeObject = before === "her" && tokens[at - 2]?.tag === "VERB";
  return POSSESSIVE_PRONOUN.test(before) && !mayBeObject && !/(ing|ed)$/.test(tokens[at]?.word ?? "");
}

function hasObject(parse: Parse, verb: number): boolean {
  return parse.tokens.some(({ relation }, at) => at > verb && relation === "object" && parse.headOf(at) === verb);
}

const wordBefore = (tokens: Token[], verb: number): Token | undefined =>
  tokens.slice(0, verb).findLast((token) => !isAdverb(token));

export const isPassive = (tokens: Token[], verb: number): boolean =>
  /^(am|is|are|was|were|be|been|being)$/.test(wordBefore(tokens, verb)?.word ?? "") &&
  !tokens[verb]?.word.endsWith("ing");

/** "the work she does", "work to do" and "work done well", but not "the work that pays" or "the work paying best". */
function clauseLacksObject(parse: Parse, noun: number, verb: number): boolean {
  const { tokens } = parse;
  if (isPassive(tokens, verb)) return true;
  if (hasObject(parse, verb)) return false;
  const between = tokens.slice(noun + 1, verb);
  if (onlyAdverbs(between)) return !tokens[verb]?.word.endsWith("ing");
  const hasSubject = between.some((token) => isNominal(token) && !/^(that|which|who)$/.test(token.word));
  return hasSubject || wordBefore(tokens, verb)?.word === "to";
}

/** "the work (that) she has done", which the parser may hang from an earlier noun: "the kind of work she does". */
function opensRelativeClause(tokens: Token[], noun: number, verb: number): boolean {
  const between = tokens.slice(noun + 1, verb).filter((token) => token.tag !== "AUX" && !isAdverb(token));
  const [first, ...rest] = between;
  const subject = /^(that|which)$/.test(first?.word ?? "") ? rest : between;
  return (
    tokens[verb]?.relation === "relative clause" &&
    subject.length === 1 &&
    /^(i|you|he|she|we|they)$/.test(subject[0]?.word ?? "")
  );
}

/** Whether a noun before a verb is its object: "care was taken", "the work she does", "what care he took". */
export function isFrontedObject(parse: Parse, noun: number, verb: number): boolean {
  const { tokens } = parse;
  if (modifiesNext(tokens, noun)) return false;
  if ((parse.headChances(verb)[noun] ?? 0) > LEAST_CLAUSE_CHANCE || opensRelativeClause(tokens, noun, verb))
    return clauseLacksObject(parse, noun, verb);
  const relation = tokens[noun]?.relation ?? "";
  const isDependent = parse.headOf(noun) === verb;
  if (!isPassive(tokens, verb)) return isDependent && relation === "object";
  // In "care has to be taken" the noun is the subject of another verb.
  const isRaised = tokens
    .slice(noun + 1, verb)
    .every((token) => isVerbal(token) || isAdverb(token) || token.word === "to");
  return (isDependent || isRaised) && relation.endsWith("subject");
}

const CLAUSE_OPENS: Record<NonNullable<Expression["clause"]>, (tokens: Token[], at: number) => boolean> = {
  infinitive: (tokens, at) => tokens[at]?.word === "to" && (tokens[at]?.tag === "PART" || isVerbal(tokens[at + 1])),
  gerund: (tokens, at) => /ing$/.test(tokens[at]?.word ?? "") && (isVerbal(tokens[at]) || tokens[at]?.tag === "NOUN"),
  clause: (tokens, at) =>
    (tokens[at]?.word === "that" && tokens[at]?.tag === "SCONJ") || !!tokens[at]?.relation.endsWith("subject"),
};

/** Whether a clause of the given kind starts after a word, with at most a noun phrase or adverbs before it. */
export function clauseFollows(tokens: Token[], last: number, kind: NonNullable<Expression["clause"]>): boolean {
  for (let at = last + 1; at <= last + CLAUSE_REACH; at++) {
    const token = tokens[at];
    if (!token) return false;
    if (CLAUSE_OPENS[kind](tokens, at)) return true;
    if (!isNominal(token) && !isAdverb(token) && !isModifier(tokens, at) && token.tag !== "ADP") return false;
  }
  return false;
}

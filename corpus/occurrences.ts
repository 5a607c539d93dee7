import { lemmaOf } from "../english/inflect.js";
import type { Parse, Token } from "../english/parser/parse.js";
import { sensesOfExpression } from "../english/phrasebook.js";
import { isVerbal } from "../english/tagger.js";
import { DETERMINERS, PARTICLES } from "../english/words.js";
import { fillersOf, type Placed } from "./arguments.js";
import type { Expression, Part } from "./expression.js";
import type { Range } from "./noun-phrases.js";
import {
  clauseFollows,
  endsObject,
  hasPossessor,
  isFrontedObject,
  isNounPhrase,
  isOwnVerb,
  isPossessed,
  leadsAdverb,
  modifiesNext,
  onlyAdverbs,
  phraseStart,
  quantityBefore,
} from "./phrases.js";

/** The most tokens that may stand between two words of an expression. */
export const MAX_GAP = 12;

interface Attempt extends Placed {
  /** The log-odds of its most doubtful word. */
  odds: number;
}

export interface Occurrence extends Attempt {
  /** The phrase in each place of the pattern, as far as that shows. */
  fillers: Map<string, Range>;
}

const LEAST_ODDS = -0.5;
/** What a link gains when something else speaks for it: a third word, or a noun phrase just where the pattern has X. */
const SUPPORT = 2;
/** For words whose place in the sentence leaves no doubt, and for those that cannot belong. */
const [SURE, NEVER] = [2, -Infinity];
const LEAST_VERB_CHANCE = 0.3;
/** The parser reads the object of these verbs as the subject of what follows it. */
const CAUSATIVES = new Set(["make", "let", "get", "keep", "have", "leave", "set", "see", "hear", "find", "help"]);

const between = (tokens: Token[], from: number, to: number): Token[] => tokens.slice(from + 1, to);

function isVerb(parse: Parse, at: number): boolean {
  const token = parse.tokens[at];
  return token?.trusted ? isVerbal(token) : parse.verbChance(at) > LEAST_VERB_CHANCE;
}

/** The word that hangs from the verb in a noun's stead: "a LOT of care", "ADVICE and help", "made ends MEET". */
function standInFor(parse: Parse, verb: number, noun: number): number | undefined {
  const { tokens } = parse;
  const { relation, tag } = tokens[noun] ?? {};
  const isCaused =
    CAUSATIVES.has(lemmaOf(tokens[verb]?.word ?? "") ?? "") && phraseStart(tokens, noun, verb + 1) === verb + 1;
  if ((relation === "conjunct" && tag === "NOUN") || (isCaused && relation?.endsWith("subject")))
    return parse.headOf(noun);
  return quantityBefore(tokens, noun);
}

function oddsOnVerb(parse: Parse, verb: number, at: number, part: Part): number {
  const { tokens } = parse;
  const standIn = part.isPreposition ? undefined : standInFor(parse, verb, at);
  const odds = Math.max(parse.linkOdds(verb, at), standIn && standIn > verb ? parse.linkOdds(verb, standIn) : NEVER);
  const fillsPlace = part.afterPlace && isNounPhrase(between(tokens, verb, at));
  return fillsPlace ? odds + SUPPORT : odds;
}

/** Whether a word comes straight after another, but for its own modifiers. */
function followsClosely(tokens: Token[], last: number, at: number, part: Part): boolean {
  if (at < last) return false;
  if (part.isPreposition) return onlyAdverbs(between(tokens, last, at));
  return phraseStart(tokens, at, last + 1) === last + 1;
}

/** "got married", "tossed and turned", "laid it to rest": the tree joins these otherwise, but they can mean nothing else. */
function isVerbatim(parse: Parse, verb: number, at: number, { parts }: Expression): boolean {
  const { tokens } = parse;
  const asWritten = parts.every(({ forms }, index) => forms.includes(tokens[at + index]?.word ?? ""));
  // In "took a close look" the first word hangs from its noun, and has the article before it.
  const start =
    parts[0]?.hasArticle && modifiesNext(tokens, at) && DETERMINERS.has(tokens[at - 1]?.word ?? "") ? at - 1 : at;
  const isInPlace = start === verb + 1 || (!!parts[0]?.afterPlace && isNounPhrase(between(tokens, verb, start)));
  const isLoneVerb = tokens[at]?.tag === "VERB" && tokens[verb]?.relation === "auxiliary";
  return asWritten && isInPlace && (parts.length > 1 || isLoneVerb) && isVerb(parse, verb);
}

function oddsOfFirst(parse: Parse, expression: Expression, verb: number, at: number, part: Part): number {
  if (at < verb) return !part.isPreposition && isVerb(parse, verb) && isFrontedObject(parse, at, verb) ? SURE : NEVER;
  if (isVerbatim(parse, verb, at, expression)) return SURE;
  if ((endsObject(parse.tokens, verb, at) || leadsAdverb(parse.tokens, verb, at)) && isVerb(parse, verb)) return SURE;
  if (isOwnVerb(parse.tokens, verb, at)) return NEVER;
  const isSupported = expression.parts.length > 1 || !!part.possessor || !!expression.clause;
  return oddsOnVerb(parse, verb, at, part) + (isSupported ? SUPPORT : 0);
}

/** "made her mind up", "her mind was made up": a noun may come before the particle that the pattern puts first. */
function precedesParticle(parse: Parse, { verb, parts: [particle = 0, more] }: Attempt, at: number): boolean {
  if (more !== undefined || !PARTICLES.has(parse.tokens[particle]?.word ?? "")) return false;
  if (parse.tokens[particle]?.relation === "preposition") return false;
  return at < verb ? isFrontedObject(parse, at, verb) : at < particle && parse.linkOdds(verb, at) > 0;
}

function oddsOfLater(parse: Parse, found: Attempt, at: number, part: Part): number {
  const { tokens } = parse;
  const last = Math.max(found.verb, ...found.parts);
  const previous = found.parts.at(-1) ?? last;
  if (followsClosely(tokens, last, at, part) || followsClosely(tokens, previous, at, part)) return SURE;
  if (at < last) return !part.isPreposition && precedesParticle(parse, found, at) ? SURE : NEVER;
  if (part.afterPlace && isNounPhrase(between(tokens, last, at))) return SURE;
  // A preposition may stand apart from the noun that it goes with: "paid attention in class to the teacher".
  const mayStandApart = part.afterPlace || (part.isPreposition && tokens[previous]?.tag === "NOUN");
  if (!mayStandApart) return NEVER;
  // Of "took a shot at the deer at dawn" the nearer "at" is meant, so this one is never surer.
  return parse.headOf(at) === previous ? SURE : Math.min(SURE, parse.linkOdds(found.verb, at));
}

/** The places within reach that have a part's word. Nothing is matched across words that a publisher blanked out. */
function placesFor(tokens: Token[], { verb, parts }: Attempt, part: Part): number[] {
  const places: number[] = [];
  const last = Math.min(tokens.length - 1, Math.max(verb, ...parts) + 1 + MAX_GAP);
  for (let at = Math.max(0, verb - MAX_GAP); at <= last; at++) {
    if (!part.forms.includes(tokens[at]?.word ?? "") || at === verb || parts.includes(at)) continue;
    const isBroken = between(tokens, Math.min(at, verb), Math.max(at, verb)).some(({ word }) => word === "@");
    if (!isBroken && hasPossessor(tokens, at, part.possessor)) places.push(at);
  }
  return places;
}

/** "took the place of" is an idiom of its own, and so no use of "take place". */
function isOtherIdiom(tokens: Token[], { verb, parts: [noun, more] }: Expression, at: number): boolean {
  if (!noun || more || noun.isPreposition || noun.hasArticle || tokens[at - 1]?.word !== "the") return false;
  const words = `${noun.forms[0]} ${tokens[at + 1]?.word}`;
  return sensesOfExpression(`${verb} ${words}`).some(({ pattern }) => pattern.startsWith(`${verb} the ${words}`));
}

function extended(parse: Parse, expression: Expression, found: Attempt, part: Part): Attempt[] {
  const isLast = part === expression.parts.at(-1);
  return placesFor(parse.tokens, found, part)
    .filter((at) => !(isLast && !part.isPreposition && modifiesNext(parse.tokens, at)))
    .filter((at) => !isOtherIdiom(parse.tokens, expression, at))
    .map((at) => {
      const odds = found.parts.length
        ? oddsOfLater(parse, found, at, part)
        : oddsOfFirst(parse, expression, found.verb, at, part);
      return { verb: found.verb, parts: [...found.parts, at], odds: Math.min(found.odds, odds) };
    })
    .filter(({ odds }) => odds > LEAST_ODDS);
}

/** The few best ways on are enough, and keep a sentence that repeats a word from having very many. */
const BEAM = 3;

/** The best occurrence of an expression whose verb is the word at `verb`, if there is one. */
export function occurrenceAt(parse: Parse, expression: Expression, verb: number): Occurrence | undefined {
  const { parts, clause } = expression;
  const token = parse.tokens[verb];
  if ((token?.trusted || parts.length === 0) && !isVerb(parse, verb)) return undefined;
  // In "depending on the day" and "given notice" a verb's form serves as a preposition.
  if (token?.relation === "preposition" && parts.length > 0 && /(ing|en)$/.test(token.word)) return undefined;
  if (!token?.trusted && isPossessed(parse.tokens, verb)) return undefined;
  let partial: Attempt[] = [{ verb, parts: [], odds: Infinity }];
  for (const part of parts)
    partial = partial
      .flatMap((found) => extended(parse, expression, found, part))
      .sort((a, b) => b.odds - a.odds)
      .slice(0, BEAM);
  for (const found of partial) {
    if (clause && !clauseFollows(parse.tokens, Math.max(verb, ...found.parts), clause)) continue;
    const fillers = fillersOf(parse.tokens, expression, found);
    if (fillers) return { ...found, fillers };
  }
  return undefined;
}

/** Where the words in a pattern's brackets stand, as far as the sentence has them. */
export function optionalPlaces(parse: Parse, { optional }: Expression, found: Attempt): number[] {
  let longer = found;
  for (const part of optional) {
    const last = Math.max(longer.verb, ...longer.parts);
    const place = placesFor(parse.tokens, longer, part).find(
      (at) => at > last && (followsClosely(parse.tokens, last, at, part) || parse.linkOdds(found.verb, at) > 0),
    );
    if (place !== undefined) longer = { ...longer, parts: [...longer.parts, place] };
  }
  return longer.parts.slice(found.parts.length);
}

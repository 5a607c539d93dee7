import { readFileSync } from "node:fs";
import { lazy } from "../common/collections.js";
import { packagePath } from "../common/paths.js";
import { allForms, inflect } from "../english/inflect.js";
import { OBJECT, tokensOf } from "../english/pattern.js";
import { isNominal, isVerbal, opensNounPhrase, type Token, tag } from "../english/tagger.js";
import { ADVERB_PARTICLES, DETERMINERS, PARTICLES, PREPOSITIONS, PRONOUNS } from "../english/words.js";
import { linkFeatures } from "./features.js";
import type { Hit, Match, Span } from "./types.js";

/** The most tokens that may stand between a verb and its particle. */
export const MAX_GAP = 12;

export interface Expression {
  verb: string;
  forms: string[];
  /** The words after the verb. `afterObject` marks one that the pattern puts behind X. */
  parts: { forms: string[]; isPreposition: boolean; afterObject: boolean }[];
}

export type Weights = Map<string, number>;

export const WEIGHTS_PATH = packagePath("data/link-weights.json");
const shipped = lazy((): Weights => new Map(Object.entries(JSON.parse(readFileSync(WEIGHTS_PATH, "utf8")).weights)));

export function expressionOf(pattern: string): Expression {
  const [verb, ...rest] = tokensOf(pattern).filter((word) => !DETERMINERS.has(word));
  const parts = rest.flatMap((word, index) => {
    const isPreposition = PREPOSITIONS.has(word);
    const forms = isPreposition
      ? [word]
      : word === "oneself"
        ? [...PRONOUNS].filter((it) => /sel(f|ves)$/.test(it))
        : [word, inflect(word).third];
    return word === OBJECT ? [] : [{ forms, isPreposition, afterObject: rest[index - 1] === OBJECT }];
  });
  return { verb, forms: allForms(verb), parts };
}

/** Rules out "my take on it", "a sold-out show", and what the file's own tags call something else. */
function couldBeVerb(tokens: Token[], at: number): boolean {
  const [before, token, after] = [tokens[at - 1], tokens[at], tokens[at + 1]];
  if (token.trusted) return isVerbal(token);
  if (after?.word === "-" && after.start === token.end && tokens[at + 2]?.start === after.end)
    return /^(to|will|would|please|i|we|they)$/.test(before?.word); // "want to follow-up"
  if (before?.word === "-" && before.end === token.start && tokens[at - 2]?.end === before.start) return false;
  return !/^(an?|the|my|your|its|our|their)$/.test(before?.word) || token.word.endsWith("ing");
}

/** "ran, suddenly, off" is read as "ran off". */
const withoutAsides = (tokens: Token[]): Token[] => {
  const isAside = (at: number): boolean =>
    tokens[at]?.tag === "ADV" && tokens[at - 1]?.word === "," && tokens[at + 1]?.word === ",";
  return tokens.filter((_, at) => !isAside(at) && !isAside(at - 1) && !isAside(at + 1));
};

export const tokensForMatching = (text: string, tags?: string | null): Token[] => withoutAsides(tag(text, tags));

const FIXED_PHRASES = /\b(as (if|though|well)|at (least|all)|of course|so on|in order|(due|according|next|prior) to)\b/;

/** Whether a preposition is taken by a phrase such as "as if" or "and so on". */
const inFixedPhrase = (tokens: Token[], at: number): boolean =>
  [at - 1, at].some((first) => FIXED_PHRASES.test(`${tokens[first].word} ${tokens[first + 1]?.word}`));

/** Every place where a form of the verb has one of `words` after it and within reach. */
export function links(tokens: Token[], forms: string[], words: string[]): [from: number, to: number][] {
  const found: [number, number][] = [];
  tokens.forEach((token, from) => {
    if (!forms.includes(token.word) || !couldBeVerb(tokens, from)) return;
    for (let to = from + 1; to <= from + 1 + MAX_GAP && tokens[to] && tokens[to].word !== "@"; to++)
      if (words.includes(tokens[to].word) && !inFixedPhrase(tokens, to)) found.push([from, to]);
  });
  return found;
}

/** The log-odds that the word at `to` belongs to the verb at `from`. */
export function linkOdds(
  tokens: Token[],
  from: number,
  to: number,
  verb: string,
  weights: Weights = shipped(),
): number {
  let odds = 0;
  for (const feature of linkFeatures(tokens, from, to, verb)) odds += weights.get(feature) ?? 0;
  return odds;
}

const isModifier = ({ tag, word }: Token): boolean =>
  /^(DET|ADJ|ADV|NUM)$/.test(tag) ||
  DETERMINERS.has(word) ||
  /^('s|-|lot|bit|of|not)$/.test(word) ||
  (tag === "VERB" && /(ed|ing)$/.test(word));

/** Finds the remaining words in order, with only modifiers between them, or the object where the pattern has it. */
function follow(tokens: Token[], parts: Expression["parts"], found: number[]): number[] | undefined {
  const [part, ...rest] = parts;
  if (!part) return found;
  const from = Math.max(...found);
  for (let at = from + 1; at <= from + (part.afterObject ? 8 : 5) && tokens[at]; at++) {
    const token = tokens[at];
    const whole = part.forms.includes(token.word) && follow(tokens, rest, [...found, at]);
    if (whole) return whole;
    const inObject =
      (part.afterObject || (found.length === 1 && !part.isPreposition)) && isNominal(token) && !/^wh/.test(token.word);
    if (!inObject && !(part.isPreposition && !part.afterObject ? token.tag === "ADV" : isModifier(token)))
      return undefined;
  }
  return undefined;
}

/** "Advantage was taken of him": the noun stands before the participle, with a form of "be" between. */
function passiveNoun(tokens: Token[], at: number, { verb, parts }: Expression): number | undefined {
  if (tokens[at].word !== inflect(verb).participle) return undefined;
  let before = at - 1;
  while (before >= 0 && /^(AUX|ADV|PART)$/.test(tokens[before].tag)) before--;
  return before < at - 1 && parts[0].forms.includes(tokens[before]?.word) ? before : undefined;
}

/** A little below even, where F1 peaks in cross-validation. */
const LEAST_ODDS = -0.35;
/** A third word confirms a link so strongly that the link itself may be doubtful. */
const CONFIRMED_ODDS = -1.5;

function occurrences(tokens: Token[], expression: Expression, weights?: Weights): number[][] {
  const { verb, forms, parts } = expression;
  if (parts[0]?.isPreposition) {
    return links(tokens, forms, parts[0].forms)
      .map(([from, to]) => ({ from, to, odds: linkOdds(tokens, from, to, verb, weights) }))
      .filter(({ odds }) => odds > (parts.length > 1 ? CONFIRMED_ODDS : LEAST_ODDS))
      .sort((a, b) => b.odds - a.odds)
      .flatMap(({ from, to }) => [follow(tokens, parts.slice(1), [from, to])].filter((found) => found !== undefined));
  }
  return tokens.flatMap((token, at) => {
    if (!forms.includes(token.word) || !couldBeVerb(tokens, at)) return [];
    if (parts.length === 0) return isVerbal(token) || at === 0 ? [[at]] : [];
    if (token.tag === "NOUN" && /^(ADJ|NOUN|DET)$/.test(tokens[at - 1]?.tag)) return [];
    const noun = passiveNoun(tokens, at, expression);
    const found =
      follow(tokens, parts, [at]) ?? (noun === undefined ? undefined : follow(tokens, parts.slice(1), [noun, at]));
    // In "make good decisions" the last word belongs to the noun after it.
    const last = found?.at(-1) ?? at;
    const modifies = tokens[last].tag === "ADJ" && /^(NOUN|ADJ)$/.test(tokens[last + 1]?.tag);
    return found && !modifies ? [found] : [];
  });
}

function orderOf(tokens: Token[], [from, to, more]: number[]): Hit["order"] {
  if (more !== undefined || !PARTICLES.has(tokens[to]?.word)) return undefined;
  if (to === from + 1) return opensNounPhrase(tokens[to + 1]) ? "joined" : undefined;
  // In "took the cup on the table" the word is a preposition, so a separated particle has no noun after it.
  if (!isNominal(tokens[to - 1]) || opensNounPhrase(tokens[to + 1])) return undefined;
  return to === from + 2 && tokens[from + 1].tag === "PRON" ? "separated-by-pronoun" : "separated";
}

/** Decides whether a sentence has the expression. No word is marked twice, and the marks are in order. */
export function match(
  text: string,
  expression: Expression,
  tags?: string | null,
  weights?: Weights,
): Match | undefined {
  const tokens = tokensForMatching(text, tags);
  const all = occurrences(tokens, expression, weights);
  const used = new Set<number>();
  for (const found of all) if (!found.some((at) => used.has(at))) for (const at of found) used.add(at);
  if (used.size === 0) return undefined;
  const spans = [...used].sort((a, b) => a - b).map((at): Span => [tokens[at].start, tokens[at].end]);
  const [[from, to]] = all;
  const order = orderOf(tokens, all[0]);
  const [part] = expression.parts;
  const apart = part?.isPreposition && !part.afterObject && tokens.slice(from + 1, to).some(({ tag }) => tag !== "ADV");
  return { spans, order, loose: apart && !order && !ADVERB_PARTICLES.has(part.forms[0]) };
}

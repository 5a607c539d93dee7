import { groupBy, remembered, uniqueBy } from "../common/collections.js";
import { UserError } from "../common/errors.js";
import { allForms } from "../english/inflect.js";
import type { Parse, Token } from "../english/parser/parse.js";
import { baseVerb } from "../english/pattern.js";
import { opensNounPhrase } from "../english/tagger.js";
import { ADVERB_PARTICLES, PARTICLES, PREPOSITIONS } from "../english/words.js";
import type { Database } from "../storage/database.js";
import { parseSentence } from "./match.js";
import { hasPossessor, onlyAdverbs, phraseStart } from "./phrases.js";
import { anyOf, quoted } from "./query.js";
import { candidateSentences, countCandidates } from "./sentences.js";

export interface Collocation {
  /** With the verb, and with the article that the corpus uses most: "take care of", "take a shot at". */
  expression: string;
  kind: "particle" | "preposition" | "noun and preposition";
  frequency: number;
  logDice: number;
  example: string;
}

/** What goes with a verb in one sentence: "up", "up with", "at", "shot at". */
interface Companion {
  words: string;
  kind: Collocation["kind"];
  /** "a", "the" or "one's", where a noun has one. */
  article?: string;
}

const VERB_SAMPLE = 3000;
const HINT_SAMPLE = 300;
const LISTED = 120;
const REACH = 5;
const ONE_WORD = /^\p{L}{1,40}$/u;

const isPreposition = (token: Token | undefined): token is Token =>
  token?.tag === "ADP" && PREPOSITIONS.has(token.word) && !ADVERB_PARTICLES.has(token.word);

function articleOf(tokens: Token[], verb: number, noun: number): string | undefined {
  if (hasPossessor(tokens, noun, "pronoun")) return "one's";
  const article = tokens.slice(verb + 1, noun).find(({ word }) => /^(an?|another|the)$/.test(word))?.word;
  if (!article || article === "the") return article;
  // "an easy shot" has "a" once its adjective is gone, and "a long interest" has "an".
  if (tokens[noun - 1]?.word === article && article !== "another") return article;
  return /^(?!uni|use|eu|one)([aeiou]|hour|hono)/.test(tokens[noun]?.word ?? "") ? "an" : "a";
}

function nounCompanion(parse: Parse, verb: number, at: number): Companion[] {
  const { tokens } = parse;
  const [noun, next] = [tokens[at], tokens[at + 1]];
  if (noun?.tag !== "NOUN" || !isPreposition(next) || phraseStart(tokens, at, verb + 1) > verb + 1) return [];
  if (parse.linkOdds(verb, at) < 0) return [];
  return [{ words: `${noun.word} ${next.word}`, kind: "noun and preposition", article: articleOf(tokens, verb, at) }];
}

function particleCompanions(parse: Parse, verb: number, at: number): Companion[] {
  const { tokens } = parse;
  const [token, next] = [tokens[at], tokens[at + 1]];
  if (!token || !PREPOSITIONS.has(token.word) || token.tag === "PART") return [];
  const { word } = token;
  const isParticle =
    ADVERB_PARTICLES.has(word) || (PARTICLES.has(word) && (token.relation === "particle" || !opensNounPhrase(next)));
  const isJoined = onlyAdverbs(tokens.slice(verb + 1, at));
  if (!(isParticle || isJoined) || parse.linkOdds(verb, at) < 0) return [];
  const found: Companion[] = [{ words: word, kind: isParticle ? "particle" : "preposition" }];
  if (isParticle && isJoined && isPreposition(next)) found.push({ words: `${word} ${next.word}`, kind: "preposition" });
  return found;
}

function companions(parse: Parse, forms: string[]): Companion[] {
  const found: Companion[] = [];
  for (const [verb, { word, tag }] of parse.tokens.entries()) {
    if (!forms.includes(word) || (tag !== "VERB" && tag !== "AUX")) continue;
    for (let at = verb + 1; at <= verb + REACH && parse.tokens[at]?.word !== "@"; at++)
      found.push(...nounCompanion(parse, verb, at), ...particleCompanions(parse, verb, at));
  }
  return uniqueBy(found, ({ words }) => words);
}

function commonest<T>(values: T[]): T | undefined {
  const [largest] = [...groupBy(values, (value) => value).values()].sort((a, b) => b.length - a.length);
  return largest?.[0];
}

/** A verb's companions by logDice, 14 + log2(2 f(xy) / (f(x) + f(y))), with frequencies counted in sentences. */
export function collocations(
  db: Database,
  written: string,
  corpus?: string,
  size = VERB_SAMPLE,
): { collocations: Collocation[]; estimated: boolean } {
  const word = written.trim().toLowerCase();
  if (!ONE_WORD.test(word)) throw new UserError('Give one verb, such as "take".');
  const verb = baseVerb(word);
  const scope = { text: verb, candidates: anyOf(allForms(verb)) };
  const verbCount = countCandidates(db, scope, corpus);
  const every = Math.ceil(verbCount / size) || 1;
  const tally = new Map<string, { seen: Companion[]; example: string }>();
  for (const { text, tags } of candidateSentences(db, scope, corpus, every))
    for (const companion of companions(parseSentence(text, tags), allForms(verb)))
      remembered(tally, companion.words, () => ({ seen: [], example: text })).seen.push(companion);
  const listed = [...tally].sort((a, b) => b[1].seen.length - a[1].seen.length).slice(0, LISTED);
  const scored = listed.map(([words, { seen, example }]): Collocation => {
    const own = countCandidates(db, { text: words, candidates: quoted(words) }, corpus);
    const frequency = Math.min(own, seen.length * every);
    return {
      expression: [verb, commonest(seen.map(({ article }) => article)), words].filter(Boolean).join(" "),
      kind: commonest(seen.map(({ kind }) => kind)) ?? "preposition",
      frequency,
      example,
      logDice: 14 + Math.log2((2 * frequency) / (verbCount + own)),
    };
  });
  return {
    collocations: scored.filter(({ frequency }) => frequency).sort((a, b) => b.logDice - a.logDice),
    estimated: every > 1,
  };
}

/** The verb with each particle that goes with it more than by chance, strongest first. */
export function collocates(db: Database, verb: string): string[] {
  if (!ONE_WORD.test(verb)) return [];
  return collocations(db, verb, undefined, HINT_SAMPLE)
    .collocations.filter(({ kind, frequency }) => kind === "particle" && frequency > 1)
    .map(({ expression }) => expression);
}

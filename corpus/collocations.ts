import { UserError } from "../common/errors.js";
import { allForms, lemmaOf } from "../english/inflect.js";
import { verbIndex } from "../english/synsets.js";
import { opensNounPhrase, type Token } from "../english/tagger.js";
import { ADVERB_PARTICLES, PARTICLES, PREPOSITIONS } from "../english/words.js";
import type { Database } from "../storage/database.js";
import { linkOdds, links, tokensForMatching } from "./match.js";
import { anyOf, quoted } from "./query.js";
import { candidateSentences, countCandidates, sampleSentences } from "./search.js";

export interface Collocation {
  /** With the verb: "take care of". */
  expression: string;
  kind: "particle" | "preposition" | "noun and preposition";
  frequency: number;
  logDice: number;
  example: string;
}

export interface FrequentVerb {
  expression: string;
  frequency: number;
  example: string;
}

const VERB_SAMPLE = 3000;
const HINT_SAMPLE = 300;
const CORPUS_SAMPLE = 20_000;
const LISTED = 120;
const LINKED = [...PREPOSITIONS];

/** What goes with a verb in one sentence: "up", "up with", "at", "care of". */
function companions(tokens: Token[], verb: string): [words: string, kind: Collocation["kind"]][] {
  return links(tokens, allForms(verb), LINKED).flatMap(([from, to]): [string, Collocation["kind"]][] => {
    const { word } = tokens[to];
    if (to - from > 4 || (word === "to" && tokens[to].tag === "PART")) return [];
    const between = tokens.slice(from + 1, to);
    const noun = between.at(-1);
    const found: [string, Collocation["kind"]][] = [];
    if (
      tokens[from].tag === "VERB" &&
      noun?.tag === "NOUN" &&
      between.slice(0, -1).every(({ tag }) => /DET|ADJ/.test(tag)) &&
      !ADVERB_PARTICLES.has(word)
    )
      found.push([`${noun.word} ${word}`, "noun and preposition"]);
    const isParticle = ADVERB_PARTICLES.has(word) || (PARTICLES.has(word) && !opensNounPhrase(tokens[to + 1]));
    if ((isParticle || !noun) && linkOdds(tokens, from, to, verb) > 0)
      found.push([word, isParticle ? "particle" : "preposition"]);
    if (!noun && ADVERB_PARTICLES.has(word) && tokens[to + 1]?.tag === "ADP" && PREPOSITIONS.has(tokens[to + 1].word))
      found.push([`${word} ${tokens[to + 1].word}`, "preposition"]);
    return found;
  });
}

/** A verb's companions by logDice, 14 + log2(2 f(xy) / (f(x) + f(y))), with frequencies counted in sentences. */
export function collocations(
  db: Database,
  written: string,
  corpus?: string,
  size = VERB_SAMPLE,
): { collocations: Collocation[]; estimated: boolean } {
  const word = written.trim().toLowerCase();
  if (!/^\p{L}{1,40}$/u.test(word)) throw new UserError('Give one verb, such as "take".');
  const verb = verbIndex().has(word) ? word : (lemmaOf(word) ?? word);
  const scope = { text: verb, candidates: anyOf(allForms(verb)) };
  const verbCount = countCandidates(db, scope, corpus);
  const every = Math.ceil(verbCount / size) || 1;
  const tally = new Map<string, { kinds: Collocation["kind"][]; example: string }>();
  for (const { text, tags } of candidateSentences(db, scope, corpus, every))
    for (const [words, kind] of new Map(companions(tokensForMatching(text, tags), verb))) {
      if (!tally.has(words)) tally.set(words, { kinds: [], example: text });
      tally.get(words)?.kinds.push(kind);
    }
  const commonest = [...tally].sort((a, b) => b[1].kinds.length - a[1].kinds.length).slice(0, LISTED);
  const scored = commonest.map(([words, { kinds, example }]): Collocation => {
    const own = countCandidates(db, { text: words, candidates: quoted(words) }, corpus);
    const frequency = Math.min(own, kinds.length * every);
    const kind = kinds.sort()[kinds.length >> 1];
    return {
      expression: `${verb} ${words}`,
      kind,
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
export const collocates = (db: Database, verb: string): string[] =>
  /^\p{L}{1,40}$/u.test(verb)
    ? collocations(db, verb, undefined, HINT_SAMPLE).collocations.flatMap(({ expression, kind, frequency }) =>
        kind === "particle" && frequency > 1 ? [expression] : [],
      )
    : [];

/** The corpus's verbs and expressions that WordNet vouches for, commonest first, each with its best example. */
export function frequentVerbs(db: Database): { verbs: FrequentVerb[]; estimated: boolean } {
  const { sentences, every } = sampleSentences(db, CORPUS_SAMPLE);
  const tally = new Map<string, FrequentVerb & { band: number }>();
  for (const { text, tags, band } of sentences) {
    const tokens = tokensForMatching(text, tags);
    for (const verb of new Set(tokens.flatMap(({ tag, word }) => (tag === "VERB" && lemmaOf(word)) || []))) {
      const expressions = companions(tokens, verb)
        .map(([words]) => `${verb} ${words}`)
        .filter((it) => verbIndex().has(it));
      for (const expression of new Set(expressions.length ? expressions : [verb])) {
        const seen = tally.get(expression);
        const best = seen && seen.band <= band ? seen : { example: text, band };
        tally.set(expression, { ...best, expression, frequency: (seen?.frequency ?? 0) + every });
      }
    }
  }
  const verbs = [...tally.values()].map(({ band: _, ...verb }) => verb).sort((a, b) => b.frequency - a.frequency);
  return { verbs, estimated: every > 1 };
}

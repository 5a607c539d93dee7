import { similarity, stems } from "../english/words.js";
import type { Database } from "../storage/database.js";
import { corporaInScope } from "./corpora.js";
import { DAMAGED } from "./quality.js";
import { type Query, queryOf } from "./query.js";
import { candidateSentences, countCandidates, type StoredSentence } from "./sentences.js";
import type { Hit } from "./types.js";

export interface SearchOptions {
  limit: number;
  offset?: number;
  /** One corpus, chosen or not, in place of the chosen ones. */
  corpus?: string;
  /** A verb, unless it says otherwise. */
  category?: "V" | "N" | "ADJ";
}

/** A bare pattern is a verb's. */
export type Counted = string | { pattern: string; category?: SearchOptions["category"] };

export interface SearchResult {
  hits: Hit[];
  total: number;
  /** True where the total is worked out from the share of hits among the candidates that were checked. */
  estimated: boolean;
  more: boolean;
  /** What was looked for, in words, and in which corpora. */
  lookedFor: string;
  corpora: string[];
}

export interface Frequency {
  sentences: number;
  estimated: boolean;
}

export const MAX_HITS = 50_000;
/** Up to this many candidates are all checked, so that small counts are exact. */
const EXACT_UP_TO = 100;
const NEAR_DUPLICATE = 0.8;
const STRETCH = 20;
const COMPARED_WITH = 50;
const COUNTING_SAMPLE = 200;

function hitOf(query: Query, { text, tags, line, reference, band, name, corpus }: StoredSentence): Hit | undefined {
  const found = query.decide(text, tags);
  const source = `${name}${line ? `:${line}` : ""}${reference ? ` (${reference})` : ""}`;
  return found && { sentence: text, source, corpus, whole: band !== DAMAGED, ...found };
}

/** Reorders each stretch of hits on its own, so that a page needs no hits from far beyond it. */
const tightFirst = (hits: Hit[]): Hit[] =>
  hits
    .map((hit, at) => ({ hit, rank: 2 * Math.floor(at / STRETCH) + Number(!!hit.loose) }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ hit }) => hit);

/** Keeps hits in two lists: those unlike the ones just before them, and the near-duplicates. */
class Hits {
  readonly distinct: Hit[] = [];
  readonly repeats: Hit[] = [];
  private readonly recent: Set<string>[] = [];
  private readonly decided = new Map<string, boolean>();

  check(query: Query, sentence: StoredSentence): void {
    const wasHit = this.decided.get(sentence.text);
    const hit = wasHit === false && !sentence.tags ? undefined : hitOf(query, sentence);
    this.decided.set(sentence.text, !!hit);
    if (!hit) return;
    const words = stems(hit.sentence);
    if (wasHit || this.recent.some((other) => similarity(words, other) >= NEAR_DUPLICATE)) this.repeats.push(hit);
    else {
      this.distinct.push(hit);
      if (this.recent.push(words) > COMPARED_WITH) this.recent.shift();
    }
  }
}

/** Checks candidates in order of quality until the page is full. Near-duplicates of earlier hits go to the very end. */
export function search(db: Database, pattern: string, options: SearchOptions): SearchResult {
  const { limit, offset = 0, corpus, category } = options;
  const corpora = corporaInScope(db, corpus);
  const query = queryOf(pattern, category);
  const candidates = countCandidates(db, query, corpus);
  const wanted = Math.min(MAX_HITS, offset + limit);
  const enough = candidates > EXACT_UP_TO ? Math.ceil(wanted / STRETCH) * STRETCH : Infinity;
  const hits = new Hits();
  let checked = 0;
  for (const sentence of candidateSentences(db, query, corpus)) {
    if (hits.distinct.length > enough || hits.repeats.length > MAX_HITS) break;
    checked++;
    hits.check(query, sentence);
  }
  const found = hits.distinct.length + hits.repeats.length;
  const estimated = checked < candidates;
  return {
    hits: [...tightFirst(hits.distinct), ...hits.repeats].slice(offset, wanted),
    total: estimated ? Math.round((candidates * found) / checked) : found,
    estimated,
    more: found > wanted && wanted < MAX_HITS,
    lookedFor: query.description,
    corpora,
  };
}

/** How many sentences of the chosen corpora use each pattern, loose hits aside. Large counts come from an even sample. */
export function frequencies(db: Database, patterns: Counted[]): Frequency[] {
  return patterns.map((counted) => {
    const query = typeof counted === "string" ? queryOf(counted) : queryOf(counted.pattern, counted.category);
    const candidates = countCandidates(db, query);
    const every = Math.ceil(candidates / COUNTING_SAMPLE) || 1;
    let [checked, found] = [0, 0];
    for (const { text, tags } of candidateSentences(db, query, undefined, every)) {
      const match = query.decide(text, tags);
      checked++;
      if (match && !match.loose) found++;
    }
    return { sentences: checked && Math.round((candidates * found) / checked), estimated: checked < candidates };
  });
}

/** Tells why a search found nothing. */
export function explainNoHits({ lookedFor, corpora }: SearchResult): string {
  if (corpora.length === 0) return `There is no chosen corpus in which to look for ${lookedFor}. Add or choose one.`;
  return `Looked in ${corpora.map((name) => `“${name}”`).join(", ")} for ${lookedFor}.`;
}

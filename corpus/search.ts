import { UserError } from "../common/errors.js";
import { counted } from "../common/wording.js";
import type { Category } from "../english/pattern.js";
import { similarity, stems } from "../english/words.js";
import type { Database } from "../storage/database.js";
import { type Sort, sorted } from "./concordance.js";
import { corporaInScope } from "./corpora.js";
import { DAMAGED } from "./quality.js";
import { type Query, queryOf } from "./query.js";
import { candidateSentences, countCandidates, type StoredSentence } from "./sentences.js";
import type { Hit, Match } from "./types.js";

export interface SearchOptions {
  limit: number;
  offset?: number;
  /** One corpus, chosen or not, in place of the chosen ones. */
  corpus?: string;
  /** A verb, unless it says otherwise. */
  category?: Category;
  /** By context, the best `SORTED_HITS` hits are sorted, or as many as the limit. */
  sort?: Sort;
}

/** A bare pattern is a verb's. */
export type Counted = string | { pattern: string; category?: SearchOptions["category"] };

export interface Count {
  total: number;
  /** True where not every candidate was checked. */
  estimated: boolean;
  /** Given where the total is no estimate but a lower bound. */
  atMost?: number;
}

export interface SearchResult extends Count {
  hits: Hit[];
  more: boolean;
  /** The pattern and the category as they were understood. Plain text has no category. */
  pattern: string;
  category?: Category;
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
export const SORTED_HITS = 1000;
const COUNTING_SAMPLE = 200;
const LARGEST_SAMPLE = 12_000;
/** The standard error that a count may have, as a share of it. Three of them make 15%. */
const COUNTING_ERROR = 0.05;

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
  const { limit, offset = 0, corpus, category, sort = "best" } = options;
  const corpora = corporaInScope(db, corpus);
  const query = queryOf(pattern, category);
  const candidates = countCandidates(db, query, corpus);
  const wanted = Math.min(MAX_HITS, offset + limit);
  const pool = sort === "best" ? wanted : Math.max(limit, SORTED_HITS);
  const enough = candidates > EXACT_UP_TO ? Math.ceil(pool / STRETCH) * STRETCH : Infinity;
  const hits = new Hits();
  let checked = 0;
  for (const sentence of candidateSentences(db, query, corpus)) {
    if (hits.distinct.length > enough || hits.repeats.length > MAX_HITS) break;
    checked++;
    hits.check(query, sentence);
  }
  const found = hits.distinct.length + hits.repeats.length;
  const all = [...tightFirst(hits.distinct), ...hits.repeats];
  const listed = sort === "best" ? all : sorted(all.slice(0, pool), sort);
  return {
    hits: listed.slice(offset, wanted),
    // The best examples are hits far oftener than the rest, so they give no estimate.
    ...bounded(found, candidates - checked),
    more: listed.length > wanted && wanted < MAX_HITS,
    pattern: query.text,
    category: query.category,
    lookedFor: query.description,
    corpora,
  };
}

const bounded = (found: number, unchecked: number): Count =>
  unchecked > 0 ? { total: found, estimated: true, atMost: found + unchecked } : { total: found, estimated: false };

/** Decides about `size` of the candidates, spread evenly, or all where there are no more. */
export function sample(
  db: Database,
  query: Query,
  candidates: number,
  size: number,
  corpus?: string,
): (Match | undefined)[] {
  const sentences = candidateSentences(db, query, corpus, Math.ceil(candidates / size) || 1);
  return Array.from(sentences, ({ text, tags }) => query.decide(text, tags));
}

/** How many hits a search has in all. The sample grows until it is sure to within 15%, or else the count is a bound. */
export function countHits(db: Database, pattern: string, options: Pick<SearchOptions, "corpus" | "category">): Count {
  corporaInScope(db, options.corpus);
  const query = queryOf(pattern, options.category);
  const candidates = countCandidates(db, query, options.corpus);
  for (let size = COUNTING_SAMPLE; ; size = Math.min(LARGEST_SAMPLE, 4 * size)) {
    const decided = sample(db, query, candidates, size, options.corpus);
    const [checked, found] = [decided.length, decided.filter(Boolean).length];
    // One miss is assumed, since a small sample without any does not prove that there is none.
    const error = Math.sqrt(((checked - found + 1) / (checked * found)) * (1 - checked / candidates));
    if (checked < candidates && error <= COUNTING_ERROR)
      return { total: Math.round((candidates * found) / checked), estimated: true };
    if (checked === candidates || size === LARGEST_SAMPLE) return bounded(found, candidates - checked);
  }
}

/** How many sentences of the chosen corpora use each pattern, loose hits aside. Large counts come from a small sample. */
export function frequencies(db: Database, patterns: Counted[]): Frequency[] {
  return patterns.map((asked) => {
    const query = typeof asked === "string" ? queryOf(asked) : queryOf(asked.pattern, asked.category);
    const candidates = countCandidates(db, query);
    const decided = sample(db, query, candidates, COUNTING_SAMPLE);
    const [checked, found] = [decided.length, decided.filter((match) => match && !match.loose).length];
    return { sentences: checked && Math.round((candidates * found) / checked), estimated: checked < candidates };
  });
}

/** The first hits of several patterns, for one trip to the corpus's thread. One that cannot be searched for has none. */
export function firstHits(db: Database, patterns: Exclude<Counted, string>[], limit: number): Hit[][] {
  return patterns.map(({ pattern, category }) => {
    try {
      return search(db, pattern, { limit, category }).hits;
    } catch (error) {
      if (error instanceof UserError) return [];
      throw error;
    }
  });
}

/** "12 hits", "About 640 hits", "Between 21 and 1,400 hits". */
export function describeCount({ total, estimated, atMost }: Count, noun: string): string {
  if (atMost) return `Between ${total.toLocaleString("en")} and ${counted(atMost, noun)}`;
  return `${estimated ? "About " : ""}${counted(total, noun)}`;
}

/** Tells why a search found nothing. */
export function explainNoHits({ lookedFor, corpora }: SearchResult): string {
  if (corpora.length === 0) return `There is no chosen corpus in which to look for ${lookedFor}. Add or choose one.`;
  return `Looked in ${corpora.map((name) => `“${name}”`).join(", ")} for ${lookedFor}.`;
}

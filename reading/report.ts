// A read sentence as `lexwright read --json` and the page give it.
import type { Span } from "../corpus/types.js";
import type { Weights } from "../models/scorer.js";
import type { Check } from "./fillers.js";
import type { Attempt, Reader, ReadSentence, ReadWord } from "./reader.js";
import { constraintInWords, reasonFor } from "./reasons.js";
import type { Sentence } from "./sentence.js";
import { type Tmr, tmrOf } from "./tmr/tmr.js";

export interface ReportedConstraint {
  variable: string;
  role: string | null;
  word: string;
  wants: string;
  /** The sense itself, or the ontology. */
  from: "sense" | "ontology";
  result: Check["result"];
}

interface Fit {
  score: number;
  bindings: Record<string, string>;
  constraints: ReportedConstraint[];
}

export interface ReportedWord extends Fit {
  /** Of the head word. `spans` has an expression's other words too. */
  span: Span;
  spans: Span[];
  word: string;
  lemma: string;
  category: string;
  sense: string | null;
  pending: boolean;
  others: (Fit & { sense: string; reason: string })[];
}

export interface Report {
  words: ReportedWord[];
  tmr: Tmr;
}

function fitOf(sentence: Sentence, attempt: Attempt | undefined): Fit {
  const bound = [...(attempt?.bindings ?? [])].sort(([a], [b]) => a - b);
  return {
    score: Math.round(1000 * (attempt?.score ?? 0)) / 1000,
    bindings: Object.fromEntries(bound.map(([variable, token]) => [`$VAR${variable}`, sentence.written(token)])),
    constraints: (attempt?.tried ?? [])
      .filter(({ variable }) => variable > 0)
      .map((tried) => ({
        variable: `$VAR${tried.variable}`,
        role: tried.role ?? null,
        word: sentence.written(tried.token),
        wants: constraintInWords(tried.check),
        from: tried.check.isOwn ? "sense" : "ontology",
        result: tried.check.result,
      })),
  };
}

/** The places of a word and of its winner's fixed words, in order. */
export function spansOf(sentence: Sentence, { first, last, winner }: ReadWord): Span[] {
  const fixed = winner?.words ?? [];
  return [sentence.span(first, last), ...fixed.map((at) => sentence.span(at))].sort(([a], [b]) => a - b);
}

function reportWord(sentence: Sentence, word: ReadWord, weights: Weights): ReportedWord {
  const { first, last, lemma, category, winner, others } = word;
  return {
    span: sentence.span(first, last),
    spans: spansOf(sentence, word),
    word: sentence.written(first, last),
    lemma,
    category,
    sense: winner?.sense.id ?? null,
    pending: !!winner?.sense.json.LEARNED,
    ...fitOf(sentence, winner),
    others: others.map((other) => ({
      sense: other.sense.id,
      reason: reasonFor(sentence, other, winner, weights),
      ...fitOf(sentence, other),
    })),
  };
}

export const readingReport = (read: ReadSentence, { weights }: Reader): Report => ({
  words: read.words.map((word) => reportWord(read.sentence, word, weights)),
  tmr: tmrOf(read),
});

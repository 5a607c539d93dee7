// A domain's terms: runs of words that keep together, and that are commoner here than in general English.
import { mean, remembered } from "../common/collections.js";
import type { Token } from "../english/parser/parse.js";
import { frequency, usages } from "../english/usage.js";
import type { Database } from "../storage/database.js";
import { contentLemma } from "./content-words.js";
import { parseSentence } from "./match.js";
import { sampleOf } from "./sample.js";

export interface Term {
  words: string;
  /** An estimate where the corpora are larger than the sample. */
  count: number;
  example: string;
}

interface Found extends Term {
  lemmas: string[];
}

const SENTENCES_READ = 15_000;
const TERMS_KEPT = 500;
const LEAST_COUNT = 3;
/** The uses of content words that WordNet's concordance has tagged. Its counts stand for general English. */
const GENERAL_USES = 200_000;
/** A word that is twenty times as common as in general English is as key as any. */
const MOST_KEY = Math.log(20);
/** WordNet's semantic fields noun.quantity and noun.time: "tonnes of grain" and "last year" are no terms. */
const MEASURES = [23, 28];
/** A run is part of a longer term if that accounts for this share of its uses. */
const NESTED = 0.7;
const ORDERING = /^(last|next|first|second|third|previous|past|recent|new)$/;

function lemmaOf(token: Token): string {
  if (!/^\p{L}{2,}(-\p{L}+)*$/u.test(token.word) || ORDERING.test(token.word)) return "";
  if (token.tag === "ADJ") return contentLemma(token, "adjective");
  return token.tag === "NOUN" ? contentLemma(token, "noun") : "";
}

const isMeasure = (noun: string): boolean => MEASURES.includes(usages(noun, "noun")[0]?.field ?? 0);

/** The possible terms that end in a noun: "live export", "foot rot vaccine", "code of conduct". */
function runsEndingAt(tokens: Token[], lemmas: string[], last: number): Pick<Found, "words" | "lemmas">[] {
  const head = lemmas[last];
  if (!head || tokens[last]?.tag !== "NOUN" || isMeasure(head)) return [];
  const [third, second] = [tokens[last - 2], tokens[last - 1]];
  const before = lemmas[last - 2];
  if (second?.word === "of" && third?.tag === "NOUN" && before && !isMeasure(before)) {
    const isWhole = tokens[last + 1]?.tag !== "NOUN";
    return isWhole ? [{ words: `${before} of ${tokens[last]?.word}`, lemmas: [before, head] }] : [];
  }
  if (second?.relation !== "modifier" || !lemmas[last - 1]) return [];
  const firsts = before && third?.relation === "modifier" ? [last - 1, last - 2] : [last - 1];
  return firsts.map((first) => ({
    words: [...tokens.slice(first, last).map(({ word }) => word), head].join(" "),
    lemmas: lemmas.slice(first, last + 1),
  }));
}

function withoutNested(found: Found[]): Found[] {
  const inLonger = new Map<string, number>();
  for (const { words, count } of found.filter(({ lemmas }) => lemmas.length > 2))
    for (const part of [words.replace(/^\S+ /, ""), words.replace(/ \S+$/, "")])
      inLonger.set(part, Math.max(count, inLonger.get(part) ?? 0));
  return found.filter(({ words, count }) => (inLonger.get(words) ?? 0) < NESTED * count);
}

/** The terms of the chosen corpora, the most telling first: by count, association and keyness together. */
export function domainTerms(db: Database): Term[] {
  const { sentences, total } = sampleOf(db, SENTENCES_READ);
  const [runs, counts] = [new Map<string, Found>(), new Map<string, number>()];
  let uses = 0;
  for (const { text, tags } of sentences) {
    const { tokens } = parseSentence(text, tags);
    const lemmas = tokens.map(lemmaOf);
    uses += tokens.filter(({ tag }) => /^(NOUN|VERB|ADJ|ADV)$/.test(tag)).length;
    for (const lemma of lemmas) counts.set(lemma, (counts.get(lemma) ?? 0) + 1);
    for (const run of tokens.flatMap((_, at) => runsEndingAt(tokens, lemmas, at)))
      remembered(runs, run.words, () => ({ ...run, count: 0, example: text })).count++;
  }
  const countOf = (lemma: string): number => counts.get(lemma) ?? 1;
  const keyness = (lemma: string): number => {
    const general = (1 + frequency(lemma, "noun") + frequency(lemma, "adj")) / GENERAL_USES;
    return Math.min(MOST_KEY, Math.log(countOf(lemma) / uses / general));
  };
  const scoreOf = ({ count, lemmas }: Found): number => {
    const dice = count / mean(lemmas.map(countOf));
    return count * Math.sqrt(dice) * Math.max(0, mean(lemmas.map(keyness)));
  };
  const scale = Math.max(1, total / SENTENCES_READ);
  return withoutNested([...runs.values()].filter(({ count }) => count >= LEAST_COUNT))
    .map((found) => ({ found, score: scoreOf(found) }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .slice(0, TERMS_KEPT)
    .map(({ found: { words, count, example } }) => ({ words, count: Math.round(scale * count), example }));
}

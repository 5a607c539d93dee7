import { unique, uniqueBy } from "../common/collections.js";
import { showsObject } from "../corpus/objects.js";
import { queryOf } from "../corpus/query.js";
import { mweOf, wordsOf } from "../english/pattern.js";
import { relatedVerbs, synsetsOfVerb } from "../english/synsets.js";
import { similarity, stems } from "../english/words.js";
import { parseSense } from "../lexicon/sense.js";
import { definePrompt } from "../models/prompt.js";
import { askAndRead } from "../models/read.js";
import { candidateOf, ended, finished } from "./candidate.js";
import { probability } from "./ranking/weights.js";
import { readExpressions } from "./replies.js";
import type { Candidate, Outcome, Seed, SourceName, Tools } from "./types.js";
import { oddsInSentence } from "./validators/sentence.js";

/** A verb or expression that the lexicon lacks, in a sentence. */
export interface Inquiry {
  word: string;
  sentence: string;
}

interface Lead {
  seed: Seed;
  sources: SourceName[];
  /** How strongly the paraphrases point to the seed, before validation. */
  weight: number;
}

const PARAPHRASE = definePrompt<Inquiry>("learning/prompts/paraphrase");
const MAX_JUDGED = 6;
/** What a definition that uses the word itself, or one of its paraphrases, counts beside a sense of that paraphrase. */
const DEFINED_BY = { itself: 1.2, paraphrase: 0.5 };
/** How much a doubling of a lead's weight counts against the validator's log-odds. */
const PRIOR = 1;

async function paraphrases(
  { word, sentence }: Inquiry,
  { ask }: Tools,
): Promise<{ words: string; source: SourceName; weight: number }[]> {
  const messages = PARAPHRASE.render({ word: mweOf(word), sentence });
  const reading =
    ask &&
    (await askAndRead(
      ask,
      { step: "propose", prompt: "paraphrase", messages, maxTokens: 22, temperature: 0 },
      readExpressions,
    ));
  const fromModel = (reading?.value ?? []).map((pattern, rank) => ({
    words: wordsOf(pattern),
    source: "model" as const,
    weight: 2 / (2 + rank),
  }));
  const context = stems([sentence, ...fromModel.map(({ words }) => words)].join(" "));
  const fromWordnet = synsetsOfVerb(mweOf(word))
    .slice(0, 8)
    .flatMap((synset, rank) => {
      const weight =
        0.5 / (1 + rank) +
        similarity(context, stems([synset.definition, ...synset.words, ...synset.examples].join(" ")));
      const near = (words: string[], share: number) =>
        words.map((it) => ({ words: wordsOf(it), source: "wordnet" as const, weight: weight * share }));
      return [...near(synset.words, 0.7), ...relatedVerbs(synset, ["@"]).flatMap(({ words }) => near(words, 0.4))];
    });
  // The ontology may have a concept of the word's own name.
  const itself = { words: wordsOf(word), source: "ontology" as const, weight: 1.5 };
  return [itself, ...[...fromModel, ...fromWordnet].filter(({ words }) => words !== itself.words)];
}

/** The meanings that the paraphrases have or define in the lexicon, each through the seed that is pointed to most. */
async function leadsOf(inquiry: Inquiry, tools: Tools): Promise<Lead[]> {
  const found = await paraphrases(inquiry, tools);
  const words = unique(found.map(({ words }) => words));
  const seedsOf = await tools.library.seedsOf(words);
  const transitive = showsObject(inquiry.sentence, queryOf(inquiry.word).decide(inquiry.sentence)?.spans ?? []);
  const defining = found.filter(({ source }) => source !== "wordnet");
  const definedBy = await tools.library.seedsDefinedBy(defining.map(({ words }) => words));
  const pointed = [
    ...found.map((it) => ({ ...it, seeds: seedsOf[words.indexOf(it.words)] ?? [] })),
    ...defining.map(({ source, weight }, at) => ({
      seeds: definedBy[at] ?? [],
      source: "definition" as const,
      weight: weight * DEFINED_BY[source === "model" ? "paraphrase" : "itself"],
    })),
  ];
  const pointers = pointed.flatMap(({ seeds, source, weight }) => {
    const suitability = (seed: Seed): number =>
      (seed.hasObject === transitive ? 1 : 0.3) *
      (parseSense(seed.sense).meaning.plain ? 1 : 0.5) *
      (seed.concept === "EVENT" ? 0.2 : 1);
    return seeds.map((seed) => ({
      seed,
      source,
      meaning: parseSense(seed.sense).meaning.plain ? seed.concept : parseSense(seed.sense).meaning.key,
      weight: (weight * suitability(seed)) / Math.sqrt(seeds.length),
    }));
  });
  const leads = uniqueBy(
    pointers.sort((a, b) => b.weight - a.weight),
    ({ meaning }) => meaning,
  ).map(({ seed, meaning }) => {
    const own = pointers.filter((pointer) => pointer.meaning === meaning);
    return {
      seed,
      sources: unique(own.map(({ source }) => source)),
      weight: own.reduce((total, { weight }) => total + weight, 0),
    };
  });
  return leads.sort((a, b) => b.weight - a.weight);
}

/** Inverted learning: from an unknown word to the known sense that it shares. The candidates come best first. */
export async function invert(inquiry: Inquiry, tools: Tools): Promise<Outcome> {
  const { word, sentence } = inquiry;
  const leads = (await leadsOf(inquiry, tools)).slice(0, MAX_JUDGED);
  const shown = {
    sentence,
    spans: queryOf(word).decide(sentence)?.spans ?? [],
    source: "the given sentence",
    lessons: tools.experience.lessons.map(({ id }) => id),
  };
  const judged = await Promise.all(
    leads.map(async ({ seed, sources, weight }) => {
      const odds = tools.ask && (await oddsInSentence(seed, mweOf(word), sentence, tools.ask, tools.experience));
      const score = odds === undefined ? null : probability(0.5 * (odds + PRIOR * Math.log2(weight) + 2));
      const verdicts = [{ ...shown, same: score === null ? null : score >= 0.5, score }];
      return {
        ...candidateOf(seed, { pattern: word, scores: Object.fromEntries(sources.map((source) => [source, weight])) }),
        score,
        verdicts,
      };
    }),
  );
  const settle = (candidate: Candidate, rank: number): Candidate => {
    if (candidate.status !== "not-validated") return candidate;
    if (!tools.ask)
      return rank
        ? ended(candidate, "turned-down", "WordNet points more to another sense.")
        : ended(candidate, "not-validated", "Not validated: no model was used.");
    if (candidate.score === null) return ended(candidate, "unreadable", "The validator's reply could not be read.");
    if (candidate.score < 0.5) return ended(candidate, "turned-down", "The sentence does not have this meaning.");
    return rank
      ? ended(candidate, "turned-down", "Another sense fits the sentence better.")
      : ended(candidate, "accepted", "");
  };
  const ranked = judged.sort((a, b) => (b.score ?? 0) - (a.score ?? 0)).map(settle);
  return {
    seed: word,
    sentences: [sentence],
    generated: [],
    candidates: await Promise.all(ranked.map((it) => finished(it, tools.library))),
  };
}

import { queryOf } from "../../corpus/query.js";
import type { Attestation } from "../../corpus/types.js";
import { allForms } from "../../english/inflect.js";
import { type Category, verbOf } from "../../english/pattern.js";
import { definePrompt } from "../../models/prompt.js";
import { type Ask, askAndRead } from "../../models/read.js";
import { type ShownMeaning, shownMeaning } from "../prompts/meaning.js";
import { readSentences } from "../replies.js";
import type { Candidate, Seed } from "../types.js";
import { fitsEntry } from "./fit.js";

type Shown = ShownMeaning & { pattern: string; written: string[] };
const ILLUSTRATE = definePrompt<Shown>("learning/prompts/illustrate");
const ILLUSTRATE_WORD = definePrompt<Shown>("learning/prompts/illustrate-word");
const MAX_REQUESTS = 2;

/** A sentence that does not have the expression is dropped. */
export const showing = (pattern: string, sentences: string[], category: Category = "V"): Attestation[] =>
  sentences.flatMap((sentence) => {
    const found = queryOf(pattern, category).decide(sentence);
    return found ? [{ sentence, spans: found.spans, source: "written by the model" }] : [];
  });

/** "He took a stab at guessing it" would pass for "guess" whatever "take a stab at" meant, so it is a last resort. */
function leansOnSeed(seed: Seed, { sentence, spans }: Attestation): boolean {
  if (seed.category !== "V") return false;
  const forms = allForms(verbOf(seed.verb));
  return [...sentence.matchAll(/\p{L}+/gu)].some(
    ({ 0: word, index }) => forms.includes(word.toLowerCase()) && !spans.some(([start]) => start === index),
  );
}

const fitting = (seed: Seed, pattern: string, sentences: string[]): Attestation[] =>
  showing(pattern, sentences, seed.category).filter((sentence) => fitsEntry(seed, pattern, sentence));

/** The dictionary's example of the candidate's nearest sense, if it has one that fits the entry. */
export const listedExample = (
  seed: Seed,
  { pattern, example }: Pick<Candidate, "pattern" | "example">,
): Attestation[] =>
  fitting(seed, pattern, example ? [example] : []).map((found) => ({ ...found, source: "the dictionary's example" }));

/**
 * Path 1. The dictionary's own example comes first, and the model is asked for a sentence only when the caller wants
 * another. Null stands for an unreadable reply.
 */
export async function* illustrate(
  seed: Seed,
  { pattern, example }: Pick<Candidate, "pattern" | "example">,
  ask: Ask,
): AsyncGenerator<Attestation | null> {
  const prompt = seed.category === "V" ? ILLUSTRATE : ILLUSTRATE_WORD;
  const written: string[] = [];
  yield* listedExample(seed, { pattern, example });
  for (let request = 0; request < MAX_REQUESTS; request++) {
    const messages = prompt.render({ ...shownMeaning(seed), pattern, written });
    const { value } = await askAndRead(
      ask,
      { step: "illustrate", prompt: prompt.name, messages, maxTokens: 40, temperature: 0, oneLine: true },
      readSentences,
    );
    if (!value) return yield null;
    const fresh = value.filter((sentence) => !written.includes(sentence));
    written.push(...fresh);
    yield* fitting(seed, pattern, fresh).filter((attestation) => !leansOnSeed(seed, attestation));
  }
  const all = fitting(seed, pattern, written);
  if (all.every((attestation) => leansOnSeed(seed, attestation))) yield* all.slice(0, 1);
}

import { queryOf } from "../../corpus/query.js";
import type { Attestation } from "../../corpus/types.js";
import { allForms } from "../../english/inflect.js";
import { verbOf } from "../../english/pattern.js";
import { definePrompt } from "../../models/prompt.js";
import { type Ask, askAndRead } from "../../models/read.js";
import { type ShownMeaning, shownMeaning } from "../prompts/meaning.js";
import { readSentences } from "../replies.js";
import type { Seed } from "../types.js";
import { fitsEntry } from "./fit.js";

const ILLUSTRATE = definePrompt<ShownMeaning & { pattern: string; written: string[] }>("learning/prompts/illustrate");
const MAX_REQUESTS = 2;

/** A sentence that does not have the expression is dropped. */
export const showing = (pattern: string, sentences: string[]): Attestation[] =>
  sentences.flatMap((sentence) => {
    const found = queryOf(pattern).decide(sentence);
    return found ? [{ sentence, spans: found.spans, source: "written by the model" }] : [];
  });

/** "He took a stab at guessing it" would pass for "guess" whatever "take a stab at" meant, so it is a last resort. */
function leansOnSeed(seed: Seed, { sentence, spans }: Attestation): boolean {
  const forms = allForms(verbOf(seed.verb));
  return [...sentence.matchAll(/\p{L}+/gu)].some(
    ({ 0: word, index }) => forms.includes(word.toLowerCase()) && !spans.some(([start]) => start === index),
  );
}

/** Path 1. The model is asked for another sentence only when the caller wants one. Null stands for an unreadable reply. */
export async function* illustrate(seed: Seed, pattern: string, ask: Ask): AsyncGenerator<Attestation | null> {
  const written: string[] = [];
  const usable = (sentences: string[]): Attestation[] =>
    showing(pattern, sentences).filter((sentence) => fitsEntry(seed, pattern, sentence));
  for (let request = 0; request < MAX_REQUESTS; request++) {
    const messages = ILLUSTRATE.render({ ...shownMeaning(seed), pattern, written });
    const { value } = await askAndRead(
      ask,
      { step: "illustrate", prompt: ILLUSTRATE.name, messages, maxTokens: 40, temperature: 0, oneLine: true },
      readSentences,
    );
    if (!value) return yield null;
    const fresh = value.filter((sentence) => !written.includes(sentence));
    written.push(...fresh);
    yield* usable(fresh).filter((attestation) => !leansOnSeed(seed, attestation));
  }
  const all = usable(written);
  if (all.every((attestation) => leansOnSeed(seed, attestation))) yield* all.slice(0, 1);
}

import { queryOf } from "../corpus/query.js";
import type { Attestation } from "../corpus/types.js";
import { allForms } from "../english/inflect.js";
import { mweOf, verbOf } from "../english/pattern.js";
import { type Ask, askAndRead } from "../models/read.js";
import { render } from "./prompts/render.js";
import { readSentences } from "./replies.js";
import type { Seed } from "./types.js";

const MAX_REQUESTS = 2;

/** A sentence that does not have the expression is dropped. */
const showing = (pattern: string, sentences: string[]): Attestation[] =>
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
  for (let request = 0; request < MAX_REQUESTS; request++) {
    const messages = render("illustrate", { seed, mwe: mweOf(pattern), written });
    const { value } = await askAndRead(
      ask,
      { step: "illustrate", prompt: "illustrate", messages, maxTokens: 40, temperature: 0, oneLine: true },
      readSentences,
    );
    if (!value) return yield null;
    const fresh = value.filter((sentence) => !written.includes(sentence));
    written.push(...fresh);
    yield* showing(pattern, fresh).filter((attestation) => !leansOnSeed(seed, attestation));
  }
  const all = showing(pattern, written);
  if (all.every((attestation) => leansOnSeed(seed, attestation))) yield* all.slice(0, 1);
}

/** Path 1 as the paper has it: several sentences, with the proposals and their prompt carried along. */
export async function illustrateInChain(
  seed: Seed,
  pattern: string,
  proposed: string,
  ask: Ask,
): Promise<Attestation[] | undefined> {
  const messages = render("paper-illustrate", { seed, mwe: mweOf(pattern), proposed });
  const { value } = await askAndRead(
    ask,
    { step: "illustrate", prompt: "paper", messages, maxTokens: 120, temperature: 0 },
    readSentences,
  );
  return value && showing(pattern, value);
}

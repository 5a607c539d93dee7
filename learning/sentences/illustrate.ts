import type { Attestation } from "../../corpus/types.js";
import { allForms } from "../../english/inflect.js";
import { verbOf } from "../../english/pattern.js";
import { definePrompt } from "../../models/prompt.js";
import { type Ask, askAndRead } from "../../models/read.js";
import { type Opening, openingFor, type Turn, turnOf } from "../conversation.js";
import { readSentences } from "../replies.js";
import type { Candidate, Seed, Work } from "../types.js";
import { fitsEntry, fittingRoles } from "./fit.js";
import { recast } from "./recast.js";
import { BORROWED, showing } from "./showing.js";

const ILLUSTRATE = definePrompt<Opening & { pattern: string; written: string[] }>("learning/prompts/illustrate");
const MAX_REQUESTS = 2;

/** A sentence to validate, with the turn in which the model wrote it. Null stands for an unreadable reply. */
export type Offered = (Attestation & { turn?: Turn }) | null;

/** "He took a stab at guessing it" would pass for "guess" whatever "take a stab at" meant. */
function leansOnSeed(seed: Seed, { sentence, spans }: Attestation): boolean {
  if (seed.category !== "V") return false;
  const forms = allForms(verbOf(seed.word));
  return [...sentence.matchAll(/\p{L}+/gu)].some(
    ({ 0: word, index }) => forms.includes(word.toLowerCase()) && !spans.some(([start]) => start === index),
  );
}

/** A small model may leave a place's letter in its sentence: "They put aside the money to do Y." */
const hasNoLetters = (sentence: string): boolean => !/(?<![\w-])[XYZ](?![\w-])/.test(sentence);

/** Those of some sentences that show a pattern with the seed's arguments, and could fill its roles. */
function fitting({ seed, tools }: Work, pattern: string, sentences: string[], source: string): Promise<Attestation[]> {
  const found = showing(pattern, sentences, seed.category, source);
  return fittingRoles(
    seed,
    found.filter((sentence) => fitsEntry(seed, pattern, sentence)),
    tools.library,
  );
}

/** The dictionary's example of the candidate's nearest sense, if it has one that fits the entry. */
export const listedExample = (work: Work, { pattern, example }: Candidate): Promise<Attestation[]> =>
  fitting(work, pattern, example ? [example] : [], BORROWED.listed);

/** The model's own sentences. It is asked for the next only when the caller wants another. */
async function* written(work: Work, pattern: string, ask: Ask, earlier?: Turn[]): AsyncGenerator<Offered> {
  const { seed, tools } = work;
  const all: string[] = [];
  const lastResorts: Offered[] = [];
  for (let request = 0; request < MAX_REQUESTS; request++) {
    const messages = ILLUSTRATE.render({ ...openingFor(seed, tools.experience, earlier), pattern, written: all });
    const reply = await askAndRead(
      ask,
      { step: "illustrate", prompt: ILLUSTRATE.name, messages, maxTokens: 40, temperature: 0, oneLine: true },
      readSentences,
    );
    if ("problem" in reply) return yield null;
    const fresh = reply.value.filter((sentence) => !all.includes(sentence));
    all.push(...fresh);
    for (const found of await fitting(work, pattern, fresh.filter(hasNoLetters), "written by the model")) {
      const offered = { ...found, turn: turnOf(messages, reply.text) };
      if (leansOnSeed(seed, found)) lastResorts.push(offered);
      else yield offered;
    }
  }
  yield* lastResorts.slice(0, 1);
}

/**
 * Path 1. The dictionary's example comes first. The embedded model writes slowly, so before it is asked to, the
 * expression is put into one of the seed's own sentences.
 */
export async function* illustrate(work: Work, candidate: Candidate, ask: Ask): AsyncGenerator<Offered> {
  yield* await listedExample(work, candidate);
  const isSame = candidate.derivation.kind === "same";
  if (work.tools.judge.embedded && isSame) yield* recast(work.seed, candidate.pattern).slice(0, 1);
  yield* written(work, candidate.pattern, ask);
}

/** The paper's Path 1 has no dictionary. A small model often writes the expression's commonest sense, so a recast sentence follows. */
export async function* inChain(work: Work, { pattern }: Candidate, ask: Ask, earlier: Turn[]): AsyncGenerator<Offered> {
  yield* written(work, pattern, ask, earlier);
  yield* recast(work.seed, pattern).slice(0, 1);
}

import type { Attestation } from "../../corpus/types.js";
import type { Ask } from "../../models/read.js";
import { ended } from "../candidate.js";
import { probability } from "../ranking/weights.js";
import { attest } from "../sentences/attest.js";
import { illustrate } from "../sentences/illustrate.js";
import type { Candidate, Judgement, Verdict, Work } from "../types.js";
import { oddsInSentence, sentenceJudge } from "./sentence.js";

const verdictOn = ({ tools }: Work, sentence: Attestation, judgement: Judgement): Verdict => ({
  ...sentence,
  ...judgement,
  lessons: tools.experience.lessons.map(({ id }) => id),
});

/** From this score up, the embedded model is spared the question about the sentence, which takes a fifth of its time. */
const SURE = 0.8;
const UNREADABLE = "The validator's replies could not be read.";

/**
 * Path 1. A sentence written to order proves little, so it leaves the score alone. It gives the entry an example, and
 * a candidate that the model cannot use in the seed's meaning is only worth a look.
 */
async function confirmInWriting(work: Work, candidate: Candidate, ask: Ask): Promise<Candidate> {
  const isSure = work.tools.judge.embedded && (candidate.score ?? 0) >= SURE;
  const verdicts: Verdict[] = [];
  for await (const sentence of illustrate(work.seed, candidate, ask)) {
    if (!sentence) return ended({ ...candidate, verdicts }, "unreadable", "The model's sentences could not be read.");
    if (isSure)
      return ended({ ...candidate, verdicts: [{ ...sentence, same: null, score: null, lessons: [] }] }, "accepted", "");
    const odds = await oddsInSentence(work.seed, candidate.mwe, sentence.sentence, ask, work.tools.experience);
    const judgement = odds === undefined ? { same: null, score: null } : { same: odds > 0, score: probability(odds) };
    verdicts.push(verdictOn(work, sentence, judgement));
    if (judgement.same) return ended({ ...candidate, verdicts }, "accepted", "");
    if (judgement.same === null) return ended({ ...candidate, verdicts }, "unreadable", UNREADABLE);
  }
  const reason = verdicts.length
    ? "No sentence had the seed's meaning."
    : "The model wrote no usable sentence with it.";
  return ended({ ...candidate, verdicts }, "worth-a-look", reason);
}

/** Path 2. An expression has other senses too, so a few hits without the seed's are no evidence against it. */
async function confirmInCorpus(work: Work, candidate: Candidate, ask: Ask): Promise<Candidate> {
  const sentences = await attest(work, candidate);
  if (sentences.length === 0) return ended(candidate, "unattested", "The corpus has no sentence that fits it.");
  const judge = await sentenceJudge(work.seed, candidate.mwe, ask, work.tools);
  const verdicts: Verdict[] = [];
  for (const sentence of sentences) {
    verdicts.push(verdictOn(work, sentence, await judge(sentence.sentence)));
    if (verdicts.at(-1)?.same) return ended({ ...candidate, verdicts }, "accepted", "");
  }
  if (verdicts.every(({ same }) => same === null)) return ended({ ...candidate, verdicts }, "unreadable", UNREADABLE);
  return ended({ ...candidate, verdicts }, "unattested", "The likeliest corpus sentences have it in other senses.");
}

async function withoutVerdicts(work: Work, candidate: Candidate): Promise<Candidate> {
  const sentences = await attest(work, candidate);
  const verdicts = sentences.map((sentence) => ({ ...sentence, same: null, score: null, lessons: [] }));
  return { ...candidate, verdicts, reason: "Not validated: no model was used." };
}

/** Tries a candidate in sentences, by the run's path. With no model, it only gets the corpus's likeliest. */
export function confirm(work: Work, candidate: Candidate): Promise<Candidate> {
  const { ask } = work.tools;
  if (!ask) return withoutVerdicts(work, candidate);
  return (work.method.path === "corpus" ? confirmInCorpus : confirmInWriting)(work, candidate, ask);
}

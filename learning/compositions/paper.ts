import { UserError } from "../../common/errors.js";
import type { Attestation } from "../../corpus/types.js";
import { mweOf } from "../../english/pattern.js";
import type { Meaning } from "../../experience/types.js";
import { definePrompt } from "../../models/prompt.js";
import { type Ask, askAndRead } from "../../models/read.js";
import { candidateOf, ended, isOpen } from "../candidate.js";
import { readSentences } from "../replies.js";
import { attest } from "../sentences/attest.js";
import { showing } from "../sentences/illustrate.js";
import { askForProposals } from "../sources/model.js";
import { engineersOwn, isWanted, pooled, singlesFor } from "../sources/pool.js";
import type { Candidate, Proposal, Work } from "../types.js";
import { judgeInChain } from "../validators/chain.js";

const PROPOSE = definePrompt<{ seed: Meaning; single: boolean }>("learning/prompts/paper-propose");
const ILLUSTRATE = definePrompt<{ seed: Meaning; single: boolean; proposed: string; mwe: string }>(
  "learning/prompts/paper-illustrate",
);

/** The model's proposals, and its reply, which the later prompts carry along. */
async function propose({ seed, method, given }: Work, ask: Ask): Promise<{ proposals: Proposal[]; reply: string }> {
  if (given.only) return { proposals: [engineersOwn(seed, given.only)], reply: given.only };
  const proposals: Proposal[] = [];
  let reply = "";
  for (const single of singlesFor(seed, method)) {
    const messages = PROPOSE.render({ seed, single });
    const answer = await askForProposals(ask, {
      step: "propose",
      prompt: "paper",
      messages,
      maxTokens: 100,
      temperature: 0,
    });
    proposals.push(...answer.proposals.filter(({ pattern }) => isWanted(seed, pattern, single)));
    reply += answer.reply;
  }
  return { proposals, reply };
}

/** Undefined where the reply could not be read. */
async function illustrate(
  { seed }: Work,
  pattern: string,
  proposed: string,
  ask: Ask,
): Promise<Attestation[] | undefined> {
  const messages = ILLUSTRATE.render({ seed, single: false, mwe: mweOf(pattern), proposed });
  const { value } = await askAndRead(
    ask,
    { step: "illustrate", prompt: "paper", messages, maxTokens: 120, temperature: 0 },
    readSentences,
  );
  return value && showing(pattern, value);
}

/** One sentence with the seed's meaning is enough. The score is the share of the sentences that have it. */
async function validate(work: Work, candidate: Candidate, proposed: string, ask: Ask): Promise<Candidate> {
  const fromCorpus = work.method.path === "corpus";
  const sentences = fromCorpus
    ? await attest(work, candidate)
    : await illustrate(work, candidate.pattern, proposed, ask);
  if (!sentences) return ended(candidate, "unreadable", "The model's sentences could not be read.");
  if (sentences.length === 0 && fromCorpus)
    return ended(candidate, "unattested", "The corpus has no sentence that fits it.");
  if (sentences.length === 0) return ended(candidate, "turned-down", "The model wrote no usable sentence with it.");
  const judgements = await judgeInChain(
    work.seed,
    candidate.mwe,
    sentences.map(({ sentence }) => sentence),
    proposed,
    ask,
  );
  const verdicts = sentences.map((sentence, at) => ({
    ...sentence,
    same: null,
    score: null,
    ...judgements[at],
    lessons: [],
  }));
  if (verdicts.every(({ same }) => same === null))
    return ended({ ...candidate, verdicts }, "unreadable", "The validator's replies could not be read.");
  const score = Number((verdicts.filter(({ same }) => same).length / verdicts.length).toFixed(3));
  const judged = { ...candidate, verdicts, score };
  return score > 0
    ? ended(judged, "accepted", "")
    : ended(judged, "turned-down", "No sentence had the seed's meaning.");
}

/** The published chain: propose, write sentences, validate, with each prompt carrying all before it. */
export async function byPaper(work: Work, ask: Ask): Promise<Candidate[]> {
  if (work.seed.category !== "V")
    throw new UserError(`${work.seed.id} is no verb, and the paper's prompts are for verbs. Use the default strategy.`);
  const { proposals, reply } = await propose(work, ask);
  const candidates = pooled(work, proposals).map((proposal) => candidateOf(work.seed, proposal));
  return Promise.all(
    candidates.map((candidate) => (isOpen(candidate) ? validate(work, candidate, reply, ask) : candidate)),
  );
}

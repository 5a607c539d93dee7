// The paper's five steps. Steps 1 to 3 (template, GMRs, sentences) need the lexicon and no model, so `prepareSeed` has
// taken them before a seed comes here.
import { findingOf } from "./build.js";
import type { Turn } from "./conversation.js";
import { narrowerCandidates } from "./strategies/narrower.js";
import { paperCandidates } from "./strategies/paper.js";
import { stepwiseCandidates } from "./strategies/stepwise.js";
import type { Candidate, CandidateStatus, Finding, Given, Method, Outcome, Seed, Tools, Work } from "./types.js";
import { confirm } from "./validators/confirm.js";

/** Learns from one seed. It writes nothing. */
export async function learn(seed: Seed, method: Method, tools: Tools, given: Given = {}): Promise<Outcome> {
  const work = { seed, method, tools, given };
  // Step 4: propose expressions, judge them, and validate the likely ones in sentences.
  const { candidates, earlier } = await proposeAndJudge(work);
  const validated = await Promise.all(candidates.map((candidate) => confirm(work, candidate, earlier)));
  // Step 5: clone the seed for each.
  const findings = await Promise.all(validated.map((candidate) => findingOf(candidate, tools.library)));
  return { seed: seed.id, sentences: seed.sentences, generated: seed.generated, candidates: findings.sort(bestFirst) };
}

async function proposeAndJudge(work: Work): Promise<{ candidates: Candidate[]; earlier?: Turn[] }> {
  const { method, tools } = work;
  if (method.find === "narrower") return { candidates: await narrowerCandidates(work) };
  if (method.strategy === "paper" && tools.ask) return paperCandidates(work, tools.ask);
  return { candidates: await stepwiseCandidates(work) };
}

const TIERS: CandidateStatus[] = ["worth-a-look", "not-validated", "accepted"];

const bestFirst = (a: Finding, b: Finding): number =>
  TIERS.indexOf(b.status) - TIERS.indexOf(a.status) || (b.score ?? -1) - (a.score ?? -1);

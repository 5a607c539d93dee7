import { UserError } from "../../common/errors.js";
import { isListed } from "../../english/listed-senses.js";
import { wordsOf } from "../../english/pattern.js";
import type { Ask } from "../../models/read.js";
import { ended, isOpen, placedCandidate } from "../candidate.js";
import { openingFor, type Turn, turnOf } from "../conversation.js";
import { DOUBTS, formFeatures } from "../ranking/form.js";
import { probability } from "../scorer.js";
import { askForProposals, PROPOSE } from "../sources/model.js";
import { engineersOwn, isWanted, pooled, singlesFor } from "../sources/pool.js";
import type { Candidate, Proposal, Shown, Tools, Work } from "../types.js";
import { judgePatterns, unreadable } from "../validators/judge.js";

/** The turn in which the model would have proposed an expression that was given instead. */
export const asIfProposed = (seed: Shown, pattern: string, { experience }: Tools): Turn =>
  turnOf(PROPOSE.render({ ...openingFor(seed, experience), single: false, isThorough: false }), pattern);

async function propose(
  { seed, method, given, tools }: Work,
  ask: Ask,
): Promise<{ proposals: Proposal[]; earlier: Turn[] }> {
  if (given.only)
    return { proposals: [engineersOwn(seed, given.only)], earlier: [asIfProposed(seed, given.only, tools)] };
  const proposals: Proposal[] = [];
  const earlier: Turn[] = [];
  for (const single of singlesFor(seed, method)) {
    const reply = await askForProposals(seed, single, ask, tools);
    proposals.push(...reply.proposals.filter(({ pattern }) => isWanted(seed, pattern, single)));
    earlier.push(reply.turn);
  }
  return { proposals, earlier };
}

/** A free phrase such as "measure X against the clock" would pass any test of meaning. */
function unlessFreePhrase(candidate: Candidate): Candidate {
  const { seed, pattern, sources } = candidate;
  const form = formFeatures(seed, wordsOf(pattern), isListed(pattern) || sources.includes("engineer"));
  const [, doubt] = Object.entries(DOUBTS).find(([name]) => form[name] && name !== "form: not listed") ?? [];
  return doubt && isOpen(candidate) ? ended(candidate, "turned-down", doubt) : candidate;
}

/** The published chain, in which the model alone proposes. The turns so far go into the prompts for sentences. */
export async function paperCandidates(work: Work, ask: Ask): Promise<{ candidates: Candidate[]; earlier: Turn[] }> {
  const { seed, tools } = work;
  if (seed.category !== "V")
    throw new UserError(`${seed.id} is no verb, and the paper's prompts are for verbs. Use the default strategy.`);
  const { proposals, earlier } = await propose(work, ask);
  const all = pooled(work, proposals).map((proposal) => unlessFreePhrase(placedCandidate(seed, proposal)));
  const open = all.filter(isOpen);
  const answers = await judgePatterns(
    openingFor(seed, tools.experience, earlier),
    open.map(({ pattern }) => pattern),
    ask,
    tools.judge,
  );
  const judged = open.map((candidate, at) => {
    const odds = answers[at];
    if (odds === undefined) return unreadable(candidate);
    const scored = { ...candidate, score: probability(odds) };
    return odds > 0 ? scored : ended(scored, "turned-down", "The model says that it cannot replace the verb.");
  });
  return { candidates: [...judged, ...all.filter((candidate) => !isOpen(candidate))], earlier };
}

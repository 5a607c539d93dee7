import { UserError } from "../../common/errors.js";
import { readPattern } from "../../english/pattern.js";
import { byScore, candidateOf, ended } from "../candidate.js";
import { neighbourhoodOf } from "../dictionary/neighbourhood.js";
import type { Known } from "../inverted/inquiry.js";
import { knownOf, type Ranked, rankMeanings } from "../inverted/rank.js";
import { LIKELY } from "../inverted/same.js";
import { styled } from "../inverted/styled.js";
import { asKindOf } from "../narrower/meanings.js";
import { proposeNarrower } from "../narrower/propose.js";
import type { Candidate, Tools, Work } from "../types.js";
import { unreadable } from "../validators/judge.js";

/** The model is asked what this many of a seed's narrower verbs add. */
const MAX_JUDGED = 6;
/** Both the concept and the addition must be right, so scores run lower than those of synonyms. */
const WORTH_A_LOOK = 0.1;
const CERTAIN = 20;

interface Proposed {
  known: Known;
  /** The seed, with the odds that the verb is a kind of its concept rather than of another. */
  lead: Ranked;
}

async function proposed({ seed, given }: Work, tools: Tools): Promise<Proposed[]> {
  if (given.only) {
    const word = readPattern(given.only);
    const known = await knownOf({ word, sentence: seed.example || word, category: "V" }, tools);
    return [{ known, lead: { seed, sources: ["engineer"], features: {}, odds: CERTAIN } }];
  }
  const all = proposeNarrower(seed, await neighbourhoodOf(seed, tools.library)).map(async (known) => {
    const own = (await rankMeanings(known, "wider verb", tools)).find((lead) => lead.seed.concept === seed.concept);
    const sources = known.senses.map(({ source }) => source);
    return { known, lead: { seed, sources, features: {}, odds: own?.odds ?? -CERTAIN } };
  });
  return Promise.all(all);
}

/** A verb that the lexicon has in the seed's very meaning is no kind of it. One that was rejected as a synonym may be. */
async function narrowedBy({ known, lead }: Proposed, tools: Tools): Promise<Candidate> {
  const plain = candidateOf(lead.seed, { pattern: known.word, scores: { [lead.sources[0] ?? "engineer"]: 1 } });
  if (plain.status === "duplicate") return { ...plain, isOnlyNamed: true };
  const [best] = await asKindOf(known, lead, tools);
  if (best) return best;
  return ended(
    { ...plain, isOnlyNamed: true },
    "turned-down",
    plain.reason || `${lead.seed.concept} allows nothing that it adds.`,
  );
}

function sifted(candidate: Candidate): Candidate {
  const { score, isOnlyNamed } = candidate;
  if (isOnlyNamed || (score ?? 0) >= LIKELY) return candidate;
  if (score === null) return unreadable(candidate);
  const status = score < WORTH_A_LOOK ? "turned-down" : "worth-a-look";
  return ended(candidate, status, "It is far from sure that this is what it adds.");
}

/** Verbs that are a kind of the seed's meaning, each with the one property that it adds. */
export async function narrowerCandidates(work: Work): Promise<Candidate[]> {
  const { seed, tools } = work;
  if (seed.category !== "V") throw new UserError(`${seed.id} is no verb. Narrower meanings are found for verbs only.`);
  const withoutModel = { ...tools, ask: undefined };
  const unjudged = await Promise.all(
    (await proposed(work, withoutModel)).map(async (one) => ({ ...one, first: await narrowedBy(one, withoutModel) })),
  );
  const best = unjudged.sort((a, b) => byScore(a.first, b.first)).slice(0, MAX_JUDGED);
  return Promise.all(best.map(async (one) => styled(sifted(await narrowedBy(one, tools)), tools, LIKELY)));
}

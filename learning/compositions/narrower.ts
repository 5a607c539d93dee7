import { UserError } from "../../common/errors.js";
import { readPattern } from "../../english/pattern.js";
import { candidateOf, ended, isOpen } from "../candidate.js";
import type { Known } from "../inverted/pointers.js";
import { knownOf, rankMeanings } from "../inverted/rank.js";
import { LIKELY } from "../inverted/same.js";
import { withAddition } from "../narrower/candidate.js";
import { proposeNarrower } from "../narrower/propose.js";
import { chooseAddition } from "../narrower/rank.js";
import { byScore } from "../ranking/rank.js";
import { probability } from "../ranking/weights.js";
import { neighbourhoodOf } from "../seeds/neighbourhood.js";
import type { Candidate, Tools, Work } from "../types.js";
import { confirm } from "../validators/confirm.js";

/** The model is asked what this many of a seed's narrower verbs add. */
const MAX_JUDGED = 6;
/** Both the concept and the addition must be right, so scores run lower than those of synonyms. */
const WORTH_A_LOOK = 0.1;

/** The chance, by the dictionaries, that a verb is a kind of the seed's concept rather than of another. */
async function chanceOfKind({ seed, tools }: Work, known: Known): Promise<number> {
  const { inverted } = await tools.library.weights();
  const leads = await rankMeanings(known, "wider verb", { ...tools, ask: undefined }, inverted);
  const lead = leads.find((one) => one.seed.concept === seed.concept);
  return lead?.odds === undefined ? 0 : probability(lead.odds);
}

async function narrowedBy({ seed, given }: Work, known: Known, score: number, tools: Tools): Promise<Candidate> {
  const [reading] = known.readings.toSorted((a, b) => b.chance - a.chance);
  const source = given.only || !reading ? "engineer" : reading.source;
  const candidate = { ...candidateOf(seed, { pattern: known.word, scores: { [source]: 1 } }), score };
  const { inverted } = await tools.library.weights();
  const [best] = isOpen(candidate) ? await chooseAddition(known, seed, tools, inverted) : [];
  if (best) return withAddition(candidate, best, reading?.gloss);
  return isOpen(candidate)
    ? ended({ ...candidate, clone: undefined }, "turned-down", `${seed.concept} allows nothing that it adds.`)
    : candidate;
}

async function validated(work: Work, candidate: Candidate): Promise<Candidate> {
  const { score } = candidate;
  if (!isOpen(candidate)) return candidate;
  if (score === null) return ended(candidate, "unreadable", "The model's answer could not be read.");
  if (score < LIKELY)
    return ended(
      candidate,
      score < WORTH_A_LOOK ? "turned-down" : "worth-a-look",
      "It is far from sure that this is what it adds.",
    );
  return confirm(work, candidate);
}

/** Verbs that are a kind of the seed's meaning, each cloned with the one property that it adds. */
export async function byNarrowing(work: Work): Promise<Candidate[]> {
  const { seed, tools, given } = work;
  if (seed.category !== "V") throw new UserError(`${seed.id} is no verb. Narrower meanings are found for verbs only.`);
  const kinds: { known: Known; chance: number }[] = [];
  if (given.only) {
    const word = readPattern(given.only);
    kinds.push({
      known: await knownOf({ word, sentence: seed.example || word }, { ...tools, ask: undefined }),
      chance: 1,
    });
  } else
    for (const known of proposeNarrower(seed, await neighbourhoodOf(seed, tools.library)))
      kinds.push({ known, chance: await chanceOfKind(work, known) });

  const unjudged = await Promise.all(
    kinds.map(async (kind) => ({
      ...kind,
      first: await narrowedBy(work, kind.known, kind.chance, { ...tools, ask: undefined }),
    })),
  );
  const best = unjudged.sort((a, b) => byScore(a.first, b.first)).slice(0, MAX_JUDGED);
  return Promise.all(
    best.map(async ({ known, chance }) => validated(work, await narrowedBy(work, known, chance, tools))),
  );
}

// A verb as a concept with one property more. A seed's narrower verbs and an unknown verb both come this way.
import { mweOf } from "../../english/pattern.js";
import { additionObstacle } from "../../lexicon/derive.js";
import { comparisonBasis, probability, weigh, weightsFor } from "../../models/scorer.js";
import { byScore, isOpen, senseOf } from "../candidate.js";
import type { Known } from "../inverted/inquiry.js";
import { judgeAdditions } from "../inverted/questions.js";
import {
  byOdds,
  type Ranked,
  rankMeanings,
  rejudged,
  SHORTLIST,
  scorersFor,
  type Weighed,
  withVerdicts,
} from "../inverted/rank.js";
import { derivedFor } from "../inverted/same.js";
import type { Candidate, Seed, Tools } from "../types.js";
import { additionInWords, type Option, optionsFor } from "./additions.js";

type RankedAddition = Option & Weighed;

/** The model chooses among this many. */
const ADDITIONS_JUDGED = 4;
const CONCEPTS_TRIED = 2;
const ADDITIONS_REPORTED = 2;

/** What a verb may add to a seed's concept, the likeliest first by the dictionaries' glosses. */
export async function rankAdditions(
  { word, senses }: Known,
  seed: Seed,
  { library }: Tools,
): Promise<RankedAddition[]> {
  const { options, encoded } = await optionsFor(word, senses, seed, library);
  const weights = weightsFor(scorersFor("addition").listed, comparisonBasis(encoded), await library.fits());
  return options
    .filter(({ addition }) => !additionObstacle(senseOf(seed), addition.property))
    .map((option) => ({ ...option, odds: weigh(weights, option.features) }))
    .sort(byOdds);
}

/** The likeliest additions, in the order that the model's answers give them. */
export async function chooseAddition(known: Known, seed: Seed, tools: Tools): Promise<RankedAddition[]> {
  const best = (await rankAdditions(known, seed, tools)).slice(0, ADDITIONS_JUDGED);
  const shown = { word: mweOf(known.word), gloss: known.senses[0]?.gloss ?? "" };
  const items = best.map(({ addition }) => `${seed.word} ${additionInWords(addition)}`);
  return withVerdicts(best, scorersFor("addition"), tools, (ask) => judgeAdditions(shown, items, ask, tools));
}

/** A verb as a kind of one concept, with each of its likeliest additions. Both must be right, and the score says so. */
export async function asKindOf(known: Known, lead: Ranked, tools: Tools): Promise<Candidate[]> {
  const candidate = derivedFor(known.word, lead);
  const { score } = candidate;
  const gloss = known.senses[0]?.gloss;
  const additions = isOpen(candidate) ? await chooseAddition(known, lead.seed, tools) : [];
  return additions.slice(0, ADDITIONS_REPORTED).map(({ addition, odds, features }) => ({
    ...candidate,
    derivation: { kind: "narrower", addition, definition: gloss ?? "" },
    relation: "narrower",
    score: score === null || odds === undefined ? null : Number((score * probability(odds)).toFixed(3)),
    features,
    gloss,
  }));
}

/** The concepts that a verb may be a kind of, each with what the verb adds to it. The best comes first. */
export async function narrowerMeanings(known: Known, tools: Tools): Promise<Candidate[]> {
  const ranked = (await rankMeanings(known, "wider verb", tools)).slice(0, SHORTLIST);
  const candidates: Candidate[] = [];
  for (const lead of (await rejudged(known, ranked, "wider verb", tools)).slice(0, CONCEPTS_TRIED))
    candidates.push(...(await asKindOf(known, lead, tools)));
  return candidates.sort(byScore);
}

import type { Reply } from "../../models/model.js";
import { definePrompt } from "../../models/prompt.js";
import { type Ask, askAndRead, readOdds, readYesOrNo } from "../../models/read.js";
import { type ShownMeaning, shownMeaning } from "../prompts/meaning.js";
import type { RankerWeights, Weights } from "../ranking/weights.js";
import type { Candidate, Features, Judge, Seed } from "../types.js";

export const JUDGE = definePrompt<ShownMeaning & { listed: string[] }>("learning/prompts/judge");

const TOKENS_AN_ITEM = 40;
/** The model is asked about this many of a seed's candidates, and about none with a lower score than this. */
const SHORTLIST = { size: 7, leastScore: 0.12 };
/** Of its own proposals that no dictionary bears out, a model is asked about these first few. */
const OWN_PROPOSALS = { embedded: 2, endpoint: 10 };

/** A model that has no fitted weights is taken nearly at its word: its yes outweighs all but the strongest doubts. */
const UNFITTED: Weights = {
  bias: 0,
  "dictionaries: odds": 0.5,
  "judge: odds": 0.8,
  "proposed by the model": 0.5,
  "not listed": 0.5,
};
/** Beyond this, surer is no likelier to be right. */
const SUREST = 6;

export async function judgeWeights({ judges }: RankerWeights, judge: Judge): Promise<Weights> {
  const identity = await judge.identity();
  return (
    judges.find((fitted) => fitted.identity === identity && fitted.prompt === JUDGE.version())?.weights ?? UNFITTED
  );
}

/** The candidates that are worth a question, from those that are open, best first. */
export function shortlist(ranked: Candidate[], { embedded }: Judge): Candidate[] {
  const likely = ranked.filter(({ score }) => (score ?? 0) >= SHORTLIST.leastScore).slice(0, SHORTLIST.size);
  const own = ranked
    .filter((candidate) => !likely.includes(candidate) && candidate.features?.["proposed by the model"])
    .sort((a, b) => (b.features?.["proposed by the model"] ?? 0) - (a.features?.["proposed by the model"] ?? 0));
  const asked = ranked.filter((candidate) => !likely.includes(candidate) && candidate.sources.includes("engineer"));
  return [...likely, ...own.slice(0, embedded ? OWN_PROPOSALS.embedded : OWN_PROPOSALS.endpoint), ...asked];
}

export function judgeFeatures({ features = {} }: Candidate, odds: number): Features {
  return {
    bias: 1,
    "dictionaries: odds": features.odds ?? 0,
    "judge: odds": Math.max(-SUREST, Math.min(SUREST, odds)),
    "proposed by the model": features["proposed by the model"] ?? 0,
    "not listed": features["form: not listed"] ?? 0,
  };
}

/** The answer on the line that names an item. A reply about one item may be the bare answer. */
function oddsFor(item: string, reply: Reply, isAlone: boolean): number | undefined {
  const plain = (text: string): string =>
    text
      .toLowerCase()
      .replace(/[^\p{L}:\n]+/gu, " ")
      .trim();
  const answers = reply.text.split("\n").flatMap((line) => {
    const [named = "", answer] = plain(line).split(/ ?: ?/);
    return answer && named === plain(item) ? [answer] : [];
  });
  const text = answers[0] ?? (isAlone ? reply.text : "");
  return readYesOrNo({ text }) === undefined ? undefined : readOdds({ ...reply, text, odds: undefined });
}

async function askAbout(seed: Seed, items: string[], ask: Ask, { embedded }: Judge): Promise<(number | undefined)[]> {
  const request = {
    step: "validate" as const,
    prompt: JUDGE.name,
    messages: JUDGE.render({ ...shownMeaning(seed), listed: embedded ? [] : items }),
    items,
    maxTokens: TOKENS_AN_ITEM * items.length,
    temperature: 0,
  };
  const read = (reply: Reply): (number | undefined)[] | undefined => {
    const odds = reply.itemOdds ?? items.map((item) => oddsFor(item, reply, items.length === 1));
    return items.length > 1 || odds[0] !== undefined ? odds : undefined;
  };
  return (await askAndRead(ask, request, read)).value ?? [];
}

/**
 * The log-odds that each pattern can replace the seed's verb, or undefined where no answer could be read. The meaning is
 * read once. An endpoint gets all patterns in one request, and is asked again about any that it passes over. The
 * embedded model gets one at a time, which costs no more and lets each answer be cached on its own.
 */
export async function judgePatterns(
  seed: Seed,
  patterns: string[],
  ask: Ask,
  judge: Judge,
): Promise<(number | undefined)[]> {
  const together = judge.embedded || patterns.length < 2 ? [] : await askAbout(seed, patterns, ask, judge);
  return Promise.all(
    patterns.map(async (pattern, at) => together[at] ?? (await askAbout(seed, [pattern], ask, judge))[0]),
  );
}

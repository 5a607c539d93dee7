import { ModelError, type Reply, type Request } from "../../models/model.js";
import { definePrompt } from "../../models/prompt.js";
import { type Ask, askAndRead } from "../../models/read.js";
import { type ShownMeaning, shownMeaning } from "../prompts/meaning.js";
import { readExpressions } from "../replies.js";
import type { Proposal, Source } from "../types.js";

const PROPOSE = definePrompt<ShownMeaning & { hasObject: boolean; single: boolean }>("learning/prompts/propose");

/** Enough for five or six expressions. A small model's later ones are seldom right. */
const MAX_TOKENS = 20;
const MAX_PROPOSALS = 10;

/** The expressions of a reply, each scored by its rank, and the reply itself. */
export async function askForProposals(
  ask: Ask,
  request: Request,
): Promise<{ proposals: Proposal[]; reply: Reply["text"] }> {
  const reading = await askAndRead(ask, request, readExpressions);
  if ("problem" in reading)
    throw new ModelError(
      `No proposals: unreadable. ${reading.problem} Retry this seed, or use another model.`,
      "request",
    );
  const proposals = reading.value
    .slice(0, MAX_PROPOSALS)
    .map((pattern, rank) => ({ pattern, scores: { model: 2 / (2 + rank) } }));
  return { proposals, reply: reading.text };
}

export const fromModel: Source = async ({ seed, single }, { ask, judge }) => {
  if (!ask) return [];
  const { proposals } = await askForProposals(ask, {
    step: "propose",
    prompt: PROPOSE.name,
    messages: PROPOSE.render({ ...shownMeaning(seed), hasObject: seed.hasObject, single }),
    maxTokens: judge.embedded ? MAX_TOKENS : 4 * MAX_TOKENS,
    temperature: 0,
    list: single ? "words" : "phrases",
  });
  return proposals;
};

import type { Category } from "../../english/pattern.js";
import { ModelError, type Reply, type Request } from "../../models/model.js";
import { definePrompt } from "../../models/prompt.js";
import { type Ask, askAndRead } from "../../models/read.js";
import { type ShownMeaning, shownMeaning } from "../prompts/meaning.js";
import { readExpressions } from "../replies.js";
import type { Proposal, Source } from "../types.js";

type Shown = ShownMeaning & { hasObject: boolean; single: boolean };
const PROPOSE = definePrompt<Shown>("learning/prompts/propose");
const PROPOSE_WORD = definePrompt<Shown>("learning/prompts/propose-word");

/** Enough for five or six expressions. A small model's later ones are seldom right. */
const MAX_TOKENS = { V: 20, N: 12, ADJ: 12 };
const MAX_PROPOSALS = 10;

/** The expressions of a reply, each scored by its rank, and the reply itself. */
export async function askForProposals(
  ask: Ask,
  request: Request,
  category: Category = "V",
): Promise<{ proposals: Proposal[]; reply: Reply["text"] }> {
  const reading = await askAndRead(ask, request, (reply) => readExpressions(reply, category));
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
  const prompt = seed.category === "V" ? PROPOSE : PROPOSE_WORD;
  const verbsListed = single ? "words" : "phrases";
  const request: Request = {
    step: "propose",
    prompt: prompt.name,
    messages: prompt.render({ ...shownMeaning(seed), hasObject: seed.hasObject, single }),
    maxTokens: MAX_TOKENS[seed.category] * (judge.embedded ? 1 : 4),
    temperature: 0,
    list: seed.category === "V" ? verbsListed : "names",
  };
  return (await askForProposals(ask, request, seed.category)).proposals;
};

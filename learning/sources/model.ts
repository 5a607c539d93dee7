import { asEnglish } from "../../english/mending.js";
import { placesOf } from "../../english/pattern.js";
import { sensesOfExpression } from "../../english/phrasebook.js";
import { ModelError, type Request } from "../../models/model.js";
import { definePrompt } from "../../models/prompt.js";
import { type Ask, askAndRead } from "../../models/read.js";
import { placed } from "../candidate.js";
import { BY_CATEGORY } from "../categories.js";
import { type Opening, openingFor, type Turn, turnOf } from "../conversation.js";
import { readExpressions } from "../replies.js";
import { fitToSeed, tidied } from "../seeds/places.js";
import type { Proposal, Seed, Tools } from "../types.js";
import type { Source } from "./pool.js";

export const PROPOSE = definePrompt<Opening & { single: boolean; isThorough: boolean }>("learning/prompts/propose");

const MAX_PROPOSALS = 10;
const ENDPOINT_TOKENS = 120;

/** A model's pattern as English has it, or nothing. Where it has one place or none, the phrasebook knows best where that goes. */
function mended(seed: Seed, pattern: string): string[] {
  if (seed.category !== "V") return [pattern];
  const listed = sensesOfExpression(pattern).flatMap((sense) => fitToSeed(seed, sense.pattern) ?? []);
  const isListed = listed.includes(pattern) || placesOf(pattern).length > 1;
  const english = asEnglish(placed(seed, isListed ? pattern : (listed[0] ?? pattern)).pattern);
  const hasSparePlace = placesOf(english ?? "").length > seed.places.length;
  return english && !hasSparePlace ? [tidied(seed, english)] : [];
}

/** The model's proposals, each scored by its rank, and the turn in which it made them. */
export async function askForProposals(
  seed: Seed,
  single: boolean,
  ask: Ask,
  { judge, experience }: Tools,
): Promise<{ proposals: Proposal[]; turn: Turn }> {
  const verbsListed = single ? "words" : "phrases";
  const request: Request = {
    step: "propose",
    prompt: PROPOSE.name,
    messages: PROPOSE.render({ ...openingFor(seed, experience), single, isThorough: !judge.embedded }),
    maxTokens: judge.embedded ? BY_CATEGORY[seed.category].proposalTokens : ENDPOINT_TOKENS,
    temperature: 0,
    list: seed.category === "V" ? verbsListed : "names",
  };
  const reply = await askAndRead(ask, request, (said) => readExpressions(said, seed.category));
  if ("problem" in reply)
    throw new ModelError(
      `No proposals: unreadable. ${reply.problem} Retry this seed, or use another model.`,
      "request",
    );
  const proposals = reply.value
    .slice(0, MAX_PROPOSALS)
    .flatMap((pattern) => mended(seed, pattern))
    .map((pattern, rank) => ({ pattern, scores: { model: 2 / (2 + rank) } }));
  return { proposals, turn: turnOf(request.messages, reply.text) };
}

export const fromModel: Source = async ({ seed, single }, tools) =>
  tools.ask ? (await askForProposals(seed, single, tools.ask, tools)).proposals : [];

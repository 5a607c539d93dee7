import type { Meaning } from "../../experience/types.js";
import type { Request } from "../../models/model.js";
import { definePrompt } from "../../models/prompt.js";
import { type Ask, askAndRead } from "../../models/read.js";
import { readChosen } from "../replies.js";
import type { Judgement } from "../types.js";

const VALIDATE = definePrompt<{ seed: Meaning; single: boolean; proposed: string; mwe: string; sentences: string[] }>(
  "learning/prompts/paper-validate",
);

/** The paper's validation: the whole conversation so far, and the model repeats the sentences that it accepts. */
export async function judgeInChain(
  seed: Meaning,
  mwe: string,
  sentences: string[],
  proposed: string,
  ask: Ask,
): Promise<Judgement[]> {
  const messages = VALIDATE.render({ seed, single: false, mwe, sentences, proposed });
  const maxTokens = 40 + Math.ceil(sentences.join("").length / 3);
  const request: Request = { step: "validate", prompt: "paper", messages, maxTokens, temperature: 0 };
  const { value: chosen } = await askAndRead(ask, request, (reply) => readChosen(reply, sentences));
  return chosen?.map((same) => ({ same, score: Number(same) })) ?? sentences.map(() => ({ same: null, score: null }));
}

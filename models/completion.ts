import { z } from "zod";
import { apiError } from "./endpoint-errors.js";
import { oddsOfYes, type Reply } from "./model.js";
import { readYesOrNo } from "./read.js";

/** A field that a service may leave out, or fill in its own way. */
const loose = <Schema extends z.ZodType>(schema: Schema) => schema.optional().catch(undefined);

const partSchema = z.object({ type: loose(z.string()), text: loose(z.string()) });
const tokenSchema = z.object({
  token: loose(z.string()),
  top_logprobs: loose(z.array(z.object({ token: z.string(), logprob: z.number() }))),
});
const choiceSchema = z.object({
  message: z.object({
    content: loose(z.union([z.string(), z.array(partSchema)])),
    refusal: loose(z.string()),
    reasoning: loose(z.string()),
    reasoning_content: loose(z.string()),
  }),
  finish_reason: loose(z.string()),
  logprobs: loose(z.object({ content: z.array(tokenSchema) })),
});
const completionSchema = z.object({
  choices: z.tuple([choiceSchema], z.unknown()),
  usage: loose(z.object({ prompt_tokens: z.number(), completion_tokens: z.number() })),
});
type Choice = z.infer<typeof choiceSchema>;

/** OpenRouter reports a provider's failure in a reply with status 200. */
const failureSchema = z.object({ error: z.looseObject({ code: z.number().min(400).max(599).catch(502) }) });
const failedChoiceSchema = z.object({ choices: z.tuple([failureSchema], z.unknown()) });

export interface Completion extends Reply {
  /** Whether the model showed thoughts, or ran out of tokens before its first word. */
  thought: boolean;
}

const END_OF_THOUGHT = "</think>";

function textOf({ content = "" }: Choice["message"]): string {
  if (typeof content === "string") return content;
  return content.map(({ type, text = "" }) => (/think|reason/.test(type ?? "") ? "" : text)).join("");
}

/** Where the chat template opens the thought itself, as DeepSeek-R1's does, a reply has only the closing tag. */
function afterThoughts(text: string): string {
  const end = text.lastIndexOf(END_OF_THOUGHT);
  if (end >= 0) return text.slice(end + END_OF_THOUGHT.length).trimStart();
  return text.trimStart().startsWith("<think>") ? "" : text;
}

/** The odds at the token that gives the visible answer. Those at a thought's first token say nothing about it. */
function oddsOf({ logprobs }: Choice, visible: string, thought: boolean): number | undefined {
  const all = logprobs?.content ?? [];
  const tokens = all.slice(all.findLastIndex(({ token }) => token?.includes("think>")) + 1);
  const spelled = tokens.map(({ token }) => token).join("");
  const isSpelled = spelled.replace(/<\|.*|<｜.*/s, "").trim() === visible.trim(); // an end-of-turn token may follow
  if (!visible.trim() || (thought && !isSpelled)) return undefined;
  const first = tokens.find(({ token }) => token === undefined || /\p{L}/u.test(token));
  const odds = oddsOfYes((first?.top_logprobs ?? []).map(({ token, logprob }) => [token, Math.exp(logprob)]));
  const said = readYesOrNo({ text: visible });
  return said === undefined || odds === undefined || said === odds > 0 ? odds : undefined;
}

function finishOf({ message, finish_reason }: Choice): Reply["finish"] {
  if (message.refusal || finish_reason === "content_filter") return "refused";
  return finish_reason === "length" ? "cut-off" : "done";
}

/** Tokens that a service does not count are estimated at four characters each. */
export function readCompletion(body: unknown, promptLength: number): Completion {
  const failure = failureSchema.safeParse(body).data ?? failedChoiceSchema.safeParse(body).data?.choices[0];
  if (failure) throw apiError(failure.error.code, failure, new Headers());
  const completion = completionSchema.safeParse(body).data;
  if (!completion) throw new Error("its answer is not a chat completion");
  const [choice] = completion.choices;
  const { message } = choice;
  const text = textOf(message);
  const visible = afterThoughts(text);
  const finish = finishOf(choice);
  const thought =
    visible !== text || !!(message.reasoning || message.reasoning_content) || (finish === "cut-off" && !text.trim());
  return {
    text: message.refusal || visible,
    finish,
    odds: oddsOf(choice, visible, thought),
    inputTokens: completion.usage?.prompt_tokens ?? Math.ceil(promptLength / 4),
    outputTokens: completion.usage?.completion_tokens ?? Math.ceil(text.length / 4),
    thought,
  };
}

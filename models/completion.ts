import { z } from "zod";
import { oddsOfYes, type Reply } from "./model.js";
import { readYesOrNo } from "./read.js";

/** A field that a service may leave out, or fill in its own way. */
const loose = <Schema extends z.ZodType>(schema: Schema) => schema.optional().catch(undefined);

const partSchema = z.object({ type: loose(z.string()), text: loose(z.string()) });
const tokenSchema = z.object({
  token: loose(z.string()),
  top_logprobs: loose(z.array(z.object({ token: z.string(), logprob: z.number() }))),
});
const messageSchema = z.object({
  content: loose(z.union([z.string(), z.array(partSchema)])),
  refusal: loose(z.string()),
  reasoning: loose(z.string()),
  reasoning_content: loose(z.string()),
});
const choiceSchema = z.object({
  // Gemini sends none where it has filtered the reply.
  message: messageSchema.catch({}),
  finish_reason: loose(z.string()),
  logprobs: loose(z.object({ content: z.array(tokenSchema) })),
});
const usageSchema = z.object({
  prompt_tokens: loose(z.number()),
  completion_tokens: loose(z.number()),
  total_tokens: loose(z.number()),
  completion_tokens_details: loose(z.object({ reasoning_tokens: loose(z.number()) })),
});
const completionSchema = z.object({ choices: z.tuple([choiceSchema], z.unknown()), usage: usageSchema.catch({}) });
type Choice = z.infer<typeof choiceSchema>;
type Usage = z.infer<typeof usageSchema>;

export interface Completion extends Reply {
  /** Whether the model showed thoughts, charged for them, or ran out of tokens before its first word. */
  thought: boolean;
}

/** Gemma writes <thought>, and Magistral [THINK]. */
const OPENS_THOUGHT = /^\s*(<(think|thinking|thought)>|\[THINK\])/;
const ENDS_THOUGHT = /<\/(?:think|thinking|thought)>|\[\/THINK\]/;
/** Gemini adds its reason, as in "content_filter: PROHIBITED_CONTENT", and some gateways pass on the reason alone. */
const FILTERED = /^(content_filter|refusal|safety|prohibited_content|blocklist|recitation)/i;

function textOf({ content = "" }: Choice["message"]): string {
  if (typeof content === "string") return content;
  return content.map(({ type, text = "" }) => (/think|reason/.test(type ?? "") ? "" : text)).join("");
}

/** Where the chat template opens the thought itself, as DeepSeek-R1's does, a reply has only the closing tag. */
function afterThoughts(text: string): string {
  const parts = text.split(ENDS_THOUGHT);
  if (parts.length > 1) return (parts.at(-1) ?? "").trimStart();
  return OPENS_THOUGHT.test(text) ? "" : text;
}

/** The odds at the token that gives the visible answer. Those at a thought's first token say nothing about it. */
function oddsOf({ logprobs }: Choice, visible: string, thought: boolean): number | undefined {
  const all = logprobs?.content ?? [];
  const tokens = all.slice(all.findLastIndex(({ token }) => /(think|thinking|thought)>|THINK]/.test(token ?? "")) + 1);
  const spelled = tokens.map(({ token }) => token).join("");
  const isSpelled = spelled.replace(/<\|.*|<｜.*/s, "").trim() === visible.trim(); // an end-of-turn token may follow
  if (!visible.trim() || (thought && !isSpelled)) return undefined;
  const first = tokens.find(({ token }) => token === undefined || /\p{L}/u.test(token));
  const odds = oddsOfYes((first?.top_logprobs ?? []).map(({ token, logprob }) => [token, Math.exp(logprob)]));
  const said = readYesOrNo({ text: visible });
  return said === undefined || odds === undefined || said === odds > 0 ? odds : undefined;
}

function finishOf({ message, finish_reason }: Choice): Reply["finish"] {
  if (message.refusal || FILTERED.test(finish_reason ?? "")) return "refused";
  return finish_reason === "length" ? "cut-off" : "done";
}

/** Gemini counts thoughts only in the total. */
function unlistedTokens({ prompt_tokens, completion_tokens = 0, total_tokens = 0 }: Usage): number {
  return prompt_tokens === undefined ? 0 : Math.max(0, total_tokens - prompt_tokens - completion_tokens);
}

/** Tokens that a service does not count are estimated at four characters each. */
export function readCompletion(body: unknown, promptLength: number): Completion {
  const completion = completionSchema.safeParse(body).data;
  if (!completion) throw new Error("its answer is not a chat completion");
  const [choice] = completion.choices;
  const { message } = choice;
  const text = textOf(message);
  const visible = afterThoughts(text);
  const finish = finishOf(choice);
  const { usage } = completion;
  const showsThoughts = visible !== text || !!(message.reasoning || message.reasoning_content);
  const chargesForThoughts = unlistedTokens(usage) > 0 || !!usage.completion_tokens_details?.reasoning_tokens;
  const thought = showsThoughts || chargesForThoughts || (finish === "cut-off" && !text.trim());
  return {
    text: message.refusal || visible,
    finish,
    odds: oddsOf(choice, visible, thought),
    inputTokens: usage.prompt_tokens ?? Math.ceil(promptLength / 4),
    outputTokens: (usage.completion_tokens ?? Math.ceil(text.length / 4)) + unlistedTokens(usage),
    thought,
  };
}

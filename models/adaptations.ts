import type OpenAI from "openai";
import type { Message, Request } from "./model.js";

/** How requests are shaped for one model at an endpoint. It is learned from the model's refusals and replies. */
export interface Adaptations {
  limitName: "max_tokens" | "max_completion_tokens";
  fewestTokens: number;
  temperature: boolean;
  logprobs: boolean;
  systemRole: boolean;
  /** Whether it spends tokens on thought before the first word of its answer. Undefined until that shows. */
  thinks?: boolean;
  thinkingRoom: number;
  /** The least `reasoning_effort` that it has not refused. Only a model that thinks is sent one. */
  effort?: Effort;
}

const EFFORTS = ["none", "minimal", "low"] as const;
type Effort = (typeof EFFORTS)[number];

export const PLAIN: Adaptations = {
  limitName: "max_tokens",
  // OpenAI's Responses API, which some gateways translate to, takes no fewer.
  fewestTokens: 16,
  temperature: true,
  logprobs: true,
  systemRole: true,
  thinkingRoom: 4000,
  effort: "none",
};

const LEAST_THINKING_ROOM = 500;

/** Only reasoning models insist on `max_completion_tokens`. */
export const hasRoomToThink = ({ thinks, limitName }: Adaptations): boolean =>
  !!thinks || limitName === "max_completion_tokens";

export const effortOf = (shape: Adaptations): Effort | undefined => (hasRoomToThink(shape) ? shape.effort : undefined);

function withoutSystemRole(messages: Message[]): Message[] {
  const [first, second, ...rest] = messages;
  if (first?.role !== "system" || !second) return messages;
  return [{ ...second, content: `${first.content}\n\n${second.content}` }, ...rest];
}

export function parametersOf(
  request: Request,
  shape: Adaptations,
): Omit<OpenAI.ChatCompletionCreateParamsNonStreaming, "model"> {
  const room = hasRoomToThink(shape) ? shape.thinkingRoom : 0;
  return {
    messages: shape.systemRole ? request.messages : withoutSystemRole(request.messages),
    [shape.limitName]: Math.max(shape.fewestTokens, request.maxTokens + room),
    ...(shape.temperature && { temperature: request.temperature }),
    ...(effortOf(shape) && { reasoning_effort: shape.effort }),
    ...(request.yesNo && shape.logprobs && { logprobs: true, top_logprobs: 5 }),
  };
}

const ABOUT_EFFORT = /reasoning.(effort|value|is mandatory)|think value|thinking.(budget|level|mode)|support thinking/i;
const TOO_FEW = /tokens\b.{0,100}?(?:>=|at least|greater than or equal to)\s*(\d{2,4})\b/is;
const TOO_MANY = /context|too large|too long|exceed|must be between|less than or equal|at most|<=/i;

function tokenRemedy(complaint: string, request: Request, sent: Adaptations): Partial<Adaptations> | undefined {
  if (TOO_MANY.test(complaint)) {
    const canShrink = hasRoomToThink(sent) && sent.thinkingRoom > LEAST_THINKING_ROOM;
    return canShrink ? { thinkingRoom: sent.thinkingRoom / 2 } : undefined;
  }
  const fewestTokens = Number(TOO_FEW.exec(complaint)?.[1]);
  if (fewestTokens > Math.max(sent.fewestTokens, request.maxTokens)) return { fewestTokens };
  if (sent.limitName === "max_tokens" && complaint.includes("max_tokens"))
    return { limitName: "max_completion_tokens" };
  return undefined;
}

/** The change that answers a service's complaint about a request. Each one is a step that cannot repeat for ever. */
export function remedyFor(complaint: string, request: Request, sent: Adaptations): Partial<Adaptations> | undefined {
  if (request.yesNo && sent.logprobs && /log.?prob/i.test(complaint)) return { logprobs: false };
  if (sent.temperature && /temperature/i.test(complaint)) return { temperature: false };
  if (
    sent.systemRole &&
    /\bsystem\W+(role|message|prompt|with)|developer instruction|roles must alternate/i.test(complaint)
  )
    return { systemRole: false };
  const effort = effortOf(sent);
  if (effort && ABOUT_EFFORT.test(complaint)) return { effort: EFFORTS[EFFORTS.indexOf(effort) + 1] };
  return tokenRemedy(complaint, request, sent);
}

export function describe(shape: Adaptations): string[] {
  const notes: [applies: boolean, note: string][] = [
    [!shape.logprobs, "It refuses log-probabilities, so they are not asked for."],
    [!shape.temperature, "It refuses a temperature, so none is sent."],
    [!shape.systemRole, "It refuses a system message, so that goes in the first question."],
    [shape.limitName !== PLAIN.limitName, `It refuses max_tokens, so ${shape.limitName} is sent.`],
    [shape.fewestTokens !== PLAIN.fewestTokens, `It wants a limit of at least ${shape.fewestTokens} tokens.`],
    [hasRoomToThink(shape), `It thinks before it answers, so each reply may take ${shape.thinkingRoom} more tokens.`],
    [!!effortOf(shape), `It is asked to think as little as it can, with reasoning_effort "${shape.effort}".`],
  ];
  return notes.filter(([applies]) => applies).map(([, note]) => note);
}

import type { Reply, Request } from "./model.js";

export type Ask = (request: Request) => Promise<Reply>;

const TRIES = 3;
/** An empty reply is more often the service's slip than the model's. In a large run, three in a row come by chance. */
const TRIES_WHILE_EMPTY = 5;
const REFUSAL =
  /^\W*(?:I(?:'m| am) (?:sorry|afraid)|Sorry|I apologi[sz]e)?,? ?(?:but )?I(?: can(?:not|'t)| won't|(?: am|'m) (?:unable|not able)) (?:to )?(?:help|assist|provide|do|fulfil|comply|answer|generate)/i;

export type Understood<T> = { value: T; text: string } | { value?: undefined; problem: string };

const isRefusal = ({ finish, text }: Reply): boolean => finish === "refused" || REFUSAL.test(text.replaceAll("’", "'"));

const isEmpty = (reply: Reply): boolean => !reply.text.trim() && !isRefusal(reply);

function problemWith(reply: Reply): string {
  if (isRefusal(reply)) return "The model refused to answer.";
  if (reply.finish === "cut-off") return "The model's reply was cut off.";
  return isEmpty(reply) ? "The model's reply was empty." : "The model's reply could not be read.";
}

/**
 * Asks until `read` makes something of the reply. A reply that stays empty, refused, cut off or senseless is a
 * problem to report, and never an answer of "no".
 */
export async function askAndRead<T>(
  ask: Ask,
  request: Request,
  read: (reply: Reply) => T | undefined,
): Promise<Understood<T>> {
  let problem = "";
  let { maxTokens } = request;
  let mostTries = TRIES_WHILE_EMPTY;
  // An unreadable reply from the cache is no new try, or a seed that failed once could never succeed.
  for (let attempt = 0, tries = 0; tries < mostTries; attempt++) {
    const temperature = Math.max(0.5, request.temperature);
    const reply = await ask(attempt ? { ...request, attempt, maxTokens, temperature } : request);
    const value = isRefusal(reply) ? undefined : read(reply);
    if (value !== undefined) return { value, text: reply.text };
    if (!reply.cached) tries++;
    if (!isEmpty(reply)) mostTries = TRIES;
    if (reply.finish === "cut-off") maxTokens = Math.min(2 * maxTokens, 4 * request.maxTokens);
    problem = problemWith(reply);
  }
  return { problem };
}

/** The odds given to a plain "yes" from a model that shows no probabilities. */
const SURE = Math.log(9);

/** Finds the answer in "Yes.", "**Answer:** no", "The answer is yes" and a fenced `{"answer": true}`. */
const ANSWER =
  /^\W*(?:json\W+)?(?:(?:the |my |final )?(?:answer|verdict|result|same)(?: is)?\W+)?(yes|no|true|false)\b(.{0,12})/i;
/** These start a sentence without answering anything. */
const NO_ANSWER = /^[ -](doubt|matter|one|need|idea|problem|context|(or|and) no)\b|^\/no/i;

export function readYesOrNo({ text }: Pick<Reply, "text">): boolean | undefined {
  const [, word, after = ""] = ANSWER.exec(text) ?? [];
  return word && !NO_ANSWER.test(after) ? /yes|true/i.test(word) : undefined;
}

export function readOdds(reply: Reply): number | undefined {
  const yes = readYesOrNo(reply);
  if (reply.odds !== undefined || yes === undefined) return reply.odds;
  return yes ? SURE : -SURE;
}

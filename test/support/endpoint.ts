import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { later } from "./cleanup.js";

type Body = { messages: { content: string }[] };
type Answer = string | { status?: number; headers?: Record<string, string>; body: unknown } | undefined;
type Script = (question: string, call: { body: Body; response: ServerResponse }) => Answer | Promise<Answer>;

const WRONG = /blow up|take off|"furniture"/;

const OF_A_WORD = "\n(a word)";

const verdictOn = (text: string) => (WRONG.test(text) ? "No" : "Yes");

/** "take on X" in a sentence. */
export const sentenceWith = (pattern: string) =>
  `They will ${pattern.replace(/ \(.*/, "").replace("X's", "the clerk's").replace("to do X", "to leave").replace("X", "a clerk").replace("Y", "it")}.`;

/** What a sensible model might say to each of the prompts. */
export function sensible(question: string) {
  const isNominal = question.endsWith(OF_A_WORD);
  const quoted = [...question.matchAll(/"([^"]+)"/g)].map((match) => match[1]);
  const items = question.match(/^"[^"]+":$/gm);
  if (items) return items.map((item) => `${item} ${verdictOn(item)}`).join("\n");
  if (/^List single/m.test(question)) return "engage, enlist";
  if (/^List synonyms/m.test(question)) return "couch, furniture";
  if (/^List /m.test(question)) return "take on, bring in, blow up";
  if (/^(Write a sentence|Another)/m.test(question))
    return `|| ${isNominal ? `That is the ${quoted.at(-1)} one.` : sentenceWith(quoted.at(-1) ?? "")}`;
  if (question.includes("\nConcepts, each")) return /^ *POLISH\b/m.test(question) ? "same as POLISH" : "none";
  if (/^"[^"]+" in:\n/.test(question)) return "to rub until bright | = polish | < rub";
  if (/^"[^"]+" in: /.test(question)) return "polish, rub";
  if (question.includes("Write one general rule")) return "Answer No when the object is of another kind.";
  if (question.includes("Lesson:")) return "Answer No when the expression's object is of another kind.";
  return verdictOn(question);
}

/** The last message. Only the first tells a question about a noun or an adjective, so a mark is added for that. */
function questionIn({ messages }: Body) {
  return messages.at(-1)?.content + (messages[0]?.content.includes("established synonym") ? OF_A_WORD : "");
}

export const completion = (content: string, extra = {}) => ({
  choices: [{ message: { role: "assistant", content }, finish_reason: "stop", ...extra }],
  usage: { prompt_tokens: 10, completion_tokens: 2 },
});

/**
 * An OpenAI-compatible endpoint on loopback. `script` returns a reply's text, or {status, body, headers}, or nothing
 * if it has dealt with the response itself. `models` is what it lists, and `seen` has every request's path and headers.
 */
export async function scriptedEndpoint(script: Script = sensible) {
  const endpoint = {
    requests: [] as Body[],
    seen: [] as object[],
    models: undefined as string[] | undefined,
    script,
    url: "",
  };
  const server = createServer(async (request, response) => {
    endpoint.seen.push({ path: request.url, headers: request.headers });
    if (request.method === "GET")
      return response
        .writeHead(endpoint.models ? 200 : 404, { "content-type": "application/json" })
        .end(JSON.stringify({ data: endpoint.models?.map((id) => ({ id })) }));
    const body = (await json(request).catch(() => undefined)) as Body | undefined;
    if (!body) return;
    endpoint.requests.push(body);
    const answer = await endpoint.script(questionIn(body), { body, response });
    if (answer === undefined) return;
    const {
      status = 200,
      headers = {},
      body: reply,
    } = typeof answer === "string" ? { body: completion(answer) } : answer;
    response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(reply));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  later(() => server.close().closeAllConnections());
  endpoint.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
  return endpoint;
}

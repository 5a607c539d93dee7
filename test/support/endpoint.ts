import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { later } from "./cleanup.js";

const WRONG = /blow up|take off/;

/** What a sensible model might say to each of the prompts. */
export function sensible(question) {
  const quoted = [...question.matchAll(/"([^"]+)"/g)].map((match) => match[1]);
  if (question.includes("List single")) return "engage, enlist";
  if (/^List /m.test(question)) return "take on, bring in, blow up";
  if (/Expression:|^Another/.test(question))
    return `|| They will ${quoted.at(-1)}${question.includes("back off") ? "" : " a clerk"}.`;
  if (question.startsWith("Write three"))
    return `I apologize. || They will ${quoted[0]} a clerk. || We ${quoted[0]} a cook.`;
  if (question.startsWith("In which"))
    return WRONG.test(question) ? "none" : `|| They will ${quoted[0]} a clerk. || An invented sentence.`;
  if (/^"[^"]+" in: /.test(question)) return "polish, rub";
  if (question.includes('", meaning "')) return `${quoted[0]} at something`;
  if (question.includes("Write one general rule")) return "Answer No when the object is of another kind.";
  if (question.includes("Lesson:")) return "Answer No when the expression's object is of another kind.";
  return WRONG.test(question) ? "No" : "Yes";
}

export const completion = (content, extra = {}) => ({
  choices: [{ message: { role: "assistant", content }, finish_reason: "stop", ...extra }],
  usage: { prompt_tokens: 10, completion_tokens: 2 },
});

/**
 * An OpenAI-compatible endpoint on loopback. `script` returns a reply's text, or {status, body, headers}, or nothing
 * if it has dealt with the response itself.
 */
export async function scriptedEndpoint(script = sensible) {
  const endpoint = { requests: [], script, url: "" };
  const server = createServer(async (request, response) => {
    const body = await json(request).catch(() => undefined);
    if (!body) return;
    endpoint.requests.push(body);
    const answer = await endpoint.script(body.messages.at(-1).content, { body, response });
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
  endpoint.url = `http://127.0.0.1:${server.address().port}/v1`;
  return endpoint;
}

import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { later } from "./cleanup.js";

const WRONG = /blow up|take off|"furniture"/;

const verdictOn = (text) => (WRONG.test(text) ? "No" : "Yes");

/** "take on X" in a sentence. */
export const sentenceWith = (pattern) =>
  `They will ${pattern.replace("X's", "the clerk's").replace("to do X", "to leave").replace("X", "a clerk").replace("Y", "it")}.`;

/** What a sensible model might say to each of the prompts. */
export function sensible(question) {
  const quoted = [...question.matchAll(/"([^"]+)"/g)].map((match) => match[1]);
  const items = question.match(/^"[^"]+":$/gm);
  if (items) return items.map((item) => `${item} ${verdictOn(item)}`).join("\n");
  if (question.includes("List single")) return "engage, enlist";
  if (/^List established (nouns|adjectives)/m.test(question)) return "couch, furniture";
  if (/^Word: /m.test(question)) return `|| That is the ${quoted.at(-1)} one.`;
  if (/^List /m.test(question)) return "take on, bring in, blow up";
  if (/Expression:|^Another/.test(question)) return `|| ${sentenceWith(quoted.at(-1))}`;
  if (question.startsWith("Write three"))
    return `I apologize. || They will ${quoted[0]} a clerk. || We ${quoted[0]} a cook.`;
  if (question.startsWith("In which"))
    return WRONG.test(question) ? "none" : `|| They will ${quoted[0]} a clerk. || An invented sentence.`;
  if (/^"[^"]+" in: /.test(question)) return "polish, rub";
  if (question.includes("Write one general rule")) return "Answer No when the object is of another kind.";
  if (question.includes("Lesson:")) return "Answer No when the expression's object is of another kind.";
  return verdictOn(question);
}

/** The last message. A request for proposals has its instruction in the first, so that is added. */
function questionIn({ messages }) {
  const [instruction] = /List (single|established).*/.exec(messages[0].content) ?? [];
  return [messages.at(-1).content, instruction].filter(Boolean).join("\n");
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
  endpoint.url = `http://127.0.0.1:${server.address().port}/v1`;
  return endpoint;
}

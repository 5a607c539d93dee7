// An endpoint on loopback that replays recorded replies. docs/evaluation.md says how to run it.
import { appendFileSync, existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { z } from "zod";
import { digest } from "../common/collections.js";
import { parseJsonLines } from "../common/json.js";
import type { Message } from "../models/model.js";

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: { port: { type: "string", default: "8099" }, unanswered: { type: "string" } },
});
const [file = ""] = positionals;
const recordSchema = z.object({ prompt: z.string(), reply: z.string() });
function read(): Map<string, string> {
  const isNew = options.unanswered && !existsSync(file);
  const records = isNew ? [] : parseJsonLines(readFileSync(file), recordSchema, file);
  return new Map(records.map(({ prompt, reply }) => [prompt, reply]));
}
let replies = read();
if (options.unanswered) setInterval(() => (replies = read()), 1000);

/** With --unanswered, a new prompt is written to that file, and waits until its reply is added to the recorded ones. */
async function replyTo(messages: Message[]): Promise<string | undefined> {
  const prompt = digest(messages);
  if (replies.has(prompt) || !options.unanswered) return replies.get(prompt);
  appendFileSync(options.unanswered, `${JSON.stringify({ prompt, messages })}\n`);
  while (!replies.has(prompt)) await sleep(500);
  return replies.get(prompt);
}

createServer(async (request, response) => {
  const content = await replyTo(((await json(request)) as { messages: Message[] }).messages);
  const body = content
    ? { choices: [{ message: { role: "assistant", content }, finish_reason: "stop" }] }
    : { error: { message: "No reply was recorded for this prompt. Record again, with --unanswered." } };
  response.writeHead(content ? 200 : 404, { "content-type": "application/json" }).end(JSON.stringify(body));
}).listen(Number(options.port), "127.0.0.1");

// Whole runs against stand-ins that send what each service is documented or reported to send.
import { setTimeout as sleep } from "node:timers/promises";
import PQueue from "p-queue";
import { Agent, getGlobalDispatcher, setGlobalDispatcher } from "undici";
import { expect, onTestFinished, test } from "vitest";
import { executeRun } from "../../runs/execute.js";
import { reportOf } from "../../runs/report.js";
import { completion, scriptedEndpoint, sensible } from "../support/endpoint.js";
import { run, starterWorkspace, variablesFor } from "../support/workspace.js";

const SEEDS = ["HIRE-V1", "POSTPONE-V1", "BUY-V1"];
const accepted = ({ db }) =>
  db.column("SELECT words || ' ' || concept FROM entries WHERE status = 'pending' ORDER BY 1");
const failure = (status, error) => ({ status, body: { error } });

async function against(script, settings = {}, seeds = SEEDS) {
  const endpoint = await scriptedEndpoint(script);
  const workspace = starterWorkspace(variablesFor(endpoint));
  return { endpoint, workspace, ...(await run(workspace, seeds, settings)) };
}
const clean = accepted((await against(sensible)).workspace);

test.each([
  [
    "OpenRouter",
    failure(403, {
      code: 403,
      message: 'm requires moderation on OpenAI. Your input was flagged for "violence".',
      metadata: { reasons: ["violence"], flagged_input: "temperature", provider_name: "OpenAI", model_slug: "m" },
    }),
  ],
  ["Azure", failure(400, { code: "content_filter", param: "prompt", message: "The response was filtered." })],
  ["Gemini", { body: { choices: [{ index: 0, finish_reason: "content_filter: PROHIBITED_CONTENT" }] } }],
])("a candidate that the filter of %s blocks is the only loss", async (_, blocked) => {
  const { report, workspace } = await against((question) =>
    question.includes('"bring in') ? blocked : sensible(question),
  );
  expect(report).toMatchObject({ status: "done", done: 3, unreadable: 3 });
  expect(accepted(workspace)).toEqual(clean.filter((entry) => !entry.startsWith("bring in")));
});

const quota = (quotaId, retryDelay) => ({
  status: 429,
  body: [
    {
      error: {
        code: 429,
        message: "You exceeded your current quota, please check your plan and billing details.",
        status: "RESOURCE_EXHAUSTED",
        details: [
          { "@type": "type.googleapis.com/google.rpc.QuotaFailure", violations: [{ quotaId }] },
          { "@type": "type.googleapis.com/google.rpc.RetryInfo", retryDelay },
        ],
      },
    },
  ],
});

test.each([
  [
    "LM Studio without /v1",
    { body: { error: "Unexpected endpoint or method. (POST /chat/completions)" } },
    /Unexpected endpoint.*OPENAI_BASE_URL/,
  ],
  ["a path that is not there", { status: 404, body: "404 page not found" }, /not an OpenAI-compatible endpoint/],
  [
    "Anthropic without credit",
    failure(400, {
      type: "invalid_request_error",
      message: "Your credit balance is too low to access the Anthropic API.",
    }),
    /no quota left.*credit balance/,
  ],
  ["Gemini's daily quota", quota("GenerateRequestsPerDayPerProjectPerModel-FreeTier", "9s"), /Today's quota/],
  [
    "a wait of an hour",
    { ...failure(429, { message: "Slow down" }), headers: { "retry-after": "3600" } },
    /Resume in 60 min/,
  ],
  ["a region that is not served", failure(403, { message: "Country not supported" }), /does not allow.*Country/],
])("%s stops the run with its cause, and Resume misses no seed", async (_, answer, cause) => {
  const { report, endpoint, workspace, id } = await against(() => answer);
  expect(report).toMatchObject({ status: "stopped", failed: 0, waiting: 3, message: expect.stringMatching(cause) });
  endpoint.script = sensible;
  await executeRun(workspace, id);
  expect([reportOf(workspace.db, id).done, accepted(workspace)]).toEqual([3, clean]);
});

test("every request waits out Gemini's retryDelay, and no seed fails", async () => {
  const WINDOW_MS = 700;
  let [opened, used, refused, windows] = [0, 0, 0, 0];
  const { report, workspace } = await against((question) => {
    if (Date.now() >= opened + WINDOW_MS) [opened, used, windows] = [Date.now(), 0, windows + 1];
    if (++used <= 8) return sensible(question);
    refused++;
    return quota("GenerateRequestsPerMinutePerProjectPerModel-FreeTier", `${WINDOW_MS / 1000}s`);
  });
  expect([report.done, accepted(workspace)]).toEqual([3, clean]);
  expect(refused).toBeLessThanOrEqual(4 * windows);
});

test("thoughts that Gemini counts only in the total count toward the limit", async () => {
  const usage = { prompt_tokens: 10, completion_tokens: 2, total_tokens: 1012 };
  const { report, endpoint } = await against((question) => ({ body: { ...completion(sensible(question)), usage } }), {
    maxTokens: 3000,
    concurrency: 1,
  });
  expect([report.status, report.inputTokens + report.outputTokens, endpoint.requests.length]).toEqual([
    "stopped",
    3036,
    3,
  ]);
});

const thinkingAloud = (question, { max_tokens }) => ({
  body:
    max_tokens > 2000
      ? completion("", { message: { content: sensible(question), reasoning: "Hm." } })
      : completion("", { message: { content: "", reasoning: "Hm" }, finish_reason: "length" }),
});

test.each([
  ["Ollama", ["none"], "", "none"],
  ["o4-mini", ["low"], "Unsupported value: 'reasoning_effort' does not support this value.", "low"],
  ["Gemma at Google", [], "Thinking budget is not supported for this model.", undefined],
  ["a server that gives no reason", [], "Bad request", undefined],
])("%s is asked to think as little as it can", async (_, taken, message, effort) => {
  const { endpoint, workspace } = await against((question, { body }) => {
    if (body.reasoning_effort && !taken.includes(body.reasoning_effort)) return failure(400, { message });
    return body.reasoning_effort === "none" ? sensible(question) : thinkingAloud(question, body);
  });
  expect([endpoint.requests.at(-1).reasoning_effort, accepted(workspace)]).toEqual([effort, clean]);
});

test("a model that does not think is sent no reasoning_effort", async () => {
  const { endpoint } = await against(sensible, {}, ["HIRE-V1"]);
  expect(endpoint.requests.filter((body) => "reasoning_effort" in body)).toEqual([]);
});

test("Gemma's thoughts are passed over", async () => {
  const { workspace } = await against((question) => `<thought>No, wait: "x": No</thought>${sensible(question)}`);
  expect(accepted(workspace)).toEqual(clean);
});

test("a run none of whose verdicts can be read is not done", async () => {
  const { report } = await against((question) => (/^List /m.test(question) ? sensible(question) : "Hm, hard to say"));
  expect(report).toMatchObject({ status: "failed", failed: 3 });
});

test("the wait in the queue of a server that takes one request at a time is no timeout", async () => {
  const slot = new PQueue({ concurrency: 1 });
  const endpoint = await scriptedEndpoint((question) => slot.add(() => sleep(150, sensible(question))));
  const { environment } = starterWorkspace(variablesFor(endpoint));
  const model = environment.models(environment.runSettings({ timeout: 1.5 })).validate;
  const request = { messages: [{ role: "user", content: "Is it?" }], maxTokens: 4 };
  const replies = await Promise.all(Array.from({ length: 16 }, () => model.ask(request)));
  expect(replies.map(({ text }) => text)).toEqual(Array(16).fill("Yes"));
});

test("a model that is always slower than the timeout stops the run, and fails no seed", async () => {
  const { report } = await against(() => undefined, { timeout: 0.05 }, [...SEEDS, "GUESS-V1", "FIND-V1"]);
  expect(report).toMatchObject({ status: "stopped", failed: 0, message: expect.stringMatching(/Raise the timeout/) });
});

test("only our own timeout cuts off a slow server", async () => {
  const usual = getGlobalDispatcher();
  onTestFinished(() => setGlobalDispatcher(usual));
  setGlobalDispatcher(new Agent({ headersTimeout: 1 })); // in place of its 300 s; its clock ticks about once a second
  const endpoint = await scriptedEndpoint(() => sleep(2000, "Yes"));
  const { environment } = starterWorkspace(variablesFor(endpoint));
  const request = { messages: [{ role: "user", content: "Is it?" }], maxTokens: 4 };
  const plain = fetch(endpoint.url, { method: "POST", body: JSON.stringify(request) }).catch(({ cause }) => cause.code);
  const { text } = await environment.models(environment.runSettings()).validate.ask(request);
  expect([text, await plain]).toEqual(["Yes", "UND_ERR_HEADERS_TIMEOUT"]);
});

test.each(["", "/chat/completions"])("Azure's address %j keeps its query after the path", async (path) => {
  const endpoint = await scriptedEndpoint();
  const base = `${new URL(endpoint.url).origin}/openai/deployments/mini`;
  const workspace = starterWorkspace({
    OPENAI_BASE_URL: `${base}${path}?api-version=2024-10-21`,
    OPENAI_API_KEY: "sk-k",
  });
  await workspace.environment.findModels();
  const { report } = await run(workspace, ["HIRE-V1"]);
  expect([report.done, report.settings.model]).toEqual([1, "mini"]);
  expect(endpoint.seen[0]).toMatchObject({
    path: "/openai/deployments/mini/chat/completions?api-version=2024-10-21",
    headers: { "api-key": "sk-k" },
  });
});

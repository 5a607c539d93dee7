import { expect, test } from "vitest";
import { EndpointModel } from "../../models/endpoint.js";
import { readOdds } from "../../models/read.js";
import { Service } from "../../models/service.js";
import { completion, scriptedEndpoint } from "../support/endpoint.js";
import { freePort } from "../support/programs.js";

const request = {
  step: "validate",
  prompt: "test",
  messages: [{ role: "user", content: "Is it?" }],
  maxTokens: 4,
  temperature: 0,
  yesNo: true,
};
const modelAt = (baseUrl, timeoutMs = 20_000) =>
  new EndpointModel("m", new Service({ address: baseUrl, credentials: { apiKey: "sk-secret-key" } }), timeoutMs);
const failure = (status, error, headers = {}) => ({ status, headers, body: { error } });

test.each([
  [
    failure(401, { message: "Wrong key sk-secret-key" }),
    { severity: "fatal", message: expect.stringMatching(/refused the API key/) },
  ],
  [
    failure(429, { message: "Pay up", code: "insufficient_quota" }),
    { severity: "fatal", message: expect.stringMatching(/no quota/) },
  ],
  [failure(404, { message: "No model" }), { severity: "fatal" }],
  [failure(429, { message: "Slow down" }, { "retry-after": "2" }), { severity: "transient", waitMs: 2000 }],
  [
    failure(500, { message: "Bad luck, sk-secret-key" }),
    { severity: "transient", message: expect.stringMatching(/Bad luck, \[key\]/) },
  ],
  [failure(400, { message: "Too long" }), { severity: "request" }],
  [{ body: {} }, { severity: "transient" }],
])("%j is told plainly", async (answer, expected) => {
  const { url } = await scriptedEndpoint(() => answer);
  await expect(modelAt(url).ask(request)).rejects.toMatchObject(expected);
});

test("the timeout covers a body that never ends", async () => {
  const { url } = await scriptedEndpoint(
    (_, { response }) => void response.writeHead(200, { "content-type": "application/json" }).write("{"),
  );
  await expect(modelAt(url, 200).ask(request)).rejects.toThrow(/did not answer within/);
});

test("a server that is not there is unreachable", async () => {
  await expect(modelAt(`http://127.0.0.1:${await freePort()}/v1`).ask(request)).rejects.toMatchObject({
    holdUp: "unreachable",
  });
});

test("parameters that a model refuses are given up, once", async () => {
  const endpoint = await scriptedEndpoint((_, { body }) => {
    const refused = ["max_tokens", "temperature", "logprobs"].find((name) => name in body);
    return refused ? failure(400, { message: `Unsupported parameter: '${refused}'` }) : "Yes";
  });
  const model = modelAt(endpoint.url);
  expect([(await model.ask(request)).text, (await model.ask(request)).text]).toEqual(["Yes", "Yes"]);
  expect(endpoint.requests).toHaveLength(5);
  expect(endpoint.requests[4]).toHaveProperty("max_completion_tokens");
});

test("one passing refusal does not give up log-probabilities", async () => {
  const endpoint = await scriptedEndpoint(() => (endpoint.requests.length === 1 ? failure(400, {}) : "Yes"));
  const model = modelAt(endpoint.url);
  await model.ask(request);
  await model.ask(request);
  expect(endpoint.requests.map(({ logprobs }) => !!logprobs)).toEqual([true, false, true, true]);
  expect(model.adaptations()).toEqual([]);
});

test("token probabilities become the odds of yes", async () => {
  const top_logprobs = Object.entries({ Yes: 0.6, " yes": 0.2, No: 0.1 }).map(([token, probability]) => ({
    token,
    logprob: Math.log(probability),
  }));
  const { url } = await scriptedEndpoint(() => ({
    body: completion("Yes", { logprobs: { content: [{ top_logprobs }] } }),
  }));
  expect((await modelAt(url).ask(request)).odds).toBeCloseTo(Math.log(8), 3);
});

const tokens = (...pairs) => ({
  logprobs: {
    content: pairs.map(([token, top]) => ({
      token,
      top_logprobs: Object.entries(top ?? { [token]: 1 }).map(([token, p]) => ({ token, logprob: Math.log(p) })),
    })),
  },
});
const cutOff = (text) => ({ body: completion(text, { finish_reason: "length" }) });
const viaOpenRouter = (message) =>
  failure(400, {
    message: "Provider returned error",
    code: 400,
    metadata: { raw: JSON.stringify({ error: { message } }) },
  });
const fromGemini = (message) => ({
  status: 400,
  body: [{ error: { code: 400, message, status: "INVALID_ARGUMENT" } }],
});
const thinker =
  (opening, closing) =>
  (_, { body }) =>
    body.max_tokens > 100 ? `${opening}No, wait. It fits.${closing}\n\nYes` : cutOff(`${opening}No, wait`);

test.each([
  [
    "Gemini's list",
    (_, { body }) => (body.logprobs ? fromGemini('Invalid JSON payload received. Unknown name "logprobs"') : "Yes"),
    /log-probabilities/,
  ],
  [
    "Gemini's capital",
    (_, { body }) => (body.logprobs ? fromGemini("Logprobs is not enabled for models/gemini-2.5-flash") : "Yes"),
    /log-probabilities/,
  ],
  ["a refusal without a reason", (_, { body }) => (body.logprobs ? failure(400, {}) : "Yes"), /log-probabilities/],
  ["a floor of 16 tokens", (_, { body }) => (body.max_tokens < 16 ? viaOpenRouter("Too few") : "Yes"), /^$/],
  [
    "a higher floor",
    (_, { body }) =>
      body.max_tokens < 50 ? viaOpenRouter("Invalid 'max_output_tokens': Expected a value >= 50, but got 16.") : "Yes",
    /at least 50 tokens/,
  ],
  [
    "no system role",
    (_, { body }) => (body.messages.length > 1 ? fromGemini("Developer instruction is not enabled") : "Yes"),
    /system message/,
  ],
  ["thoughts in tags", thinker("<think>", "</think>"), /thinks/],
  ["thoughts with only a closing tag", thinker("", "</think>"), /thinks/],
  ["hidden thoughts", (_, { body }) => (body.max_tokens > 100 ? "Yes" : cutOff(null)), /thinks/],
  [
    "thoughts in a small context",
    (question, sent) =>
      sent.body.max_tokens > 2048
        ? { status: 400, body: { object: "error", message: "The maximum context length is 2048 tokens." } }
        : thinker("", "</think>")(question, sent),
    /2000 more tokens/,
  ],
  [
    "content in parts",
    () => ({
      body: completion([
        { type: "thinking", thinking: [] },
        { type: "text", text: "Y" },
        { type: "text", text: "es" },
      ]),
    }),
    /^$/,
  ],
])("a service with %s answers, and then needs one request a question", async (_, script, adapted) => {
  const endpoint = await scriptedEndpoint(script);
  const model = modelAt(endpoint.url);
  const ask = () =>
    model.ask({ ...request, messages: [{ role: "system", content: "Be brief." }, ...request.messages] });
  expect(await Promise.all([ask(), ask()])).toMatchObject(Array(2).fill({ text: "Yes", finish: "done" }));
  expect(model.adaptations().join(" ")).toMatch(adapted);
  const sent = endpoint.requests.length;
  await ask();
  expect(endpoint.requests).toHaveLength(sent + 1);
});

test.each([
  [viaOpenRouter("The moon is full"), "request", /answered 400 The moon is full\.$/],
  [fromGemini("API key not valid. Please pass a valid API key."), "fatal", /refused the API key/],
  [failure(400, { message: "gpt-9 is not a valid model ID" }), "fatal", /has no model "m"/],
  [{ status: 422, body: { detail: "Try less" } }, "request", /Try less/],
  [failure(200, { code: 429, message: "Busy upstream" }), "transient", /Busy upstream/],
  [{ body: completion("Y", { error: { code: 502, message: "Provider left" } }) }, "transient", /Provider left/],
])("the reason in %j is passed on", async (answer, severity, message) => {
  const model = modelAt((await scriptedEndpoint(() => answer)).url);
  await expect(model.ask(request)).rejects.toMatchObject({ severity, message: expect.stringMatching(message) });
  expect(model.adaptations()).toEqual([]);
});

test("a wordy model is asked only once whether it thinks", async () => {
  const endpoint = await scriptedEndpoint((question) => (question === "Is it?" ? cutOff("No, because the") : "Yes"));
  const model = modelAt(endpoint.url);
  for (const _ of [1, 2]) expect(readOdds(await model.ask(request))).toBeLessThan(0);
  expect([endpoint.requests.length, model.adaptations()]).toEqual([3, []]);
});

test("a thought that never ends is no answer", async () => {
  const { url } = await scriptedEndpoint((question) => (question === "Is it?" ? cutOff("No, wait") : "Hm.</think>Yes"));
  expect(await modelAt(url).ask(request)).toMatchObject({ text: "", finish: "cut-off" });
});

test.each([
  ["<think>No?</think>Yes", tokens(["No", { No: 0.9, Yes: 0.01 }]), 9],
  ["Yes", tokens(["No", { No: 0.9, Yes: 0.01 }]), 9],
  ["Yes?</think>Yes", tokens(["Yes", { Yes: 0.99, No: 0.0001 }], ["?"]), 9],
  ["No?</think>\nYes", tokens(["No"], ["?"], ["</think>"], ["\n"], ["Yes", { Yes: 0.75, No: 0.25 }]), 3],
  ["**Yes**", tokens(["**"], ["Yes", { Yes: 0.8, No: 0.2 }], ["**"]), 4],
])("the odds of %j are those of its visible answer", async (text, logprobs, odds) => {
  const { url } = await scriptedEndpoint(() => ({ body: completion(text, logprobs) }));
  expect(readOdds(await modelAt(url).ask(request))).toBeCloseTo(Math.log(odds), 2);
});

test("a redirect is followed without the key, and not at all for an address that has no credentials", async () => {
  const moved = await scriptedEndpoint(() => "Yes");
  const headers = { location: `${moved.url}/chat/completions` };
  const { url } = await scriptedEndpoint(() => ({ status: 307, headers, body: {} }));
  expect(await modelAt(url).ask(request)).toMatchObject({ text: "Yes" });
  expect(JSON.stringify(moved.seen)).not.toContain("sk-secret-key");
  const anonymous = new EndpointModel("m", new Service({ address: url }), 20_000);
  await expect(anonymous.ask(request)).rejects.toMatchObject({ severity: "fatal" });
  expect(moved.requests).toHaveLength(1);
});

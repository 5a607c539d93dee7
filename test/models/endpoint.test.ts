import { expect, test } from "vitest";
import { EndpointModel } from "../../models/endpoint.js";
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
  new EndpointModel({ name: "m", apiKey: "sk-secret-key", baseUrl, timeoutMs });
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
    unreachable: true,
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

test("a model that thinks aloud is given room to, and its thoughts are dropped", async () => {
  const { url } = await scriptedEndpoint((_, { body }) =>
    body.max_tokens > 100 ? "<think>Yes?</think> No" : { body: completion("<think>Yes", { finish_reason: "length" }) },
  );
  const model = modelAt(url);
  expect([await model.ask(request), await model.ask(request)]).toMatchObject([
    { text: "", finish: "cut-off" },
    { text: "No", finish: "done" },
  ]);
});

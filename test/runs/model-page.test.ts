import { readFileSync } from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";
import { reportOf } from "../../runs/report.js";
import { Site } from "../../server/site.js";
import { startOffer } from "../../server/start-offer.js";
import { folder } from "../support/cleanup.js";
import { scriptedEndpoint } from "../support/endpoint.js";
import { lexwright } from "../support/programs.js";
import { served } from "../support/site.js";
import { run, starterWorkspace } from "../support/workspace.js";

const listing = async (models, script) => Object.assign(await scriptedEndpoint(script), { models });

test.each([
  [["qwen3", "text-embedding-nomic-embed-text-v1.5"], "qwen3"],
  [["gpt-4.1", "gpt-4.1-mini"], "gpt-4.1-mini"],
  [undefined, "gpt-4.1-mini"],
])("an endpoint that lists %j has the default %s", async (models, expected) => {
  const { environment } = starterWorkspace({ OPENAI_BASE_URL: (await listing(models)).url });
  await environment.findModels();
  expect(environment.runSettings().model).toBe(expected);
});

test("an endpoint with several models has them named, and one can be chosen for good", async () => {
  const endpoint = await listing(["qwen3", "gemma3"]);
  const workspace = starterWorkspace({ OPENAI_BASE_URL: endpoint.url });
  const variables = { OPENAI_BASE_URL: endpoint.url, LEXWRIGHT_WORKSPACE: workspace.directory };
  expect((await lexwright(["learn", "HIRE-V1"], variables)).stderr).toMatch(/has gemma3 and qwen3. Choose one/);
  const site = await served(workspace);
  expect((await site.get("/runs/new?seed=HIRE-V1")).text).toMatch(/has gemma3 and qwen3.* Start without a model/);
  await lexwright(["models", "use", "qwen3"], variables);
  expect((await site.get("/model")).text).toContain(`New runs use qwen3 at ${new URL(endpoint.url).host}`);
});

test("a mistyped model's message names those that there are", async () => {
  const endpoint = await listing(["qwen3"], () => ({
    status: 404,
    body: { error: { message: "model 'qwen' not found" } },
  }));
  const { report } = await run(starterWorkspace({ OPENAI_BASE_URL: endpoint.url }), ["HIRE-V1"], { model: "qwen" });
  expect(report.message).toMatch(/has no model "qwen".* It has qwen3\./);
});

test("an address from the page is listed, tested, used and resumed at, and is sent no secret", async () => {
  for (const name of ["OPENAI_API_KEY", "OPENAI_ADMIN_KEY", "OPENAI_ORG_ID"]) vi.stubEnv(name, "sk-secret");
  vi.stubEnv("OPENAI_CUSTOM_HEADERS", "X-Token: sk-secret");
  onTestFinished(() => vi.unstubAllEnvs());
  const [own, typed] = [await scriptedEndpoint(), await listing(["qwen3"])];
  const workspace = starterWorkspace({ OPENAI_BASE_URL: own.url, OPENAI_API_KEY: "sk-secret" });
  const site = await served(workspace);
  const form = { place: "address", endpoint: typed.url, model: "qwen3" };
  expect((await site.post("/model", `${new URLSearchParams(form)}&then=list`)).html).toContain(
    "<option selected>qwen3",
  );
  expect((await site.post("/model", `${new URLSearchParams(form)}&then=test`)).text).toContain("The model works");
  expect((await site.post("/model", form)).text).toContain(`New runs use qwen3 at ${new URL(typed.url).host}`);
  await site.post("/runs", { seeds: "HIRE-V1", maxTokens: "1" });
  await expect.poll(() => reportOf(workspace.db, 1).status).toBe("stopped");
  await site.post("/model", { place: "environment", model: "other" });
  await site.post("/runs/1/status", { action: "resume", maxTokens: "" });
  await expect.poll(() => reportOf(workspace.db, 1).status).toBe("done");
  expect(own.requests).toEqual([]);
  expect(JSON.stringify(typed.seen)).not.toMatch(/secret|authorization/);

  await run(workspace, ["HIRE-V1"]);
  expect(own.seen.at(-1).headers.authorization).toBe("Bearer sk-secret");
  expect(readFileSync(workspace.settings.path, "utf8") + (await site.get("/model")).html).not.toContain("secret");
});

test("a key without an address does not go to the address that a shared workspace holds", async () => {
  const stored = await scriptedEndpoint(() => ({ status: 401, body: {} }));
  const workspace = starterWorkspace({ OPENAI_API_KEY: "sk-secret" });
  await workspace.settings.update((settings) => Object.assign(settings, { model: "m", endpoint: stored.url }));
  const { report } = await run(workspace, ["HIRE-V1"]);
  expect(report.message).toMatch(/A key goes only to the address in OPENAI_BASE_URL/);
  expect(JSON.stringify(stored.seen)).not.toContain("secret");
});

test.each([
  ["localhost:11434", /not an address/],
  ["http://ada:secret@localhost/v1", /no password/],
  ["http://localhost/v1?key=secret", /no query/],
  ["", /Give the server's address/],
])("the address %j is not saved", async (endpoint, problem) => {
  const workspace = starterWorkspace();
  const { status, text } = await (await served(workspace)).post("/model", { place: "address", endpoint, model: "m" });
  expect([status, text, workspace.environment.chosen()]).toEqual([422, expect.stringMatching(problem), {}]);
});

test("a run is offered without a model before a download or a long wait, and not otherwise", async () => {
  const embedded = new Site(starterWorkspace({ LEXWRIGHT_MODELS: folder() }));
  expect(await startOffer(embedded, { words: 1 })).toMatchObject({ download: "6.2 GB", without: { seconds: 1 } });
  expect(embedded.settings({}, "none").model).toBe("none");
  const remote = new Site(starterWorkspace({ OPENAI_BASE_URL: (await scriptedEndpoint()).url }));
  expect((await startOffer(remote, { words: 1 })).without).toBeUndefined();
  expect((await startOffer(remote, { words: 50 })).without).toMatchObject({ seeds: 50 });
});

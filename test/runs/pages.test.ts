import { once } from "node:events";
import { get } from "node:http";
import { expect, test } from "vitest";
import { reportOf } from "../../runs/report.js";
import { createRun, getRun, recentRuns } from "../../runs/store.js";
import { folder } from "../support/cleanup.js";
import { scriptedEndpoint, sensible } from "../support/endpoint.js";
import { lexwright } from "../support/programs.js";
import { chromiumPath, openBrowser, served } from "../support/site.js";
import { starterWorkspace, variablesFor } from "../support/workspace.js";

const refusal = (status, message) => ({ status, body: { error: { message } } });

async function setUp(script = sensible) {
  const endpoint = await scriptedEndpoint(script);
  const workspace = starterWorkspace(variablesFor(endpoint));
  const reaches = (expected) => expect.poll(() => reportOf(workspace.db, 1)).toMatchObject(expected);
  return { endpoint, workspace, reaches, site: await served(workspace) };
}

test("a form that is sent twice starts one run, and a second Pause or Cancel is no error", async () => {
  const { site, workspace } = await setUp(() => undefined);
  const started = [await site.post("/runs", { seeds: "HIRE-V1" }), await site.post("/runs", { seeds: "HIRE-V1" })];
  expect(started.map(({ path }) => path)).toEqual(["/runs/1", "/runs/1"]);
  for (const action of ["pause", "pause", "resume", "resume", "cancel", "cancel"])
    expect((await site.post("/runs/1/status", { action })).status, action).toBe(200);

  const quick = { seeds: "HIRE-V1", model: "none", formId: "a" };
  await site.post("/runs", quick);
  await expect.poll(() => getRun(workspace.db, 2).status).toBe("done");
  expect((await site.post("/runs", quick)).path).toBe("/runs/2");
  expect((await site.post("/runs", { ...quick, formId: "b" })).path).toBe("/runs/3");
});

const knowsNoTypo = (question, { body }) =>
  body.model === "typo" ? refusal(404, "No such model") : sensible(question);

test("a mistyped validating model can be mended on the run's page", async () => {
  const { site, reaches } = await setUp(knowsNoTypo);
  await site.post("/runs", { seeds: "HIRE-V1", validate: "typo" });
  await reaches({ status: "stopped" });
  const { html, text } = await site.get("/runs/1");
  expect(html).toContain('name="validate" value="typo"');
  expect(text).toMatch(/has no model "typo"/);
  const refused = await site.post("/runs/1/status", { action: "resume", validate: "better", maxTokens: "-1" });
  expect(refused).toMatchObject({ status: 422, html: expect.stringMatching(/most tokens that.*value="better"/s) });
  await site.post("/runs/1/status", { action: "resume", validate: "" });
  await reaches({ status: "done", done: 1 });
});

test("a mistyped validating model can be mended on the command line", async () => {
  const { endpoint, workspace } = await setUp(knowsNoTypo);
  const variables = { ...variablesFor(endpoint), LEXWRIGHT_WORKSPACE: workspace.directory };
  createRun(workspace.db, [{ seed: "HIRE-V1" }], workspace.environment.runSettings({ steps: { validate: "typo" } }));
  const { stderr, code } = await lexwright(["runs", "resume", "1", "--validate-model", "right"], variables);
  expect([code, getRun(workspace.db, 1).settings.steps], stderr).toEqual([0, { validate: "right" }]);
});

test("a run in which every seed fails shows as failed", async () => {
  const { site, reaches } = await setUp(() => refusal(400, "Not today"));
  await site.post("/runs", { seeds: "HIRE-V1\nBUY-V1" });
  await reaches({ status: "failed", failed: 2 });
  expect((await site.get("/runs/1")).text).toMatch(/Run 1 failed .* Retry the failed seeds .* Not today/);
});

test("while the endpoint answers 500 the page says so, and then no longer", async () => {
  const { site, endpoint, reaches } = await setUp(() => refusal(500, "Out of order"));
  await site.post("/runs", { seeds: "HIRE-V1" });
  await expect
    .poll(async () => (await site.get("/runs/1")).text)
    .toMatch(/running .* has failed \d+ requests? .* Out of order/);
  endpoint.script = sensible;
  await reaches({ status: "done", message: "" });
});

test("Retry on a cancelled run tries its failed seeds, and no others", async () => {
  const { site, endpoint, reaches } = await setUp((question) =>
    /"guess X"/.test(question) ? refusal(400, "No") : undefined,
  );
  await site.post("/runs", { seeds: "GUESS-V1\nBUY-V1" });
  await reaches({ failed: 1 });
  await site.post("/runs/1/status", { action: "cancel" });
  endpoint.script = sensible;
  expect((await site.post("/runs/1/status", { action: "retry" })).status).toBe(200);
  await reaches({ status: "cancelled", seeds: 2, done: 1, failed: 0, cancelled: 1 });
  for (const path of ["/runs/1", "/runs"]) expect((await site.get(path)).text).toContain("1 of 2 done, 1 cancelled");
});

test("an old run is found by page, by seed and as unfinished, and rows name their seeds", async () => {
  const { site, workspace } = await setUp();
  const add = (...seeds) =>
    createRun(
      workspace.db,
      seeds.map((seed) => ({ seed })),
      workspace.environment.runSettings(),
    );
  add("GUESS-V1", "HIRE-V1", "LET-V1", "MEASURE-V1");
  workspace.db.transaction(() => Array.from({ length: 100 }, () => add("BUY-V1")));
  workspace.db.run("UPDATE tasks SET status = 'done', model = 'scripted' WHERE run > 1");
  expect((await site.get("/runs?page=2")).text).toMatch(/Run 2 paused BUY-V1 .* Next page/);
  for (const query of ["page=3", "seed=measure", "unfinished=yes"]) {
    const { text } = await site.get(`/runs?${query}`);
    expect(text, query).toContain("Run 1 paused GUESS-V1, HIRE-V1, LET-V1 and 1 more");
    expect(text, query).not.toContain("BUY-V1");
  }
});

test("learning from all seeds that are not ready says that none is", async () => {
  const { site } = await setUp();
  expect(await site.get("/runs/new?all=1&ready=no")).toMatchObject({
    status: 422,
    text: expect.stringMatching(/none is ready/),
  });
});

test("a newcomer is told a download's size, and gets entries without it", async () => {
  const workspace = starterWorkspace({ LEXWRIGHT_MODELS: folder() });
  const site = await served(workspace);
  expect((await site.get("/runs/new?seed=HIRE-V1")).text).toMatch(/downloads 6.2 GB .* Start without a model/);
  await site.post("/runs", "seeds=HIRE-V1&model=embedded&then=none");
  await site.post("/runs/trial");
  await expect.poll(() => reportOf(workspace.db, 2)).toMatchObject({ status: "done", done: 10 });
  expect(reportOf(workspace.db, 2).notValidated).toBeGreaterThan(0);
  expect(recentRuns(workspace.db, 9).map(({ settings }) => settings.model)).toEqual(["none", "none"]);
});

test("the model is tested from the form and the command line, and nothing is stored", async () => {
  const { site, endpoint, workspace } = await setUp((question, { body }) =>
    body.logprobs ? refusal(400, "Logprobs is not enabled") : sensible(question),
  );
  const form = "seeds=HIRE-V1&then=test";
  expect((await site.post("/runs", form)).text).toMatch(/The model works .* refuses log-probabilities.* 6 of 12 /);
  const variables = { ...variablesFor(endpoint), LEXWRIGHT_WORKSPACE: workspace.directory };
  expect((await lexwright(["models", "test", "--json"], variables)).json()).toMatchObject({ works: true, right: 6 });
  expect([recentRuns(workspace.db, 1), workspace.db.count("SELECT count(*) FROM exchanges")]).toEqual([[], 0]);

  endpoint.script = () => refusal(500, "Out of order");
  expect((await site.post("/runs", form)).text).toMatch(/not ready .* Out of order/);
  expect(await lexwright(["models", "test"], variables)).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/Out of order/),
  });
});

test("the server outlives a cancelled download of every export", async () => {
  const { site } = await setUp();
  for (const name of ["leia.tar.gz", "ontolex.ttl", "entries.csv"]) {
    const [response] = await once(get(`${site.url}/exports/${name}`), "response");
    response.destroy();
    expect([response.statusCode, (await site.get("/runs")).status], name).toEqual([200, 200]);
  }
});

test.skipIf(!chromiumPath)("a double click starts one run, whose page says when the server is gone", async () => {
  const { site, workspace } = await setUp(() => undefined);
  const page = await (await openBrowser()).newPage({ baseURL: site.url });
  await page.goto("/runs/new?seed=HIRE-V1");
  await page.getByRole("button", { name: "Start" }).dblclick();
  await page.getByRole("button", { name: "Pause" }).waitFor();
  expect([recentRuns(workspace.db, 9).length, await page.locator("#offline").isVisible()]).toEqual([1, false]);
  await site.close();
  await page.getByText("Lexwright is not answering").waitFor();
});

test.skipIf(!chromiumPath)("ticks outlast a turned page and another tab, and a started run uses them up", async () => {
  const { site, workspace } = await setUp(() => undefined);
  const page = await (await openBrowser()).newPage({ baseURL: site.url });
  const tickFirst = async () => {
    const box = page.locator("[type=checkbox][name=seed]:enabled").first();
    await box.check();
    return box.getAttribute("value");
  };
  const follow = (name) =>
    Promise.all([page.waitForEvent("load"), page.getByRole("link", { name, exact: true }).click()]);
  await page.goto("/seeds?kind=all");
  const ticked = [await tickFirst()];
  await follow("Next page");
  ticked.push(await tickFirst());
  await page.goto("/seeds?word=hire");
  await page.getByText("2 ticked, 2 not on this page").waitFor();
  await page.getByRole("button", { name: "Learn from the ticked" }).click();
  await page.waitForURL("**/runs");
  await page.getByRole("button", { name: "Start", exact: true }).click();
  await page.getByRole("button", { name: "Pause" }).waitFor();
  expect(workspace.db.column("SELECT name FROM tasks ORDER BY name")).toEqual(ticked.sort());
  await page.goto("/seeds?kind=all");
  expect(await page.locator(":checked[name=seed]").count()).toBe(0);
});

test("Find narrower verbs leads to a form that starts a narrower run", async () => {
  const { site } = await setUp();
  const { html } = await site.post("/seeds/HIRE-V1", "then=narrower");
  expect(html.match(/<option value="(\w+)" selected/g)).toEqual(['<option value="narrower" selected']);
});

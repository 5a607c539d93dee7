import { get } from "node:http";
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { getEntry } from "../../review/entries.js";
import { countByStatus } from "../../review/queue.js";
import { serve } from "../../server/app.js";
import { later } from "../support/cleanup.js";
import { scriptedEndpoint } from "../support/endpoint.js";
import { lexwright, start } from "../support/programs.js";
import { addText, madeUp, pending, starterWorkspace, variablesFor } from "../support/workspace.js";

const post = (url, fields, headers = {}) =>
  fetch(url, {
    method: "POST",
    headers,
    body: new URLSearchParams(
      Object.entries(fields).flatMap(([name, value]) => [value].flat().map((item) => [name, item])),
    ),
  });

async function open(entries = 0, variables = {}) {
  const workspace = starterWorkspace(variables);
  const made = Array.from({ length: entries }, (_, index) => pending(workspace, "EMPLOY-V3", madeUp(index)));
  const { url, close } = await serve(workspace, { port: 0, host: "127.0.0.1" });
  later(close);
  return { workspace, made, url, page: async (path) => (await fetch(url + path)).text() };
}
const shown = (html) => [...html.matchAll(/name="shown" value="([^"]+)"/g)].map((match) => match[1]);

test("approve all takes the ten shown of thirty, and one undo restores them", async () => {
  const { workspace, url, page } = await open(30);
  await post(`${url}/decisions`, { action: "approve-shown", shown: shown(await page("/entries?size=10")) });
  expect(countByStatus(workspace.db)).toMatchObject({ approved: 10, pending: 20 });
  await post(`${url}/decisions/1/undo`, {});
  expect(countByStatus(workspace.db)).toMatchObject({ approved: 0, pending: 30 });
});

test.each(["score", "doubt"])("sorted by %s, a decision on one page skips nothing on the next", async (sort) => {
  const { url, page } = await open(6);
  const first = await page(`/entries?size=3&sort=${sort}`);
  await post(`${url}/decisions`, { action: "approve", entry: shown(first)[0] });
  const next = /rel="next" href="([^"]+)"/.exec(first)[1].replaceAll("&amp;", "&").replaceAll("&#x3D;", "=");
  expect(shown(await page(next))).toEqual(["4:1", "5:1", "6:1"]);
});

test("a stale tab and a wrong edit both keep the typed text", async () => {
  const { workspace, url } = await open(1);
  const save = (changes) => post(`${url}/entries/1/edit`, { version: 1, ...changes });
  const wrong = await save({ concept: "NOPE", definition: "typed with care" });
  await save({ definition: "first tab" });
  const stale = await save({ definition: "second tab" });
  expect([wrong.status, stale.status]).toEqual([422, 409]);
  expect(await wrong.text()).toMatch(/no concept NOPE.*typed with care/s);
  expect(await stale.text()).toMatch(/second tab.*first tab/s);
  expect(getEntry(workspace.db, 1).body.DEF).toBe("first tab");
});

test("text from a corpus or a form stays text", async () => {
  const { workspace, url, page } = await open(1);
  await addText(workspace, "=They took on <script>alert(1)</script> staff.");
  await post(`${url}/decisions`, { action: "reject", entry: "1", reason: "<script>alert(1)</script>" });
  for (const path of ["/corpus?q=take+on", "/corpus?q=%3Cscript%3Ealert", "/entries/1", "/decisions"]) {
    expect(await page(path)).toContain("&lt;script&gt;alert");
    expect(await page(path)).not.toContain("<script>alert");
  }
  expect(await page("/corpus/hits.csv?q=take+on")).toContain("'=They");
});

test("another site's form, another host name and a foreign return address are refused", async () => {
  const { workspace, url } = await open(1);
  for (const headers of [{ origin: "http://other.example" }, { origin: "null" }, { "sec-fetch-site": "cross-site" }])
    expect((await post(`${url}/decisions`, { action: "approve", entry: "1" }, headers)).status).toBe(403);
  expect(getEntry(workspace.db, 1).status).toBe("pending");
  expect(
    await new Promise((resolve) =>
      get(url, { headers: { host: "other.example" } }, (response) => resolve(response.resume().statusCode)),
    ),
  ).toBe(403);
  const body = new URLSearchParams({ action: "approve", entry: "1", next: "//other.example/x" });
  expect((await fetch(`${url}/decisions`, { method: "POST", body, redirect: "manual" })).headers.get("location")).toBe(
    "/?did=1",
  );
});

test("serving beyond loopback needs a password, and the history names who signed in", async () => {
  await expect(serve(starterWorkspace(), { port: 0, host: "0.0.0.0" })).rejects.toThrow(/LEXWRIGHT_PASSWORD/);
  const { workspace, url } = await open(1, { LEXWRIGHT_PASSWORD: "open:sesame" });
  const approve = (login) =>
    post(`${url}/decisions`, { action: "approve", entry: "1" }, { authorization: `Basic ${btoa(login)}` });
  expect([
    (await fetch(url)).status,
    (await approve("ada:guess")).status,
    (await approve("ada:open:sesame")).status,
  ]).toEqual([401, 401, 200]);
  expect(workspace.db.column("SELECT who FROM decisions")).toEqual(["ada"]);
});

test("an acknowledged decision survives kill -9, and so does a command's beside the server", async () => {
  const workspace = starterWorkspace();
  for (const index of [0, 1]) pending(workspace, "EMPLOY-V3", madeUp(index));
  const variables = { LEXWRIGHT_WORKSPACE: workspace.directory };
  const server = start(["serve", "--port", "0"], variables);
  await expect.poll(() => server.stdout).toMatch(/http:/);
  await lexwright(["review", "reject", "2"], variables);
  await post(`${/http:[^,]+/.exec(server.stdout)[0]}/decisions`, { action: "approve", entry: "1:1" });
  server.child.kill("SIGKILL");
  await server.ended;
  expect((await lexwright(["review", "history", "--json"], variables)).json().map(({ action }) => action)).toEqual([
    "approve",
    "reject",
  ]);
});

test("an agent gets a new sense as JSON, or an error as JSON", async () => {
  const { url } = await open(0, variablesFor(await scriptedEndpoint()));
  const ask = async (body) =>
    (
      await fetch(`${url}/api/v1/inversions`, { method: "POST", headers: { "content-type": "application/json" }, body })
    ).json();
  expect(await ask('{"sentence": "She buffed the table."}')).toMatchObject({
    word: "buff",
    sense: { SENSE: "BUFF-V1", "SEM-STRUC": { POLISH: {} } },
  });
  expect((await ask('{"sentence": "She left.", "word": "buff"}')).error).toMatch(/no form of "buff"/);
  expect((await ask("{")).error).toMatch(/JSON/);
});

test("exports can be downloaded, and an oversized upload is refused", async () => {
  const { url, page } = await open(1);
  expect(gunzipSync(await (await fetch(`${url}/exports/leia.tar.gz?learned=1`)).arrayBuffer()).toString()).toContain(
    "knowledge/words/VERBA.word",
  );
  expect(await page("/exports/ontolex.ttl?learned=1")).toContain('"verba up"@en');
  expect(await page("/exports/entries.csv")).not.toContain("verba");
  const body = new FormData();
  body.set("file", new Blob([Buffer.alloc(21 * 2 ** 20)]), "big.json");
  expect((await fetch(`${url}/experience/imports`, { method: "POST", body })).status).toBe(413);
});

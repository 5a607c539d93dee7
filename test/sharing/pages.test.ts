import { execFileSync } from "node:child_process";
import { openAsBlob, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import Sqlite from "better-sqlite3";
import { expect, test } from "vitest";
import { readLeiaArchive } from "../../formats/leia-archive.js";
import { readStarter } from "../../formats/starter.js";
import { history } from "../../review/history.js";
import { exportToFolder } from "../../review/sharing/export.js";
import { folder, later } from "../support/cleanup.js";
import { served, visitor } from "../support/site.js";
import { starterWorkspace } from "../support/workspace.js";
import { byHand, engineer, lab } from "./support.js";

function archiveOf(directory) {
  const path = join(folder(), "lab.tar.gz");
  execFileSync("tar", ["czf", path, "-C", directory, "."]);
  return path;
}

async function opened() {
  const ada = engineer(lab());
  const site = await served(ada.workspace);
  const settled = async () => {
    await expect.poll(async () => (await site.get("/imports")).html).not.toContain("data-live");
    return site.get("/imports");
  };
  const upload = async (directory, fields = {}) => {
    const body = new FormData();
    for (const [name, value] of Object.entries(fields)) body.set(name, value);
    body.set("archive", await openAsBlob(archiveOf(directory)), "lab.tar.gz");
    await fetch(`${site.url}/imports/archive`, { method: "POST", body });
    return settled();
  };
  const answer = ({ html }, fields = {}) =>
    site.post("/imports/answer", { id: /name="id" value="(.*?)"/.exec(html)[1], ...fields });
  return { ada, site, upload, answer, settled };
}

test("another lexicon waits for a confirmation, and can be undone", async () => {
  const { ada, site, upload, answer, settled } = await opened();
  const starter = folder();
  exportToFolder(starterWorkspace().lexicon, starter, {});
  const asked = await upload(starter);
  expect(asked.text).toMatch(/not imported yet It is another lexicon.*would add.*Replace the lexicon/);
  expect(ada.sense("GUESS-V1")).toBeUndefined();
  await answer(asked, { confirm: "1" });
  expect((await settled()).text).toContain(`is imported: ${readStarter().senses.length} senses`);
  expect((await answer(asked, { confirm: "1" })).text).toContain("is imported");
  expect(ada.sense("GUESS-V1")).toBeDefined();
  expect((await site.post(`/decisions/${history(ada.db, 1)[0].id}/undo`)).text).toContain("Undone: import");
  expect([ada.sense("GUESS-V1"), ada.sense("TAKE-V8").SENSE]).toEqual([undefined, "TAKE-V8"]);
});

test("a preview changes nothing until it is confirmed, and History then has the changes", async () => {
  const { ada, site, upload, answer, settled } = await opened();
  const changed = byHand(lab(), "EMPLOY-V3", { DEF: "theirs" });
  const cancelled = await upload(changed, { preview: "1" });
  expect(cancelled.text).toMatch(/would change 1 sense.*EMPLOY-V3 changed DEF/);
  expect((await answer(cancelled)).text).not.toContain("not imported yet");
  const asked = await upload(changed, { preview: "1" });
  expect((await answer(cancelled, { confirm: "1" })).status).toBe(409);
  expect(history(ada.db, 9)).toHaveLength(1);
  await answer(asked, { confirm: "1" });
  await settled();
  expect((await site.get("/decisions/2")).text).toMatch(/lab.tar.gz: changed 1 sense.*EMPLOY-V3 changed DEF/);
});

test("the U key takes back no import, and History says why one cannot be undone", async () => {
  const { ada, site } = await opened();
  const asAda = visitor(site.url, { cookie: "lexwright-reviewer=ada" });
  const entry = ada.learn("take on");
  expect((await asAda.get("/entries")).html).not.toContain('data-key="u"');
  ada.approve(entry);
  expect((await asAda.get("/entries")).html).toContain('data-key="u"');
  expect(await asAda.post("/decisions/1/undo")).toMatchObject({
    status: 409,
    text: expect.stringContaining("rests on this import"),
  });
});

test("a clash marks the words that differ, as text", async () => {
  const { ada, site } = await opened();
  ada.define("EMPLOY-V3", "to pay a worker");
  ada.import(byHand(lab(), "EMPLOY-V3", { DEF: "to <b>hire</b> a worker" }));
  const { html } = await site.get("/clashes");
  expect(html).toMatch(/to <mark>pay<\/mark> a worker.*to <mark>&lt;b&gt;hire&lt;\/b&gt;<\/mark> a worker/s);
});

test("a download that comes back is old news, also after a newer edit", async () => {
  const { ada, site } = await opened();
  ada.define("EMPLOY-V3", "first");
  const path = join(folder(), "leia.tar.gz");
  writeFileSync(path, Buffer.from(await (await fetch(`${site.url}/exports/leia.tar.gz`)).arrayBuffer()));
  ada.define("EMPLOY-V3", "second");
  expect(ada.workspace.import(await readLeiaArchive(path, path))).toMatchObject({ decision: null, clashes: [] });
});

test("while another process holds the write lock, a form waits and the pages answer", async () => {
  const { ada, site } = await opened();
  const other = new Sqlite(ada.db.path);
  later(() => other.close());
  other.exec("BEGIN IMMEDIATE");
  const post = (sentence, signal?) =>
    fetch(`${site.url}/senses/EMPLOY-V3/examples`, { method: "POST", body: new URLSearchParams({ sentence }), signal });
  const [waiting, abandoned] = [post("We employ a cook."), post("We employ a maid.", AbortSignal.timeout(300))];
  await expect(abandoned).rejects.toThrow();
  // The lock is in this thread, so a server that waited in SQLite could only fail.
  await sleep(1200);
  expect((await site.get("/senses/EMPLOY-V3")).text).not.toContain("cook");
  other.exec("COMMIT");
  expect((await waiting).status).toBe(200);
  expect(ada.sense("EMPLOY-V3").EX).toBe("the mill employs weavers\nWe employ a cook.");
});

test("an archive that unpacks to far more than a lexicon does is refused early", async () => {
  const blanks = Object.fromEntries([1, 2, 3].map((at) => [`words/${at}.word`, " ".repeat(15 * 2 ** 20)]));
  await expect(readLeiaArchive(archiveOf(folder(blanks)), "a.tar.gz")).rejects.toThrow(/over 40 times its size/);
});

import { describe, expect, test } from "vitest";
import { lazy } from "../../common/collections.js";
import { addLesson, changeLesson } from "../../experience/memory.js";
import { fieldsOf } from "../../lexicon/editing/fields.js";
import { parseSense } from "../../lexicon/sense.js";
import { seedIds } from "../../lexicon/store/seeds.js";
import { agreementOf } from "../../review/agreement.js";
import { editEntry } from "../../review/edit.js";
import { getEntry } from "../../review/entries.js";
import { saveFinding } from "../../review/evidence.js";
import { history } from "../../review/history.js";
import { countByStatus } from "../../review/queue.js";
import { saveEntry } from "../../review/save-entry.js";
import { exchangesOf } from "../../runs/exchanges.js";
import { scriptedEndpoint } from "../support/endpoint.js";
import { chromiumPath, openBrowser, served, unescaped, visitor } from "../support/site.js";
import { addText, madeUp, pending, run, starterWorkspace, variablesFor } from "../support/workspace.js";

async function setUp(entries = 0, variables = {}) {
  const workspace = starterWorkspace(variables);
  const made = Array.from({ length: entries }, (_, index) => pending(workspace, "EMPLOY-V3", madeUp(index)));
  const site = await served(workspace);
  const [ada, bo] = ["Ada", "Bo"].map((name) => visitor(site.url, { cookie: `other=1; lexwright-reviewer=${name}` }));
  return { workspace, db: workspace.db, made, site, ada, bo, entry: (id) => getEntry(workspace.db, id) };
}
const fieldIn = (html, name) => unescaped(new RegExp(`name="${name}" value="([^"]*)"`).exec(html)[1]);

test("two reviewers get different entries and seeds", async () => {
  const { ada, bo, workspace } = await setUp(3);
  pending(workspace, "HIRE-V1", "snap up X");
  const opened = async (path) => [(await ada.get(path)).text, (await bo.get(path)).text];
  expect(await opened("/entries/next")).toEqual([
    expect.stringContaining("verba up"),
    expect.stringContaining("verbb up"),
  ]);
  await bo.get("/entries/next?status=approved");
  expect(await opened("/entries/by-seed")).toEqual([
    expect.stringContaining("for EMPLOY-V3"),
    expect.stringContaining("for HIRE-V1"),
  ]);
});

test("the slower reviewer is told who decided what, and a double click is one decision", async () => {
  const { ada, bo, db } = await setUp(2);
  const approval = { action: "approve", entry: "1:1", next: "/entries" };
  expect([(await ada.post("/decisions", approval)).status, (await ada.post("/decisions", approval)).status]).toEqual([
    200, 200,
  ]);
  const clash = await bo.post("/decisions", { action: "reject", entry: ["1:1", "2:1"] });
  expect(clash).toMatchObject({
    status: 409,
    text: expect.stringMatching(/Ada 's “approve”.*Save the 1 other and go on/),
  });
  expect(history(db, 9)).toHaveLength(1);
  expect((await bo.get("/entries/1")).html).not.toContain('data-key="u"');
  expect((await bo.get("/decisions")).text).toContain("Undo Ada's");
});

test("a stale edit is merged by field, and names the other person and the clash", async () => {
  const { ada, bo, made, entry } = await setUp(1);
  const opened = { ...fieldsOf(parseSense(made[0].body)), version: "1" };
  const hers = { ...opened, definition: "her definition", objectConstraint: "HUMAN", examples: "Hers." };
  for (const _ of ["click", "click"])
    expect((await ada.post("/entries/1/edit?", `${new URLSearchParams(hers)}&then=approve`)).status).toBe(200);
  const { status, text, html } = await bo.post("/entries/1/edit", {
    ...opened,
    subjectConstraint: "HUMAN",
    examples: "His.",
  });
  expect(status).toBe(409);
  expect(text).toMatch(
    /Ada changed this entry.*new object's constraint and definition.*both changed the examples.*Their examples: Hers/,
  );
  const areas = [...html.matchAll(/<textarea name="(\w+)"[^>]*>([^<]*)/g)].map(([, name, value]) => [
    name,
    unescaped(value),
  ]);
  const inputs = ["version", "subjectConstraint", "objectConstraint"].map((name) => [name, fieldIn(html, name)]);
  await bo.post("/entries/1/edit", Object.fromEntries([...areas, ...inputs]));
  expect(fieldsOf(parseSense(entry(1).body))).toMatchObject({
    definition: "her definition",
    objectConstraint: "HUMAN",
    subjectConstraint: "HUMAN",
    examples: "His.",
  });
  expect(entry(1).body.PROVENANCE.approvedBy).toBe("Bo");
});

test("a blind second review shows nothing of the first", async () => {
  const { ada, bo } = await setUp(1);
  await ada.post("/team/policy", { approvals: "1", sample: "100" });
  await ada.post("/decisions", { action: "wrong-shape", entry: "1:1", reason: "Backwards" });
  for (const path of ["/entries", "/entries/next", "/entries/by-seed"]) {
    const { text } = await bo.get(`${path}?status=second-review`);
    expect([text.includes("verba up"), /Ada|Backwards|Back to pending/.test(text)], path).toEqual([true, false]);
  }
  await bo.post("/decisions", { action: "approve", entry: "1:2" });
  expect((await bo.get("/entries/next?status=disputed")).text).toMatch(
    /Ada rejected it. Wrong shape. Backwards Bo approved it/,
  );
  expect((await bo.get("/team")).text).toMatch(/1 dispute to settle.*Ada and Bo 1 0% 1 0.00/);
});

test("another meaning is offered, and the entry moves there in one decision", async () => {
  const { workspace, ada, entry } = await setUp();
  const { id } = pending(workspace, "EMPLOY-V3", "put off X");
  const { html } = await ada.get(`/entries/${id}/move`);
  const [, sense] = /name="sense" value="((?:POSTPONE|DELAY)[^"]*)"/.exec(html);
  expect((await ada.post(`/entries/${id}/move`, { version: "1", sense })).path).toMatch(/^\/entries\/2\?/);
  expect(entry(1)).toMatchObject({ status: "rejected", reason: expect.stringMatching(/^Another meaning/) });
  expect(entry(2)).toMatchObject({ status: "pending", seed: sense, body: { EX: entry(1).body.EX } });
  const marks = { action: "each", entry: "2", "choice-2": "another-meaning", next: "/entries/by-seed" };
  expect((await ada.post("/decisions", marks)).html).toContain('href="/entries/2/move');
  for (const decision of [2, 1]) await ada.post(`/decisions/${decision}/undo`);
  expect([entry(1).status, entry(2).status]).toEqual(["pending", "withdrawn"]);
});

test("the list finds an entry by pattern or number, and shows its own concept", async () => {
  const { workspace, site } = await setUp(1);
  const made = pending(workspace, "EMPLOY-V3", "take on X");
  editEntry(workspace.lexicon, "Ada", made, { concept: "VISIT" });
  for (const typed of ["take on X", "Took someone on", made.sense.toLowerCase(), "visit"]) {
    const { text } = await site.get(`/entries?text=${typed}`);
    expect([/take on X visit [\w ]+ VISIT/.test(text), text.includes("verba")], typed).toEqual([true, false]);
  }
});

test("entries show and sort by their use, which follows the corpus", async () => {
  const { workspace, site } = await setUp();
  for (const pattern of ["take on X", "bring in X"]) pending(workspace, "EMPLOY-V3", pattern);
  const listed = () => expect.poll(async () => (await site.get("/entries?sort=uses")).text);
  await addText(workspace, "They brought in a cook.");
  await listed().toMatch(/bring in X.* 1 use .*take on X.* 0 uses/);
  await addText(workspace, "We took on a clerk. She takes on two more.", "more");
  await listed().toMatch(/take on X.* 2 uses .*bring in X.* 1 use /);
});

test("a turned-down candidate keeps its edit and its attached example through a later run", async () => {
  const { workspace, site, made, entry } = await setUp(1);
  const { lexicon } = workspace;
  saveEntry(lexicon, { ...made[0], status: "turned-down" }, 1);
  await addText(workspace, "They verba up a cook.");
  const sense = decodeURIComponent(/href="\/corpus\?[^"]*sense=([^"]+)/.exec((await site.get("/entries/1")).html)[1]);
  await site.post("/examples", { sense, hit: fieldIn((await site.get("/corpus?q=verba+up")).html, "hit") });
  editEntry(lexicon, "Ada", { id: 1 }, { definition: "mine" });
  saveFinding(lexicon, { ...made[0], run: 1, task: "", evidence: { verdicts: [] } });
  expect(entry(1).body).toMatchObject({ DEF: "mine", EX: expect.stringContaining("a cook") });
  expect(lexicon.get("EMPLOY-V3").json.EX).not.toContain("a cook");
});

test("a model's verdict replaces that of a run without one, and is not replaced by it", async () => {
  const { workspace, made, entry } = await setUp(1);
  const [{ body }] = made;
  const state = (status, model, score) => ({
    status,
    reason: `by ${model}`,
    body: { ...body, PROVENANCE: { ...body.PROVENANCE, model, score } },
  });
  saveEntry(workspace.lexicon, state("pending", "none", 0.9), 1);
  for (const finding of [state("turned-down", "m", 0.1), state("pending", "none", 0.9)]) {
    saveFinding(workspace.lexicon, { ...finding, run: 1, task: "", evidence: {} });
    expect(entry(1)).toMatchObject({ status: "turned-down", score: 0.1, reason: "by m" });
  }
});

test("a repeated run leads to the entries that it judged, and stores no exchange or evidence twice", async () => {
  const { workspace, db, site } = await setUp(0, variablesFor(await scriptedEndpoint()));
  const [first, second] = [await run(workspace, ["EMPLOY-V3"]), await run(workspace, ["EMPLOY-V3"])];
  expect((await site.get(`/entries/next?run=${second.id}`)).path).toMatch(/^\/entries\/\d+/);
  const told = ({ id }) =>
    exchangesOf(db, id, "EMPLOY-V3")
      .map(({ messages, reply }) => JSON.stringify([messages, reply]))
      .sort();
  expect(told(second)).toEqual(told(first));
  expect(db.count("SELECT count(*) FROM evidence WHERE run = ?", second.id)).toBe(0);
  expect(
    db.get(
      "SELECT min(cached) AS cached, total(length(messages || reply)) AS bytes FROM exchanges WHERE run = ?",
      second.id,
    ),
  ).toEqual({ cached: 1, bytes: 0 });
});

test("an entry shows each lesson as its verdicts saw it, and a stale lesson form is a conflict", async () => {
  const { workspace, site } = await setUp(0, variablesFor(await scriptedEndpoint()));
  await workspace.memory.update((memory) => addLesson(Object.assign(memory, { tasks: [] }), "Mind the object."));
  const [{ id }] = (await workspace.memory.read()).tasks[0].lessons;
  const version = fieldIn((await site.get("/experience")).html, "version");
  const { candidates } = await run(workspace, [{ seed: "EMPLOY-V3", expression: "take on X" }]);
  await workspace.memory.update((memory) => changeLesson(memory, id, { text: "Mind the subject.", enabled: false }));
  const { text } = await site.get(`/entries/${candidates["take on"].entry}`);
  expect([/in run 1 Mind the object/.test(text), text.includes("Mind the subject")]).toEqual([true, false]);

  const stale = await site.post(`/experience/lessons/${id}`, { text: "Mind both.", enabled: "on", version });
  expect(stale).toMatchObject({
    status: 409,
    text: expect.stringMatching(/Mind the subject.*Mind both.*not in use It is switched off/),
  });
  expect((await site.get("/experience/curve")).text).toContain("too few decisions");
});

test("the history leads to all of a bulk decision", async () => {
  const { site, made } = await setUp(12);
  await site.post("/decisions", { action: "approve", entry: made.map(({ id }) => `${id}:1`) });
  expect((await site.get("/decisions")).html).toContain('href="/decisions/1">all 12');
  expect((await site.get("/decisions/1")).text.match(/pending approved/g)).toHaveLength(12);
});

describe.skipIf(!chromiumPath)("in Chromium", async () => {
  const browser = lazy(openBrowser);
  async function open(entries) {
    const made = await setUp(entries);
    const page = await (await browser()).newPage({ baseURL: made.site.url });
    const key = (letter) => Promise.all([page.waitForEvent("load"), page.keyboard.press(letter)]);
    return { ...made, page, key };
  }

  test("a name is asked for once, and a seed's candidates take one key each", async () => {
    const { page, key, db, entry, workspace } = await open(4);
    pending(workspace, "HIRE-V1", "snap up X");
    await page.goto("/entries/by-seed");
    await page.getByLabel("Your name").fill("Zoë  Ng");
    await key("Enter");
    expect([await page.getByLabel("Your name").count(), await page.locator("header .end").innerText()]).toEqual([
      0,
      "Zoë Ng",
    ]);
    for (const letter of ["r", "ArrowUp", "a", "3", "s"]) await page.keyboard.press(letter);
    await key("r");
    expect([1, 2, 3, 4].map((id) => `${entry(id).status} ${entry(id).reason}`.trim())).toEqual([
      "approved",
      "rejected Not an expression.",
      "pending",
      "rejected",
    ]);
    expect(agreementOf(db).reviewers).toEqual([
      { who: "Zoë Ng", approved: 1, rejected: 2, seconds: expect.any(Number) },
    ]);
    expect(await page.title()).toContain("HIRE-V1");
    await key("u"); // the marks come back, all but the last
    await key("l");
    expect(countByStatus(db)).toMatchObject({ approved: 2, rejected: 1, pending: 2 });
  });

  test("a seed's marks outlast an edit and a move, and U takes back the last of them", async () => {
    const { page, key, entry, workspace, db } = await open(2);
    const [first, second, third] = ["put off", "snap up", "rope in"].map((it) => pending(workspace, "HIRE-V1", it));
    const marks = () => page.locator("fieldset input:checked").evaluateAll((all) => all.map(({ value }) => value));
    const press = (name) => Promise.all([page.waitForEvent("load"), page.getByRole("button", { name }).click()]);
    page.on("dialog", (dialog) => expect.fail(dialog.type()));
    await page.goto("/entries/by-seed");
    await page.keyboard.press("1");
    await key("1");
    for (const letter of ["4", "a", "u"]) await page.keyboard.press(letter);
    expect([await marks(), history(db, 9).length]).toEqual([["reject"], 1]);
    await key("e");
    await page.getByLabel("Definition").fill("to hire quickly");
    await press(/^Save$/);
    expect([await marks(), entry(second.id).body.DEF]).toEqual([["reject"], "to hire quickly"]);
    await key("m");
    await page.keyboard.press("w");
    await page.keyboard.type("visit");
    await key("Enter");
    await key("1");
    await key("a");
    expect([await marks(), await page.getByText("Find the better meaning").innerText()]).toEqual([
      ["reject"],
      expect.stringMatching(/of verbb up/),
    ]);
    await key("l");
    expect([first, second, third].map(({ id }) => `${entry(id).status} ${entry(id).reason}`.trim())).toEqual([
      "rejected Wrong shape.",
      "approved",
      "approved",
    ]);
  });

  test("a hundred entries take a hundred keys on twenty pages", async () => {
    const { page, key, db, workspace } = await open(0);
    const seeds = seedIds(db, { kind: "transitive", ready: "yes" }).slice(0, 20);
    db.transaction(() => Array.from({ length: 100 }, (_, at) => pending(workspace, seeds[at % 20], madeUp(at))));
    await page.goto("/entries/by-seed");
    for (const [at, letter] of [..."aaaa2aa3a4".repeat(10)].entries())
      await (at % 5 === 4 ? key(letter) : page.keyboard.press(letter));
    expect([countByStatus(db), history(db, 99).length]).toMatchObject([{ approved: 70, rejected: 30, pending: 0 }, 20]);
  });

  test("Enter on a checkbox decides nothing, Back tells the truth, and a clash takes one key", async () => {
    const { page, key, db, bo, entry } = await open(3);
    await page.goto("/entries");
    await page.getByLabel("verba up").check();
    await page.keyboard.press("Enter");
    await page.goto("/entries/next");
    expect(history(db, 1)).toEqual([]);
    await page.getByRole("button", { name: "Approve" }).dblclick();
    await page.waitForURL(/entries\/2/);
    await page.getByRole("button", { name: "Approve" }).dispatchEvent("click", { detail: 2 }); // a slow second click
    await page.goBack();
    await page.locator(".heading .tag.approved").waitFor();
    await key("4");
    expect([entry(1).reason, history(db, 9).length]).toEqual(["Wrong shape.", 2]);
    await bo.post("/decisions", { action: "approve", entry: "2:1" });
    await key("r");
    await key("s");
    expect([page.url(), entry(2).status]).toEqual([expect.stringMatching(/entries\/3/), "approved"]);
  });

  test("no page scrolls sideways on a phone", async () => {
    const { page, site, workspace } = await open(3);
    await addText(workspace, "They took on a cook at the mill by the river.");
    await run(workspace, ["HIRE-V1"], { model: "none" });
    await site.post("/decisions", { action: "approve", entry: "1:1" });
    await page.setViewportSize({ width: 360, height: 700 });
    const paths = `/ /seeds /seeds/EMPLOY-V3 /runs /runs/1 /runs/new?seed=HIRE-V1 /entries /entries/2 /entries/2/edit /entries/by-seed
      /entries/2/move?word=visit /decisions /decisions/1 /team /corpus?q=take+on /corpora /inversions /words /words/EMPLOY /concepts
      /concepts/HIRE /experience /exports`;
    const wide = [];
    for (const path of paths.split(/\s+/)) {
      expect((await page.goto(path)).status(), path).toBe(200);
      // On a review page, no table hides a column beyond the edge either.
      const parts = /^\/(entries|decisions|team)/.test(path) ? "html, main table" : "html";
      const isWide = (all) => all.some(({ scrollWidth, clientWidth }) => scrollWidth > clientWidth);
      if (await page.locator(parts).evaluateAll(isWide)) wide.push(path);
    }
    expect(wide).toEqual([]);
  });
});

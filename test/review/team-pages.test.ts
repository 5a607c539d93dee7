import { expect, test } from "vitest";
import { readLeia } from "../../formats/leia-read.js";
import { agreementOf } from "../../review/agreement.js";
import { getEntry } from "../../review/entries.js";
import { otherMeanings } from "../../review/move.js";
import { countByStatus } from "../../review/queue.js";
import { forBulkApproval } from "../../server/entry-notes.js";
import { knowledgeFolder, noun, role, verb } from "../support/knowledge.js";
import { served, unescaped, visitor } from "../support/site.js";
import { emptyWorkspace, madeUp, pending, pendingConcept, starterWorkspace } from "../support/workspace.js";

async function setUp(entries: number, rules = { approvals: "1", sample: "0" }) {
  const workspace = starterWorkspace();
  for (let at = 0; at < entries; at++) pending(workspace, "EMPLOY-V3", madeUp(at));
  const { url } = await served(workspace);
  const [ada, bo, cy] = ["Ada", "Bo", "Cy"].map((name) => visitor(url, { cookie: `lexwright-reviewer=${name}` }));
  await cy.post("/team/policy", rules);
  return { workspace, db: workspace.db, url, ada, bo, cy, status: (id) => getEntry(workspace.db, id).status };
}
const BLIND = { approvals: "2", sample: "100" };

test.each(["1", "2"])("with %s approvals, no page differs by a first verdict that is hidden", async (approvals) => {
  const paths = `/entries/next /entries /entries/by-seed /entries/1 /entries/1?status=approved /entries/1/edit /entries/1/move
    /entries?status=pending /entries?status=approved /entries?status=rejected /decisions /decisions/2 /team /seeds/EMPLOY-V3
    / /?did=2 /words?q=verba /words?origin=learned /words/verba /senses/VERBA-V1 /concepts/HIRE /experience /exports /exports/changes?learned=1 /exports/entries.csv /exports/entries.csv?learned=1`;
  const pagesAfter = async (action: string) => {
    const { ada, bo } = await setUp(1, { approvals, sample: "100" });
    await ada.post("/decisions", { action, entry: "1:1", reason: "Backwards" });
    const pages = {};
    // The time differs, and the corpus may not be counted yet.
    const steady = ({ text }) => text.replace(/[\d-]+ [\d:]+ UTC|0 uses /g, "");
    for (const path of paths.split(/\s+/)) {
      const page = await bo.get(path);
      expect(page.status, path).toBe(200);
      pages[path] = steady(page);
    }
    pages.stale = steady(await bo.post("/decisions", { action: "restore", entry: "1:1" }));
    return pages;
  };
  const pages = await pagesAfter("approve");
  expect(await pagesAfter("wrong-shape")).toEqual(pages);
  expect(pages["/entries/next"]).toMatch(/verba up X blind second review/);
});

test("only the blind sample counts toward kappa", async () => {
  const { ada, bo, db } = await setUp(2);
  await ada.post("/decisions", { action: "approve", entry: ["1", "2"] });
  await bo.post("/decisions", { action: "each", entry: ["1", "2"], "choice-1": "approve", "choice-2": "reject" });
  expect(agreementOf(db).pairs).toEqual([{ first: "Ada", second: "Bo", entries: 2, agreed: 1, blind: 0 }]);
});

test.each([true, false])("a move in a blind review is one disagreement (rejected first: %s)", async (rejectsFirst) => {
  const { ada, bo, db } = await setUp(1, BLIND);
  await ada.post("/decisions", { action: "approve", entry: "1" });
  if (rejectsFirst) {
    const marks = { action: "each", entry: "1", "choice-1": "reject", "cause-1": "another-meaning", next: "/entries" };
    expect((await bo.post("/decisions", marks)).html).toContain('href="/entries/1/move');
    expect((await bo.get("/entries/1/move")).html).not.toContain('value="another-meaning"');
  }
  await bo.post("/entries/1/move", { sense: "VISIT-V1" });
  expect(agreementOf(db)).toMatchObject({
    reviewers: [
      { who: "Ada", approved: 1, rejected: 0 },
      { who: "Bo", approved: 0, rejected: 1 },
    ],
    pairs: [{ entries: 1, agreed: 0, blind: 1 }],
  });
  expect((await ada.get("/entries?status=disputed")).text).toMatch(
    /Ada approved it. Bo rejected it. Another meaning. Moved to that of VISIT-V1/,
  );
});

test("the form warns of a dispute, which outlasts the edit, and only who saw the edit is credited", async () => {
  const { ada, bo, cy, db } = await setUp(1);
  await ada.post("/decisions", { action: "approve", entry: "1" });
  await bo.post("/decisions", { action: "reject", entry: "1" });
  expect((await cy.get("/entries/1/edit")).text).toContain(
    "This entry is disputed: Ada approved it and Bo rejected it.",
  );
  const { text } = await cy.post("/entries/1/edit", { definition: "to take into service" });
  expect(text).toMatch(/disputed.*Ada approved it, before an edit. Bo rejected it, before an edit./);
  await cy.post("/decisions", { action: "approve", entry: "1" });
  expect(getEntry(db, 1)).toMatchObject({ status: "approved", body: { PROVENANCE: { approvedBy: "Cy" } } });
});

test("whoever gave the first approval finds the entry, under any spelling of their name", async () => {
  const { ada, url } = await setUp(1, BLIND);
  await ada.post("/decisions", { action: "approve", entry: "1" });
  const shouted = visitor(url, { cookie: "lexwright-reviewer=ADA" });
  expect((await shouted.get("/entries?text=verba")).text).toContain("Other entries match: 1 awaiting others");
  expect((await shouted.get("/entries?status=awaiting-others")).text).toMatch(/verba up X.*Ada approved it/);
});

test.each(["/entries/next", "/entries/by-seed"])("%s shows what a colleague holds, and says who", async (path) => {
  const { ada, bo } = await setUp(1);
  await ada.get(path);
  expect((await bo.get("/entries")).text).toContain("Ada has this entry open.");
  expect((await bo.get(path)).text).toMatch(/verba up X.*Ada has this entry open/);
});

test("an undone move leaves no candidate, and can be made again", async () => {
  const { ada, db, status } = await setUp(1);
  const counts = countByStatus(db);
  await ada.post("/entries/1/move", { sense: "VISIT-V1" });
  await ada.post("/decisions/1/undo");
  expect(countByStatus(db)).toEqual(counts);
  expect((await ada.get("/seeds/VISIT-V1")).text).not.toContain("verba");
  await ada.post("/entries/1/move", { sense: "VISIT-V1" });
  expect([status(1), status(2)]).toEqual(["rejected", "pending"]);
});

test("a move offers the senses that have the entry's frame", () => {
  const workspace = emptyWorkspace();
  const by = { "ROOT-WORD": "BY", ROOT: "$VAR3", CAT: "PREP", OPT: "+", OBJ: noun(2) };
  const intransitive = verb("INCREASE-V1", {
    "SYN-STRUC": { SUBJECT: noun(1), ROOT: "$VAR0", CAT: "V", PP: by },
    "SEM-STRUC": { DEAL: { THEME: role(1), INSTRUMENT: role(2) }, "^$VAR3": { "NULL-SEM": "+" } },
  });
  const transitive = verb("INCREASE-V2", { "SEM-STRUC": { WORK: { AGENT: role(1), THEME: role(2) } } });
  workspace.import(readLeia(knowledgeFolder([verb("EMPLOY-V1"), intransitive, transitive])));
  const entry = pending(workspace, "EMPLOY-V1", "ramp up X");
  const offered = (word = "") => otherMeanings(workspace.lexicon, entry, word).map(({ sense }) => sense.id);
  expect([offered(), offered("increase")]).toEqual([["INCREASE-V2"], ["INCREASE-V2", "INCREASE-V1"]]);
});

test("History shows a screen's verdicts, and keeps its filter after an undo", async () => {
  const { ada } = await setUp(2);
  await ada.post("/decisions", { action: "each", entry: ["1", "2"], "choice-1": "approve", "choice-2": "wrong-shape" });
  const { text, html } = await ada.get("/decisions?by=ada");
  expect(text).toMatch(/Approved verba up X Rejected verbb up X \(Wrong shape.\)/);
  const next = unescaped(/name="next" value="([^"]*)"/.exec(html)[1]);
  expect((await ada.post("/decisions/1/undo", { next })).path).toBe("/decisions?by=ada&did=1");
});

test("the list has no empty tab, and says a meaning in words and a shared note once", async () => {
  const { ada, db } = await setUp(3);
  db.run("UPDATE entries SET reason = 'No model was used.'");
  const { text } = await ada.get("/entries");
  expect([text.match(/No model was used/g).length, /rejected|unreadable/.test(text)]).toEqual([1, false]);
  for (const path of ["/entries", "/entries/by-seed", "/entries/1", "/entries/1/move"])
    expect((await ada.get(path)).text, path).toMatch(/hire X[a-z ]* HIRE/);
});

test("a bulk approval leaves out what a note holds back", async () => {
  const { ada, workspace } = await setUp(1);
  pendingConcept(workspace, "hire car", "FURNITURE", "HIRE");
  const { html, text } = await ada.get("/entries");
  expect([...html.matchAll(/name="shown" value="(\d+)/g)].map(([, id]) => id)).toEqual(["1"]);
  expect(text).toMatch(/has a concept HIRE already.*Approve 1 of the 2 shown/);
  expect(forBulkApproval([{ notes: [{ tone: "warning", text: "A fault." }] }])).toHaveLength(1);
});

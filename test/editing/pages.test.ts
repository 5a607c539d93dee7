import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { knowledgeState } from "../../lexicon/store/base.js";
import { listFaults } from "../../lexicon/store/faults.js";
import { blockKey } from "../../ontology/concept-form.js";
import { editSense } from "../../review/edit.js";
import { history } from "../../review/history.js";
import { suggestExamples } from "../../review/suggested-examples.js";
import { folder } from "../support/cleanup.js";
import { knowledgeFolder, role, verb } from "../support/knowledge.js";
import { served, unescaped, wordsIn } from "../support/site.js";
import { starterWorkspace } from "../support/workspace.js";
import { concept, conceptFiles, knowledgeWith, meaning, nounSense, row, submit, workspaceWith } from "./support.js";

/** As in the lab's ontology, the block that spoils EMPLOY-V3 is stated above HIRE. */
const PERSONNEL = conceptFiles(
  concept("MANAGE", ["WORK"], [row("theme", "FIRM"), row("beneficiary", "HUMAN"), row("beneficiary", "FIRM")]),
  concept("PERSONNEL-MANAGEMENT", ["MANAGE"], [], [row("beneficiary", "HUMAN")]),
  concept("HIRE", ["PERSONNEL-MANAGEMENT"]),
  concept("DISMISS", ["PERSONNEL-MANAGEMENT"]),
);
const SENSES = [verb("EMPLOY-V3"), verb("SACK-V1", meaning("DISMISS")), nounSense("CORPORATION", "FIRM")];

async function opened(senses = SENSES, files = PERSONNEL) {
  const workspace = workspaceWith(senses, files);
  const site = await served(workspace);
  const send = async (path, changes) => submit(site, await site.get(path), changes);
  const undoLast = (page) => site.post(`/decisions/${/did=(\d+)/.exec(page.path)[1]}/undo`, { next: page.path });
  return { workspace, site, send, undoLast };
}

describe("a sense", () => {
  const NEW = { pattern: "take X on", concept: "hire", subjectRole: "AGENT", objectRole: "THEME" };

  test("is previewed with its sentences, saved, and taken back", async () => {
    const { workspace, site, send, undoLast } = await opened();
    const preview = await send("/senses/new", { ...NEW, preview: "1" });
    expect(preview.text).toMatch(/As it would be saved: TAKE-V1.* took a corporation on\./);
    expect(preview.text).toContain("automatic: particle");
    expect([workspace.lexicon.find("TAKE-V1"), history(workspace.db, 9)]).toMatchObject([
      undefined,
      [{ action: "import" }],
    ]);
    const saved = await submit(site, preview);
    expect(saved.path).toMatch(/^\/senses\/TAKE-V1/);
    expect((await site.get("/seeds/TAKE-V1")).status).toBe(200);
    expect(await undoLast(saved)).toMatchObject({ status: 200, text: expect.stringContaining("not in the lexicon") });
  });

  test("is copied under another verb, and the original stays", async () => {
    const { workspace, send } = await opened();
    await send("/senses/new?copy=EMPLOY-V3", { pattern: "engage X", oldExamples: "keep" });
    expect(workspace.lexicon.get("ENGAGE-V1").json).toEqual(verb("ENGAGE-V1"));
    expect(workspace.lexicon.get("EMPLOY-V3").json).toEqual(verb("EMPLOY-V3"));
  });

  test("that is no verb is made and edited", async () => {
    const { workspace, send } = await opened();
    await send("/senses/new?category=N", { pattern: "hound", concept: "ANIMAL" });
    await send("/senses/HOUND-N1/edit", { concept: "DOG", synonyms: "gun dog" });
    expect(workspace.lexicon.get("HOUND-N1").json).toMatchObject({ "SEM-STRUC": "DOG", SYNONYMS: ["GUN_DOG"] });
  });

  test("keeps the typed text when it is refused", async () => {
    const { site, send } = await opened();
    const refused = await send("/senses/EMPLOY-V3/edit", { concept: "TEEZE", definition: "to <b>vex</b>" });
    expect(refused).toMatchObject({ status: 422, text: expect.stringContaining("no concept TEEZE") });
    expect(refused.html).not.toContain("<b>vex");
    expect((await submit(site, refused, { concept: "DISMISS" })).text).toContain("to <b>vex</b>");
  });

  test("keeps both people's work after a conflict", async () => {
    const { workspace, site, send } = await opened();
    const stale = await site.get("/senses/EMPLOY-V3/edit");
    await send("/senses/EMPLOY-V3/edit", { objectConstraint: "HUMAN" });
    const conflict = await submit(site, stale, { definition: "to take on" });
    expect(conflict.status).toBe(409);
    await submit(site, conflict);
    const { definition, meaning } = workspace.lexicon.get("EMPLOY-V3");
    expect([definition, meaning.frames.HIRE.THEME.SEM]).toEqual(["to take on", "HUMAN"]);
  });

  test("is retired and brought back, and a form that was open on it keeps its text", async () => {
    const { workspace, site, undoLast } = await opened();
    const form = await site.get("/senses/SACK-V1/edit");
    const retired = await site.post("/senses/SACK-V1/retirement", { reason: "too rude" });
    expect((await site.get("/words/sack")).text).toContain("No longer in the lexicon: SACK-V1");
    expect((await submit(site, form, { definition: "to turn off" })).text).toContain("to turn off");
    await undoLast(retired);
    expect(workspace.lexicon.get("SACK-V1").json).toEqual(SENSES[1]);
  });

  test("is offered the examples that runs made, and can lose any", async () => {
    const { workspace, site } = await opened();
    suggestExamples(workspace.db, "EMPLOY-V3", ["We employ a cook."]);
    expect((await site.get("/senses/EMPLOY-V3")).text).toContain("We employ a cook. Keep");
    await site.post("/senses/EMPLOY-V3/examples", { sentence: "We employ a cook." });
    await site.post("/senses/EMPLOY-V3/examples/removal", { sentence: "the mill employs weavers" });
    expect(workspace.lexicon.get("EMPLOY-V3").json.EX).toBe("We employ a cook.");
  });
});

describe("a concept", () => {
  const unblock = blockKey(row("beneficiary", "HUMAN"));
  const forSomeone = (id, head) => verb(id, { EX: "", ...meaning(head, { AGENT: role(1), BENEFICIARY: role(2) }) });
  const staffing = [forSomeone("EMPLOY-V3", "HIRE"), forSomeone("SACK-V1", "DISMISS"), SENSES[2]];
  const employsPerson = /employed an? (woman|actor)/;

  test("has a row unblocked from its own page, though an ancestor blocks it", async () => {
    const { workspace, site, undoLast } = await opened(staffing);
    expect((await site.get("/seeds/EMPLOY-V3")).text).toContain("employed a corporation");
    expect((await site.get("/concepts/HIRE")).text).toContain("blocked by PERSONNEL-MANAGEMENT Unblock");
    const preview = await site.post("/concept-editor?concept=HIRE", { unblock });
    expect(preview.text).toMatch(/affects 1 sense .*EMPLOY-V3/);
    expect(preview.text).toMatch(employsPerson);
    expect(workspace.lexicon.ontology.find("HIRE").local).toEqual([]);
    const saved = await submit(site, preview);
    expect((await site.get("/seeds/EMPLOY-V3")).text).toMatch(employsPerson);
    expect((await site.get("/seeds/SACK-V1")).text).not.toMatch(/sacked an? (woman|actor)/);
    await undoLast(saved);
    expect((await site.get("/seeds/EMPLOY-V3")).text).not.toMatch(employsPerson);
  });

  test("has its own block taken off, for all below it, and another put on", async () => {
    const { workspace, site, send } = await opened(staffing);
    const preview = await site.post("/concept-editor?concept=PERSONNEL-MANAGEMENT", { unblock });
    expect(preview.text).toContain("affects 2 senses");
    await submit(site, preview);
    expect(workspace.lexicon.ontology.find("PERSONNEL-MANAGEMENT")).toEqual(
      concept("PERSONNEL-MANAGEMENT", ["MANAGE"]),
    );
    await send("/concept-editor?concept=HIRE", { blocked: blockKey(row("beneficiary", "FIRM")) });
    expect((await site.get("/seeds/EMPLOY-V3")).text).not.toContain("corporation");
  });

  test("lends its new definition to the seeds that have none", async () => {
    const { site, send } = await opened([verb("EMPLOY-V3", { DEF: "" })]);
    for (const definition of ["to give  work to", "to put on the payroll"]) {
      await send("/concept-editor?concept=HIRE", { definition });
      expect((await site.get("/seeds")).text).toContain(definition.replace("  ", " "));
    }
  });

  test("is made for the senses that were waiting for it", async () => {
    const { workspace, site, send } = await opened([verb("TEASE-V1", meaning("TEEZE"))]);
    expect((await site.get("/faults")).text).toContain("TEASE-V1 unknown-concept");
    expect((await site.get("/concepts/TEEZE")).text).toMatch(/Create it.*TEASE-V1/);
    await send("/concept-editor?name=teeze", { parents: "event", definition: "to vex", rows: "Theme SEM animal\r\n" });
    expect(workspace.lexicon.ontology.find("TEEZE")).toMatchObject({
      isa: ["@EVENT"],
      local: [row("theme", "ANIMAL")],
    });
    expect(listFaults(workspace.db)).toEqual([]);
  });

  test.each([
    ["MANAGE", { parents: "HIRE" }, /its own ancestor/],
    ["HIRE", { parents: "HIRE" }, /its own ancestor/],
    ["HIRE", { parents: "NOTHING" }, /NOTHING/],
    ["HIRE", { parents: "" }, /Give HIRE a parent/],
    ["HIRE", { parents: "OBJECT" }, /EMPLOY-V3: HIRE has no role AGENT/],
    ["HIRE", { rows: "theme sem NOBODY" }, /no concept NOBODY/],
    ["HIRE", { rows: "theme HUMAN" }, /is not a row/],
    ["HIRE", { version: "older" }, /after you opened it/],
    ["", { name: "hire", parents: "EVENT" }, /has HIRE already/],
  ])("%s refuses %j, and keeps the typed text", async (name, changes, message) => {
    const { workspace, send } = await opened();
    const { text } = await send(`/concept-editor?concept=${name}`, { ...changes, definition: "typed with care" });
    expect(text).toMatch(message);
    expect(text).toContain("typed with care");
    expect(history(workspace.db, 9)).toMatchObject([{ action: "import" }]);
  });

  test("with two parents shows each real path, and a cut list says so", async () => {
    const nations = Array.from({ length: 35 }, (_, at) => concept(`LAND${at}`, ["NATION"]));
    const files = conceptFiles(concept("AIRPORT", ["FIRM", "ANIMAL"]), concept("NATION", ["OBJECT"]), ...nations);
    const { site } = await opened(undefined, files);
    expect((await site.get("/concepts/AIRPORT")).text).toContain(
      "ALL › OBJECT › FIRM › ALL › OBJECT › ANIMAL › AIRPORT",
    );
    expect((await site.get("/concepts")).text).toContain("and 5 more under NATION");
    expect((await site.get("/concepts/NATION")).text).toMatch(/35 children.*LAND34/);
  });
});

test("names are completed", async () => {
  const { site } = await opened();
  const names = async (path) => JSON.parse((await site.get(path)).html).map(({ name }) => name);
  expect(await names("/api/concepts?q=man")).toEqual(["MANAGE", "HUMAN", "PERSONNEL-MANAGEMENT"]);
  expect(await names("/api/roles?concept=deal")).toEqual(["AGENT", "THEME"]);
});

test("no link is dead", async () => {
  const heads = ["MODALITY", "SET", "ASPECT", "TEEZE", "HIRE-1", "hire"];
  const odd = heads.map((head, at) => verb(`TRY-V${at + 1}`, meaning(head, { SCOPE: role(2), AGENT: role(1) })));
  const { site } = await opened([...SENSES, ...odd, nounSense("*ROCK_'N'_ROLL*", "DOG")]);
  const paths = new Set(["/words", "/concepts", "/faults", "/seeds?kind=any"]);
  const dead = [];
  for (const path of paths) {
    const { status, html } = await site.get(path);
    if (status !== 200) dead.push(path);
    for (const [, link] of html.matchAll(/href="(\/(?:words|senses|concept|faults|seeds\/|clashes|imports)[^"]*)/g))
      paths.add(unescaped(link));
  }
  expect(dead).toEqual([]);
  expect([...paths]).toEqual(expect.arrayContaining(heads.slice(0, 5).map((head) => `/concepts/${head}`)));
  expect((await site.get("/concepts/NOWHERE")).status).toBe(404);
});

test("a clash shows both versions, and either can be chosen", async () => {
  const { workspace, site, undoLast } = await opened();
  editSense(workspace.lexicon, "ada", "EMPLOY-V3", { definition: "as I see it" });
  workspace.import(knowledgeWith([verb("EMPLOY-V3", { DEF: "as they see it" })], PERSONNEL));
  expect((await site.get("/clashes")).text).toMatch(/Yours.*as I see it.*Imported.*as they see it/);
  const chosen = await site.post("/clashes", { kind: "sense", id: "EMPLOY-V3", side: "imported" });
  expect(workspace.lexicon.get("EMPLOY-V3").definition).toBe("as they see it");
  expect((await undoLast(chosen)).text).toContain("as I see it");
  expect((await site.post("/clashes", { kind: "sense", id: "EMPLOY-V3", side: "mine" })).text).toContain(
    "nothing to choose",
  );
  expect(workspace.lexicon.get("EMPLOY-V3").definition).toBe("as I see it");
});

test("an archive is imported from a page, and a file that is none changes nothing", async () => {
  const workspace = starterWorkspace();
  const site = await served(workspace);
  const upload = async (bytes) => {
    const body = new FormData();
    body.set("archive", new Blob([bytes]), "lab.tar.gz");
    return wordsIn(await (await fetch(`${site.url}/imports/archive`, { method: "POST", body })).text());
  };
  const shown = async () => (await site.get("/imports")).text;
  await upload("not an archive");
  await expect.poll(shown).toContain("lab.tar.gz is not a whole .tar.gz archive");
  expect(knowledgeState(workspace.db).origin).toBe("starter");

  const archive = join(folder(), "lab.tar.gz");
  execFileSync("tar", ["czf", archive, "-C", knowledgeFolder(), "."]);
  expect(await upload(readFileSync(archive))).toContain("lab.tar.gz is being read");
  // A form that is sent meanwhile waits, and finds the new lexicon.
  expect((await site.post("/senses/EMPLOY-V1/examples", { sentence: "We employ a cook." })).text).toContain("the mill");
  expect(await shown()).toContain("is imported: 7 senses and 9 concepts");
});

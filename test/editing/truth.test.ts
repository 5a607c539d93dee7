// What an editor shows is what it saves, and what it saves is sound.
import { describe, expect, test } from "vitest";
import { applyFields } from "../../lexicon/editing/apply.js";
import { fieldsOf } from "../../lexicon/editing/fields.js";
import { parseSense } from "../../lexicon/sense.js";
import { listFaults } from "../../lexicon/store/faults.js";
import { seedChanges } from "../../lexicon/store/seed-changes.js";
import { blockKey } from "../../ontology/concept-form.js";
import { editSense } from "../../review/edit.js";
import { getEntry } from "../../review/entries.js";
import { history } from "../../review/history.js";
import { setConceptFile, setSenses } from "../../review/set-from-file.js";
import { role, verb } from "../support/knowledge.js";
import { chromiumPath, openBrowser, served } from "../support/site.js";
import { pending } from "../support/workspace.js";
import { concept, conceptFiles, meaning, row, submit, workspaceWith } from "./support.js";

const wrapped = (id, wrapper, event, roles) =>
  verb(id, { "SEM-STRUC": { [wrapper]: { SCOPE: { VALUE: "REFSEM1" } }, REFSEM1: { [event]: roles } } });
const BOTH = { AGENT: role(1), THEME: role(2) };
const NOT_HUMAN = { SEM: ["NOT", "HUMAN"], "SEM-1": ["NOT", "FIRM"], DEFAULT: "DOG" };
const SENSES = [
  verb("EMPLOY-V1"),
  verb("THRIVE-V1", meaning("LIVE", { EXPERIENCER: role(1), THEME: role(2) })),
  wrapped("OUTLAST-V1", "ASPECT", "LIVE", { EXPERIENCER: role(1), THEME: role(2) }),
  wrapped("SKIP-V1", "MODALITY", "ATTEND", BOTH),
  verb("RECALL-V1", meaning("DEAL", { AGENT: role(1, NOT_HUMAN), THEME: role(2) })),
  verb("LOVE-V1", meaning("MODALITY", { "ATTRIBUTED-TO": role(1), SCOPE: role(2) })),
];
const FILES = {
  ...conceptFiles(
    ...["LIVE", "ATTEND", "LIBERATE"].map((name) => concept(name, ["EVENT"])),
    ...["BANANA", "WORK-ROLE", "CASSEROLE"].map((name) => concept(name, ["OBJECT"])),
  ),
  "properties/SIZE.prop": { name: "$SIZE", type: "scalar" },
  "properties/MADE-OF.prop": { name: "$MADE-OF", type: "relation" },
};

async function opened() {
  const workspace = workspaceWith(SENSES, FILES);
  const site = await served(workspace);
  const send = async (path, changes) => submit(site, await site.get(path), changes);
  const decisions = () => history(workspace.db, 9).filter(({ action }) => action !== "import").length;
  return { workspace, lexicon: workspace.lexicon, site, send, decisions };
}

describe("a concept's change reaches every sense that mentions it", () => {
  test("and mends them", async () => {
    const { workspace, send } = await opened();
    const faulty = () => listFaults(workspace.db).flatMap(({ id, message }) => (/^LIVE/.test(message) ? id : []));
    expect(faulty()).toEqual(["OUTLAST-V1", "THRIVE-V1"]);
    await send("/concept-editor?concept=LIVE", { rows: "experiencer sem ANIMAL" });
    expect(faulty()).toEqual([]);
  });

  test.each([{}, { preview: "1" }])("or is refused for them, with %j", async (button) => {
    const { send, decisions } = await opened();
    const { status, html } = await send("/concept-editor?concept=ATTEND", { parents: "OBJECT", ...button });
    expect([status, decisions()]).toEqual([422, 0]);
    expect(html).toContain('href="/senses/SKIP-V1"');
  });
});

describe("the slower of two people saves again, and both changes are there", () => {
  async function race(path, first, second, prepare = () => {}) {
    const made = await opened();
    prepare(made.workspace);
    const stale = await made.site.get(path);
    expect((await made.send(path, first)).status).toBe(200);
    const merged = await submit(made.site, stale, second);
    expect(merged.status).toBe(409);
    expect((await submit(made.site, merged)).status).toBe(200);
    return { ...made, text: merged.text };
  }
  const entry = (workspace) => pending(workspace, "EMPLOY-V1", "take on X");

  test("in a concept", async () => {
    const block = (slot, filler) => blockKey(row(slot, filler));
    const { lexicon, text } = await race(
      "/concept-editor?concept=LIBERATE",
      { definition: "to free", rows: "theme sem DOG", blocked: block("instrument", "OBJECT") },
      { rows: "agent sem BOSS", blocked: block("theme", "OBJECT") },
    );
    expect(text).not.toContain("both changed");
    expect(lexicon.ontology.find("LIBERATE")).toMatchObject({
      def: "to free",
      local: [row("theme", "DOG"), row("agent", "BOSS")],
      block: [row("instrument", "OBJECT"), row("theme", "OBJECT")],
    });
  });

  test("in a sense's examples", async () => {
    const old = SENSES[0].EX;
    const { lexicon } = await race("/senses/EMPLOY-V1/edit", { examples: `${old}\nA.` }, { examples: `${old}\nB.` });
    expect(lexicon.get("EMPLOY-V1").json.EX).toBe(`${old}\nA.\nB.`);
  });

  test("in a seed's fillers", async () => {
    const { workspace } = await race("/seeds/EMPLOY-V1", { subject: "mill", object: "cook" }, { object: "clerk" });
    expect(seedChanges(workspace.db, "EMPLOY-V1")).toEqual({ subject: ["mill"], object: ["cook", "clerk"] });
  });

  test("in SEM-STRUC's JSON", async () => {
    const json = JSON.stringify({ HIRE: { ...BOTH, SIZE: 0.5 } });
    const { lexicon } = await race("/senses/EMPLOY-V1/edit", { objectConstraint: "HUMAN" }, { meaning: json });
    expect(lexicon.get("EMPLOY-V1").meaning.frames).toEqual({
      HIRE: { AGENT: role(1), THEME: role(2, { SEM: "HUMAN" }), SIZE: 0.5 },
    });
  });

  test("in an entry's words and meaning", async () => {
    const reworded = { pattern: "put X on the payroll", oldExamples: "remove" };
    const { workspace } = await race("/entries/1/edit", { concept: "DEAL" }, { ...reworded, examples: "" }, entry);
    const { pattern, concept } = getEntry(workspace.db, 1);
    expect([pattern, concept]).toEqual(["put X on the payroll", "DEAL"]);
  });

  test("but for a part that both changed, which is shown", async () => {
    const { lexicon, text } = await race(
      "/senses/EMPLOY-V1/edit",
      { objectConstraint: "HUMAN", subjectConstraint: "FIRM" },
      { objectConstraint: "DOG" },
    );
    expect(text).toMatch(/both changed the object's constraint.*Their object's constraint: HUMAN/);
    expect(fieldsOf(lexicon.get("EMPLOY-V1"))).toMatchObject({ objectConstraint: "DOG", subjectConstraint: "FIRM" });
  });

  test("even if the stale form is refused first", async () => {
    const { lexicon, site, send } = await opened();
    const stale = await site.get("/senses/EMPLOY-V1/edit");
    await send("/senses/EMPLOY-V1/edit", { definition: "theirs" });
    const refused = await submit(site, stale, { objectConstraint: "NOT" });
    await submit(site, await submit(site, refused, { objectConstraint: "DOG" }));
    expect(fieldsOf(lexicon.get("EMPLOY-V1"))).toMatchObject({ definition: "theirs", objectConstraint: "DOG" });
  });
});

describe("a sense's fields", () => {
  const { ontology } = workspaceWith(SENSES, FILES).lexicon;
  const edited = (id, fields) => applyFields(ontology, parseSense(SENSES.find(({ SENSE }) => SENSE === id)), fields);

  test("show every constraint, and save no other than they show", () => {
    expect(fieldsOf(edited("RECALL-V1", {})).subjectConstraint).toBe("NOT HUMAN, FIRM; DEFAULT: DOG");
    const agent = (subjectConstraint) => edited("RECALL-V1", { subjectConstraint }).meaning.frames.DEAL.AGENT;
    expect(agent("firm")).toEqual(role(1, { SEM: "FIRM" }));
    expect(agent("work role or firm; default: boss")).toEqual(role(1, { SEM: ["WORK-ROLE", "FIRM"], DEFAULT: "BOSS" }));
  });

  test("name the event inside an ASPECT or a MODALITY, and give it the new roles", () => {
    expect(fieldsOf(edited("OUTLAST-V1", {})).concept).toBe("LIVE");
    const fields = { concept: "liberate", subjectRole: "AGENT", pattern: "outlast X with Y", secondRole: "INSTRUMENT" };
    expect(edited("OUTLAST-V1", fields).meaning.frames).toMatchObject({
      ASPECT: { SCOPE: { VALUE: "REFSEM1" } },
      REFSEM1: { LIBERATE: { ...BOTH, INSTRUMENT: role(3) } },
    });
    expect(() => edited("LOVE-V1", { concept: "LIBERATE" })).toThrow(/no event that LIBERATE could replace/);
  });

  test.each([
    { pattern: "tip X into Y" },
    { pattern: "tip X (into Y)" },
    { pattern: "tip X into Y", secondConstraint: "FIRM" },
  ])("refuse a place without a role: %j", async (fields) => {
    const { workspace, send, decisions } = await opened();
    pending(workspace, "EMPLOY-V1", "pour out X");
    expect((await send("/entries/1/edit", fields)).text).toMatch(/place Y.*Give it a role/);
    expect((await send("/senses/EMPLOY-V1/edit", fields)).text).toMatch(/place Y.*Give it a role/);
    expect(decisions()).toBe(0);
  });

  test.each([
    ["/entries/1/edit", "They pour out X it."],
    ["/senses/EMPLOY-V1/edit", SENSES[0].EX],
    ["/senses/new?copy=EMPLOY-V1", SENSES[0].EX],
  ])("ask about the old example when %s gets other words", async (path, example) => {
    const { workspace, lexicon, site, send, decisions } = await opened();
    pending(workspace, "EMPLOY-V1", "pour out X");
    const asked = await send(path, { pattern: "engage X", examples: `${example}\nWe engaged a cook.` });
    expect([asked.status, decisions()]).toEqual([422, 0]);
    expect(asked.text).toContain(`Should this example of the old words stay? ${example} Remove`);
    await submit(site, asked, { oldExamples: "remove" });
    expect(lexicon.get("ENGAGE-V1").json.EX).toBe("We engaged a cook.");
  });

  test("keep a pattern's article, in a copy and under another verb too", async () => {
    const { lexicon, site, send } = await opened();
    const fields = { pattern: "put X on the payroll", concept: "HIRE", subjectRole: "AGENT", objectRole: "THEME" };
    await send("/senses/new", { ...fields, definition: "to hire" });
    expect((await site.get("/seeds/PUT-V1")).text).toMatch(/put [\w ]+ on the payroll\./);
    await send("/senses/new?copy=PUT-V1", { pattern: "place X on the payroll" });
    expect(lexicon.get("PLACE-V1").pattern).toBe("place X on the payroll");
    editSense(lexicon, "ada", "PUT-V1", { pattern: "put X on payroll" });
    expect(lexicon.get("PUT-V1").json).not.toHaveProperty("PATTERN");
  });
});

test.each([
  ["/senses/new?category=ADJ", { pattern: "bananish", property: "SIZE", filler: "BANANA" }, /SIZE takes a number/],
  ["/senses/new?category=ADJ", { pattern: "fivish", property: "MADE-OF", filler: "5" }, /MADE-OF takes a concept/],
  ["/senses/new?category=ADJ", { pattern: "odd", property: "MADE-OF", filler: "BANANNA" }, /It has BANANA/],
  ["/senses/EMPLOY-V1/edit", { meaning: JSON.stringify({ HIRE: { ...BOTH, SIZE: "BANANA" } }) }, /takes a number/],
  ["/concept-editor?concept=HIRE", { rows: "agent sem 5" }, /AGENT takes a concept/],
  ["/concept-editor?concept=HIRE", { rows: "size sem BANANA" }, /SIZE takes a number/],
  ["/concept-editor", { name: "agent", parents: "OBJECT" }, /AGENT is a property/],
  ["/concept-editor", { name: "work_role", parents: "OBJECT" }, /differs from the concept WORK-ROLE only/],
  ["/senses/new?category=N", { pattern: "job", concept: "WORKROLE" }, /It has WORK-ROLE\./],
])("%s refuses %j", async (path, fields, message) => {
  const { send, decisions } = await opened();
  expect((await send(path, fields)).text).toMatch(message);
  expect(decisions()).toBe(0);
});

test('"work role" is WORK-ROLE wherever it is typed', async () => {
  const { lexicon, site, send } = await opened();
  for (const typed of ["work role", "wrok role"])
    expect(JSON.parse((await site.get(`/api/concepts?q=${typed}`)).html)[0].name).toBe("WORK-ROLE");
  await send("/concept-editor", { name: "day job", parents: "work role", rows: "made-of sem work role" });
  expect(lexicon.ontology.find("DAY-JOB")).toMatchObject({ isa: ["@WORK-ROLE"], local: [row("made-of", "WORK-ROLE")] });
});

test("saving with no change records nothing", async () => {
  const { lexicon, send, decisions } = await opened();
  for (const path of ["/senses/RECALL-V1/edit", "/concept-editor?concept=WORK", "/seeds/EMPLOY-V1"])
    expect((await send(path)).status).toBe(200);
  setSenses(lexicon, "ada", [SENSES[0]]);
  setConceptFile(lexicon, "ada", lexicon.ontology.find("WORK"));
  expect(decisions()).toBe(0);
});

test("a concept's blocks are rows, which follow a changed parent", async () => {
  const { lexicon, site, send } = await opened();
  expect((await site.get("/concept-editor?concept=DEAL")).text).toContain("Blocks instrument sem anything");
  const preview = await send("/concept-editor?concept=LIBERATE", { parents: "WORK", preview: "1" });
  expect(preview.text).toMatch(
    /agent default BOSS from WORK.*It gains 1 row agent default BOSS.*loses 1 row theme sem/,
  );
  await submit(site, preview, { blocked: blockKey(row("agent", "BOSS", "default")) });
  expect(lexicon.ontology.find("LIBERATE").block).toEqual([row("agent", "BOSS", "default")]);
});

test.skipIf(!chromiumPath)(
  "in a browser, a change is previewed at once, a tab keeps the fields, and Back after Save is the form",
  async () => {
    const { site } = await opened();
    const page = await (await openBrowser()).newPage();
    await page.goto(`${site.url}/senses/new`);
    await page.fill("[name=pattern]", "job");
    await page.fill("[name=definition]", "paid work");
    await page.fill("[name=concept]", "work role");
    await expect
      .poll(() => page.locator("datalist option").evaluateAll((all) => all.map(({ value }) => value)))
      .toEqual(["WORK-ROLE"]);
    await page.getByRole("link", { name: "noun" }).click();
    await page.waitForURL(/category=N/);
    await page.fill("[name=synonyms]", "post");
    await page.keyboard.press("Tab");
    await page.locator("#preview", { hasText: /JOB-N1.*paid work.*WORK-ROLE/s }).waitFor();
    await page.getByRole("button", { name: "Preview" }).click();
    await page.waitForURL(/category=N$/);
    await page.getByRole("button", { name: "Save", exact: true }).click();
    await page.waitForURL(/JOB-N1/);
    await page.goBack();
    await page.getByRole("heading", { name: "A new sense" }).waitFor();
  },
  60_000,
);

import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { rebuildIndexes } from "../../lexicon/store/indexes.js";
import { changeSenses, previewChange } from "../../review/bulk/change.js";
import { withRoleReplaced } from "../../review/bulk/replace-role.js";
import { decide } from "../../review/decisions.js";
import { createSense, editSense } from "../../review/edit.js";
import { getEntry } from "../../review/entries.js";
import { faultGroups, groupCalled } from "../../review/faults/causes.js";
import { dismissedFaults, dismissFaults, openFaults } from "../../review/faults/dismissals.js";
import { fixesOf, giveRole } from "../../review/faults/fixes.js";
import { undo } from "../../review/undo.js";
import { role, verb } from "../support/knowledge.js";
import { pending } from "../support/workspace.js";
import { maintained, meaning, SENSES } from "./support.js";

const stateOf = (db) => ({
  senses: db.all("SELECT * FROM senses ORDER BY id"),
  entries: db.all("SELECT id, status, sense, body FROM entries ORDER BY id"),
  indexes: ["catalogue", "faults", "mentions"].map((table) => db.all(`SELECT * FROM ${table} ORDER BY 1, 2, 3`)),
});

function withEntries() {
  const opened = maintained();
  const approved = pending(opened.workspace, "TAKE-V1", "sign up X");
  decide(opened.lexicon, "bob", "approve", [approved]);
  return { ...opened, approved, waiting: pending(opened.workspace, "TAKE-V1", "bring in X") };
}

describe("a change to many senses", () => {
  const filters = [
    {},
    { concept: "WORK" },
    { category: "V" },
    { q: "employ" },
    { fault: "any" },
    { origin: "learned" },
    { mentions: "HIRE" },
  ];
  const [concept, slot] = [
    fc.constantFrom("HIRE", "WORK", "DEAL", "FIRM"),
    fc.constantFrom("AGENT", "THEME", "INSTRUMENT", "PATH"),
  ];
  const edits = fc.oneof(
    fc.record({
      action: fc.constant("set"),
      field: fc.constantFrom("definition", "comments", "synonyms"),
      value: fc.constantFrom("", "hire"),
    }),
    fc.record({ action: fc.constant("set"), field: fc.constantFrom("concept", "object-constraint"), value: concept }),
    fc.record({ action: fc.constant("replace-concept"), from: fc.oneof(concept, fc.constant("TEEZE")), to: concept }),
    fc.record({ action: fc.constant("replace-role"), from: slot, to: slot }),
    fc.constant({ action: "retire" }),
  );
  const requests = fc.array(fc.record({ filter: fc.constantFrom(...filters), edit: edits }), {
    minLength: 1,
    maxLength: 4,
  });

  test("does what its preview showed and no more, adds no fault, keeps the indexes true, and is undone whole", () => {
    const { lexicon, db } = withEntries();
    const property = fc.property(requests, (steps) => {
      const taken = steps.flatMap((request) => {
        const [before, faults] = [stateOf(db), openFaults(db)];
        const preview = previewChange(lexicon, request);
        expect(stateOf(db)).toEqual(before);
        const { decision } = changeSenses(lexicon, "ann", request, { version: preview.version, skipRefused: true });
        const differing = before.senses.filter(({ id, body }) => JSON.stringify(lexicon.find(id)?.json) !== body);
        expect(differing.map(({ id }) => id)).toEqual(preview.changed.map(({ sense }) => sense.id).sort());
        expect(faults).toEqual(expect.arrayContaining(openFaults(db)));
        const rebuilt = lexicon.tryOut(() => [rebuildIndexes(lexicon, lexicon.bodies()), stateOf(db)][1]);
        expect(stateOf(db)).toEqual(rebuilt);
        return decision ? [{ decision, before }] : [];
      });
      for (const { decision, before } of taken.reverse()) {
        undo(lexicon, "ann", decision);
        expect(stateOf(db)).toEqual(before);
      }
    });
    fc.assert(property, { seed: Number(process.env.MODEL_SEED ?? 26), numRuns: Number(process.env.MODEL_RUNS ?? 30) });
  }, 120_000);

  test("reaches entries: an approved one stays so, and a retired one is rejected", () => {
    const { lexicon, db, approved, waiting } = withEntries();
    const statuses = () => [approved, waiting].map(({ id }) => getEntry(db, id).status);
    changeSenses(lexicon, "ann", {
      filter: { concept: "HIRE" },
      edit: { action: "set", field: "object-constraint", value: "human" },
    });
    expect(getEntry(db, approved.id).body["SEM-STRUC"].HIRE.THEME.SEM).toBe("HUMAN");
    expect(statuses()).toEqual(["approved", "pending"]);
    changeSenses(lexicon, "ann", { filter: { concept: "HIRE" }, edit: { action: "retire" }, reason: "out of scope" });
    expect(statuses()).toEqual(["rejected", "rejected"]);
  });

  test.each([
    ["a sense has changed", (lexicon) => editSense(lexicon, "bob", "TAKE-V1", { definition: "to hire" })],
    [
      "another sense matches",
      (lexicon) => createSense(lexicon, "bob", lexicon.get("TAKE-V1"), { pattern: "recruit X" }),
    ],
  ])("is refused if %s since the preview", (_, meanwhile) => {
    const { lexicon, db } = maintained();
    const request = { filter: { concept: "HIRE" }, edit: { action: "retire" } };
    const { version } = previewChange(lexicon, request);
    meanwhile(lexicon);
    const before = stateOf(db);
    expect(() => changeSenses(lexicon, "ann", request, { version })).toThrow(/changed since the preview/);
    expect(stateOf(db)).toEqual(before);
  });

  test("is all or nothing, unless the senses that cannot take it are skipped", () => {
    const { lexicon, db } = maintained();
    const request = { filter: { q: "employ" }, edit: { action: "replace-role", from: "theme", to: "instrument" } };
    const before = stateOf(db);
    expect(() => changeSenses(lexicon, "ann", request)).toThrow(/EMPLOY-V2: DEAL has no role INSTRUMENT/);
    expect(stateOf(db)).toEqual(before);
    const { changed } = changeSenses(lexicon, "ann", request, { skipRefused: true });
    expect(changed.map(({ sense }) => sense.id)).toEqual(["EMPLOY-V1", "EMPLOY-V10"]);
  });

  test("makes no duplicate", () => {
    const { lexicon } = maintained();
    const { changed, refused } = previewChange(lexicon, {
      filter: {},
      edit: { action: "replace-concept", from: "HIRE", to: "WORK" },
    });
    expect(refused).toEqual([{ id: "EMPLOY-V1", why: "EMPLOY-V10 already has its words and its meaning." }]);
    expect(changed.map(({ sense }) => sense.id)).toEqual(["TAKE-V1"]);
  });
});

test("a role is replaced in slots and in what points at them, and a concept of that name stays", () => {
  const frames = (slot, other = slot) => ({
    MOVE: { [slot]: role(1), THEME: `REFSEM1.${other}` },
    REFSEM1: { WALK: { [other]: role(2) } },
    REFSEM2: { PATH: {} },
    PATH: { DOMAIN: `MOVE.${slot}` },
  });
  const replaced = (replacement) =>
    withRoleReplaced(verb("GO-V1", { "SEM-STRUC": frames("PATH") }), replacement)["SEM-STRUC"];
  expect(replaced({ from: "PATH", to: "SOURCE" })).toEqual(frames("SOURCE"));
  expect(replaced({ from: "PATH", to: "SOURCE", of: "MOVE" })).toEqual(frames("SOURCE", "PATH"));
  expect(() => replaced({ from: "PATH", to: "THEME" })).toThrow("MOVE has the role THEME already.");
});

describe("faults", () => {
  const FAULTY = [
    ...SENSES,
    verb("ALLY-V1", { SYNONYMS: ["SIDE", "JOIN"] }),
    verb("SIDE-V1", { SYNONYMS: ["ALLY", "JOIN", "BACK"] }),
    verb("SIGN-V1"),
    verb("SIGN-V2"),
    verb("TOIL-V1", meaning("WORK", { THEME: role(2) })),
  ];

  test.each([
    ["missing:TEEZE", "deal", 2],
    ["role:DEAL:PATH", "", 1],
    ["duplicate:ALLY-V1:SIDE-V1", "", 2],
    ["duplicate:SIGN-V1:SIGN-V2", "", 2],
    ["unused:subject", "", 1],
  ])("of the cause %s go with its first fix, and no word does", (key, name, count) => {
    const { lexicon, db } = maintained(FAULTY);
    const words = () => db.column("SELECT DISTINCT words FROM expressions ORDER BY 1");
    const [groups, known] = [faultGroups(db), words()];
    const [fix] = fixesOf(lexicon, groupCalled(db, key));
    const change = fix.change(name || fix.usual);
    const report = "edit" in change ? changeSenses(lexicon, "ann", change) : giveRole(lexicon, "ann", change);
    expect([report.faultsCleared, faultGroups(db), words()]).toEqual([
      count,
      groups.filter((group) => group.key !== key),
      known,
    ]);
    undo(lexicon, "ann");
    expect(faultGroups(db)).toEqual(groups);
  });

  test("stay dismissed through an edit and a rebuild, only for their own senses, and until an undo", () => {
    const { lexicon, db, found } = maintained();
    const { faults } = groupCalled(db, "missing:teeze");
    expect(() => dismissFaults(lexicon, "ann", faults, " ")).toThrow(/Say why/);
    const decision = dismissFaults(lexicon, "ann", faults, "comes with the next ontology");
    editSense(lexicon, "bob", "VEX-V1", { definition: "to annoy" });
    createSense(lexicon, "bob", lexicon.get("VEX-V1"), { pattern: "rile X" });
    rebuildIndexes(lexicon, lexicon.bodies());
    expect(found({ fault: "any" })).toEqual(["RILE-V1", "SEND-V1"]);
    expect(dismissedFaults(db)).toMatchObject([{ id: "TEASE-V1", who: "ann" }, { id: "VEX-V1" }]);
    undo(lexicon, "bob", decision);
    expect(groupCalled(db, "missing:TEEZE").faults).toHaveLength(3);
  });
});

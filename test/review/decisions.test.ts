import { expect, test } from "vitest";
import { checkSense } from "../../lexicon/checks.js";
import { parseSense } from "../../lexicon/sense.js";
import { decide } from "../../review/decisions.js";
import { editEntry } from "../../review/edit.js";
import { getEntry } from "../../review/entries.js";
import { history } from "../../review/history.js";
import { undo } from "../../review/undo.js";
import { role, verb } from "../support/knowledge.js";
import { emptyWorkspace, madeUp, pending, starterWorkspace } from "../support/workspace.js";

const workspace = starterWorkspace();
const { db, lexicon } = workspace;
let made = 0;
const fresh = () => pending(workspace, "EMPLOY-V3", madeUp(made++));
const edit = (entry, changes) => editEntry(lexicon, "ada", entry, changes);

test("approval removes the mark, keeps the provenance, and leaves the seed's other entries pending", () => {
  const [entry, other] = [fresh(), fresh()];
  decide(lexicon, "ada", "approve", [entry]);
  const { body } = getEntry(db, entry.id);
  expect(body).not.toHaveProperty("LEARNED");
  expect(body.PROVENANCE).toMatchObject({ seed: "EMPLOY-V3", model: "scripted", approvedBy: "ada" });
  expect(getEntry(db, other.id).status).toBe("pending");
});

test("a rejection outlives a restart, and can be undone after it", () => {
  const entry = fresh();
  const decision = decide(lexicon, "ada", "reject", [entry], "too literal");
  const restarted = emptyWorkspace({}, workspace.directory);
  expect(getEntry(restarted.db, entry.id)).toMatchObject({ status: "rejected", reason: "too literal" });
  undo(restarted.lexicon, "bo", decision);
  expect(getEntry(db, entry.id)).toMatchObject({ status: "pending", body: entry.body });
  expect(history(db, 2).map(({ who, action }) => `${who} ${action}`)).toEqual(["bo undo", "ada reject"]);
});

test("one stale entry stops a whole bulk decision", () => {
  const [first, second] = [fresh(), fresh()];
  edit(second, { definition: "changed" });
  expect(() => decide(lexicon, "ada", "approve", [first, second])).toThrow(/has changed/);
  expect(getEntry(db, first.id).status).toBe("pending");
});

test("decisions on one entry are undone newest first", () => {
  const entry = fresh();
  const first = edit(entry, { pattern: "put X on the payroll" });
  decide(lexicon, "ada", "approve", [{ id: entry.id }]);
  expect(() => undo(lexicon, "ada", first)).toThrow(/Undo that one first/);
  undo(lexicon, "ada");
  undo(lexicon, "ada");
  expect(getEntry(db, entry.id).body).toEqual(entry.body);
});

test("an edit reshapes the sense and moves it under its new verb", () => {
  const entry = fresh();
  edit(entry, {
    pattern: "call on X",
    shape: "prepositional",
    concept: "visit",
    objectConstraint: "not child, patient",
    examples: "One; two.\r\nThree.",
  });
  const { body } = getEntry(db, entry.id);
  expect(body).toMatchObject({
    SENSE: "CALL-V2",
    EX: "One; two.\nThree.",
    "SYN-STRUC": { PP: { "ROOT-WORD": "ON", OBJ: { ROOT: "$VAR2" } } },
  });
  expect(body["SEM-STRUC"]).toEqual({
    VISIT: { AGENT: role(1), BENEFICIARY: role(2, { SEM: ["NOT", "CHILD", "PATIENT"] }) },
    "^$VAR3": { "NULL-SEM": "+" },
  });
});

test.each([
  [{ concept: "HIRING" }, /no concept HIRING/],
  [{ subjectConstraint: "WIZARD" }, /no concept WIZARD/],
  [{ objectRole: "" }, /object, \$VAR2, is unbound/],
  [{ objectRole: "AGENT" }, /same role/],
  [{ objectRole: "VICTIM" }, /no role VICTIM/],
  [{ pattern: "hire X" }, /HIRE-V1 already has/],
  [{ pattern: "look for X", separable: "optional" }, /no particle/],
])("the edit %o is refused", (changes, message) => {
  const entry = fresh();
  expect(() => edit(entry, changes)).toThrow(message);
  expect(getEntry(db, entry.id)).toEqual(entry);
});

test("a variable that the syntax lacks is found", () => {
  const sense = verb("EMPLOY-V9", { "SEM-STRUC": { HIRE: { AGENT: role(1), THEME: role(2), BENEFICIARY: role(9) } } });
  expect(checkSense(lexicon.ontology, parseSense(sense)).map(({ code }) => code)).toEqual(["unbound-variable"]);
});

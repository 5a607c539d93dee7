// Two features that bear on one entry or one fault.
import { expect, test } from "vitest";
import { previewChange } from "../../review/bulk/change.js";
import { changeConcept } from "../../review/concept-changes.js";
import { planRename, planRetirement } from "../../review/concept-plans.js";
import { decide, setPolicy } from "../../review/decisions.js";
import { getEntry } from "../../review/entries.js";
import { dismissFaults, openFaults } from "../../review/faults/dismissals.js";
import { restoreSense } from "../../review/retired.js";
import { undo } from "../../review/undo.js";
import { meaning, workspaceWith } from "../editing/support.js";
import { role, verb } from "../support/knowledge.js";
import { served, visitor } from "../support/site.js";
import { pending } from "../support/workspace.js";

function opened(senses = [verb("EMPLOY-V1")]) {
  const workspace = workspaceWith(senses);
  const { lexicon, db } = workspace;
  const entry = pending(workspace, senses[0].SENSE, "take on X");
  const say = (who, verdict) => decide(lexicon, who, verdict, [{ id: entry.id }]);
  const rename = (old, now) => changeConcept(lexicon, "cy", () => planRename(lexicon, old, now));
  const browser = async (name) => visitor((await served(workspace)).url, { cookie: `lexwright-reviewer=${name}` });
  return { lexicon, db, entry, say, rename, browser };
}

test("an entry cannot come back into the lexicon without its retired concept", () => {
  const { lexicon, db, entry, say } = opened();
  say("ada", "approve");
  changeConcept(lexicon, "cy", () => planRetirement(lexicon, "HIRE", { withSenses: true }));
  for (const act of [
    () => say("bo", "approve"),
    () => say("bo", "restore"),
    () => restoreSense(lexicon, "bo", entry.sense),
  ])
    expect(act).toThrow(/HIRE. It was retired/);
  undo(lexicon, "cy");
  expect(getEntry(db, entry.id).status).toBe("approved");
});

test("a dismissed fault stays so when its concept is renamed", () => {
  const { lexicon, db, rename } = opened([verb("WIELD-V1", meaning("DEAL", { AGENT: role(1), INSTRUMENT: role(2) }))]);
  const faults = openFaults(db);
  const dismissal = dismissFaults(lexicon, "ada", faults, "The lab wants it so.");
  rename("DEAL", "TRADE");
  expect(openFaults(db)).toEqual([]);
  undo(lexicon, "ada", dismissal);
  expect(openFaults(db)).toHaveLength(faults.length);
});

test("the sense editor warns of what an edit does to verdicts, as the entry's form does", async () => {
  const { entry, say, browser } = opened();
  say("ada", "approve");
  say("bo", "reject");
  expect((await (await browser("cy")).get(`/senses/${entry.sense}/edit`)).text).toContain("This entry is disputed");
});

test("the preview of a change to many says how many entries lose their verdicts", () => {
  const { lexicon, say } = opened();
  setPolicy(lexicon, { approvals: 2, sample: 0 });
  const afterSetting = (field) =>
    previewChange(lexicon, { filter: { concept: "HIRE" }, edit: { action: "set", field, value: "new" } }).reopened;
  expect(afterSetting("definition")).toBe(0);
  say("ada", "approve");
  expect(afterSetting("definition")).toBe(1);
  say("bo", "approve");
  expect([afterSetting("definition"), afterSetting("comments")]).toEqual([1, 0]);
});

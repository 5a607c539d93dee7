import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { holdingsVersion } from "../../lexicon/store/kept.js";
import { agreementOf, kappaOf } from "../../review/agreement.js";
import { decide, recordDecision, setPolicy } from "../../review/decisions.js";
import { attachExample, editEntry, retireSense } from "../../review/edit.js";
import { entryOfSense, getEntry, stateWith } from "../../review/entries.js";
import { holdingsOf } from "../../review/held-words.js";
import { history } from "../../review/history.js";
import { moveEntry } from "../../review/move.js";
import { reviewPage } from "../../review/queue.js";
import { entryStanding, openReviewOf } from "../../review/reviews.js";
import { policyOf } from "../../review/rules.js";
import { undo } from "../../review/undo.js";
import { Database } from "../../storage/database.js";
import { addEntryLives } from "../../storage/review-migration.js";
import { MIGRATIONS } from "../../storage/schema.js";
import { folder } from "../support/cleanup.js";
import { madeUp, pending, starterWorkspace } from "../support/workspace.js";

function setUp(policy = {}) {
  const workspace = starterWorkspace();
  const { db, lexicon } = workspace;
  setPolicy(lexicon, { approvals: 1, sample: 0, ...policy });
  let made = 0;
  return {
    db,
    lexicon,
    fresh: (pattern = madeUp(made++)) => pending(workspace, "EMPLOY-V3", pattern),
    say: (who, verdict, { id }) => decide(lexicon, who, verdict, [{ id }]),
    state: ({ id }) => {
      const { status, body } = getEntry(db, id);
      return [status, body.PROVENANCE.approvedBy ?? openReviewOf(db, id)?.need].join(" ").trim();
    },
    queue: (status, reviewer) => reviewPage(db, { status, reviewer, sort: "score" }, 200).map(({ id }) => id),
  };
}
const alone = setUp();
const paired = setUp({ approvals: 2 });

test("undo takes back one's own latest decision", () => {
  const { fresh, say, state, lexicon } = alone;
  const [first, second] = [fresh(), fresh()];
  say("ada", "approve", first);
  say("bo", "approve", second);
  undo(lexicon, "ada");
  expect([state(first), state(second)]).toEqual(["pending", "approved bo"]);
  expect(() => undo(lexicon, "ada")).toThrow(/ada has no decision to undo/);
});

test("two approvals come from two people, and either can take theirs back", () => {
  const { fresh, say, state, queue, lexicon } = paired;
  const entry = fresh();
  say("ada", "approve", entry);
  expect([state(entry), queue("awaiting-others", "ada"), queue("second-review", "bo")]).toEqual([
    "pending second-review",
    [entry.id],
    [entry.id],
  ]);
  decide(lexicon, "bo", "approve", [entry]); // from a page that was opened before Ada's approval
  expect(state(entry)).toBe("approved ada, bo");
  undo(lexicon, "ada");
  expect(state(entry)).toBe("pending second-review");
  say("bo", "approve", entry);
  expect(state(entry)).toBe("pending second-review");
});

test("a disagreement waits in its own queue until the next verdict, and a person may change their own mind", () => {
  const { fresh, say, state, queue, lexicon } = alone;
  const entry = fresh();
  say("ada", "reject", entry);
  say("ada", "approve", entry);
  expect(state(entry)).toBe("approved ada");
  say("bo", "reject", entry);
  expect([state(entry), queue("disputed", "ada")]).toEqual(["pending disputed", [entry.id]]);
  expect(queue("pending", "cy")).not.toContain(entry.id);
  say("cy", "approve", entry);
  expect([state(entry), queue("disputed", "ada")]).toEqual(["approved ada, cy", []]);
  undo(lexicon, "cy");
  expect(state(entry)).toBe("pending disputed");
});

test.each(["ada", "cy"])("under two approvals, %s settles a dispute by approving", (who) => {
  const { fresh, say, state } = paired;
  const entry = fresh();
  say("ada", "approve", entry);
  say("bo", "reject", entry);
  say(who, "approve", entry);
  expect(state(entry)).toBe(who === "ada" ? "approved ada" : "approved ada, cy");
});

test("one name in two letter cases is one reviewer", () => {
  const { fresh, say, state, lexicon } = paired;
  const entry = fresh();
  for (const who of ["Zoë Straße", "ZOË  STRASSE"]) say(who, "approve", entry);
  expect(state(entry)).toBe("pending second-review");
  expect(undo(lexicon, "zoë straße").who).toBe("Zoë Straße");
});

test("an example is no new version: approvals stay, however it is added", () => {
  const { fresh, say, state, lexicon } = paired;
  const entry = fresh();
  for (const who of ["ada", "bo"]) say(who, "approve", entry);
  attachExample(lexicon, "cy", entry.sense, `They ${entry.pattern.replace("X", "a cook")}.`);
  expect(state(entry)).toBe("approved ada, bo");
  editEntry(lexicon, "cy", { id: entry.id }, { examples: "Another one." });
  expect([state(entry), lexicon.get(entry.sense).json.LEARNED]).toEqual(["approved ada, bo", undefined]);
});

test("an entry that came approved stays so through an example and one more approval", () => {
  const { fresh, say, lexicon, db } = paired;
  const { LEARNED: _, ...body } = fresh().body;
  const { id } = entryOfSense(db, body.SENSE);
  recordDecision(lexicon, { who: "ada", action: "set" }, [{ kind: "entry", id, ...stateWith(body) }]);
  editEntry(lexicon, "bo", { id }, { examples: "Another one." });
  expect([getEntry(db, id).status, getEntry(db, id).body.LEARNED]).toEqual(["approved", undefined]);
  say("bo", "approve", { id });
  expect(getEntry(db, id).status).toBe("approved");
});

test.each([
  [2, 0, ["approved", "pending second-review", "pending second-review"]],
  [2, 100, ["approved", "pending second-review", "pending second-review"]],
  [1, 100, ["approved", "approved second-review", "approved second-review"]],
])(
  "a workspace that had come to ask for %i approvals and a sample of %i opens as it was",
  (approvals, sample, states) => {
    const path = join(folder(), "old.db");
    const old = new Database(path, MIGRATIONS.slice(0, MIGRATIONS.indexOf(addEntryLives)));
    old.run("UPDATE review_policy SET approvals = ?, sample = ?", approvals, sample);
    for (const [at, state] of states.entries()) {
      const [id, who, [status, need]] = [at + 1, at < 2 ? "Ada" : "ada", state.split(" ")];
      old.run(
        `INSERT INTO entries (id, version, status, word, pattern, words, meaning, proposal, seed, concept, region, model, path,
         reason, body) VALUES (?, 2, ?, '', '', '', '', '', '', '', '', '', '', '', '{}')`,
        ...[id, status],
      );
      old.run("INSERT INTO decisions VALUES (?, '', ?, 'approve', '', NULL)", id, who);
      old.run("INSERT INTO reviews VALUES (?, 0, ?, 'approve', '', 0, NULL)", id, id);
      if (need) old.run("INSERT INTO open_reviews VALUES (?, ?, ?)", id, need, who);
    }
    old.close();
    const db = new Database(path, MIGRATIONS);
    const now = [1, 2, 3].map((id) => entryStanding(db, id)).map(({ status, need = "" }) => `${status} ${need}`.trim());
    // A verdict that has taken effect is no longer blind, and waits for no second.
    const kept = states.map((state) => state.replace("approved second-review", "approved"));
    expect([now, policyOf(db)]).toEqual([kept, { approvals, sample }]);
    expect(openReviewOf(db, 3)?.reviewer).toBe(approvals === 2 ? "Ada" : undefined);
    expect(agreementOf(db).reviewers).toMatchObject([{ who: "Ada", approved: 3 }]);
    db.close();
  },
);

test("decisions from before there were reviews become reviews of the version that they saw", () => {
  const path = join(folder(), "old.db");
  const old = new Database(path, MIGRATIONS.slice(0, 2));
  old.run(
    `INSERT INTO entries VALUES (1, 5, 'approved', NULL, '', '', '', '', '', '', '', '', 1, '', '', 1, '', '{}')`,
  );
  for (const [who, action] of [
    ["ada", "approve"],
    ["bo", "edit"],
    ["cy", "reject"],
    ["di", "approve"],
  ]) {
    const decision = old.run("INSERT INTO decisions VALUES (NULL, '', ?, ?, '', NULL)", who, action).lastInsertRowid;
    old.run("INSERT INTO changes VALUES (?, 'entry', '1', '{}', '{}')", decision);
  }
  old.close();
  const db = new Database(path, MIGRATIONS);
  expect(db.column("SELECT version FROM reviews ORDER BY decision")).toEqual([0, 2, 2]);
  expect(entryStanding(db, 1)).toMatchObject({ status: "approved", reviews: [{ who: "di", verdict: "approve" }] });
  db.close();
});

test("reviews can be undone in any order, and leave the entry as it was", () => {
  const step = fc.record({
    who: fc.constantFrom("ada", "bo", "cy"),
    verdict: fc.constantFrom("approve", "reject"),
    order: fc.nat(),
  });
  fc.assert(
    fc.property(fc.constantFrom(alone, paired), fc.array(step, { minLength: 1, maxLength: 4 }), (team, steps) => {
      const entry = team.fresh();
      const made = steps.map((it) => ({ ...it, decision: team.say(it.who, it.verdict, entry) }));
      for (const { who, decision } of made.sort((a, b) => a.order - b.order)) undo(team.lexicon, who, decision);
      expect([team.state(entry), getEntry(team.db, entry.id).body]).toEqual(["pending", entry.body]);
    }),
    { numRuns: 25 },
  );
});

test("a changed entry is never credited to an earlier approver", () => {
  const entry = alone.fresh();
  alone.say("ada", "approve", entry);
  expect(editEntry(alone.lexicon, "bo", { id: entry.id }, { definition: entry.body.DEF })).toBeUndefined();
  editEntry(alone.lexicon, "bo", { id: entry.id }, { definition: "to take into service" });
  expect(alone.state(entry)).toBe("approved bo");
  attachExample(alone.lexicon, "cy", entry.sense, `They ${entry.pattern.replace("X", "a cook")}.`);
  expect(alone.state(entry)).toBe("approved bo");
  for (const who of ["cy", "bo"]) undo(alone.lexicon, who);
  expect(alone.state(entry)).toBe("approved ada");
  retireSense(alone.lexicon, "bo", entry.sense);
  expect(alone.state(entry)).toBe("rejected");

  const other = paired.fresh();
  for (const who of ["ada", "bo"]) paired.say(who, "approve", other);
  editEntry(paired.lexicon, "bo", { id: other.id }, { definition: "to take into service" });
  expect(paired.state(other)).toBe("pending second-review");
});

test("an edit with its approval is undone as one", () => {
  const entry = alone.fresh();
  editEntry(alone.lexicon, "ada", entry, { definition: "to take into service" }, { approve: true });
  expect(alone.state(entry)).toBe("approved ada");
  undo(alone.lexicon, "ada");
  expect(getEntry(alone.db, entry.id)).toMatchObject({ status: "pending", body: entry.body });
});

test("undoing a rejection makes no twin", () => {
  const { fresh, say, lexicon } = alone;
  const [farmed, other] = [fresh("farm out X"), fresh()];
  say("ada", "approve", farmed);
  const rejection = say("ada", "reject", farmed);
  editEntry(lexicon, "ada", other, { pattern: "farm out X" }, { approve: true });
  expect(() => undo(lexicon, "ada", rejection)).toThrow(/already has the words and meaning/);
  expect(alone.state(farmed)).toBe("rejected");
});

test("a sample of approvals and rejections goes to others, and their agreement is measured", () => {
  const { fresh, say, queue, db, lexicon } = setUp({ sample: 50 });
  const entries = Array.from({ length: 40 }, () => fresh());
  const verdictOn = (id) => (id % 2 ? "approve" : "reject");
  for (const entry of entries) say("ada", verdictOn(entry.id), entry);
  const sample = queue("second-review", "bo");
  expect([queue("second-review", "ada"), Math.abs(sample.length - 20) < 9]).toEqual([[], true]);
  for (const id of sample.slice(0, 10)) say("bo", verdictOn(id), { id });
  expect(agreementOf(db).pairs).toEqual([{ first: "ada", second: "bo", entries: 10, agreed: 10, blind: 10, kappa: 1 }]);
  setPolicy(lexicon, { approvals: 1, sample: 0 });
  expect(queue("second-review", "bo")).toEqual([]);
});

test("a sampled verdict waits, unless an edit or a move tells it, and takes effect when the sample ends", () => {
  const { fresh, say, state, lexicon } = setUp({ sample: 100 });
  const entries = [fresh(), fresh(), fresh(), fresh()];
  const [approved, rejected, edited, moved] = entries;
  say("ada", "approve", approved);
  for (const entry of [rejected, moved]) say("ada", "reject", entry);
  editEntry(lexicon, "ada", edited, { definition: "to take into service" }, { approve: true });
  moveEntry(lexicon, "ada", { id: moved.id }, "VISIT-V1");
  expect(entries.map(state)).toEqual(["pending second-review", "pending second-review", "approved ada", "rejected"]);
  setPolicy(lexicon, { approvals: 1, sample: 0 });
  expect(entries.map(state)).toEqual(["approved ada", "rejected", "approved ada", "rejected"]);
});

test("asking for one approval again approves what has one, on record, and coverage follows", () => {
  const { fresh, say, state, lexicon, db } = setUp({ approvals: 2 });
  const entry = fresh();
  say("ada", "approve", entry);
  const version = holdingsVersion(db);
  setPolicy(lexicon, { approvals: 1, sample: 0 }, "bo");
  expect(state(entry)).toBe("approved ada");
  expect(history(db, 1)).toMatchObject([{ who: "bo", action: "change rules", entries: [{ id: entry.id }] }]);
  expect([holdingsVersion(db) === version, holdingsOf(db).additions.length]).toEqual([false, 1]);
  undo(lexicon, "bo");
  expect([state(entry), policyOf(db).approvals]).toEqual(["pending second-review", 2]);
});

test("kappa is agreement beyond chance", () => {
  const times = (count, pair) => Array(count).fill(pair);
  const table = [
    ...times(20, [true, true]),
    ...times(5, [true, false]),
    ...times(10, [false, true]),
    ...times(15, [false, false]),
  ];
  expect(kappaOf(table)).toBeCloseTo((0.7 - 0.5) / (1 - 0.5));
  expect(kappaOf(times(3, [true, true]))).toBeUndefined();
});

import { parse } from "csv-parse/sync";
import { stringify } from "csv-stringify/sync";
import fc from "fast-check";
import { expect, test } from "vitest";
import { describe, entriesCsv, readReviewSheet, stampOf } from "../../formats/review-sheet.js";
import { decide, setPolicy } from "../../review/decisions.js";
import { editEntry } from "../../review/edit.js";
import { getEntry } from "../../review/entries.js";
import { history } from "../../review/history.js";
import { importSheet } from "../../review/reviewed-sheet.js";
import { saveEntry } from "../../review/save-entry.js";
import { exportedEntries } from "../../review/sharing/export.js";
import { undo } from "../../review/undo.js";
import { served, wordsIn } from "../support/site.js";
import { pending, pendingNarrower, starterWorkspace } from "../support/workspace.js";

/** Three pending entries, in rows 2 to 4. */
function opened() {
  const workspace = starterWorkspace();
  const { lexicon, db } = workspace;
  const entries = [
    pending(workspace, "GUESS-V1", "take a shot at X"),
    pending(workspace, "POSTPONE-V1", "hold over X"),
    pendingNarrower(workspace, "DRINK-V1", "gulp X", "RAPIDITY", [">", 0.8]),
  ];
  const exported = () =>
    parse(entriesCsv(lexicon.ontology, exportedEntries(db, { learned: true })), { bom: true, columns: true });
  const csvOf = (rows, typed) =>
    stringify(
      rows.map((row, at) => ({ ...row, ...typed[at] })),
      { header: true },
    );
  const take = (rows, typed = [], who = "ada") =>
    importSheet(lexicon, who, readReviewSheet(csvOf(rows, typed), "a.csv"));
  const problems = (...values) => {
    try {
      return take(...values);
    } catch (error) {
      return error.problems.map(({ row, kind, message }) => `${row} ${kind}: ${message}`);
    }
  };
  const now = () => entries.map(({ id }) => getEntry(db, id));
  const statuses = () => now().map(({ status }) => status);
  return { workspace, lexicon, db, entries, exported, csvOf, take, problems, now, statuses };
}

const [APPROVE, REJECT] = [{ verdict: "approve" }, { verdict: "reject" }];

test("verdicts and edits are one decision, which adds nothing a second time and has one undo", () => {
  const { lexicon, db, exported, take, now, statuses } = opened();
  const [rows, before] = [exported(), now().map(({ body }) => body)];
  expect(rows[0]).toMatchObject({ verdict: "", meaning: expect.stringMatching(/^guess X/) });
  const typed = [
    {
      verdict: " Approved",
      definition: "to try an answer",
      examples: "Ann took a shot at it.\r\nBo took a shot at it.",
    },
    { verdict: "REJECT", reason: "too rare", pattern: "hold\u00A0over  X" },
    { addition: "rapidity above 0.9" },
  ];
  const { decision, ...counts } = take(rows, typed);
  expect([counts, statuses()]).toEqual([
    { rows: 3, approved: 1, rejected: 1, edited: 2 },
    ["approved", "rejected", "pending"],
  ]);
  expect(now()).toMatchObject([
    { body: { DEF: "to try an answer", EX: "Ann took a shot at it.\nBo took a shot at it." } },
    { reason: "too rare" },
    { body: { PROVENANCE: { addition: { property: "RAPIDITY", filler: [">", 0.9] } } } },
  ]);
  expect([take(rows.slice(0, 2), typed).decision, history(db, 9).length]).toEqual([null, 1]);
  undo(lexicon, "ada", decision);
  expect([statuses(), now().map(({ body }) => body)]).toEqual([Array(3).fill("pending"), before]);
});

test("every bad and stale row is named by its number, and nothing is taken", () => {
  const { lexicon, db, entries, exported, problems, statuses } = opened();
  const rows = exported();
  editEntry(lexicon, "bo", entries[2], { definition: "to drink fast" });
  const typed = [
    APPROVE,
    { concept: "NO-SUCH" },
    APPROVE,
    { verdict: "maybe" },
    REJECT,
    { ...APPROVE, sense: "ZZ-V1" },
  ];
  expect(problems([...rows, rows[0], rows[0], rows[0]], typed)).toEqual([
    expect.stringMatching(/^3 bad: .*no concept NO-SUCH/),
    expect.stringMatching(/^4 stale: The entry was edited after the export/),
    expect.stringMatching(/^5 bad: The verdict is "maybe"/),
    expect.stringMatching(/^6 bad: Row 2 says something else/),
    expect.stringMatching(/^7 stale: No entry has this number/),
  ]);
  expect([statuses(), history(db, 9).length]).toEqual([Array(3).fill("pending"), 1]);
});

test.each([
  [{ status: "approved" }, /status cell is not read back/],
  [{ meaning: "to try" }, /meaning cell is not read back/],
  [{ reason: "odd" }, /reason but no verdict/],
  [{ definition: "new", version: "" }, /without its version cell/],
  [{ separable: "often" }, /choose among/],
])("what is typed as %o is refused, not lost", (typed, message) => {
  const { exported, problems } = opened();
  expect(problems(exported(), [typed])).toEqual([expect.stringMatching(message)]);
});

test("an old row takes back no newer work, and is only stale if it asks for something", () => {
  const { lexicon, entries, exported, take, problems, now } = opened();
  const rows = exported();
  editEntry(lexicon, "bo", entries[0], { definition: "newer" });
  decide(lexicon, "bo", "reject", [entries[1]]);
  expect(problems(rows, [{}, APPROVE])).toEqual([expect.stringMatching(/^3 stale: The entry is rejected/)]);
  expect(take(rows, [{}, REJECT, APPROVE])).toMatchObject({ approved: 1, rejected: 0, edited: 0 });
  expect(now()[0].body.DEF).toBe("newer");
});

test("two reviewers fill in copies of one sheet, and neither settles a dispute unseen", () => {
  const { lexicon, exported, take, problems, statuses } = opened();
  setPolicy(lexicon, { approvals: 2, sample: 0 });
  const rows = exported();
  take(rows, [APPROVE, APPROVE, APPROVE]);
  expect(take(rows, [APPROVE], "Ada").decision).toBeNull();
  take(rows, [APPROVE, REJECT], "bo");
  expect(statuses()).toEqual(["approved", "pending", "pending"]);
  expect(problems(rows, [{}, APPROVE], "cy")).toEqual([expect.stringMatching(/^3 stale: Its reviewers disagree/)]);
});

test("a row that is edited needs its approvals again, and the others keep theirs", () => {
  const { lexicon, exported, take, statuses } = opened();
  setPolicy(lexicon, { approvals: 2, sample: 0 });
  const rows = exported();
  take(rows, [APPROVE, APPROVE]);
  take(rows, [APPROVE, { ...APPROVE, definition: "to keep for later" }], "bo");
  expect(statuses()).toEqual(["approved", "pending", "pending"]);
});

test("a sheet that comes back untouched changes nothing, whatever its texts and separator", () => {
  const { workspace, lexicon, entries } = opened();
  const texts = fc.oneof(fc.string(), fc.constantFrom("=1+1", "'=x", "＝x", " a\r\nb ", '"', "-"));
  fc.assert(
    fc.property(texts, fc.constantFrom(",", ";", "\t"), (DEF, delimiter) => {
      const entry = saveEntry(lexicon, { ...entries[0], body: { ...entries[0].body, DEF } }, entries[0].id);
      const saved = stringify(parse(entriesCsv(workspace.lexicon.ontology, [entry]), { bom: true }), { delimiter });
      expect(importSheet(lexicon, "ada", readReviewSheet(saved, "a.csv")).decision).toBeNull();
    }),
    { numRuns: 60 },
  );
});

test("the page lists a refused file's rows, and takes a mended one", async () => {
  const { workspace, exported, csvOf, statuses } = opened();
  const site = await served(workspace);
  const upload = async (csv) => {
    const body = new FormData();
    body.set("sheet", new Blob([csv]), "mine.csv");
    return wordsIn(await (await fetch(`${site.url}/exports/sheet`, { method: "POST", body })).text());
  };
  expect(await upload("word\nsofa")).toContain('mine.csv has no column "sense"');
  expect(await upload(csvOf(exported(), [APPROVE, { verdict: "<b>" }]))).toMatch(
    /Row 3 HOLD-V\d+ bad The verdict is "<b>"/,
  );
  expect(await upload(csvOf(exported(), [APPROVE, REJECT]))).toMatch(/Saved:.*Undo/);
  expect(statuses()).toEqual(["approved", "rejected", "pending"]);
});

test("a row whose meaning is worded otherwise by now can still be edited", () => {
  const { lexicon, entries, take, now } = opened();
  const asWorded = { ...describe(lexicon.ontology, entries[0]), meaning: "an earlier wording" };
  const { status, cells, sense } = stampOf(entries[0], asWorded);
  const row = { sense: entries[0].sense, verdict: "", ...asWorded, version: `${status}-${cells}-${sense}` };
  take([row], [{ definition: "to try an answer" }]);
  expect(now()[0].body.DEF).toBe("to try an answer");
});

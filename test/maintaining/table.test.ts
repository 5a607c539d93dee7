import { describe, expect, test } from "vitest";
import { findConcepts } from "../../lexicon/store/concept-words.js";
import { decide } from "../../review/decisions.js";
import { attachExample, createSense, editSense, retireSense } from "../../review/edit.js";
import { findRetired, restoreSense, retiredList } from "../../review/retired.js";
import { daysAgo, readFilter, SORTS } from "../../review/table/filter.js";
import { findSenses } from "../../review/table/find.js";
import { undo } from "../../review/undo.js";
import { countSenseUses } from "../../runs/sense-uses.js";
import { addText, pending } from "../support/workspace.js";
import { maintained } from "./support.js";

describe("the table", () => {
  test("is in the order of a dictionary, with signs and numbers last", () => {
    const all = maintained().found({});
    expect(all.slice(0, 5)).toEqual(["ACTOR-N1", "DFG-N1", "EMPLOY-V1", "EMPLOY-V2", "EMPLOY-V10"]);
    expect(all.slice(-2)).toEqual(["*COMMA*-PUNCT1", "10-NUM1"]);
  });

  test.each([
    [{ q: "engaged" }, ["EMPLOY-V1"]],
    [{ q: "took on" }, ["TAKE-V1"]],
    [{ q: "Small-F" }, ["SMALL_FIRM-N1"]],
    [{ q: "employ-v2" }, ["EMPLOY-V2"]],
    [{ q: "%" }, []],
    [{ category: "prep" }, ["OF-PREP1"]],
    [{ concept: "work" }, ["EMPLOY-V1", "EMPLOY-V10", "TAKE-V1"]],
    [{ concept: "@WORK", exact: "1" }, ["EMPLOY-V10"]],
    [{ mentions: "firm" }, ["EMPLOY-V2", "SMALL_FIRM-N1"]],
    [{ mentions: "TEEZE" }, ["TEASE-V1", "VEX-V1"]],
    [{ shape: "multiword" }, ["SMALL_FIRM-N1", "TAKE-V1"]],
    [{ fault: "any" }, ["SEND-V1", "TEASE-V1", "VEX-V1"]],
    [{ fault: "unknown-role" }, ["SEND-V1"]],
    [{ lacking: "Example", category: "verb" }, ["EMPLOY-V10"]],
    [{ lacking: "definition", category: "V", concept: " " }, ["EMPLOY-V2"]],
  ])("finds %j", (filter, ids) => {
    expect(maintained().found(filter)).toEqual(ids);
  });

  test.each([{ lacking: "examples" }, { since: "31/03/2026" }, { since: "2026-02-30" }, { minUses: "-1" }])(
    "refuses %j, and does not find everything",
    (filter) => expect(() => readFilter(filter)).toThrow(/The filter, field/),
  );

  test("an example takes the place of the lab's NIL", () => {
    const { lexicon } = maintained();
    attachExample(lexicon, "ann", "EMPLOY-V10", "We employ a cook.");
    expect(lexicon.get("EMPLOY-V10").json.EX).toBe("We employ a cook.");
  });

  function worked() {
    const opened = maintained();
    const { workspace, lexicon } = opened;
    editSense(lexicon, "ann", "EMPLOY-V2", { definition: "to use" });
    createSense(lexicon, "bob", lexicon.get("EMPLOY-V1"), { pattern: "recruit X", synonyms: "" });
    decide(lexicon, "bob", "approve", [pending(workspace, "TAKE-V1", "sign up X")]);
    pending(workspace, "TAKE-V1", "bring in X");
    undo(lexicon, "ann", editSense(lexicon, "ann", "VEX-V1", { definition: "to annoy" }).decision);
    return opened;
  }

  test("knows where each sense came from, and who changed it when", () => {
    const { found, db } = worked();
    const origins = ["edited", "written", "learned", "pending"].map((origin) => found({ origin }));
    expect(origins).toEqual([["EMPLOY-V2"], ["RECRUIT-V1"], ["SIGN-V1"], ["BRING-V1"]]);
    expect(found({ origin: "imported" })).toHaveLength(found({}).length - 4);
    expect(found({ since: "7d" }, { sort: "changed" })).toEqual(["SIGN-V1", "RECRUIT-V1", "EMPLOY-V2"]);
    expect(found({ by: "Ann", until: daysAgo(0) })).toEqual(["EMPLOY-V2"]);
    db.run("UPDATE decisions SET at = '2020-05-05T23:59:00.000Z' WHERE who = 'ann'");
    expect(found({ since: "7d" })).toEqual(["RECRUIT-V1", "SIGN-V1"]);
    expect(found({ since: "2020-05-05", until: "2020-05-05" })).toEqual(["EMPLOY-V2"]);
  });

  test("has every sense once in its pages, in any order", () => {
    const { found, lexicon } = worked();
    for (const order of SORTS.flatMap((sort) => [{ sort }, { sort, reverse: true }])) {
      const pages = [0, 1, 2, 3, 4, 5, 6, 7].map((at) => findSenses(lexicon, {}, { order, limit: 3, offset: 3 * at }));
      const ids = pages.flatMap(({ rows }) => rows.map(({ id }) => id));
      expect(ids).toEqual(found({}, order));
      expect(ids.toSorted()).toEqual(found({}).toSorted());
    }
  });

  test("counts uses in any form and by any synonym, and again after an edit or with more text", async () => {
    const { workspace, lexicon, found } = maintained();
    await expect(countSenseUses(workspace)).rejects.toThrow(/No corpus is chosen/);
    await addText(workspace, "Well, the small firms engaged a manager.\nThey took two of the women on.\n");
    const used = async () => countSenseUses(workspace).then(() => found({ minUses: "1" }));
    const first = ["EMPLOY-V1", "MANAGER-N1", "OF-PREP1", "SMALL_FIRM-N1", "TAKE-V1", "WOMAN-N1", "*COMMA*-PUNCT1"];
    expect(await used()).toEqual(first);
    expect(found({ lacking: "uses" })).toEqual(found({}).filter((id) => !first.includes(id)));
    editSense(lexicon, "ann", "EMPLOY-V1", { synonyms: "" });
    expect(await used()).not.toContain("EMPLOY-V1");
    await addText(workspace, "The boys teased the dog.\n", "more");
    expect(await used()).toContain("TEASE-V1");
  }, 60_000);
});

test("a concept lacks words if no sense names it, and one that waits for review gives it none", () => {
  const { workspace, lexicon } = maintained();
  expect(findConcepts(lexicon, { lacking: "words" })).toEqual(["ALL", "EVENT", "OBJECT"]);
  pending(workspace, "EMPLOY-V10", "put to use X");
  retireSense(lexicon, "ann", "EMPLOY-V10");
  retireSense(lexicon, "ann", "SMALL_FIRM-N1");
  expect(findConcepts(lexicon, { lacking: "words", under: "EVENT" })).toEqual(["EVENT", "WORK"]);
  expect(findConcepts(lexicon, { lacking: "own-word", under: "OBJECT" })).toEqual(["FIRM", "OBJECT"]);
});

test("a retired sense can be looked up as it last was, and restored with its faults", () => {
  const { workspace, lexicon, db } = maintained();
  editSense(lexicon, "ann", "VEX-V1", { definition: "to annoy" });
  const last = lexicon.get("VEX-V1").json;
  decide(lexicon, "bob", "approve", [pending(workspace, "TAKE-V1", "sign up X")]);
  for (const id of ["VEX-V1", "SIGN-V1"]) retireSense(lexicon, "ann", id, "too rare");
  expect(retiredList(db, {}).map(({ id }) => id)).toEqual(["SIGN-V1", "VEX-V1"]);
  expect(retiredList(db, { q: "vex" })).toMatchObject([{ body: last, who: "ann", reason: "too rare" }]);
  for (const id of ["vex-v1", "SIGN-V1"]) restoreSense(lexicon, "bob", id);
  expect([lexicon.get("VEX-V1").json, lexicon.get("SIGN-V1").json.LEARNED]).toEqual([last, true]);
  expect(retiredList(db, {})).toEqual([]);
  undo(lexicon, "bob");
  expect(findRetired(lexicon, "SIGN-V1")?.reason).toBe("too rare");
});

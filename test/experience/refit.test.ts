import { expect, test } from "vitest";
import { adjustmentFrom, precisionOfBest, workspaceAdjustment } from "../../experience/refit.js";
import { selectExperience } from "../../experience/select.js";
import { seedIds } from "../../lexicon/store/seeds.js";
import { Likeness } from "../../models/likeness.js";
import { decide } from "../../review/decisions.js";
import { entriesWith } from "../../review/entries.js";
import { run, starterWorkspace } from "../support/workspace.js";

/** An engineer who rejects all slang, which the ranker likes a little better than the rest. */
const decisions = (count) =>
  Array.from({ length: count }, (_, index) => ({
    features: { odds: 1 + (index % 2) / 2, bias: 1, slang: index % 2 },
    right: index % 2 === 0,
  }));

test("a steady taste changes the order, and a few decisions do not", () => {
  expect(adjustmentFrom(decisions(10))).toEqual({});
  expect(precisionOfBest(decisions(40), {}, 20)).toBe(0);
  expect(precisionOfBest(decisions(40), adjustmentFrom(decisions(60)), 20)).toBe(1);
});

test("decisions that contradict each other leave the ranker as it is", () => {
  const changedMind = decisions(30).map((one) => ({ ...one, right: !one.right }));
  const undecided = [...decisions(30), ...changedMind].map((one) => ({
    ...one,
    features: { ...one.features, odds: 0 },
  }));
  expect(adjustmentFrom(undecided)).toEqual({});
});

test("rejections in a workspace lower its later scores, unless experience is off", async () => {
  const workspace = starterWorkspace();
  const scoreOf = async (experience) =>
    (await run(workspace, [{ seed: "POSTPONE-V1", expression: "put off" }], { model: "none", experience })).candidates[
      "put off"
    ].score;
  const others = seedIds(workspace.db, { kind: "transitive" }).filter((id) => id !== "POSTPONE-V1");
  await run(workspace, others.slice(0, 15), { model: "none" });
  expect(workspaceAdjustment(workspace.db)).toEqual({});
  decide(workspace.lexicon, "ada", "reject", entriesWith(workspace.db, ["pending", "worth-a-look"]));
  expect(await scoreOf(true)).toBeLessThan(await scoreOf(false));
});

test("precedents are the decisions on the nearest meanings", async () => {
  const precedent = (verb, definition, same) => ({
    seed: { verb, definition, sentences: [] },
    mwe: verb,
    sentence: "-",
    same,
  });
  const precedents = [precedent("boil", "cook in water", true), precedent("hire", "give a worker a job", false)];
  const compare = (queries, texts) => new Likeness().compare(queries, texts);
  const seed = { verb: "employ", definition: "give a job to a worker", sentences: [] };
  expect((await selectExperience({ tasks: [], precedents }, compare, seed)).precedents).toEqual([precedents[1]]);
});

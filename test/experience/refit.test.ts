import { expect, test } from "vitest";
import { precisionOfBest } from "../../experience/curve.js";
import { adjustmentFrom } from "../../experience/refit.js";
import { selectExperience } from "../../experience/select.js";
import { decidedIn, learnedIn } from "../../experience/style.js";
import { readStarter } from "../../formats/starter.js";
import { seedIds } from "../../lexicon/store/seeds.js";
import { Likeness } from "../../models/likeness.js";
import { decide } from "../../review/decisions.js";
import { editEntry } from "../../review/edit.js";
import { entriesWith, entriesWithWords } from "../../review/entries.js";
import { evidenceOf } from "../../review/evidence.js";
import { moveEntry } from "../../review/move.js";
import { undo } from "../../review/undo.js";
import { scriptedEndpoint } from "../support/endpoint.js";
import { run, starterWorkspace, variablesFor } from "../support/workspace.js";

/** An engineer who rejects all slang, which the ranker likes a little better than the rest. */
const decisions = (count) =>
  Array.from({ length: count }, (_, index) => ({
    features: { odds: 1 + (index % 2) / 2, bias: 1, slang: index % 2 },
    right: index % 2 === 0,
    seed: `S${index}`,
    category: "V",
    odds: 1 + (index % 2) / 2,
  }));

const refitted = (adjustment) => ({ rulings: [], adjustments: { V: adjustment } });
const workspaceAdjustment = (db) => learnedIn(db, { tasks: [] }).style.adjustments.V ?? {};
const decidedFeatures = (db) =>
  decidedIn(db).flatMap(({ features, right }) => ("odds" in features ? { features, right } : []));

test("a steady taste changes the order, and a few decisions do not", () => {
  expect(adjustmentFrom(decisions(10))).toEqual({});
  expect(precisionOfBest(decisions(40), refitted({}), 20)).toBe(0);
  expect(precisionOfBest(decisions(40), refitted(adjustmentFrom(decisions(60))), 20)).toBe(1);
});

test("many rejections for a style do not make the ranker stricter with all entries", () => {
  const strict = (reason) =>
    decisions(120).map((one, at) => ({ ...one, features: { odds: 2, bias: 1 }, right: at % 3 === 0, reason }));
  expect(adjustmentFrom(strict("")).bias).toBeLessThan(-1);
  expect(adjustmentFrom(strict("See the list in section 4."))).toEqual({});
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

const NO_MODEL = { model: "none" };
const PUT_OFF = { seed: "POSTPONE-V1", expression: "put off" };
const UNKNOWN = { word: "put off", sentence: "They put off the meeting until Friday.", category: "V" };

const entryOf = ({ db }, words) => entriesWithWords(db, words).find(({ seed }) => seed === "POSTPONE-V1");
const featuresIn = ({ db }, entry, { id }) => evidenceOf(db, entry.id).find(({ run }) => run === id).features;

test("decisions on unknown words neither refit the seeds' ranker nor crowd out those that do", async () => {
  const workspace = starterWorkspace();
  await run(workspace, [PUT_OFF], NO_MODEL);
  const words = ["purchase", "repair", "assist", "construct", "commence", "devour"];
  await run(
    workspace,
    words.map((word) => ({ word, sentence: `They ${word} it.`, category: "V" })),
    NO_MODEL,
  );
  const entries = entriesWith(workspace.db, ["pending", "worth-a-look", "turned-down"]);
  expect(entries.length).toBeGreaterThan(20);
  decide(workspace.lexicon, "ada", "reject", entries);
  expect(workspaceAdjustment(workspace.db)).toEqual({});
  expect(decidedFeatures(workspace.db)).toMatchObject([{ features: { odds: expect.any(Number) }, right: false }]);
});

test.each([
  ["an unknown word", [UNKNOWN], NO_MODEL],
  ["the paper's strategy", [PUT_OFF], { strategy: "paper" }],
])("an entry that was also found through %s counts with the ranker's features", async (_, requests, settings) => {
  const workspace = starterWorkspace(variablesFor(await scriptedEndpoint()));
  const ranked = await run(workspace, [PUT_OFF], NO_MODEL);
  await run(workspace, requests, settings);
  const entry = entryOf(workspace, "put off");
  expect(evidenceOf(workspace.db, entry.id)).toHaveLength(2);
  decide(workspace.lexicon, "ada", "approve", [entry]);
  expect(decidedFeatures(workspace.db)).toEqual([{ features: featuresIn(workspace, entry, ranked), right: true }]);
});

test("an edited entry counts against the pattern that was proposed, and not the one that it was given", async () => {
  const workspace = starterWorkspace();
  const proposed = await run(workspace, [{ ...PUT_OFF, expression: "put away" }], NO_MODEL);
  const { id } = entryOf(workspace, "put away");
  editEntry(workspace.lexicon, "ada", { id }, { pattern: "put off X" });
  await run(workspace, [PUT_OFF], NO_MODEL);
  expect(evidenceOf(workspace.db, id)).toHaveLength(2);
  editEntry(workspace.lexicon, "ada", { id }, { definition: "to do later" }, { approve: true });
  expect(decidedFeatures(workspace.db)).toEqual([{ features: featuresIn(workspace, { id }, proposed), right: false }]);
});

test("a moved entry counts against the meaning that it was scored for, and not for its new one", async () => {
  const workspace = starterWorkspace();
  await run(workspace, [PUT_OFF], NO_MODEL);
  const moved = moveEntry(workspace.lexicon, "ada", entryOf(workspace, "put off"), "HIRE-V1");
  decide(workspace.lexicon, "ada", "approve", [{ id: moved.entry }]);
  expect(decidedFeatures(workspace.db).map(({ right }) => right)).toEqual([false]);
});

test("an entry that an import approved is no decision, nor is one that was undone", async () => {
  const workspace = starterWorkspace();
  await run(workspace, ["POSTPONE-V1"], NO_MODEL);
  const [entry] = entriesWith(workspace.db, ["worth-a-look"]);
  decide(workspace.lexicon, "ada", "reject", [entry]);
  undo(workspace.lexicon, "ada");
  const { LEARNED: _, ...sense } = entry.body;
  const starter = readStarter();
  workspace.import({ ...starter, senses: [...starter.senses, { ...sense, SENSE: `${sense.WORD}-V90` }] });
  expect(entriesWith(workspace.db, ["approved"]).map(({ id }) => id)).toEqual([entry.id]);
  expect(decidedFeatures(workspace.db)).toEqual([]);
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

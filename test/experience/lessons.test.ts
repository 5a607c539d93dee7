import { expect, test } from "vitest";
import { evaluateExperience, rescoring } from "../../evaluation/experience.js";
import { measured } from "../../evaluation/measure.js";
import { addLesson, changeLesson, exportedMemory, importInWords, importTasks } from "../../experience/memory.js";
import { NO_OFFER } from "../../experience/select.js";
import { isForReview } from "../../learning/candidate.js";
import { learn } from "../../learning/learn.js";
import { seedIds } from "../../lexicon/store/seeds.js";
import { editEntry } from "../../review/edit.js";
import { entriesWith, getEntry } from "../../review/entries.js";
import { movesOfEntry } from "../../review/rescored.js";
import { undo } from "../../review/undo.js";
import { offerFor, readySeed, toolsFor } from "../../runs/job.js";
import { scriptedEndpoint } from "../support/endpoint.js";
import { served } from "../support/site.js";
import { madeUp, pending, run, starterWorkspace, variablesFor } from "../support/workspace.js";
import { decideOn, learned, PLAIN, rescore, SEEDS, WITH_BODY_PARTS } from "./support.js";

const NO_MODEL = { model: "none" };
const BODY = "The editors reject entries that name a part of the body.";
const texts = async (workspace) => (await learned(workspace)).style.rulings.map(({ text }) => text);
const state = (workspace, text) => workspace.memory.update((memory) => addLesson(memory, text));

function taught(reason = "No body parts.") {
  const workspace = starterWorkspace();
  decideOn(workspace, "approve", PLAIN);
  decideOn(workspace, "reject", WITH_BODY_PARTS.slice(0, 2), reason);
  return workspace;
}

test("rejections give a lesson where their reason names a trait, and undos take it back", async () => {
  expect(await texts(taught(""))).toEqual([]);
  expect(await texts(taught("Wrong shape."))).toEqual([]);
  const workspace = taught("Not an expression. No body parts.");
  expect((await learned(workspace)).drawn).toMatchObject([{ text: BODY, basis: { rejected: 2, helped: 2, hurt: 0 } }]);
  undo(workspace.lexicon, "ada");
  expect((await learned(workspace)).drawn).toMatchObject([{ text: BODY, basis: { rejected: 1, helped: 1 } }]);
  undo(workspace.lexicon, "ada");
  expect(await texts(workspace)).toEqual([]);
});

test("before anything is approved, the second reason gives the lesson", async () => {
  const workspace = starterWorkspace();
  const [first, second] = WITH_BODY_PARTS;
  decideOn(workspace, "reject", [first], "No body parts.");
  expect(await texts(workspace)).toEqual([]);
  decideOn(workspace, "reject", [second], "No body parts.");
  expect(await texts(workspace)).toEqual([BODY]);
});

test("enough verdicts give a lesson without any reason, and so do edits", async () => {
  const verbs = ["call", "draw", "line", "pick", "put", "set", "hold", "snap", "round"];
  const [rejecting, editing] = [starterWorkspace(), starterWorkspace()];
  for (const workspace of [rejecting, editing])
    decideOn(workspace, "approve", [...PLAIN.slice(0, 4), "turn down X", "rope in X", "hand over X", "put back X"]);
  decideOn(
    rejecting,
    "reject",
    verbs.map((verb) => `${verb} up X`),
  );
  for (const [at, verb] of verbs.entries()) {
    const entry = pending(editing, SEEDS[at % 3], `${verb} up X`, 0.9);
    editEntry(editing.lexicon, "ada", entry, { pattern: `${verb} out X` }, { approve: true });
  }
  for (const workspace of [rejecting, editing])
    expect(await texts(workspace)).toContain('The editors reject entries that have the word "up".');
});

test("the queue is scored again and names the lesson, and nothing else of an entry changes", async () => {
  const workspace = taught();
  const [offending, other] = [
    pending(workspace, "HIRE-V1", "set eyes on X", 0.95),
    pending(workspace, "HIRE-V1", "rope in X"),
  ];
  const site = await served(workspace);
  expect((await site.get("/entries")).text).toMatch(
    /rope in X.*set eyes on X.*Lowered by the lesson “The editors reject/,
  );
  const lowered = getEntry(workspace.db, offending.id);
  expect(lowered.score).toBeLessThan(0.3);
  expect(lowered).toMatchObject({ status: "pending", version: offending.version, body: offending.body });
  expect((await site.get(`/entries/${offending.id}`)).text).toContain(BODY);
  expect((await site.get("/experience")).text).toMatch(
    /in use .*Rejected keep an eye on X.*It moves 1 waiting entry.*set eyes on X/,
  );

  const [{ id }] = (await learned(workspace)).drawn;
  await site.post(`/experience/lessons/${id}`, {});
  expect(await texts(workspace)).toEqual([]);
  // Someone who is past the top of the queue would miss an entry that rose.
  await site.get(`/entries/next?after=0.2_${other.id}`);
  expect(getEntry(workspace.db, offending.id).score).toBe(lowered.score);
  await site.get("/entries");
  expect(getEntry(workspace.db, offending.id).score).toBe(0.95);
  await site.post(`/experience/lessons/${id}`, { enabled: "on" });
  expect([await texts(workspace), (await workspace.memory.read()).tasks]).toEqual([[BODY], []]);
});

test("after many decisions, the queue follows a new lesson while the next entry is read", async () => {
  const workspace = starterWorkspace();
  workspace.db.transaction(() =>
    decideOn(
      workspace,
      "approve",
      Array.from({ length: 125 }, (_, at) => madeUp(at)),
    ),
  );
  const { id } = pending(workspace, "HIRE-V1", "set eyes on X", 0.95);
  const site = await served(workspace);
  await site.get("/entries");
  await site.get(`/entries/${id}`);
  const [did] = decideOn(workspace, "reject", WITH_BODY_PARTS.slice(0, 2), "No body parts.");
  await site.get(`/entries/next?after=1_0&did=${did}`);
  await expect.poll(() => getEntry(workspace.db, id).score, { timeout: 20_000 }).toBeLessThan(0.3);
});

test("a typed rule shows what it would do before it is kept, and stays text", async () => {
  const workspace = starterWorkspace();
  pending(workspace, "HIRE-V1", "sign up X", 0.9);
  const site = await served(workspace);
  const text = 'Nothing with "up" <b>please</b>';
  const preview = await site.get(`/experience?rule=${encodeURIComponent(text)}`);
  expect(preview.text).toMatch(
    /It lowers entries that have the word "up"\. It would move 1 waiting entry.*sign up X HIRE-V1 0\.90 0\.06/,
  );
  expect(preview.html).not.toContain("<b>please");
  expect(await texts(workspace)).toEqual([]);
  await site.post("/experience/lessons", { text });
  expect(await texts(workspace)).toEqual([text]);
});

test("a run reports what a lesson turned down, and the queue gives it its score back with the lesson's end", async () => {
  const { candidates: plain } = await run(starterWorkspace(), ["POSTPONE-V1"], NO_MODEL);
  const workspace = starterWorkspace();
  await state(workspace, 'Nothing with "off".');
  const { candidates } = await run(workspace, ["POSTPONE-V1"], NO_MODEL);
  expect(plain["put off"].status).toBe("not-validated");
  expect(candidates["put off"]).toMatchObject({
    status: expect.stringMatching(/turned-down|worth/),
    reason: expect.stringContaining('Nothing with "off".'),
  });
  await workspace.memory.update((memory) => changeLesson(memory, memory.tasks[0].lessons[0].id, { enabled: false }));
  await rescore(workspace);
  expect(getEntry(workspace.db, candidates["put off"].entry).score).toBe(plain["put off"].score);
});

test("a welcome kind is lifted before the judge's shortlist is cut", async () => {
  const endpoint = await scriptedEndpoint();
  const judged = async (rule) => {
    const workspace = starterWorkspace(variablesFor(endpoint));
    await workspace.memory.update((memory) => {
      addLesson(memory, "Phrasal verbs are welcome.");
      memory.tasks[0].lessons[0].rules[0].shift = rule;
    });
    return Object.keys((await run(workspace, ["HIRE-V1"])).candidates);
  };
  const [before, after] = [await judged(0), await judged(6)];
  expect(after.filter((mwe) => !before.includes(mwe))).not.toEqual([]);
});

test("what is learned on verb expressions bears on an unknown word, and a trait of verbs on no noun", async () => {
  const word = { word: "knock back", sentence: "He knocked back the whisky.", category: "V" };
  const best = async (workspace, request) =>
    Object.values((await run(workspace, [request], NO_MODEL)).candidates).map(({ score }) => score);
  const [plain, strict] = [starterWorkspace(), starterWorkspace()];
  decideOn(strict, "reject", ["rope in X", "chicken out of X", "suss out X"], "Too informal.");
  await state(strict, "We list only phrasal verbs.");
  await run(plain, [word], NO_MODEL);
  await run(strict, [word], NO_MODEL);
  const likeliest = ({ db }) => entriesWith(db, ["worth-a-look"])[0];
  const lowered = likeliest(strict);
  await rescore(strict);
  expect(JSON.stringify(movesOfEntry(strict.db, lowered.id))).toContain("informal");
  expect(getEntry(strict.db, lowered.id).score).toBe(lowered.score);
  expect(lowered.score).toBeLessThan(likeliest(plain).score);
  expect(await best(strict, "SOFA-N1")).toEqual(await best(plain, "SOFA-N1"));
});

test("another workspace takes lessons over, says what came in, and drops one that its decisions go against", async () => {
  const [here, there] = [taught(), starterWorkspace()];
  const { tasks } = exportedMemory(await here.memory.read(), (await learned(here)).drawn);
  const imported = async (workspace) => {
    const { drawn } = await learned(workspace);
    let told = "";
    await workspace.memory.update((memory) => {
      told = importInWords(importTasks(memory, tasks, drawn));
    });
    return told;
  };
  expect(await imported(there)).toBe("1 lesson came in, and 1 of them can move scores.");
  for (const workspace of [here, there])
    expect(await imported(workspace)).toBe("No lesson came in. 1 was here already.");
  expect(await texts(there)).toEqual([BODY]);
  decideOn(there, "approve", WITH_BODY_PARTS);
  expect(await texts(there)).toEqual([]);
});

test("the evaluation teaches a style on some seeds and counts on the others", async () => {
  const workspace = starterWorkspace();
  const seeds = seedIds(workspace.db, { kind: "transitive" }).slice(0, 24);
  await run(workspace, seeds, NO_MODEL);
  const found = entriesWith(workspace.db, ["pending", "worth-a-look"]);
  const labels = found.map(({ seed, pattern }) => ({ seed, pattern, right: true }));
  const entries = Object.fromEntries(
    seeds.map((id) => [id, found.map(({ pattern }) => pattern).filter((it) => / up\b/.test(it))]),
  );
  const style = { name: "no up", right: false, reasons: ['Has "up".'], entries };
  const settings = workspace.environment.runSettings(NO_MODEL);
  const options = { limit: 24, decisions: 60, draws: 1, reasons: true };
  const [styled] = (await evaluateExperience(workspace, settings, labels, [style], options)).styles;
  expect(styled.without.styled).toBeGreaterThan(0);
  expect(styled.experience).toMatchObject({ styled: 0, othersKept: styled.without.othersKept });
});

test("without a model, the evaluation's scoring again accepts what a new run would", async () => {
  const workspace = starterWorkspace();
  const settings = workspace.environment.runSettings(NO_MODEL);
  const seeds = seedIds(workspace.db, { kind: "transitive" })
    .slice(0, 12)
    .map((id) => readySeed(workspace.lexicon, id));
  const found = async (offer) => {
    const work = async (seed, performer) => learn(seed, settings, await toolsFor(performer, "", offer, seed));
    return (await measured(workspace, settings, seeds, work)).results.flatMap(({ candidates }) => candidates);
  };
  await state(workspace, 'Nothing with "up" or "off".');
  const offer = offerFor(await workspace.memory.read(), settings);
  const [plain, again] = [await found(NO_OFFER), await found(offer)];
  const names = (findings) => findings.map(({ seed, pattern }) => `${seed} ${pattern}`).sort();
  expect(names(again.filter(isForReview))).not.toEqual(names(plain.filter(isForReview)));
  expect(names(await rescoring(plain)(seeds, offer))).toEqual(names(again.filter(isForReview)));
});

// Random steps in two workspaces, checked against the invariants in docs/experience.md.
import { expect, test } from "vitest";
import { shuffled } from "../../common/collections.js";
import { UserError } from "../../common/errors.js";
import { addLesson, changeLesson, exportedMemory, importTasks } from "../../experience/memory.js";
import { movedScore, movesOf } from "../../experience/rules.js";
import { learnedIn, unmovedOdds } from "../../experience/style.js";
import { decide } from "../../review/decisions.js";
import { editEntry } from "../../review/edit.js";
import { entriesWith, STATUSES } from "../../review/entries.js";
import { foundAsScored } from "../../review/found.js";
import { movesOfEntry } from "../../review/rescored.js";
import { undo } from "../../review/undo.js";
import { Database } from "../../storage/database.js";
import { MIGRATIONS } from "../../storage/schema.js";
import { pending, starterWorkspace } from "../support/workspace.js";
import { learned, PLAIN, rescore, SEEDS, WITH_BODY_PARTS } from "./support.js";

const RUNS = Number(process.env.MODEL_RUNS ?? 4);
const FIRST = Number(process.env.MODEL_SEED ?? 0);
const STEPS = 40;
const RULES = ["No body parts.", "Phrasal verbs are welcome.", 'Nothing with "in".', "Mind the object."];

function furnished() {
  const workspace = starterWorkspace();
  for (const seed of SEEDS.slice(0, 2))
    for (const pattern of [...WITH_BODY_PARTS, ...PLAIN]) pending(workspace, seed, pattern, 0.9);
  return workspace;
}

const withoutScores = ({ db }) =>
  entriesWith(db, [...STATUSES]).map(({ score, by_score, by_doubt, ...entry }) => entry);

async function importFrom(workspace, other) {
  const { tasks } = exportedMemory(await other.memory.read(), (await learned(other)).drawn);
  await workspace.memory.update((memory) => importTasks(memory, tasks, learnedIn(workspace.db, memory).drawn));
}

function stepsFor(workspace, other, pick) {
  const { db, lexicon, memory } = workspace;
  const waiting = entriesWith(db, ["pending"]);
  const withBodyPart = waiting.filter(({ pattern }) => WITH_BODY_PARTS.includes(pattern));
  const verdict = (name, entry, reason) => entry && decide(lexicon, "ada", name, [entry], reason);
  const rejectForStyle = () => verdict("reject", pick(withBodyPart), "A body part.");
  return [
    rejectForStyle,
    rejectForStyle,
    () => verdict(pick(["approve", "reject"]), pick(waiting)),
    () => verdict("restore", pick(entriesWith(db, ["approved", "rejected"]))),
    () =>
      waiting.length &&
      editEntry(
        lexicon,
        "ada",
        pick(waiting),
        { pattern: pick(["line up X", "set foot in X"]) },
        { approve: pick([true, false]) },
      ),
    () => undo(lexicon, "ada"),
    async () => {
      const before = await learned(workspace);
      if (!verdict("reject", pick(withBodyPart), "A body part.")) return;
      await learned(workspace);
      undo(lexicon, "ada");
      expect(await learned(workspace), "a decision and its undo").toEqual(before);
    },
    () => memory.update((data) => addLesson(data, pick(RULES))),
    () =>
      memory.update((data) => {
        const { drawn } = learnedIn(db, data);
        const lesson = pick([...drawn, ...data.tasks.flatMap(({ lessons }) => lessons)]);
        if (lesson) changeLesson(data, lesson.id, { enabled: lesson.enabled === false }, drawn);
      }),
    async () => {
      await importFrom(workspace, other);
      const once = await memory.read();
      await importFrom(workspace, other);
      await importFrom(workspace, workspace);
      expect(await memory.read(), "an import of what is known").toEqual(once);
    },
    () => rescore(workspace, { onlyDown: true }),
  ];
}

async function check(workspace) {
  const { db } = workspace;
  const memory = await workspace.memory.read();
  const { style } = await learned(workspace);
  const fresh = new Database(db.path, MIGRATIONS);
  expect(learnedIn(fresh, memory).style, "worked out afresh").toEqual(style);
  fresh.close();
  const switchedOff = memory.tasks.flatMap(({ lessons }) => lessons).filter(({ enabled }) => !enabled);
  expect(style.rulings.filter(({ id }) => switchedOff.some((lesson) => lesson.id === id))).toEqual([]);

  const before = withoutScores(workspace);
  await rescore(workspace);
  expect(withoutScores(workspace), "scoring the queue").toEqual(before);
  for (const entry of entriesWith(db, [...STATUSES])) {
    const found = foundAsScored(db, entry);
    const moves = entry.status === "pending" ? movesOf(style, found) : [];
    expect([entry.score, movesOfEntry(db, entry.id)]).toEqual([movedScore(unmovedOdds(found), moves), moves]);
  }
}

test.each(Array.from({ length: RUNS }, (_, at) => FIRST + at))("the invariants hold in random run %i", async (seed) => {
  let draws = 0;
  const pick = (items) => shuffled(items, [seed, draws++])[0];
  const workspaces = [furnished(), furnished()];
  let everDrawn = 0;
  for (let step = 0; step < STEPS; step++) {
    const [workspace, other] = shuffled(workspaces, [seed, step]);
    const untouched = await learned(other);
    try {
      await pick(stepsFor(workspace, other, pick))();
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
    }
    expect(await learned(other)).toEqual(untouched);
    if (pick([true, true, false])) await check(workspace);
    everDrawn += (await learned(workspace)).style.rulings.length;
  }
  expect(everDrawn).toBeGreaterThan(0);
});

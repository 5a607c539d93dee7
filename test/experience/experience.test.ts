import { expect, test } from "vitest";
import { accumulate } from "../../experience/accumulate.js";
import { addLesson, changeLesson } from "../../experience/memory.js";
import { selectTasks } from "../../experience/select.js";
import { studiedDecisions, wordnetTasks } from "../../experience/sources.js";
import { merge } from "../../experience/transfer.js";
import { VALIDATION } from "../../experience/types.js";
import { Likeness } from "../../models/likeness.js";
import { decide } from "../../review/decisions.js";
import { study } from "../../runs/study.js";
import { scriptedEndpoint } from "../support/endpoint.js";
import { emptyWorkspace, madeUp, pending, run, starterWorkspace, variablesFor } from "../support/workspace.js";

const compare = (queries, texts) => new Likeness().compare(queries, texts);
const lesson = (text, changes = {}) => ({ id: text, text, examples: [], enabled: true, ...changes });

test("a new workspace has lessons to use", async () => {
  expect(merge(await selectTasks((await emptyWorkspace().memory.read()).tasks, compare)).length).toBeGreaterThan(0);
});

test("WordNet's tasks are balanced and show no multiword expression", () => {
  for (const { examples } of wordnetTasks()) {
    expect(examples.filter(({ same }) => same)).toHaveLength(examples.length / 2);
    expect(examples.filter(({ mwe }) => mwe.includes(" "))).toEqual([]);
  }
});

test("tasks are selected by likeness and by region", async () => {
  const task = (name, changes) => ({ name, ...VALIDATION, lessons: [lesson("x")], ...changes });
  const tasks = [
    task("sums", { function: "Add two numbers.", process: "Carry the tens." }),
    task("alike"),
    task("here", { region: "A" }),
    task("there", { region: "B" }),
  ];
  expect((await selectTasks(tasks, compare, "A")).map(({ name }) => name)).toEqual(["here", "alike"]);
});

test("merging drops repeats, switched-off lessons and what exceeds the budget", () => {
  const lessons = [
    lesson("Mind the object."),
    lesson("Mind the objects!"),
    lesson("Off.", { enabled: false }),
    lesson("long ".repeat(200)),
    lesson("Read twice."),
  ];
  expect(merge([{ lessons }]).map(({ text }) => text)).toEqual(["Mind the object.", "Read twice."]);
});

test("a lesson that lowers held-back accuracy is left out, and one that raises it is kept", async () => {
  const texts = [
    "Always trust the figurative reading.",
    "Check the kind of object first.",
    "Another good rule about subjects.",
  ];
  const examples = Array.from({ length: 20 }, (_, index) => ({
    seed: { verb: "v", definition: "", sentences: [] },
    mwe: "m",
    sentence: `s${index}`,
    same: index % 2 === 0,
  }));
  const learner = {
    model: "scripted",
    ask: async ({ prompt, messages }) => ({
      finish: "done",
      text: prompt === "accumulate" ? texts.shift() : messages.at(-1).content.split("Lesson: ")[1],
    }),
    async judge(question, lessons) {
      expect(question).not.toHaveProperty("same");
      const truth = Number(question.sentence.slice(1)) % 2 === 0;
      if (lessons.length === 0) return true;
      return lessons.some(({ text }) => text.startsWith("Always")) ? !truth : truth;
    },
  };
  const task = await accumulate(learner, { name: "t", ...VALIDATION, examples }, [], []);
  expect(task.lessons.map(({ effect }) => [effect.without, effect.with])).toEqual([
    [0.5, 0],
    [0.5, 1],
    [1, 1],
  ]);
  expect(merge([task])).toHaveLength(2);
});

test("the engineer's decisions and lessons reach the validator, and verdicts record them", async () => {
  const endpoint = await scriptedEndpoint();
  const workspace = starterWorkspace(variablesFor(endpoint));
  for (let index = 0; index < 8; index++)
    decide(
      workspace.lexicon,
      "ada",
      index % 2 ? "reject" : "approve",
      [pending(workspace, "EMPLOY-V3", madeUp(index))],
      index === 7 ? "too informal" : "",
    );
  const [task] = await study(workspace, workspace.environment.runSettings(), studiedDecisions(workspace.db));
  expect(task).toMatchObject({
    region: "WORK-EVENT",
    lessons: [{ transferred: expect.stringMatching(/expression's object/) }],
  });
  expect(task.lessons[0].examples[0].reason).toBe("too informal");

  const system = () => endpoint.requests.at(-1).messages[0].content;
  const { candidates } = await run(workspace, [{ seed: "HIRE-V1", expression: "take on" }]);
  expect(system()).toMatch(/expression's object.*too informal/s);
  expect(candidates["take on"].verdicts[0].lessons).toContain(task.lessons[0].id);

  await workspace.memory.update((memory) => changeLesson(memory, task.lessons[0].id, { enabled: false }));
  await workspace.memory.update((memory) => addLesson(memory, "Slang counts."));
  await run(workspace, [{ seed: "HIRE-V1", expression: "bring in" }]);
  expect([system().includes("expression's object"), system().includes("Slang counts.")]).toEqual([false, true]);
  await run(workspace, [{ seed: "HIRE-V1", expression: "sign up" }], { experience: false });
  expect(system()).toBe("You are a lexicographer. Answer Yes or No.");
});

import { writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { accumulate } from "../../experience/accumulate.js";
import { addLesson, changeLesson } from "../../experience/memory.js";
import { overviewOf } from "../../experience/overview.js";
import { selectTasks } from "../../experience/select.js";
import { lexiconTask, studiedDecisions, wordnetTasks } from "../../experience/sources.js";
import { merge } from "../../experience/transfer.js";
import { VALIDATION } from "../../experience/types.js";
import { readStarter } from "../../formats/starter.js";
import { Likeness } from "../../models/likeness.js";
import { decide } from "../../review/decisions.js";
import { study } from "../../runs/study.js";
import { scriptedEndpoint } from "../support/endpoint.js";
import { emptyWorkspace, madeUp, pending, run, starterWorkspace, variablesFor } from "../support/workspace.js";

const compare = (queries, texts) => new Likeness().compare(queries, texts);
const lesson = (text, changes = {}) => ({ id: text, text, examples: [], enabled: true, ...changes });

test("a new workspace has no lessons, and one that stored the released ones keeps them", async () => {
  const { memory } = emptyWorkspace();
  expect((await memory.read()).tasks).toEqual([]);
  const released = { version: 1, tasks: [{ name: "Paraphrase", ...VALIDATION, lessons: [lesson("No slang.")] }] };
  writeFileSync(memory.path, JSON.stringify(released));
  expect(await memory.read()).toEqual(released);
  expect(merge(await selectTasks(released.tasks, compare))).toEqual([{ id: "No slang.", text: "No slang." }]);
});

test("the lexicon's task pairs a synonym in the seed's sense with the same word in another", () => {
  const workspace = starterWorkspace();
  const starter = readStarter();
  const changes = { "HIRE-V1": { SYNONYMS: ["FIX"], EX: "The firm hired a clerk." } };
  workspace.import({ ...starter, senses: starter.senses.map((sense) => ({ ...sense, ...changes[sense.SENSE] })) });
  const pair = lexiconTask(workspace.lexicon).examples.filter(({ seed, mwe }) => seed.verb === "hire" && mwe === "fix");
  expect(pair).toMatchObject([{ sentence: "The firm fixed a clerk.", same: true }, { same: false }]);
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

  const asked = async (request, settings) => {
    endpoint.requests.length = 0;
    const { candidates } = await run(workspace, [request], settings);
    const prompts = endpoint.requests.map(({ messages }) => messages.map(({ content }) => content).join("\n"));
    return { candidates, prompts, judge: prompts.find((text) => /Can each replace it\?\n.*$/.test(text)) };
  };
  const first = await asked({ seed: "HIRE-V1", expression: "take on" });
  for (const prompt of [first.judge, first.prompts.at(-1)])
    expect(prompt).toMatch(/expression's object.*too informal/s);
  expect(first.candidates["take on"].verdicts[0].lessons).toContain(task.lessons[0].id);

  await workspace.memory.update((memory) => changeLesson(memory, task.lessons[0].id, { enabled: false }));
  await workspace.memory.update((memory) => addLesson(memory, "Slang counts."));
  const { judge } = await asked({ seed: "HIRE-V1", expression: "bring in" });
  expect([judge.includes("expression's object"), judge.includes("Slang counts.")]).toEqual([false, true]);
  const word = await asked({ word: madeUp(7), sentence: `They ${madeUp(7)} a clerk.`, category: "V" });
  expect(word.prompts.at(-1)).toMatch(/Answer Yes or No\.\n- Slang counts\.\nAn editor rejected .*too informal/);
  const { prompts } = await asked({ seed: "HIRE-V1", expression: "sign up" }, { experience: false });
  expect(prompts.join()).not.toMatch(/Slang counts|An editor/);
});

test.each([
  ["verdicts", null, /none of scripted's \d+ verdicts could be read/],
  ["lessons", true, /No lesson was drawn from "t"\. The model's reply could not be read/],
])("a study whose %s are unreadable says so", async (_, verdict, message) => {
  const seed = { verb: "v", definition: "", sentences: [] };
  const examples = Array.from({ length: 8 }, (_, at) => ({ seed, mwe: "m", sentence: `s${at}`, same: at % 2 === 0 }));
  const learner = { model: "scripted", ask: async () => ({ finish: "done", text: "Hm" }), judge: async () => verdict };
  const studying = accumulate(learner, { name: "t", ...VALIDATION, examples }, [], []);
  expect(await studying.then(({ whyNone }) => whyNone).catch(({ message }) => message)).toMatch(message);
});

test("a lesson that a region's own push out of the prompt is not said to be in use there", async () => {
  const long = (word) => lesson(`${word} `.repeat(60).trim());
  const tasks = [
    { name: "General", ...VALIDATION, lessons: [long("apple"), long("grape"), long("lemon")] },
    { name: "Here", ...VALIDATION, region: "WORK", lessons: [long("melon")] },
  ];
  const [general, here] = await overviewOf(emptyWorkspace().db, { version: 1, tasks }, compare);
  expect([...general.lessons, ...here.lessons].map(({ inUse, use }) => [inUse, use])).toEqual([
    [true, "It is in the prompts."],
    [true, "It is in the prompts, but not for WORK, whose own lessons push it out."],
    [false, expect.stringContaining("in no prompt")],
    [true, "It is in the prompts for WORK."],
  ]);
});

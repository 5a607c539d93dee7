import { expect, test } from "vitest";
import { inflectedVerb } from "../../corpus/plausible.js";
import { findGaps } from "../../runs/gaps.js";
import { tasksOf } from "../../runs/report.js";
import { served, unescaped } from "../support/site.js";
import { addText, starterWorkspace } from "../support/workspace.js";

test.each([
  ["spending", "N", "spend"],
  ["improved", "ADJ", "improve"],
  ["frozen", "ADJ", "freeze"],
  ["meeting", "N", undefined],
  ["thought", "N", undefined],
  ["pleased", "ADJ", undefined],
  ["willing", "ADJ", undefined],
  ["wicked", "ADJ", undefined],
])("%s as %s merely inflects %s", (word, category, verb) => expect(inflectedVerb(word, category)).toBe(verb));

const workspace = starterWorkspace({ LEXWRIGHT_MODEL: "none" });
const CLEAREST = {
  moment: "A brief moment passed before the storm broke.",
  natural: "The islands have natural defenses against storms.",
  sin: "The priest forgave the sins of the village people.",
  "pink slip": "The firm sent pink slips to the hired clerks.",
};
const others = [
  "At the moment the old office gives short forecasts.",
  "The company sells natural gas to large cities.",
  "With a sad moment filling the long cold day.",
  "Who can forgive sins?",
  "Thou hast great sins upon thy weary old head.",
  "Hiring slowed for 300 Texans in Dallas.",
];
await addText(workspace, [...others, ...Object.values(CLEAREST)].join("\n"));

test("nouns, compounds and adjectives are gaps, each with its clearest sentence", async () => {
  const { gaps } = await findGaps(workspace, 99);
  const examples = Object.fromEntries(gaps.map(({ expression, example }) => [expression, example]));
  expect(examples).toMatchObject(CLEAREST);
  expect(gaps).toContainEqual({ expression: "sin", category: "N", frequency: 3, example: CLEAREST.sin, tried: false });
  for (const word of ["hiring", "hired", "texan", "dallas", "300", "slip"]) expect(examples).not.toHaveProperty(word);
});

test("the page lists the gaps of a category, and learns a ticked one as that", async () => {
  const site = await served(workspace);
  const { html } = await site.get("/gaps?category=adjective");
  const ticks = [...html.matchAll(/name="gap" value="([^"]+)"/g)].map(([, it]) => unescaped(it));
  expect(new Set(ticks.map((tick) => tick.split(":")[0]))).toEqual(new Set(["ADJ"]));
  await site.post("/gaps/ticked", { gap: ["ADJ:natural", "N:sin"] });
  expect(tasksOf(workspace.db, 1).map(({ name }) => name)).toEqual(["sin (noun)", "natural (adjective)"]);
});

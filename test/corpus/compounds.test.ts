import { expect, test } from "vitest";
import { queryOf } from "../../corpus/query.js";
import { addText, emptyWorkspace } from "../support/workspace.js";

const marked = (typed, category, sentence) =>
  queryOf(typed, category)
    .decide(sentence)
    ?.spans.map((span) => sentence.slice(...span))
    .join(", ");

test.each([
  ["pink slip", "N", "They handed out Pink Slips.", "Pink Slips"],
  ["pink slips", "N", "She got a pink-slip.", "pink-slip"],
  ["pink-slip", "N", "She got a pinkslip.", "pinkslip"],
  ["layoff", "N", "The lay-offs began in May.", "lay-offs"],
  ["layoff", "N", "They lay off clerks in May.", undefined],
  ["mother-in-law", "N", "Both mothers-in-law came.", "mothers-in-law"],
  ["attorney general", "N", "The attorneys general met.", "attorneys general"],
  ["court-martial", "N", "The courts-martial ended in June.", "courts-martial"],
  ["cafe", "N", "We left the café for two cafe\u0301s.", "café, cafe\u0301s"],
  ["café", "N", "We left the cafe.", "cafe"],
  ["dungarees", "N", "His dungarees are made of dungaree.", "dungarees"],
  ["knife", "N", "The knife's edge cut the other knives.", "knife, knives"],
  ["running mate", "N", "He chose his running mate.", "running mate"],
  ["x-ray", "N", "The X rays showed nothing.", "X rays"],
  ["fire", "N", "They will fire him after the fire.", "fire"],
  ["ray", "N", "The x-ray showed nothing.", undefined],
  ["notable", "ADJ", "He was not able to come.", undefined],
  ["big", "ADJ", "The biggest dog was bigger than me.", "biggest, bigger"],
  ["clean", "ADJ", "A cleaner came to clean the room.", undefined],
  ["out of work", "ADJ", "An out-of-work actor is out of work.", "out-of-work, out of work"],
  ["yeety", "ADJ", "It was a yeetier day.", "yeetier"],
  ["c++", "N", "She writes C++ well.", "C++"],
])("%s as %s in %j marks %s", (typed, category, sentence, words) =>
  expect(marked(typed, category, sentence)).toBe(words),
);

test("searching and counting take the category", async () => {
  const workspace = emptyWorkspace();
  await addText(workspace, "The layoffs began.\nA lay-off is sad.\nThey lay off clerks.");
  expect((await workspace.corpus.call("search", "layoff", { limit: 5, category: "N" })).total).toBe(2);
  const counts = await workspace.corpus.call("frequencies", [{ pattern: "lay-off", category: "N" }, "lay off X"]);
  expect(counts.map(({ sentences }) => sentences)).toEqual([2, 1]);
});

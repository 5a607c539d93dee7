import { expect, test, vi } from "vitest";
import { queryOf } from "../../corpus/query.js";
import { haystacksOf } from "../../evaluation/haystacks.js";
import { attest } from "../../learning/sentences/attest.js";
import { blankIn } from "../../learning/sentences/blanks.js";
import { settingOf } from "../../learning/sentences/setting.js";
import { readySeed } from "../../runs/job.js";
import { libraryOf } from "../../runs/library.js";
import { addText, starterWorkspace } from "../support/workspace.js";

test.each([
  [
    "Farmers took on migrant workers in May.",
    { topic: "migrant workers", objectKind: "person", subjectKind: "person" },
  ],
  ["She took the clerk on.", { topic: "the clerk", objectKind: "person" }],
  ["His voice took on a sad tone.", { topic: "a sad tone", subjectKind: "thing" }],
  ["Two cooks were taken on by the hotel.", { objectKind: "person", subjectKind: "", next: "by" }],
])("the setting of %s", (sentence, setting) => {
  expect(settingOf(sentence, queryOf("take on X").decide(sentence).spans)).toMatchObject(setting);
});

test("the one hit with the seed's meaning is given to the model first, after the engineer's own", async () => {
  const workspace = starterWorkspace();
  const needle = "The manager took on a driver for a paid job.";
  const hay = ["boxer", "champion", "senator", "knight", "lawyer"].flatMap((subject) =>
    ["rival", "challenger", "bully", "enemy", "opponent"].map((object) => `The ${subject} took on a new ${object}.`),
  );
  await addText(workspace, [...hay, needle, "The manager took on a paid job."].join("\n"));
  const attested = { sentence: "We took on a cook.", source: "the engineer" };
  const work = { seed: readySeed(workspace.lexicon, "EMPLOY-V3"), tools: { library: libraryOf(workspace) } };
  const given = await attest({ ...work, given: { attested } }, { pattern: "take on X" });
  expect(given.map(({ sentence }) => sentence).slice(0, 2)).toEqual([attested.sentence, needle]);
  expect(given).toHaveLength(9);
  expect(given.map(({ sentence }) => sentence)).not.toContain("The manager took on a paid job.");
});

test("hay is the sentences labelled no, and then other expressions' sentences with the words replaced", () => {
  const seed = { verb: "hire", definition: "to give a job to", sentences: [] };
  const [{ needles, hay }] = haystacksOf([
    { seed, mwe: "take on", sentence: "We took on a cook.", same: true },
    { seed, mwe: "take on", sentence: "It took on a glow.", same: false },
    { seed: { ...seed, verb: "quit" }, mwe: "give up", sentence: "He is giving the habit up.", same: true },
  ]);
  expect(needles.map(({ sentence }) => sentence)).toEqual(["We took on a cook."]);
  expect(hay.map(({ sentence }) => sentence)).toEqual(["It took on a glow.", "He is taking the habit on."]);
  expect(hay[1].spans.map((span) => hay[1].sentence.slice(...span))).toEqual(["taking", "on"]);
});

test.each([
  ["She took the clerk on today.", { before: "She ", after: " the clerk  today." }],
  ["Take on a cook.", { before: "", after: "  a cook." }],
])("the blank in %s takes all the expression's words", (sentence, blank) => {
  expect(blankIn({ sentence, spans: queryOf("take on X").decide(sentence).spans })).toEqual(blank);
});

async function firstGiven({ ask, verbsFor }) {
  const workspace = starterWorkspace();
  const hay = ["The firm took on a rival for a paid job.", "The firm took on a critic of the work of employing staff."];
  await addText(
    workspace,
    [...hay, "They took on Greta.", ...hay.map((one) => one.replace("firm", "city"))].join("\n"),
  );
  const tools = { ask, library: { ...libraryOf(workspace), verbsFor } };
  const given = await attest(
    { seed: readySeed(workspace.lexicon, "EMPLOY-V3"), tools, given: {} },
    { pattern: "take on X" },
  );
  return given[0].sentence;
}

test("a hit comes first if the seed's verb fills its blank, though it shares no word with the seed", async () => {
  const verbsFor = async (blanks) =>
    blanks.map(
      ({ after }) =>
        new Map(
          /job\.|work of/.test(after)
            ? [["accept", 0.9]]
            : [
                ["hire", 0.5],
                ["employ", 0.4],
              ],
        ),
    );
  expect(await firstGiven({ ask: () => {}, verbsFor })).toBe("They took on Greta.");
});

test("a run without a model asks for no blanks to be filled", async () => {
  const verbsFor = vi.fn();
  expect(await firstGiven({ verbsFor })).toMatch(/took on/);
  expect(verbsFor).not.toHaveBeenCalled();
});

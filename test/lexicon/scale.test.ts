import { expect, test } from "vitest";
import { adjectiveSense } from "../../formats/build-sense.js";
import { statedValue } from "../../lexicon/attribute.js";
import { areOpposites, endOf, scaleOf, withOppositeEnd } from "../../lexicon/scale.js";
import { parseSense } from "../../lexicon/sense.js";
import { inDialect } from "../../lexicon/syntax/dialects.js";

const adjective = (meaning) =>
  parseSense(adjectiveSense({ id: "SOME-ADJ1", definition: "", example: "" }, "some", meaning));
const sized = (filler) => adjective({ "^$VAR1": { SIZE: filler } });

test.each([
  [0.8, "high"],
  [0, "low"],
  [0.5, "middle"],
  [[">", 0.5], "high"],
  [["<=", 0.5], "low"],
  [["<>", 0.2, 0.4], "low"],
  [["><", 0.4, 0.6], "middle"],
  [{ VALUE: 0.9 }, "high"],
  [[">", 0.2], "high"],
  [["<", 0.8], "low"],
  [40, undefined],
  [-0.2, undefined],
  ["RED", undefined],
  [{ SEM: "HUMAN" }, undefined],
])("%j lies at the end %s", (filler, end) => expect(endOf(filler)).toBe(end));

test.each([
  [{ "^$VAR1": { SIZE: 0.8 } }, { property: "SIZE", end: "high" }],
  [{ "^$VAR1": { SEM: "FOOD", TEMPERATURE: 0.5 } }, { property: "TEMPERATURE", end: "middle" }],
  [{ MODALITY: { TYPE: "EVALUATIVE", VALUE: 0, SCOPE: { VALUE: "^$VAR1" } } }, { property: "EVALUATIVE", end: "low" }],
  [{ "^$VAR1": { SIZE: 0.8, WEIGHT: 0.8 } }, undefined],
  [{ "^$VAR1": { SIZE: 0.8 }, REFSEM1: { HUMAN: {} } }, undefined],
  [{ "^$VAR1": { COLOR: "RED" } }, undefined],
  [{ HUMAN: { AGE: 0.1 } }, undefined],
])("the scale of %j is %j", (meaning, scale) => expect(scaleOf(adjective(meaning))).toEqual(scale));

test.each([
  [0.8, 0.2],
  [1, 0],
  [
    [">", 0.7],
    ["<", 0.3],
  ],
  [
    ["<>", 0.1, 0.3],
    ["<>", 0.7, 0.9],
  ],
  [{ VALUE: 0.9 }, { VALUE: 0.1 }],
])("the opposite of %j is %j, and the other way round", (filler, opposite) => {
  expect(withOppositeEnd(sized(filler))).toEqual(sized(opposite).json);
  expect(withOppositeEnd(sized(opposite))).toEqual(sized(filler).json);
  expect(areOpposites(sized(filler), sized(opposite))).toBe(true);
});

test("an opposite keeps its constraints and its dialect", () => {
  const listed = parseSense(inDialect(adjective({ "^$VAR1": { SEM: "HUMAN", TACT: 0.9 } }).json, "listed").sense);
  expect(withOppositeEnd(listed)).toEqual({ ...listed.json, "SEM-STRUC": { "^$VAR1": { SEM: "HUMAN", TACT: 0.1 } } });
});

test("an adjective's value is stated with its modality's type", () => {
  const horrible = adjective({ MODALITY: { TYPE: "EVALUATIVE", VALUE: ["<", 0.1], SCOPE: { VALUE: "^$VAR1" } } });
  const stated = [sized([">", 0.8]), horrible, adjective({ HUMAN: {} })].map(statedValue);
  expect(stated).toEqual(["above 0.8", "EVALUATIVE below 0.1", undefined]);
});

test("only the two ends of one scale are opposites", () => {
  const others = [sized(1), sized(0.5), sized("VAST"), adjective({ "^$VAR1": { WEIGHT: 0.1 } })];
  expect(others.filter((other) => areOpposites(sized(0.8), other) || areOpposites(other, sized(0.8)))).toEqual([]);
});

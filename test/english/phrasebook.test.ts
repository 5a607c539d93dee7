import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { packagePath } from "../../common/paths.js";
import { REGISTERS } from "../../english/dictionary-sense.js";
import { wordnetSenses } from "../../english/listed-senses.js";
import { readPattern } from "../../english/pattern.js";
import { phrasebook, sensesOfExpression, sensesReplacedBy } from "../../english/phrasebook.js";
import { reasonWords } from "../../experience/reason-words.js";

test("every line has a pattern in the notation, a gloss, and only known marks", () => {
  expect(phrasebook().filter(({ pattern, gloss }) => readPattern(pattern) !== pattern || !gloss)).toEqual([]);
  const marks = readFileSync(packagePath("data/phrasebook.txt"), "utf8")
    .split("\n")
    .filter((line) => !line.startsWith("#"))
    .flatMap((line) => line.split("|")[3]?.match(/\S+/g) ?? []);
  expect(new Set(marks)).toEqual(new Set([...REGISTERS, "separable"]));
});

test("every sense has a construction, and only known subjects", () => {
  const isKnown = ({ subjects, image }) =>
    [...subjects, ...(image ? [image] : [])].every((one) => reasonWords().subjects.some(({ name }) => name === one));
  expect(phrasebook().filter((sense) => !sense.construction || !isKnown(sense))).toEqual([]);
});

test("senses are found by an expression's words, and by a verb that can replace it", () => {
  expect(sensesOfExpression("take aback").map(({ pattern }) => pattern)).toContain("take X aback");
  expect(sensesReplacedBy("postpone").map(({ pattern }) => pattern)).toContain("put off X");
});

test("WordNet's usage marks go with the word that has them", () => {
  const registers = (pattern) => wordnetSenses(pattern, false, "V").flatMap((sense) => sense.registers);
  expect(registers("bunk off")).toContain("slang");
  expect(registers("pass away")).toEqual([]);
});

test("every sense is found under its own pattern", () => {
  expect(phrasebook().filter((sense) => !sensesOfExpression(sense.pattern).includes(sense))).toEqual([]);
});

import { expect, test } from "vitest";
import { nounSense } from "../../formats/build-sense.js";
import { compoundsOf, kinFinder } from "../../lexicon/store/kin.js";
import { setSenses } from "../../review/set-from-file.js";
import { pending, starterWorkspace } from "../support/workspace.js";

function withNouns(...words) {
  const workspace = starterWorkspace();
  const senses = words.map((word) => nounSense({ id: "", concept: "TOOL", definition: "", example: "" }, word));
  setSenses(workspace.lexicon, "ada", senses);
  return workspace;
}
const ids = (kin) => kin.map(({ id }) => id);

test("compounds end in the whole word, and the shortest come first", () => {
  const { lexicon } = withNouns("garden hose", "fire hose", "hose", "pantyhose", "hose reel", "big fire hose");
  expect(compoundsOf(lexicon, "hose", 9)).toEqual(["FIRE_HOSE-N1", "GARDEN_HOSE-N1", "BIG_FIRE_HOSE-N1"]);
  expect(compoundsOf(lexicon, "hose", 1)).toEqual(["FIRE_HOSE-N1"]);
  expect(compoundsOf(lexicon, "fire hose", 9)).toEqual(["BIG_FIRE_HOSE-N1"]);
  expect(compoundsOf(lexicon, "%", 9)).toEqual([]);
});

test("a compound that waits for review is no kin", () => {
  const workspace = withNouns("fire hose");
  pending(workspace, "FIRE_HOSE-N1", "water hose");
  expect(compoundsOf(workspace.lexicon, "hose", 9)).toEqual(["FIRE_HOSE-N1"]);
  expect(ids(kinFinder(workspace.lexicon)("water hose", "spelling", "N", 9))).not.toContain("WATER_HOSE-N1");
});

test("words are akin by runs of letters", () => {
  const kinOf = kinFinder(withNouns("esophagus", "phobia").lexicon);
  expect(ids(kinOf("oesophagus", "spelling", "N", 1))).toEqual(["ESOPHAGUS-N1"]);
  expect(ids(kinOf("claustrophobia", "spelling", "N", 1))).toEqual(["PHOBIA-N1"]);
  expect(kinOf("phobia", "spelling", "N", 1)[0].likeness).toBeCloseTo(1);
  expect(["", "x", "zzzzz"].flatMap((text) => kinOf(text, "spelling", "N", 9))).toEqual([]);
});

test("definitions are akin by their words, within one part of speech", () => {
  const kinOf = kinFinder(starterWorkspace().lexicon);
  expect(ids(kinOf("a soft seat", "definition", "N", 1))).toEqual(["SOFA-N1"]);
  expect(ids(kinOf("having no paid job", "definition", "ADJ", 1))).toEqual(["UNEMPLOYED-ADJ1"]);
  const verbs = kinOf("a paid job", "definition", "V", 3);
  expect(ids(verbs).sort()).toEqual(["EMPLOY-V3", "HIRE-V1", "RECRUIT-V1"]);
  expect(verbs.map(({ likeness }) => likeness)).toEqual(verbs.map(({ likeness }) => likeness).sort((a, b) => b - a));
});

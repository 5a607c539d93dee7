import fc from "fast-check";
import { expect, test } from "vitest";
import { mergeVersions } from "../../lexicon/merge/fields.js";
import { role } from "../support/knowledge.js";

const merged = (field, ...values) => {
  const { body, clashing } = mergeVersions(...values.map((value) => ({ [field]: value })));
  return [body[field], clashing.length > 0];
};
const hire = (agent = {}, theme = {}, head = "HIRE") => ({ [head]: { AGENT: role(1, agent), THEME: role(2, theme) } });
const [HUMAN, FIRM] = [{ SEM: "HUMAN" }, { SEM: "FIRM" }];

test.each([
  ["both add a first example", "EX", "", "mine", "theirs", "theirs\nmine", false],
  ["one adds and one removes", "EX", "a\nb", "a\nb\nc", "b", "b\nc", false],
  ["each rewrites another line", "EX", "a\nb", "A\nb", "a\nB", "A\nB", false],
  ["both rewrite one line", "EX", "a\nb", "mine\nb", "theirs\nb\nc", "b\nc\nmine", true],
  ["one rewrites what the other removes", "EX", "a\nb", "b", "A\nb", "b", true],
  ["both move a concept", "isa", ["@A"], ["@B"], ["@C"], ["@B"], true],
  ["both write a definition", "DEF", "a", "b", "c", "b", true],
  ["each constrains a role", "SEM-STRUC", hire(), hire(HUMAN), hire({}, FIRM), hire(HUMAN, FIRM), false],
  ["both constrain one role", "SEM-STRUC", hire(), hire(HUMAN), hire(FIRM, FIRM), hire(HUMAN, FIRM), true],
  ["one changes the head", "SEM-STRUC", hire(), hire(HUMAN), hire({}, {}, "DEAL"), hire(HUMAN, {}, "DEAL"), false],
  ["both change the head", "SEM-STRUC", hire(), hire({}, {}, "WORK"), hire({}, {}, "DEAL"), hire({}, {}, "WORK"), true],
])("%s", (_, field, base, mine, theirs, value, clashes) => {
  expect(merged(field, base, mine, theirs)).toEqual([value, clashes]);
});

test("a list keeps all that I added, and without a clash all that they added and nothing that either removed", () => {
  const list = fc.shuffledSubarray([..."abcdefg"]);
  fc.assert(
    fc.property(list, list, list, (base, mine, theirs) => {
      const [value, clashes] = merged("SYNONYMS", base, mine, theirs);
      const added = (side) => side.filter((item) => !base.includes(item));
      const kept = base.filter((item) => mine.includes(item) && theirs.includes(item));
      expect(value).toEqual(expect.arrayContaining([...added(mine), ...kept]));
      expect(merged("SYNONYMS", base, theirs, mine)[1]).toBe(clashes);
      if (!clashes) expect(value.toSorted()).toEqual([...new Set([...kept, ...added(mine), ...added(theirs)])].sort());
    }),
    { seed: 1, numRuns: 1000 },
  );
});

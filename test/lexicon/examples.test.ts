import { expect, test } from "vitest";
import { examplesOf } from "../../lexicon/examples.js";

test.each([
  ["They swapped hats. He swapped his.", ["They swapped hats.", "He swapped his."]],
  ["they swapped hats. he swapped his", ["they swapped hats.", "he swapped his"]],
  ["she mends nets.she mends at night", ["she mends nets.", "she mends at night"]],
  ["boil it for 5 min. at least", ["boil it for 5 min. at least"]],
  ["he did sth. the others disliked", ["he did sth. the others disliked"]],
])("the lab's line %j has these examples", (EX, examples) => expect(examplesOf({ EX })).toEqual(examples));

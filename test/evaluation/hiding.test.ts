import { expect, test } from "vitest";
import { casesOf } from "../../evaluation/hidden/cases.js";
import { hiding } from "../../evaluation/hidden/hiding.js";
import { evaluateInverted } from "../../evaluation/inverted.js";
import { libraryOf } from "../../runs/library.js";
import { starterWorkspace } from "../support/workspace.js";

const workspace = starterWorkspace();
const caseOf = (hidden, word) => casesOf(workspace.lexicon, hidden).find((one) => one.word === word);

test("a hidden adjective is gone from the lexicon, and from other senses' definitions", async () => {
  const library = hiding(caseOf("adjectives", "big"), libraryOf(workspace));
  const [own, [huge]] = await library.seedsOf(["big", "huge"], "ADJ");
  expect(own).toEqual([]);
  expect(huge.definition).toBe("extremely something");
  expect(await library.seedsDefinedBy(["big"], "ADJ")).toEqual([[]]);
});

test("a hidden concept has no noun, and is no child of its parent", async () => {
  const hidden = caseOf("concepts", "sofa");
  const library = hiding(hidden, libraryOf(workspace));
  expect(hidden.answers).toEqual(["FURNITURE"]);
  expect(await library.nounsFor(["SOFA"])).toEqual([]);
  expect((await library.nounsFor(["FURNITURE"]))[0].children).not.toContain("SOFA");
});

test("hidden adjectives are measured by their property and its end, beside WordNet", async () => {
  const settings = workspace.environment.runSettings({ model: "none" });
  const result = await evaluateInverted(workspace, settings, { hidden: "adjectives", skip: 0 });
  expect(result.predictions.find(({ word }) => word === "huge").concepts[0]).toBe("SIZE high");
  expect(result.first).toBeGreaterThan(result.baseline.first);
});

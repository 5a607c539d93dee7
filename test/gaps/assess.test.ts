import { expect, test } from "vitest";
import { listGaps } from "../../runs/domain/list.js";
import { KNOWN_WORDS } from "../../runs/domain/missing-senses.js";
import { surveyed } from "../../runs/domain/survey.js";
import { saveFits } from "../../runs/fits.js";
import { addText, pending, starterWorkspace } from "../support/workspace.js";

test("a known word is listed with its lines and senses, until another sense of it waits in Review", async () => {
  const workspace = starterWorkspace();
  const lines = ["She hired a car.", "They hired a boat.", "He hired a suit."];
  await addText(workspace, [...lines, "She buffed the table."].join("\n"));
  const weighing = (bias) =>
    saveFits(workspace.fits, [{ scorer: "missing sense", basis: "unencoded", weights: { bias } }]);
  const listed = () => listGaps(workspace, "senses", 9, {});
  await surveyed(workspace, KNOWN_WORDS);

  await weighing(-3);
  expect(await listed()).toEqual([]);
  await weighing(3);
  const [gap, ...others] = await listed();
  expect([gap, others]).toMatchObject([{ expression: "hire", category: "V", frequency: 3 }, []]);
  expect([gap.example, ...gap.alsoIn].sort()).toEqual(lines.toSorted());
  expect(gap.held.length).toBeGreaterThan(0);

  pending(workspace, "EAT-V1", "hire X");
  expect(await listed()).toEqual([]);
});

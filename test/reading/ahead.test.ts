import { expect, test } from "vitest";
import { tryAhead } from "../../review/trial/ahead.js";
import { untriedOfBest } from "../../review/trial/store.js";
import { trialSources } from "../../runs/readers.js";
import { addText, pending, starterWorkspace } from "../support/workspace.js";

test("waiting entries are tried unasked, the best first, and again after a change to the corpus", async () => {
  const workspace = starterWorkspace();
  const [worse, better] = [
    pending(workspace, "EMPLOY-V3", "sign up X", 0.6),
    pending(workspace, "EMPLOY-V3", "bring in X"),
  ];
  const [sources, stop] = [trialSources(workspace), new AbortController()];
  const untried = () => untriedOfBest(sources, 10);
  expect(untried()).toEqual([better.id, worse.id]);
  const trying = tryAhead(sources, stop.signal);
  await expect.poll(untried, { timeout: 30_000 }).toEqual([]);
  await addText(workspace, "They brought in the harvest.");
  expect(untried()).not.toEqual([]);
  await expect.poll(untried, { timeout: 30_000 }).toEqual([]);
  stop.abort();
  await trying;
});

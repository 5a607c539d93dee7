import { expect, test } from "vitest";
import { estimateRun } from "../../runs/estimate.js";
import { whyNothingFromSeed } from "../../runs/reason.js";
import { checkSeeds } from "../../runs/seeds.js";
import { taskNamed } from "../../runs/store.js";
import { scriptedEndpoint } from "../support/endpoint.js";
import { run, starterWorkspace, variablesFor } from "../support/workspace.js";

const workspace = starterWorkspace(variablesFor(await scriptedEndpoint()));
const settings = (given = {}) => workspace.environment.runSettings(given);

test("each category is estimated from its own past seeds", async () => {
  const { report } = await run(workspace, ["SOFA-N1"]);
  expect(await estimateRun(workspace, ["SOFA-N1"], settings())).toMatchObject({
    calls: report.calls,
    basis: "the last 1 noun seed run this way",
  });
  const verb = await estimateRun(workspace, ["HIRE-V1"], settings());
  expect(verb.basis).toBe("typical figures");
  expect((await estimateRun(workspace, ["HIRE-V1", "SOFA-N1"], settings())).calls).toBe(verb.calls + report.calls);
});

test("the paper's strategy is refused for a noun before a run is made", () => {
  const check = (seed) => () => checkSeeds(workspace.db, [seed], settings({ strategy: "paper" }));
  expect(check("sofa-n1")).toThrow(/for verbs only/);
  expect(check("HIRE-V1")).not.toThrow();
});

test("a task is found by its word alone", async () => {
  const { id } = await run(workspace, [{ word: "settee", sentence: "She sat on a settee.", category: "N" }]);
  expect(taskNamed(workspace.db, id, "Settee")).toBe("settee (noun)");
  expect(() => taskNamed(workspace.db, id, "set")).toThrow(/has no seed or word "set"/);
});

test.each([
  [[], "No source proposed anything for this meaning."],
  [["turned-down", "worth-a-look", "turned-down"], "It had 3 candidates: 1 worth a look, 2 turned down."],
  [["turned-down", "accepted"], undefined],
])("a seed whose candidates are %j says %s", (statuses, reason) =>
  expect(whyNothingFromSeed(statuses.map((status) => ({ status, reason: "" })))).toBe(reason),
);

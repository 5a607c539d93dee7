import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { commandReference, REFERENCE_PATH } from "../../scripts/command-reference.js";
import { file, folder } from "../support/cleanup.js";
import { scriptedEndpoint } from "../support/endpoint.js";
import { knowledgeFolder } from "../support/knowledge.js";
import { lexwright } from "../support/programs.js";
import { variablesFor } from "../support/workspace.js";

const endpoint = await scriptedEndpoint();
const inWorkspace =
  (directory = folder()) =>
  (...args) =>
    lexwright(args, { ...variablesFor(endpoint), LEXWRIGHT_WORKSPACE: directory });
const starter = inWorkspace();

test("a new workspace has the starter knowledge and corpus, and the documented JSON", async () => {
  expect((await starter("seeds", "--json")).json()).toContainEqual(
    expect.objectContaining({ id: "EMPLOY-V3", ready: true, reason: null }),
  );
  expect((await starter("corpus", "search", "take on", "--limit", "1", "--json")).json().hits).toMatchObject([
    { source: expect.stringMatching(/WordNet/) },
  ]);
  expect((await starter("clone", "employ-v3", "take on X", "--json")).json()).toMatchObject({
    SENSE: "TAKE-V1",
    LEARNED: true,
  });
  const { run, outcomes } = (await starter("learn", "EMPLOY-V3", "--path", "llm", "--json")).json();
  expect([run, outcomes[0].seed]).toEqual([1, "EMPLOY-V3"]);
  expect(outcomes[0].candidates[0]).toMatchObject({ mwe: "take on", accepted: true, sense: "TAKE-V1" });
  expect(outcomes[0].candidates[0].score).toBeGreaterThan(0.8);
});

test("a first import or corpus takes the starter's place", async () => {
  const [imported, added] = [inWorkspace(), inWorkspace()];
  await imported("import", "leia", knowledgeFolder());
  expect((await imported("seeds", "--json")).json().map(({ id }) => id)).toEqual(["EMPLOY-V1"]);
  const { code, stderr } = await added(
    "corpus",
    "add",
    folder({ "a.txt": "We left.", "deep/b.jsonl": "{", ".hidden": "No." }),
    "--name",
    "mine",
  );
  expect([code, stderr]).toEqual([1, expect.stringMatching(/b.jsonl, line 1/)]);
  expect((await added("corpus", "list", "--json")).json()).toMatchObject([{ name: "mine", files: 1 }]);
});

test.each([
  [["learn", "EMPLOY-V9"], /no sense EMPLOY-V9. That word has EMPLOY-V1/],
  [["learn"], /Name some senses/],
  [["learn", "EMPLOY-V3", "--concurrency", "many"], /concurrency\) should be a whole number/],
  [["import", "leia", "nowhere"], /not a folder/],
  [["eval", "senses", file("bad.jsonl", '\n{"mwe": "a"}')], /bad.jsonl, line 2, field seed/],
  [["eval", "occurrences", "nowhere.jsonl"], /Check the path/],
])("%j fails with a cause and no stack trace", async (args, message) => {
  const { code, stdout, stderr } = await starter(...args, "--json");
  expect([code, stdout]).toEqual([1, ""]);
  expect(stderr).toMatch(message);
  expect(stderr).not.toMatch(/\n\s+at /);
});

test("the command reference is current (npm run docs writes it)", async () => {
  expect(readFileSync(REFERENCE_PATH, "utf8")).toBe(await commandReference());
});

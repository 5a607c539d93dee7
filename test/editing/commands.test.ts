import { expect, test } from "vitest";
import { undo } from "../../review/undo.js";
import { file } from "../support/cleanup.js";
import { verb } from "../support/knowledge.js";
import { lexwright, start } from "../support/programs.js";
import { pending, pendingNarrower, starterWorkspace } from "../support/workspace.js";
import { meaning, workspaceWith } from "./support.js";

const workspace = workspaceWith([verb("EMPLOY-V1"), verb("TEASE-V1", meaning("TEEZE"))]);
const variables = { LEXWRIGHT_WORKSPACE: workspace.directory };
const command = (...args) => lexwright([...args, "--json"], variables);

test("a sense goes out and comes back, from a file as Windows saves it, and review undo takes that back", async () => {
  const changed = { ...(await command("sense", "show", "employ-v1")).json(), DEF: "to take on", OWN: [1] };
  await command("sense", "set", file("a.json", `\uFEFF${JSON.stringify(changed, null, 2).replaceAll("\n", "\r\n")}`));
  expect(JSON.stringify(workspace.lexicon.get("EMPLOY-V1").json)).toBe(JSON.stringify(changed));
  await command("review", "undo");
  expect(workspace.lexicon.get("EMPLOY-V1").json).toEqual(verb("EMPLOY-V1"));
});

test("so does a concept", async () => {
  const shown = (await command("concept", "show", "hire")).json();
  await command("concept", "set", file("a.json", { ...shown, def: "to give work to" }));
  expect(workspace.lexicon.ontology.find("HIRE").def).toBe("to give work to");
  await command("review", "undo");
  expect(workspace.lexicon.ontology.find("HIRE")).toEqual(shown);
});

test("a concept is previewed, renamed, merged and retired", async () => {
  const has = (name) => !!workspace.lexicon.refresh().ontology.find(name);
  const preview = await command("concept", "rename", "dog", "hound", "--preview");
  expect([preview.json(), has("DOG")]).toMatchObject([{ decision: null, successor: "HOUND" }, true]);
  await command("concept", "rename", "dog", "hound");
  expect((await command("concept", "show", "dog")).stderr).toContain("It is now HOUND");
  await command("concept", "merge", "animal", "hound");
  await command("concept", "retire", "hound");
  expect(["DOG", "HOUND", "ANIMAL"].filter(has)).toEqual([]);
  const who = await workspace.reviewer();
  for (const _ of ["retire", "merge", "rename"]) undo(workspace.lexicon, who);
  expect(["DOG", "HOUND", "ANIMAL"].filter(has)).toEqual(["DOG", "ANIMAL"]);
});

test("a clone can be piped into sense set", async () => {
  const set = start(["sense", "set", "-"], variables);
  set.child.stdin.end((await command("clone", "EMPLOY-V1", "take X on")).stdout);
  await set.ended;
  expect(set.stdout + set.stderr).toContain("Saved TAKE-V1");
  expect(workspace.lexicon.get("TAKE-V1").pattern).toBe("take X on");
  await command("review", "undo");
  expect(workspace.lexicon.find("TAKE-V1")).toBeUndefined();
});

test("check lists a fault, and sense set refuses one", async () => {
  expect((await command("check")).json()).toMatchObject([
    { id: "TEASE-V1", code: "unknown-concept", message: "The ontology has no concept TEEZE." },
  ]);
  const refused = await command("sense", "set", file("a.json", verb("DOG-V1", meaning("DOG"))));
  expect(refused).toMatchObject({ code: 1, stderr: expect.stringContaining("DOG has no role AGENT") });
});

test("seeds shows a noun by its definition, and points to other kinds where none matches", async () => {
  const starter = { LEXWRIGHT_WORKSPACE: starterWorkspace().directory };
  const nouns = await lexwright(["seeds", "--kind", "noun", "--word", "sofa"], starter);
  expect(nouns.stdout).toBe("SOFA-N1\t(a long soft seat for several people) He fell asleep on the sofa.\n");
  const verbs = await lexwright(["seeds", "--word", "sofa", "--json"], starter);
  expect([verbs.json(), verbs.stderr]).toEqual([[], expect.stringContaining("With --kind all there is 1 seed.")]);
});

test("review list gives an adjective's value, and points to the narrower entries", async () => {
  const starter = starterWorkspace();
  pending(starter, "HUGE-ADJ1", "vast");
  pendingNarrower(starter, "CLEAN-V1", "mop X", "INSTRUMENT", "MOP");
  const { stdout, stderr } = await lexwright(["review", "list"], { LEXWRIGHT_WORKSPACE: starter.directory });
  expect(stdout).toBe("1\tVAST-ADJ1\tvast\tSIZE 1\tHUGE-ADJ1\t0.80\n");
  expect(stderr).toContain("--status narrower lists 1 more entry");
});

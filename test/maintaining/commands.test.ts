import { expect, test } from "vitest";
import { lexwright } from "../support/programs.js";
import { maintained } from "./support.js";

function opened() {
  const lexicon = maintained();
  const command = (...args) => lexwright([...args, "--json"], { LEXWRIGHT_WORKSPACE: lexicon.workspace.directory });
  return { ...lexicon, command };
}

test("senses and concepts list all that match", async () => {
  const { command } = opened();
  expect((await command("senses", "--lacking", "example", "--mentions", "firm")).json()).toMatchObject([
    { id: "SMALL_FIRM-N1" },
  ]);
  expect((await command("concepts", "--lacking", "words")).json()).toMatchObject([
    { name: "ALL" },
    { name: "EVENT" },
    { name: "OBJECT" },
  ]);
}, 60_000);

test("a change needs a filter, and saves what was previewed", async () => {
  const { command, found } = opened();
  expect((await command("senses", "retire", "--word", "")).stderr).toContain("Say which senses");
  const { version, changed } = (await command("senses", "retire", "--concept", "hire", "--preview")).json();
  expect(changed).toEqual(found({ concept: "HIRE" }));
  await command("senses", "retire", "--concept", "hire", "--previewed", version);
  expect([changed.length, found({ concept: "HIRE" })]).toEqual([2, []]);
}, 60_000);

test("check leaves out the faults that were fixed or dismissed", async () => {
  const { command } = opened();
  await command("faults", "dismiss", "missing:TEEZE", "--reason", "comes later");
  await command("faults", "fix", "role:DEAL:PATH");
  expect((await command("check")).json()).toEqual([]);
}, 60_000);

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { type ListedSeed, seedList } from "../../cli/seed-list.js";
import { readLeia } from "../../formats/leia-read.js";
import type { Lexicon } from "../../lexicon/store/lexicon.js";
import { type Revision, save } from "../../lexicon/store/revisions.js";
import { folder } from "../support/cleanup.js";
import { knowledgeFolder, verb } from "../support/knowledge.js";
import { emptyWorkspace } from "../support/workspace.js";

function manySeeds() {
  const workspace = emptyWorkspace();
  const others = Array.from({ length: 119 }, (_, at) => verb(`HIRE${at}-V1`));
  const senses = [verb("EMPLOY-V1", { DEF: "" }), ...others];
  workspace.import(readLeia(knowledgeFolder(senses)));
  const list = (directory = workspace.directory): ListedSeed[] => seedList(workspace.lexicon, {}, directory);
  return { workspace, list, cache: join(workspace.directory, "seeds.cache.json") };
}

test("a long list is read from its cache, unless another program made that", () => {
  const { list, cache } = manySeeds();
  const first = list();
  expect(list()).toEqual(first);
  const marked = readFileSync(cache, "utf8").replace("employs", "cached");
  writeFileSync(cache, marked);
  expect(list()[0].sentences[0]).toBe("The mill cached weavers.");
  writeFileSync(cache, marked.replace('"key":"', '"key":"other'));
  expect(list()).toEqual(first);
});

test.each<[string, (lexicon: Lexicon) => Revision]>([
  ["a verb", () => ({ kind: "sense", id: "EMPLOY-V1", body: verb("EMPLOY-V1", { EX: "the farm employs cooks" }) })],
  ["a noun", () => ({ kind: "sense", id: "MANAGER-N1", body: null })],
  ["a concept", ({ ontology }) => ({ kind: "concept", id: "HIRE", body: { ...ontology.find("HIRE"), def: "engage" } })],
  ["a seed's settings", () => ({ kind: "seed", id: "EMPLOY-V1", body: { object: ["cook"] } })],
])("the list follows a change to %s by another process", (_, revision) => {
  const { workspace, list } = manySeeds();
  const before = list();
  const { lexicon } = emptyWorkspace({}, workspace.directory);
  save(lexicon, revision(lexicon));
  expect(list()).not.toEqual(before);
  expect(list()).toEqual(list(folder()));
});

test("a change to a verb leaves the seeds of other concepts in the cache, and those of its own concept not", () => {
  const { workspace, list, cache } = manySeeds();
  const change = (body) => save(workspace.lexicon, { kind: "sense", id: body.SENSE, body });
  list();
  writeFileSync(cache, readFileSync(cache, "utf8").replace("employs", "cached"));
  change(verb("WORK-V1", { "SEM-STRUC": { EVENT: {} } }));
  expect(list()[0].sentences[0]).toBe("The mill cached weavers.");
  change(verb("HIRE-V1"));
  expect(list()).toEqual(list(folder()));
});

test.each(["", '{"key":', "null"])("a cache that holds %j is made again", (text) => {
  const { list, cache } = manySeeds();
  const first = list();
  writeFileSync(cache, text);
  expect(list()).toEqual(first);
  expect(JSON.parse(readFileSync(cache, "utf8")).seeds.map(({ seed }) => seed)).toEqual(first);
});

test("a cache that cannot be written does not stop the list", () => {
  const { list, cache } = manySeeds();
  mkdirSync(cache);
  expect(list()).toHaveLength(120);
});

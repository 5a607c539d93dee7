import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { parseLeia, readLeia } from "../../formats/leia-read.js";
import { prepareSeed } from "../../learning/seeds/prepare.js";
import { cloneSense } from "../../lexicon/clone.js";
import { parseSense } from "../../lexicon/sense.js";
import { seedIds } from "../../lexicon/store/seeds.js";
import { exportFiles } from "../../review/sharing/export-files.js";
import { previewExport } from "../../review/sharing/export-preview.js";
import { folder } from "../support/cleanup.js";
import { shared } from "../support/programs.js";
import { emptyWorkspace } from "../support/workspace.js";

const archive = shared("data/leia-knowledge.tar.gz");

describe.skipIf(!archive)("the lab's own files", () => {
  const workspace = emptyWorkspace();
  const directory = folder();
  let knowledge: ReturnType<typeof readLeia>;
  beforeAll(() => {
    execFileSync("tar", ["xzf", archive, "-C", directory]);
    knowledge = readLeia(join(directory, "keyed"));
    workspace.import(knowledge);
  });

  test("come back byte for byte", () => {
    const written = exportFiles(workspace.lexicon, {}).files;
    expect(written.size).toBe(knowledge.files.size);
    expect([...knowledge.files].filter(([path, bytes]) => !written.get(path).equals(bytes))).toEqual([]);
  });

  test("give 1,100 transitive seeds without junk, and a reason for each of the others", () => {
    const seeds = seedIds(workspace.db, { kind: "transitive" }).map((id) =>
      prepareSeed(workspace.lexicon, workspace.lexicon.get(id)),
    );
    expect(seeds.filter(({ ready, sentences }) => ready && sentences.length).length).toBeGreaterThanOrEqual(1100);
    expect(seeds.filter(({ ready, reason }) => !ready && !reason)).toEqual([]);
    expect(
      seeds.flatMap(({ generated }) => generated).filter((text) => /stevetest|dfg|default|_|[a-z]\d/i.test(text)),
    ).toEqual([]);
  });

  test("give clones that mean what their seeds mean", () => {
    const differing = ["transitive", "with-phrase", "intransitive"]
      .flatMap((kind) => seedIds(workspace.db, { kind, ready: "yes" }))
      .map((id) => workspace.lexicon.get(id))
      .filter((sense) => parseSense(cloneSense(sense, "zap up")).meaning.key !== sense.meaning.key);
    expect(differing.map(({ id }) => id)).toEqual([]);
  });

  test("have at least 3,300 ready seeds among 3,615 verb senses", () => {
    expect(seedIds(workspace.db, {})).toHaveLength(3615);
    expect(seedIds(workspace.db, { ready: "yes" }).length).toBeGreaterThanOrEqual(3300);
  });

  test("convert to the listed dialect, or are named", () => {
    const { files, senses, leftOut } = exportFiles(workspace.lexicon, { dialect: "listed" });
    const written = parseLeia(files).senses;
    expect(written.filter((sense) => !Array.isArray(sense["SYN-STRUC"]))).toEqual([]);
    expect([written.length, senses + leftOut.length]).toEqual([senses, knowledge.senses.length]);
    expect(leftOut.length).toBeLessThan(senses / 50);
    expect(new Set(previewExport(workspace.lexicon, { dialect: "listed" }).leftOut)).toEqual(new Set(leftOut));
  });

  test("have their hidden duplicates found", () => {
    const settled = (id) => prepareSeed(workspace.lexicon, workspace.lexicon.get(id)).settled;
    expect(settled("POSTPONE-V1")).toMatchObject({ "put off": "POSTPONE-V1", "put on hold": "PUT-V10" });
    expect(settled("INVESTIGATE-V1")).toMatchObject({ "look into": "LOOK-V9", "take look at": "TAKE-V23" });
  });

  test("include a listed dialect that can be cloned", () => {
    workspace.import(readLeia(join(directory, "listed")));
    const sense = workspace.lexicon.get("EAT-V2");
    expect(parseSense(cloneSense(sense, "wear X down")).meaning.key).toBe(sense.meaning.key);
  });
});

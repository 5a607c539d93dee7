import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folder, later } from "../support/cleanup.js";
import { lexwright } from "../support/programs.js";
import { byHand, engineer, filed, lab, sense } from "./support.js";

const commandIn =
  (directory) =>
  (...args) =>
    lexwright([...args, "--workspace", directory]);

test("an import that removes much is refused, previewed, made with --replace, and undone", async () => {
  const ada = engineer(lab());
  const command = commandIn(ada.workspace.directory);
  const shrunk = folder({ "words/TAKE.word": { word: "TAKE", senses: { "TAKE-V1": sense("TAKE-V1", "ALL") } } });
  expect(await command("import", "leia", shrunk)).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/remove 7 senses.*--replace/),
  });
  expect((await command("import", "leia", shrunk, "--preview")).stdout).toMatch(/removed\tTAKE-V8.*needs --replace/s);
  expect(ada.sense("TAKE-V8")).toBeDefined();
  expect((await command("import", "leia", shrunk, "--replace", "--json")).json()).toMatchObject({
    decision: 2,
    senses: 1,
  });
  expect(ada.sense("TAKE-V8")).toBeUndefined();
  expect((await command("review", "undo", "2")).stdout).toContain("removed 7 senses");
  expect(ada.sense("TAKE-V8")).toBeDefined();
});

test("a clash stops an export until it is chosen", async () => {
  const shared = lab();
  const ada = engineer(shared);
  const command = commandIn(ada.workspace.directory);
  ada.define("EMPLOY-V3", "mine");
  ada.import(byHand(shared, "EMPLOY-V3", { DEF: "theirs" }));
  expect(await command("export", "leia", shared)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("words/EMPLOY.word"),
  });
  expect((await command("import", "clashes", "--json")).json()).toMatchObject([
    { kind: "sense", id: "EMPLOY-V3", fields: ["DEF"], mine: { DEF: "mine" }, imported: { DEF: "theirs" } },
  ]);
  await command("import", "choose", "employ-v3", "mine");
  await command("export", "leia", shared);
  expect(filed(shared, "EMPLOY-V3").DEF).toBe("mine");
});

/** A disk of its own, where this user may mount one. */
function smallDisk() {
  const path = folder();
  if (spawnSync("mount", ["-t", "tmpfs", "-o", "size=4m", "tmpfs", path]).status !== 0) return undefined;
  later(() => execFileSync("umount", [path]));
  return path;
}

test.for([
  ["read-only", (disk) => execFileSync("mount", ["-o", "remount,ro", disk])],
  ["full", (disk) => expect(() => writeFileSync(join(disk, "rest"), Buffer.alloc(2 ** 22))).toThrow(/ENOSPC/)],
])(
  "a workspace on a %s disk is exported elsewhere, with what is still in its log",
  async ([state, spoil], { skip }) => {
    const disk = smallDisk() ?? skip("needs the right to mount");
    const ada = engineer(lab());
    ada.define("EMPLOY-V3", "mine");
    cpSync(ada.workspace.directory, disk, { recursive: true, filter: (path) => !path.endsWith("-shm") });
    spoil(disk);
    const out = folder();
    expect(await commandIn(disk)("export", "leia", out)).toMatchObject({
      code: 0,
      stderr: expect.stringContaining(`disk is ${state}`),
    });
    expect([filed(out, "EMPLOY-V3").DEF, readdirSync(out)]).toEqual(["mine", ["concepts", "words"]]);
    expect(await commandIn(disk)("export", "csv", join(out, "entries.csv"))).toMatchObject({ code: 0 });
  },
);

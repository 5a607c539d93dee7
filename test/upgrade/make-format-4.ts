// Makes format-4.json.gz again: npx tsx test/upgrade/make-format-4.ts FOLDER, where FOLDER holds a build of 6f202a5.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import Sqlite from "better-sqlite3";
import { filesIn } from "../../formats/leia-read.js";
import { concept } from "../editing/support.js";
import { byHand, copyOf, lab, sense } from "../sharing/support.js";
import { cleanUp, file, folder } from "../support/cleanup.js";
import { launch } from "../support/programs.js";
import { asSql } from "./saved.js";

const [release] = process.argv.slice(2);
const directory = folder();

async function command(...args) {
  const program = launch(process.execPath, [
    join(release, "bin/lexwright.js"),
    ...args,
    "--workspace",
    directory,
    "--json",
  ]);
  if (await program.ended) throw new Error(program.stderr);
  return JSON.parse(program.stdout);
}

const set = async (kind, body) => (await command(kind, "set", file("body.json", body))).decision;
const define = async (id, DEF) => set("sense", { ...(await command("sense", "show", id)), DEF });
const textsIn = (path) => Object.fromEntries([...filesIn(path)].map(([name, bytes]) => [name, String(bytes)]));

async function approve(pattern) {
  const clone = await command("clone", "EMPLOY-V3", pattern);
  await set("sense", clone);
  await command("review", "approve", clone.SENSE);
}

async function exported() {
  const path = folder();
  await command("export", "leia", path);
  return path;
}

await command("import", "leia", lab());
await command("settings", "--reviewer", "ada");
await command("learn", "EMPLOY-V2", "--model", "none");

// The release forgot the versions before these once their export was imported.
const decisions = {
  lostEdit: await define("EMPLOY-V3", "came back"),
  lostRetirement: (await command("sense", "retire", "BRING-V1")).decision,
  concept: await set("concept", concept("MILL", ["FIRM"])),
  creation: await set("sense", sense("FETCH-V1", "BOSS")),
};
await approve("fetch up");
const shared = await exported();
await command("import", "leia", shared);

await define("TAKE-V1", "mine");
await define("TAKE-V2", "mine");
await command(
  "import",
  "leia",
  byHand(byHand(copyOf(shared), "TAKE-V1", { DEF: "theirs" }), "TAKE-V2", { DEF: "theirs" }),
);
decisions.choice = (await command("import", "choose", "TAKE-V2", "mine")).decision;
decisions.edit = await define("TAKE-V3", "mine");
await approve("fetch down");
await set("sense", sense("HIRE-V1", "WORK"));
const earlierExport = textsIn(await exported());
await command("review", "undo");

const saved = {
  shown: {
    decisions,
    earlierExport,
    export: textsIn(await exported()),
    clashes: await command("import", "clashes"),
    history: await command("review", "history"),
    pending: await command("review", "list"),
    approved: await command("review", "list", "--status", "approved"),
    faults: await command("check"),
    run: await command("runs", "show", "1"),
  },
  sql: asSql(new Sqlite(join(directory, "lexwright.db"))),
  files: { "settings.json": readFileSync(join(directory, "settings.json"), "utf8") },
};
writeFileSync(new URL("format-4.json.gz", import.meta.url), gzipSync(JSON.stringify(saved), { level: 9 }));
await cleanUp();

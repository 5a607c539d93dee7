// Makes index-5.db.gz again: npx tsx test/corpus/make-index.ts FOLDER, where FOLDER holds a build of 6f202a5.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import Sqlite from "better-sqlite3";
import { cleanUp, folder } from "../support/cleanup.js";
import { launch } from "../support/programs.js";
import { visitor } from "../support/site.js";
import { upload } from "./read.js";
import { ORIGINALS, UPLOADED } from "./released-files.js";

const [release] = process.argv.slice(2);
const [directory, originals] = [folder(), folder({ ...ORIGINALS, "news/edited.txt": "We left early." })];
const start = (...args) =>
  launch(process.execPath, [join(release, "bin/lexwright.js"), ...args, "--workspace", directory, "--model", "none"]);
const add = (path, ...flags) => start("corpus", "add", join(originals, path), ...flags).ended;

await add("news");
writeFileSync(join(originals, "news/edited.txt"), ORIGINALS["news/edited.txt"]);
await add("news");
await add("news/garbled.txt", "--encoding", "windows-1252");
await add("pairs.csv", "--column", "reply", "--encoding", "latin1");
await add("poem.txt", "--format", "wrapped");
await start("coverage").ended;

const server = start("serve", "--port", "0");
while (!server.stdout.includes("http:")) await sleep(50);
await upload(visitor(/http:[^,\s]+/.exec(server.stdout)[0]), [["notes.txt", UPLOADED]]);
server.child.kill();
await server.ended;

const db = new Sqlite(join(directory, "corpus.db"));
db.prepare("UPDATE files SET path = replace(path, ?, '/originals')").run(originals);
db.exec("VACUUM").close();
writeFileSync(new URL("index-5.db.gz", import.meta.url), gzipSync(readFileSync(db.name), { level: 9 }));
await cleanUp();

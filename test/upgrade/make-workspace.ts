// Makes workspace-0.1.json.gz again: npx tsx test/upgrade/make-workspace.ts FOLDER, where FOLDER holds a build of 71031f0.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import Sqlite from "better-sqlite3";
import { cleanUp, folder } from "../support/cleanup.js";
import { launch } from "../support/programs.js";
import { visitor } from "../support/site.js";
import { asSql } from "./saved.js";

const [release] = process.argv.slice(2);
const script = await import(pathToFileURL(join(release, "test/support/endpoint.ts")).href);
const endpoint = await script.scriptedEndpoint();
const directory = folder();
const variables = { OPENAI_BASE_URL: endpoint.url, OPENAI_API_KEY: "none", LEXWRIGHT_MODEL: "scripted" };
const start = (...args) =>
  launch(process.execPath, [join(release, "bin/lexwright.js"), ...args, "--workspace", directory], variables);

async function command(...args) {
  const program = start(...args, "--json");
  if (await program.ended) throw new Error(program.stderr);
  return JSON.parse(program.stdout);
}

async function until(isSo) {
  while (!isSo()) await sleep(50);
}

await command("settings", "--reviewer", "ada");
await command("learn", "EMPLOY-V3", "GUESS-V1");
const db = new Sqlite(join(directory, "lexwright.db"));
const entry = (words, seed) =>
  db.prepare("SELECT id FROM entries WHERE words = ? AND seed = ?").pluck().get(words, seed);

const server = start("serve", "--port", "0");
await until(() => server.stdout.includes("http:"));
const site = visitor(/http:[^,\s]+/.exec(server.stdout)[0]);
async function post(path, fields) {
  const { status, text } = await site.post(path, fields);
  if (status !== 200) throw new Error(text);
}

const [edited, rejected] = [entry("take on", "GUESS-V1"), entry("bring in", "GUESS-V1")];
const meaning = { concept: "GUESS", subjectRole: "AGENT", objectRole: "THEME", subjectConstraint: "HUMAN" };
const form = { pattern: "take X on", shape: "automatic", separable: "optional", objectConstraint: "", ...meaning };
await post(`/entries/${edited}/edit`, { ...form, definition: "to venture a guess at", examples: "She took it on." });
await command("review", "approve", String(edited));
await command("review", "approve", String(rejected));
await command("review", "undo");
await command("review", "reject", String(rejected), "--reason", "too literal");
await post("/seeds/EMPLOY-V3", { subject: "miller", object: "weaver", definition: "to give work to" });
const hit = "text.txt\tThe foundry employs ninety moulders.";
await post("/examples", { sense: "EMPLOY-V3", hit });
await post("/examples", { sense: db.prepare("SELECT sense FROM entries WHERE id = ?").pluck().get(edited), hit });
await post("/experience/lessons", { text: "Answer No when the object is a machine." });

// The endpoint stalls once the first seed of the second run is done.
const done = () => db.prepare("SELECT count(*) FROM tasks WHERE run = 2 AND status = 'done'").pluck().get();
endpoint.script = (question, { body }) =>
  /repair/i.test(JSON.stringify(body)) ? undefined : script.sensible(question);
const learning = start("learn", "MEASURE-V1", "REPAIR-V1");
await until(done);
await command("runs", "pause", "2");
await learning.ended;

const saved = {
  sql: asSql(db),
  files: Object.fromEntries(
    ["experience.json", "settings.json"].map((name) => [name, readFileSync(join(directory, name), "utf8")]),
  ),
  shown: {
    pending: await command("review", "list"),
    approved: await command("review", "list", "--status", "approved"),
    rejected: await command("review", "list", "--status", "rejected"),
    history: await command("review", "history"),
    run: await command("runs", "show", "1"),
    log: await command("runs", "log", "1", "EMPLOY-V3"),
  },
};
writeFileSync(new URL("workspace-0.1.json.gz", import.meta.url), gzipSync(JSON.stringify(saved), { level: 9 }));
await cleanUp();
await (await import(pathToFileURL(join(release, "test/support/cleanup.ts")).href)).cleanUp();

import { chmodSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { openSettings } from "../../runs/settings.js";
import { Database } from "../../storage/database.js";
import { explained } from "../../storage/failures.js";
import { file, folder } from "../support/cleanup.js";

test("a database is migrated forward, and a newer one is refused", () => {
  const path = join(folder(), "a.db");
  const migrations = ["CREATE TABLE t (a); INSERT INTO t VALUES (1)", "ALTER TABLE t ADD b DEFAULT 2"];
  new Database(path, migrations.slice(0, 1)).close();
  const db = new Database(path, migrations);
  expect(db.all("SELECT * FROM t")).toEqual([{ a: 1, b: 2 }]);
  db.close();
  expect(() => new Database(path, migrations.slice(0, 1))).toThrow(/newer Lexwright/);
});

test("writers of one document lose none of each other's changes", async () => {
  const path = join(folder(), "settings.json");
  await Promise.all(
    [..."abcdefgh"].map((name) =>
      openSettings(path).update(({ prices }) => Object.assign(prices, { [name]: { input: 1, output: 1 } })),
    ),
  );
  expect(Object.keys((await openSettings(path).read()).prices)).toHaveLength(8);
});

test("a document of a later version is refused and left alone", async () => {
  const path = file("settings.json", { version: 2 });
  await expect(openSettings(path).update(() => {})).rejects.toThrow(/later Lexwright/);
  expect(readFileSync(path, "utf8")).toBe('{"version":2}');
});

test("a full disk, a missing folder and a damaged file are named with their cause", () => {
  const directory = folder({ "text.db": "Not a database. ".repeat(100) });
  const db = new Database(join(directory, "a.db"), ["CREATE TABLE t (a)"]);
  db.connection.pragma("max_page_count = 3");
  expect(() => db.run("INSERT INTO t VALUES (zeroblob(100000))")).toThrow(
    `Cannot write to ${directory}: its disk is full`,
  );
  expect(db.connection.pragma("fullfsync", { simple: true })).toBe(1);
  db.close();
  expect(() => new Database(join(directory, "text.db"), [])).toThrow(/text.db is damaged/);
  const cannotOpen = Object.assign(new Error("unable to open database file"), { code: "SQLITE_CANTOPEN" });
  expect(explained(cannotOpen, join(directory, "gone", "a.db")).message).toMatch(/gone: the folder is gone/);
});

test.skipIf(process.getuid?.() === 0)("a folder that may not be written to is named", async () => {
  const directory = folder();
  chmodSync(directory, 0o555);
  const message = `Cannot write to ${directory}: this user may not write there`;
  expect(() => new Database(join(directory, "a.db"), ["CREATE TABLE t (a)"])).toThrow(message);
  await expect(openSettings(join(directory, "settings.json")).update(() => {})).rejects.toThrow(message);
});

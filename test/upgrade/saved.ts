import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import Sqlite from "better-sqlite3";
import { folder } from "../support/cleanup.js";
import { emptyWorkspace } from "../support/workspace.js";

/** The statements that make a database again. */
export function asSql(db) {
  const rowsOf = (table) => {
    const columns = db.pragma(`table_info(${table})`).map(({ name }) => `quote("${name}")`);
    const rows = db.prepare(`SELECT ${columns.join(" || ',' || ")} FROM ${table}`).pluck();
    return rows.all().map((row) => `INSERT INTO ${table} VALUES (${row});`);
  };
  const schema = db.prepare("SELECT type, name, sql FROM sqlite_schema WHERE sql IS NOT NULL").all();
  const statements = schema.flatMap(({ type, name, sql }) => [`${sql};`, ...(type === "table" ? rowsOf(name) : [])]);
  const version = db.pragma("user_version", { simple: true });
  return ["PRAGMA foreign_keys = OFF; BEGIN;", ...statements, `COMMIT; PRAGMA user_version = ${version};`].join("\n");
}

/** What a release's commands showed, and a way to open a fresh copy of the workspace that it saved. */
export function savedWorkspace(name) {
  const { sql, files, shown } = JSON.parse(gunzipSync(readFileSync(new URL(name, import.meta.url))).toString());
  const released = (variables = {}, moreSql = "") => {
    const directory = folder(files);
    new Sqlite(join(directory, "lexwright.db")).exec(sql + moreSql).close();
    return emptyWorkspace(variables, directory);
  };
  return { shown, released };
}

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { expect, onTestFinished, test } from "vitest";
import { VectorCache } from "../../models/vector-cache.js";
import { folder } from "../support/cleanup.js";

const VECTOR = Float32Array.of(0.6, -0.8);

function opened(path = join(folder(), "vectors.cache.db"), mostKept = 10) {
  const cache = new VectorCache(path, mostKept);
  onTestFinished(() => cache.close());
  return { cache, path };
}

function save(cache, text) {
  cache.keep("one", text, VECTOR);
  cache.save();
}

test("another process finds a vector, for the same encoder and text only", () => {
  const { cache, path } = opened();
  save(cache, "hire");
  const other = opened(path).cache;
  expect(other.get("one", "hire")).toEqual(VECTOR);
  expect([other.get("one", "Hire"), other.get("two", "hire")]).toEqual([undefined, undefined]);
});

test("the oldest vectors make room", () => {
  const { cache } = opened(undefined, 2);
  for (const text of ["a", "b", "c"]) save(cache, text);
  expect(["a", "b", "c"].map((text) => cache.get("one", text))).toEqual([undefined, VECTOR, VECTOR]);
});

test("a damaged file fails nobody", () => {
  const { cache, path } = opened();
  writeFileSync(path, "This is no database. ".repeat(50));
  save(cache, "hire");
  expect(cache.get("one", "hire")).toBeUndefined();
});

test("nobody waits for another writer", () => {
  const { cache, path } = opened();
  save(cache, "hire");
  const writer = new Sqlite(path).exec("BEGIN IMMEDIATE");
  save(cache, "fire");
  writer.close();
  expect([cache.get("one", "hire"), cache.get("one", "fire")]).toEqual([VECTOR, undefined]);
});

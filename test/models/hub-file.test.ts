import { once } from "node:events";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import express from "express";
import { expect, test } from "vitest";
import { modelFile } from "../../models/model-file.js";
import { folder, later } from "../support/cleanup.js";

async function listening(app) {
  const server = app.listen(0, "127.0.0.1");
  await once(server, "listening");
  later(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

/** A hub that wants a token, and sends every download on to another server. */
async function gatedHub(contents) {
  const [files, asked] = [folder(contents), []];
  const note = (request, _response, next) => {
    asked.push({ token: request.get("authorization"), range: request.get("range") });
    next();
  };
  const storage = await listening(express().use(note, express.static(files)));
  const redirect = (request, response) =>
    request.get("authorization") === "Bearer hf_mine"
      ? response.redirect(storage + request.path)
      : response.sendStatus(401);
  const hub = await listening(express().use("/lab/tiny/resolve/main", redirect));
  return { files, asked, store: { directory: folder(), hub, token: "hf_mine", progress() {} } };
}

test("the token goes to the hub alone, and all parts of a model are fetched once", async () => {
  const { asked, store } = await gatedHub({ "a-00001-of-00002.gguf": "one", "a-00002-of-00002.gguf": "two" });
  const name = "hf:lab/tiny/a-00001-of-00002.gguf";
  await expect(modelFile(name, { ...store, token: undefined })).rejects.toThrow(/401 \(check HF_TOKEN\)/);
  const path = await modelFile(name, store);
  expect([path, path.replace("00001-of", "00002-of")].map((part) => readFileSync(part, "utf8"))).toEqual([
    "one",
    "two",
  ]);
  expect(await modelFile(name, store)).toBe(path);
  expect(asked.map(({ token }) => token)).toEqual(Array(4).fill(undefined));
  await expect(modelFile(`${name}#abc`, store)).rejects.toThrow(/404/);
  await expect(modelFile("hf:lab/tiny", store)).rejects.toThrow(/hf:USER\/REPO\/FILE/);
});

test("a download that is stopped goes on from where it was", async () => {
  const weights = Buffer.alloc(2 ** 25 + 10, "weights");
  const { asked, store } = await gatedHub({ "a.gguf": weights });
  const stop = new AbortController();
  const stopping = { ...store, progress: (bytes) => bytes > 0 && stop.abort() };
  await expect(modelFile("hf:lab/tiny/a.gguf", stopping, stop.signal)).rejects.toThrow(/abort/);
  expect(readdirSync(store.directory)).toEqual([expect.stringMatching(/\.part$/)]);
  asked.length = 0;
  expect(readFileSync(await modelFile("hf:lab/tiny/a.gguf", store)).equals(weights)).toBe(true);
  expect(asked.map(({ range }) => range)).toEqual(["bytes=0-0", `bytes=${2 ** 25}-${2 ** 25 + 9}`]);
});

test("a file under node-llama-cpp's name for it is not fetched again", async () => {
  const { asked, store } = await gatedHub({});
  const path = join(store.directory, "hf_lab_tiny_tiny.Q4_0.gguf");
  writeFileSync(path, "weights");
  expect([await modelFile("hf:lab/tiny/tiny.Q4_0.gguf", store), asked]).toEqual([path, []]);
});

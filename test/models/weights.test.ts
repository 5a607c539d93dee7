import { createHash } from "node:crypto";
import { once } from "node:events";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { connect } from "node:net";
import { join } from "node:path";
import { pipeline } from "node:stream";
import express from "express";
import fc from "fast-check";
import { readGgufFileInfo } from "node-llama-cpp";
import { getGlobalDispatcher, setGlobalDispatcher } from "undici";
import { expect, test } from "vitest";
import { Environment } from "../../environment.js";
import { CATALOGUE } from "../../models/catalogue.js";
import { fetchPinnedFile } from "../../models/hub.js";
import { bytesToDownload, modelFile } from "../../models/model-file.js";
import { useProxies } from "../../models/proxies.js";
import { quantize } from "../../models/weights/quantize.js";
import { folder, later } from "../support/cleanup.js";

const half = (bits) =>
  (bits >> 15 ? -1 : 1) *
  ((bits >> 10) & 31 ? 2 ** (((bits >> 10) & 31) - 15) * (1 + (bits & 1023) / 1024) : (bits & 1023) * 2 ** -24);

test.each([
  ["q4_0", 0.2, (block, at) => ((block[2 + (at % 16)] >> (at < 16 ? 0 : 4)) & 15) - 8],
  ["q8_0", 0.005, (block, at) => block.readInt8(2 + at)],
])("%s weights come back close", (type, tolerance, level) => {
  fc.assert(
    fc.property(fc.array(fc.integer({ min: -1000, max: 1000 }), { minLength: 32, maxLength: 32 }), (numbers) => {
      const weights = Float32Array.from(numbers, (number) => number / 500);
      const block = quantize(weights, type);
      const errors = weights.map((weight, at) => Math.abs(weight - half(block.readUInt16LE()) * level(block, at)));
      expect(Math.max(...errors)).toBeLessThanOrEqual(tolerance * Math.max(...weights.map(Math.abs)) + 1e-5);
    }),
  );
});

const sha256 = (bytes) => createHash("sha256").update(bytes).digest("hex");

async function listening(server) {
  await once(server, "listening");
  later(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

/** A hub with one tiny model, which the catalogue calls "tiny". `gate` sees each request first. */
async function tinyHub(revision = "abc") {
  const names = [
    "model.embed_tokens.weight",
    "model.layers.0.self_attn.q_proj.weight",
    "model.layers.0.mlp.up_proj.weight",
  ];
  const tensors = names.map((name, at) => [
    name,
    { dtype: "BF16", shape: [32, 32], data_offsets: [at * 2048, (at + 1) * 2048] },
  ]);
  const table = Buffer.from(JSON.stringify(Object.fromEntries(tensors)));
  const data = Buffer.from(Uint16Array.from({ length: 3072 }, (_, at) => 0x3c00 + (at % 500)).buffer);
  const config = JSON.stringify({
    model_type: "llama",
    vocab_size: 2,
    hidden_size: 32,
    num_attention_heads: 2,
    num_hidden_layers: 1,
  });
  const tokenizer = JSON.stringify({
    model: { vocab: { a: 0 }, merges: [["a", "a"]] },
    added_tokens: [{ id: 1, content: "<end>", special: true }],
  });
  const weights = Buffer.concat([Buffer.from(BigUint64Array.of(BigInt(table.length)).buffer), table, data]);
  const files = folder({ "config.json": config, "tokenizer.json": tokenizer, "model.safetensors": weights });
  const model = {
    repository: "lab/tiny",
    revision: "abc",
    configSha256: sha256(config),
    tokenizerSha256: sha256(tokenizer),
    shards: ["model.safetensors"],
    downloadBytes: 2.5e9,
    replyOpening: "",
  };
  CATALOGUE.set("tiny", model);
  const hub = { files, weights, model, said: [], gate: (_request, _response, next) => next() };
  const app = express()
    .use((...values) => hub.gate(...values))
    .use(`/lab/tiny/resolve/${revision}`, express.static(files));
  hub.store = {
    directory: join(folder(), "models"),
    hub: await listening(app.listen(0, "127.0.0.1")),
    progress() {},
    say: (note) => hub.said.push(note),
  };
  hub.config = { repository: "lab/tiny", revision: "abc", path: "config.json", sha256: model.configSha256 };
  return hub;
}

test("a download says its size, offers no model when it fails, and then goes on to the same file", async () => {
  const hub = await tinyHub();
  let allowed = 6;
  hub.gate = (_request, response, next) => (allowed-- > 0 ? next() : response.sendStatus(403));
  await expect(modelFile("tiny", hub.store)).rejects.toThrow(/403.*the model "none"/);
  expect([hub.said[0], bytesToDownload("tiny", hub.store)]).toEqual([expect.stringMatching(/2.5 GB/), 2.5e9]);
  allowed = 5; // enough for the four small files and the last tensor only
  const resumed = await modelFile("tiny", hub.store);
  expect([await modelFile("tiny", hub.store), bytesToDownload("tiny", hub.store)]).toEqual([resumed, 0]);
  allowed = 99;
  expect(readFileSync(resumed)).toEqual(readFileSync(await modelFile("tiny", { ...hub.store, directory: folder() })));
  const { metadata, tensorInfo } = await readGgufFileInfo(resumed);
  expect(metadata.tokenizer.ggml.tokens).toEqual(["a", "<end>"]);
  expect(tensorInfo.map(({ name }) => name)).toEqual([
    "token_embd.weight",
    "blk.0.attn_q.weight",
    "blk.0.ffn_up.weight",
  ]);
});

test("weights that have changed are refused, and leave nothing behind", async () => {
  const hub = await tinyHub();
  hub.model.builtSha256 = sha256(readFileSync(await modelFile("tiny", { ...hub.store, directory: folder() })));
  const write = (bytes) => writeFileSync(join(hub.files, "model.safetensors"), bytes);
  write(Buffer.from(hub.weights).fill(0x41, hub.weights.length - 2));
  await expect(modelFile("tiny", hub.store)).rejects.toThrow(/damaged or has changed/);
  expect(readdirSync(hub.store.directory)).toEqual([]);
  write(hub.weights);
  expect(sha256(readFileSync(await modelFile("tiny", hub.store)))).toBe(hub.model.builtSha256);
});

test("a mirror's main branch stands in for the commit only if its hash is right", async () => {
  const { config, store, files } = await tinyHub("main");
  expect(String(await fetchPinnedFile(config, store))).toMatch(/llama/);
  writeFileSync(join(files, "config.json"), "{}");
  await expect(fetchPinnedFile(config, store)).rejects.toThrow(/config.json is damaged or has changed/);
});

test("a 429 is waited out for as long as the hub says, and the wait can be cancelled", async () => {
  const hub = await tinyHub();
  const waits = [1, 0, 290];
  const tokens = [];
  hub.gate = (request, response, next) => {
    tokens.push(request.get("authorization"));
    const wait = waits.shift();
    return wait ? response.set("ratelimit", `"resolvers";r=0;t=${wait}`).sendStatus(429) : next();
  };
  const { token } = new Environment({ HF_TOKEN: "hf_mine" }).modelStore;
  await fetchPinnedFile(hub.config, { ...hub.store, token });
  expect(tokens).toEqual(["Bearer hf_mine", "Bearer hf_mine"]);

  const stop = new AbortController();
  const waiting = fetchPinnedFile(hub.config, hub.store, stop.signal);
  await expect
    .poll(() => hub.said)
    .toEqual([expect.stringMatching(/waits 1 s/), expect.stringMatching(/5 min.*HF_TOKEN/)]);
  stop.abort();
  await expect(waiting).rejects.toThrow(/abort/);
});

test("downloads go through the proxy, which this machine's own servers do not", async () => {
  const { config, store } = await tinyHub();
  const tunnels = [];
  const proxy = createServer().on("connect", (request, socket) => {
    tunnels.push(request.url);
    const onward = connect(Number(new URL(store.hub).port), "127.0.0.1");
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    pipeline(socket, onward, socket, () => {});
  });
  const { proxies } = new Environment({ HTTP_PROXY: new URL(await listening(proxy.listen(0, "127.0.0.1"))).host });
  const direct = getGlobalDispatcher();
  later(() => setGlobalDispatcher(direct));
  await useProxies(proxies);
  await fetchPinnedFile(config, store);
  expect(tunnels).toEqual([]);
  await useProxies({ ...proxies, noProxy: "" });
  await fetchPinnedFile(config, store);
  expect(tunnels).toEqual([new URL(store.hub).host]);
});

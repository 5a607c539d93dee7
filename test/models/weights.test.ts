import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import express from "express";
import fc from "fast-check";
import { readGgufFileInfo } from "node-llama-cpp";
import { expect, test } from "vitest";
import { modelFile } from "../../models/model-file.js";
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

test("a download that fails offers --model none, and then goes on to the same file", async () => {
  const names = [
    "model.embed_tokens.weight",
    "model.layers.0.self_attn.q_proj.weight",
    "model.layers.0.mlp.up_proj.weight",
  ];
  const table = Buffer.from(
    JSON.stringify(
      Object.fromEntries(
        names.map((name, at) => [name, { dtype: "BF16", shape: [32, 32], data_offsets: [at * 2048, (at + 1) * 2048] }]),
      ),
    ),
  );
  const data = Buffer.from(Uint16Array.from({ length: 3072 }, (_, at) => 0x3c00 + (at % 500)).buffer);
  const repository = folder({
    "config.json": {
      model_type: "llama",
      vocab_size: 2,
      hidden_size: 32,
      num_attention_heads: 2,
      num_hidden_layers: 1,
    },
    "tokenizer.json": {
      model: { vocab: { a: 0 }, merges: [["a", "a"]] },
      added_tokens: [{ id: 1, content: "<end>", special: true }],
    },
    "model.safetensors": Buffer.concat([Buffer.from(BigUint64Array.of(BigInt(table.length)).buffer), table, data]),
  });
  let allowed = 6;
  const server = express()
    .use((_request, response, next) => (allowed-- > 0 ? next() : response.sendStatus(403)))
    .use("/HuggingFaceTB/SmolLM2-1.7B-Instruct/resolve/main", express.static(repository))
    .listen(0, "127.0.0.1");
  await once(server, "listening");
  later(() => server.close());
  const download = (directory) =>
    modelFile("smollm2-1.7b", { directory, hub: `http://127.0.0.1:${server.address().port}`, progress() {} });

  const directory = join(folder(), "models");
  await expect(download(directory)).rejects.toThrow(/403.*--model none/);
  allowed = 5; // enough for the four small files and the last tensor only
  const resumed = await download(directory);
  allowed = 99;
  expect(readFileSync(resumed)).toEqual(readFileSync(await download(folder())));
  const { metadata, tensorInfo } = await readGgufFileInfo(resumed);
  expect(metadata.tokenizer.ggml.tokens).toEqual(["a", "<end>"]);
  expect(tensorInfo.map(({ name }) => name)).toEqual([
    "token_embd.weight",
    "blk.0.attn_q.weight",
    "blk.0.ffn_up.weight",
  ]);
});

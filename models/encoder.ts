import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { remembered } from "../common/collections.js";
import { dot } from "../common/vectors.js";
import { writeWhole } from "../storage/files.js";
import { Embedder } from "./embedder.js";
import type { ModelStore } from "./model-file.js";
import { SmallModel } from "./small-model.js";
import type { VectorCache } from "./vector-cache.js";
import { type BertConfig, bertAsGguf } from "./weights/bert.js";
import { fetchBert } from "./weights/safetensors.js";

/** Tells how near in meaning short texts are. */
export interface Encoder {
  /** For each query, its likeness to each text, from about 0 to 1. */
  compare(queries: string[], texts: string[]): Promise<number[][]>;
  /** For one that has to be downloaded: why it cannot be had just now. */
  whyMissing?(): Promise<string | undefined>;
}

export const DEFAULT_ENCODER = "all-minilm-l6-v2";

const SOURCE = {
  repository: "sentence-transformers/all-MiniLM-L6-v2",
  revision: "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
  hashes: {
    "config.json": "953f9c0d463486b10a6871cc2fd59f223b2c70184f49815e7efbcab5d8908b41",
    "vocab.txt": "07eced375cec144d27c900241f3e339478dec958f92fddbc551f295c992038a3",
    "model.safetensors": "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db",
  },
};

const FILE = `${DEFAULT_ENCODER}.v1.gguf`;
const CONTEXT_TOKENS = 256;
/** At 1.5 kB a text, enough for the glosses of the phrasebook, the thesaurus and WordNet's verbs. */
const TEXTS_KEPT = 60_000;

async function download(target: string, store: ModelStore): Promise<void> {
  const { config, vocabulary, tensors } = await fetchBert<BertConfig>(SOURCE, store);
  await mkdir(store.directory, { recursive: true });
  await writeWhole(target, bertAsGguf(config, vocabulary, tensors));
}

/** all-MiniLM-L6-v2, run in this process by llama.cpp. It is downloaded on first use. */
export class SentenceEncoder implements Encoder {
  private readonly model: SmallModel<Embedder>;
  private readonly vectors = new Map<string, Promise<Float32Array>>();

  constructor(
    store: ModelStore,
    private readonly cache?: VectorCache,
  ) {
    const path = join(store.directory, FILE);
    this.model = new SmallModel(
      {
        name: "The sentence encoder",
        without: "meanings are compared by their shared words, which is less exact",
        files: [path],
        download: (from) => download(path, from),
        load: () => Embedder.load(path, CONTEXT_TOKENS),
      },
      store,
    );
  }

  whyMissing(): Promise<string | undefined> {
    return this.model.whyMissing();
  }

  private async encode(text: string): Promise<Float32Array> {
    const kept = this.cache?.get(FILE, text);
    if (kept) return kept;
    const raw = await this.model.use((embedder) =>
      embedder.vectorOf(embedder.model.tokenize(text || ".").slice(0, CONTEXT_TOKENS - 8)),
    );
    const length = Math.sqrt(dot(raw, raw)) || 1;
    const vector = new Float32Array(raw).map((value) => value / length);
    this.cache?.keep(FILE, text, vector);
    return vector;
  }

  /** A text is encoded once, however many seeds ask for it at the same time. A failure is not kept. */
  private vectorOf(text: string): Promise<Float32Array> {
    if (this.vectors.size >= TEXTS_KEPT) this.vectors.clear();
    return remembered(this.vectors, text, () =>
      this.encode(text).catch((error) => {
        this.vectors.delete(text);
        throw error;
      }),
    );
  }

  async compare(queries: string[], texts: string[]): Promise<number[][]> {
    const vectors = await Promise.all([...queries, ...texts].map((text) => this.vectorOf(text)));
    this.cache?.save();
    const others = vectors.splice(queries.length);
    return vectors.map((query) => others.map((other) => dot(query, other)));
  }
}

import { mkdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { deserialize, serialize } from "node:v8";
import type { LlamaModel, Token } from "node-llama-cpp";
import { lemmaOf } from "../english/inflect.js";
import { writeWhole } from "../storage/files.js";
import { wordChances } from "./cloze-head.js";
import { Embedder } from "./embedder.js";
import type { ModelStore } from "./hub.js";
import { SmallModel } from "./small-model.js";
import { BLANK_AT, type DistilbertConfig, distilbertAsGguf, type Head, headOf } from "./weights/distilbert.js";
import { fetchBert } from "./weights/safetensors.js";

/** A sentence with its verb taken out. */
export interface Blank {
  before: string;
  after: string;
}

/** By the verb's dictionary form. One that is absent is less likely than `LEAST_CHANCE`. */
export type VerbChances = Map<string, number>;
export const LEAST_CHANCE = 1e-6;

const NAME = "distilbert-base-uncased";
const SOURCE = {
  repository: `distilbert/${NAME}`,
  revision: "12040accade4e8a0f71eabdb258fecc2e7e948be",
  hashes: {
    "config.json": "69c94b0222d5d1f4b0ad027ca7416cdafb98378cbbb8305d0bf47c9365c60c83",
    "vocab.txt": "07eced375cec144d27c900241f3e339478dec958f92fddbc551f295c992038a3",
    "model.safetensors": "5e3f1108e3cb34ee048634875d8482665b65ac713291a7e32396fb18f6ff0063",
  },
};

const CONTEXT_TOKENS = 64;
const TOKENS_AFTER = 14;
const CHARACTERS_READ = 200;
/** A meaning's examples are asked for again with each sentence that is judged. */
const BLANKS_KEPT = 300;
/** Fills the places before a blank that is near its sentence's start, and says as little as it can. */
const LEAD_IN = "that is all that was said about it at the time then .";

async function download(modelPath: string, headPath: string, store: ModelStore): Promise<void> {
  store.say?.(`Searching the corpus for a meaning needs ${NAME}, so 0.3 GB will be downloaded.`);
  const { config, vocabulary, tensors } = await fetchBert<DistilbertConfig>(SOURCE, store);
  await mkdir(store.directory, { recursive: true });
  await writeWhole(headPath, serialize(headOf(vocabulary, tensors, (word) => !!lemmaOf(word))));
  await writeWhole(modelPath, distilbertAsGguf(config, vocabulary, tensors));
}

/** The embedding context puts the blank first and [SEP] last. `BLANK_AT` says why [CLS] stands in the middle. */
const tokensOf = ({ before, after }: Blank, model: LlamaModel): Token[] => [
  ...model.tokenize(`${LEAD_IN} ${before.slice(-CHARACTERS_READ)}`).slice(1 - BLANK_AT),
  ...model.tokenize("[CLS]", true),
  ...model.tokenize(after.slice(0, CHARACTERS_READ)).slice(0, TOKENS_AFTER),
];

function byVerb({ words }: Head, chances: number[]): VerbChances {
  const verbs: VerbChances = new Map();
  for (const [at, { word }] of words.entries()) {
    const chance = chances[at] ?? 0;
    if (chance < LEAST_CHANCE) continue;
    const verb = lemmaOf(word) ?? word;
    verbs.set(verb, chance + (verbs.get(verb) ?? 0));
  }
  return verbs;
}

/** Guesses the verb that a sentence lacks, with DistilBERT in this process. It is downloaded on first use. */
export class Cloze {
  private readonly model: SmallModel<{ embedder: Embedder; head: Head }>;
  private readonly guesses = new Map<string, VerbChances>();

  constructor(store: ModelStore) {
    const modelPath = join(store.directory, `${NAME}.v1.gguf`);
    const headPath = join(store.directory, `${NAME}.v1.head`);
    this.model = new SmallModel(
      {
        name: "DistilBERT",
        without: "corpus hits are ranked less well",
        files: [modelPath, headPath],
        download: (from) => download(modelPath, headPath, from),
        load: async () => ({
          head: deserialize(await readFile(headPath)),
          embedder: await Embedder.load(modelPath, CONTEXT_TOKENS),
        }),
      },
      store,
    );
  }

  get isDownloaded(): boolean {
    return this.model.isDownloaded;
  }

  /** Whoever does without the encoder does without this model too. */
  static unlessNone(encoderName: string | undefined, store: ModelStore): Cloze | undefined {
    return encoderName === "none" ? undefined : new Cloze(store);
  }

  whyMissing(): Promise<string | undefined> {
    return this.model.whyMissing();
  }

  private async guess(blank: Blank): Promise<VerbChances> {
    const key = JSON.stringify([blank.before, blank.after]);
    const verbs =
      this.guesses.get(key) ??
      (await this.model.use(async ({ embedder, head }) => {
        const vector = await embedder.vectorOf(tokensOf(blank, embedder.model));
        return byVerb(head, wordChances(head, vector));
      }));
    if (this.guesses.size >= BLANKS_KEPT) this.guesses.clear();
    this.guesses.set(key, verbs);
    return verbs;
  }

  verbsFor(blanks: Blank[]): Promise<VerbChances[]> {
    return Promise.all(blanks.map((blank) => this.guess(blank)));
  }
}

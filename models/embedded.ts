import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { availableParallelism } from "node:os";
import { basename, join } from "node:path";
import { buffer } from "node:stream/consumers";
import type { LlamaContextSequence, LlamaGrammarEvaluationState, LlamaModel, Token } from "node-llama-cpp";
import PQueue from "p-queue";
import { messageOf } from "../common/errors.js";
import { type Tokenize, tokenizerFor } from "./chat-format.js";
import { loadLlama } from "./llama.js";
import { loadedOnce } from "./loading.js";
import { type Model, ModelError, oddsOfYes, type Reply, type Request } from "./model.js";
import { type ModelStore, modelFile } from "./model-file.js";
import { Openings, unread } from "./openings.js";

export interface EmbeddedOptions extends ModelStore {
  threads?: number;
}

interface Loaded {
  model: LlamaModel;
  /** Each remembers the last prompt that it read. The least recently used comes first. */
  sequences: LlamaContextSequence[];
  tokenize: Tokenize;
  openings: Openings;
}

const CONTEXT_TOKENS = 2560;
/** An unknown word takes three prompts in turn. Each sequence takes 190 MB, and over half a second to set up. */
const SEQUENCES = 3;
/** On a CPU, llama.cpp reads four tokens at once, and each one left over takes nearly as long as those four. */
const TOKENS_AT_ONCE = 4;
const FINGERPRINT_BYTES = 8 * 2 ** 20;

const LIST_ITEMS = { words: "word", names: 'word (" " word){0,2}', phrases: 'word (" " (word | place)){1,7}' };

async function listGrammar(model: LlamaModel, { list }: Request): Promise<LlamaGrammarEvaluationState | undefined> {
  if (!list) return undefined;
  const { LlamaGrammarEvaluationState } = await import("node-llama-cpp");
  const rules = `root ::= item (", " item)*\nitem ::= ${LIST_ITEMS[list]}\nword ::= [a-z] [a-z'-]*\nplace ::= [XY] "'s"?`;
  return new LlamaGrammarEvaluationState({ model, grammar: await model.llama.createGrammar({ grammar: rules }) });
}

/** A small model that repeats an item of its list goes on repeating. */
function goesInCircles(list: string): boolean {
  const items = list
    .split(",")
    .slice(0, -1)
    .map((item) => item.trim());
  return new Set(items).size < items.length;
}

/** The sequence that has read most of a prompt, less what it would lose. What it read long ago is a small loss. */
function sequenceFor({ sequences }: Loaded, prompt: Token[]): LlamaContextSequence {
  const gains = sequences.map((sequence, at) => {
    const shared = sequence.compareContextTokens(prompt).firstDifferentIndex;
    const age = sequences.length - at;
    return shared - (sequence.nextTokenIndex - shared) / (1 + age * age);
  });
  const [sequence] = sequences.splice(gains.indexOf(Math.max(...gains)), 1);
  if (!sequence) throw new Error("The model has no context.");
  sequences.push(sequence);
  return sequence;
}

/** The tokens of a prompt before its last message, which other prompts are likely to share. */
function openingOf({ tokenize }: Loaded, { messages }: Request, prompt: Token[]): Token[] {
  const without = tokenize(messages.slice(0, -1));
  const firstDifference = prompt.findIndex((token, at) => token !== without[at]);
  return prompt.slice(0, Math.max(0, firstDifference));
}

/** An open model run in this process by llama.cpp, which computes on threads of its own. */
export class EmbeddedModel implements Model {
  readonly name: string;
  private readonly loaded = loadedOnce((signal) => this.load(signal));
  private knownFingerprint?: string;
  private readonly queue = new PQueue({ concurrency: 1 });

  constructor(
    readonly identity: string,
    private readonly options: EmbeddedOptions,
  ) {
    this.name = basename(identity);
  }

  /** A hash of the last weights in the file. It is the same under any file name, and whatever the header says. */
  async fingerprint(signal?: AbortSignal): Promise<string> {
    if (this.knownFingerprint) return this.knownFingerprint;
    const path = await modelFile(this.identity, this.options, signal);
    const start = Math.max(0, (await stat(path)).size - FINGERPRINT_BYTES);
    const weights = await buffer(createReadStream(path, { start }));
    this.knownFingerprint = createHash("sha256").update(weights).digest("hex").slice(0, 16);
    return this.knownFingerprint;
  }

  private async load(signal?: AbortSignal): Promise<Loaded> {
    const modelPath = await modelFile(this.identity, this.options, signal);
    try {
      const llama = await loadLlama();
      const threads = this.options.threads ?? Math.min(llama.cpuMathCores, availableParallelism());
      // llama.cpp repacks the weights for the CPU; a mapped file would keep them in memory twice.
      const model = await llama.loadModel({ modelPath, useMmap: false });
      const context = await model.createContext({
        contextSize: CONTEXT_TOKENS,
        sequences: SEQUENCES,
        batchSize: 512,
        flashAttention: !!llama.gpu, // it is slower on a CPU
        threads,
      });
      const sequences = Array.from({ length: SEQUENCES }, () => context.getSequence());
      const { size, mtimeMs } = await stat(modelPath);
      const reader = [modelPath, size, mtimeMs, llama.llamaCppRelease.release, llama.gpu, SEQUENCES];
      const openings = new Openings(join(this.options.directory, "openings"), reader);
      return { model, sequences, tokenize: await tokenizerFor(model), openings };
    } catch (error) {
      throw new ModelError(
        `Could not load ${modelPath}: ${messageOf(error)}. Use another model, or the model "none".`,
        "fatal",
      );
    }
  }

  async prepare(signal?: AbortSignal): Promise<void> {
    await this.loaded(signal);
  }

  ask(request: Request, signal?: AbortSignal): Promise<Reply> {
    return this.queue.add(async () => {
      signal?.throwIfAborted();
      const loaded = await this.loaded(signal);
      const prompt = loaded.tokenize(request.messages);
      if (prompt.length + request.maxTokens >= CONTEXT_TOKENS)
        throw new ModelError(
          `The prompt is too long for ${this.name}. Shorten the seed's sentences or the lessons.`,
          "request",
        );
      const sequence = sequenceFor(loaded, prompt);
      await loaded.openings.read(sequence, openingOf(loaded, request, prompt));
      if (request.items) return this.judgeItems(sequence, request.items, prompt);
      if (!request.yesNo) return this.write(sequence, request, prompt, signal);
      const { word, odds } = await this.nextWord(sequence, prompt);
      return { text: word, finish: "done", odds, inputTokens: prompt.length, outputTokens: 1 };
    });
  }

  private async nextWord(sequence: LlamaContextSequence, prompt: Token[]): Promise<{ word: string; odds?: number }> {
    const fresh = await unread(sequence, prompt);
    const generateNext = { probabilities: true, options: { temperature: 1, topK: 20, topP: 1 } };
    const last = fresh.length - 1;
    const leftOver = fresh.length % TOKENS_AT_ONCE;
    const padding = leftOver > 1 ? prompt.slice(leftOver - TOKENS_AT_ONCE) : [];
    const outputs = await sequence.controlledEvaluate(
      [...fresh, ...padding].map((token, at) => (at === last ? [token, { generateNext }] : token)),
    );
    const likeliest = [...(outputs[last]?.next.probabilities ?? [])];
    const words = likeliest.map(([token, chance]): [string, number] => [sequence.model.detokenize([token]), chance]);
    return { word: words[0]?.[0] ?? "", odds: oddsOfYes(words) };
  }

  /** The prompt is read once. Each item then costs only its own few tokens, and sees none of the others. */
  private async judgeItems(sequence: LlamaContextSequence, items: string[], prompt: Token[]): Promise<Reply> {
    const lines: string[] = [];
    const itemOdds: number[] = [];
    let inputTokens = prompt.length;
    for (const item of items) {
      const opening = sequence.model.tokenize(`"${item}":`);
      const { word, odds } = await this.nextWord(sequence, [...prompt, ...opening]);
      lines.push(`"${item}":${word}`);
      if (odds !== undefined) itemOdds.push(odds);
      inputTokens += opening.length;
    }
    const whole = itemOdds.length === lines.length ? itemOdds : undefined;
    return { text: lines.join("\n"), finish: "done", itemOdds: whole, inputTokens, outputTokens: lines.length };
  }

  private async write(
    sequence: LlamaContextSequence,
    request: Request,
    prompt: Token[],
    signal?: AbortSignal,
  ): Promise<Reply> {
    const { model } = sequence;
    const output: Token[] = [];
    const options = {
      temperature: request.temperature,
      seed: request.attempt ?? 0,
      grammarEvaluationState: await listGrammar(model, request),
    };
    for await (const token of sequence.evaluate(await unread(sequence, prompt), options)) {
      signal?.throwIfAborted();
      if (output.push(token) >= request.maxTokens) break;
      const text = model.detokenize(output);
      if ((request.list && goesInCircles(text)) || (request.oneLine && /\S.*\n/.test(text))) break;
    }
    const finish = output.length >= request.maxTokens ? "cut-off" : "done";
    return { text: model.detokenize(output), finish, inputTokens: prompt.length, outputTokens: output.length };
  }
}

import { availableParallelism } from "node:os";
import { basename } from "node:path";
import type {
  ChatHistoryItem,
  LlamaContextSequence,
  LlamaGrammarEvaluationState,
  LlamaModel,
  Token,
} from "node-llama-cpp";
import PQueue from "p-queue";
import { CATALOGUE } from "./catalogue.js";
import { type Message, type Model, ModelError, oddsOfYes, type Reply, type Request } from "./model.js";
import { type ModelStore, modelFile } from "./model-file.js";

export interface EmbeddedOptions extends ModelStore {
  threads?: number;
  /** Reads every prompt from its first token. The benchmark's baseline sets it. */
  plain?: boolean;
}

interface Loaded {
  model: LlamaModel;
  /** Each remembers the last prompt of one template. The least recently used comes first. */
  slots: { prompt?: string; sequence: LlamaContextSequence }[];
  tokenize(messages: Message[]): Token[];
}

const CONTEXT_TOKENS = 1536;
const SLOTS = 8;

/** Only the frame may hold control tokens, so that "<|im_end|>" in a corpus sentence stays text. */
function chatMl(model: LlamaModel, replyOpening: string): Loaded["tokenize"] {
  const open = (role: string): Token[] =>
    model.tokenize(`<|im_start|>${role}\n${role === "assistant" ? replyOpening : ""}`, true);
  const close = model.tokenize("<|im_end|>\n", true);
  return (messages) => [
    ...messages.flatMap(({ role, content }) => [...open(role), ...model.tokenize(content), ...close]),
    ...open("assistant"),
  ];
}

async function ownTemplate(model: LlamaModel): Promise<Loaded["tokenize"]> {
  const { resolveChatWrapper } = await import("node-llama-cpp");
  const wrapper = resolveChatWrapper(model, { customWrapperSettings: { qwen: { thoughts: "discourage" } } });
  const item = ({ role, content }: Message): ChatHistoryItem =>
    role === "assistant" ? { type: "model", response: [content] } : { type: role, text: content };
  return (messages) =>
    wrapper
      .generateContextState({ chatHistory: [...messages.map(item), { type: "model", response: [] }] })
      .contextText.tokenize(model.tokenizer);
}

const LIST_ITEMS = { words: "word", phrases: 'word (" " word){1,7}' };

async function listGrammar(model: LlamaModel, { list }: Request): Promise<LlamaGrammarEvaluationState | undefined> {
  if (!list) return undefined;
  const { LlamaGrammarEvaluationState } = await import("node-llama-cpp");
  const rules = `root ::= item (", " item)*\nitem ::= ${LIST_ITEMS[list]}\nword ::= [a-z] [a-z'-]*`;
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

/** An open model run in this process by llama.cpp, which computes on threads of its own. */
export class EmbeddedModel implements Model {
  readonly name: string;
  private loading?: Promise<Loaded>;
  private readonly queue = new PQueue({ concurrency: 1 });

  constructor(
    readonly identity: string,
    private readonly options: EmbeddedOptions,
  ) {
    this.name = basename(identity);
  }

  private async load(signal?: AbortSignal): Promise<Loaded> {
    const modelPath = await modelFile(this.identity, this.options, signal);
    try {
      const { getLlama, LlamaLogLevel } = await import("node-llama-cpp");
      const llama = await getLlama({ build: "never", maxThreads: 0, logLevel: LlamaLogLevel.error });
      const threads = this.options.threads ?? Math.min(llama.cpuMathCores, availableParallelism());
      // llama.cpp repacks the weights for the CPU; a mapped file would keep them in memory twice.
      const model = await llama.loadModel({ modelPath, useMmap: false });
      const context = await model.createContext({
        contextSize: CONTEXT_TOKENS,
        sequences: SLOTS,
        batchSize: 512,
        flashAttention: true,
        threads,
      });
      const listed = CATALOGUE.get(this.identity);
      return {
        model,
        slots: Array.from({ length: SLOTS }, () => ({ sequence: context.getSequence() })),
        tokenize: listed ? chatMl(model, listed.replyOpening) : await ownTemplate(model),
      };
    } catch (error) {
      throw new ModelError(
        `Could not load ${modelPath}: ${(error as Error).message}. Use another model, or --model none.`,
        "fatal",
      );
    }
  }

  private loaded(signal?: AbortSignal): Promise<Loaded> {
    this.loading ??= this.load(signal).catch((error) => {
      this.loading = undefined;
      throw error;
    });
    return this.loading;
  }

  async prepare(signal?: AbortSignal): Promise<void> {
    await this.loaded(signal);
  }

  ask(request: Request, signal?: AbortSignal): Promise<Reply> {
    return this.queue.add(async () => {
      signal?.throwIfAborted();
      return this.answer(await this.loaded(signal), request, signal);
    });
  }

  private async answer({ model, slots, tokenize }: Loaded, request: Request, signal?: AbortSignal): Promise<Reply> {
    const prompt = tokenize(request.messages);
    if (prompt.length + request.maxTokens >= CONTEXT_TOKENS)
      throw new ModelError(
        `The prompt is too long for ${this.name}. Shorten the seed's sentences or the lessons.`,
        "request",
      );
    const [{ sequence }] = slots.splice(
      Math.max(
        0,
        slots.findIndex((slot) => slot.prompt === request.prompt),
      ),
      1,
    );
    slots.push({ prompt: request.prompt, sequence });
    await sequence.adaptStateToTokens(this.options.plain ? [] : prompt.slice(0, -1), false);
    const fresh = prompt.slice(sequence.nextTokenIndex);

    if (request.yesNo) {
      const generateNext = { probabilities: true, options: { temperature: 1, topK: 20, topP: 1 } };
      const outputs = await sequence.controlledEvaluate([
        ...fresh.slice(0, -1),
        [fresh[fresh.length - 1], { generateNext }],
      ]);
      const likeliest = [...(outputs.at(-1)?.next.probabilities ?? [])];
      const words = likeliest.map(([token, probability]): [string, number] => [model.detokenize([token]), probability]);
      return {
        text: words[0]?.[0] ?? "",
        finish: "done",
        odds: oddsOfYes(words),
        inputTokens: prompt.length,
        outputTokens: 1,
      };
    }
    const output: Token[] = [];
    const options = {
      temperature: request.temperature,
      seed: request.attempt ?? 0,
      grammarEvaluationState: await listGrammar(model, request),
    };
    for await (const token of sequence.evaluate(fresh, options)) {
      signal?.throwIfAborted();
      if (output.push(token) >= request.maxTokens) break;
      const text = model.detokenize(output);
      if ((request.list && goesInCircles(text)) || (request.oneLine && /\S.*\n/.test(text))) break;
    }
    const finish = output.length >= request.maxTokens ? "cut-off" : "done";
    return { text: model.detokenize(output), finish, inputTokens: prompt.length, outputTokens: output.length };
  }
}

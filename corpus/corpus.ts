import { MessageChannel } from "node:worker_threads";
import type { Piscina } from "piscina";
import { UserError } from "../common/errors.js";
import { lazyPackage } from "../common/packages.js";
import { packagePath } from "../common/paths.js";
import { Database } from "../storage/database.js";
import { type CorpusSummary, corporaInScope, listCorpora, requireCorpus } from "./corpora.js";
import { type CountingState, countingState, exampleOf, HALVES } from "./counting-state.js";
import type { CountedUse } from "./counts.js";
import { filesIn, firstSentences, latestFiles, requireFile, type StoredFile } from "./files.js";
import type { Added } from "./ingest.js";
import type { CorpusFile } from "./paths.js";
import { FileError } from "./readers/reader.js";
import type { ReadOptions } from "./reading.js";
import { CORPUS_MIGRATIONS } from "./schema.js";
import type { AddOptions } from "./versions.js";
import type { Answer, Job, Operations } from "./worker.js";

type Operation = keyof Operations;
type Values<Name extends Operation> = Parameters<Operations[Name]> extends [Database, ...infer Rest] ? Rest : never;
type Result<Name extends Operation> = Promise<Awaited<ReturnType<Operations[Name]>>>;
type Progress = (done: number) => void;

const WRITES: Operation[] = [
  "addFile",
  "rereadFile",
  "addStarterCorpus",
  "chooseCorpora",
  "removeCorpus",
  "removeFile",
];

const piscina = lazyPackage<typeof import("piscina")>("piscina");

const pool = (maxThreads: number, idleTimeout = 600_000): Piscina<Job, Answer> =>
  new (piscina().Piscina)({
    filename: packagePath("dist/corpus/worker.js"),
    minThreads: 0,
    maxThreads,
    idleTimeout,
    execArgv: [],
    resourceLimits: { maxYoungGenerationSizeMb: 12 },
  });

/** The corpus, worked on by other threads so that no search, upload or count holds up this one, or another. */
export class Corpus {
  private readonly db: Database;
  private readonly readers = pool(2);
  private readonly writer = pool(1);
  /** These threads end at once, so that their memory is free before the counts are read. */
  private readonly counter = pool(HALVES.length, 0);
  private closed = false;
  private counting?: { words: number; done: Promise<void> };
  private latestUses?: { version: string; uses: CountedUse[] };

  constructor(private readonly path: string) {
    this.db = new Database(path, CORPUS_MIGRATIONS);
  }

  list(): CorpusSummary[] {
    return listCorpora(this.db);
  }

  chosen(): string[] {
    return corporaInScope(this.db);
  }

  files(corpus: string, limit?: number, offset?: number): StoredFile[] {
    requireCorpus(this.db, corpus);
    return filesIn(this.db, corpus, limit, offset);
  }

  file(hash: string): StoredFile {
    return requireFile(this.db, hash);
  }

  latestFiles(limit: number): StoredFile[] {
    return latestFiles(this.db, limit);
  }

  firstSentences(file: StoredFile, limit: number): string[] {
    return firstSentences(this.db, file, limit);
  }

  private threadsFor(operation: Operation): Piscina<Job, Answer> {
    if (operation === "countUses") return this.counter;
    return WRITES.includes(operation) ? this.writer : this.readers;
  }

  private async send<Name extends Operation>(operation: Name, values: unknown[], progress?: Progress): Result<Name> {
    const channel = progress && new MessageChannel();
    channel?.port1.on("message", (done) => progress?.(done));
    try {
      const job = { operation, values, path: this.path, progress: channel?.port2 };
      const answer = await this.threadsFor(operation).run(job, { transferList: channel ? [channel.port2] : [] });
      if ("advice" in answer && answer.advice) throw new FileError(answer.problem, undefined, answer.advice);
      if ("problem" in answer) throw new UserError(answer.problem, answer.status);
      return answer.value as Awaited<Result<Name>>;
    } finally {
      channel?.port1.close();
    }
  }

  call<Name extends Operation>(operation: Name, ...values: Values<Name>): Result<Name> {
    return this.send(operation, values);
  }

  /** Progress is in bytes. */
  add(file: CorpusFile, options: AddOptions, progress: Progress): Promise<Added> {
    return this.send("addFile", [file, options], progress);
  }

  reread(hash: string, options: ReadOptions, progress: Progress): Promise<Added> {
    return this.send("rereadFile", [hash, options], progress);
  }

  /** Its count of words takes in those of the file that is being counted now. */
  countingState(): CountingState {
    const state = countingState(this.db);
    return { ...state, counted: Math.min(state.words, Math.max(state.counted, this.counting?.words ?? 0)) };
  }

  get isCounting(): boolean {
    return !!this.counting;
  }

  private async count(progress: Progress): Promise<void> {
    const { words, counted } = countingState(this.db);
    let done = counted;
    const advance = (more: number): void => {
      done += more;
      progress(Math.round(done));
    };
    if (counted < words) await Promise.all(HALVES.map((half) => this.send("countUses", [half], advance)));
    const { version } = countingState(this.db);
    this.latestUses = { version, uses: words ? await this.call("countedUses") : [] };
  }

  /** The words and expressions of the chosen corpora. Files are counted once, with progress in words. */
  async uses(progress?: Progress): Promise<CountedUse[]> {
    const report = (words: number): void => {
      if (this.counting) this.counting.words = words;
      progress?.(words);
    };
    const stop = (): void => {
      this.counting = undefined;
    };
    for (;;) {
      const { version, words, counted } = countingState(this.db);
      if (this.latestUses?.version === version && counted === words) return this.latestUses.uses;
      this.counting ??= { words: 0, done: this.count(report).finally(stop) };
      await this.counting.done;
    }
  }

  /** The best sentence of a counted use. */
  example(id: CountedUse["example"]): string | undefined {
    return exampleOf(this.db, id);
  }

  get isClosed(): boolean {
    return this.closed;
  }

  async close(): Promise<void> {
    this.closed = true;
    await Promise.all([this.readers, this.writer, this.counter].map((threads) => threads.destroy()));
    this.db.close();
  }
}

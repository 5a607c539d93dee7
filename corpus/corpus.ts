import { MessageChannel } from "node:worker_threads";
import { Piscina } from "piscina";
import { UserError } from "../common/errors.js";
import { packagePath } from "../common/paths.js";
import { Database } from "../storage/database.js";
import { type CorpusSummary, listCorpora } from "./corpora.js";
import type { Added, AddOptions } from "./ingest.js";
import type { CorpusFile } from "./lines.js";
import { CORPUS_MIGRATIONS } from "./schema.js";
import type { Answer, Job, Operations } from "./worker.js";

type Values<Name extends keyof Operations> =
  Parameters<Operations[Name]> extends [Database, ...infer Rest] ? Rest : never;

const WRITES: (keyof Operations)[] = ["addFile", "addStarterCorpus", "chooseCorpora", "removeCorpus"];

const pool = (maxThreads: number): Piscina<Job, Answer> =>
  new Piscina({
    filename: packagePath("dist/corpus/worker.js"),
    minThreads: 0,
    maxThreads,
    idleTimeout: 600_000,
    execArgv: [],
    resourceLimits: { maxYoungGenerationSizeMb: 12 },
  });

/** The corpus, worked on by other threads so that neither a search nor an upload holds up this one. */
export class Corpus {
  private readonly db: Database;
  private readonly readers = pool(2);
  private readonly writer = pool(1);

  constructor(private readonly path: string) {
    this.db = new Database(path, CORPUS_MIGRATIONS);
  }

  list(): CorpusSummary[] {
    return listCorpora(this.db);
  }

  private async send(job: Omit<Job, "path">): Promise<unknown> {
    const threads = WRITES.includes(job.operation) ? this.writer : this.readers;
    const answer = await threads.run({ ...job, path: this.path }, { transferList: job.progress ? [job.progress] : [] });
    if ("problem" in answer) throw new UserError(answer.problem, answer.status);
    return answer.value;
  }

  call<Name extends keyof Operations>(
    operation: Name,
    ...values: Values<Name>
  ): Promise<Awaited<ReturnType<Operations[Name]>>> {
    return this.send({ operation, values }) as Promise<Awaited<ReturnType<Operations[Name]>>>;
  }

  async add(file: CorpusFile, options: AddOptions, progress: (bytes: number) => void): Promise<Added> {
    const { port1, port2 } = new MessageChannel();
    port1.on("message", progress);
    try {
      return (await this.send({ operation: "addFile", values: [file, options], progress: port2 })) as Added;
    } finally {
      port1.close();
    }
  }

  async close(): Promise<void> {
    await Promise.all([this.readers.destroy(), this.writer.destroy()]);
    this.db.close();
  }
}

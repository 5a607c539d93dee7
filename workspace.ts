import { mkdirSync } from "node:fs";
import { homedir, userInfo } from "node:os";
import { join, resolve } from "node:path";
import { lazy, remembered } from "./common/collections.js";
import { UserError } from "./common/errors.js";
import { checked } from "./common/json.js";
import { Corpus } from "./corpus/corpus.js";
import { openMemory } from "./experience/memory.js";
import type { Memory } from "./experience/types.js";
import { readStarter } from "./formats/starter.js";
import { readiness } from "./learning/seed.js";
import { type ImportReport, type Knowledge, knowledgeState, replaceKnowledge } from "./lexicon/knowledge.js";
import { Lexicon } from "./lexicon/lexicon.js";
import { DEFAULT_EMBEDDED, isEmbedded } from "./models/catalogue.js";
import { EmbeddedModel } from "./models/embedded.js";
import { EndpointModel } from "./models/endpoint.js";
import { type Model, STEPS } from "./models/model.js";
import type { Models } from "./runs/client.js";
import type { Stores } from "./runs/job.js";
import { openSettings, type RunSettings, runSettingsSchema, type Settings } from "./runs/settings.js";
import { Database } from "./storage/database.js";
import type { Document } from "./storage/document.js";
import { MIGRATIONS } from "./storage/schema.js";

type Variables = Record<string, string | undefined>;

const DEFAULT_ENDPOINT_MODEL = "gpt-4.1-mini";

/** What the environment says. No other module reads it. */
export class Environment {
  /** The download of an embedded model, while there is one. */
  download?: { bytes: number; total: number };
  private readonly opened = new Map<string, Model>();

  constructor(private readonly variables: Variables = process.env) {}

  private get(name: string): string | undefined {
    return this.variables[name]?.trim() || undefined;
  }

  get workspace(): string {
    return this.get("LEXWRIGHT_WORKSPACE") ?? join(homedir(), ".lexwright");
  }

  get password(): string | undefined {
    return this.get("LEXWRIGHT_PASSWORD");
  }

  get redisUrl(): string | undefined {
    return this.get("LEXWRIGHT_REDIS_URL");
  }

  private get hasEndpoint(): boolean {
    return !!(this.get("OPENAI_API_KEY") ?? this.get("OPENAI_BASE_URL"));
  }

  /** Completes and checks what a command or a form gave. */
  runSettings(given: Record<string, unknown> = {}): RunSettings {
    const model = this.get("LEXWRIGHT_MODEL") ?? (this.hasEndpoint ? DEFAULT_ENDPOINT_MODEL : DEFAULT_EMBEDDED);
    const values = Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined && value !== ""));
    const settings = checked({ model, ...values }, runSettingsSchema, "The run's settings");
    return settings.model === "embedded" ? { ...settings, model: DEFAULT_EMBEDDED } : settings;
  }

  protected open(name: string, timeout: number): Model {
    if (isEmbedded(name))
      return new EmbeddedModel(name, {
        directory:
          this.get("LEXWRIGHT_MODELS") ??
          join(this.get("XDG_CACHE_HOME") ?? join(homedir(), ".cache"), "lexwright", "models"),
        hub: (this.get("HF_ENDPOINT") ?? "https://huggingface.co").replace(/\/$/, ""),
        threads: Number(this.get("LEXWRIGHT_THREADS")) || undefined,
        progress: (bytes, total) => {
          this.download = bytes < total ? { bytes, total } : undefined;
        },
      });
    if (!this.hasEndpoint)
      throw new UserError(
        `"${name}" is not an embedded model. Set OPENAI_API_KEY or OPENAI_BASE_URL to reach it, or use "embedded" or "none".`,
      );
    return new EndpointModel({
      name,
      apiKey: this.get("OPENAI_API_KEY"),
      baseUrl: this.get("OPENAI_BASE_URL"),
      timeoutMs: timeout * 1000,
    });
  }

  models({ model, steps, timeout }: RunSettings): Models | undefined {
    if (model === "none") return undefined;
    const named = (written: string): Model => {
      const name = written === "embedded" ? DEFAULT_EMBEDDED : written;
      return remembered(this.opened, isEmbedded(name) ? name : `${name} ${timeout}`, () => this.open(name, timeout));
    };
    return Object.fromEntries(STEPS.map((step) => [step, named(steps[step] ?? model)])) as Models;
  }
}

/** A folder with one user's lexicon, corpus, experience and settings. */
export class Workspace implements Stores {
  readonly directory: string;
  readonly db: Database;
  readonly memory: Document<Memory>;
  readonly settings: Document<Settings>;
  private current?: { revision: number; lexicon: Lexicon };
  private openedCorpus?: Corpus;
  private readonly user = lazy(() => userInfo().username);

  constructor(
    directory: string | undefined,
    readonly environment = new Environment(),
  ) {
    this.directory = resolve(directory ?? environment.workspace);
    mkdirSync(this.directory, { recursive: true });
    this.db = new Database(join(this.directory, "lexwright.db"), MIGRATIONS);
    this.memory = openMemory(join(this.directory, "experience.json"));
    this.settings = openSettings(join(this.directory, "settings.json"));
  }

  /** Follows an import, also one by another process. */
  get lexicon(): Lexicon {
    const { revision } = knowledgeState(this.db);
    if (this.current?.revision !== revision) this.current = { revision, lexicon: new Lexicon(this.db) };
    return this.current.lexicon;
  }

  get corpus(): Corpus {
    this.openedCorpus ??= new Corpus(join(this.directory, "corpus.db"));
    return this.openedCorpus;
  }

  models(settings: RunSettings): Models | undefined {
    return this.environment.models(settings);
  }

  async reviewer(): Promise<string> {
    return (await this.settings.read()).reviewer ?? this.user();
  }

  import(knowledge: Knowledge): ImportReport {
    return replaceKnowledge(this.db, knowledge, readiness);
  }

  /** Gives a new workspace its starter knowledge and corpus, except for what its first command brings itself. */
  async addStarterData(brings?: "knowledge" | "corpus"): Promise<void> {
    const corpusIsNew = !this.db.count("SELECT furnished FROM knowledge");
    const adding = corpusIsNew && brings !== "corpus" ? this.corpus.call("addStarterCorpus") : undefined;
    const isEmpty = (): boolean => knowledgeState(this.db).revision === 0;
    // Asked again under the write lock, in case another process has just imported.
    if (brings !== "knowledge" && isEmpty()) this.db.transaction(() => isEmpty() && this.import(readStarter()));
    await adding;
    if (corpusIsNew) this.db.run("UPDATE knowledge SET furnished = 1");
  }

  async close(): Promise<void> {
    await this.openedCorpus?.close();
    this.db.close();
  }
}

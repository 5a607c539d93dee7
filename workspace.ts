import { mkdirSync } from "node:fs";
import { userInfo } from "node:os";
import { join, resolve } from "node:path";
import { lazy } from "./common/collections.js";
import { Corpus } from "./corpus/corpus.js";
import { Environment } from "./environment.js";
import { openMemory } from "./experience/memory.js";
import type { Memory } from "./experience/types.js";
import { hadStarterCorpus, knowledgeState, noteStarterCorpus } from "./lexicon/store/base.js";
import { Lexicon } from "./lexicon/store/lexicon.js";
import { Cloze } from "./models/cloze.js";
import { Likeness } from "./models/likeness.js";
import { VectorCache } from "./models/vector-cache.js";
import { upgradeIndexes } from "./review/upgrade.js";
import type { Models } from "./runs/client.js";
import { type Fits, openFits } from "./runs/fits.js";
import type { Stores } from "./runs/job.js";
import { choiceIn, openSettings, type RunSettings, type Settings } from "./runs/settings.js";
import { Database } from "./storage/database.js";
import type { Document } from "./storage/document.js";
import { MIGRATIONS } from "./storage/schema.js";

export { Environment };

export const DATABASE = "lexwright.db";

/** A folder with one user's lexicon, corpus, experience, fitted weights and settings. */
export class Workspace implements Stores {
  readonly directory: string;
  readonly db: Database;
  readonly memory: Document<Memory>;
  readonly fits: Document<Fits>;
  readonly settings: Document<Settings>;
  readonly likeness: Likeness;
  readonly cloze?: Cloze;
  private readonly vectors: VectorCache;
  private readonly openedLexicon: Lexicon;
  private openedCorpus?: Corpus;
  private readonly user = lazy(() => userInfo().username);

  constructor(
    directory: string | undefined,
    readonly environment = new Environment(),
  ) {
    this.directory = resolve(directory ?? environment.workspace);
    mkdirSync(this.directory, { recursive: true });
    this.db = new Database(join(this.directory, DATABASE), MIGRATIONS);
    this.memory = openMemory(join(this.directory, "experience.json"));
    this.fits = openFits(join(this.directory, "fits.json"));
    this.settings = openSettings(join(this.directory, "settings.json"));
    environment.chosen = () => choiceIn(this.settings);
    this.vectors = new VectorCache(join(this.directory, "vectors.cache.db"));
    this.likeness = Likeness.named(environment.encoderName, environment.modelStore, this.vectors);
    this.cloze = Cloze.unlessNone(environment.encoderName, environment.modelStore);
    this.openedLexicon = new Lexicon(this.db);
    upgradeIndexes(this.openedLexicon);
  }

  /** Follows a change, also one by another process. */
  get lexicon(): Lexicon {
    return this.openedLexicon.refresh();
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

  private async addStarterKnowledge(): Promise<void> {
    const { readStarter } = await import("./formats/starter.js");
    const { importKnowledge } = await import("./review/sharing/import.js");
    // Asked again under the write lock, in case another process has just imported.
    this.db.transaction(() => knowledgeState(this.db).isEmpty && importKnowledge(this.lexicon, readStarter()));
  }

  /** Gives a new workspace its starter knowledge and corpus, except for what its first command brings itself. */
  async addStarterData(brings?: "knowledge" | "corpus"): Promise<void> {
    const corpusIsNew = !hadStarterCorpus(this.db);
    const adding = corpusIsNew && brings !== "corpus" ? this.corpus.call("addStarterCorpus") : undefined;
    if (brings !== "knowledge" && knowledgeState(this.db).isEmpty) await this.addStarterKnowledge();
    await adding;
    if (corpusIsNew) noteStarterCorpus(this.db);
  }

  async close(): Promise<void> {
    await this.openedCorpus?.close();
    this.vectors.close();
    this.db.close();
  }
}

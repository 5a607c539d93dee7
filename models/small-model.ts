import { existsSync } from "node:fs";
import pRetry from "p-retry";
import { messageOf } from "../common/errors.js";
import type { ModelStore } from "./hub.js";
import { loadedOnce } from "./loading.js";
import { ModelError } from "./model.js";

/** How one small model is fetched and loaded. */
export interface Recipe<Loaded> {
  /** As a sentence opens with it. */
  name: string;
  /** What is lost without it, as the end of a sentence. */
  without: string;
  files: string[];
  download(store: ModelStore): Promise<void>;
  load(): Promise<Loaded>;
}

const RETRYING = { retries: 2, minTimeout: 100 };
/** Where downloads keep failing slowly, trying again takes no more than about a tenth of the time. */
const REST_PER_ATTEMPT = 10;

/** The encoder or DistilBERT, downloaded and loaded on first use. No failure outlasts its cause. */
export class SmallModel<Loaded> {
  private isOnDisk = false;
  private downloading?: Promise<void>;
  private failure?: { notice: string; restsUntil: number };
  private readonly loaded = loadedOnce(() => this.load());

  constructor(
    private readonly recipe: Recipe<Loaded>,
    private readonly store: ModelStore,
  ) {}

  get isDownloaded(): boolean {
    this.isOnDisk ||= this.recipe.files.every((file) => existsSync(file));
    return this.isOnDisk;
  }

  /** Downloads the model if need be. Where that fails, it tells the user why, and what is done without the model. */
  async whyMissing(): Promise<string | undefined> {
    if (!this.isDownloaded && performance.now() >= (this.failure?.restsUntil ?? 0)) {
      this.downloading ??= this.download().finally(() => {
        this.downloading = undefined;
      });
      await this.downloading;
    }
    return this.isOnDisk ? undefined : this.failure?.notice;
  }

  /** Only the first download waits between its tries, so that someone who is offline waits once. */
  private async download(): Promise<void> {
    const isFirst = !this.failure;
    const started = performance.now();
    try {
      await this.recipe.download(isFirst ? this.store : { ...this.store, retries: 0, say: undefined });
      this.isOnDisk = true;
    } catch (error) {
      const { name, without } = this.recipe;
      const notice = `${name} could not be downloaded: ${messageOf(error)}. Without it, ${without}.`;
      const now = performance.now();
      this.failure = { notice, restsUntil: isFirst ? now : now + REST_PER_ATTEMPT * (now - started) };
      if (isFirst) this.store.say?.(notice);
    }
  }

  private async load(): Promise<Loaded> {
    const { name, files, load } = this.recipe;
    const missing = await this.whyMissing();
    if (missing) throw new ModelError(missing, "fatal");
    try {
      return await pRetry(load, RETRYING);
    } catch (error) {
      this.isOnDisk = false;
      const remedy = `Try again, delete ${files.join(" and ")} to download it anew, or set LEXWRIGHT_ENCODER=none.`;
      throw new ModelError(`${name} could not be loaded: ${messageOf(error)}. ${remedy}`, "fatal");
    }
  }

  /** Work that keeps failing fails whoever asked for it, and nobody else. */
  async use<Result>(work: (loaded: Loaded) => Promise<Result>): Promise<Result> {
    const loaded = await this.loaded();
    try {
      return await pRetry(() => work(loaded), RETRYING);
    } catch (error) {
      throw new ModelError(`${this.recipe.name} failed: ${messageOf(error)}. Try again.`, "request");
    }
  }
}

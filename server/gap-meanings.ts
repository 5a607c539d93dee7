import type { Piscina } from "piscina";
import { digest, lazy, remembered } from "../common/collections.js";
import { messageOf } from "../common/errors.js";
import { lazyPackage } from "../common/packages.js";
import { packagePath } from "../common/paths.js";
import { placesOf } from "../english/pattern.js";
import type { Inquiry } from "../learning/inverted/inquiry.js";
import { inCommonerSyntax, usesOf } from "../learning/inverted/uses.js";
import { takesObject } from "../lexicon/paraphrase/wording.js";
import { holdingsVersion } from "../lexicon/store/kept.js";
import { type Meaning, offeredIn, type Taught } from "../runs/domain/meanings.js";
import { offerFor, perform } from "../runs/job.js";
import { libraryOf } from "../runs/library.js";
import { inquiryName } from "../runs/store.js";
import type { SharedLibrary } from "../runs/task-library.js";
import type { LookUp } from "./gap-worker.js";
import type { Site } from "./site.js";

export interface Found {
  meanings: Meaning[];
  notices: string[];
}

interface Kept {
  taught: Promise<Taught>;
  found?: Promise<Found>;
}

/** The gap on the screen and the next one, for a few people. */
const GAPS_KEPT = 12;

/** These use the corpus's own threads, the encoder or the fits. The rest of a library reads the lexicon. */
const NOT_OF_THE_LEXICON = ["hits", "separation", "collocates", "compare", "verbsFor", "fits", "whyMissing"];

const piscina = lazyPackage<typeof import("piscina")>("piscina");

/** Finds the lines and the meanings of gaps without a language model. It saves nothing. */
export class GapMeanings {
  /** Whether somebody has agreed to the download of the small models. */
  mayDownload = false;
  private version = "";
  private shared?: SharedLibrary;
  private readonly kept = new Map<string, Kept>();

  private readonly thread = lazy((): Piscina<LookUp> => {
    const filename = packagePath("dist/server/gap-worker.js");
    const pool = new (piscina().Piscina)({ filename, minThreads: 1, maxThreads: 1, execArgv: [] });
    this.site.closing.addEventListener("abort", () => void pool.destroy());
    return pool;
  });

  constructor(private readonly site: Site) {}

  /** A library that reads the lexicon on another thread, so that pages are served while its indexes are built. */
  private libraryAt(version: string): SharedLibrary {
    const { workspace, closing } = this.site;
    const own = libraryOf(workspace);
    const methods = Object.keys(own).filter((method) => !NOT_OF_THE_LEXICON.includes(method));
    const onThread =
      (method: string) =>
      (...values: unknown[]) => {
        closing.throwIfAborted();
        return this.thread().run({ directory: workspace.directory, version, method, values });
      };
    return { ...own, ...Object.fromEntries(methods.map((method) => [method, onThread(method)])) };
  }

  private currentVersion(): string {
    const { db, corpus } = this.site.workspace;
    return `${holdingsVersion(db)} ${corpus.countingState().version}`;
  }

  /** Its indexes take seconds to build, so it is kept until the lexicon changes other than by `teaching`. */
  private get library(): SharedLibrary {
    const version = this.currentVersion();
    if (version !== this.version) {
      this.kept.clear();
      this.shared = undefined;
    }
    this.version = version;
    this.shared ??= this.libraryAt(version);
    return this.shared;
  }

  /** Makes a decision that only adds a sense to this word, after which what was found for other words still holds. */
  teaching<Result>(word: string, decide: () => Result): Result {
    const wasCurrent = this.version === this.currentVersion();
    const result = decide();
    for (const key of this.kept.keys()) if (key.startsWith(`${word}\n`)) this.kept.delete(key);
    if (wasCurrent) this.version = this.currentVersion();
    return result;
  }

  private keptFor(inquiry: Inquiry): Kept {
    const { library, kept } = this;
    const { word, category } = inquiry;
    const key = `${word}\n${digest(inquiry)}`;
    const [oldest] = kept.keys();
    if (oldest && kept.size >= GAPS_KEPT && !kept.has(key)) kept.delete(oldest);
    const read = async (): Promise<Taught> => {
      const uses = (await usesOf(inquiry, library)).filter(({ sentence }) => sentence !== word);
      if (category !== "V") return { word, category, hasObject: false, uses };
      // Without a line to go by, a verb has an object if it was typed with one, or if it can have one.
      if (uses.length === 0) return { word, category, hasObject: placesOf(word).length > 0 || takesObject(word), uses };
      return { word, category, ...inCommonerSyntax(uses) };
    };
    const forget = (error: unknown): never => {
      kept.delete(key);
      throw error;
    };
    return remembered(kept, key, () => ({ taught: read().catch(forget) }));
  }

  taught(inquiry: Inquiry): Promise<Taught> {
    return this.keptFor(inquiry).taught;
  }

  private async find(inquiry: Inquiry, { taught }: Kept): Promise<Found> {
    const { site, library } = this;
    const { workspace } = site;
    try {
      await taught;
      const settings = site.settings({ model: "none" });
      const offer = offerFor(await workspace.memory.read(), settings, workspace.lexicon, inquiry);
      const method = { path: settings.path, strategy: settings.strategy, find: settings.find };
      const { outcome, notices } = await perform({ name: inquiryName(inquiry), method, offer, inquiry }, { library });
      const meanings = offeredIn(workspace.lexicon.ontology, outcome.candidates);
      return { meanings, notices: meanings.length || !outcome.reason ? notices : [...notices, outcome.reason] };
    } catch (error) {
      return { meanings: [], notices: [messageOf(error)] };
    }
  }

  /** It never fails: a failure is one of its notices. */
  found(inquiry: Inquiry): Promise<Found> {
    const kept = this.keptFor(inquiry);
    kept.found ??= this.find(inquiry, kept);
    return kept.found;
  }
}

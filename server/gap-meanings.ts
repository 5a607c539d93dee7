import { digest, remembered } from "../common/collections.js";
import { messageOf } from "../common/errors.js";
import type { Inquiry } from "../learning/inverted/inquiry.js";
import { inCommonerSyntax, usesOf } from "../learning/inverted/uses.js";
import { holdingsVersion } from "../review/held-words.js";
import { type Meaning, offeredIn, type Taught } from "../runs/domain/meanings.js";
import { offerFor, perform } from "../runs/job.js";
import { libraryOf } from "../runs/library.js";
import { inquiryName } from "../runs/store.js";
import type { SharedLibrary } from "../runs/task-library.js";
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

/** Finds the lines and the meanings of gaps without a language model. It saves nothing. */
export class GapMeanings {
  /** Whether somebody has agreed to the download of the small models. */
  mayDownload = false;
  private version = "";
  private shared?: SharedLibrary;
  private readonly kept = new Map<string, Kept>();

  constructor(private readonly site: Site) {}

  private currentVersion(): string {
    const { db, corpus } = this.site.workspace;
    return `${holdingsVersion(db)} ${corpus.countingState().version}`;
  }

  /** Its indexes take seconds to build, so it is kept until the lexicon changes other than by `teaching`. */
  private get library(): SharedLibrary {
    const { workspace } = this.site;
    const version = this.currentVersion();
    if (version !== this.version) {
      this.kept.clear();
      this.shared = undefined;
    }
    this.version = version;
    this.shared ??= libraryOf(workspace);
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
      return { word, category, ...(category === "V" ? inCommonerSyntax(uses) : { hasObject: false, uses }) };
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
      const meanings = offeredIn(outcome.candidates);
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

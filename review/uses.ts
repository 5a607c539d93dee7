import { inTime } from "../common/in-time.js";
import type { Category } from "../english/pattern.js";
import { patternCategory } from "../lexicon/sense.js";
import type { Database } from "../storage/database.js";
import type { Entry } from "./entries.js";

/** What counting needs of the corpus. */
export interface UseSource {
  /** Changes whenever the chosen corpora do. */
  version(): string;
  count(patterns: { pattern: string; category: Category }[]): Promise<{ sentences: number; estimated: boolean }[]>;
}

const BATCH = 25;
/** A page waits this long for its counts. Those that come later are there on the next visit. */
const PATIENCE_MS = 400;

export const countUncounted = (db: Database): number => db.count("SELECT count(*) FROM entries WHERE uses IS NULL");

/** Keeps with each entry how many corpus sentences use its pattern. It counts when asked, and again after any change. */
export class UseCounter {
  private countingAll?: Promise<void>;

  constructor(
    private readonly db: Database,
    private readonly corpus: UseSource,
  ) {}

  private forgetStaleCounts(): void {
    const { db } = this;
    const version = this.corpus.version();
    if (db.column("SELECT version FROM counted_corpus")[0] === version) return;
    db.ifFree(() =>
      db.transaction(() => {
        db.run("UPDATE entries SET uses = NULL WHERE uses NOT NULL");
        db.run("UPDATE counted_corpus SET version = ?", version);
      }),
    );
  }

  private async count(entries: Pick<Entry, "id" | "pattern" | "category">[]): Promise<void> {
    const { db } = this;
    const version = this.corpus.version();
    const counts = await this.corpus.count(
      entries.map(({ pattern, category }) => ({ pattern, category: patternCategory({ CAT: category }) })),
    );
    if (version !== this.corpus.version()) return;
    const rows = entries.map(({ id, pattern }, at) => ({ id, pattern, ...counts[at] }));
    const sql = `UPDATE entries SET uses = value ->> 'sentences', uses_estimated = value ->> 'estimated' FROM json_each(?)
      WHERE entries.id = value ->> 'id' AND pattern = value ->> 'pattern'`;
    await db.whenFree(() => db.runUnsynced(sql, JSON.stringify(rows)));
  }

  /** Some entries with their counts, as far as these come in time. */
  async withCounts(entries: Entry[]): Promise<Entry[]> {
    this.forgetStaleCounts();
    const stored = (entry: Entry): Entry => ({
      ...entry,
      ...this.db.get<Partial<Entry>>("SELECT uses, uses_estimated FROM entries WHERE id = ?", entry.id),
    });
    const uncounted = entries.map(stored).filter(({ uses }) => uses === null);
    if (uncounted.length) await countedInTime(this.count(uncounted));
    return entries.map(stored);
  }

  /** Counts every entry, as sorting by use needs. It goes on after the page has stopped waiting. */
  async countAll(): Promise<void> {
    const work = async (): Promise<void> => {
      const sql = "SELECT id, pattern, category FROM entries WHERE uses IS NULL ORDER BY status != 'pending' LIMIT ?";
      for (;;) {
        this.forgetStaleCounts();
        const batch = this.db.all<Entry>(sql, BATCH);
        if (batch.length === 0) return;
        await this.count(batch);
      }
    };
    this.countingAll ??= work().finally(() => {
      this.countingAll = undefined;
    });
    await countedInTime(this.countingAll);
  }
}

/** A count that fails, as when the server is closing, leaves its entries uncounted. */
const countedInTime = (counting: Promise<void>): Promise<void> =>
  inTime(
    counting.catch(() => {}),
    PATIENCE_MS,
  );

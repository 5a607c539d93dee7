import { digest } from "../common/collections.js";
import { Database } from "../storage/database.js";
import { StorageError } from "../storage/failures.js";

const MIGRATIONS = ["CREATE TABLE vectors (key TEXT NOT NULL UNIQUE, vector BLOB NOT NULL)"];
/** At 1.5 kB a text, enough for every gloss of the dictionaries that a lexicon's seeds lead to. */
const MOST_KEPT = 100_000;

/** Keeps the encoder's latest vectors from one process to the next. A file that cannot be used only costs time. */
export class VectorCache {
  private db?: Database;
  private readonly unsaved: [key: string, vector: Buffer][] = [];

  constructor(
    private readonly path: string,
    private readonly mostKept = MOST_KEPT,
  ) {}

  private ifUsable<Result>(work: (db: Database) => Result): Result | undefined {
    try {
      this.db ??= new Database(this.path, MIGRATIONS);
      return work(this.db);
    } catch (error) {
      if (!(error instanceof StorageError)) throw error;
    }
  }

  get(encoder: string, text: string): Float32Array | undefined {
    const key = digest([encoder, text]);
    const row = this.ifUsable((db) => db.get<{ vector: Buffer }>("SELECT vector FROM vectors WHERE key = ?", key));
    return row && new Float32Array(Uint8Array.from(row.vector).buffer);
  }

  /** It is written with the next `save`, since a transaction takes a good part of the time that a vector does. */
  keep(encoder: string, text: string, vector: Float32Array): void {
    this.unsaved.push([digest([encoder, text]), Buffer.from(vector.buffer)]);
  }

  save(): void {
    const rows = this.unsaved.splice(0);
    if (rows.length === 0) return;
    this.ifUsable((db) =>
      db.keepIfFree(() => {
        for (const row of rows) db.run("INSERT OR REPLACE INTO vectors VALUES (?, ?)", ...row);
        db.run("DELETE FROM vectors WHERE rowid <= (SELECT max(rowid) FROM vectors) - ?", this.mostKept);
      }),
    );
  }

  close(): void {
    this.db?.close();
    this.db = undefined;
  }
}

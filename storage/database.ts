import { setTimeout as sleep } from "node:timers/promises";
import Sqlite from "better-sqlite3";
import { remembered } from "../common/collections.js";
import { UserError } from "../common/errors.js";
import { explained, isBusy } from "./failures.js";

const BUSY_MS = 30_000;
const POLL_MS = 25;
/** A run rewrites the same index pages many times, and a checkpoint copies each page only once. */
const CHECKPOINT_PAGES = 4000;

/** SQL, or a function for what SQL cannot say. */
export type Migration = string | ((db: Database) => void);

/** A SQLite file whose commits survive a crash. Its `user_version` is the number of migrations that it has had. */
export class Database {
  readonly connection: Sqlite.Database;
  private patienceMs = BUSY_MS;
  private readonly statements = new Map<string, Sqlite.Statement>();

  constructor(
    readonly path: string,
    migrations: Migration[],
  ) {
    this.connection = this.explaining(() => new Sqlite(path, { timeout: BUSY_MS }));
    try {
      this.explaining(() => this.migrate(migrations));
    } catch (error) {
      this.connection.close();
      throw error;
    }
  }

  private migrate(migrations: Migration[]): void {
    const version = (): number => this.connection.pragma("user_version", { simple: true }) as number;
    if (version() > migrations.length)
      throw new UserError(`${this.path} was written by a newer Lexwright. Upgrade Lexwright to open it.`);
    this.connection.exec("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON");
    // On macOS an ordinary fsync leaves the data in the drive's own cache.
    this.connection.pragma("fullfsync = ON");
    this.connection.pragma(`wal_autocheckpoint = ${CHECKPOINT_PAGES}`);
    if (version() === migrations.length) return;
    this.transaction(() => {
      for (const migration of migrations.slice(version())) {
        if (typeof migration === "string") this.connection.exec(migration);
        else migration(this);
      }
      this.connection.pragma(`user_version = ${migrations.length}`);
    });
  }

  private explaining<T>(work: () => T): T {
    try {
      return work();
    } catch (error) {
      throw error instanceof Sqlite.SqliteError ? explained(error, this.path) : error;
    }
  }

  private prepare(sql: string): Sqlite.Statement {
    return remembered(this.statements, sql, () => this.connection.prepare(sql));
  }

  get<Row>(sql: string, ...values: unknown[]): Row | undefined {
    return this.explaining(() => this.prepare(sql).get(...values)) as Row | undefined;
  }

  all<Row>(sql: string, ...values: unknown[]): Row[] {
    return this.explaining(() => this.prepare(sql).all(...values)) as Row[];
  }

  each<Row>(sql: string, ...values: unknown[]): IterableIterator<Row> {
    return this.prepare(sql).iterate(...values) as IterableIterator<Row>;
  }

  /** The first column of every row. */
  column<Value>(sql: string, ...values: unknown[]): Value[] {
    const statement = this.prepare(sql).pluck();
    try {
      return this.explaining(() => statement.all(...values)) as Value[];
    } finally {
      statement.pluck(false);
    }
  }

  count(sql: string, ...values: unknown[]): number {
    return this.column<number>(sql, ...values)[0] ?? 0;
  }

  run(sql: string, ...values: unknown[]): Sqlite.RunResult {
    return this.explaining(() => this.prepare(sql).run(...values));
  }

  /** Its writes survive a crash of the process, but wait for no disk. The next ordinary write syncs them too. */
  private unsynced<T>(work: () => T): T {
    this.connection.exec("PRAGMA synchronous = NORMAL");
    try {
      return work();
    } finally {
      this.connection.exec("PRAGMA synchronous = FULL");
    }
  }

  runUnsynced(sql: string, ...values: unknown[]): void {
    this.unsynced(() => this.run(sql, ...values));
  }

  /** Takes the write lock first, so what the work reads cannot be changed by another process before it writes. */
  transaction<T>(work: () => T): T {
    return this.explaining(() => this.connection.transaction(work).immediate());
  }

  /**
   * A transaction that changes little. What would take back each of its statements is kept in memory, where a row with many
   * indexes would otherwise be copied to a temporary file.
   */
  smallTransaction<T>(work: () => T): T {
    this.connection.exec("PRAGMA temp_store = MEMORY");
    try {
      return this.transaction(work);
    } finally {
      this.connection.exec("PRAGMA temp_store = DEFAULT");
    }
  }

  /** Sees the database as it was at the first read, and waits for no writer. */
  reading<T>(work: () => T): T {
    return this.explaining(() => this.connection.transaction(work).deferred());
  }

  /** Does one write or transaction, unless another process is writing. False if it was not done. */
  ifFree(write: () => unknown): boolean {
    this.connection.exec("PRAGMA busy_timeout = 0");
    try {
      write();
      return true;
    } catch (error) {
      if (isBusy(error)) return false;
      throw error;
    } finally {
      this.waitAtMost(this.patienceMs);
    }
  }

  /** A transaction for what can be worked out again. It waits for no disk, and is left undone while another process writes. */
  keepIfFree(write: () => unknown): void {
    this.ifFree(() => this.unsynced(() => this.transaction(write)));
  }

  /** How long a write waits for another process. This one can do nothing else meanwhile. */
  waitAtMost(milliseconds: number): void {
    this.patienceMs = milliseconds;
    this.connection.exec(`PRAGMA busy_timeout = ${milliseconds}`);
  }

  /** Does one write or transaction, however long another process writes first. Meanwhile this process goes on. */
  async whenFree(write: () => unknown): Promise<void> {
    while (!this.ifFree(write)) await sleep(POLL_MS);
  }

  /** Changes whenever another connection has written. */
  get othersWrites(): number {
    return this.count("SELECT data_version FROM pragma_data_version");
  }

  get isLockedByAnother(): boolean {
    return !this.ifFree(() => this.transaction(() => {}));
  }

  close(): void {
    this.connection.close();
  }
}

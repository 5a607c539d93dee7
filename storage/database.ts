import Sqlite from "better-sqlite3";
import { remembered } from "../common/collections.js";
import { UserError } from "../common/errors.js";

const BUSY_MS = 30_000;
/** A run rewrites the same index pages many times, and a checkpoint copies each page only once. */
const CHECKPOINT_PAGES = 4000;

/** SQL, or a function for what SQL cannot say. */
export type Migration = string | ((db: Database) => void);

/** A SQLite file whose commits survive a crash. Its `user_version` is the number of migrations that it has had. */
export class Database {
  readonly connection: Sqlite.Database;
  private readonly statements = new Map<string, Sqlite.Statement>();

  constructor(
    readonly path: string,
    migrations: Migration[],
  ) {
    this.connection = new Sqlite(path, { timeout: BUSY_MS });
    const version = (): number => this.connection.pragma("user_version", { simple: true }) as number;
    if (version() > migrations.length) {
      this.connection.close();
      throw new UserError(`${path} was written by a newer Lexwright. Upgrade Lexwright to open it.`);
    }
    this.connection.exec("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON");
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

  private prepare(sql: string): Sqlite.Statement {
    return remembered(this.statements, sql, () => this.connection.prepare(sql));
  }

  get<Row>(sql: string, ...values: unknown[]): Row | undefined {
    return this.prepare(sql).get(...values) as Row | undefined;
  }

  all<Row>(sql: string, ...values: unknown[]): Row[] {
    return this.prepare(sql).all(...values) as Row[];
  }

  each<Row>(sql: string, ...values: unknown[]): IterableIterator<Row> {
    return this.prepare(sql).iterate(...values) as IterableIterator<Row>;
  }

  /** The first column of every row. */
  column<Value>(sql: string, ...values: unknown[]): Value[] {
    const statement = this.prepare(sql).pluck();
    const column = statement.all(...values) as Value[];
    statement.pluck(false);
    return column;
  }

  count(sql: string, ...values: unknown[]): number {
    return this.column<number>(sql, ...values)[0] ?? 0;
  }

  run(sql: string, ...values: unknown[]): Sqlite.RunResult {
    return this.prepare(sql).run(...values);
  }

  /** A write that survives a crash of the process, but waits for no disk. The next ordinary write syncs it too. */
  runUnsynced(sql: string, ...values: unknown[]): void {
    this.connection.exec("PRAGMA synchronous = NORMAL");
    try {
      this.run(sql, ...values);
    } finally {
      this.connection.exec("PRAGMA synchronous = FULL");
    }
  }

  /** Takes the write lock first, so what the work reads cannot be changed by another process before it writes. */
  transaction<T>(work: () => T): T {
    return this.connection.transaction(work).immediate();
  }

  close(): void {
    this.connection.close();
  }
}

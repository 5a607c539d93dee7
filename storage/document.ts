import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import type { Low } from "lowdb";
import type { ZodType } from "zod";
import { parseJson } from "../common/json.js";
import { explained } from "./failures.js";
import { writeWhole } from "./files.js";
import { underLock } from "./lock.js";

const PATIENCE_MS = 15_000;

/** A JSON document in lowdb that is synced to disk on every write and changed under a lock between processes. */
export class Document<Data> {
  constructor(
    readonly path: string,
    private readonly schema: ZodType<Data>,
    private readonly initial: () => Data,
  ) {}

  private async open(): Promise<Low<Data>> {
    const lowdb = await import("lowdb");
    const low = new lowdb.Low<Data>(
      {
        read: async () =>
          existsSync(this.path) ? parseJson(await readFile(this.path), this.schema, this.path) : this.initial(),
        write: (data) => writeWhole(this.path, `${JSON.stringify(this.schema.parse(data), null, 2)}\n`),
      },
      {} as Data,
    );
    await low.read();
    return low;
  }

  async read(): Promise<Data> {
    return (await this.open()).data;
  }

  async update(change: (data: Data) => unknown): Promise<void> {
    try {
      await underLock(this.path, { patienceMs: PATIENCE_MS }, async () => (await this.open()).update(change));
    } catch (error) {
      throw explained(error, this.path);
    }
  }
}

import type { Message, Reply, Step } from "../models/model.js";
import type { Database } from "../storage/database.js";

export interface Exchange {
  task: string;
  step: Step;
  model: string;
  /** What the reply is cached under. Null for a try that failed or was itself taken from the cache. */
  key: string | null;
  cached: boolean;
  ms: number;
  messages: Message[];
  reply: Reply | { error: string };
}

/** Where exchanges are kept: the workspace, or a worker's coordinator. */
export interface ExchangeLog {
  recall(key: string): Promise<Reply | null>;
  record(exchange: Exchange): Promise<void>;
}

export interface Usage {
  calls: number;
  cached: number;
  /** Of the calls that were paid for. */
  inputTokens: number;
  outputTokens: number;
}

export const tokensOf = ({ reply }: Exchange): [input: number, output: number] =>
  "error" in reply ? [0, 0] : [reply.inputTokens, reply.outputTokens];

export function exchangeLog(db: Database, run: number | null): ExchangeLog {
  return {
    async recall(key) {
      const [reply] = db.column<string>("SELECT reply FROM exchanges WHERE key = ?", key);
      return reply ? JSON.parse(reply) : null;
    },
    async record(exchange) {
      const { task, step, model, key, cached, ms, messages, reply } = exchange;
      const row = [
        run,
        task,
        step,
        model,
        key,
        Number(cached),
        ...tokensOf(exchange),
        ms,
        JSON.stringify(messages),
        JSON.stringify(reply),
      ];
      await db.whenFree(() =>
        db.runUnsynced("INSERT INTO exchanges VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", ...row),
      );
    },
  };
}

export function exchangesOf(db: Database, run: number, task: string): Exchange[] {
  return db
    .all<Exchange & { messages: string; reply: string }>(
      "SELECT * FROM exchanges WHERE run = ? AND task = ? ORDER BY id",
      run,
      task,
    )
    .map((row) => ({ ...row, messages: JSON.parse(row.messages), reply: JSON.parse(row.reply) }));
}

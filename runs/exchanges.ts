import type { Message, Reply, Step } from "../models/model.js";
import type { Database } from "../storage/database.js";

export interface Exchange {
  task: string;
  step: Step;
  model: string;
  /** What the reply is cached under. Null for a try that failed. */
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
      const [input, output] = tokensOf(exchange);
      // An exchange from the cache refers to the one that was paid for, and stores no text of its own.
      const [source = null] = cached ? db.column<number>("SELECT id FROM exchanges WHERE key = ?", key) : [];
      const texts = source ? ["", ""] : [JSON.stringify(messages), JSON.stringify(reply)];
      const row = [run, task, step, model, cached ? null : key, Number(cached), input, output, ms, ...texts, source];
      const sql = `INSERT INTO exchanges (run, task, step, model, key, cached, input, output, ms, messages, reply, source)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`;
      await db.whenFree(() => db.runUnsynced(sql, ...row));
    },
  };
}

export function exchangesOf(db: Database, run: number, task: string): Exchange[] {
  return db
    .all<Exchange & { messages: string; reply: string }>(
      `SELECT own.id, own.run, own.task, own.step, own.model, own.key, own.cached, own.input, own.output, own.ms,
         told.messages, told.reply
       FROM exchanges AS own JOIN exchanges AS told ON told.id = coalesce(own.source, own.id)
       WHERE own.run = ? AND own.task = ? ORDER BY own.id`,
      run,
      task,
    )
    .map((row) => ({ ...row, messages: JSON.parse(row.messages), reply: JSON.parse(row.reply) }));
}

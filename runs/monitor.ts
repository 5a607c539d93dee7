import { sum } from "../common/collections.js";
import { messageOf } from "../common/errors.js";
import { counted } from "../common/wording.js";
import { ModelError } from "../models/model.js";
import type { Database } from "../storage/database.js";
import { type Exchange, type ExchangeLog, tokensOf } from "./exchanges.js";
import { usageOf } from "./report.js";
import { countTasks, endRun, holdsLease, putBack, releaseLease, renewLease, type Task } from "./store.js";

const HEARTBEAT_MS = 300;
/** So many seeds failing one after another means that the fault is the model's, not the seeds'. */
const FAILED_SEEDS_IN_A_ROW = 10;

/** Watches over a run in this process: keeps its lease and its clock, tells what holds it up, and stops it. */
export class Monitor {
  queueTrouble?: () => string | undefined;
  private readonly controller = new AbortController();
  readonly signal = this.controller.signal;
  private readonly heartbeat = setInterval(() => this.beat(), HEARTBEAT_MS);
  private clockedAt = Date.now();
  private failedRequests = { count: 0, last: "" };
  /** The seeds that the model has failed since one was last done. */
  private failedSeeds: string[] = [];

  constructor(
    private readonly db: Database,
    private readonly run: number,
    private readonly lease: string,
    private readonly isDownloading: () => boolean,
  ) {}

  stop(reason: unknown): void {
    this.controller.abort(reason);
  }

  /** A log that notes failing requests, and stops the run once it has paid for more tokens than it may. */
  watch(log: ExchangeLog, tokenLimit = Number.POSITIVE_INFINITY): ExchangeLog {
    const { inputTokens, outputTokens } = usageOf(this.db, this.run);
    let spent = inputTokens + outputTokens;
    const checkLimit = (): void => {
      if (spent >= tokenLimit)
        this.stop(new Error(`The limit of ${tokenLimit} tokens is reached. Resume with a higher one.`));
    };
    const note = (exchange: Exchange): void => {
      const { reply } = exchange;
      this.failedRequests =
        "error" in reply ? { count: this.failedRequests.count + 1, last: reply.error } : { count: 0, last: "" };
      spent += sum(tokensOf(exchange));
      checkLimit();
    };
    checkLimit();
    return {
      recall: log.recall,
      async record(exchange) {
        await log.record(exchange);
        if (!exchange.cached) note(exchange);
      },
    };
  }

  seedDone(): void {
    if (!this.signal.aborted) this.failedSeeds = [];
  }

  seedFailed({ name, isPutBack }: Task, error: unknown): void {
    if (!(error instanceof ModelError) || isPutBack) return;
    if (this.failedSeeds.push(name) >= FAILED_SEEDS_IN_A_ROW)
      this.stop(new Error(`${this.failedSeeds.length} seeds failed in a row. The last error was: ${error.message}`));
  }

  private trouble(): string {
    const { count, last } = this.failedRequests;
    const failing = count ? `The model has failed ${counted(count, "request")} in a row. ${last}` : "";
    return this.queueTrouble?.() ?? failing;
  }

  private renew(): void {
    const now = Date.now();
    // A download is no work on the seeds, and would inflate the time left.
    renewLease(this.db, this.run, this.lease, this.isDownloading() ? 0 : now - this.clockedAt, this.trouble());
    this.clockedAt = now;
  }

  /** It runs on a timer, where an error would end the process. */
  private beat(): void {
    try {
      if (!holdsLease(this.db, this.run, this.lease)) this.stop(new Error("The run was halted."));
      this.db.ifFree(() => this.renew());
    } catch (error) {
      this.stop(error);
    }
  }

  /** Records how the run ended. */
  async finish(): Promise<void> {
    const { db, run, lease, signal } = this;
    clearInterval(this.heartbeat);
    try {
      const stopped = signal.aborted && countTasks(db, run, "waiting") > 0;
      const message = stopped ? messageOf(signal.reason) : "";
      // The fault was the model's, so Resume must not pass these seeds over.
      if (stopped && this.failedSeeds.length >= FAILED_SEEDS_IN_A_ROW)
        await db.whenFree(() => putBack(db, run, this.failedSeeds));
      await db.whenFree(() => this.renew());
      await db.whenFree(() => endRun(db, run, lease, stopped ? "stopped" : "done", message));
    } finally {
      releaseLease(lease);
      this.controller.abort(); // a failed seed may have left requests behind
    }
  }
}

import { setImmediate as breathe, setTimeout as sleep } from "node:timers/promises";
import type { RequestHandler } from "express";
import { messageOf } from "../common/errors.js";
import { inTime } from "../common/in-time.js";
import { inTurns } from "../common/steps.js";
import { rescoreQueue } from "../experience/queue.js";
import { type Learned, learningIn } from "../experience/style.js";
import { newSince } from "../experience/taught.js";
import type { Ruling } from "../experience/types.js";
import { decisionsStamp } from "../review/decided.js";
import type { Site } from "./site.js";

/** A page waits this long, in milliseconds. The rest of a long queue is scored while it is read. */
const PATIENCE = { "on the way": 25, otherwise: 1500 };
const STARTS = ["/entries", "/entries/next", "/entries/by-seed"];
/** Lessons from more decisions than this take too long to draw between a decision and the next entry. */
const FEW_DECISIONS = 120;
/** They wait until no such entry has been asked for this long, but not for ever. */
const LULL = { milliseconds: 150, mostWaits: 10 };
const NEWS_KEPT = 20;

/** Draws lessons and brings the queue's scores up to date, between the requests of the review pages. */
export class Rescorer {
  private underWay: Promise<unknown> = Promise.resolve();
  private learning?: Promise<Learned>;
  private latest?: Learned;
  private busyUntil = 0;
  /** The latest new lessons, each with the decision after which it was first drawn. */
  private news: { decision: unknown; lesson: Ruling }[] = [];

  constructor(private readonly site: Site) {}

  readonly pause = async (): Promise<void> => {
    await breathe();
    for (let waits = 0; performance.now() < this.busyUntil && waits < LULL.mostWaits; waits++)
      await sleep(LULL.milliseconds, undefined, { ref: false });
    this.site.closing.throwIfAborted();
  };

  /** Entries rise only when someone starts at the top of the queue. */
  readonly beforePage: RequestHandler = async ({ path, query }, _response, next) => {
    const onlyDown = !STARTS.includes(path) || !!(query.after || query.before);
    const isOnTheWay = !!(query.did || query.after);
    const isPutOff = isOnTheWay && (this.latest?.decisions ?? 0) > FEW_DECISIONS;
    this.busyUntil = isPutOff ? performance.now() + LULL.milliseconds : 0;
    this.update(onlyDown);
    if (!isPutOff) await inTime(this.underWay, PATIENCE[isOnTheWay ? "on the way" : "otherwise"]);
    next();
  };

  /** What was learned by the time of the latest review page. */
  learned(): Promise<Learned> {
    return this.learning ?? this.update(true);
  }

  cameWith(decision: number): Ruling[] {
    return this.news.filter((one) => one.decision === decision).map(({ lesson }) => lesson);
  }

  private update(onlyDown: boolean): Promise<Learned> {
    const { workspace, closing } = this.site;
    this.learning = this.underWay.then(() => this.learn());
    this.underWay = this.learning
      .then(({ style }) => rescoreQueue(workspace.db, style, { onlyDown, pause: this.pause }))
      .catch((error) => closing.aborted || console.error(`The queue was not scored again. ${messageOf(error)}`));
    return this.learning;
  }

  private async learn(): Promise<Learned> {
    const { db, memory } = this.site.workspace;
    const stored = await memory.read();
    await this.pause();
    const learned = await inTurns(learningIn(db, stored), this.pause);
    const came = this.latest ? newSince(this.latest.style, learned) : [];
    const decision = decisionsStamp(db);
    const older = this.news.filter(({ lesson }) => !came.some(({ id }) => id === lesson.id));
    this.news = [...came.map((lesson) => ({ decision, lesson })), ...older].slice(0, NEWS_KEPT);
    this.latest = learned;
    return learned;
  }
}

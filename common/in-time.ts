import { setTimeout as sleep } from "node:timers/promises";

/** What some work gives, or undefined if that takes too long. The work goes on, and the wait keeps no process alive. */
export const inTime = <T>(work: Promise<T>, milliseconds: number): Promise<T | undefined> =>
  Promise.race([work, sleep(milliseconds, undefined, { ref: false })]);

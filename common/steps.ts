import { setImmediate as breathe } from "node:timers/promises";

/** Long work, which yields between its steps. */
export type Steps<T> = Generator<void, T>;

export function atOnce<T>(steps: Steps<T>): T {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

/** Lets a server answer between the steps. */
export async function inTurns<T>(steps: Steps<T>, signal: AbortSignal): Promise<T> {
  for (; ; await breathe()) {
    signal.throwIfAborted();
    const step = steps.next();
    if (step.done) return step.value;
  }
}

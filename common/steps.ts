/** Long work, which yields between its steps. */
export type Steps<T> = Generator<void, T>;

export function atOnce<T>(steps: Steps<T>): T {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

/** A server answers during each `pause`. */
export async function inTurns<T>(steps: Steps<T>, pause: () => Promise<void>): Promise<T> {
  for (; ; await pause()) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

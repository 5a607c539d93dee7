import { isBusy } from "./failures.js";

const POLL_MS = 50;

/** Does some work while no other process holds the lock on a path. It waits up to `patienceMs` for its turn. */
export async function underLock<T>(
  path: string,
  { patienceMs, signal }: { patienceMs: number; signal?: AbortSignal },
  work: () => Promise<T>,
): Promise<T> {
  const [{ default: pRetry }, { default: lockfile }] = await Promise.all([
    import("p-retry"),
    import("proper-lockfile"),
  ]);
  // By default a lock that was not renewed in time, as after a laptop's sleep, ends the process.
  const options = { realpath: false, onCompromised: () => {} };
  const release = await pRetry(() => lockfile.lock(path, options), {
    retries: patienceMs / POLL_MS,
    minTimeout: POLL_MS,
    factor: 1,
    shouldRetry: ({ error }) => isBusy(error),
    signal,
  });
  try {
    return await work();
  } finally {
    await release().catch(() => {});
  }
}

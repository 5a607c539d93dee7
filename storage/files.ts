// On Windows a virus scanner or an indexer holds a new file for a moment, and renaming it fails until they let go.
import { setTimeout as sleep } from "node:timers/promises";
import { codeOf } from "./failures.js";

/** Five seconds in all. */
const WAITS_MS = [10, 20, 40, 80, 150, 300, 600, 1300, 2500];

const isHeld = (error: unknown, platform: string): boolean =>
  platform === "win32" && ["EPERM", "EACCES", "EBUSY"].includes(codeOf(error));

/** Does work that renames or removes a file, again while another program holds that. */
export async function whenLetGo<T>(work: () => Promise<T>, platform: string = process.platform): Promise<T> {
  for (const wait of WAITS_MS) {
    try {
      return await work();
    } catch (error) {
      if (!isHeld(error, platform)) throw error;
      await sleep(wait);
    }
  }
  return work();
}

export function whenLetGoSync<T>(work: () => T, platform: string = process.platform): T {
  for (const wait of WAITS_MS) {
    try {
      return work();
    } catch (error) {
      if (!isHeld(error, platform)) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, wait);
    }
  }
  return work();
}

/** Writes a file in full under another name, syncs it, and renames it. */
export async function writeWhole(path: string, data: string | Buffer): Promise<void> {
  const { default: writeFileAtomic } = await import("write-file-atomic");
  await whenLetGo(() => writeFileAtomic(path, data));
}

import { lazy } from "../common/collections.js";
import { lazyPackage } from "../common/packages.js";
import type { Environment } from "../environment.js";
import { gigabytes } from "../models/model-file.js";

const cliProgress = lazyPackage<typeof import("cli-progress")>("cli-progress");

export interface Bar {
  show(done: number, total: number, note?: string): void;
  stop(): void;
}

/** A bar on standard error. Off a terminal it prints a line every ten seconds, and nothing for quick work. */
export function progressBar(label: string): Bar {
  const options = {
    format: "{label} [{bar}] {percentage}% {note}",
    barsize: 24,
    noTTYOutput: true,
    notTTYSchedule: 10_000,
    linewrap: true,
  };
  const bar = lazy(() => new (cliProgress().SingleBar)(options));
  const began = Date.now();
  let started = false;
  return {
    show(done, total, note = `${done}/${total}`) {
      if (!started && Date.now() - began < 1000) return;
      if (started) bar().update(done, { note });
      else bar().start(total, done, { label, note });
      started = true;
    },
    stop() {
      if (started) bar().stop();
      started = false;
    },
  };
}

/** Shows a model's download for as long as one is going on. Returns the way to stop watching. */
export function showDownloads(environment: Environment): () => void {
  const bar = progressBar("Downloading the model");
  environment.onDownloadNote = (note) => {
    bar.stop();
    process.stderr.write(`${note}\n`);
  };
  const timer = setInterval(() => {
    const { download } = environment;
    if (download)
      bar.show(download.bytes, download.total, `${gigabytes(download.bytes)} of ${gigabytes(download.total)}`);
    else bar.stop();
  }, 250).unref();
  return () => {
    clearInterval(timer);
    bar.stop();
  };
}

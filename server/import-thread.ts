// An import, or its undo, may take a minute. On a thread of its own it stops no page.
import { MessageChannel, type Transferable } from "node:worker_threads";
import { Piscina } from "piscina";
import { UserError } from "../common/errors.js";
import { packagePath } from "../common/paths.js";
import type { ImportJob, ImportOutcome, UndoJob, undoImport } from "../review/sharing/import-worker.js";

async function inThread<Result>(name: string, job: object, transferList: Transferable[] = []): Promise<Result> {
  const filename = packagePath("dist/review/sharing/import-worker.js");
  const thread = new Piscina({ filename, maxThreads: 1, execArgv: [] });
  try {
    return await thread.run(job, { name, transferList });
  } finally {
    await thread.destroy();
  }
}

export function importInThread(
  job: Omit<ImportJob, "progress">,
  onProgress: (share: number) => void,
): Promise<ImportOutcome> {
  const { port1, port2: progress } = new MessageChannel();
  port1.on("message", onProgress).unref();
  return inThread("default", { ...job, progress }, [progress]);
}

export async function undoInThread(job: UndoJob): Promise<void> {
  const refusal = await inThread<ReturnType<typeof undoImport>>("undoImport", job);
  if (refusal) throw new UserError(refusal.message, refusal.status);
}

// The files of one upload to the corpus. They wait in the workspace until they are in, so that a restart loses none.
import { existsSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { Added } from "../corpus/ingest.js";
import type { AddOptions } from "../corpus/versions.js";
import { writeWhole } from "../storage/files.js";
import type { Upload } from "./uploads.js";

export interface Batch {
  folder: string;
  options: AddOptions;
  /** Each has its name in the folder, and the name that it was sent with. */
  files: { stored: string; name: string }[];
}

export type Outcome = { added: Added } | { problem: string };

const MANIFEST = "batch.json";
/** Longer than any request may take. */
const ABANDONED_MS = 2 * 60 * 60_000;

export const incomingFolder = (workspace: string): string => join(workspace, "incoming");
export const manifestOf = ({ folder }: Pick<Batch, "folder">): string => join(folder, MANIFEST);
const outcomePath = ({ folder }: Batch, stored: string): string => join(folder, `${stored}.json`);

export async function saveBatch({ files }: Upload, options: AddOptions): Promise<Batch> {
  const contents = { options, files: files.map(({ path, name }) => ({ stored: basename(path), name })) };
  const batch = { ...contents, folder: dirname(files[0]?.path ?? "") };
  await writeWhole(manifestOf(batch), JSON.stringify(contents));
  return batch;
}

export const discardBatch = ({ folder }: Pick<Batch, "folder">): void =>
  rmSync(folder, { recursive: true, force: true });

/** The batches that are unfinished or unreported, the oldest first. One that never arrived whole is deleted. */
export function batchesLeftIn(incoming: string): Batch[] {
  if (!existsSync(incoming)) return [];
  const folders = readdirSync(incoming).map((name) => ({ folder: join(incoming, name) }));
  for (const left of folders)
    if (!existsSync(manifestOf(left)) && Date.now() - statSync(left.folder).mtimeMs > ABANDONED_MS) discardBatch(left);
  return folders
    .filter((left) => existsSync(manifestOf(left)))
    .sort((a, b) => statSync(manifestOf(a)).mtimeMs - statSync(manifestOf(b)).mtimeMs)
    .map((left) => ({ ...JSON.parse(readFileSync(manifestOf(left), "utf8")), ...left }));
}

export function outcomeOf(batch: Batch, stored: string): Outcome | undefined {
  const path = outcomePath(batch, stored);
  return existsSync(path) ? JSON.parse(readFileSync(path, "utf8")) : undefined;
}

/** A file's outcome takes its place in the folder. */
export async function saveOutcome(batch: Batch, stored: string, outcome: Outcome): Promise<void> {
  await writeWhole(outcomePath(batch, stored), JSON.stringify(outcome));
  rmSync(join(batch.folder, stored), { force: true });
}

// A GGUF file that the user names as hf:USER/REPO/FILE. node-llama-cpp's downloader would send the token on to the host
// that the hub redirects to, which `fetch` does not.
import { existsSync } from "node:fs";
import { mkdir, open, rename } from "node:fs/promises";
import { basename, join } from "node:path";
import { digest, sum } from "../common/collections.js";
import { whenLetGo } from "../storage/files.js";
import { underLock } from "../storage/lock.js";
import { fetchPiece, type HubFile, type ModelStore } from "./hub.js";

const PIECE_BYTES = 32 * 2 ** 20;
/** A large model comes in files such as "model-00001-of-00003.gguf". */
const SPLIT = /-\d{5}(-of-(\d{5})\.gguf)$/;

function filesNamed(name: string): HubFile[] {
  const [, repository, path = "", revision = "main"] = /^hf:\/*([^/:]+\/[^/:]+)\/([^#]+)(?:#(.+))?$/.exec(name) ?? [];
  if (!repository) throw new Error("it names no file. Write it as hf:USER/REPO/FILE.gguf");
  return Array.from({ length: Number(SPLIT.exec(path)?.[2] ?? 1) }, (_, at) => ({
    repository,
    revision: encodeURIComponent(revision),
    path: path
      .replace(SPLIT, `-${String(at + 1).padStart(5, "0")}$1`)
      .split("/")
      .map(encodeURIComponent)
      .join("/"),
  }));
}

/** The parts of a split model differ only in their numbers, by which llama.cpp finds them. */
const targetOf = ({ repository, revision, path }: HubFile, { directory }: ModelStore): string =>
  join(directory, `hf_${digest([repository, revision, path.replace(SPLIT, "")]).slice(0, 12)}_${basename(path)}`);

interface Download {
  file: HubFile;
  size: number;
  version: string;
}

/** What an interrupted download left of this version is kept: only the bytes past its end are fetched. */
async function complete(
  { file, size, version }: Download,
  store: ModelStore,
  reached: (bytes: number) => void,
  signal?: AbortSignal,
): Promise<void> {
  const target = targetOf(file, store);
  if (existsSync(target)) return;
  const partial = `${target}.${digest([size, version]).slice(0, 12)}.part`;
  const handle = await open(partial, "a");
  try {
    for (let at = (await handle.stat()).size; at < size; ) {
      reached(at);
      const piece = await fetchPiece(file, store, [at, Math.min(size, at + PIECE_BYTES)], signal);
      if (piece.version !== version) throw new Error(`${file.path} was replaced on the hub during the download`);
      await handle.appendFile(Buffer.from(piece.bytes));
      at += piece.bytes.byteLength;
    }
    await handle.sync();
  } finally {
    await handle.close();
  }
  await whenLetGo(() => rename(partial, target));
}

/** The path of the model's first file, once all its files are on disk. */
export async function hubFile(name: string, store: ModelStore, signal?: AbortSignal): Promise<string> {
  const { resolveModelFile } = await import("node-llama-cpp");
  // The folder may have the file under the name that node-llama-cpp gives it.
  const found = await resolveModelFile(name, { directory: store.directory, download: false }).catch(() => undefined);
  if (found) return found;
  const files = filesNamed(name);
  const [first = ""] = files.map((file) => targetOf(file, store));
  if (files.every((file) => existsSync(targetOf(file, store)))) return first;
  await mkdir(store.directory, { recursive: true });
  const downloads: Download[] = [];
  for (const file of files) downloads.push({ file, ...(await fetchPiece(file, store, [0, 1], signal)) });
  const sizes = downloads.map(({ size }) => size);
  await underLock(first, { patienceMs: Number.POSITIVE_INFINITY, signal }, async () => {
    for (const [at, download] of downloads.entries())
      await complete(download, store, (bytes) => store.progress(sum(sizes.slice(0, at)) + bytes, sum(sizes)), signal);
  });
  return first;
}

// A prompt's instructions and examples take the embedded model as long to read as two or three seeds. What it made of them
// is kept on disk, so that only the first run waits for that.
import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, readdir, rename, rm, stat, utimes } from "node:fs/promises";
import { join } from "node:path";
import type { LlamaContextSequence, Token } from "node-llama-cpp";
import { digest } from "../common/collections.js";

/** Fewer unread tokens than this are not worth a file. */
const LEAST_TOKENS = 200;
/** With SmolLM3-3B, an opening takes up to 50 MB. */
const MOST_KEPT = 8;

/** Keeps what a sequence has already read of a prompt, and returns the rest. */
export async function unread(sequence: LlamaContextSequence, prompt: Token[]): Promise<Token[]> {
  await sequence.adaptStateToTokens(prompt.slice(0, -1), false);
  return prompt.slice(sequence.nextTokenIndex);
}

async function dropOldest(folder: string): Promise<void> {
  const paths = (await readdir(folder)).map((name) => join(folder, name));
  const files = await Promise.all(paths.map(async (path) => ({ path, used: (await stat(path)).mtimeMs })));
  for (const { path } of files.sort((a, b) => b.used - a.used).slice(MOST_KEPT)) await rm(path);
}

export class Openings {
  /** `reader` tells apart all that could read the same tokens otherwise: the model's file, llama.cpp's build and its settings. */
  constructor(
    private readonly folder: string,
    private readonly reader: unknown,
  ) {}

  /** Has a sequence read the opening of a prompt. A file that cannot be read or written only costs time. */
  async read(sequence: LlamaContextSequence, opening: Token[]): Promise<void> {
    const known = sequence.compareContextTokens(opening).firstDifferentIndex;
    if (opening.length - known < LEAST_TOKENS || sequence.needsCheckpoints) return;
    const path = join(this.folder, `${digest([this.reader, opening])}.state`);
    if (existsSync(path) && (await this.restore(sequence, path))) return;
    await sequence.evaluateWithoutGeneratingNewTokens(await unread(sequence, opening));
    await this.keep(sequence, path).catch(() => {});
  }

  private async restore(sequence: LlamaContextSequence, path: string): Promise<boolean> {
    // After a failed load, the sequence would no longer know what it has to forget.
    await sequence.clearHistory();
    try {
      await sequence.loadStateFromFile(path, { acceptRisk: true });
    } catch {
      return false;
    }
    await utimes(path, new Date(), new Date()).catch(() => {});
    return true;
  }

  private async keep(sequence: LlamaContextSequence, path: string): Promise<void> {
    await mkdir(this.folder, { recursive: true });
    const partial = `${path}.${randomUUID()}`;
    try {
      await sequence.saveStateToFile(partial);
      await rename(partial, path);
    } finally {
      await rm(partial, { force: true });
    }
    await dropOldest(this.folder);
  }
}

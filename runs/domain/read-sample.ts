// Reads a sample of the corpus with the lexicon.
import { setImmediate as pause } from "node:timers/promises";
import type { ReadSentence } from "../../reading/reader.js";
import type { Stores } from "../job.js";
import { readerOf } from "../readers.js";
import type { Survey, Watch } from "./survey.js";

/** It gives way after each sentence, so that pages are served meanwhile. */
export async function* readSample(stores: Stores, size: number, watch: Watch): AsyncGenerator<ReadSentence> {
  const { sentences } = await stores.corpus.call("sampleOf", size);
  const reader = await readerOf(stores);
  for (const [at, { text, tags }] of sentences.entries()) {
    await pause();
    watch.signal?.throwIfAborted();
    watch.progress?.(at / sentences.length);
    yield reader.read(text, tags);
  }
}

export interface SentenceShare {
  read: number;
  /** Those in which every content word has a sense that fits. */
  fitted: number;
  share: number;
}

/** So many give the share to within three points. */
const SENTENCES_READ = 1000;

export const SENTENCE_SHARE: Survey<SentenceShare> = {
  name: "sentences 1",
  readsLexicon: true,
  async make(stores, watch) {
    let [read, fitted] = [0, 0];
    for await (const { words } of readSample(stores, SENTENCES_READ, watch)) {
      if (words.length === 0) continue;
      read++;
      if (words.every(({ winner }) => winner)) fitted++;
    }
    return { read, fitted, share: read && fitted / read };
  },
};

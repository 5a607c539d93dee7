import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { sum } from "../../common/collections.js";
import { packagePath } from "../../common/paths.js";
import { readingReport } from "../../reading/report.js";
import { readerOf } from "../../runs/readers.js";
import { Workspace } from "../../workspace.js";
import { measuredCommand } from "./command.js";
import { freshFolder, labFolder, percentile, report, timed } from "./common.js";
import { prose, sentencesIn } from "./text.js";

const SENTENCES_ALONE = 200;
const LONGEST = 600;

/** NLTK's ABC news, or else the 25,000 words of a treebank, on which the reader is still looking most words up. */
function text(): string[] {
  if (process.env.NLTK_DATA) return [...sentencesIn(process.env.NLTK_DATA, "abc", prose)].flat().slice(0, 12_000);
  const treebank = gunzipSync(readFileSync(packagePath("../shared/data/en_ewt-ud-dev.conllu.gz")));
  return String(treebank).match(/(?<=^# text = ).*/gm) ?? [];
}

/** Reads with the lab's lexicon: single sentences from a cold start, as the page does, and then a corpus. */
export async function reading(): Promise<void> {
  const folder = freshFolder("reading");
  await measuredCommand(folder, ["import", "leia", labFolder()]);
  const workspace = new Workspace(folder);
  const sentences = text().filter(({ length }) => length < LONGEST);
  const times: number[] = [];
  for (const sentence of sentences.filter((_, at) => at % 9 === 0).slice(0, SENTENCES_ALONE)) {
    const reader = await readerOf(workspace);
    times.push((await timed(() => readingReport(reader.read(sentence), reader)))[0]);
  }
  report("a sentence with its meaning, median", percentile(times, 0.5), "ms");
  report("a sentence with its meaning, 95th percentile", percentile(times, 0.95), "ms", { atMost: 50 });
  const reader = await readerOf(workspace);
  const [ms] = await timed(() => {
    for (const sentence of sentences) reader.read(sentence);
  });
  const words = sum(sentences.map((sentence) => sentence.split(/\s+/).length));
  report(`a corpus of ${words} words`, Math.round((1000 * words) / ms), "words a second", { atLeast: 5000 });
  await workspace.close();
}

import { createWriteStream, existsSync, mkdirSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { finished } from "node:stream/promises";
import { splitSentences } from "../../corpus/split.js";

/** Finds the paragraphs in one of NLTK's files. */
export type Layout = (raw: string) => string[];

export const prose: Layout = (raw) => raw.split(/\n\s*\n/);
export const tagged: Layout = (raw) => prose(raw.replace(/[/_][^\s/_]+(?=\s)/g, ""));
export const frameNet: Layout = (raw) => raw.match(/(?<=<text>)[^<]*/g) ?? [];

const BENCHMARK_TEXT: Record<string, Layout> = {
  gutenberg: prose,
  reuters: prose,
  movie_reviews: prose,
  abc: prose,
  state_union: prose,
  inaugural: prose,
  webtext: prose,
  "europarl_raw/english": prose,
  brown: tagged,
  masc_tagged: tagged,
  "framenet_v17/lu": frameNet,
};

/** The sentences of one of NLTK's corpora, a file at a time. */
export function* sentencesIn(nltkData: string, name: string, layout: Layout): Generator<string[]> {
  const folder = join(nltkData, "corpora", name);
  for (const file of readdirSync(folder, { recursive: true, encoding: "utf8" }).sort()) {
    if (/README|CONTENTS|cats\.txt|categories|\.xsl|\/\./.test(file) || !statSync(join(folder, file)).isFile())
      continue;
    const paragraphs = layout(readFileSync(join(folder, file), "utf8"));
    yield paragraphs.flatMap((paragraph) => splitSentences(paragraph.replace(/[^\P{Cc}\s]/gu, "")));
  }
}

/** Joins the English prose of NLTK's data into one file with a sentence a line, which ripgrep needs too. */
export async function gatherText(nltkData: string, target: string): Promise<void> {
  if (existsSync(target)) return;
  mkdirSync(join(target, ".."), { recursive: true });
  const out = createWriteStream(target);
  for (const [name, layout] of Object.entries(BENCHMARK_TEXT))
    for (const sentences of sentencesIn(nltkData, name, layout)) out.write(`${sentences.join("\n")}\n`);
  await finished(out.end());
}

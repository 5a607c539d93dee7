import { createWriteStream, existsSync, mkdirSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { finished } from "node:stream/promises";
import { splitSentences } from "../../corpus/split.js";

const PLAIN = [
  "gutenberg",
  "reuters",
  "movie_reviews",
  "abc",
  "state_union",
  "inaugural",
  "webtext",
  "europarl_raw/english",
];
const TAGGED = ["brown", "masc_tagged"];

/** Joins the English prose of NLTK's data into one file with a sentence a line, which ripgrep needs too. */
export async function gatherText(nltkData: string, target: string): Promise<void> {
  if (existsSync(target)) return;
  mkdirSync(join(target, ".."), { recursive: true });
  const out = createWriteStream(target);
  for (const name of [...PLAIN, ...TAGGED, "framenet_v17/lu"]) {
    const folder = join(nltkData, "corpora", name);
    for (const file of readdirSync(folder, { recursive: true, encoding: "utf8" }).sort()) {
      if (/README|CONTENTS|cats\.txt|categories|\.xsl|\/\./.test(file) || !statSync(join(folder, file)).isFile())
        continue;
      const raw = readFileSync(join(folder, file), "utf8");
      const paragraphs = name.startsWith("framenet")
        ? [...raw.matchAll(/<text>([^<]*)/g)].map((match) => match[1])
        : (TAGGED.includes(name) ? raw.replace(/[/_][^\s/_]+(?=\s)/g, "") : raw).split(/\n\s*\n/);
      const sentences = paragraphs.flatMap((paragraph) => splitSentences(paragraph.replace(/[^\P{Cc}\s]/gu, "")));
      out.write(`${sentences.join("\n")}\n`);
    }
  }
  await finished(out.end());
}

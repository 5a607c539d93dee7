import { spawnSync } from "node:child_process";
import { appendFileSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Corpus } from "../../corpus/corpus.js";
import { expressionOf, match } from "../../corpus/match.js";
import { allForms } from "../../english/inflect.js";
import { decide } from "../../review/decisions.js";
import { findCoverage } from "../../runs/gaps.js";
import { pending } from "../../test/support/workspace.js";
import { Workspace } from "../../workspace.js";
import { measuredCommand } from "./command.js";
import { freshFolder, labFolder, percentile, report, SCRATCH, timed } from "./common.js";
import { gatherText } from "./text.js";

const COVERAGE_WORDS = 10_000_000;
const PATTERNS =
  `take on, bring in, give up, look after, put off, carry out, turn down, set up, come across, run off, work out, make up,
  look forward to, put up with, take care of, take a shot at, put X on hold, poke fun at, go after, figure out`.split(
    /,\s+/,
  );

/** The same words within one line, in order, with no check that they belong together. */
function ripgrep(pattern: string, text: string): void {
  const [verb = "", ...rest] = pattern.split(" ").filter((word) => word !== "X" && word !== "a");
  const expression = [`(${allForms(verb).join("|")})`, ...rest].map((word) => `\\b${word}\\b`).join(".*");
  const { error } = spawnSync("rg", ["--ignore-case", "--no-unicode", "--count", expression, text]);
  if (error) throw new Error("The corpus benchmark needs ripgrep (rg) on the PATH.");
}

async function measure(text: string, targets: boolean): Promise<void> {
  const workspace = freshFolder("corpus");

  const { seconds, megabytes, result } = await measuredCommand(workspace, ["corpus", "add", text]);
  const { words } = result.files[0];
  const goal = (target: object): object => (targets ? target : {});
  report("Words", words / 1e6, "million");
  report("Indexing, the whole command", words / seconds, "words/s", goal({ atLeast: 500_000 }));
  report("Indexing, peak memory", megabytes, "MB", goal({ atMost: 500 }));
  report("Index on disk", statSync(join(workspace, "corpus.db")).size / 2 ** 20, "MB");

  const corpus = new Corpus(join(workspace, "corpus.db"));

  // A server's threads are warm, but have not seen these patterns.
  for (const pattern of ["hold on", "get out", "keep up", "fall in", "call for"])
    await corpus.call("search", pattern, { limit: 200 });
  const ours: number[] = [];
  const theirs: number[] = [];
  for (const pattern of PATTERNS) {
    ours.push((await timed(() => corpus.call("search", pattern, { limit: 20 })))[0]);
    theirs.push((await timed(() => ripgrep(pattern, text)))[0]);
  }
  await corpus.close();
  report("First 20 checked hits with a count, median", percentile(ours, 0.5), "ms", goal({ atMost: 50 }));
  report("ripgrep's full scan, median", percentile(theirs, 0.5), "ms");
  report("Faster than ripgrep by", percentile(theirs, 0.5) / percentile(ours, 0.5), "times", goal({ atLeast: 5 }));
  rmSync(workspace, { recursive: true });
}

async function realText(): Promise<string> {
  const { CORPUS_TEXT, NLTK_DATA } = process.env;
  if (CORPUS_TEXT) return CORPUS_TEXT;
  if (!NLTK_DATA)
    throw new Error("Set CORPUS_TEXT to a file with a sentence a line, or NLTK_DATA to NLTK's data folder.");
  await gatherText(NLTK_DATA, join(SCRATCH, "text.txt"));
  return join(SCRATCH, "text.txt");
}

/** The lab's lexicon against the text's first ten million words. */
async function coverage(text: string): Promise<void> {
  const directory = freshFolder("coverage");
  const whole = readFileSync(text, "utf8");
  let end = 0;
  for (let words = 0; words < COVERAGE_WORDS && end < whole.length; end++) if (whole.charCodeAt(end) <= 32) words++;
  writeFileSync(join(directory, "text.txt"), whole.slice(0, end));
  await measuredCommand(directory, ["corpus", "add", join(directory, "text.txt")]);
  await measuredCommand(directory, ["import", "leia", labFolder()]);
  const { seconds, megabytes } = await measuredCommand(directory, ["coverage"]);
  report("Coverage of 10 million words, the whole command", seconds, "s", { atMost: 120 });
  report("Coverage, peak memory", megabytes, "MB", { atMost: 500 });

  const workspace = new Workspace(directory);
  await findCoverage(workspace);
  decide(workspace.lexicon, "benchmark", "approve", [pending(workspace, "EMPLOY-V3", "rope in X")]);
  report("Coverage after a decision", (await timed(() => findCoverage(workspace)))[0], "ms", { atMost: 1000 });
  await workspace.close();
  rmSync(directory, { recursive: true });
}

export async function corpus(): Promise<void> {
  const text = await realText();
  await measure(text, true);
  const sentences = readFileSync(text, "utf8")
    .split("\n")
    .filter((line) => /\b(tak(e|es|en|ing)|took)\b.*\bon\b/.test(line))
    .slice(0, 3000);
  const expression = expressionOf("take on");
  for (const sentence of sentences.splice(0, 100)) match(sentence, expression); // loads the tagger and WordNet
  const [ms] = await timed(() => sentences.map((sentence) => match(sentence, expression)));
  report("Deciding matches", (1000 * sentences.join(" ").split(" ").length) / ms, "words/s", { atLeast: 100_000 });
  await coverage(text);
}

/** The same text repeated until it has 100 million words. */
export async function scale(): Promise<void> {
  const once = readFileSync(await realText());
  const repeated = join(freshFolder("scale"), "repeated.txt");
  const words = once.toString().split(/\s+/).length;
  for (let total = 0; total < 1e8; total += words) appendFileSync(repeated, once);
  await measure(repeated, false);
  rmSync(repeated);
}

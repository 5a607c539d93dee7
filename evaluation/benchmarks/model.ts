import { execSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { shuffled, unique } from "../../common/collections.js";
import { packagePath } from "../../common/paths.js";
import { measuredCommand } from "./command.js";
import { freshFolder, labFolder, report, SCRATCH } from "./common.js";

const RELEASE = "71031f0";
const SEEDS = Number(process.env.BENCH_SEEDS ?? 10);

/** A built checkout of the release: RELEASE_DIR, or else one that is made from git. */
function releaseFolder(): string {
  const folder = process.env.RELEASE_DIR ?? join(SCRATCH, "release");
  if (!existsSync(join(folder, "dist"))) {
    const archive = execSync(`git archive ${RELEASE}`, { cwd: packagePath("."), maxBuffer: 2 ** 28 });
    execSync("tar x && npm ci", { cwd: freshFolder("release"), input: archive });
  }
  return folder;
}

/** As many random noun seeds as verb seeds, timed in the same way. */
async function secondsForNouns(variables: object): Promise<number> {
  const workspace = freshFolder("model");
  await measuredCommand(workspace, ["import", "leia", labFolder()]);
  const listed: { id: string; ready: boolean }[] = (await measuredCommand(workspace, ["seeds", "--kind", "noun"]))
    .result;
  const ready = listed.filter((seed) => seed.ready).map(({ id }) => id);
  const nouns = shuffled(ready, "benchmark").slice(0, SEEDS);
  const { seconds, result } = await measuredCommand(workspace, ["learn", ...nouns], variables);
  report(
    `This checkout: ${result.report.accepted} accepted from ${nouns.length} nouns`,
    seconds / nouns.length,
    "s a seed",
  );
  return seconds / nouns.length;
}

/** The same random seeds down Path 1 with the embedded model, from a cold start, in the release and in this checkout. */
export async function model(): Promise<void> {
  const labels = readFileSync(packagePath("data/labels/entries.test.jsonl"), "utf8").trim().split("\n");
  const seeds = unique(labels.map((line): string => JSON.parse(line).seed)).slice(0, SEEDS);
  const variables = { ...process.env, LEXWRIGHT_ENCODER: "" };
  const learnWith = async (name: string, checkout: string) => {
    const workspace = freshFolder("model");
    await measuredCommand(workspace, ["import", "leia", labFolder()], {}, checkout);
    const { seconds, megabytes, result } = await measuredCommand(workspace, ["learn", ...seeds], variables, checkout);
    report(
      `${name}: ${result.report.accepted} accepted from ${seeds.length} seeds`,
      seconds / seeds.length,
      "s a seed",
    );
    return { seconds, megabytes };
  };
  const ours = await learnWith("This checkout", packagePath("."));
  const nounSeconds = await secondsForNouns(variables);
  report("A noun seed beside a verb seed", nounSeconds / (ours.seconds / seeds.length), "times as long", { atMost: 1 });
  const theirs = await learnWith(`Release ${RELEASE}`, releaseFolder());
  report("Faster than the release by", theirs.seconds / ours.seconds, "times", { atLeast: 3 });
  report("Peak memory", ours.megabytes / 1024, "GB", { atMost: 4 });
}

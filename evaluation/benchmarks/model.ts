import { execSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { shuffled } from "../../common/collections.js";
import { packagePath } from "../../common/paths.js";
import { measuredCommand } from "./command.js";
import { freshFolder, labFolder, report, SCRATCH } from "./common.js";

const RELEASE = "6f202a5";
const SEEDS = Number(process.env.BENCH_SEEDS ?? 20);

/** A built checkout of the release: RELEASE_DIR, or else one that is made from git. */
function releaseFolder(): string {
  const folder = process.env.RELEASE_DIR ?? join(SCRATCH, "release");
  if (!existsSync(join(folder, "dist"))) {
    const archive = execSync(`git archive ${RELEASE}`, { cwd: packagePath("."), maxBuffer: 2 ** 28 });
    execSync("tar x && npm ci", { cwd: freshFolder("release"), input: archive });
  }
  return folder;
}

async function seedsOf(kind: "transitive" | "noun"): Promise<string[]> {
  const workspace = freshFolder("model");
  await measuredCommand(workspace, ["import", "leia", labFolder()]);
  const listed: { id: string; ready: boolean }[] = (await measuredCommand(workspace, ["seeds", "--kind", kind])).result;
  const ready = listed.filter((seed) => seed.ready).map(({ id }) => id);
  return shuffled(ready, "benchmark").slice(0, SEEDS);
}

async function learnWith(
  name: string,
  checkout: string,
  seeds: string[],
): Promise<{ seconds: number; megabytes: number }> {
  const workspace = freshFolder("model");
  await measuredCommand(workspace, ["import", "leia", labFolder()], {}, checkout);
  const variables = { ...process.env, LEXWRIGHT_ENCODER: "" };
  const { seconds, megabytes, result } = await measuredCommand(workspace, ["learn", ...seeds], variables, checkout);
  report(`${name}: ${result.report.accepted} accepted from ${seeds.length} seeds`, seconds / seeds.length, "s a seed");
  return { seconds, megabytes };
}

/** The same random seeds down Path 1 with the embedded model, from a cold start, in this checkout and in the release. */
export async function model(): Promise<void> {
  for (const kind of ["transitive", "noun"] as const) {
    const seeds = await seedsOf(kind);
    const ours = await learnWith(`This checkout, ${kind}`, packagePath("."), seeds);
    const theirs = await learnWith(`Release ${RELEASE}, ${kind}`, releaseFolder(), seeds);
    report("Faster than the release by", theirs.seconds / ours.seconds, "times", { atLeast: 2 });
    report("Peak memory", ours.megabytes / 1024, "GB", { atMost: 4 });
  }
}

import { measuredCommand } from "./command.js";
import { freshFolder, labFolder, percentile, report } from "./common.js";

const ROUNDS = 7;
const READING = [
  "sense show EAT-V1",
  "concept show INGEST",
  "check",
  "clone EMPLOY-V3 engage",
  "review list",
  "runs list",
  "corpus list",
  "experience list",
];

/** The whole time of commands that read little, which is mostly that of loading their code. */
export async function start(): Promise<void> {
  const workspace = freshFolder("start");
  await measuredCommand(workspace, ["import", "leia", labFolder()]);
  for (const command of READING) {
    const times: number[] = [];
    while (times.length < ROUNDS) times.push((await measuredCommand(workspace, command.split(" "))).seconds);
    report(command, percentile(times, 0.5), "s", { atMost: 0.3 });
  }
}

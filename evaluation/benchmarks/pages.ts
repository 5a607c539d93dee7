import { setTimeout as sleep } from "node:timers/promises";
import { start } from "../../test/support/programs.js";
import { Workspace } from "../../workspace.js";
import { measuredCommand } from "./command.js";
import { eachChosen, percentile, report, timed } from "./common.js";
import { scenesIn } from "./scene.js";
import { LAB, lexiconWithEntries, realSeeds, type Size } from "./sizes.js";
import { EXPORT_PREVIEWS, JOBS, PAGES, type Visit } from "./visits.js";

const ROUNDS = Number(process.env.BENCH_ROUNDS) || 40;

export async function pages(size: Size = LAB): Promise<void> {
  const directory = await lexiconWithEntries(size);
  const workspace = new Workspace(directory);
  for (const seeds of [realSeeds(workspace).filter((_, at) => at % 100 === 0), []])
    await measuredCommand(directory, ["learn", "EMPLOY-V3", ...seeds, "--model", "none"]);
  const server = start(["serve", "--port", "0", "--model", "none", "--workspace", directory]);
  while (!server.stdout.includes("http:")) await sleep(100);
  const nextScene = scenesIn(workspace, /http:[^,]+/.exec(server.stdout)?.[0] ?? "", size.entries);
  const millisecondsOf = async (visit: Visit): Promise<number> => {
    const scene = nextScene();
    const request = await visit(scene);
    return (await timed(() => scene.send(request)))[0];
  };

  await eachChosen(PAGES, async (name, visit) => {
    await millisecondsOf(visit); // compiles the page's template
    const times: number[] = [];
    while (times.length < ROUNDS) times.push(await millisecondsOf(visit));
    report(`${name}, 95th percentile`, percentile(times, 0.95), "ms", { atMost: size.pageMs });
  });
  await eachChosen(EXPORT_PREVIEWS, async (name, visit) =>
    report(name, (await millisecondsOf(visit)) / 1000, "s", { atMost: 2 }),
  );
  await eachChosen(JOBS, async (name, visit) => report(name, (await millisecondsOf(visit)) / 1000, "s"));
  await workspace.close();
}

import { setTimeout as sleep } from "node:timers/promises";
import { seedIds } from "../../lexicon/store/seeds.js";
import { start } from "../../test/support/programs.js";
import { madeUp, pending } from "../../test/support/workspace.js";
import { Workspace } from "../../workspace.js";
import { measuredCommand } from "./command.js";
import { freshFolder, labFolder, percentile, report, timed } from "./common.js";

const ROUNDS = 40;

export async function imports(): Promise<void> {
  report("import leia", (await measuredCommand(freshFolder("import"), ["import", "leia", labFolder()])).seconds, "s", {
    atMost: 10,
  });
  const { seconds, result } = await measuredCommand(freshFolder("import"), ["import", "wordnet"]);
  report("import wordnet", seconds, "s", { atMost: 60 });
  report("WordNet's seeds", result.ready, "ready", { atLeast: 10_000 });
}

export async function pages(): Promise<void> {
  const directory = freshFolder("pages");
  await measuredCommand(directory, ["import", "leia", labFolder()]);
  const workspace = new Workspace(directory);
  const seeds = seedIds(workspace.db, { kind: "transitive", ready: "yes" });
  const server = start(["serve", "--port", "0", "--workspace", directory]);
  while (!server.stdout.includes("http:")) await sleep(100);
  const url = /http:[^,]+/.exec(server.stdout)?.[0];
  const visit = async (path: string, form?: Record<string, string>): Promise<void> => {
    const response = await fetch(url + path, form && { method: "POST", body: new URLSearchParams(form) });
    if (!response.ok) throw new Error(`${path} answered ${response.status}`);
    await response.text();
  };

  let made = 0;
  for (const [entries, atMost] of [
    [5000, 50],
    [50_000, 100],
  ]) {
    workspace.db.transaction(() => {
      for (; made < entries; made++)
        pending(workspace, seeds[made % seeds.length], madeUp(made), 0.5 + ((made * 37) % 500) / 1000);
    });
    await sleep(100); // lets the client notice that its idle connection was closed
    const visits: Record<string, (round: number) => Promise<void>> = {
      overview: () => visit("/"),
      "seed list": (round) => visit(`/seeds?learned=yes&page=${1 + (round % 20)}`),
      seed: (round) => visit(`/seeds/${seeds[(round * 29 + entries) % seeds.length]}`),
      "review list": (round) => visit(`/entries?sort=${round % 2 ? "doubt" : "score"}&after=0.${round}_0`),
      "review list, filtered": (round) => visit(`/entries?text=${madeUp(round).slice(0, 6)}`),
      entry: (round) => visit(`/entries/${entries - round - 10}`),
      "decision and next entry": (round) =>
        visit("/decisions", { action: "approve", entry: String(entries - 100 - round), next: "/entries/next" }),
      history: () => visit("/decisions"),
    };
    for (const [name, once] of Object.entries(visits)) {
      await once(ROUNDS); // compiles the page's template
      const times: number[] = [];
      for (let round = 0; round < ROUNDS; round++) times.push((await timed(() => once(round)))[0]);
      report(`${entries} pending, ${name}, 95th percentile`, percentile(times, 0.95), "ms", { atMost });
    }
  }
  await workspace.close();
}

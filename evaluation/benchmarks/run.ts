import { setTimeout as sleep } from "node:timers/promises";
import { shuffled } from "../../common/collections.js";
import { completion, scriptedEndpoint, sensible } from "../../test/support/endpoint.js";
import { variablesFor } from "../../test/support/workspace.js";
import { Workspace } from "../../workspace.js";
import { measuredCommand } from "./command.js";
import { eachChosen, report } from "./common.js";
import { LAB, lexiconOf, realSeeds } from "./sizes.js";

const DELAY_MS = 100;
const CONCURRENCY = 32;
const SEEDS = Number(process.env.BENCH_SEEDS) || 200;

/** The lab's whole lexicon against an endpoint with a fixed delay: once as it is, and once with a fifth of it failing. */
export async function run(): Promise<void> {
  const learnAll = async (faulty: boolean) => {
    const directory = await lexiconOf(LAB);
    let calls = 0;
    const endpoint = await scriptedEndpoint(async (question, { response }) => {
      const call = ++calls;
      for (const kept of [endpoint.requests, endpoint.seen]) kept.length = 0;
      await sleep(DELAY_MS);
      if (!faulty || call % 5) return sensible(question);
      const cutOff = () =>
        call % 40 ? void response.writeHead(200).end('{"choi') : { body: completion("", { finish_reason: "length" }) };
      return [cutOff, () => ({ status: 429, body: {} }), () => ({ status: 500, body: {} }), () => undefined][
        (call / 5) % 4
      ]?.();
    });
    const args = ["learn", "--all", "--concurrency", String(CONCURRENCY), "--timeout", faulty ? "0.6" : "60"];
    const measured = await measuredCommand(directory, args, variablesFor(endpoint));
    const workspace = new Workspace(directory);
    const entries = workspace.db.column<string>("SELECT proposal FROM entries WHERE status = 'pending'");
    await workspace.close();
    return { ...measured, calls, entries: new Set(entries) };
  };

  const clean = await learnAll(false);
  report("Seeds", clean.result.report.done, "done");
  report("Requests", clean.calls, `of ${DELAY_MS} ms`);
  report(
    "Time, over what the delay demands",
    clean.seconds / ((clean.calls * DELAY_MS) / 1000 / CONCURRENCY),
    "times",
    { atMost: 1.3 },
  );
  report("Peak memory", clean.megabytes, "MB", { atMost: 500 });
  const faulty = await learnAll(true);
  const kept = [...clean.entries].filter((entry) => faulty.entries.has(entry)).length;
  report(`With faults, kept of ${clean.entries.size} entries`, kept, "entries", { atLeast: clean.entries.size });
}

/** Random transitive seeds, and then all of them, with no language model and from a cold start. */
export async function withoutModel(): Promise<void> {
  await eachChosen({ without: "none", with: "" }, async (name, encoder) => {
    const workspace = new Workspace(await lexiconOf(LAB));
    const seeds = shuffled(realSeeds(workspace), "benchmark").slice(0, SEEDS);
    await workspace.close();
    const args = ["learn", ...seeds, "--model", "none"];
    const { seconds } = await measuredCommand(workspace.directory, args, { LEXWRIGHT_ENCODER: encoder });
    report(`A seed, ${name} the encoder`, seconds / seeds.length, "s", { atMost: 0.1 });
  });
  const all = ["learn", "--all", "--model", "none"];
  const { seconds, result } = await measuredCommand(await lexiconOf(LAB), all, { LEXWRIGHT_ENCODER: "" });
  report("A seed of the whole lexicon, with the encoder", seconds / result.report.done, "s", { atMost: 0.1 });
}

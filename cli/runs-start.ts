import { readFile } from "node:fs/promises";
import { UserError } from "../common/errors.js";
import { counted, duration } from "../common/wording.js";
import { estimateRun, plannedBy } from "../runs/estimate.js";
import { checkSeeds } from "../runs/seeds.js";
import { createRun } from "../runs/store.js";
import { readWordList, type ListOptions as WordListOptions } from "../runs/word-list.js";
import { type Context, type MethodOptions, say, settingsOf } from "./context.js";
import { watchRun } from "./watch.js";

export type StartOptions = MethodOptions & WordListOptions & { preview?: boolean; redis?: string };

export async function startFromList(context: Context<StartOptions, [string]>): Promise<void> {
  const { workspace, options, args, print } = context;
  const rows = await readWordList(workspace.lexicon, await readFile(args[0]), args[0], options);
  const requests = rows.flatMap(({ requests }) => requests);
  const settings = settingsOf(workspace.environment, options);
  const { seeds, words } = plannedBy(requests);
  const estimate = await estimateRun(workspace, seeds, settings, words);
  const summary = `${counted(requests.length, "task")}: about ${duration(estimate.seconds)} (from ${estimate.basis}).`;
  const lines = (some: typeof rows): string[] =>
    some.map(({ number, text, note }) => `Row ${number}, ${JSON.stringify(text)}: ${note}`);
  if (options.preview) return print({ rows, estimate }, [...lines(rows), summary]);
  const faults = rows.filter(({ kind }) => kind === "fault");
  if (faults.length) throw new UserError(["No run was started. Mend these rows:", ...lines(faults)].join("\n"));
  if (requests.length === 0)
    throw new UserError(
      "The lexicon has every word of this list. --known-as-seeds learns more words from their senses.",
    );
  checkSeeds(workspace.db, seeds, settings);
  workspace.models(settings); // a model that cannot be named should leave no run behind
  say([...lines(rows.filter(({ kind }) => kind === "skipped")), summary].join("\n"));
  await watchRun(context, createRun(workspace.db, requests, settings));
}

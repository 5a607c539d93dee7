import { type Command, Option } from "commander";
import { UserError } from "../common/errors.js";
import { decide, undo, VERDICTS } from "../review/decisions.js";
import { entryOfSense, getEntry, STATUSES, type Status } from "../review/entries.js";
import { type Decision, history } from "../review/history.js";
import { reviewPage } from "../review/queue.js";
import type { Database } from "../storage/database.js";
import { action, type Context, wholeNumber } from "./context.js";

function entryId(db: Database, name: string): number {
  const entry = /^\d+$/.test(name) ? getEntry(db, Number(name)) : entryOfSense(db, name);
  if (!entry) throw new UserError(`There is no learned entry ${name}. \`lexwright review list\` shows them.`);
  return entry.id;
}

const decisionLine = ({ id, at, who, action, count, entries, revised, reason, undone_by }: Decision): string =>
  [
    id,
    at,
    who,
    action,
    `${[...entries.map(({ pattern }) => pattern), ...revised.map((it) => it.id)].join(", ")}${count > entries.length + revised.length ? ", …" : ""}`,
    reason,
    undone_by ? "(undone)" : "",
  ]
    .join("\t")
    .trim();

export function reviewCommand(program: Command): void {
  const review = program.command("review").description("decide on learned entries without the pages");
  review
    .command("list", { isDefault: true })
    .description("entries, highest score first")
    .addOption(new Option("--status <status>", "which").choices(STATUSES).default("pending"))
    .option("--limit <n>", "how many", wholeNumber, 100)
    .action(
      action(({ workspace: { db }, options: { status, limit }, print }: Context<{ status: Status; limit: number }>) => {
        const entries = reviewPage(db, { status, sort: "score" }, limit).map(
          ({ id, sense, pattern, concept, seed, score, body }) => ({
            id,
            sense,
            pattern,
            concept,
            seed,
            score,
            status,
            body,
          }),
        );
        const lines = entries.map(({ id, sense, pattern, concept, seed, score }) =>
          [id, sense ?? "-", pattern, concept, seed, score?.toFixed(2) ?? "not validated"].join("\t"),
        );
        print(entries, lines.length ? lines : `No entry is ${status}.`);
      }),
    );
  for (const verdict of VERDICTS)
    review
      .command(`${verdict} <entries...>`)
      .description(`${verdict} entries${verdict === "restore" ? " to pending" : ""}, by number or sense`)
      .option("--reason <text>", "why")
      .action(
        action(async ({ workspace, options, args: [names], print }: Context<{ reason?: string }, [string[]]>) => {
          const seen = names.map((name) => ({ id: entryId(workspace.db, name) }));
          const decision = decide(workspace.lexicon, await workspace.reviewer(), verdict, seen, options.reason);
          print({ decision }, `Done, as decision ${decision}.`);
        }),
      );
  review
    .command("undo")
    .description("take a decision back")
    .argument("[decision]", "its number (default: the latest)", wholeNumber)
    .action(
      action(async ({ workspace, args: [id], print }: Context<object, [number | undefined]>) => {
        const undone = undo(workspace.lexicon, await workspace.reviewer(), id);
        print(undone, `Undone: ${decisionLine(undone)}`);
      }),
    );
  review
    .command("history")
    .description("who decided what, and when")
    .option("--limit <n>", "how many", wholeNumber, 50)
    .action(
      action(({ workspace: { db }, options, print }: Context<{ limit: number }>) => {
        const decisions = history(db, options.limit);
        print(decisions, decisions.map(decisionLine));
      }),
    );
}

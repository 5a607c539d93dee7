import type { Command } from "commander";
import { UserError } from "../common/errors.js";
import { counted, someOf } from "../common/wording.js";
import { faultGroups, groupCalled } from "../review/faults/causes.js";
import { dismissedFaults, dismissFaults } from "../review/faults/dismissals.js";
import { conceptsInPlaceOf, type Fix, fixesOf, giveRole } from "../review/faults/fixes.js";
import { action, type Context } from "./context.js";
import { type ChangeOptions, changeMany, changeOptions } from "./senses.js";

const inWords = ({ label, joint, needs, usual }: Fix): string =>
  needs ? `${label} ${joint} ${usual ?? `<${needs}>`}` : label;

function list({ workspace: { lexicon, db }, print }: Context): void {
  const groups = faultGroups(db).map((group) => {
    const { key, message, codes, faults, things } = group;
    const [fix] = fixesOf(lexicon, group);
    return {
      cause: key,
      message,
      codes,
      count: faults.length,
      ids: things.map(({ id }) => id),
      fix: fix ? inWords(fix) : null,
    };
  });
  const lines = groups.map(({ cause, count, message, ids, fix }) =>
    [cause, count, message, someOf(ids, 3), fix ?? "Edit each"].join("\t"),
  );
  print(groups, groups.length > 0 ? lines : "No fault was found.");
}

async function fix(context: Context<ChangeOptions, [string, string | undefined]>): Promise<void> {
  const { workspace, options, args, print } = context;
  const who = await workspace.reviewer();
  const { lexicon } = workspace;
  const group = groupCalled(lexicon.db, args[0]);
  const [chosen] = fixesOf(lexicon, group);
  if (!chosen) throw new UserError(`No one change clears these. Edit ${someOf(group.things.map(({ id }) => id))}.`);
  const name = args[1] ?? chosen.usual ?? "";
  if (chosen.needs && !name) {
    const likely = conceptsInPlaceOf(lexicon, group);
    throw new UserError(
      `${chosen.label} ${chosen.joint} which ${chosen.needs}? Name it after the cause.${likely.length > 0 ? ` There are ${someOf(likely)}.` : ""}`,
    );
  }
  const change = chosen.change(name);
  if ("edit" in change) return changeMany(context, change);
  const report = giveRole(lexicon, who, change, options);
  print(report, [
    `${inWords({ ...chosen, usual: report.filler })}. ${counted(report.heirs, "concept")} below will inherit it, and it clears ${counted(report.faultsCleared, "fault")}.`,
    report.decision ? `Done, as decision ${report.decision}.` : "Nothing was saved.",
  ]);
}

async function dismiss({
  workspace,
  options,
  args: [key],
  print,
}: Context<{ reason: string }, [string]>): Promise<void> {
  const who = await workspace.reviewer();
  const { faults } = groupCalled(workspace.db, key);
  const decision = dismissFaults(workspace.lexicon, who, faults, options.reason);
  print({ decision, count: faults.length }, `Dismissed ${counted(faults.length, "fault")}, as decision ${decision}.`);
}

function dismissed({ workspace, print }: Context): void {
  const faults = dismissedFaults(workspace.db);
  const lines = faults.map(({ id, message, decision, who, reason }) =>
    [id, message, `decision ${decision}`, who, reason].join("\t"),
  );
  print(faults, faults.length > 0 ? lines : "No fault is dismissed.");
}

export function faultsCommand(program: Command): void {
  const faults = program
    .command("faults")
    .description("list the faults by cause, each with its fix")
    .action(action(list));
  changeOptions(faults.command("fix <cause> [name]"))
    .description("make the change that clears a cause's faults; some need the name of a concept or a role")
    .action(action(fix));
  faults
    .command("dismiss <cause>")
    .description("accept a cause's faults, so that they are no longer listed; `review undo` brings them back")
    .requiredOption("--reason <text>", "why")
    .action(action(dismiss));
  faults
    .command("dismissed")
    .description("list the dismissed faults, with who dismissed them and why")
    .action(action(dismissed));
}

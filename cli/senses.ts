import { type Command, Option } from "commander";
import { UserError } from "../common/errors.js";
import { counted, someOf } from "../common/wording.js";
import { FAULT_CODES } from "../lexicon/checks.js";
import { parseSense } from "../lexicon/sense.js";
import { ORIGINS, SENSE_SHAPES } from "../lexicon/store/catalogue.js";
import {
  type BulkReport,
  type BulkRequest,
  changeSenses,
  differencesIn,
  previewChange,
} from "../review/bulk/change.js";
import { BULK_FIELDS, readEdit } from "../review/bulk/edits.js";
import { restoreSense, retiredList } from "../review/retired.js";
import { unknownIn } from "../review/table/conditions.js";
import { asksForUses, LACKS, type Order, readFilter, type SenseFilter, SORTS } from "../review/table/filter.js";
import { findSenseIds, tableRows } from "../review/table/find.js";
import { areUsesCurrent, countSenseUses } from "../runs/sense-uses.js";
import type { Workspace } from "../workspace.js";
import { action, type Context, say } from "./context.js";

type FilterOptions = { word?: string; changedBy?: string };

const filterIn = ({ word, changedBy, ...others }: FilterOptions): SenseFilter =>
  readFilter({ ...others, q: word, by: changedBy });

async function countUses(workspace: Workspace): Promise<void> {
  if (!areUsesCurrent(workspace)) say("Counting each sense's uses in the corpus. That is done once.");
  await countSenseUses(workspace);
}

async function list({ workspace, options, print }: Context<FilterOptions & Order>): Promise<void> {
  const filter = filterIn(options);
  if (asksForUses(filter) || options.sort === "uses") await countUses(workspace);
  const { lexicon, db } = workspace;
  const isCounted = areUsesCurrent(workspace);
  const rows = db.reading(() =>
    tableRows(db, findSenseIds(lexicon, filter, options)).map((row) => {
      const { pattern, definition } = lexicon.get(row.id);
      return { ...row, pattern, definition, uses: isCounted ? row.uses : null };
    }),
  );
  const lines = rows.map(({ id, pattern, concept, definition }) =>
    [id, pattern, concept, definition.replace(/\s+/g, " ")].join("\t"),
  );
  say((rows.length === 0 && unknownIn(lexicon, filter)) || `${counted(rows.length, "sense")}.`);
  print(rows, lines);
}

function retired({ workspace, options, print }: Context<FilterOptions>): void {
  const { q, by, since, until, ...others } = filterIn(options);
  if (Object.keys(others).length > 0)
    throw new UserError("Retired senses are found only by --word, --changed-by, --since and --until.");
  const all = retiredList(workspace.db, { q, by, since, until });
  const lines = all.map(({ id, body, who, at, reason }) =>
    [id, parseSense(body).pattern, who, at.slice(0, 10), reason].join("\t"),
  );
  print(all, all.length > 0 ? lines : "No retired sense was found.");
}

async function restore({ workspace, args: [id], print }: Context<object, [string]>): Promise<void> {
  const decision = restoreSense(workspace.lexicon, await workspace.reviewer(), id);
  print({ decision }, `Done, as decision ${decision}.`);
}

const SHOWN = 10;

function reportLines({
  decision,
  what,
  found,
  changed,
  refused,
  faultsCleared,
  reopened,
  version,
}: BulkReport): string[] {
  const shown = changed.slice(0, decision ? 0 : SHOWN).flatMap(({ sense, after }) => {
    const all = differencesIn({ sense, after });
    return all.map(
      ({ field, before, after }) => `  ${sense.id}, ${field}: ${before || "nothing"} → ${after || "nothing"}`,
    );
  });
  const ending = decision
    ? `\`lexwright review undo ${decision}\` takes it back.`
    : `Nothing was saved.${changed.length > 0 ? ` To save exactly this, give --previewed ${version} in place of --preview.` : ""}`;
  return [
    `${decision ? `Decision ${decision}: ` : ""}${what}, in ${changed.length.toLocaleString("en")} of ${counted(found, "sense")} found.`,
    ...(changed.length > 0 ? [`  ${someOf(changed.map(({ sense }) => sense.id))}`] : []),
    ...shown,
    ...(faultsCleared > 0 ? [`It clears ${counted(faultsCleared, "fault")}.`] : []),
    ...(reopened > 0 ? [`${counted(reopened, "reviewed entry goes", "reviewed entries go")} back to review.`] : []),
    ...(refused.length > 0 ? [`${counted(refused.length, "sense")} cannot take the change:`] : []),
    ...refused.slice(0, SHOWN).map(({ id, why }) => `  ${id}: ${why}`),
    ending,
  ];
}

export interface ChangeOptions {
  preview?: boolean;
  previewed?: string;
  skipRefused?: boolean;
  reason?: string;
}

export const changeOptions = (command: Command): Command =>
  command
    .option("--preview", "say what it would change, and save nothing")
    .addOption(
      new Option("--previewed <version>", "save only if it would do just what that preview showed").conflicts(
        "preview",
      ),
    )
    .option("--skip-refused", "change the others where some senses cannot take the change")
    .option("--reason <text>", "why");

export async function changeMany(
  { workspace, options, print }: Omit<Context<ChangeOptions>, "args">,
  given: BulkRequest,
): Promise<void> {
  if (asksForUses(given.filter)) await countUses(workspace);
  const [who, request] = [await workspace.reviewer(), { ...given, reason: options.reason ?? given.reason }];
  const report = options.preview
    ? previewChange(workspace.lexicon, request)
    : changeSenses(workspace.lexicon, who, request, { version: options.previewed, skipRefused: options.skipRefused });
  const unknown = report.found === 0 && unknownIn(workspace.lexicon, given.filter);
  if (unknown) say(unknown);
  print({ ...report, changed: report.changed.map(({ sense }) => sense.id) }, reportLines(report));
}

type Changing = Context<FilterOptions & ChangeOptions & { all?: boolean; of?: string }, string[]>;

const changing = (editOf: (context: Changing) => object) =>
  action((context: Changing) => {
    const [filter, edit] = [filterIn(context.options), readEdit(editOf(context))];
    const { exact: _, ...narrowing } = filter;
    if (Object.keys(narrowing).length > 0 || context.options.all) return changeMany(context, { filter, edit });
    if (edit.action === "replace-concept") return changeMany(context, { filter: { mentions: edit.from }, edit });
    throw new UserError("Say which senses, with a filter such as --concept HIRE, or give --all for the whole lexicon.");
  });

const among = (choices: readonly string[]): string => choices.join(", ");

export function sensesCommand(program: Command): void {
  const senses = program
    .command("senses")
    .description("list the senses that a filter finds, or change them all as one decision")
    .option("--word <text>", "a word or its start, an expression, or a sense's number")
    .option("--id <id>", "just this sense; give it again for more", (id, others: string[] = []) => [...others, id])
    .option("--category <category>", "such as V, N or PREP")
    .option("--concept <name>", "those that mean this concept or one below it")
    .option("--exact", "with --concept, none below it")
    .option("--mentions <concept>", "those that name this concept anywhere in their meaning")
    .option("--shape <shape>", among(SENSE_SHAPES))
    .option("--origin <origin>", among(ORIGINS))
    .option("--fault <code>", among(["any", ...FAULT_CODES]))
    .option("--lacking <what>", among(LACKS))
    .option("--min-uses <n>", "those whose words the chosen corpora use at least so often")
    .option("--max-uses <n>", "and at most so often")
    .option("--changed-by <name>", "those that this person has changed")
    .option("--since <day>", "those changed on or after a day, such as 2026-03-31, or 7d for seven days ago")
    .option("--until <day>", "those changed on or before a day")
    .addOption(new Option("--sort <column>", "the order of the list").choices(SORTS).default("word"))
    .option("--reverse", "the other way round")
    .action(action(list));
  const change = (usage: string, description: string): Command =>
    changeOptions(senses.command(usage).description(description)).option("--all", "every sense, without a filter");
  change("set <field> <value>", `give them one value in a field: ${among(BULK_FIELDS)}`).action(
    changing(({ args: [field, value] }) => ({ action: "set", field, value })),
  );
  change("replace-concept <old> <new>", "put one concept in the place of another in their meanings").action(
    changing(({ args: [from, to] }) => ({ action: "replace-concept", from, to })),
  );
  change("replace-role <old> <new>", "put one role in the place of another in their meanings")
    .option("--of <concept>", "only in the frames of this concept")
    .action(changing(({ args: [from, to], options: { of } }) => ({ action: "replace-role", from, to, of })));
  change("retire", "take them out of the lexicon").action(changing(() => ({ action: "retire" })));
  senses.command("retired").description("list the retired senses, each as it last was").action(action(retired));
  senses.command("restore <id>").description("bring one retired sense back").action(action(restore));
}

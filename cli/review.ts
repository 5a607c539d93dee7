import { type Command, Option } from "commander";
import { UserError } from "../common/errors.js";
import { counted } from "../common/wording.js";
import { rescoreQueue } from "../experience/queue.js";
import { learnedIn } from "../experience/style.js";
import { describeAddition, statedValue } from "../lexicon/attribute.js";
import { parseSense } from "../lexicon/sense.js";
import { agreementOf } from "../review/agreement.js";
import { decisionShownTo } from "../review/blind.js";
import { CAUSES, reasonFor } from "../review/causes.js";
import { decide, setPolicy, VERDICTS, type Verdict } from "../review/decisions.js";
import { type Entry, entryOfSense, getEntry } from "../review/entries.js";
import { type Decision, history } from "../review/history.js";
import { countEntries, isTeamQueue, QUEUES, type Queue, reviewPage } from "../review/queue.js";
import { type Move, movesOfEntry } from "../review/rescored.js";
import { knownAs } from "../review/reviewers.js";
import { openReviewOf } from "../review/reviews.js";
import { policyOf } from "../review/rules.js";
import type { Policy } from "../review/standing.js";
import { undo } from "../review/undo.js";
import type { Database } from "../storage/database.js";
import type { Workspace } from "../workspace.js";
import { action, type Context, say, wholeNumber } from "./context.js";

const reviewerOf = async (workspace: Workspace): Promise<string> => knownAs(workspace.db, await workspace.reviewer());

function entryId(db: Database, name: string): number {
  const entry = /^\d+$/.test(name) ? getEntry(db, Number(name)) : entryOfSense(db, name);
  if (!entry) throw new UserError(`There is no learned entry ${name}. \`lexwright review list\` shows them.`);
  return entry.id;
}

const decisionLine = ({ id, at, who, action, isCut, entries, revised, reason, undone_by }: Decision): string =>
  [
    id,
    at,
    who,
    action,
    `${[...entries.map(({ pattern }) => pattern), ...revised.map((it) => it.id)].join(", ")}${isCut ? ", …" : ""}`,
    reason,
    undone_by ? "(undone)" : "",
  ]
    .join("\t")
    .trim();

function meaningText({ concept, proposes, body }: Entry): string {
  const { addition, newConcept } = body.PROVENANCE;
  if (newConcept) return `${concept} (new, a kind of ${newConcept.parent})`;
  if (addition) return describeAddition(concept, addition);
  const meant = `${concept} ${statedValue(parseSense(body)) ?? ""}`.trim();
  return proposes === "opposite" ? `${meant} (opposite of its seed)` : meant;
}

function entryLine(entry: Entry & { moves: Move[] }): string {
  const { id, sense, pattern, seed, score, moves } = entry;
  const moved = moves.map(({ text, shift }) => `${shift < 0 ? "lowered" : "raised"}: ${text}`);
  return [id, sense ?? "-", pattern, meaningText(entry), seed, score?.toFixed(2) ?? "not validated", ...moved].join(
    "\t",
  );
}

async function listEntries({ workspace, options, print }: Context<{ status: Queue; limit: number }>): Promise<void> {
  const { db, memory } = workspace;
  await rescoreQueue(db, learnedIn(db, await memory.read()).style);
  // A status lists what is so in the lexicon. The other queues are each reviewer's own.
  const reviewer = isTeamQueue(options.status) ? await reviewerOf(workspace) : undefined;
  const page = reviewPage(db, { status: options.status, sort: "score", reviewer }, options.limit);
  const entries = page.map((entry) => ({ ...entry, moves: movesOfEntry(db, entry.id) }));
  const narrower = options.status === "pending" ? countEntries(db, { status: "narrower", sort: "score" }) : 0;
  print(
    entries.map(({ id, sense, pattern, concept, seed, score, status, moves, body }) => ({
      id,
      sense,
      pattern,
      concept,
      seed,
      score,
      status,
      moves,
      body,
    })),
    entries.length ? entries.map(entryLine) : `No entry is ${options.status}.`,
  );
  if (narrower) say(`--status narrower lists ${counted(narrower, "more entry", "more entries")} to review.`);
}

type DecideContext = Context<{ reason?: string; cause?: string }, [string[]]>;

async function decideOn({ workspace, options, args: [names], print }: DecideContext, verdict: Verdict): Promise<void> {
  const { db, lexicon } = workspace;
  const seen = names.map((name) => ({ id: entryId(db, name) }));
  const decision = decide(lexicon, await workspace.reviewer(), verdict, seen, reasonFor(options.cause, options.reason));
  const open = seen.flatMap(({ id }) => {
    const need = openReviewOf(db, id)?.need;
    const wanted =
      need === "disputed"
        ? "Another reviewer disagrees; the next verdict settles it."
        : "It waits for a second review.";
    return need ? [`"${getEntry(db, id).pattern}" is pending. ${wanted}`] : [];
  });
  print({ decision }, [`Done, as decision ${decision}.`, ...open]);
}

async function showRules({ workspace, options, print }: Context<Partial<Policy>>): Promise<void> {
  const old = policyOf(workspace.db);
  const policy = { approvals: options.approvals ?? old.approvals, sample: options.sample ?? old.sample };
  setPolicy(workspace.lexicon, policy, await workspace.reviewer());
  print(
    policy,
    `An entry needs ${counted(policy.approvals, "approval")}, and ${policy.sample}% of decisions get a blind second review.`,
  );
}

async function showAgreement({ workspace, print }: Context<object>): Promise<void> {
  const { reviewers, pairs } = agreementOf(workspace.db, await reviewerOf(workspace));
  const lines = [
    ...reviewers.map(
      ({ who, approved, rejected, seconds }) =>
        `${who}: ${approved} approved, ${rejected} rejected${seconds === undefined ? "" : `, ${seconds.toFixed(1)} s a decision`}`,
    ),
    ...pairs.map(
      ({ first, second, entries, agreed, blind, kappa }) =>
        `${first} and ${second}: agreed on ${agreed} of ${entries}, kappa ${kappa?.toFixed(2) ?? "undefined"} over ${counted(blind, "blind review")}`,
    ),
  ];
  print({ reviewers, pairs }, lines.length ? lines : "Nothing has been reviewed yet.");
}

export function reviewCommand(program: Command): void {
  const review = program.command("review").description("decide on learned entries without the pages");
  review
    .command("list", { isDefault: true })
    .description("entries, highest score first")
    .addOption(new Option("--status <status>", "which").choices(QUEUES).default("pending"))
    .option("--limit <n>", "how many", wholeNumber, 100)
    .action(action(listEntries));
  for (const verdict of VERDICTS) {
    const command = review
      .command(`${verdict} <entries...>`)
      .description(`${verdict} entries${verdict === "restore" ? " to pending" : ""}, by number or sense`)
      .option("--reason <text>", "why")
      .action(action((context: DecideContext) => decideOn(context, verdict)));
    if (verdict === "reject")
      command.addOption(new Option("--cause <name>", "one of the set reasons").choices(CAUSES.map(({ name }) => name)));
  }
  review
    .command("rules")
    .description("show or change what the workspace asks of its reviewers")
    .option("--approvals <n>", "how many people must approve an entry: 1 or 2", wholeNumber)
    .option("--sample <percent>", "how many decisions get a blind second review", wholeNumber)
    .action(action(showRules));
  review
    .command("agreement")
    .description("each reviewer's decisions and speed, and how far they agree")
    .action(action(showAgreement));
  review
    .command("undo")
    .description("take a decision back")
    .argument("[decision]", "its number (default: your own latest)", wholeNumber)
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
      action(async ({ workspace, options, print }: Context<{ limit: number }>) => {
        const [{ db }, who] = [workspace, await reviewerOf(workspace)];
        const decisions = history(db, options.limit).map((decision) => decisionShownTo(db, who, decision));
        print(decisions, decisions.map(decisionLine));
      }),
    );
}

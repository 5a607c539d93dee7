// Takes the verdicts and edits of a reviewer's spreadsheet, all or none, as one decision.
import { isDeepStrictEqual } from "node:util";
import { UserError } from "../common/errors.js";
import { counted } from "../common/wording.js";
import { DESCRIBING, type Description, describe, type ReviewRow, stampOf } from "../formats/review-sheet.js";
import { plainCell } from "../formats/sheet.js";
import { applyFields } from "../lexicon/editing/apply.js";
import { parseSense } from "../lexicon/sense.js";
import type { Lexicon } from "../lexicon/store/lexicon.js";
import type { Database } from "../storage/database.js";
import { type MarkedChange, recordDecision } from "./decisions.js";
import { changesFor } from "./edit.js";
import { type Entry, entryOfSense, inUse } from "./entries.js";
import { knownAs } from "./reviewers.js";
import { entryStanding, type Mark, openReviewOf } from "./reviews.js";

export interface RowProblem {
  row: number;
  sense: string;
  /** A stale row is about an entry that has changed since the export. */
  kind: "stale" | "bad";
  message: string;
}

export interface SheetReport {
  /** Null where the sheet asked for nothing new. */
  decision: number | null;
  rows: number;
  approved: number;
  rejected: number;
  edited: number;
}

const PROBLEMS_NAMED = 50;

export class RefusedSheet extends UserError {
  constructor(readonly problems: RowProblem[]) {
    const more = problems.length - PROBLEMS_NAMED;
    const lines = [
      `Nothing was imported, since ${counted(problems.length, "row")} cannot be taken. Mend or delete ${problems.length > 1 ? "them" : "it"}, and import the file again.`,
      ...problems
        .slice(0, PROBLEMS_NAMED)
        .map(({ row, sense, kind, message }) => `Row ${row}${sense && ` (${sense})`} is ${kind}: ${message}`),
      ...(more > 0 ? [`And ${counted(more, "more row")}.`] : []),
    ];
    super(lines.join("\n"), problems.every(({ kind }) => kind === "stale") ? 409 : 422);
  }
}

class StaleRow extends UserError {}

/** What one row asks for. */
interface Request {
  row: ReviewRow;
  entry: Entry;
  change: MarkedChange;
  isEdit: boolean;
}

const STATUS_AFTER = { approve: "approved", reject: "rejected" };

function markOf({ cells: { verdict = "", reason = "" } }: ReviewRow): Mark | undefined {
  if (/^approved?$/i.test(verdict)) return { verdict: "approve", reason };
  if (/^reject(ed)?$/i.test(verdict)) return { verdict: "reject", reason };
  if (verdict)
    throw new UserError(`The verdict is "${verdict.slice(0, 40)}". Write approve or reject, or leave it empty.`);
  if (reason) throw new UserError("It has a reason but no verdict. Write approve or reject, or empty the reason.");
  return undefined;
}

/** Whether a verdict would add nothing, as when a file is imported twice. */
function isGiven(db: Database, who: string, { id, status }: Entry, { verdict }: Mark): boolean {
  const { need, reviews } = entryStanding(db, id);
  if (!need) return status === STATUS_AFTER[verdict];
  return (
    need === "second-review" && reviews.some((given) => given.who === knownAs(db, who) && given.verdict === verdict)
  );
}

/** A colleague's verdict leaves a row fresh while the entry still needs a second one. */
function requireFresh(db: Database, { stamp }: ReviewRow, entry: Entry, now: Description, isEdit: boolean): void {
  const need = openReviewOf(db, entry.id)?.need;
  if (!stamp && isEdit)
    throw new UserError("It differs from the entry, and without its version cell it may just be old. Export again.");
  if (need === "disputed")
    throw new StaleRow("Its reviewers disagree. Settle that in Review, where both sides are shown.");
  if (stamp && stamp.sense !== stampOf(entry, now).sense)
    throw new StaleRow("The entry was edited after the export. Export again to see it as it is now.");
  if (need !== "second-review" && (stamp?.status ?? "pending") !== entry.status)
    throw new StaleRow(`The entry is ${entry.status} by now. Export again, or change that in Review.`);
}

/** The fields of the entry's form that some edited cells stand for. */
function fieldsFor(edits: Partial<Description>): object {
  const { meaning, status, addition, separable, "parent of new concept": parent, ...plain } = edits;
  if (meaning !== undefined)
    throw new UserError("The meaning cell is not read back. Change the concept, or edit the entry in Review.");
  if (status !== undefined) throw new UserError("The status cell is not read back. Use the verdict column.");
  const [property = "", ...filler] = addition?.split(/\s+/) ?? [];
  return {
    ...plain,
    ...(separable !== undefined && { separable: separable.toLowerCase() || "unknown" }),
    ...(addition !== undefined && { property, filler: filler.join(" ") }),
    ...(parent !== undefined && { parent }),
  };
}

/** A no-break space or a tab in place of a space is no edit. */
const spaced = (cell: string): string => plainCell(cell).replace(/[^\S\n]+/g, " ");

/** The cells that the reviewer changed, and that the entry does not have yet. */
function editsIn({ cells, stamp }: ReviewRow, entry: Entry, now: Description): Partial<Description> {
  const current = stampOf(entry, now);
  const typed = { ...now, ...cells };
  if (stamp?.cells === stampOf(entry, typed).cells) return {};
  // The status follows the verdicts, and the meaning in words the other cells and the ontology. So an old row has old ones.
  const wasWordedSo = stamp?.cells === stampOf(entry, { ...now, status: typed.status, meaning: typed.meaning }).cells;
  const isOld = { status: typed.status === stamp?.status, meaning: wasWordedSo || stamp?.sense !== current.sense };
  const differing = DESCRIBING.filter((column) => spaced(typed[column]) !== spaced(now[column]));
  const edited = differing.filter(
    (column) => !(column === "status" || column === "meaning") || (stamp && !isOld[column]),
  );
  return Object.fromEntries(edited.map((column) => [column, typed[column]]));
}

function entryOf(db: Database, { cells: { sense = "", verdict }, stamp }: ReviewRow): Entry | undefined {
  const entry = entryOfSense(db, sense);
  // A row of notes or totals asks for nothing.
  if (entry || !(verdict || stamp)) return entry;
  if (!sense) throw new UserError("Its sense cell is empty.");
  throw stamp
    ? new StaleRow("No entry has this number any more. Export again.")
    : new UserError("No entry has this sense number.");
}

/** The change that some edits make, unless they only spell what the entry has in another way. */
function editOf(lexicon: Lexicon, { status, body }: Entry, edits: Partial<Description>): MarkedChange | undefined {
  const sense = parseSense(body);
  const edited = applyFields(lexicon.ontology, sense, fieldsFor(edits)).json;
  if (isDeepStrictEqual(edited, body)) return undefined;
  if (!inUse(status)) throw new StaleRow(`The entry is ${status} by now. Restore it in Review to edit it.`);
  return changesFor(lexicon, edited, sense)[0];
}

function requestOf(lexicon: Lexicon, who: string, row: ReviewRow): Request | undefined {
  const { db } = lexicon;
  const [mark, entry] = [markOf(row), entryOf(db, row)];
  if (!entry) return undefined;
  const now = describe(lexicon.ontology, entry);
  const edits = editsIn(row, entry, now);
  const hasEdits = Object.keys(edits).length > 0;
  const isNewVerdict = !!mark && !isGiven(db, who, entry, mark);
  if (!hasEdits && !isNewVerdict) return undefined;
  requireFresh(db, row, entry, now, hasEdits);
  const edit = editOf(lexicon, entry, edits);
  if (!edit && !isNewVerdict) return undefined;
  const { id, status, reason, body } = entry;
  const change = edit ?? { kind: "entry", id, status, reason, body };
  return { row, entry, isEdit: !!edit, change: mark ? { ...change, mark } : change };
}

/** Does one row's work, and notes its problem if it has one. */
function noting<T>(problems: RowProblem[], { number, cells }: ReviewRow, work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    const message = error.message.replace(/ Nothing was saved\.$/, "");
    problems.push({
      row: number,
      sense: cells.sense ?? "",
      kind: error instanceof StaleRow ? "stale" : "bad",
      message,
    });
    return undefined;
  }
}

function requestsIn(lexicon: Lexicon, who: string, rows: ReviewRow[], problems: RowProblem[]): Request[] {
  const requests = new Map<number, Request>();
  for (const row of rows)
    noting(problems, row, () => {
      const request = requestOf(lexicon, who, row);
      const earlier = request && requests.get(request.entry.id);
      if (earlier && !isDeepStrictEqual(earlier.change, request.change))
        throw new UserError(`Row ${earlier.row.number} says something else about this entry. Keep one of them.`);
      if (request && !earlier) requests.set(request.entry.id, request);
    });
  // A rejection comes first, since an edit may take over the words and meaning of the rejected entry.
  const rejects = ({ change }: Request): number => Number(change.mark?.verdict === "reject");
  return [...requests.values()].sort((a, b) => rejects(b) - rejects(a));
}

function record(lexicon: Lexicon, who: string, requests: Request[]): number {
  const action = requests.some(({ isEdit }) => isEdit) ? "edit and review" : "review";
  return recordDecision(
    lexicon,
    { who, action },
    requests.map(({ change }) => change),
  );
}

/** A decision stops at its first fault. The rows are then tried one by one, so that each shows its own. */
function recordOrRefuse(lexicon: Lexicon, who: string, requests: Request[], problems: RowProblem[]): number | null {
  let refusal: UserError | undefined;
  try {
    if (problems.length === 0) return requests.length > 0 ? record(lexicon, who, requests) : null;
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    refusal = error;
  }
  for (const request of requests) noting(problems, request.row, () => record(lexicon, who, [request]));
  throw problems.length > 0 ? new RefusedSheet(problems.sort((a, b) => a.row - b.row)) : refusal;
}

export function importSheet(lexicon: Lexicon, who: string, rows: ReviewRow[]): SheetReport {
  return lexicon.transaction(() => {
    const problems: RowProblem[] = [];
    const requests = requestsIn(lexicon, who, rows, problems);
    const count = (verdict: string): number =>
      requests.filter(({ row, change }) => change.mark?.verdict === verdict && row.cells.verdict).length;
    return {
      decision: recordOrRefuse(lexicon, who, requests, problems),
      rows: rows.length,
      approved: count("approve"),
      rejected: count("reject"),
      edited: requests.filter(({ isEdit }) => isEdit).length,
    };
  });
}

/** "3 approvals, 1 rejection and 2 edits" */
export const sheetInWords = ({ approved, rejected, edited }: SheetReport): string =>
  `${counted(approved, "approval")}, ${counted(rejected, "rejection")} and ${counted(edited, "edit")}`;

import { uniqueBy } from "../common/collections.js";
import { UserError } from "../common/errors.js";
import { isSameJson } from "../common/json.js";
import type { Lexicon } from "../lexicon/store/lexicon.js";
import type { Database } from "../storage/database.js";
import { isHiddenFrom } from "./blind.js";
import type { Change, EntryChange } from "./change-kinds.js";
import { type AddedFault, applyChange, currentState, refuseFaults, requireReadable } from "./changes.js";
import { type Entry, getEntry } from "./entries.js";
import { type Act, actionOf, changesSince, insertChange, insertDecision } from "./history.js";
import { knownAs } from "./reviewers.js";
import {
  afterNewRules,
  changesWhatWasJudged,
  entryStanding,
  insertReview,
  insertVersion,
  JUDGING,
  type Mark,
  updateNeed,
} from "./reviews.js";
import { checkPolicy, insertRules, policyInWords, policyOf, RULES_ACTION } from "./rules.js";
import { type NewVersion, type Policy, stateFrom, unreviewed } from "./standing.js";

/** An entry as the engineer saw it. With a version, a decision fails if the entry has changed since. */
export interface Seen {
  id: number;
  version?: number;
}

/** A mark is the verdict that comes with a change to an entry. */
export type MarkedChange = Change & { mark?: Mark };

export const VERDICTS = ["approve", "reject", "restore"] as const;
export type Verdict = (typeof VERDICTS)[number];

const MAX_REASON = 1000;

/**
 * Whoever decides on an entry in dispute has seen both sides, and so has the last word. Nobody is credited with a version
 * that they have not seen, so to edit an approved entry is to approve it.
 */
function withVerdict(db: Database, change: MarkedChange): MarkedChange {
  if (change.kind !== "entry") return change;
  const { status, body } = getEntry(db, change.id);
  if (change.mark) {
    const settles = change.mark.settles ?? entryStanding(db, change.id).need === "disputed";
    const canBeBlind = !settles && status === "pending" && isSameJson(body, change.body);
    return { ...change, mark: { canBeBlind, ...change.mark, settles } };
  }
  const isEditOfApproved = status === "approved" && change.status === status && changesWhatWasJudged(body, change.body);
  return isEditOfApproved ? { ...change, mark: { verdict: "approve" } } : change;
}

/** Records a change's verdict, and gives its entry the state that follows from all of them. */
function reviewed(db: Database, decision: number, who: string, { mark, ...change }: MarkedChange): Change {
  if (change.kind !== "entry") return change;
  if (mark) insertReview(db, decision, change.id, who, mark);
  return { ...change, ...stateFrom(change, entryStanding(db, change.id)) };
}

/** Whether a change makes a new version of an entry, and of which kind. */
function versionKind(action: string, before: EntryChange, asked: MarkedChange): NewVersion["kind"] | undefined {
  if (asked.kind !== "entry" || action === "undo" || action === RULES_ACTION) return undefined;
  const setsStatus = action === "restore" || asked.status !== before.status;
  if (!setsStatus && !changesWhatWasJudged(before.body, asked.body)) return undefined;
  if (asked.status === "approved" && !asked.mark) return "approved";
  return setsStatus ? "reset" : "edit";
}

/** Makes one change of a decision, and stores the thing's states before and after it. */
export function recordChange<T>(lexicon: Lexicon, decision: number, change: MarkedChange, apply: () => T): T {
  const { db } = lexicon;
  const before = currentState(lexicon, change);
  const kind = before.kind === "entry" && versionKind(actionOf(db, decision), before, change);
  if (kind) insertVersion(db, before.id, { kind, decision });
  const result = apply();
  insertChange(db, decision, before, currentState(lexicon, change));
  if (before.kind === "entry") updateNeed(db, before.id);
  return result;
}

/**
 * The one way in which a person changes anything: all or none, on record, and with an undo. A change that adds a fault
 * is refused, unless `excuses` lets it pass. Returns the decision's id.
 */
export function recordDecision(
  lexicon: Lexicon,
  act: Act,
  changes: MarkedChange[],
  excuses?: (fault: AddedFault) => boolean,
): number {
  const { db } = lexicon;
  if ([act, ...changes.map(({ mark }) => mark)].some((given) => (given?.reason ?? "").length > MAX_REASON))
    throw new UserError(`A reason has at most ${MAX_REASON} characters.`);
  return lexicon.transaction(() => {
    const decision = insertDecision(db, act);
    const [who, isUndo] = [knownAs(db, act.who), act.action === "undo"];
    for (const given of changes) {
      if (!isUndo) requireReadable(lexicon, given);
      const change = isUndo ? given : withVerdict(db, given);
      const apply = (): AddedFault[] => applyChange(lexicon, isUndo ? change : reviewed(db, decision, who, change));
      const faults = recordChange(lexicon, decision, change, apply);
      refuseFaults(
        lexicon,
        faults.filter((fault) => !excuses?.(fault)),
      );
    }
    return decision;
  });
}

/** Someone got to these entries first. */
export class StaleEntries extends UserError {
  constructor(readonly entries: Entry[]) {
    super(`"${entries[0]?.pattern}" has changed since this page was loaded. Nothing was saved.`, 409);
  }
}

const isAsSeen = (entry: Entry, { version }: Seen): boolean => version === undefined || version === entry.version;

/** The entry, unless it has changed since it was seen. */
export function entryAsSeen(db: Database, seen: Seen): Entry {
  const entry = getEntry(db, seen.id);
  if (!isAsSeen(entry, seen)) throw new StaleEntries([entry]);
  return entry;
}

/** Where another person's review is all that has happened since, and the entry needs a second, this is that second. */
function isSecondReview(db: Database, who: string, entry: Entry, { version = entry.version }: Seen): boolean {
  const [change, ...others] = changesSince(db, entry, version);
  const onlyReviewed = !!change && others.length === 0 && JUDGING.includes(change.decision.action);
  return onlyReviewed && isHiddenFrom(db, knownAs(db, who), entry.id);
}

function requireSome(seen: Seen[]): void {
  if (seen.length === 0) throw new UserError("No entry is selected. Tick at least one.");
}

/** Records one person's verdicts on some entries as one decision. */
export function review(lexicon: Lexicon, who: string, marked: (Seen & Mark)[]): number {
  const { db } = lexicon;
  requireSome(marked);
  return lexicon.transaction(() => {
    const items = uniqueBy(marked, ({ id }) => id).map((mark) => ({ mark, entry: getEntry(db, mark.id) }));
    const stale = items.filter(({ entry, mark }) => !isAsSeen(entry, mark) && !isSecondReview(db, who, entry, mark));
    if (stale.length) throw new StaleEntries(stale.map(({ entry }) => entry));
    const shared = (values: (string | undefined)[]) => (new Set(values).size === 1 ? values[0] : undefined);
    const action = shared(marked.map(({ verdict }) => verdict)) ?? "review";
    const changes = items.map(
      ({ entry: { id, status, reason, body }, mark }): MarkedChange => ({
        kind: "entry",
        id,
        status,
        reason,
        body,
        mark,
      }),
    );
    return recordDecision(lexicon, { who, action, reason: shared(marked.map(({ reason }) => reason)) }, changes);
  });
}

/** "restore" sets an entry's reviews aside and makes it pending. It also rescues a candidate that was turned down. */
export function decide(lexicon: Lexicon, who: string, action: Verdict, seen: Seen[], reason = ""): number {
  if (action !== "restore")
    return review(
      lexicon,
      who,
      seen.map(({ id, version }) => ({ id, version, verdict: action, reason })),
    );
  requireSome(seen);
  return lexicon.transaction(() => {
    const entries = uniqueBy(seen, ({ id }) => id).map((one) => entryAsSeen(lexicon.db, one));
    const changes = entries.map((entry): Change => ({ kind: "entry", id: entry.id, ...unreviewed(entry), reason }));
    return recordDecision(lexicon, { who, action, reason }, changes);
  });
}

const REPEAT_MS = 10_000;

/** The decision that a person has just made on these very entries, as when a button was clicked twice. */
export function justDecided(db: Database, who: string, action: string, seen: Seen[]): number | undefined {
  const since = seen.map(({ id, version }) => (version ? changesSince(db, getEntry(db, id), version) : []));
  const decision = since[0]?.[0]?.decision;
  if (!decision || since.some((changes) => changes.length !== 1 || changes[0]?.decision.id !== decision.id))
    return undefined;
  const isRecent = Date.now() - Date.parse(decision.at) < REPEAT_MS;
  return isRecent && decision.who === knownAs(db, who) && decision.action === action ? decision.id : undefined;
}

/** Changes the rules, and approves what they release. Returns the decision's id, unless they were so already. */
export function setPolicy(lexicon: Lexicon, policy: Policy, who = ""): number | undefined {
  const { db } = lexicon;
  checkPolicy(policy);
  return lexicon.transaction(() => {
    const [old, now] = [policyInWords(policyOf(db)), policyInWords(policy)];
    if (old === now) return undefined;
    const decision = insertDecision(db, { who, action: RULES_ACTION, reason: `${now}, in place of ${old}` });
    insertRules(db, decision, policy);
    for (const change of afterNewRules(db)) recordChange(lexicon, decision, change, () => applyChange(lexicon, change));
    return decision;
  });
}

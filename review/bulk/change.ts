// One change to all the senses that a filter finds. It is previewed, is one decision, and has one undo.
import { digest, groupBy } from "../../common/collections.js";
import { UserError } from "../../common/errors.js";
import { isSameJson } from "../../common/json.js";
import { counted } from "../../common/wording.js";
import { checkSense, faultsHadBy } from "../../lexicon/checks.js";
import type { LabSense } from "../../lexicon/lab-sense.js";
import { parseSense, type Sense, wordsOfSense } from "../../lexicon/sense.js";
import type { StoredFault } from "../../lexicon/store/faults.js";
import type { Lexicon } from "../../lexicon/store/lexicon.js";
import { savingTogether } from "../../lexicon/store/revisions.js";
import { type MarkedChange, recordDecision } from "../decisions.js";
import { changesFor, requireZones } from "../edit.js";
import { type Entry, entriesNumbered, entryOfSense } from "../entries.js";
import { countOpenFaults } from "../faults/dismissals.js";
import { entryStanding } from "../reviews.js";
import { differences, type FieldDifference } from "../sharing/differences.js";
import type { SenseFilter } from "../table/filter.js";
import { findSenseIds } from "../table/find.js";
import { type BulkEdit, type Editing, editingOf } from "./edits.js";

/** More than the lab's whole lexicon. Nobody else can save while a decision is made. */
const MAX_SENSES = 20_000;

export interface BulkRequest {
  filter: SenseFilter;
  edit: BulkEdit;
  reason?: string;
}

export interface SenseEdit {
  sense: Sense;
  /** Null for a sense that is retired. */
  after: LabSense | null;
}

export interface BulkReport {
  /** Null for a preview. */
  decision: number | null;
  /** In words: "replace role THEME with PATH". */
  what: string;
  found: number;
  changed: SenseEdit[];
  /** The senses that cannot take the change, and stay as they are. */
  refused: { id: string; why: string }[];
  faultsCleared: number;
  /** The entries that had a verdict, and wait for review again. */
  reopened: number;
  /** Names exactly these changes, so that a save can be told from one that was not previewed. */
  version: string;
}

/** What an edit changes. A frame or a slot that only has another name is shown as that name. */
export function differencesIn({ sense, after }: SenseEdit): FieldDifference[] {
  const all = after ? differences(sense.json, after) : [];
  const split = ({ field }: FieldDifference): string[] => /^(.*) › (.*)$/.exec(field)?.slice(1) ?? [field];
  const isRenaming = (old: FieldDifference, now: FieldDifference): boolean =>
    !old.after && !now.before && old.before === now.after && split(old)[0] === split(now)[0];
  return all
    .filter((now) => !all.some((old) => isRenaming(old, now)))
    .map((old) => {
      const now = all.find((other) => isRenaming(old, other));
      const [field = "", before = ""] = split(old);
      return now ? { field, before, after: split(now)[1] ?? "" } : old;
    });
}

type Plan = Pick<BulkReport, "found" | "changed" | "refused">;

/** Refuses what the editor would, as far as one sense by itself can tell. `claimed` has the entries' new words and meanings. */
function requireSound(lexicon: Lexicon, before: Sense, body: LabSense, claimed: Map<string, string>): void {
  requireZones(body, before);
  const after = parseSense(body);
  const isInherited = faultsHadBy(lexicon.ontology, before);
  const added = checkSense(lexicon.ontology, after).find((fault) => !isInherited(fault));
  if (added) throw new UserError(added.message);
  if (after.meaning.key === before.meaning.key) return;
  const [words, key] = [wordsOfSense(after), after.meaning.key];
  const twin = claimed.get(`${key} ${words}`) ?? lexicon.twinOf(words, key, after.id);
  if (twin && entryOfSense(lexicon.db, before.id))
    throw new UserError(`${twin} already has its words and its meaning.`);
  claimed.set(`${key} ${words}`, after.id);
}

function planned(lexicon: Lexicon, filter: SenseFilter, { edit }: Editing): Plan {
  const ids = findSenseIds(lexicon, filter);
  if (ids.length > MAX_SENSES)
    throw new UserError(
      `One decision takes at most 20,000 senses, and this finds ${ids.length.toLocaleString("en")}. Narrow the filter.`,
      413,
    );
  const plan: Plan = { found: ids.length, changed: [], refused: [] };
  const claimed = new Map<string, string>();
  for (const id of ids) {
    const sense = lexicon.get(id);
    try {
      const after = edit(sense);
      if (isSameJson(after, sense.json)) continue;
      if (after) requireSound(lexicon, sense, after, claimed);
      plan.changed.push({ sense, after });
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      plan.refused.push({ id, why: error.message.replace(" Nothing was saved.", "") });
    }
  }
  return plan;
}

/** A learned sense is retired by rejecting its entry, so that it is not proposed again. */
function changesOf(lexicon: Lexicon, { sense, after }: SenseEdit, reason: string): MarkedChange[] {
  if (after) return changesFor(lexicon, after, sense);
  const entry = entryOfSense(lexicon.db, sense.id);
  if (!entry) return [{ kind: "sense", id: sense.id, body: null }];
  const { id, status, body } = entry;
  return [{ kind: "entry", id, status, reason, body, mark: { verdict: "reject", reason, settles: true } }];
}

/** Two senses may be duplicates only once both have changed, so that is found by making the change. */
class Duplicates extends Error {
  constructor(readonly faults: StoredFault[]) {
    super();
  }
}

function record(lexicon: Lexicon, who: string, editing: Editing, changed: SenseEdit[], reason = ""): number {
  const act = { who, action: editing.action, reason: [editing.subject, reason].filter(Boolean).join(": ") };
  const changes = changed.flatMap((one) => changesOf(lexicon, one, reason));
  let decision = 0;
  const faults = savingTogether(lexicon, () => {
    decision = recordDecision(lexicon, act, changes);
  });
  if (faults.length > 0) throw new Duplicates(faults);
  return decision;
}

/** Records as much of a plan as adds no fault, and lists the rest as refused. */
function recordSound(
  lexicon: Lexicon,
  plan: Plan,
  save: (changed: SenseEdit[]) => number,
): Plan & { decision: number | null } {
  if (plan.changed.length === 0) return { ...plan, decision: null };
  try {
    return { ...plan, decision: lexicon.transaction(() => save(plan.changed)) };
  } catch (error) {
    if (!(error instanceof Duplicates)) throw error;
    const faults = groupBy(error.faults, ({ id }) => id);
    const changed = plan.changed.filter(({ sense }) => !faults.has(sense.id));
    const refused = plan.changed.flatMap(({ sense: { id } }) => {
      const why = faults.get(id)?.[0]?.message;
      return why ? [{ id, why }] : [];
    });
    const [first] = error.faults;
    if (refused.length === 0) throw new UserError(`${first?.id}: ${first?.message} Nothing was saved.`);
    return recordSound(lexicon, { ...plan, changed, refused: [...plan.refused, ...refused] }, save);
  }
}

function carryOut(lexicon: Lexicon, who: string, { filter, edit, reason }: BulkRequest): BulkReport {
  const editing = editingOf(lexicon, edit);
  const faultsBefore = countOpenFaults(lexicon.db);
  const plan = planned(lexicon, filter, editing);
  const reviewed = plan.changed.flatMap(({ sense, after }) => {
    const entry = after && entryOfSense(lexicon.db, sense.id);
    return entry && (entry.status === "approved" || entryStanding(lexicon.db, entry.id).need === "second-review")
      ? entry.id
      : [];
  });
  const done = recordSound(lexicon, plan, (changed) => record(lexicon, who, editing, changed, reason));
  const isReopened = ({ id, status }: Entry): boolean =>
    status === "pending" && entryStanding(lexicon.db, id).version === done.decision;
  return {
    ...done,
    what: `${editing.action} ${editing.subject}`.trim(),
    faultsCleared: faultsBefore - countOpenFaults(lexicon.db),
    reopened: entriesNumbered(lexicon.db, reviewed).filter(isReopened).length,
    version: digest([done.changed.map(({ sense, after }) => [sense.json, after]), done.refused.map(({ id }) => id)]),
  };
}

/** It meets the same checks as the change itself, and is taken back. */
export const previewChange = (lexicon: Lexicon, request: BulkRequest): BulkReport => ({
  ...lexicon.tryOut(() => carryOut(lexicon, "", request)),
  decision: null,
});

export interface BulkOptions {
  /** That of the preview which the person saw. */
  version?: string;
  /** Change the others where some senses cannot take the change. */
  skipRefused?: boolean;
}

export function changeSenses(
  lexicon: Lexicon,
  who: string,
  request: BulkRequest,
  options: BulkOptions = {},
): BulkReport {
  return lexicon.transaction(() => {
    const report = carryOut(lexicon, who, request);
    const [first] = report.refused;
    if (options.version && options.version !== report.version)
      throw new UserError(
        "The senses have changed since the preview, so nothing was saved. Look at the new preview.",
        409,
      );
    if (first && !options.skipRefused)
      throw new UserError(
        `${counted(report.refused.length, "sense")} cannot take the change, such as ${first.id}: ${first.why} Nothing was saved. ` +
          "Narrow the filter, or skip the refused ones (--skip-refused).",
      );
    return report;
  });
}

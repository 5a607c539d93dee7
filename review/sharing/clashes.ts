// A clash is raised by an import, and lasts until a person chooses.
import { UserError } from "../../common/errors.js";
import {
  agree,
  isSameVersion,
  keyOf,
  type Thing,
  type Version,
  WHOLE,
  withFieldsOf,
} from "../../lexicon/merge/fields.js";
import { type Clash, clashOf, listClashes } from "../../lexicon/store/clashes.js";
import type { Lexicon } from "../../lexicon/store/lexicon.js";
import { versionWithCurrentNames } from "../../lexicon/store/renamings.js";
import { currentVersion, revisionOf } from "../../lexicon/store/revisions.js";
import { conceptName } from "../../ontology/concept.js";
import type { Database } from "../../storage/database.js";
import type { Change } from "../change-kinds.js";
import { requireVersion, versionOf } from "../edit.js";
import { entryOfSense } from "../entries.js";
import { insertDecision } from "../history.js";
import { applyChanges, changesTo, hierarchyFaultAfter } from "./apply.js";
import { differences, type FieldDifference } from "./differences.js";
import type { Step } from "./step.js";

export const SIDES = ["mine", "imported"] as const;

/** A new clash joins the one that is open. Of a field that is in both, the newer imported value counts. */
function joined(open: Clash | null, { clashing, rival = null }: Step): Clash {
  const earlier = open?.fields.filter((field) => !clashing.includes(field)) ?? [];
  const fields = [...earlier, ...clashing];
  if (fields.includes(WHOLE)) return { theirs: rival, fields: [WHOLE] };
  return { theirs: withFieldsOf(rival, open?.theirs ?? null, earlier), fields };
}

export function clashChanges(db: Database, step: Step): Change[] {
  if (step.clashing.length === 0) return [];
  const open = clashOf(db, step);
  const body = joined(open, step);
  return isSameVersion(open, body) ? [] : [{ kind: "clash", id: keyOf(step), body }];
}

export interface OpenClash extends Thing {
  mine: Version;
  imported: Version;
  /** The fields that both sides changed. None where one side lacks the thing, or the two are unrelated. */
  fields: string[];
  /** What the thing becomes if the imported side is chosen, and how that differs from `mine`. */
  ifImported: Version;
  differences: FieldDifference[];
  /** What a form carries, so that nobody chooses between versions that they have not seen. */
  version: string;
}

export const openClashes = (db: Database, limit?: number, offset?: number): OpenClash[] =>
  listClashes(db, limit, offset).map(({ kind, id, theirs, fields }) => {
    const mine = currentVersion(db, { kind, id });
    const ifImported = withFieldsOf(mine, theirs, fields);
    return {
      ...{ kind, id, mine, imported: theirs, ifImported, fields: fields.filter((field) => field !== WHOLE) },
      differences: mine && theirs ? differences(mine, ifImported) : [],
      version: versionOf([mine, { theirs, fields }]),
    };
  });

/** The clashed sense or concept that a typed name stands for. */
export function clashNamed(lexicon: Lexicon, typed: string): Thing {
  const concept = { kind: "concept", id: conceptName(typed.trim()) } as const;
  return clashOf(lexicon.db, concept) ? concept : { kind: "sense", id: lexicon.idFor(typed) };
}

/** Settles the fields that both the engineer and an import changed. The other fields stay as they are merged. */
export function chooseVersion(
  lexicon: Lexicon,
  who: string,
  thing: Thing,
  side: (typeof SIDES)[number],
  seen?: string,
): number {
  const { db } = lexicon;
  return lexicon.transaction(() => {
    const clash = clashOf(db, thing);
    if (!clash) throw new UserError(`${thing.id} has no two versions to choose between.`, 409);
    const mine = currentVersion(db, thing);
    requireVersion(thing.id, [mine, clash], seen);
    const theirs = versionWithCurrentNames(lexicon, thing.kind, clash.theirs);
    const body = withFieldsOf(mine, theirs, side === "mine" ? [] : clash.fields);
    const entry = thing.kind === "sense" ? entryOfSense(db, thing.id) : undefined;
    // Where an edit has already made the two agree, the choice rests on that edit, which is then undone only after it.
    const takesTheirs = clash.fields.every((field) => agree(body, theirs, field));
    const confirming = takesTheirs && !entry ? [revisionOf(thing, body)] : [];
    const changes = isSameVersion(mine, body) ? confirming : changesTo(lexicon, [{ ...thing, body, mine, entry }]);
    const action = side === "mine" ? "keep own version" : "take imported version";
    const fault = hierarchyFaultAfter(lexicon.ontology, changes);
    if (fault) throw new UserError(`${fault.concept}: ${fault.problem}. Change its parents first.`);
    // An import may bring faults, so choosing its version may too.
    const decision = insertDecision(db, { who, action });
    applyChanges(lexicon, decision, [...changes, { kind: "clash", id: keyOf(thing), body: null }]);
    return decision;
  });
}

// Faults, grouped by what causes them.
import { digest, groupBy, unique, uniqueBy } from "../../common/collections.js";
import { UserError } from "../../common/errors.js";
import type { StoredFault } from "../../lexicon/store/faults.js";
import type { Database } from "../../storage/database.js";
import { openFaults } from "./dismissals.js";

export type Cause =
  | { kind: "missing"; concept: string }
  | { kind: "role"; concept: string; role: string }
  | { kind: "property"; property: string }
  | { kind: "duplicate"; ids: [string, string] }
  | { kind: "unused"; place: string }
  | { kind: "other" };

export interface FaultGroup {
  /** Names the group in an address or a command: "missing:ENTREAT", "role:LIVE:EXPERIENCER". */
  key: string;
  cause: Cause;
  message: string;
  codes: string[];
  faults: StoredFault[];
  /** The senses and concepts that have them. */
  things: Pick<StoredFault, "kind" | "id">[];
}

type Named = Pick<FaultGroup, "key" | "cause" | "message">;

/** Reads the messages of lexicon/checks.ts. Any other is a cause of its own. */
function namedCause({ id, code, message }: StoredFault): Named {
  const [, missing] = /^The ontology has no concept (.+)\.$/.exec(message) ?? [];
  if (missing) return { key: `missing:${missing}`, cause: { kind: "missing", concept: missing }, message };
  const [, property] = /^The ontology has no property (.+)\.$/.exec(message) ?? [];
  if (property) return { key: `property:${property}`, cause: { kind: "property", property }, message };
  const [, concept, role] = /^(.+) has no role (.+)\.$/.exec(message) ?? [];
  if (concept && role) return { key: `role:${concept}:${role}`, cause: { kind: "role", concept, role }, message };
  const [, twin] = /^(.+) already has its words and its meaning\.$/.exec(message) ?? [];
  if (twin) {
    const ids: [string, string] = id < twin ? [id, twin] : [twin, id];
    const both = `${ids.join(" and ")} have the same words and meaning.`;
    return { key: `duplicate:${ids.join(":")}`, cause: { kind: "duplicate", ids }, message: both };
  }
  const [, place] = /^The (subject|object|place [XYZ]), \S+ is unbound in the meaning/.exec(message) ?? [];
  if (place)
    return {
      key: `unused:${place.replace("place ", "")}`,
      cause: { kind: "unused", place },
      message: `The ${place} has no role in the meaning.`,
    };
  return { key: `${code}:${digest(message).slice(0, 6)}`, cause: { kind: "other" }, message };
}

/** The groups of the faults that are not dismissed, the largest first. */
export function faultGroups(db: Database): FaultGroup[] {
  const named = openFaults(db).map((fault) => ({ fault, ...namedCause(fault) }));
  const byKey = groupBy(named, ({ key }) => key);
  return uniqueBy(named, ({ key }) => key)
    .map(({ key, cause, message }): FaultGroup => {
      const faults = byKey.get(key)?.map(({ fault }) => fault) ?? [];
      const things = uniqueBy(faults, ({ kind, id }) => `${kind} ${id}`).map(({ kind, id }) => ({ kind, id }));
      return { key, cause, message, codes: unique(faults.map(({ code }) => code)), faults, things };
    })
    .sort((a, b) => b.faults.length - a.faults.length || (a.key < b.key ? -1 : 1));
}

/** Names the faults that a group has now. */
export const versionOfGroup = ({ faults }: FaultGroup): string => digest(faults);

/** With a version, it is refused if the group is no longer as it was shown. */
export function groupCalled(db: Database, key: string, version?: string): FaultGroup {
  const group = faultGroups(db).find((one) => one.key.toLowerCase() === key.trim().toLowerCase());
  if (!group)
    throw new UserError(`No fault has the cause "${key}" now. The list of faults has those that are left.`, 404);
  if (version && version !== versionOfGroup(group))
    throw new UserError("These faults have changed since you saw them, so nothing was saved. Look at them again.", 409);
  return group;
}

/** The group that one fault of a sense or a concept is in. */
export function groupOfFault(db: Database, id: string, message: string): FaultGroup {
  const fault = openFaults(db).find((one) => one.id === id && one.message === message);
  return groupCalled(db, fault ? namedCause(fault).key : message);
}

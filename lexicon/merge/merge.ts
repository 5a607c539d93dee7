// The one merge of the workspace's version of a thing with a folder's. Imports and exports both use it.
import type { Json } from "../lab-sense.js";
import {
  agree,
  differingFields,
  fieldsIn,
  mergeVersions,
  type Version,
  valueIn,
  WHOLE,
  withFieldsOf,
} from "./fields.js";
import { isLearnedVersion, RECORDS } from "./identity.js";
import { fingerprint, type Past, type Reversal } from "./past.js";

export interface Merged {
  body: Version;
  /** The fields that the other side has changed. */
  news: string[];
  /** Those of them that were changed here too. `body` has the workspace's values for these. */
  clashing: string[];
  /** The other side has a version that the workspace has left behind. */
  isOlder: boolean;
}

export interface Sides {
  mine: Version;
  theirs: Version;
  past: Past;
  /** The other side's reversals for this thing that the workspace has not met before. */
  reversals: Reversal[];
  /** The fields of an open clash. Nothing is taken in these until a person has chosen. */
  disputed: string[];
  /** An older value is taken too, in place of one that was not made here. */
  takesOlder?: boolean;
}

/** A reversal to a value that the workspace never had tells it nothing: that value is plain news. */
const reversalOf = ({ reversals, theirs, past }: Sides, field: string): Reversal | undefined =>
  reversals.find(
    (one) => one.field === field && one.value === fingerprint(theirs, field) && past.hasHad(theirs, field),
  );

function isAsHeld({ past, theirs }: Sides, field: string): boolean {
  const held = past.heldFor(field);
  return held !== undefined && agree(held, theirs, field);
}

/** A value that the workspace has had before is old news, unless there is a sign that it was put back on purpose. */
function isNews(sides: Sides, field: string): boolean {
  const { mine, theirs, past, takesOlder } = sides;
  if (reversalOf(sides, field)) return true;
  if (isAsHeld(sides, field)) return false;
  if (!past.hasHad(theirs, field)) return true;
  // A folder that brought someone's change may also withdraw it.
  const held = past.heldFor(field);
  if (past.place.isWhole && held !== undefined && past.cameIn(held, field)) return true;
  return !!takesOlder && past.cameIn(mine, field);
}

/** Whether the other side can change a field without losing what was done here. */
function givesWay(sides: Sides, field: string): boolean {
  const { mine, past, disputed } = sides;
  if (disputed.includes(field) || disputed.includes(WHOLE)) return false;
  const reversal = reversalOf(sides, field);
  if (reversal?.replaces === fingerprint(mine, field) && past.isLatest(mine, field)) return true;
  // To go back from a value that has left by another way is a change too, though the other side never had that value from here.
  if (!past.cameIn(mine, field))
    return reversal?.replaces !== null && isAncestor(sides, field) && !past.wentBackTo(mine, field);
  // A part may have been made without sight of a change in the shared folder, which the next export would overwrite.
  const held = past.heldFor(field);
  const hasSeenIt = held !== undefined && agree(held, mine, field);
  const latest = past.latestNews(field);
  const removesItUnchanged = !sides.theirs && latest?.news?.includes(WHOLE);
  return past.place.isWhole || hasSeenIt || !latest?.isShared || !!removesItUnchanged;
}

function isAncestor({ mine, past }: Sides, field: string): boolean {
  const ancestor = past.ancestor(field);
  return ancestor !== undefined && agree(ancestor, mine, field);
}

/** Whether a change that has been outside the workspace is missing on the other side. */
const isBehind = (sides: Sides, field: string): boolean =>
  !isAsHeld(sides, field) && sides.past.hasHad(sides.mine, field);

function mergeRemoval(sides: Sides): Merged {
  const { mine, past } = sides;
  if (!isNews(sides, WHOLE)) return { body: mine, news: [], clashing: [], isOlder: isBehind(sides, WHOLE) };
  const isUntouched = fieldsIn(mine, past.held ?? null).every((field) => givesWay(sides, field));
  const goes = isUntouched && givesWay(sides, WHOLE);
  return { body: goes ? null : mine, news: [WHOLE], clashing: goes ? [] : [WHOLE], isOlder: false };
}

function mergeArrival(sides: Sides): Merged {
  const { theirs, past } = sides;
  const [isNew, changed] = [isNews(sides, WHOLE), fieldsIn(theirs).filter((field) => isNews(sides, field))];
  if (!isNew && changed.length === 0) return { body: null, news: [], clashing: [], isOlder: isBehind(sides, WHOLE) };
  const comes = isNew && sides.disputed.length === 0 && givesWay(sides, WHOLE);
  const news = [WHOLE, ...fieldsIn(theirs, ...past.versions)];
  return { body: comes ? theirs : null, news, clashing: comes ? [] : [WHOLE], isOlder: false };
}

/** Who learned and approved an entry is no matter for a clash: the other side's record counts, and so does an approval. */
function withRecords({ mine, theirs, past }: Sides, body: Version, fields: string[]): Version {
  const provenance = (version: Version = null): Version => Object(valueIn(version, "PROVENANCE"));
  const merged = mergeVersions(provenance(past.ancestor("PROVENANCE")), provenance(theirs), provenance(mine));
  return withFieldsOf(body, { PROVENANCE: merged.body }, fields);
}

/** The fields in which the two sides have changed different parts, each with both changes. */
function jointFields({ mine, theirs, past, disputed }: Sides, fields: string[]): Json {
  const joint = fields.flatMap((field) => {
    const ancestor = past.ancestor(field);
    if (!ancestor || disputed.length > 0) return [];
    const { body, clashing } = mergeVersions(ancestor, mine, theirs);
    // Where one side agrees with the ancestor, that was only a guess, and nothing says which value is the later.
    const isJoint = !clashing.includes(field) && !agree(ancestor, mine, field) && !agree(ancestor, theirs, field);
    return isJoint ? [[field, valueIn(body, field)]] : [];
  });
  return Object.fromEntries(joint);
}

function mergeFields(sides: Sides): Merged {
  const { mine, theirs } = sides;
  const differing = differingFields(mine, theirs);
  const news = differing.filter((field) => isNews(sides, field));
  const taken = news.filter((field) => givesWay(sides, field));
  const contested = news.filter((field) => !taken.includes(field));
  const isEntry = [mine, theirs].every(isLearnedVersion);
  const records = isEntry ? contested.filter((field) => RECORDS.includes(field)) : [];
  const values = jointFields(sides, contested);
  const joint = Object.keys(values);
  return {
    body: withFieldsOf(withRecords(sides, withFieldsOf(mine, theirs, taken), records), values, joint),
    news,
    clashing: contested.filter((field) => ![...records, ...joint].includes(field)),
    isOlder: differing.some((field) => !news.includes(field) && isBehind(sides, field)),
  };
}

export function merge(sides: Sides): Merged {
  if (sides.mine && sides.theirs) return mergeFields(sides);
  if (sides.theirs) return mergeArrival(sides);
  return sides.mine ? mergeRemoval(sides) : { body: null, news: [], clashing: [], isOlder: false };
}

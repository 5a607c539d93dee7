// Merges some files with the workspace, on paper. An import saves the result, and an export writes it.
import { groupBy, uniqueBy } from "../../common/collections.js";
import { reversalsIn } from "../../formats/reversals.js";
import type { Knowledge } from "../../lexicon/knowledge.js";
import type { LabSense } from "../../lexicon/lab-sense.js";
import { type Thing, thingOf, type Version, WHOLE } from "../../lexicon/merge/fields.js";
import { asKnown } from "../../lexicon/merge/identity.js";
import { type Merged, merge, type Sides } from "../../lexicon/merge/merge.js";
import { Past, type Place } from "../../lexicon/merge/past.js";
import { importedFile } from "../../lexicon/store/base.js";
import { clashOf } from "../../lexicon/store/clashes.js";
import type { Lexicon } from "../../lexicon/store/lexicon.js";
import { currentVersion } from "../../lexicon/store/revisions.js";
import { holdingOf, pastOf } from "../../lexicon/store/sightings.js";
import type { Database } from "../../storage/database.js";
import { wasDecided } from "../history.js";
import { keepNeededConcepts } from "./needed-concepts.js";
import { ownSenses, type Pair, pairSenses, type Signs } from "./numbers.js";
import { alikeButForNames, followRenamings } from "./renamings.js";
import { rewritesIn } from "./rewrites.js";
import { renumbered, type Side, type Step } from "./step.js";

export const placeOf = (db: Database, { folder = "" }: Knowledge, isWhole: boolean): Place => ({
  folder,
  isWhole,
  wasWhole: holdingOf(db, folder) === "whole",
});

export const sideOf = (lexicon: Lexicon, place: Place): Side => ({
  lexicon,
  versionOf: (thing) => currentVersion(lexicon.db, thing),
  pastOf: (thing) => pastOf(lexicon.db, thing, place),
  seesEveryEntry: true,
});

const unchanged = (body: Version): Merged => ({ body, news: [], clashing: [], isOlder: false });

type Merger = (key: string, sides: Pick<Sides, "mine" | "theirs" | "past">) => Merged;

function mergePair({ lexicon }: Side, { own, theirs, isUnrelated }: Pair, mergeWith: Merger, place: Place): Merged {
  if (!theirs) return unchanged(own?.body ?? null);
  const past = own && !isUnrelated ? own.past : Past.startingWith(null, { ...place, wasWhole: false });
  // Where a colleague has found the same expression, a candidate that nobody here has looked at gives way.
  const yields = isUnrelated && own?.entry?.status === "pending" && !wasDecided(lexicon.db, own.entry.id);
  const mine = yields ? null : (own?.body ?? null);
  const merged = mergeWith(theirs.SENSE, { mine, theirs: renumbered(theirs, own?.id ?? theirs.SENSE), past });
  // With no version in common, the merge cannot tell that the sense was rejected or retired here.
  const wasRemovedHere = own?.entry?.status === "rejected" || (isUnrelated && !own?.body);
  const overrules = wasRemovedHere && merged.body && past.versions.length === 0;
  return overrules ? { ...merged, body: null, clashing: [WHOLE] } : merged;
}

function senseSteps(
  side: Side,
  versions: Map<string, Version>,
  allIds: Set<string>,
  mergeWith: Merger,
  signs: Signs,
): Step[] {
  const ownAt = ownSenses(side);
  const read = new Map(
    [...versions].map(([id, sense]) => [id, sense && asKnown(sense as LabSense, ownAt(id).body, ownAt(id).past)]),
  );
  const stepAt = (id: string, merged: Merged): Step => {
    const { body: mine, past } = ownAt(id);
    return { kind: "sense", id, mine, past, theirs: read.get(id), rival: read.get(id), ...merged };
  };
  const pairStep = (pair: Pair): Step => {
    const { id, own, theirs } = pair;
    const merged = mergePair(side, pair, mergeWith, ownAt(id).past.place);
    const isNewlyElsewhere = theirs && theirs.SENSE !== id && !ownAt(theirs.SENSE).past.hasSeen(theirs);
    return {
      ...stepAt(id, { ...merged, body: renumbered(merged.body, id) }),
      rival: theirs && renumbered(theirs, id),
      entry: own?.entry,
      moved: own?.id === id ? undefined : own,
      theirNumber: isNewlyElsewhere ? theirs.SENSE : undefined,
    };
  };
  /** For a sense that the files lack, or a number under which they have another sense. */
  const unpairedStep = (id: string): Step => {
    const { body: mine, past, entry } = ownAt(id);
    return { ...stepAt(id, read.get(id) ? unchanged(mine) : mergeWith(id, { mine, theirs: null, past })), entry };
  };
  const incoming = [...read.values()].filter((sense) => !!sense);
  const paired = pairSenses(side, ownAt, incoming, allIds, signs).map(pairStep);
  const vacated = paired.flatMap(({ moved }) => (moved ? stepAt(moved.id, unchanged(null)) : []));
  const settled = new Set([...paired, ...vacated].map(({ id }) => id));
  const others = [...read.keys()].filter((id) => !settled.has(id)).map(unpairedStep);
  return uniqueBy([...paired, ...vacated, ...others], ({ id }) => id);
}

/** `versions` are those of `knowledge` that need a look, by their keys. */
export function compare(side: Side, knowledge: Knowledge, versions: Map<string, Version>, takesOlder = false): Step[] {
  const notes = reversalsIn(knowledge.files);
  const unmet = notes.filter(({ path }) => !importedFile(side.lexicon.db, path));
  const reversals = groupBy(unmet, ({ key }) => key);
  const mergeWith: Merger = (key, sides) => {
    const clash = clashOf(side.lexicon.db, thingOf(key));
    return merge({ ...sides, takesOlder, reversals: reversals.get(key) ?? [], disputed: clash?.fields ?? [] });
  };
  const ofKind = (kind: Thing["kind"]) => new Map([...versions].filter(([key]) => thingOf(key).kind === kind));
  const concepts = [...ofKind("concept")].map(([key, theirs]): Step => {
    const thing = thingOf(key);
    const sides = { mine: side.versionOf(thing), theirs, past: side.pastOf(thing) };
    return { ...thing, ...sides, rival: theirs, ...mergeWith(key, sides) };
  });
  const allIds = new Set(knowledge.senses.map(({ SENSE }) => SENSE));
  const signs = { alike: alikeButForNames(side, concepts), isRewriteOf: rewritesIn(notes) };
  const senses = senseSteps(side, ofKind("sense"), allIds, mergeWith, signs);
  const { steps, rename } = followRenamings(side, [...concepts, ...senses]);
  keepNeededConcepts(side, steps, rename);
  return steps;
}

// What an export has to say to a folder: the merged version of each thing, and what the workspace must remember.
import { digest, uniqueBy } from "../../common/collections.js";
import { UserError } from "../../common/errors.js";
import { usualPath } from "../../formats/leia-write.js";
import type { Knowledge } from "../../lexicon/knowledge.js";
import type { LabSense } from "../../lexicon/lab-sense.js";
import { agree, fieldsIn, isSameVersion, keyOf, type Thing, type Version, WHOLE } from "../../lexicon/merge/fields.js";
import { isLearnedVersion } from "../../lexicon/merge/identity.js";
import { fingerprint, type Past, type Place, type Reversal } from "../../lexicon/merge/past.js";
import { clashOf } from "../../lexicon/store/clashes.js";
import type { Lexicon } from "../../lexicon/store/lexicon.js";
import { currentVersion, revisedThings } from "../../lexicon/store/revisions.js";
import { isSighted, pastOf, sightedThings } from "../../lexicon/store/sightings.js";
import type { Database } from "../../storage/database.js";
import { pendingSenses } from "../entries.js";
import { pendingConcepts } from "../new-concepts.js";
import { hierarchyFaultAfter } from "./apply.js";
import { compare } from "./compare.js";
import { versionsToCompare } from "./extent.js";
import type { Side, Step } from "./step.js";

/** A thing that the workspace or the folder has changed. */
export interface Outgoing extends Thing {
  /** What the folder is to have. */
  body: Version;
  /** The workspace's own part in that. The two will have it in common. */
  mine: Version;
  /** What the folder has now. Undefined where it does not say. */
  theirs?: Version;
  past: Past;
  /** It is left out only because nobody has approved it yet. */
  isHeldBack?: boolean;
  /** The folder has a version that the workspace has left behind. */
  isOlder?: boolean;
}

const isPending = (body: Version): boolean => isLearnedVersion(body) && !!(body as LabSense).LEARNED;

/** Without `learned`, a pending entry that has never left the workspace is not there at all. */
function exportSide(lexicon: Lexicon, place: Place, learned: boolean): Side & { things: Thing[] } {
  const { db } = lexicon;
  const proposed = learned ? pendingConcepts(lexicon) : new Map();
  const pending = new Set(learned ? [] : pendingSenses(db));
  const revised = revisedThings(db);
  const hidden = new Set(
    revised.filter((thing) => pending.has(keyOf(thing)) && !thing.wasThere && !isSighted(db, thing)).map(keyOf),
  );
  const things = [
    ...revised,
    ...sightedThings(db),
    ...[...pending].map((id): Thing => ({ kind: "sense", id })),
    ...[...proposed.keys()].map((id): Thing => ({ kind: "concept", id })),
  ];
  return {
    lexicon,
    things: uniqueBy(things, keyOf).filter((thing) => !hidden.has(keyOf(thing))),
    versionOf: (thing) =>
      hidden.has(keyOf(thing))
        ? null
        : (currentVersion(db, thing) ?? (thing.kind === "concept" ? proposed.get(thing.id) : null) ?? null),
    pastOf: (thing) => pastOf(db, thing, place),
    seesEveryEntry: false,
  };
}

/** A pending entry leaves the folder again, unless somebody else has had a hand in it there. */
function isHeldBack({ body, theirs = null, past }: Outgoing, news: string[]): boolean {
  const isShared = news.length > 0 || !!past.original || past.sightings.some((sighting) => sighting.news?.length);
  return isPending(body) && !(theirs && isShared);
}

const inFields = (fields: string[]): string => (fields.includes(WHOLE) ? "" : `, in ${fields.join(" and ")}`);

/** Why a step cannot be written without a person's word, if it cannot. */
function obstacleIn(db: Database, step: Step, out: Outgoing): string | undefined {
  const { id, theirs = null, moved, theirNumber, clashing } = step;
  if (moved || theirNumber) return `${theirNumber ?? moved?.id} is numbered otherwise there, or is another sense`;
  if (clashing.length > 0) return `${id} was changed both there and here${inFields(clashing)}`;
  const open = step.theirs === undefined ? null : clashOf(db, step);
  const overwrites = (field: string): boolean =>
    agree(theirs, open?.theirs ?? null, field) &&
    !(field === WHOLE ? isSameVersion(out.body, theirs) : agree(out.body, theirs, field));
  return open?.fields.some(overwrites) ? `${id} has a clash that nobody has settled` : undefined;
}

const OBSTACLES_NAMED = 20;

export function refuseExport(obstacles: string[], remedy: string): void {
  if (obstacles.length === 0) return;
  const more = obstacles.length > OBSTACLES_NAMED ? [`and ${obstacles.length - OBSTACLES_NAMED} more`] : [];
  const lines = [...obstacles.slice(0, OBSTACLES_NAMED), ...more].map((line) => `  ${line}`);
  throw new UserError(["Nothing was written, because of these files:", ...lines, remedy].join("\n"), 409);
}

/** Merges the workspace's changes with the folder's, or refuses. */
export function outgoing(lexicon: Lexicon, there: Knowledge, place: Place, learned: boolean): Outgoing[] {
  const side = exportSide(lexicon, place, learned);
  const steps = compare(side, there, versionsToCompare(lexicon, there, place.isWhole));
  const paths = new Map([...(there.contents ?? [])].flatMap(([path, { keys }]) => keys.map((key) => [key, path])));
  const heldBack = (out: Outgoing, news: string[] = []): Outgoing =>
    !learned && isHeldBack(out, news) ? { ...out, body: null, mine: null, isHeldBack: true } : out;

  const obstacles: string[] = [];
  const merged = steps.map((step) => {
    const { kind, id, body, mine, theirs, past, news, isOlder } = step;
    const out = heldBack({ kind, id, body, mine, theirs, past, isOlder }, news);
    const obstacle = obstacleIn(lexicon.db, step, out);
    if (obstacle) obstacles.push(`${paths.get(step.theirNumber ?? keyOf(step)) ?? usualPath(step)}: ${obstacle}`);
    return out;
  });
  refuseExport(
    [...new Set(obstacles)],
    "Import that folder, settle any clash that `lexwright import clashes` then lists, and export again.",
  );
  const fault = hierarchyFaultAfter(lexicon.ontology, steps);
  if (fault)
    refuseExport(
      [`${usualPath({ kind: "concept", id: fault.concept })}: ${fault.problem}`],
      "Your concepts and the folder's do not fit together. Change the parents here or there, and export again.",
    );
  const stepped = new Set(steps.map(keyOf));
  const others = side.things.filter((thing) => !stepped.has(keyOf(thing)));
  return [
    ...merged,
    ...others.map(({ kind, id }) => {
      const mine = side.versionOf({ kind, id });
      return heldBack({ kind, id, body: mine, mine, past: side.pastOf({ kind, id }) });
    }),
  ];
}

/**
 * The reversals that keep colleagues from taking a thing's version for old news. Those who follow the folder need none
 * for a change of the engineer's own that is withdrawn, since they saw the folder bring it.
 */
export function reversalsOf(db: Database, out: Outgoing, isFollowed: boolean): Reversal[] {
  const { mine, body, theirs, past } = out;
  // While a clash is open, nobody has chosen to go back from the other side's version.
  if ((out.isHeldBack && !theirs) || clashOf(db, out)) return [];
  // Whoever learned a sense has been without it, even if this workspace had it from the start.
  const [first] = past.sightings;
  const removesEntry = !mine && isLearnedVersion(first.body) && !past.cameIn(null, WHOLE);
  return (mine ? [WHOLE, ...fieldsIn(mine, ...past.versions)] : [WHOLE]).flatMap((field) => {
    const way = past.wayBack(mine, field, theirs) ?? (removesEntry ? { from: first, was: "theirs" } : undefined);
    if (!way || !agree(mine, body, field) || (way.was === "own" && isFollowed)) return [];
    const replaces = way.was === "old" ? null : fingerprint(way.from.body, field);
    return [
      { key: keyOf(out), field, value: fingerprint(mine, field), replaces, turn: digest([db.path, way.from.number]) },
    ];
  });
}

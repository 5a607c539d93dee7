// Which of the workspace's senses each incoming sense is, and who keeps a number that two senses have.
import { digest, remembered } from "../../common/collections.js";
import { compareIds, isLearned, type LabSense, type LearnedSense } from "../../lexicon/lab-sense.js";
import { isSameVersion, type Version, WHOLE } from "../../lexicon/merge/fields.js";
import {
  areAlike,
  areTwins,
  differOnlyInNumber,
  hasSameOrigin,
  haveSameZones,
  isCorrection,
} from "../../lexicon/merge/identity.js";
import type { Past } from "../../lexicon/merge/past.js";
import { entryOfSense, nextSenseId, numberedEntries } from "../entries.js";
import type { Own, Side } from "./step.js";

/** A sense that will have a number. It is the workspace's, the other side's, or one that both have. */
export interface Pair {
  id: string;
  own?: Own;
  theirs?: LabSense;
  /** Both have it, but neither got it from the other. */
  isUnrelated?: boolean;
}

export function ownSenses(side: Side): (id: string) => Own {
  const known = new Map<string, Own>();
  return (id) =>
    remembered(known, id, () => {
      const thing = { kind: "sense", id } as const;
      const [body, past] = [side.versionOf(thing) as LabSense | null, side.pastOf(thing)];
      const isSeen = side.seesEveryEntry || body || past.versions.length > 0;
      const entry = isSeen ? entryOfSense(side.lexicon.db, id) : undefined;
      return { id, body, past, entry, latest: body ?? entry?.body ?? (past.versions.at(-1) as LabSense | undefined) };
    });
}

/** Whether there can be no doubt that an incoming sense is the one under its number. */
function isSurely({ latest, past }: Own, theirs: LabSense): boolean {
  if (!latest) return false;
  if (isLearned(latest) || isLearned(theirs)) return hasSameOrigin(latest, theirs);
  return !!past.original || isSameVersion(latest, theirs);
}

/** What speaks for an incoming sense being one of the workspace's. */
export interface Signs {
  alike(own: Version, theirs: LabSense): boolean;
  isRewriteOf(theirs: LabSense, past: Past): boolean;
}

type Relation = "same" | "unrelated" | "other";

function relationOfEntries(latest: LearnedSense, theirs: LearnedSense, past: Past): Relation {
  if (areTwins(latest, theirs)) return past.held ? "same" : "unrelated";
  // An edit of its pattern leaves a clone that was made by hand nothing to be known by but its seed.
  const isEdited = !latest.PROVENANCE.learnedAt && latest.PROVENANCE.seed === theirs.PROVENANCE.seed;
  const wasHad = past.held || past.versions.some((one) => hasSameOrigin(one as LabSense, theirs));
  return isEdited && wasHad ? "same" : "other";
}

/** A sense that was written by hand carries no mark of its origin, so its text must tell. */
function relationOfWritten(latest: LabSense, theirs: LabSense, past: Past, { alike, isRewriteOf }: Signs): Relation {
  if (isRewriteOf(theirs, past)) return "same";
  // Someone may have given the number to a new sense after this one left the folder. That must not swallow an edit.
  if (past.held) return alike(past.held, theirs) || isSameVersion(past.held, latest) ? "same" : "other";
  if (past.cameIn(latest, WHOLE)) return alike(latest, theirs) ? "same" : "other";
  // It can have reached a folder that never had it only by way of a colleague.
  if (past.wasNeverThere) return haveSameZones(latest, theirs) ? "unrelated" : "other";
  if (isCorrection(latest, theirs)) return "same";
  return areAlike(latest, theirs) ? "unrelated" : "other";
}

/** How an incoming sense stands to the one under its number, where it is not some other sense of the workspace's. */
function relationOf({ latest, past }: Own, theirs: LabSense, signs: Signs): Relation {
  if (!latest) return "other";
  if (past.hasSeen(theirs)) return "same";
  if (isLearned(latest) && isLearned(theirs)) return relationOfEntries(latest, theirs, past);
  if (past.versions.length === 0) return "other";
  if (isLearned(latest) || isLearned(theirs)) return !past.wasNeverThere && areTwins(latest, theirs) ? "same" : "other";
  return relationOfWritten(latest, theirs, past, signs);
}

/** The workspace's sense that an incoming one is, under another number. */
function counterpartOf(
  { lexicon }: Side,
  ownAt: (id: string) => Own,
  theirs: LabSense,
  isFree: (id: string) => boolean,
  isDisplaced: (id: string) => boolean,
  { isRewriteOf }: Signs,
): Pair | undefined {
  const ids = isLearned(theirs)
    ? numberedEntries(lexicon.db, theirs.WORD).flatMap(({ sense }) => sense ?? [])
    : lexicon.everyIdOf(theirs.WORD);
  const others = ids.filter((id) => id !== theirs.SENSE && isFree(id)).map(ownAt);
  if (isLearned(theirs)) {
    const same = others.find(({ entry }) => entry && hasSameOrigin(entry.body, theirs));
    const own = same ?? others.find(({ entry }) => entry && areTwins(entry.body, theirs));
    return own && { id: own.id, own, theirs, isUnrelated: !same };
  }
  const forms = [theirs, ownAt(theirs.SENSE).past.held].filter((form) => !!form);
  const isForm = (version: Version): boolean => forms.some((form) => differOnlyInNumber(version, form));
  const own = others.find(
    ({ body, past }) =>
      body && !past.original && ([body, ...past.versionsSinceArrival].some(isForm) || isRewriteOf(theirs, past)),
  );
  if (own) return { id: own.id, own, theirs };
  // A colleague who gave it another number may have edited it too.
  const edited = others.find(
    ({ id, body, past }) =>
      body && !past.original && past.versions.length > 0 && isDisplaced(id) && haveSameZones(body, theirs),
  );
  return edited && { id: edited.id, own: edited, theirs, isUnrelated: !isCorrection(edited.body, theirs) };
}

const inUse = (own: Own): Own | undefined => (own.body || own.entry ? own : undefined);

/**
 * The number that more people know stays. Where only parts have been exchanged, both sides must come to the same answer,
 * so the senses' own text decides.
 */
function keepsNumber(theirs: LabSense, here: Own, counterpart?: Own): boolean {
  const rival = inUse(here);
  if (counterpart && here.past.hasSeen(theirs)) return false;
  if (rival?.body && rival.past.original && !rival.entry) return false;
  const shared = [rival, counterpart].filter((own) => own?.body && own.past.versions.length > 0) as Own[];
  if (shared.length === 0 || here.past.place.isWhole) return true;
  if (rival && !!rival.entry !== isLearned(theirs)) return !!rival.entry;
  if (shared.some(({ past }) => past.original || past.sightings.some(({ isShared, body }) => isShared && body)))
    return false;
  return rival ? digest(theirs) < digest(rival.body) : compareIds(theirs.SENSE, counterpart?.id ?? "") < 0;
}

/** Pairs the incoming senses with the workspace's. It also gives new numbers to those that lose theirs. */
export function pairSenses(
  side: Side,
  ownAt: (id: string) => Own,
  incoming: LabSense[],
  allIds: Set<string>,
  signs: Signs,
): Pair[] {
  const sure = incoming.filter((theirs) => isSurely(ownAt(theirs.SENSE), theirs));
  const pairs = sure.map((theirs): Pair => ({ id: theirs.SENSE, own: ownAt(theirs.SENSE), theirs }));
  const paired = new Set(pairs.map(({ id }) => id));
  const doubtful = new Set(incoming.map(({ SENSE }) => SENSE).filter((id) => !paired.has(id)));
  const isFree = (id: string): boolean => !paired.has(id) && (doubtful.has(id) || !allIds.has(id));
  const byId = new Map(incoming.map((theirs) => [theirs.SENSE, theirs]));
  const isDisplaced = (id: string): boolean => byId.has(id) && !areAlike(ownAt(id).body, byId.get(id) ?? null);

  const strangers: (Pair & { theirs: LabSense })[] = [];
  const leftOver = incoming.filter((theirs) => {
    const pair = doubtful.has(theirs.SENSE) && counterpartOf(side, ownAt, theirs, isFree, isDisplaced, signs);
    if (pair) paired.add(pair.id);
    if (pair) strangers.push({ ...pair, theirs });
    return doubtful.has(theirs.SENSE) && !pair;
  });
  for (const theirs of leftOver) {
    const own = ownAt(theirs.SENSE);
    const relation = paired.has(own.id) ? "other" : relationOf(own, theirs, signs);
    if (relation === "other") strangers.push({ id: "", theirs });
    else pairs.push({ id: own.id, own, theirs, isUnrelated: relation === "unrelated" });
  }
  return [...pairs, ...numbered(side, ownAt, strangers, allIds)];
}

/** Numbers the senses that came under a number which is free here, or which another sense has. */
function numbered(
  side: Side,
  ownAt: (id: string) => Own,
  strangers: (Pair & { theirs: LabSense })[],
  allIds: Set<string>,
): Pair[] {
  const winners = new Set(strangers.filter(({ theirs, own }) => keepsNumber(theirs, ownAt(theirs.SENSE), own)));
  const won = new Set([...winners].map(({ theirs }) => theirs.SENSE));
  const reserved = [...allIds];
  const fresh = ({ WORD, CAT }: LabSense): string => {
    const id = nextSenseId(side.lexicon, WORD, CAT.toUpperCase(), reserved);
    reserved.push(id);
    return id;
  };
  const counterparts = new Set(strangers.map(({ own }) => own?.id));
  const displaced = [...won].flatMap((id) => (counterparts.has(id) ? [] : (inUse(ownAt(id)) ?? [])));
  const idFor = (pair: Pair & { theirs: LabSense }): string => {
    if (winners.has(pair)) return pair.theirs.SENSE;
    return pair.own && !won.has(pair.own.id) ? pair.own.id : fresh(pair.theirs);
  };
  return [
    ...displaced.flatMap((own) => (own.latest ? [{ id: fresh(own.latest), own }] : [])),
    ...strangers.map((pair) => ({ ...pair, id: idFor(pair) })),
  ];
}

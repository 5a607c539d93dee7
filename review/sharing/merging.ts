// The plan of an import that is a version of the workspace's own lexicon, or of a part of it.

import { isProperty } from "../../formats/leia-read.js";
import type { Knowledge } from "../../lexicon/knowledge.js";
import { isSameVersion, keyOf } from "../../lexicon/merge/fields.js";
import type { Place, Sighting } from "../../lexicon/merge/past.js";
import { moveBase, replacedLexicon } from "../../lexicon/store/base.js";
import type { Lexicon } from "../../lexicon/store/lexicon.js";
import { addSighting, holdingOf, noteFolder } from "../../lexicon/store/sightings.js";
import type { Database } from "../../storage/database.js";
import { succeed } from "../concept-changes.js";
import { latestStanding } from "../history.js";
import { applyChanges, changesTo, hierarchyFaultAfter } from "./apply.js";
import { clashChanges } from "./clashes.js";
import { compare, placeOf, sideOf } from "./compare.js";
import { isWholeImport, versionsToCompare } from "./extent.js";
import { newBase } from "./new-base.js";
import { type Plan, refuseHierarchy } from "./plan.js";
import { hasEffect, isRenumbered, renumbered, type Step } from "./step.js";
import { differencesIn, noticesOf, tally } from "./summary.js";

/** An import that removes more senses than this, or more concepts, needs consent. */
const FEW = 5;

/** Notes what the other side has. A sense that moves takes the versions that it has had along. */
function noteStep(db: Database, step: Step, decision: number | null): void {
  const { id, theirs, rival, news, moved, past } = step;
  const { folder } = past.place;
  const note = (sighting: Omit<Sighting, "number">): void => addSighting(db, step, sighting, decision);
  for (const sighting of moved?.past.sightings.filter(({ body }) => body) ?? [])
    note({ ...sighting, folder: "", body: renumbered(sighting.body, id) });
  const isElsewhere = rival !== undefined && !(theirs !== undefined && isSameVersion(rival, theirs));
  if (isElsewhere && news.length > 0) note({ folder: "", body: rival, news });
  if (theirs === undefined) return;
  const own = isElsewhere ? [] : news;
  const isKnown = folder ? past.isHeld(theirs) : past.hasSeen(theirs);
  if (own.length > 0 || !isKnown) note({ folder, body: theirs, news: own });
}

function noteSteps(db: Database, steps: Step[], { folder, isWhole }: Place, decision?: number): void {
  for (const step of steps) {
    const belongsToDecision = hasEffect(step) || step.news.length > 0 || step.theirNumber;
    noteStep(db, step, (belongsToDecision && decision) || null);
  }
  if (holdingOf(db, folder) !== "unfinished") noteFolder(db, folder, isWhole ? "whole" : "part");
}

/** Imports are undone last first, so the latest one can answer for files that bring no news. */
function latestMerge(db: Database): number | undefined {
  const latest = latestStanding(db, "import")?.id;
  return latest && !replacedLexicon(db, latest) ? latest : undefined;
}

export function planMerge(lexicon: Lexicon, knowledge: Knowledge, takesOlder: boolean): Plan {
  const { db } = lexicon;
  const place = placeOf(db, knowledge, isWholeImport(db, knowledge));
  const versions = versionsToCompare(lexicon, knowledge, place.isWhole);
  const steps = compare(sideOf(lexicon, place), knowledge, versions, takesOlder);
  const effective = steps.filter(hasEffect);
  refuseHierarchy(knowledge, hierarchyFaultAfter(lexicon.ontology, effective));
  const clashes = steps.flatMap((step) => clashChanges(db, step));
  const base = newBase(lexicon, knowledge, steps, { isWhole: place.isWhole, takesOlder });
  const properties = [...base.files.keys()].filter(isProperty);
  const counts = tally(differencesIn(effective));
  return {
    summary: {
      ...{ senses: knowledge.senses.length, concepts: knowledge.concepts.length, properties, ...counts },
      older: steps.filter(({ isOlder }) => isOlder).map(({ id }) => id),
      raised: clashes.length,
      renumbered: steps.filter(isRenumbered).length,
      clashes: steps.flatMap(noticesOf),
      replaces: false,
      needsReplace: counts.removed.senses > FEW || counts.removed.concepts > FEW,
    },
    isDecision: effective.length + clashes.length + properties.length > 0,
    keys: effective.map(keyOf),
    carryOut(decision, progress) {
      noteSteps(db, steps, place, decision);
      moveBase(db, base.files, base.versions, decision ?? latestMerge(db));
      if (decision === undefined) return;
      const changes = [...changesTo(lexicon, effective), ...clashes];
      applyChanges(lexicon, decision, changes, { changesProperties: properties.length > 0, progress });
      for (const { id: name, successor } of effective) if (successor) succeed(lexicon, { decision, name, successor });
    },
  };
}

// The plan of an import that is another lexicon, or the workspace's first. The engineer's own work is laid over it.
import { uniqueBy } from "../../common/collections.js";
import type { Knowledge } from "../../lexicon/knowledge.js";
import { isLearned } from "../../lexicon/lab-sense.js";
import { isSameVersion, keyOf, type Thing, thingOf, type Version, WHOLE } from "../../lexicon/merge/fields.js";
import { isLearnedVersion } from "../../lexicon/merge/identity.js";
import { Past } from "../../lexicon/merge/past.js";
import {
  type Edition,
  importedThings,
  installEdition,
  knowledgeState,
  shelveEdition,
  versionsIn,
} from "../../lexicon/store/base.js";
import type { Lexicon } from "../../lexicon/store/lexicon.js";
import { currentVersion, revisedThings, revisionOf, selectRevisions } from "../../lexicon/store/revisions.js";
import { noteFolder, pastOf, sightedThings } from "../../lexicon/store/sightings.js";
import { conceptName } from "../../ontology/concept.js";
import { hierarchyFault } from "../../ontology/hierarchy.js";
import type { Change } from "../change-kinds.js";
import { entriesWith } from "../entries.js";
import { latestStanding } from "../history.js";
import { saveEntry } from "../save-entry.js";
import { applyChanges, changesTo } from "./apply.js";
import { clashChanges } from "./clashes.js";
import { compare } from "./compare.js";
import { type Plan, refuseHierarchy } from "./plan.js";
import { hasEffect, isRenumbered, type Step } from "./step.js";
import { type Difference, noticesOf, tally } from "./summary.js";

const PLACE = { folder: "", isWhole: true, wasWhole: false };

type Work = Thing & { body: Version; original: Version };

/** What was made or changed here, even if it has since come back with an import, and the sense of every entry. */
function ownWork({ db }: Lexicon): Work[] {
  const entries = entriesWith(db, ["pending", "approved"]).map(
    ({ body }): Thing => ({ kind: "sense", id: body.SENSE }),
  );
  const revised = revisedThings(db);
  return uniqueBy([...entries, ...revised, ...sightedThings(db)], keyOf).flatMap(({ kind, id }) => {
    const [body, past] = [currentVersion(db, { kind, id }), pastOf(db, { kind, id }, PLACE)];
    if (isLearnedVersion(body)) return [{ kind, id, body, original: null }];
    return past.isChangedHere(body) ? [{ kind, id, body, original: past.original }] : [];
  });
}

/** An edit of the old lexicon cannot be merged with an unrelated thing that has its id, so the two clash whole. */
function editStep({ kind, id, body, original }: Work, theirs: Version): Step {
  const clashing = isSameVersion(theirs, original) || isSameVersion(theirs, body) ? [] : [WHOLE];
  const past = Past.startingWith(original, PLACE);
  return { kind, id, mine: body, theirs, rival: theirs, past, body, news: clashing, clashing, isOlder: false };
}

/** New senses of the workspace's meet the other lexicon's as they would a colleague's. */
function stepsFor(lexicon: Lexicon, knowledge: Knowledge, versions: Map<string, object>, work: Work[]): Step[] {
  const isNewSense = ({ kind, original }: Work): boolean => kind === "sense" && !original;
  const made = new Map(work.filter(isNewSense).map(({ id, body }) => [id, body]));
  const edits = new Map(work.filter((one) => !isNewSense(one)).map((one) => [keyOf(one), one]));
  const held = new Set([...made.keys(), ...entriesWith(lexicon.db, ["rejected"]).map(({ sense }) => sense)]);
  const met = knowledge.senses.filter(
    (sense) => (isLearned(sense) || held.has(sense.SENSE)) && !edits.has(sense.SENSE),
  );
  const side = {
    lexicon,
    versionOf: ({ id }: Thing) => made.get(id) ?? null,
    pastOf: () => Past.startingWith(null, PLACE),
    seesEveryEntry: true,
  };
  return [
    ...compare(side, knowledge, versionsIn({ senses: met, concepts: [] })),
    ...[...edits].map(([key, edit]) => editStep(edit, versions.get(key) ?? null)),
  ];
}

/** How the two bases differ, leaving aside what the engineer's work covers. */
function differences({ db }: Lexicon, versions: Map<string, object>, work: Work[]): Difference[] {
  const covered = new Set(work.filter(({ kind, original }) => original || kind === "concept").map(keyOf));
  const made = new Set(work.map(keyOf));
  const old = new Set(
    importedThings(db)
      .map(keyOf)
      .filter((key) => !made.has(key)),
  );
  return [...new Set([...old, ...versions.keys()])].flatMap((key) => {
    const [mine, body] = [old.has(key) ? currentVersion(db, thingOf(key)) : null, versions.get(key) ?? null];
    return covered.has(key) || isSameVersion(mine, body) ? [] : [{ ...thingOf(key), mine, body }];
  });
}

/** Installs a lexicon outside any import. Entries that runs have made meanwhile go back in, under new numbers if need be. */
export function installWithEntries(lexicon: Lexicon, edition: Edition): void {
  const entries = entriesWith(lexicon.db, ["pending", "approved"]);
  const plain = edition.knowledge.senses.filter((sense) => !isLearned(sense));
  const taken = new Set([
    ...plain.map(({ SENSE }) => SENSE),
    ...edition.own.flatMap(({ id, body }) => (body ? id : [])),
  ]);
  const staying = entries.filter(({ body }) => !taken.has(body.SENSE));
  const senses = staying.map(({ body }) => revisionOf({ kind: "sense", id: body.SENSE }, body));
  installEdition(lexicon, { ...edition, own: [...edition.own, ...senses] });
  for (const entry of entries) if (taken.has(entry.body.SENSE)) saveEntry(lexicon, entry, entry.id);
}

export function planReplacement(lexicon: Lexicon, knowledge: Knowledge): Plan {
  const { db } = lexicon;
  const parents = new Map(knowledge.concepts.map(({ name, isa }) => [conceptName(name), isa.map(conceptName)]));
  refuseHierarchy(
    knowledge,
    hierarchyFault(parents.keys(), (name) => parents.get(name)),
  );
  const [versions, work] = [versionsIn(knowledge), ownWork(lexicon)];
  const steps = stepsFor(lexicon, knowledge, versions, work);
  const { isEmpty, origin } = knowledgeState(db);
  const givesWay = isEmpty || (origin === "starter" && !latestStanding(db));

  const carryOut: Plan["carryOut"] = (decision, progress) => {
    if (decision === undefined) return installWithEntries(lexicon, { knowledge, own: [], era: 0 });
    const differing = selectRevisions(db, "WHERE kind != 'seed'").filter(({ body }) => !isLearnedVersion(body));
    shelveEdition(
      db,
      decision,
      differing.map((revision) => revisionOf(revision, revision.body)),
    );
    installEdition(lexicon, { knowledge, own: work.map((one) => revisionOf(one, one.body)), era: decision }, progress);
    noteFolder(db, knowledge.folder ?? "", "whole");
    const changes: Change[] = [
      ...changesTo(lexicon, steps.filter(hasEffect)),
      ...steps.flatMap((step) => clashChanges(db, step)),
    ];
    applyChanges(lexicon, decision, changes);
  };
  return {
    summary: {
      ...{ senses: knowledge.senses.length, concepts: knowledge.concepts.length, properties: [] },
      ...tally(differences(lexicon, versions, work)),
      raised: steps.filter(({ clashing }) => clashing.length > 0).length,
      renumbered: steps.filter(isRenumbered).length,
      ...{ older: [], clashes: steps.flatMap(noticesOf), replaces: !isEmpty, needsReplace: !givesWay },
    },
    // A new workspace's starter lexicon is nobody's decision.
    isDecision: !(isEmpty && knowledge.origin === "starter"),
    carryOut,
  };
}

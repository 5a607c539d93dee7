// One side has renamed or merged a concept, and the other has meanwhile written something with the old name.
import { uniqueBy } from "../../common/collections.js";
import { conceptsInSense, type Renaming, renamedInSense } from "../../lexicon/concept-names.js";
import type { LabSense } from "../../lexicon/lab-sense.js";
import {
  agree,
  differingFields,
  isSameVersion,
  keyOf,
  type Thing,
  type Version,
  valueIn,
} from "../../lexicon/merge/fields.js";
import { areAlike, haveSameZones, isLearnedVersion } from "../../lexicon/merge/identity.js";
import { conceptsMentioning, sensesMentioning } from "../../lexicon/store/mentions.js";
import { currentName, renamedVersion } from "../../lexicon/store/renamings.js";
import type { Ontology } from "../../ontology/ontology.js";
import { entryOfSense } from "../entries.js";
import { renaming } from "../renamed-entries.js";
import type { Side, Step } from "./step.js";

/** The senses whose meaning the other side has changed, each with the concepts that it had and has. */
function changedMeanings(ontology: Ontology, steps: Step[]) {
  return steps.flatMap(({ kind, theirs, news, past, moved }) => {
    const old = kind === "sense" && !moved && news.includes("SEM-STRUC") && past.ancestor("SEM-STRUC");
    if (!old || !theirs) return [];
    const [before, after] = [old as LabSense, theirs as LabSense];
    return [{ before, after, had: conceptsInSense(ontology, before), has: conceptsInSense(ontology, after) }];
  });
}

/** The lab's files do not say what became of a concept that they no longer have, but the senses that named it show it. */
function successorIn(
  ontology: Ontology,
  { id: name, mine }: Step,
  meanings: ReturnType<typeof changedMeanings>,
  added: Step[],
): string | undefined {
  const naming = meanings.filter(({ had }) => had.includes(name));
  const replaces = (other: string): boolean =>
    naming.every(({ has }) => has.includes(other)) &&
    naming.some(({ before, after }) =>
      agree(renamedInSense(ontology, before, renaming(name, other)), after, "SEM-STRUC"),
    );
  // Where no sense named it, a new concept with its definition and its rows is the same one.
  const twins = added.filter(({ body }) => valueIn(mine, "def") && differingFields(mine, body).join() === "name");
  const [first] = naming;
  const found = first ? first.has.filter((other) => other !== name && replaces(other)) : twins.map(({ id }) => id);
  return found.length === 1 ? found[0] : undefined;
}

/** Notes on each concept that the other side has removed which one took its place, if any did. */
function findSuccessors({ lexicon: { ontology } }: Side, steps: Step[]): Map<string, string> {
  const concepts = steps.filter(({ kind }) => kind === "concept");
  const removed = concepts.filter(({ body, mine }) => mine && !body);
  const added = concepts.filter(({ body, mine }) => body && !mine);
  const meanings = removed.length > 0 ? changedMeanings(ontology, steps) : [];
  const willExist = (name: string): boolean =>
    ontology.find(name) ? !removed.some(({ id }) => id === name) : added.some(({ id }) => id === name);
  for (const step of removed) {
    const successor = successorIn(ontology, step, meanings, added);
    if (successor && willExist(successor)) step.successor = successor;
  }
  return new Map(removed.flatMap(({ id, successor }) => (successor ? [[id, successor]] : [])));
}

/** Whether an incoming sense is like one of the workspace's, leaving aside a concept that either side has replaced. */
export function alikeButForNames({ lexicon }: Side, concepts: Step[]): (own: Version, theirs: LabSense) => boolean {
  const { ontology } = lexicon;
  const removed = new Set(concepts.filter(({ body, mine }) => mine && !body).map(({ id }) => id));
  const current = currentName(lexicon);
  return (version, theirs) => {
    if (!version || areAlike(version, theirs)) return !!version;
    const own = version as LabSense;
    const gone = conceptsInSense(ontology, own).filter((name) => removed.has(name));
    const replacements = gone.flatMap((name) =>
      conceptsInSense(ontology, theirs).map((other) => renaming(name, other)),
    );
    return [current, ...replacements].some((rename) =>
      haveSameZones(renamedInSense(ontology, own, rename), renamedInSense(ontology, theirs, rename)),
    );
  };
}

/** Steps that change nothing yet, for the workspace's own things that name a concept. */
function stepsNaming(side: Side, name: string, isRenamed: boolean): Step[] {
  const { lexicon } = side;
  const things = [
    ...sensesMentioning(lexicon, name).map((id): Thing => ({ kind: "sense", id })),
    ...conceptsMentioning(lexicon, name).map((id): Thing => ({ kind: "concept", id })),
  ];
  return things.flatMap((thing) => {
    const mine = side.versionOf(thing);
    // A new name is no new version of an entry. The import takes those along afterwards.
    if (!mine || (isRenamed && side.seesEveryEntry && isLearnedVersion(mine))) return [];
    const entry = thing.kind === "sense" ? entryOfSense(lexicon.db, thing.id) : undefined;
    return [{ ...thing, mine, body: mine, past: side.pastOf(thing), entry, news: [], clashing: [], isOlder: false }];
  });
}

/** Gives all that a merge leaves the names that its concepts then have. Returns the steps, and how names change. */
export function followRenamings(side: Side, given: Step[]): { steps: Step[]; rename: Renaming } {
  const { lexicon } = side;
  const successors = findSuccessors(side, given);
  const returning = new Set(given.flatMap(({ kind, id, body }) => (kind === "concept" && body ? id : [])));
  const ownRenaming = currentName(lexicon, returning);
  const rename: Renaming = (name) => successors.get(ownRenaming(name) ?? name) ?? ownRenaming(name);
  const own = [...successors].flatMap(([name, to]) => stepsNaming(side, name, !lexicon.ontology.find(to)));
  const steps = uniqueBy([...given, ...own], keyOf);
  for (const step of steps)
    if (successors.size > 0 || !isSameVersion(step.body, step.mine))
      step.body = renamedVersion(lexicon.ontology, step.kind, step.body, rename);
  return { steps, rename };
}

// What renaming, merging or retiring a concept would change, worked out without touching the workspace.
import { unique } from "../common/collections.js";
import { UserError } from "../common/errors.js";
import { isSameJson } from "../common/json.js";
import { counted, someOf } from "../common/wording.js";
import { renamedInConcept, renamedInSense } from "../lexicon/concept-names.js";
import { isLearned, type LearnedSense } from "../lexicon/lab-sense.js";
import { clashOf } from "../lexicon/store/clashes.js";
import type { Lexicon } from "../lexicon/store/lexicon.js";
import { conceptsMentioning, sensesMentioning } from "../lexicon/store/mentions.js";
import type { Revision } from "../lexicon/store/revisions.js";
import { type Concept, conceptName } from "../ontology/concept.js";
import { AMOUNTS } from "../ontology/fillers.js";
import { newName } from "../ontology/names.js";
import {
  withoutParent,
  withoutRepeats,
  withoutRowsNaming,
  withoutWideningBlocks,
  withRowsOf,
} from "../ontology/succession.js";
import type { Change } from "./change-kinds.js";
import { conceptCalled, requireFreeName } from "./concepts.js";
import { entryOfSense } from "./entries.js";
import { pendingConcepts } from "./new-concepts.js";
import { entriesRenamed, renaming } from "./renamed-entries.js";

export interface ConceptPlan {
  action: "rename concept" | "merge concept" | "retire concept";
  name: string;
  successor: string | null;
  /** In an order that keeps the hierarchy whole. */
  changes: Change[];
}

/** Seeds, regions, checks and generated sentences are told by these. */
export const BUILT_ON = ["ALL", "EVENT", "OBJECT", "HUMAN", ...AMOUNTS];

function conceptToRemove(lexicon: Lexicon, typed: string): [string, Concept] {
  const concept = conceptCalled(lexicon, typed);
  const name = conceptName(concept.name);
  if (BUILT_ON.includes(name))
    throw new UserError(`Lexwright's seeds and checks rely on the name ${name}, so it has to stay.`);
  if (clashOf(lexicon.db, { kind: "concept", id: name }))
    throw new UserError(`An import has changed ${name} too. Settle that clash first.`, 409);
  const properties = lexicon.ontology.propertiesNaming(name);
  if (properties.length > 0)
    throw new UserError(
      `${name} is named in the property files of ${someOf(properties)}, which Lexwright does not edit. Change those and import them first.`,
    );
  return [name, concept];
}

function requireParent(concept: Concept): string {
  const [parent] = concept.isa;
  if (!parent) throw new UserError(`${conceptName(concept.name)} is the top of the ontology, so it has to stay.`);
  return conceptName(parent);
}

/** Some concepts as `change` makes them, leaving out those that stay as they are. */
function conceptChanges(lexicon: Lexicon, names: string[], change: (concept: Concept) => Concept): Revision[] {
  return unique(names).flatMap((id): Revision[] => {
    const concept = conceptCalled(lexicon, id);
    const body = change(concept);
    return isSameJson(body, concept) ? [] : [{ kind: "concept", id, body }];
  });
}

const othersMentioning = (lexicon: Lexicon, name: string): string[] =>
  conceptsMentioning(lexicon, name).filter((other) => other !== name);

const removal = (id: string): Revision => ({ kind: "concept", id, body: null });

/** The senses that name a concept, each under another name. Learned ones too, though they change through their entries. */
function sensesRenamed(lexicon: Lexicon, from: string, to: string): Extract<Revision, { kind: "sense" }>[] {
  return sensesMentioning(lexicon, from).flatMap((id) => {
    const { json } = lexicon.get(id);
    const body = renamedInSense(lexicon.ontology, json, renaming(from, to));
    return isSameJson(body, json) ? [] : [{ kind: "sense", id, body }];
  });
}

const isPlain = ({ body }: Extract<Revision, { kind: "sense" }>): boolean => !body || !isLearned(body);

export function planRename(lexicon: Lexicon, old: string, typed: string): ConceptPlan {
  const [name, concept] = conceptToRemove(lexicon, old);
  const successor = newName(typed);
  if (lexicon.ontology.find(successor) && successor !== name)
    throw new UserError(`The ontology has ${successor} already. Merge ${name} into it, or choose another name.`);
  requireFreeName(lexicon, successor);
  if (pendingConcepts(lexicon).has(successor))
    throw new UserError(`An entry that waits for review proposes ${successor}. Decide on it, or choose another name.`);
  const renamed = (one: Concept): Concept => renamedInConcept(one, renaming(name, successor));
  const changes: Change[] = [
    { kind: "concept", id: successor, body: { ...renamed(concept), name: `@${successor}` } },
    ...conceptChanges(lexicon, othersMentioning(lexicon, name), renamed),
    removal(name),
    ...sensesRenamed(lexicon, name, successor).filter(isPlain),
  ];
  return { action: "rename concept", name, successor, changes };
}

/** A noun that brought the merged concept into the ontology now only names the other. */
function withoutProposal(body: LearnedSense, name: string): LearnedSense {
  const { newConcept, ...provenance } = body.PROVENANCE;
  return newConcept?.name === name ? { ...body, PROVENANCE: provenance } : body;
}

/** The concept that stays gets the other's rows, unless it is an ancestor: not every ANIMAL is like a DOG. */
export function planMerge(lexicon: Lexicon, from: string, into: string): ConceptPlan {
  const { ontology } = lexicon;
  const [name, gone] = conceptToRemove(lexicon, from);
  const successor = conceptName(conceptCalled(lexicon, into).name);
  if (successor === name) throw new UserError(`Name another concept than ${name} to merge it into.`);
  requireParent(gone);
  const goesUp = ontology.isA(name, successor);
  const inItsPlace = (concept: Concept): Concept => {
    const own = conceptName(concept.name);
    const isChild = ontology.parents(own).includes(name);
    const moved = isChild && ontology.isA(successor, own) ? withoutParent(concept, gone, gone.isa) : concept;
    if (goesUp) return isChild ? withoutParent(concept, gone, [`@${successor}`]) : concept;
    return own === successor ? { ...withRowsOf(moved, gone), def: concept.def || gone.def } : moved;
  };
  const merged = (concept: Concept): Concept => {
    const narrow = withoutWideningBlocks(ontology, inItsPlace(concept), name, successor);
    return withoutRepeats(renamedInConcept(narrow, renaming(name, successor)));
  };
  const entries = entriesRenamed(lexicon, name, successor).map(
    ({ id, status, reason, body }): Change => ({
      kind: "entry",
      id,
      status,
      reason,
      body: withoutProposal(body, successor),
    }),
  );
  // The successor and its ancestors leave the concept first, so that its other children can move below them.
  const mentioning = othersMentioning(lexicon, name);
  const first = mentioning.filter((other) => ontology.isA(successor, other));
  const changes = [
    ...conceptChanges(lexicon, [...first, ...(goesUp ? [] : [successor]), ...mentioning], merged),
    removal(name),
    ...sensesRenamed(lexicon, name, successor).filter(isPlain),
    ...entries,
  ];
  return { action: "merge concept", name, successor, changes };
}

function retirement({ db }: Lexicon, id: string, concept: string): Change {
  const entry = entryOfSense(db, id);
  if (!entry) return { kind: "sense", id, body: null };
  return { kind: "entry", id: entry.id, status: "turned-down", reason: `${concept} was retired.`, body: entry.body };
}

/** No sense changes its meaning unasked. Those that mean the concept can go with it, and any other keeps it. */
export function planRetirement(lexicon: Lexicon, typed: string, { withSenses = false } = {}): ConceptPlan {
  const [name, gone] = conceptToRemove(lexicon, typed);
  const parent = requireParent(gone);
  const meaning = lexicon.idsOfConcepts([name]);
  const naming = sensesRenamed(lexicon, name, parent).map(({ id }) => id);
  const others = naming.filter((id) => !meaning.includes(id));
  const merging = `Merge it into another concept, such as ${parent}`;
  if (others.length > 0)
    throw new UserError(
      `${name} is needed by ${counted(others.length, "sense")} of other concepts: ${someOf(others)}. ${merging}, or edit those first.`,
    );
  if (meaning.length > 0 && !withSenses)
    throw new UserError(
      `${name} is the meaning of ${someOf(meaning)}. ${merging}, or retire its senses with it (--with-senses).`,
    );
  const without = (concept: Concept): Concept => {
    const isChild = concept.isa.map(conceptName).includes(name);
    const moved = isChild ? withoutParent(concept, gone, gone.isa) : concept;
    // What is left are private frames and lists, which become kinds of the parent.
    return renamedInConcept(withoutRowsNaming(moved, name), renaming(name, parent));
  };
  const changes = [
    ...conceptChanges(lexicon, othersMentioning(lexicon, name), without),
    removal(name),
    ...meaning.map((id) => retirement(lexicon, id, name)),
  ];
  return { action: "retire concept", name, successor: null, changes };
}

// What the other concepts become when one is merged into another, or retired.
import { unique, uniqueBy } from "../common/collections.js";
import { type Concept, conceptName, type Row } from "./concept.js";
import { blockKey } from "./concept-form.js";
import { type Ontology, sameRow } from "./ontology.js";

/** Changes only the lists that are given, and adds no empty one. */
function withRows(concept: Concept, lists: { local?: Row[]; block?: Row[] }): Concept {
  const kept = Object.entries(lists).filter(([field, rows]) => field in concept || rows.length > 0);
  return { ...concept, ...Object.fromEntries(kept.map(([field, rows]) => [field, uniqueBy(rows, blockKey)])) };
}

/** A concept with the rows of another that it does not block, and the private frames that those need. */
export function withRowsOf(concept: Concept, { local = [], private: frames = {} }: Concept): Concept {
  const taken = local.filter((row) => !concept.block?.some((block) => sameRow(block, row)));
  const result = withRows(concept, { local: [...(concept.local ?? []), ...taken] });
  return taken.some(({ filler }) => String(filler) in frames)
    ? { ...result, private: { ...frames, ...concept.private } }
    : result;
}

/** A child of a concept that goes, with that one's rows and blocks, so that it inherits just what it did. */
export function withoutParent(child: Concept, parent: Concept, successors: string[]): Concept {
  const isa = child.isa.flatMap((name) => (conceptName(name) === conceptName(parent.name) ? successors : name));
  const block = [...(child.block ?? []), ...(parent.block ?? [])];
  return { ...withRows(withRowsOf(child, parent), { block }), isa: unique(isa) };
}

const names = (name: string, { filler }: Row): boolean =>
  typeof filler === "string" && filler.toUpperCase() === `@${name}`;

export const withoutRowsNaming = (concept: Concept, name: string): Concept =>
  withRows(concept, {
    local: (concept.local ?? []).filter((row) => !names(name, row)),
    block: (concept.block ?? []).filter((row) => !names(name, row)),
  });

/** A block of `agent sem DOG` must not come to block `agent sem ANIMAL`, if the concept has that row standing. */
export function withoutWideningBlocks(ontology: Ontology, concept: Concept, from: string, into: string): Concept {
  const widens = (block: Row): boolean =>
    names(from, block) &&
    ontology
      .rows(conceptName(concept.name), block.slot.toLowerCase())
      .some((row) => !row.blockedBy && row.facet === block.facet && names(into, row));
  return withRows(concept, { block: (concept.block ?? []).filter((block) => !widens(block)) });
}

/** Two names that have become one leave a parent or a row twice. */
export const withoutRepeats = (concept: Concept): Concept => ({
  ...withRows(concept, { local: concept.local ?? [], block: concept.block ?? [] }),
  isa: unique(concept.isa),
});

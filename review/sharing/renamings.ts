// The lab's files do not say that a concept was renamed, but the senses that changed with it show it.
import { uniqueBy } from "../../common/collections.js";
import { conceptsInSense } from "../../lexicon/concept-names.js";
import type { LabSense } from "../../lexicon/lab-sense.js";
import type { Ontology } from "../../ontology/ontology.js";
import type { Step } from "./step.js";

/** Each concept that an import removes, where every sense that it changes has the same new concept in its place. */
export function renamingsIn(ontology: Ontology, steps: Step[]): { name: string; successor: string }[] {
  const concepts = steps.filter(({ kind }) => kind === "concept");
  const removed = new Set(concepts.filter(({ body }) => !body).map(({ id }) => id));
  const added = new Set(concepts.filter(({ mine }) => !mine).map(({ id }) => id));
  if (removed.size === 0 || added.size === 0) return [];
  const pairs = steps.flatMap(({ kind, mine, body, moved }) => {
    if (kind !== "sense" || !mine || !body || moved) return [];
    const [before = [], after = []] = [mine, body].map((sense) => conceptsInSense(ontology, sense as LabSense));
    const [name, ...othersGone] = before.filter((one) => removed.has(one));
    const [successor, ...othersNew] = after.filter((one) => added.has(one));
    return name && successor && othersGone.length + othersNew.length === 0 ? [{ name, successor }] : [];
  });
  const distinct = uniqueBy(pairs, ({ name, successor }) => `${name} ${successor}`);
  const isOneToOne = ({ name, successor }: (typeof pairs)[number]): boolean =>
    distinct.filter((other) => other.name === name || other.successor === successor).length === 1;
  return distinct.filter(isOneToOne);
}

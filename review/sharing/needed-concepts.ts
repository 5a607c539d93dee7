import { conceptsInConcept, conceptsInSense, type Renaming } from "../../lexicon/concept-names.js";
import type { LabSense } from "../../lexicon/lab-sense.js";
import { isSameVersion, keyOf, type Version, WHOLE } from "../../lexicon/merge/fields.js";
import { revisedThings } from "../../lexicon/store/revisions.js";
import type { Concept } from "../../ontology/concept.js";
import type { Ontology } from "../../ontology/ontology.js";
import type { Side, Step } from "./step.js";

/** The concepts that a sense or a concept names. An entry that nobody has approved holds on to none, and nor does a block. */
function conceptsNeededBy(ontology: Ontology, body: Version): string[] {
  if (!body) return [];
  if (!("SEM-STRUC" in body)) return conceptsInConcept({ ...(body as Concept), block: [] });
  return "LEARNED" in body && body.LEARNED ? [] : conceptsInSense(ontology, body as LabSense);
}

/** A concept that one side has removed stays, if the other side has meanwhile made something that needs it. */
export function keepNeededConcepts(side: Side, steps: Step[], rename: Renaming): void {
  const going = new Map(
    steps
      .filter(({ kind, body, mine, theirs }) => kind === "concept" && !body && (mine || theirs))
      .map((step) => [step.id, step]),
  );
  if (going.size === 0) return;
  const stepped = new Set(steps.map(keyOf));
  const own = revisedThings(side.lexicon.db).map((thing) => (stepped.has(keyOf(thing)) ? null : side.versionOf(thing)));
  const keep = (bodies: Version[], version: "mine" | "theirs"): void => {
    for (const name of bodies.flatMap((body) => conceptsNeededBy(side.lexicon.ontology, body))) {
      const step = going.get(rename(name) ?? name);
      if (!step?.[version]) continue;
      going.delete(step.id);
      Object.assign(step, {
        body: step[version],
        news: version === "theirs" ? [WHOLE] : [],
        clashing: [],
        isOlder: false,
        isNeeded: true,
      });
      keep([step.body], version);
    }
  };
  const differing = (version: "mine" | "theirs"): Version[] =>
    steps.filter((step) => !isSameVersion(step.body, step[version] ?? null)).map(({ body }) => body);
  // The other side of a clash may yet be chosen.
  const rivals = steps.filter(({ clashing }) => clashing.length > 0).map(({ rival = null }) => rival);
  const madeHere = steps.filter(({ body, past }) => past.isChangedHere(body)).map(({ body }) => body);
  const [fromThem, fromHere] = [
    [...differing("mine"), ...rivals],
    [...own, ...differing("theirs"), ...madeHere],
  ];
  keep(fromThem, "theirs");
  keep(fromHere, "mine");
}

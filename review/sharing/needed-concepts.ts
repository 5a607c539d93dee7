import { baseKey } from "../../lexicon/lab-sense.js";
import { isSameVersion, keyOf, type Version, WHOLE } from "../../lexicon/merge/fields.js";
import { revisedThings } from "../../lexicon/store/revisions.js";
import { conceptName, type Row } from "../../ontology/concept.js";
import type { Side, Step } from "./step.js";

/** Every key and text in a value, any of which may be a concept's name. "HIRE-1" is a second frame of HIRE. */
function namesIn(value: unknown): string[] {
  if (typeof value === "string") return [conceptName(value), baseKey(conceptName(value))];
  return typeof value === "object" && value ? Object.entries(value).flat().flatMap(namesIn) : [];
}

/** The concepts that a sense means or a concept names. An entry that nobody has approved holds on to none. */
function conceptsNeededBy(body: Version): string[] {
  const { LEARNED, PROVENANCE, "SEM-STRUC": meaning, isa, local, private: own } = Object(body);
  if (meaning !== undefined) return LEARNED ? [] : namesIn([meaning, PROVENANCE?.newConcept?.parent]);
  return namesIn([isa, local?.map(({ filler }: Row) => filler), Object.values(own ?? {})]);
}

/** A concept that one side has removed stays, if the other side has meanwhile made something that needs it. */
export function keepNeededConcepts(side: Side, steps: Step[]): void {
  const going = new Map(
    steps
      .filter(({ kind, body, mine, theirs }) => kind === "concept" && !body && (mine || theirs))
      .map((step) => [step.id, step]),
  );
  if (going.size === 0) return;
  const stepped = new Set(steps.map(keyOf));
  const own = revisedThings(side.lexicon.db).map((thing) => (stepped.has(keyOf(thing)) ? null : side.versionOf(thing)));
  const keep = (bodies: Version[], version: "mine" | "theirs"): void => {
    for (const name of bodies.flatMap(conceptsNeededBy)) {
      const step = going.get(name);
      if (!step?.[version]) continue;
      going.delete(name);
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

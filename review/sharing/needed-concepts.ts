import { isSameVersion, keyOf, type Version, WHOLE } from "../../lexicon/merge/fields.js";
import { revisedThings } from "../../lexicon/store/revisions.js";
import type { Side, Step } from "./step.js";

const namesIn = (body: Version): string[] =>
  [...JSON.stringify(body).matchAll(/"@?([^"\s]+)"/g)].map(([, name = ""]) => name.toUpperCase());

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
    for (const name of bodies.flatMap(namesIn)) {
      const step = going.get(name);
      if (!step?.[version] || step.clashing.length > 0) continue;
      going.delete(name);
      Object.assign(step, { body: step[version], news: version === "theirs" ? [WHOLE] : [], isOlder: false });
      keep([step.body], version);
    }
  };
  const differing = (version: "mine" | "theirs"): Version[] =>
    steps.filter((step) => !isSameVersion(step.body, step[version] ?? null)).map(({ body }) => body);
  const [fromThem, fromHere] = [differing("mine"), [...own, ...differing("theirs")]];
  keep(fromThem, "theirs");
  keep(fromHere, "mine");
}

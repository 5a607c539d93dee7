// What some saves have made stale in the indexes of seeds and faults. It is brought up to date once, after the last.
import { uniqueBy } from "../../common/collections.js";
import type { Ontology } from "../../ontology/ontology.js";
import { regionOf } from "../region.js";
import { type Checked, recheck, type StoredFault } from "./faults.js";
import { indexSeed } from "./indexes.js";
import type { Lexicon } from "./lexicon.js";
import { sensesMentioning } from "./mentions.js";

/** All that the indexes of a concept's senses know of it. Constraints are read when they are needed. */
interface Bearing {
  slots: Set<string>;
  place: string;
}

const bearingOf = (ontology: Ontology, name: string): Bearing => ({
  slots: ontology.slotsOf(name),
  place: [ontology.isA(name, "EVENT"), regionOf(ontology, "V", name), regionOf(ontology, "N", name)].join(),
});

const isSameBearing = (a: Bearing, b: Bearing): boolean =>
  a.place === b.place && a.slots.size === b.slots.size && [...a.slots].every((slot) => b.slots.has(slot));

export class Stale {
  private readonly things: Checked[] = [];
  private readonly seeds = new Set<string>();
  private readonly bearings = new Map<string, Bearing>();

  constructor(private readonly lexicon: Lexicon) {}

  check(kind: Checked["kind"], ids: string[]): void {
    for (const id of ids) this.things.push({ kind, id });
  }

  reseed(ids: string[]): void {
    for (const id of ids) this.seeds.add(id);
  }

  /** Must come before the concept's parents or slots change. */
  watchBelow(name: string): void {
    const { ontology } = this.lexicon;
    if (this.bearings.has(name)) return;
    for (const below of ontology.subtree(name))
      if (!this.bearings.has(below)) this.bearings.set(below, bearingOf(ontology, below));
  }

  /** Returns the faults that are new. */
  settle(): StoredFault[] {
    const { lexicon, bearings } = this;
    const { ontology } = lexicon;
    // An EVENT without roles lets every event have any, so its own slots bear on all that is below it.
    const hasOpened = bearings.has("EVENT") && !bearings.get("EVENT")?.slots.size !== !ontology.slotsOf("EVENT").size;
    for (const [name, before] of bearings)
      if (hasOpened || !isSameBearing(before, bearingOf(ontology, name)))
        this.check("sense", sensesMentioning(lexicon, name));
    const things = uniqueBy(this.things, ({ kind, id }) => `${kind} ${id}`);
    if (bearings.size > 0) this.reseed(things.flatMap(({ kind, id }) => (kind === "sense" ? id : [])));
    for (const id of this.seeds) {
      const sense = lexicon.find(id);
      if (sense) indexSeed(lexicon, sense);
    }
    return things.flatMap((thing) => recheck(lexicon, thing));
  }
}

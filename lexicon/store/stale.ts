// What some saves have made stale in the indexes of seeds and faults. It is brought up to date once, after the last.
import { uniqueBy } from "../../common/collections.js";
import { isAmount } from "../../ontology/fillers.js";
import type { Ontology } from "../../ontology/ontology.js";
import { regionOf } from "../region.js";
import { type Checked, recheck, type StoredFault } from "./faults.js";
import { indexSeed } from "./indexes.js";
import type { Lexicon } from "./lexicon.js";
import { conceptsMentioning, sensesMentioning, sensesMentioningWith } from "./mentions.js";

/** All that the indexes know of a concept. Constraints are read when they are needed. */
interface Bearing {
  /** The checks of its roles go by these. */
  slots: Set<string>;
  /** Other checks go by what it is a kind of. */
  kind: string;
  /** Its seeds are listed by this. */
  place: string;
}

function bearingOf(ontology: Ontology, name: string): Bearing {
  const kind = [!!ontology.find(name), ontology.isA(name, "EVENT"), isAmount(ontology, name)].join();
  return {
    slots: ontology.slotsOf(name),
    kind,
    place: [kind, regionOf(ontology, "V", name), regionOf(ontology, "N", name)].join(),
  };
}

function changedSlots({ slots: before }: Bearing, { slots: after }: Bearing): string[] {
  const changed = [...before, ...after].filter((slot) => before.has(slot) !== after.has(slot));
  // The lab states causes only as their inverse.
  return changed.includes("EFFECT") ? [...changed, "CAUSED-BY"] : changed;
}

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
    for (const [name, before] of bearings) {
      const now = bearingOf(ontology, name);
      const slots = changedSlots(before, now);
      if (now.place !== before.place) this.reseed(lexicon.idsOfConcepts([name]));
      if (now.kind !== before.kind) this.check("concept", conceptsMentioning(lexicon, name));
      if (now.kind !== before.kind || hasOpened) this.check("sense", sensesMentioning(lexicon, name));
      else if (slots.length > 0) this.check("sense", sensesMentioningWith(lexicon, name, slots));
    }
    const things = uniqueBy(this.things, ({ kind, id }) => `${kind} ${id}`);
    for (const id of this.seeds) {
      const sense = lexicon.find(id);
      if (sense) indexSeed(lexicon, sense);
    }
    return things.flatMap((thing) => recheck(lexicon, thing));
  }
}

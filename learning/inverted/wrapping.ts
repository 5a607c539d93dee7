// Adjectives and adverbs whose meaning is a modality, an aspect or a count, in the shapes that the lexicon has for those.
import { lazy, remembered } from "../../common/collections.js";
import type { Category } from "../../english/pattern.js";
import { readFiller } from "../../lexicon/attribute.js";
import { asConceptName } from "../../lexicon/derive.js";
import { isObject, type Json, variablesIn } from "../../lexicon/lab-sense.js";
import { BUILT_IN_FRAMES } from "../../lexicon/meaning.js";
import type { Sense } from "../../lexicon/sense.js";
import { type Slot, slotsOf, withSlot } from "../../lexicon/slots.js";
import type { Lexicon } from "../../lexicon/store/lexicon.js";
import { outlineSeed } from "../seeds/prepare.js";
import type { Composition, Wrapping } from "../types.js";
import { mostTypical } from "./shapes.js";

/** A sense's slots by what they are: "TYPE" for the filler of a wrapper's slot, and "event" and "role" for the keys of the event. */
interface Precedent {
  sense: Sense;
  slots: Map<string, Slot>;
}

function nameOf({ path, part }: Slot): string[] {
  const [frame = "", ...below] = path;
  if (part === "filler") return [(BUILT_IN_FRAMES.has(frame) && below.length > 0 ? below : path).join(" ")];
  return frame.startsWith("REFSEM") ? [["event", "role"][path.length - 2] ?? "more"] : [];
}

const precedentOf = (sense: Sense): Precedent => ({
  sense,
  slots: new Map(slotsOf(sense.meaning.frames).flatMap((slot) => nameOf(slot).map((name) => [name, slot] as const))),
});

const isOnlyOfItsHead = (sense: Sense): boolean =>
  variablesIn(sense.meaning.frames).every((variable) => variable === 1);

const typeOf = ({ meaning: { frames } }: Sense): unknown => isObject(frames.MODALITY) && frames.MODALITY.TYPE;

/** The shapes are gathered on first use. A word is never its own precedent. */
export function wrappingIn(
  lexicon: Lexicon,
  usableSenses: (category: Category) => Sense[],
): (word: string, category: Category, wrapping: Wrapping) => Composition | undefined {
  const gathered = new Map<Category, Precedent[]>();
  const precedentsOf = (category: Category): Precedent[] =>
    remembered(gathered, category, () => usableSenses(category).filter(isOnlyOfItsHead).map(precedentOf));
  const types = lazy(() => new Set((["ADJ", "ADV"] as const).flatMap(precedentsOf).map(({ sense }) => typeOf(sense))));

  return (word, category, { name, value, event }) => {
    const [named, filler] = [asConceptName(name), readFiller(value)];
    // The role goes before its event, since a new key changes the path to all below it.
    const wanted: Json = {
      ...(types().has(named) ? { TYPE: named, VALUE: filler } : { [named]: filler }),
      ...(event && { role: event.role, event: event.concept }),
    };
    const names = Object.keys(wanted);
    const alike = precedentsOf(category).filter(
      ({ sense, slots }) => sense.word !== word && slots.size === names.length && names.every((one) => slots.has(one)),
    );
    const typical = mostTypical(alike);
    if (!typical) return undefined;
    const meaning = names.reduce(
      (changed, one) => withSlot(changed, { ...(typical.slots.get(one) as Slot), value: wanted[one] }),
      typical.sense.json["SEM-STRUC"],
    );
    const own = alike.filter(({ sense }) => !types().has(named) || typeOf(sense) === named);
    const seed = outlineSeed(lexicon, typical.sense);
    return {
      seed,
      meaning,
      name: event?.concept ?? named,
      precedents: 1 + own.length,
      share: own.length / alike.length,
    };
  };
}

import { type PlaceForm, placesOf } from "../../english/pattern.js";
import type { Seed } from "../types.js";

/** Forms that can carry the same argument: a thing, an action or a statement. */
const CARRIES: Record<PlaceForm, string> = {
  noun: "thing",
  possessor: "thing",
  infinitive: "action",
  gerund: "action",
  clause: "statement",
};

const swapPlaces = (pattern: string): string => pattern.replace(/\b[XY]\b/g, (place) => (place === "X" ? "Y" : "X"));

type Places = Pick<Seed, "places" | "receiverFirst">;

/** The seed's required arguments that a pattern has no place for. */
export const placesLacking = ({ places }: Places, pattern: string): Seed["places"] =>
  places.slice(placesOf(pattern).length).filter(({ optional }) => !optional);

/** A clone can add a phrase at the end, as in "vote in X" + "as Y". A clause would change the sense: "pull up to do X". */
const canBeAdded = ({ form, marker }: Seed["places"][number]): boolean => !!marker && form === "noun";

/**
 * A dictionary's pattern with the seed's places, or undefined if it takes other arguments than the seed. In
 * "give X Y" the receiver comes first, so for that seed "hand X over to Y" is "hand Y over to X".
 */
export function fitToSeed(seed: Places, pattern: string): string | undefined {
  const places = placesOf(pattern);
  const [first] = seed.places;
  const lacksObject = places.length === 0 && first && !first.adjunct && CARRIES[first.form] === "thing";
  const carried = places.every(({ form }, at) => {
    const own = seed.places[at];
    return own && CARRIES[own.form] === CARRIES[form];
  });
  if (lacksObject || !carried || !placesLacking(seed, pattern).every(canBeAdded)) return undefined;
  return seed.receiverFirst && /\b(to|for|on|upon) Y$/.test(pattern) ? swapPlaces(pattern) : pattern;
}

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

/**
 * A dictionary's pattern with the seed's places, or undefined if it takes other arguments than the seed. In
 * "give X Y" the receiver comes first, so for that seed "hand X over to Y" is "hand Y over to X".
 */
export function fitToSeed(seed: Pick<Seed, "places" | "receiverFirst">, pattern: string): string | undefined {
  const places = placesOf(pattern);
  const required = seed.places.filter(({ optional }) => !optional).length;
  const least = seed.places.some(({ adjunct }) => !adjunct) ? Math.max(1, required) : 0;
  const carried = places.every(({ form }, at) => {
    const own = seed.places[at];
    return own && CARRIES[own.form] === CARRIES[form];
  });
  if (places.length < least || !carried) return undefined;
  return seed.receiverFirst && /\b(to|for|on|upon) Y$/.test(pattern) ? swapPlaces(pattern) : pattern;
}

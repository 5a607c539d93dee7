// How a dictionary's pattern takes a seed's arguments.
import { PLACES, type PlaceForm, placesOf, relettered } from "../../english/pattern.js";
import { sensesOfExpression } from "../../english/phrasebook.js";
import { PREPOSITIONS } from "../../english/words.js";
import type { Seed } from "../types.js";

/** Forms that can carry the same argument: a thing, an action or a statement. */
const CARRIES: Record<PlaceForm, string> = {
  noun: "thing",
  possessor: "thing",
  infinitive: "action",
  gerund: "action",
  clause: "statement",
};

type Places = Pick<Seed, "places" | "receiverFirst">;
type Place = Seed["places"][number];

const carriesLike = (one: { form: PlaceForm }, other?: { form: PlaceForm }): boolean =>
  !!other && CARRIES[one.form] === CARRIES[other.form];

/** Where two patterns have places of the same kinds in the same order: how to write the first one's letters as the second's. */
export function sameFrame(first: string, second: string): ((pattern: string) => string) | undefined {
  const [from, to] = [placesOf(first), placesOf(second)];
  if (from.length !== to.length || !from.every((place, at) => carriesLike(place, to[at]))) return undefined;
  return (pattern) => relettered(pattern, (letter) => to[from.findIndex(({ place }) => place === letter)]?.place);
}

/** "step down from X" is "step down (from X)" for a seed whose X is optional, so that it is one entry with "step down". */
export function tidied(seed: Places, pattern: string): string {
  const [, rest = "", marker = "", letter = ""] = /^(\S+ .+) (\S+) ([XYZ])$/.exec(pattern) ?? [];
  if (!PREPOSITIONS.has(marker) || !seed.places[PLACES.indexOf(letter)]?.adjunct) return pattern;
  const shorter = tidied(seed, rest);
  const standsAlone = shorter !== rest || sensesOfExpression(rest).some((sense) => sameFrame(sense.pattern, rest));
  return standsAlone ? `${shorter} (${marker} ${letter})` : pattern;
}

/** A clone can add a phrase at the end, as in "vote in X" + "as Y". A clause would change the sense: "pull up to do X". */
const canBeAdded = ({ form, marker }: Place): boolean => !!marker && form === "noun";

/** Each way to pick some of a seed's places in order. The earliest places come first. */
const PICKS = [[], [0], [1], [2], [0, 1], [0, 2], [1, 2], [0, 1, 2]];

/**
 * A dictionary's pattern with the seed's letters, or undefined if it takes other arguments than the seed. In
 * "give X Y" the receiver comes first, so for that seed "hand X over to Y" is "hand Y over to X".
 */
export function fitToSeed(seed: Places, pattern: string): string | undefined {
  const own = placesOf(pattern);
  const mayBeLeft = (place: Place, at: number, picked: number[]): boolean => {
    if (picked.length === 0) return place.adjunct || (place.optional && CARRIES[place.form] !== "thing");
    return place.optional || (canBeAdded(place) && picked.every((other) => other < at));
  };
  const possible = PICKS.filter(
    (some) =>
      some.length === own.length &&
      own.every((place, at) => carriesLike(place, seed.places[some[at] ?? 0])) &&
      seed.places.every((place, at) => some.includes(at) || mayBeLeft(place, at, some)),
  );
  const needsNoMore = (some: number[]): boolean =>
    seed.places.every(({ optional }, at) => optional || some.includes(at));
  const picked = possible.find(needsNoMore) ?? possible[0];
  if (!picked) return undefined;
  const order = seed.receiverFirst && /\b(to|for|on|upon) Y$/.test(pattern) ? picked.toReversed() : picked;
  const letterFor = (letter: string) => PLACES[order[own.findIndex(({ place }) => place === letter)] ?? 0];
  return tidied(seed, relettered(pattern, letterFor));
}

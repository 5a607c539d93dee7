// Where both sides have changed a field that is a list or a meaning, they may have changed different parts of it.
import { unique, uniqueBy } from "../../common/collections.js";
import { isSameJson } from "../../common/json.js";
import { isObject, type Json } from "../lab-sense.js";

export interface Joined<Value = unknown> {
  /** It has my version of any part that both sides changed. */
  value: Value;
  clashes: boolean;
}

const textOf = (item: unknown): string => JSON.stringify(item);

function lackedBy<Item>(other: Item[], items: Item[]): Item[] {
  const known = new Set(other.map(textOf));
  return items.filter((item) => !known.has(textOf(item)));
}

/** The new item that stands where a removed one stood, if there is one. It is taken for the same item, changed. */
function replacements<Item>(base: Item[], side: Item[]): Map<string, Item> {
  const [inBase, inSide] = [new Set(base.map(textOf)), new Set(side.map(textOf))];
  const places = (items: Item[], kept: Set<string>): [string, Item][] => {
    let [before, distance] = ["", 0];
    return items.flatMap((item): [string, Item][] => {
      if (!kept.has(textOf(item))) return [[`${distance++} ${before}`, item]];
      [before, distance] = [textOf(item), 0];
      return [];
    });
  };
  const added = new Map(places(side, inBase));
  return new Map(
    places(base, inSide).flatMap(([place, item]) =>
      added.has(place) ? [[textOf(item), added.get(place) as Item]] : [],
    ),
  );
}

/** What either side added is there, and what either removed is gone. An item that both changed clashes. */
function joinLists<Item>(base: Item[], mine: Item[], theirs: Item[]): Joined<Item[]> {
  const [myChanges, theirChanges] = [replacements(base, mine), replacements(base, theirs)];
  const goneHere = lackedBy(mine, base);
  const contested = lackedBy(theirs, goneHere)
    .map(textOf)
    .filter((item) => !isSameJson(myChanges.get(item), theirChanges.get(item)));
  const overruled = lackedBy(mine, [...goneHere, ...contested.flatMap((item) => theirChanges.get(item) ?? [])]);
  const inTheirPlaces = theirs.flatMap((item) => {
    const changed = myChanges.get(textOf(item));
    return changed === undefined ? [item] : [changed];
  });
  return {
    value: uniqueBy([...lackedBy(overruled, inTheirPlaces), ...lackedBy(base, mine)], textOf),
    clashes: contested.length > 0,
  };
}

const linesOf = (text: unknown): string[] => (typeof text === "string" && text ? text.split("\n") : []);

function joinLines(base: unknown, mine: unknown, theirs: unknown): Joined {
  const { value, clashes } = joinLists(linesOf(base), linesOf(mine), linesOf(theirs));
  return { value: value.join("\n"), clashes };
}

/** The keys that a side has only renamed, as when a frame gets another concept or a place another role. */
function renamedKeys(base: Json, side: Json): Map<string, string> {
  const changes = replacements(Object.keys(base), Object.keys(side));
  return new Map(
    Object.keys(base).flatMap((key) => {
      const name = changes.get(textOf(key));
      return name && isSameJson(base[key], side[name]) ? [[key, name]] : [];
    }),
  );
}

function withKeys(frame: Json, names: Map<string, string>): Json {
  const nameFor = (key: string): string => {
    const name = names.get(key);
    return name && !Object.hasOwn(frame, name) ? name : key;
  };
  return Object.fromEntries(Object.entries(frame).map(([key, value]) => [nameFor(key), value]));
}

function joinFrames(base: unknown, mine: unknown, theirs: unknown): Joined {
  if (isSameJson(base, theirs) || isSameJson(mine, theirs)) return { value: mine, clashes: false };
  if (isSameJson(base, mine)) return { value: theirs, clashes: false };
  if (!isObject(base) || !isObject(mine) || !isObject(theirs)) return { value: mine, clashes: true };
  const [myNames, theirNames] = [renamedKeys(base, mine), renamedKeys(base, theirs)];
  // A key that both sides have given up is not followed.
  const names = new Map(
    [...theirNames, ...myNames].filter(([key]) => Object.hasOwn(mine, key) || Object.hasOwn(theirs, key)),
  );
  const [old = {}, own = {}, other = {}] = [base, mine, theirs].map((frame) => withKeys(frame, names));
  // The first frame heads the meaning, so the order counts.
  const keys = joinLists(Object.keys(old), Object.keys(own), Object.keys(other));
  if (keys.clashes) return { value: mine, clashes: true };
  const slots = unique([...keys.value, ...Object.keys(own), ...Object.keys(other)]).map(
    (key) => [key, joinFrames(old[key], own[key], other[key])] as const,
  );
  return {
    value: Object.fromEntries(slots.flatMap(([key, { value }]) => (value === undefined ? [] : [[key, value]]))),
    clashes: slots.some(([, { clashes }]) => clashes),
  };
}

/** A sense's, a concept's and a seed's. */
const LISTS = ["SYNONYMS", "HYPONYMS", "isa", "local", "block", "subject", "object", "sentences"];

const itemsOf = (list: unknown): unknown[] => (Array.isArray(list) ? list : []);

/** One field of three versions of a thing, where both sides have changed that field. */
export function joinField(field: string, base: Json, mine: Json, theirs: Json): Joined {
  const [old, own, other] = [base[field], mine[field], theirs[field]];
  if (field === "EX") return joinLines(old, own, other);
  if (LISTS.includes(field)) return joinLists(itemsOf(old), itemsOf(own), itemsOf(other));
  // Two new syntaxes may each use a variable in their own way.
  const syntaxes = new Set([base, mine, theirs].map((version) => textOf(version["SYN-STRUC"])));
  if (field === "SEM-STRUC" && syntaxes.size < 3) return joinFrames(old, own, other);
  return { value: own, clashes: true };
}

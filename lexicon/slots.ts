// "Like this sense, but with this slot changed."
import { UserError } from "../common/errors.js";
import { isObject, type Json, type LabSense, variablesIn } from "./lab-sense.js";
import { FACETS } from "./meaning.js";

/** Something in a meaning that can be changed: the name of a frame or of a property, or a fixed filler. */
export interface Slot {
  /** The keys that lead to it, such as PLACE and NORTH-OF. */
  path: string[];
  /** Whether the last of those keys is meant, or what it holds. */
  part: "key" | "filler";
  value: unknown;
}

const STRUCTURAL = new Set(["VALUE", ...FACETS]);
const isReference = (value: unknown): boolean => variablesIn(value).length > 0 || /REFSEM/.test(JSON.stringify(value));

function slotsBelow(frame: Json, above: string[]): Slot[] {
  return Object.entries(frame).flatMap(([key, held]): Slot[] => {
    if (key === "NULL-SEM") return [];
    const path = [...above, key];
    const own: Slot[] = STRUCTURAL.has(key) || isReference(key) ? [] : [{ path, part: "key", value: key }];
    if (isObject(held)) return [...own, ...slotsBelow(held, path)];
    return isReference(held) ? own : [...own, { path, part: "filler", value: held }];
  });
}

/** In the order in which they are written. Variables are left out, since the syntax depends on them. */
export const slotsOf = (frames: Json): Slot[] => slotsBelow(frames, []);

function changedBelow(frame: unknown, [key = "", ...below]: string[], { part, value }: Slot): Json {
  if (!isObject(frame) || !Object.hasOwn(frame, key)) throw new UserError(`The meaning has no slot ${key}.`);
  if (below.length > 0) return { ...frame, [key]: changedBelow(frame[key], below, { path: below, part, value }) };
  if (part === "filler") return { ...frame, [key]: value };
  if (value !== key && Object.hasOwn(frame, String(value))) throw new UserError(`The meaning has ${value} already.`);
  return Object.fromEntries(Object.entries(frame).map(([own, held]) => [own === key ? value : own, held]));
}

/** A SEM-STRUC with a slot's new value. A bare concept stays bare. */
export function withSlot(meaning: LabSense["SEM-STRUC"], slot: Slot): LabSense["SEM-STRUC"] {
  if (isObject(meaning)) return changedBelow(meaning, slot.path, slot);
  return Object.keys(changedBelow({ [meaning]: {} }, slot.path, slot))[0] ?? meaning;
}

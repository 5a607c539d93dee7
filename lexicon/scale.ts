import { isObject, type Json, type LabSense } from "./lab-sense.js";
import { FACETS } from "./meaning.js";
import type { Sense } from "./sense.js";

export type End = "low" | "middle" | "high";

/** A place on a property's scale from 0 to 1. */
export interface Scale {
  property: string;
  end: End;
}

/** The end of the scale for a filler such as 0.8, [">", 0.5] or ["<>", 0.2, 0.4]. Undefined for any other filler. */
export function endOf(filler: unknown): End | undefined {
  const parts = [isObject(filler) ? filler.VALUE : filler].flat();
  const numbers = parts.filter((part) => typeof part === "number");
  if (numbers.length === 0 || numbers.some((number) => number < 0 || number > 1)) return undefined;
  // A range that is open at one end reaches that end: "drunk" is an INTOXICATION above 0.4.
  const comparison = numbers.length === 1 ? String(parts[0]) : "";
  if (/^>=?$/.test(comparison)) return "high";
  if (/^<=?$/.test(comparison)) return "low";
  const mean = numbers.reduce((total, number) => total + number) / numbers.length;
  if (mean === 0.5) return "middle";
  return mean > 0.5 ? "high" : "low";
}

/** A modality is a scale too: EVALUATIVE 0 is "horrible". */
function slotsIn(key: string, frame: Json): [property: string, filler: unknown][] {
  if (key === "MODALITY") return [[String(frame.TYPE), frame.VALUE]];
  return key.startsWith("^") ? Object.entries(frame).filter(([slot]) => ![...FACETS, "NULL-SEM"].includes(slot)) : [];
}

/** The scale of an adjective or adverb whose whole meaning is one place on it: "tepid" is the middle of TEMPERATURE. */
export function scaleOf({ meaning }: Pick<Sense, "meaning">): Scale | undefined {
  const [[key, frame] = [], ...others] = Object.entries(meaning.frames);
  if (!key || others.length > 0 || !isObject(frame)) return undefined;
  const [[property, filler] = [], ...more] = slotsIn(key, frame);
  const end = endOf(filler);
  return property && end && more.length === 0 ? { property, end } : undefined;
}

/** Whether two senses lie at the two ends of one scale, as "tactless" and "tactful" do. */
export function areOpposites(first: Sense, second: Sense): boolean {
  const [one, other] = [scaleOf(first), scaleOf(second)];
  if (!one || one.property !== other?.property) return false;
  return one.end !== other.end && one.end !== "middle" && other.end !== "middle";
}

const REVERSED: Json = { ">": "<", "<": ">", ">=": "<=", "<=": ">=" };

/** 0.8 becomes 0.2, [">", 0.7] becomes ["<", 0.3], and a range keeps its lower bound first. */
function mirrored(value: unknown): unknown {
  if (typeof value === "number") return Number((1 - value).toFixed(3));
  if (typeof value === "string") return Object.hasOwn(REVERSED, value) ? REVERSED[value] : value;
  if (isObject(value)) return Object.fromEntries(Object.entries(value).map(([key, one]) => [key, mirrored(one)]));
  if (!Array.isArray(value)) return value;
  const parts = value.map(mirrored);
  const numbers = parts.filter((part) => typeof part === "number").sort((a, b) => a - b);
  return [...parts.filter((part) => typeof part !== "number"), ...numbers];
}

/** A sense that has a scale, at the other end of it. */
export const withOppositeEnd = ({ json, meaning }: Sense): LabSense => ({
  ...json,
  "SEM-STRUC": mirrored(meaning.frames) as Json,
});

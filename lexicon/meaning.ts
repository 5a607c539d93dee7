import { digest } from "../common/collections.js";
import { frameOf } from "./frame.js";
import { baseKey, isObject, type Json, type Sense, variablesIn } from "./sense.js";

export const FACETS = ["SEM", "DEFAULT", "RELAXABLE-TO", "NOT"];

/** A SEM-STRUC as frames, also where it is a bare concept name. */
export function framesOf(sense: Sense): Json {
  const meaning = sense["SEM-STRUC"];
  return typeof meaning === "string" ? (meaning ? { [meaning]: {} } : {}) : meaning;
}

const isConceptKey = (key: string): boolean => !/^(\^|REFSEM\d|CONSTRAINT$)/.test(key);

/** The key of the frame that heads the meaning, unless that is a variable or a REFSEM. */
export const headKey = (sense: Sense): string | undefined => Object.keys(framesOf(sense)).find(isConceptKey);

export function conceptOf(sense: Sense): string {
  const referred = Object.entries(framesOf(sense)).find(([key]) => key.startsWith("REFSEM"))?.[1];
  return (headKey(sense) ?? (isObject(referred) ? Object.keys(referred)[0] : "") ?? "").toUpperCase();
}

/** Whether the head concept says it all, with no other frames and no fixed fillers. */
export function isPlainMeaning(sense: Sense): boolean {
  const [head, ...others] = Object.keys(framesOf(sense)).filter((key) => !key.startsWith("^"));
  const slots = framesOf(sense)[head];
  return others.length === 0 && isObject(slots) && Object.values(slots).every((slot) => variablesIn(slot).length > 0);
}

/** The slot of the head frame that a variable fills, with the facets that the sense gives it. */
export function roleOf(sense: Sense, variable: number | undefined): { key: string; facets: Json } | undefined {
  const slots = framesOf(sense)[headKey(sense) ?? ""];
  for (const [key, slot] of Object.entries(isObject(slots) ? slots : {})) {
    const facets = isObject(slot) ? slot : { VALUE: slot };
    if (facets.VALUE === `^$VAR${variable}`) return { key, facets };
  }
  return undefined;
}

/**
 * Equal for senses that mean the same. Variables count by their place in the syntax and not by number. Key order,
 * null-sem marks, constraints on the arguments and the roles of optional phrases do not count.
 */
export function meaningOf(sense: Sense): string {
  const frame = frameOf(sense);
  const optional = frame?.adjuncts.map((part) => `^$VAR${part.object?.variable}`) ?? [];
  const name = (variable: number): string =>
    variable === frame?.subject.variable ? "SUBJECT" : variable === frame?.object?.variable ? "OBJECT" : "OTHER";
  const rename = (text: string): string => text.replace(/\$VAR(\d+)/g, (_, number) => name(Number(number)));
  const canonical = (value: unknown, isArgument = false): unknown => {
    if (typeof value === "string") return optional.includes(value) ? undefined : rename(value);
    if (Array.isArray(value)) return value.map((item) => canonical(item));
    if (!isObject(value)) return value;
    const bound = isArgument || variablesIn(value.VALUE).length > 0;
    const entries = Object.entries(value)
      .filter(([key]) => key !== "NULL-SEM" && !optional.includes(key) && !(bound && FACETS.includes(key)))
      .map(([key, child]) => [rename(baseKey(key)), canonical(child, key.startsWith("^"))])
      .filter(([, child]) => child !== undefined);
    if (entries.length === 1 && entries[0][0] === "VALUE") return entries[0][1];
    return entries.length ? entries.map((entry) => JSON.stringify(entry)).sort() : undefined;
  };
  return digest([conceptOf(sense), !!frame?.object, canonical(framesOf(sense))]);
}

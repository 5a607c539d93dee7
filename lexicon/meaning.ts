import { digest, lazy } from "../common/collections.js";
import { isModifying, type PlaceForm } from "../english/pattern.js";
import { baseKey, isObject, type Json, type LabSense, variablesIn } from "./lab-sense.js";
import type { Part } from "./syntax/part.js";

export const FACETS = ["SEM", "DEFAULT", "RELAXABLE-TO", "NOT"];

/** Frames that meanings are built with, and that are no concepts of an ontology. */
export const BUILT_IN_FRAMES = new Map([
  ["MODALITY", "an attitude to an event or a state, such as belief, wish, effort or obligation"],
  ["ASPECT", "the phase of an event: its start, its course or its end"],
  ["SET", "several things taken together"],
]);

export interface Meaning {
  /** The SEM-STRUC, also where that is a bare concept name. */
  frames: Json;
  /** The key of the frame that heads the meaning, unless that is a variable or a REFSEM. */
  head?: string;
  /** For an adjective that gives its noun a property, that property. */
  concept: string;
  /** Whether the head concept says it all, with no other frames and no fixed fillers. */
  plain: boolean;
  /** Equal for senses that mean the same. */
  key: string;
  /** Equal where their constraints are the same too. */
  exactKey(): string;
}

/** Where a variable fills a role. */
export interface Binding {
  /** The keys that lead to the frame. */
  path: string[];
  role: string;
  facets: Json;
}

/** What a meaning needs to know of its sense's syntax. */
interface Syntax {
  category: string;
  subject?: { variable: number };
  arguments: { variable: number; form: PlaceForm; adjunct: boolean }[];
  fixed: Part[];
}

export function framesOf({ "SEM-STRUC": meaning }: LabSense): Json {
  if (typeof meaning !== "string") return meaning;
  return meaning ? { [meaning]: {} } : {};
}

export const frameKey = (variable: number): string => `^$VAR${variable}`;
export const isConceptKey = (key: string): boolean => !/^(\^|\$|REFSEM\d|CONSTRAINT(-\d+)?$)/.test(key);
export const isNullSem = (frame: unknown): boolean => isObject(frame) && "NULL-SEM" in frame;

/** The variables that the meaning makes use of, as against marking them as meaning nothing. */
export function variablesUsed(sense: LabSense): number[] {
  const frames = Object.entries(framesOf(sense)).filter(([, frame]) => !isNullSem(frame));
  return variablesIn([frames, sense["MEANING-PROCEDURES"]]);
}

function bindingIn(frame: unknown, path: string[], variable: number): Binding | undefined {
  for (const [role, slot] of Object.entries(isObject(frame) ? frame : {})) {
    const facets = isObject(slot) ? slot : { VALUE: slot };
    if (facets.VALUE === frameKey(variable)) return { path, role, facets };
    const nested = path[0]?.startsWith("REFSEM") && path.length === 1 && bindingIn(slot, [...path, role], variable);
    if (nested) return nested;
  }
  return undefined;
}

/** The role that a variable fills: in the head frame, or else in the first frame that has it. */
export function bindingOf({ frames, head }: Pick<Meaning, "frames" | "head">, variable: number): Binding | undefined {
  const keys = [...(head ? [head] : []), ...Object.keys(frames)];
  return keys.map((key) => bindingIn(frames[key], [key], variable)).find(Boolean);
}

/** Variables count by their place in the syntax and not by number. An adjunct's has no name, and so does not count. */
function namesOf({ subject, arguments: open, fixed }: Syntax): Map<number, string | undefined> {
  const core = open.filter(({ adjunct }) => !adjunct);
  return new Map([
    ...open.map(({ variable }) => [variable, undefined] as const),
    ...fixed.map(({ variable = -1, words }) => [variable, `"${words?.[0]}"`] as const),
    ...core.map(({ variable }, at) => [variable, `ARGUMENT${at + 1}`] as const),
    [subject?.variable ?? -1, "SUBJECT"],
    [0, "HEAD"],
  ]);
}

/** Frames without what does not tell meanings apart: key order, null-sem marks and, unless `exact`, constraints. */
function canonical(frames: Json, names: ReturnType<typeof namesOf>, exact: boolean): unknown {
  const rename = (text: string): string =>
    text.replace(/\$VAR(\d+)/g, (_, number) => names.get(Number(number)) ?? "OTHER");
  const isAdjunct = (text: string): boolean => {
    const variable = Number(/^\^\$VAR(\d+)$/.exec(text)?.[1]);
    return !exact && names.has(variable) && !names.get(variable);
  };
  const visitFrame = (frame: Json, isArgument: boolean): unknown => {
    const skipsFacets = !exact && (isArgument || variablesIn(frame.VALUE).length > 0);
    const slots = Object.entries(frame)
      .filter(([key]) => key !== "NULL-SEM" && !isAdjunct(key) && !(skipsFacets && FACETS.includes(key)))
      .map(([key, child]) => [rename(baseKey(key)), visit(child, key.startsWith("^"))])
      .filter(([, child]) => child !== undefined);
    const [only] = slots;
    if (slots.length === 1 && only?.[0] === "VALUE") return only[1];
    return only && slots.map((slot) => JSON.stringify(slot)).sort();
  };
  const visit = (value: unknown, isArgument = false): unknown => {
    if (typeof value === "string") return isAdjunct(value) ? undefined : rename(value);
    if (Array.isArray(value)) return value.map((item) => visit(item));
    return isObject(value) ? visitFrame(value, isArgument) : value;
  };
  return visit(frames);
}

/** DENSITY for "density", whose frame only stands for that property. The frame's own concept then says nothing. */
export function propertyRepresented({ frames, head }: Pick<Meaning, "frames" | "head">): string | undefined {
  const frame = frames[head ?? ""];
  return isObject(frame) && typeof frame.REPRESENTS === "string" ? frame.REPRESENTS : undefined;
}

export interface Attribute {
  /** The keys of the frame and of the slot. */
  frame: string;
  slot: string;
  property: string;
  filler: unknown;
}

/** The first property that an adjective's meaning gives its noun, with the filler: SIZE and 0.7 for "big". */
export function attributeOf(frames: Json): Attribute | undefined {
  const stated = Object.entries(frames).flatMap(([frame, slots]) =>
    Object.entries(frame.startsWith("^") && isObject(slots) ? slots : {})
      .filter(([slot]) => slot !== "NULL-SEM" && !FACETS.includes(baseKey(slot)))
      .map(([slot, value]) => ({
        frame,
        slot,
        property: baseKey(slot),
        filler: isObject(value) ? value.VALUE : value,
      })),
  );
  return stated.find(({ filler }) => filler !== undefined && !/\$VAR|REFSEM/.test(JSON.stringify(filler)));
}

function conceptOf(frames: Json, head: string | undefined, category: string): string {
  const named = head ?? (isModifying(category) ? attributeOf(frames)?.property : undefined);
  if (named !== undefined) return named.toUpperCase();
  const referred = frames[Object.keys(frames).find((key) => key.startsWith("REFSEM")) ?? ""];
  return (Object.keys(isObject(referred) ? referred : {}).find(isConceptKey) ?? "").toUpperCase();
}

/** The key of a word other than a verb whose whole meaning is a concept. Most senses are such, so it needs no digest. */
const namingKey = (category: string, concept: string): string => `${category}:${concept}`;

/** The meaning of a noun that only names a concept. */
export function bareMeaning(head: string): Meaning {
  const concept = head.toUpperCase();
  const key = namingKey("N", concept);
  return { frames: { [head]: {} }, head, concept, plain: true, key, exactKey: () => key };
}

export function meaningOf(frames: Json, given: Syntax): Meaning {
  // Only the listed dialect shows an adjective's noun as an argument, and both dialects must give the same key.
  const syntax = isModifying(given.category) ? { ...given, arguments: [], fixed: [] } : given;
  const keys = Object.keys(frames);
  const head = keys.find(isConceptKey);
  const concept = conceptOf(frames, head, syntax.category);
  const slots = frames[head ?? ""];
  const plain =
    keys.filter((key) => !key.startsWith("^")).length === 1 &&
    isObject(slots) &&
    Object.values(slots).every((slot) => variablesIn(slot).length > 0);
  const forms = syntax.arguments
    .filter(({ adjunct }) => !adjunct)
    .map(({ form }) => (form === "possessor" ? "noun" : form));
  const keyOf = (exact: boolean): string => {
    const beyondConcept = canonical(frames, namesOf(syntax), exact);
    if (syntax.category !== "V" && head && !beyondConcept) return namingKey(syntax.category, concept);
    return digest([syntax.category, concept, forms, beyondConcept]);
  };
  const key = lazy(() => keyOf(false));
  return {
    frames,
    head,
    concept,
    plain,
    get key() {
      return key();
    },
    exactKey: () => keyOf(true),
  };
}

/** Frames without the slots and frames of some variables. */
export function withoutVariables(frames: Json, variables: number[]): Json {
  const isGone = (value: unknown): boolean =>
    typeof value === "string" && variablesIn(value).some((it) => variables.includes(it));
  const kept = Object.entries(frames).filter(
    ([key, value]) => !isGone(key) && !isGone(isObject(value) ? value.VALUE : value),
  );
  return Object.fromEntries(
    kept.map(([key, value]) => [key, isObject(value) ? withoutVariables(value, variables) : value]),
  );
}

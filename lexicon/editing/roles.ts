import { UserError } from "../../common/errors.js";
import { isObject, type Json } from "../lab-sense.js";
import { type Binding, bindingOf, frameKey, isConceptKey, type Meaning } from "../meaning.js";

type Frames = Pick<Meaning, "frames" | "head">;

const namesIn = (facet: unknown): string[] =>
  [facet ?? []]
    .flat(3)
    .map(String)
    .filter((name) => name !== "OR");

/** A constraint stands on the role that a variable fills, or on the variable's own frame. */
function facetsOf(meaning: Frames, variable: number): Json[] {
  return [bindingOf(meaning, variable)?.facets, meaning.frames[frameKey(variable)]].filter(isObject);
}

/** "HUMAN, ORGANIZATION", "NOT HUMAN" or "ANIMAL, NOT HUMAN". */
export function constraintText(meaning: Frames, variable: number): string {
  const allowed: string[] = [];
  const excluded: string[] = [];
  for (const { SEM, NOT } of facetsOf(meaning, variable)) {
    const [first, ...rest] = namesIn(SEM);
    if (first === "NOT") excluded.push(...rest);
    else allowed.push(...namesIn(SEM));
    excluded.push(...namesIn(NOT));
  }
  return [...allowed, ...excluded.map((name, at) => (at ? name : `NOT ${name}`))].join(", ");
}

/** All that follows NOT is ruled out. */
function readConstraint(text: string): Json {
  const names = text
    .toUpperCase()
    .split(/[\s,]+/)
    .map((name) => name.replace(/^@/, ""))
    .filter((name) => name && name !== "OR");
  if (names.at(-1) === "NOT")
    throw new UserError(`"${text}" does not say what is ruled out. Write it like "NOT HUMAN".`);
  const cut = names.includes("NOT") ? names.indexOf("NOT") : names.length;
  const [allowed, excluded] = [names.slice(0, cut), names.slice(cut).filter((name) => name !== "NOT")];
  const oneOrList = (some: string[]): unknown => (some.length > 1 ? some : some[0]);
  if (allowed.length === 0) return excluded.length ? { SEM: ["NOT", ...excluded] } : {};
  return { SEM: oneOrList(allowed), ...(excluded.length > 0 && { NOT: oneOrList(excluded) }) };
}

function frameAt(frames: Json, path: string[]): Json {
  let frame = frames;
  for (const key of path) {
    const inner = frame[key];
    const opened = isObject(inner) ? inner : {};
    frame[key] = opened;
    frame = opened;
  }
  return frame;
}

/** The frames with a new constraint on a variable, in the place where the old one stood. */
export function withConstraint(meaning: Frames, variable: number, text: string): Json {
  const frames = structuredClone(meaning.frames);
  const binding = bindingOf({ ...meaning, frames }, variable);
  const own = frames[frameKey(variable)];
  const wasOnOwnFrame = isObject(own) && ("SEM" in own || "NOT" in own);
  for (const facets of facetsOf({ ...meaning, frames }, variable))
    for (const facet of ["SEM", "NOT"]) delete facets[facet];
  const constraint = readConstraint(text);
  if (binding && !wasOnOwnFrame) frameAt(frames, binding.path)[binding.role] = { ...binding.facets, ...constraint };
  else if (text) frames[frameKey(variable)] = { ...constraint, ...frameAt(frames, [frameKey(variable)]) };
  return frames;
}

function moveRoles(frame: Json, moves: { binding: Binding; role: string }[]): void {
  const slots = Object.entries(frame).map(
    ([key, slot]) => [moves.find(({ binding }) => binding.role === key)?.role ?? key, slot] as const,
  );
  for (const key of Object.keys(frame)) delete frame[key];
  for (const [key, slot] of slots) if (key) addRole(frame, key, slot);
}

function addRole(frame: Json, role: string, slot: unknown): void {
  if (role in frame) throw new UserError(`Two arguments have the same role, ${role}. Give each its own.`);
  frame[role] = slot;
}

/** The frames with new roles for some variables. They change at once, so two can swap. An empty role is removed. */
export function withRoles(meaning: Frames, roles: Map<number, string>): Json {
  const frames = structuredClone(meaning.frames);
  const changes = [...roles].map(([variable, role]) => ({ variable, role, binding: bindingOf(meaning, variable) }));
  const moves = changes.flatMap(({ role, binding }) => (binding ? [{ role, binding }] : []));
  for (const path of new Map(moves.map(({ binding }) => [binding.path.join(), binding.path])).values())
    moveRoles(
      frameAt(frames, path),
      moves.filter(({ binding }) => binding.path.join() === path.join()),
    );
  for (const { variable, role } of changes.filter(({ binding, role }) => role && !binding)) {
    if (!meaning.head)
      throw new UserError(`This meaning has no head concept that could have the role ${role}. Name a concept too.`);
    addRole(frameAt(frames, [meaning.head]), role, { VALUE: frameKey(variable) });
  }
  return frames;
}

/** The frames with another head concept, or with one where they had none. */
export function withHead({ frames, head }: Frames, concept: string): Json {
  if (!concept) throw new UserError("Name the concept that the sense means.");
  if (!isConceptKey(concept)) throw new UserError(`${concept} cannot head a meaning. Name a concept.`);
  if (concept in frames) throw new UserError(`The meaning already has a frame ${concept}.`);
  if (!head) return { [concept]: {}, ...frames };
  return Object.fromEntries(Object.entries(frames).map(([key, frame]) => [key === head ? concept : key, frame]));
}

import { unique } from "../../common/collections.js";
import { UserError } from "../../common/errors.js";
import { hyphenated } from "../../ontology/names.js";
import { baseKey, isObject, type Json } from "../lab-sense.js";
import { type Binding, BUILT_IN_FRAMES, bindingOf, FACETS, frameKey, isConceptKey, type Meaning } from "../meaning.js";

type Frames = Pick<Meaning, "frames" | "head">;

const namesIn = (facet: unknown): string[] =>
  [facet ?? []]
    .flat(3)
    .map(String)
    .filter((name) => name !== "OR" && name !== "AND");

function slotsFilledBy(value: unknown, variable: number): Json[] {
  if (!isObject(value)) return [];
  if (value.VALUE === frameKey(variable)) return [value];
  return Object.values(value).flatMap((child) => slotsFilledBy(child, variable));
}

/** A constraint stands on any role that a variable fills, or on the variable's own frame. */
const holdersOf = (frames: Json, variable: number): Json[] =>
  [...slotsFilledBy(frames, variable), frames[frameKey(variable)]].filter(isObject);

/** The lab writes a second SEM as SEM-1. */
const facetKeys = (holder: Json): string[] => Object.keys(holder).filter((key) => FACETS.includes(baseKey(key)));

/** These say what is typical and what is just possible. They are written after the others, each with its name. */
const NAMED_FACETS = ["DEFAULT", "RELAXABLE-TO"];

/** "HUMAN, ORGANIZATION", "NOT HUMAN" or "ANIMAL, NOT HUMAN; DEFAULT: DOG". */
export function constraintText({ frames }: Frames, variable: number): string {
  const stated = holdersOf(frames, variable).flatMap((holder) =>
    facetKeys(holder).map((key) => {
      const names = namesIn(holder[key]);
      return names[0] === "NOT" ? { facet: "NOT", names: names.slice(1) } : { facet: baseKey(key), names };
    }),
  );
  const listed = (wanted: string): string =>
    unique(stated.flatMap(({ facet, names }) => (facet === wanted ? names : []))).join(", ");
  const main = [listed("SEM"), listed("NOT") && `NOT ${listed("NOT")}`].filter(Boolean).join(", ");
  return [main, ...NAMED_FACETS.map((facet) => listed(facet) && `${facet}: ${listed(facet)}`)]
    .filter(Boolean)
    .join("; ");
}

/** Commas separate names, so "work role" is one. */
const namesTyped = (text: string): string[] =>
  text
    .split(/[,;]|(?<![^\s,])(?:OR|NOT)(?![^\s,])/)
    .map(hyphenated)
    .filter(Boolean);

const oneOrList = (names: string[]): unknown => (names.length > 1 ? names : names[0]);

/** All that follows NOT is ruled out. */
function readConstraint(text: string): Json {
  const [main = "", ...named] = text.toUpperCase().split(/(DEFAULT|RELAXABLE-TO) *:/);
  const cut = main.search(/(?<![^\s,])NOT(?![^\s,;])|$/);
  const [allowed, excluded] = [namesTyped(main.slice(0, cut)), namesTyped(main.slice(cut))];
  if (cut < main.length && excluded.length === 0)
    throw new UserError(`"${text}" does not say what is ruled out. Write it like "NOT HUMAN".`);
  const facets: Json =
    allowed.length === 0 && excluded.length > 0
      ? { SEM: ["NOT", ...excluded] }
      : { SEM: oneOrList(allowed), NOT: oneOrList(excluded) };
  for (const facet of NAMED_FACETS)
    facets[facet] = oneOrList(named.flatMap((names, at) => (named[at - 1] === facet ? namesTyped(names) : [])));
  return Object.fromEntries(Object.entries(facets).filter(([, names]) => names));
}

/** The keys that lead to the frame which says what happens. An ASPECT or a MODALITY around it is not that frame. */
export function eventPath({ frames, head }: Frames): string[] {
  if (head && !BUILT_IN_FRAMES.has(baseKey(head))) return [head];
  const wrapper = frames[head ?? ""];
  const scope = isObject(wrapper) ? wrapper.SCOPE : undefined;
  const pointedAt = String(isObject(scope) ? scope.VALUE : scope);
  const paths = unique([pointedAt, ...Object.keys(frames)]).flatMap((key) => {
    const frame = frames[key];
    if (key.startsWith("REFSEM")) return isObject(frame) ? [[key, Object.keys(frame)[0] ?? ""]] : [];
    return key in frames ? [[key]] : [];
  });
  const isEvent = (name = ""): boolean => !!name && isConceptKey(name) && !BUILT_IN_FRAMES.has(baseKey(name));
  return head ? (paths.find((path) => isEvent(path.at(-1))) ?? [head]) : [];
}

/** The frame at the end of some keys, made where it is missing. */
export function frameAt(frames: Json, path: string[]): Json {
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
  const wasOnOwnFrame = isObject(own) && facetKeys(own).length > 0;
  for (const holder of holdersOf(frames, variable)) for (const key of facetKeys(holder)) delete holder[key];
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

export function addRole(frame: Json, role: string, slot: unknown): void {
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
    addRole(frameAt(frames, eventPath(meaning)), role, { VALUE: frameKey(variable) });
  }
  return frames;
}

/** The frames with another concept for their event, or with a head where they had none. */
export function withEventNamed(meaning: Frames, concept: string): Json {
  if (!concept) throw new UserError("Name the concept that the sense means.");
  if (!isConceptKey(concept)) throw new UserError(`${concept} cannot head a meaning. Name a concept.`);
  const frames = structuredClone(meaning.frames);
  const path = eventPath(meaning);
  const [old, holder] = [path.at(-1), frameAt(frames, path.slice(0, -1))];
  if (concept in holder) throw new UserError(`The meaning already has a frame ${concept}.`);
  if (!old) return { [concept]: {}, ...frames };
  const slots = holder[old];
  if (BUILT_IN_FRAMES.has(baseKey(old)) && isObject(slots) && "SCOPE" in slots)
    throw new UserError(
      `This ${old} bears on one of the sense's places, so the meaning has no event that ${concept} could replace. Change the SEM-STRUC instead.`,
    );
  const renamed = Object.fromEntries(
    Object.entries(holder).map(([key, frame]) => [key === old ? concept : key, frame]),
  );
  return path.length > 1 ? { ...frames, [String(path[0])]: renamed } : renamed;
}

// Where in a meaning the object of a noun's or an adjective's own phrase goes.
import { UserError } from "../../common/errors.js";
import { isModifying } from "../../english/pattern.js";
import { CASE_ROLES } from "../../ontology/concept.js";
import type { Ontology } from "../../ontology/ontology.js";
import { hasRole, isKnown } from "../checks.js";
import { baseKey, isLearned, isObject, type Json } from "../lab-sense.js";
import { BUILT_IN_FRAMES, FACETS, frameKey, isConceptKey, isNullSem } from "../meaning.js";
import type { OwnPhrase } from "../own-phrases.js";
import type { Sense } from "../sense.js";
import { addRole, frameAt } from "./roles.js";

/** A frame that could have the role. `open` makes it in a copy of the frames, if it is only a name so far. */
interface Holder {
  concept: string;
  slots: Json;
  open(frames: Json): Json;
}

/** The role that a preposition marks on an event. Any other marks the theme. */
const MARKED_ROLES: Record<string, string> = { by: "AGENT", from: "SOURCE", into: "DESTINATION" };
const FRAME_ENDS = ["DOMAIN", "RANGE", "SCOPE"];

const slotsIn = (frame: unknown): Json => (isObject(frame) ? frame : {});

function holderAt(frames: Json, key: string): Holder {
  if (!key.startsWith("REFSEM"))
    return { concept: baseKey(key), slots: slotsIn(frames[key]), open: (copy) => frameAt(copy, [key]) };
  const frame = frames[key];
  const [[concept, slots] = ["", {}]] = isObject(frame) ? Object.entries(frame) : [[String([frame].flat()[0]), {}]];
  return { concept: String(concept), slots: slotsIn(slots), open: (copy) => frameAt(copy, [key, String(concept)]) };
}

/** A concept that fills a slot gets a frame of its own: the ALLERGY that someone is the EXPERIENCER-OF. */
function fillerHolder(key: string, slot: string, concept: string): Holder {
  const open = (copy: Json): Json => {
    let number = 1;
    while (`REFSEM${number}` in copy) number++;
    frameAt(copy, [key])[slot] = { VALUE: `REFSEM${number}` };
    return frameAt(copy, [`REFSEM${number}`, concept]);
  };
  return { concept, slots: {}, open };
}

/** The concepts of a meaning, outermost first. A proposed one has its parent's roles. */
function holdersIn(ontology: Ontology, { json, meaning: { frames } }: Sense): Holder[] {
  const proposed = isLearned(json) ? json.PROVENANCE.newConcept : undefined;
  const keys = Object.keys(frames);
  const framed = [...keys.filter(isConceptKey), ...keys.filter((key) => key.startsWith("REFSEM"))];
  const fillers = keys.flatMap((key) =>
    Object.entries(slotsIn(frames[key])).flatMap(([slot, filler]) =>
      typeof filler === "string" && ![...FACETS, "REPRESENTS"].includes(slot) ? fillerHolder(key, slot, filler) : [],
    ),
  );
  return [...framed.map((key) => holderAt(frames, key)), ...fillers]
    .map((holder) => (holder.concept === proposed?.name ? { ...holder, concept: proposed.parent } : holder))
    .filter(({ concept }) => ontology.find(concept) && !BUILT_IN_FRAMES.has(concept));
}

function hasRoom(ontology: Ontology, { concept, slots }: Holder, role: string): boolean {
  if (role in slots) return false;
  if (role === "DOMAIN") return "REPRESENTS" in slots;
  return CASE_ROLES.includes(role) ? hasRole(ontology, concept, role) : ontology.slotsOf(concept).has(role);
}

/** The frame of what the word itself stands for or describes. */
function ownFrame({ category, meaning: { frames, head } }: Sense): Holder | undefined {
  const isOfDescribed = isModifying(category) && (!head || BUILT_IN_FRAMES.has(head));
  const first = Object.keys(frames).find((key) => !isNullSem(frames[key]));
  const key = isOfDescribed ? frameKey(1) : (head ?? first);
  return key ? holderAt(frames, key) : undefined;
}

/** As the lab mostly has it: the DOMAIN of a property, the THEME of an event, and otherwise some RELATION. */
function usualRole(ontology: Ontology, holders: Holder[], { part }: OwnPhrase): string {
  const events = holders.filter(({ concept }) => ontology.isA(concept, "EVENT"));
  const marked = MARKED_ROLES[part.words?.[0] ?? ""] ?? "THEME";
  if (holders.some((holder) => hasRoom(ontology, holder, "DOMAIN"))) return "DOMAIN";
  return events.some((holder) => hasRoom(ontology, holder, marked)) ? marked : "RELATION";
}

function requireRole(ontology: Ontology, role: string): void {
  const isRole = [...CASE_ROLES, ...FRAME_ENDS].includes(baseKey(role)) || isKnown(ontology, baseKey(role));
  if (!isRole && ontology.properties().size > 0) throw new UserError(`The ontology has no role or property ${role}.`);
}

/**
 * The frames with a role for a phrase that has none, or with the usual one. It goes to the first concept that has it, or
 * else to a noun's own frame, or to what an adjective describes.
 */
export function withPhraseRole(ontology: Ontology, sense: Sense, phrase: OwnPhrase, typed?: string): Json {
  if (typed) requireRole(ontology, typed);
  const { meaning } = sense;
  const holders = holdersIn(ontology, sense);
  const role = typed ?? usualRole(ontology, holders, phrase);
  // A case role that no concept has stays with a concept, where the checks will name it.
  const fallback = (CASE_ROLES.includes(role) && holders[0]) || ownFrame(sense);
  const holder = holders.find((one) => hasRoom(ontology, one, role)) ?? fallback;
  if (!holder) throw new UserError(`This meaning has no concept that could have the role ${role}. Name a concept too.`);
  const frames = structuredClone(meaning.frames);
  if (isNullSem(frames[frameKey(phrase.variable)])) delete frames[frameKey(phrase.variable)];
  const frame = holder.open(frames);
  // The lab writes a second RELATION as RELATION-1.
  const repeats = Object.keys(frame).filter((key) => baseKey(key) === role).length;
  addRole(frame, role === "RELATION" && repeats ? `${role}-${repeats}` : role, { VALUE: frameKey(phrase.variable) });
  return frames;
}

import { unique, uniqueBy } from "../common/collections.js";
import { PLACES } from "../english/pattern.js";
import { CASE_ROLES, type Concept, conceptName } from "../ontology/concept.js";
import { kindWanted } from "../ontology/fillers.js";
import type { Ontology } from "../ontology/ontology.js";
import { ownAttribute } from "./attribute.js";
import { baseKey, isLearned, isObject, type Json, variablesIn } from "./lab-sense.js";
import { BUILT_IN_FRAMES, FACETS, isConceptKey, variablesUsed } from "./meaning.js";
import type { Argument, Sense } from "./sense.js";
import { headsOf } from "./spellings.js";
import { inWordOrder, type Part } from "./syntax/part.js";

export const FAULT_CODES = [
  "unknown-concept",
  "unknown-constraint",
  "bad-constraint",
  "unknown-role",
  "unbound-variable",
  "unused-argument",
  "duplicate",
] as const;

export interface Fault {
  code: (typeof FAULT_CODES)[number];
  message: string;
}

const OPERATORS = ["NOT", "OR", "AND"];
/** A frame that REPRESENTS a relation has these two ends, whatever its concept. */
const RELATION_ENDS = ["DOMAIN", "RANGE"];

const missing = (name: string): string => `The ontology has no concept ${name}.`;

/** "HIRE-1" is a second frame of HIRE, unless a concept has that very name. */
const conceptIn = (ontology: Ontology, key: string): string =>
  ontology.find(key.toUpperCase()) ? key.toUpperCase() : baseKey(key.toUpperCase());

export const isKnown = (ontology: Ontology, name: string): boolean =>
  !!ontology.find(name) || BUILT_IN_FRAMES.has(name) || ontology.properties().has(name);

/** The frames that are headed by a concept, at the top or inside a REFSEM. */
function conceptFrames(frames: Json): [key: string, slots: unknown][] {
  const referred = Object.entries(frames).flatMap(([key, frame]) =>
    key.startsWith("REFSEM") && isObject(frame) ? Object.entries(frame).slice(0, 1) : [],
  );
  return [...Object.entries(frames), ...referred].filter(([key]) => isConceptKey(key) && /[\p{L}\d]/u.test(key));
}

/** An ontology that states no roles at all, as WordNet's does not, lets any event have any case role. */
export function hasRole(ontology: Ontology, concept: string, role: string): boolean {
  if (ontology.slotsOf(concept).has(role)) return true;
  // The lab states causes only as their inverse, EFFECT.
  if (role === "CAUSED-BY" && ontology.slotsOf(concept).has("EFFECT")) return true;
  if (CASE_ROLES.includes(role)) return ontology.isA(concept, "EVENT") && ontology.slotsOf("EVENT").size === 0;
  return ontology.properties().has(role) || role === "VALUE";
}

function conceptFaults(ontology: Ontology, { meaning, json }: Sense): Fault[] {
  const proposed = isLearned(json) ? json.PROVENANCE.newConcept : undefined;
  return conceptFrames(meaning.frames).flatMap(([key, slots]): Fault[] => {
    // A concept that is only proposed is sound if its parent is, and has that one's roles.
    const concept = key === proposed?.name && !ontology.find(key) ? proposed.parent : conceptIn(ontology, key);
    if (!isKnown(ontology, concept)) return [{ code: "unknown-concept", message: missing(concept) }];
    if (!ontology.find(concept) || !isObject(slots)) return [];
    const filledBySyntax = Object.keys(slots).filter((slot) => variablesIn(slots[slot]).length > 0);
    const roles = Object.keys(slots).filter(
      (slot) => CASE_ROLES.includes(baseKey(slot)) || filledBySyntax.includes(slot),
    );
    return roles
      .map(baseKey)
      .filter((role) => !("REPRESENTS" in slots && RELATION_ENDS.includes(role)))
      .filter((role) => !hasRole(ontology, concept, role))
      .map((role) => ({ code: "unknown-role", message: `${concept} has no role ${role}.` }));
  });
}

/** The value of every facet, as a flat list of names. */
function constraintsIn(value: unknown): string[][] {
  if (!isObject(value)) return [];
  return Object.entries(value).flatMap(([key, child]) =>
    FACETS.includes(baseKey(key)) && !isObject(child)
      ? [[child].flat(3).filter((name) => typeof name === "string")]
      : constraintsIn(child),
  );
}

function constraintFaults(ontology: Ontology, { meaning }: Sense): Fault[] {
  return constraintsIn(meaning.frames).flatMap((names): Fault[] => {
    if (names.at(-1) === "NOT" || names.indexOf("NOT") > 0)
      return [
        {
          code: "bad-constraint",
          message: `In the constraint "${names.join(" ")}", NOT must come first, before the concepts that it rules out.`,
        },
      ];
    return names
      .filter((name) => isConceptKey(name) && !OPERATORS.includes(name) && !isKnown(ontology, name.toUpperCase()))
      .map((name) => ({ code: "unknown-constraint", message: missing(name) }));
  });
}

const isConstraint = (frame: unknown): boolean =>
  isObject(frame) &&
  Object.keys(frame).every((key) => FACETS.includes(baseKey(key))) &&
  variablesIn(frame).length === 0;

function variableFaults({ json, meaning, category, subject, arguments: open }: Sense): Fault[] {
  const used = variablesUsed(json);
  const bound = [0, ...variablesIn(json["SYN-STRUC"])];
  const unbound = unique(used).filter((variable) => !bound.includes(variable));
  const object = open.find(({ adjunct }) => !adjunct);
  const named = open.map(
    (place, at) => [place === object ? "object" : `place ${PLACES[at] ?? at + 1}`, place] as const,
  );
  const places = category === "V" ? [["subject", subject] as const, ...named] : [];
  // A constraint says what may fill a place, and not what part that plays.
  const saying = Object.entries(meaning.frames).filter(
    ([key, frame]) => !(meaning.head && key.startsWith("^") && isConstraint(frame)),
  );
  const mentioned = variablesIn([saying, json["MEANING-PROCEDURES"]]);
  const unused = places.filter(([, place]) => place && !mentioned.includes(place.variable));
  return [
    ...unbound.map(
      (variable): Fault => ({
        code: "unbound-variable",
        message: `The meaning uses $VAR${variable}, which the syntax does not bind.`,
      }),
    ),
    ...unused.map(
      ([name, place]): Fault => ({
        code: "unused-argument",
        message: `The ${name}, $VAR${place?.variable}, is unbound in the meaning. Give it a role.`,
      }),
    ),
  ];
}

function fillerFaults(ontology: Ontology, property: string, filler: unknown): Fault[] {
  const wanted = kindWanted(ontology, property, filler);
  return wanted ? [{ code: "bad-constraint", message: `${property} takes ${wanted}, and not ${filler}.` }] : [];
}

/** The slots that a sense fills with one number or name: SIZE 0.8, or INSTRUMENT KNIFE. */
function fixedFillerFaults(ontology: Ontology, { meaning: { frames } }: Sense): Fault[] {
  const ofVariables = Object.entries(frames).filter(([key]) => key.startsWith("^"));
  return [...conceptFrames(frames), ...ofVariables].flatMap(([key, slots]) =>
    Object.entries(isObject(slots) && !BUILT_IN_FRAMES.has(baseKey(key)) ? slots : {}).flatMap(([slot, value]) => {
      const filler = isObject(value) ? value.VALUE : value;
      const isFixed = typeof filler === "number" || (typeof filler === "string" && isConceptKey(filler));
      return isFixed ? fillerFaults(ontology, baseKey(slot), filler) : [];
    }),
  );
}

/** Whether a narrower sense adds a property that the ontology has, with a filler of that property's kind. */
export function additionFaults(ontology: Ontology, { json, meaning }: Sense): Fault[] {
  const { addition, newConcept } = isLearned(json) ? json.PROVENANCE : {};
  if (!addition) return [];
  const { property, filler } = addition;
  const concept = ontology.find(meaning.concept) ? meaning.concept : (newConcept?.parent ?? meaning.concept);
  if (!hasRole(ontology, concept, property))
    return [{ code: "unknown-role", message: `${concept} has no role ${property}.` }];
  const type = CASE_ROLES.includes(property) ? "relation" : ontology.property(property)?.type;
  const needs = (what: string): Fault[] => [{ code: "bad-constraint", message: `${property} takes ${what}.` }];
  if (type === "scalar") return typeof filler === "string" ? needs('a number, such as "0.8" or "above 0.8"') : [];
  if (type !== "relation") return [];
  if (typeof filler !== "string") return needs("a concept");
  return isKnown(ontology, filler) ? [] : [{ code: "unknown-constraint", message: missing(filler) }];
}

/** An ontology without property files lets an adjective have any. */
function attributeFaults(ontology: Ontology, sense: Sense): Fault[] {
  const { property = "", filler } = ownAttribute(sense) ?? {};
  const takesConcept = CASE_ROLES.includes(property) || ontology.property(property)?.type === "relation";
  if (takesConcept && typeof filler === "string" && /^\p{L}/u.test(filler) && !isKnown(ontology, filler.toUpperCase()))
    return [{ code: "unknown-constraint", message: missing(filler) }];
  const isUnknown =
    property && ontology.properties().size > 0 && !isKnown(ontology, property) && !CASE_ROLES.includes(property);
  return isUnknown ? [{ code: "unknown-role", message: `The ontology has no property ${property}.` }] : [];
}

/** What is wrong with a sense, by the ontology and by its own variables. */
export function checkSense(ontology: Ontology, sense: Sense): Fault[] {
  const added = additionFaults(ontology, sense);
  const faults = [
    ...conceptFaults(ontology, sense),
    ...constraintFaults(ontology, sense),
    ...variableFaults(sense),
    ...(added.length > 0 ? added : fixedFillerFaults(ontology, sense)),
    ...attributeFaults(ontology, sense),
  ];
  return uniqueBy(faults, ({ message }) => message);
}

/** What a verb's syntax asks of a sentence beyond its words: the categories of its places, its phrases and its pronouns. */
function syntaxKey({ category, json, parts, subject, arguments: open }: Sense): unknown {
  if (category !== "V") return json["SYN-STRUC"];
  const isQuoted = ({ holder }: Argument): boolean => holder.source?.key === "QUOTED-SPEECH";
  const places = open.map((place) => [
    place.adjunct && place.marker,
    isQuoted(place),
    place.holder.kind === "adjective",
  ]);
  const pronouns = inWordOrder(parts).filter(({ kind }) => kind === "possessor" || kind === "subject");
  const beforeVerb = subject ? [] : parts.slice(0, 1);
  return [places.map(String).sort(), [...beforeVerb, ...pronouns].flatMap(({ words }) => words ?? [])];
}

/** Where the verb, its fixed words and its places stand. The lab writes "play back X" and "play X back" as two senses. */
function wordOrder({ parts, fixed, arguments: open }: Sense): string {
  const places = open.filter(({ adjunct }) => !adjunct).map(({ variable }) => variable);
  const mark = (part: Part): string => {
    if (part.kind === "head") return "V";
    if (fixed.includes(part)) return part.kind === "article" ? "" : "w";
    return places.includes(part.variable ?? 0) ? "X" : "";
  };
  return inWordOrder(parts).map(mark).join("");
}

/** Two senses with the same words are duplicates unless a constraint, a procedure or their syntax tells them apart. */
export function isDuplicate(first: Sense, second: Sense): boolean {
  // "x-ray" and "x ray" are one word to a learner, but a parser needs a sense for each.
  if (first.category !== "V" && !headsOf(first.json).some((head) => headsOf(second.json).includes(head))) return false;
  if (first.word === second.word && wordOrder(first) !== wordOrder(second)) return false;
  const rest = (sense: Sense): string => JSON.stringify([sense.json["MEANING-PROCEDURES"] ?? [], syntaxKey(sense)]);
  return first.meaning.exactKey() === second.meaning.exactKey() && rest(first) === rest(second);
}

export function checkConcept(ontology: Ontology, { isa, local = [], private: own = {} }: Concept): Fault[] {
  const fillers = local.flatMap(({ filler }) =>
    typeof filler === "string" && filler.startsWith("@") && !(filler in own) ? [filler] : [],
  );
  const absent = (names: string[]): string[] =>
    unique(names.map(conceptName)).filter((name) => !isKnown(ontology, name));
  return [
    ...absent(isa).map((name): Fault => ({ code: "unknown-concept", message: missing(name) })),
    ...absent(fillers).map((name): Fault => ({ code: "unknown-constraint", message: missing(name) })),
    ...local
      .filter(({ filler }) => !(String(filler) in own))
      .flatMap(({ slot, filler }) => fillerFaults(ontology, slot.toUpperCase(), filler)),
  ];
}

/** Tells the faults that a sense has already, which whatever is made from it may keep. */
export function faultsHadBy(ontology: Ontology, sense: Sense | undefined): (fault: Pick<Fault, "message">) => boolean {
  const messages = sense ? checkSense(ontology, sense).map(({ message }) => message) : [];
  return ({ message }) => messages.includes(message);
}

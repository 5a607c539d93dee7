// Where a sense or a concept names a concept. The index of mentions and every renaming go by this one walk.
import { CASE_ROLES, type Concept, conceptName } from "../ontology/concept.js";
import type { Ontology } from "../ontology/ontology.js";
import { baseKey, isLearned, isObject, type Json, type LabSense, type Provenance } from "./lab-sense.js";
import { FACETS, isConceptKey } from "./meaning.js";

/** Gives the new name for a name in capitals, or nothing where that stays. */
export type Renaming = (name: string) => string | undefined;

/** Keys that say how a slot is filled. The lab also has concepts named DEFAULT and MEASURING-UNIT. */
const FILLING = [...FACETS, "VALUE", "MEASURING-UNIT"];
/** Slots that take plain words, though no property file says so. */
const TAKE_WORDS = ["NULL-SEM", "TYPE", "PHASE", "ITERATION"];
const OPERATORS = ["NOT", "OR", "AND", "NIL"];
/** The arguments of this procedure are points on a scale, such as MEAN. */
const TAKES_POINTS = "DELIMIT-SCALE";

const canBeConcept = (text: string): boolean => isConceptKey(text) && /\p{L}/u.test(text) && !OPERATORS.includes(text);

/** The lab writes a key that an object has already as "HIRE-1". */
function freeKey(key: string, isTaken: (key: string) => boolean): string {
  let free = key;
  for (let number = 1; isTaken(free); number++) free = `${baseKey(key)}-${number}`;
  return free;
}

class SenseWalk {
  /** The new keys of the frames at the top, by which a filler may point at them. */
  private readonly frameKeys = new Map<string, string>();

  constructor(
    private readonly ontology: Ontology,
    private readonly rename: Renaming,
  ) {}

  /** "HIRE-1" is a second frame of HIRE, unless a concept has that very name. */
  private name(written: string): string {
    if (!canBeConcept(written)) return written;
    const name = conceptName(written);
    const [base, whole] = [baseKey(name), this.rename(name)];
    const numbered = base === name ? undefined : this.rename(base);
    return whole ?? (numbered && !this.ontology.find(name) ? numbered + name.slice(base.length) : written);
  }

  /** "KILL.AGENT" is the AGENT of the frame KILL. A concept's own name may have dots too. */
  private path(written: string): string | undefined {
    const [, frame = "", slot = ""] = /^(.+)\.([\p{L}-]+)$/u.exec(written) ?? [];
    const isPath = slot && (CASE_ROLES.includes(slot) || this.ontology.properties().has(slot));
    return isPath ? `${this.frameKeys.get(frame) ?? this.name(frame)}.${slot}` : undefined;
  }

  private keysOf(frames: Json, isFiller: boolean): Map<string, string> {
    const keys = new Map<string, string>();
    const wanted = Object.keys(frames).map((key) => [key, isFiller && isFilling(key) ? key : this.name(key)] as const);
    const taken = new Set(wanted.flatMap(([key, name]) => (key === name ? key : [])));
    for (const [key, name] of wanted.filter(([key, name]) => key !== name)) {
      const free = freeKey(name, (other) => taken.has(other));
      taken.add(free);
      keys.set(key, free);
    }
    return keys;
  }

  /** An object whose keys are concepts, variables and REFSEMs, and in a filler also facets. */
  private frames(frames: Json, keys: Map<string, string>, slot?: string): Json {
    const inside = (key: string, value: unknown): unknown => {
      if (key.startsWith("REFSEM")) return this.filler(value, "");
      if (slot === undefined || !isFilling(key)) return this.slots(value);
      return this.filler(value, baseKey(key) === "VALUE" ? slot : "");
    };
    return Object.fromEntries(Object.entries(frames).map(([key, value]) => [keys.get(key) ?? key, inside(key, value)]));
  }

  private slots(frame: unknown): unknown {
    if (!isObject(frame)) return this.filler(frame, "");
    return Object.fromEntries(Object.entries(frame).map(([slot, value]) => [slot, this.filler(value, baseKey(slot))]));
  }

  /** The NAVY of `COLOR: NAVY` is a word, and no concept. */
  private takesWords(slot: string): boolean {
    if (!slot || CASE_ROLES.includes(slot) || isFilling(slot)) return false;
    return TAKE_WORDS.includes(slot) || ["literal", "boolean"].includes(this.ontology.property(slot)?.type ?? "");
  }

  /** Two alternatives that have become one are written once. */
  private list(items: unknown[], slot: string): unknown[] {
    const renamed = items.map((item) => this.filler(item, slot));
    return renamed.filter((item, at) => typeof item !== "string" || item === items[at] || !items.includes(item));
  }

  private filler(value: unknown, slot: string): unknown {
    if (Array.isArray(value)) return this.list(value, slot);
    if (isObject(value)) return this.frames(value, this.keysOf(value, true), slot);
    if (typeof value !== "string" || !canBeConcept(value) || this.takesWords(slot)) return value;
    return this.path(value) ?? this.name(value);
  }

  meaning(meaning: Json | string): Json | string {
    if (typeof meaning === "string") return this.name(meaning);
    for (const [key, name] of this.keysOf(meaning, false)) this.frameKeys.set(key, name);
    return this.frames(meaning, this.frameKeys);
  }

  /** A procedure is a list that starts with its name. The lists inside it hold features, such as ["NUMBER", "SING"]. */
  procedure(value: unknown, depth = 0): unknown {
    if (!Array.isArray(value)) return value;
    const takesConcepts = depth <= 1 && value[0] !== TAKES_POINTS;
    return value.map((item, at) => {
      if (typeof item !== "string") return this.procedure(item, depth + 1);
      return at === 0 ? item : (this.path(item) ?? (takesConcepts ? this.name(item) : item));
    });
  }

  provenance(provenance: Provenance): Provenance {
    const { addition, newConcept } = provenance;
    const filler = typeof addition?.filler === "string" && String(this.filler(addition.filler, addition.property));
    return {
      ...provenance,
      ...(addition && filler && { addition: { ...addition, filler } }),
      ...(newConcept && {
        newConcept: { ...newConcept, name: this.name(newConcept.name), parent: this.name(newConcept.parent) },
      }),
    };
  }
}

const isFilling = (key: string): boolean => FILLING.includes(baseKey(key));

/** A sense with other names for the concepts in its meaning, its procedures and what it proposes. */
export function renamedInSense<Body extends LabSense>(ontology: Ontology, sense: Body, rename: Renaming): Body {
  const walk = new SenseWalk(ontology, rename);
  const { "SEM-STRUC": meaning, "MEANING-PROCEDURES": procedures } = sense;
  return {
    ...sense,
    "SEM-STRUC": walk.meaning(meaning),
    ...(procedures !== undefined && { "MEANING-PROCEDURES": walk.procedure(procedures) }),
    ...(isLearned(sense) && { PROVENANCE: walk.provenance(sense.PROVENANCE) }),
  };
}

const NAMING_FIELDS = ["isa", "members", "filler"];

/** A concept with other names for its parents and fillers. Its own name stays, and so do those of its private frames. */
export function renamedInConcept(concept: Concept, rename: Renaming): Concept {
  const visit = (value: unknown, field: string): unknown => {
    if (Array.isArray(value)) return value.map((item) => visit(item, field));
    if (isObject(value)) return Object.fromEntries(Object.entries(value).map(([key, it]) => [key, visit(it, key)]));
    if (typeof value !== "string" || !NAMING_FIELDS.includes(field)) return value;
    const isName = field === "isa" || (value.startsWith("@") && !concept.private?.[value]);
    const name = isName ? rename(conceptName(value)) : undefined;
    return name ? `@${name}` : value;
  };
  return visit(concept, "") as Concept;
}

function namesMet(walk: (note: Renaming) => unknown): string[] {
  const names = new Set<string>();
  walk((name) => void names.add(name));
  return [...names];
}

/** The names that stand where a concept can, whether or not the ontology has them. "HIRE-1" also counts as HIRE. */
export const conceptsInSense = (ontology: Ontology, sense: LabSense): string[] =>
  namesMet((note) => renamedInSense(ontology, sense, note));

export const conceptsInConcept = (concept: Concept): string[] => namesMet((note) => renamedInConcept(concept, note));

// The slots of an offered meaning that a person can retype.
import { UserError } from "../../common/errors.js";
import { readFiller, writeFiller } from "../../lexicon/attribute.js";
import { withConcept } from "../../lexicon/change-concept.js";
import { isKnown } from "../../lexicon/checks.js";
import { asConceptName, withNewConcept } from "../../lexicon/derive.js";
import { baseKey, type LearnedSense } from "../../lexicon/lab-sense.js";
import { BUILT_IN_FRAMES, FACETS, isConceptKey } from "../../lexicon/meaning.js";
import { meaningInWords } from "../../lexicon/meaning-in-words.js";
import { parseSense } from "../../lexicon/sense.js";
import { type Slot, slotsOf, withSlot } from "../../lexicon/slots.js";
import { inWords } from "../../ontology/concept.js";
import type { Ontology } from "../../ontology/ontology.js";
import { conceptObstacle } from "../../review/new-concepts.js";

/** `text` is its value as it is typed, and `label` says what it is. */
export type OpenSlot = Slot & { label: string; text: string };

/** These hold a meaning together, as the built-in frames do. What they hold can change, and they cannot. */
const LINKS = /^(DOMAIN|RANGE|REPRESENTS)$/;

/** A number, a name, a range such as [">", 0.8], or a name that stands alone in a list. */
const canBeTyped = (value: unknown): boolean =>
  typeof value !== "object" ||
  (Array.isArray(value) && (value.length === 1 ? typeof value[0] === "string" : /^[<>],[\d.]+$/.test(value.join())));

function labelOf({ path, part }: Slot): string | undefined {
  const names = path.map(baseKey).filter((key) => !/^(\^|REFSEM)/.test(key));
  const isOnVariable = path[0]?.startsWith("^");
  if (part === "filler") {
    const own = names.filter((key) => !FACETS.includes(key) && (key !== "VALUE" || names.at(-2) === "MODALITY"));
    return inWords(own.at(-1) ?? "concept");
  }
  if (names.slice(-2).some((key) => BUILT_IN_FRAMES.has(key)) || LINKS.test(names.at(-1) ?? "")) return undefined;
  return names.length === 1 && !isOnVariable ? "concept" : "property";
}

/** The concept, and the properties and fillers that can be typed. A verb's roles follow its concept. */
export function openSlots(json: LearnedSense): OpenSlot[] {
  const { meaning, category } = parseSense(json);
  const slots = slotsOf(meaning.frames).filter(({ path: [frame = ""] }) => !frame.startsWith("CONSTRAINT"));
  // The concept of a frame that REPRESENTS a property says nothing.
  const isCarrier = ({ path }: Slot): boolean => slots.some((other) => other.path.join() === `${path},REPRESENTS`);
  return slots.flatMap((slot) => {
    const label = !isCarrier(slot) && labelOf(slot);
    const isRole = category === "V" && slot.part === "key" && slot.path.length > 1;
    return label && !isRole && canBeTyped(slot.value) ? { ...slot, label, text: writeFiller(slot.value) } : [];
  });
}

/** What was typed for a filler. It must be of the sort that was there: an amount, or a concept. */
function fillerFor(ontology: Ontology, { label, text, value }: OpenSlot, typed: string): unknown {
  const filler = readFiller(typed);
  if ([value].flat().some((part) => typeof part === "number") && typeof filler === "string")
    throw new UserError(`The ${label} takes a number such as "0.8", or a range such as "above 0.8".`);
  if (ontology.find(text) && !ontology.find(String(filler)))
    throw new UserError(`The ontology has no concept ${filler}.`);
  return Array.isArray(value) && value.length === 1 ? [filler] : filler;
}

function keyFor(ontology: Ontology, { label }: OpenSlot, typed: string): string {
  const name = asConceptName(typed);
  const isConcept = !!ontology.find(name);
  if (label === "concept" ? isConcept : !isConcept && isKnown(ontology, name)) return name;
  throw new UserError(`The ontology has no ${label} ${name}.`);
}

/** "Like this sense, but…", with what was typed for each of its `openSlots`. */
export function withSlots(ontology: Ontology, json: LearnedSense, typed: string[]): LearnedSense {
  const { head } = parseSense(json).meaning;
  let changed = json;
  // The innermost go first, since a new key changes the path to all below it.
  for (const [at, slot] of [...openSlots(json).entries()].reverse()) {
    const text = typed[at]?.trim();
    if (!text || text.toUpperCase() === slot.text.toUpperCase()) continue;
    const value = (slot.part === "key" ? keyFor : fillerFor)(ontology, slot, text);
    // A new concept takes away the slots that it lacks, but not those that were just typed. Those are checked on saving.
    const isHead = slot.part === "key" && slot.path.join() === head && changed === json;
    changed = isHead
      ? { ...changed, ...withConcept(ontology, parseSense(changed), text) }
      : { ...changed, "SEM-STRUC": withSlot(changed["SEM-STRUC"], { ...slot, value }) };
  }
  return changed === json ? json : { ...changed, DEF: meaningInWords(ontology, parseSense(changed)) };
}

/** A sense whose new concept has the name that was typed for it. */
export function withConceptName(ontology: Ontology, json: LearnedSense, typed: string): LearnedSense {
  const old = json.PROVENANCE.newConcept;
  if (!old || !typed) return json;
  const renamed = { ...old, name: asConceptName(typed) };
  if (renamed.name === old.name) return json;
  const isTaken = ontology.find(renamed.name) || !isConceptKey(renamed.name);
  const obstacle = isTaken ? `The name ${renamed.name} is taken. Choose another.` : conceptObstacle(ontology, renamed);
  if (obstacle) throw new UserError(obstacle);
  return withNewConcept(json, renamed);
}

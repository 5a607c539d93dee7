// The form's fields for a property with its filler, and for the parent of a new concept.
import { UserError } from "../../common/errors.js";
import { isModifying } from "../../english/pattern.js";
import { ownAttribute, readFiller } from "../attribute.js";
import { asConceptName, narrowed, withoutAddition } from "../derive.js";
import { baseKey, isLearned, isObject, type LearnedSense } from "../lab-sense.js";
import { attributeOf, BUILT_IN_FRAMES, frameKey } from "../meaning.js";
import { parseSense, type Sense } from "../sense.js";
import { type Fields, fieldsOf } from "./fields.js";
import { frameAt } from "./roles.js";

/** With both fields empty, the sense means just what its concept does. */
function withAddition(json: LearnedSense, { property = "", filler = "" }: Fields): LearnedSense {
  const plain = withoutAddition(json);
  if (!property && !filler) return plain;
  if (!property) throw new UserError(`Name the property that "${filler}" fills, or empty both fields.`);
  return narrowed(plain, { property: asConceptName(property), filler: readFiller(filler) });
}

export const canPropose = ({ category, meaning: { head } }: Pick<Sense, "category" | "meaning">): boolean =>
  (category === "N" || category === "V") && !!head && !BUILT_IN_FRAMES.has(baseKey(head));

/** Without a parent, the sense's concept is one that the ontology has. */
function withParent(json: LearnedSense, parent: string): LearnedSense {
  const { newConcept: _, ...provenance } = json.PROVENANCE;
  if (!parent) return { ...json, PROVENANCE: provenance };
  const { category, meaning, definition } = parseSense(json);
  if (!canPropose({ category, meaning }))
    throw new UserError("Only a noun or a verb whose meaning is headed by a concept can propose it.");
  const newConcept = { name: meaning.concept, parent: asConceptName(parent), definition };
  return { ...json, PROVENANCE: { ...provenance, newConcept } };
}

/** An adjective or an adverb with another property or filler, or with its first. What is not changed keeps the lab's own form. */
function withAttribute(sense: Sense, changed: Fields): Sense {
  const { frames } = sense.meaning;
  const old = ownAttribute(sense);
  const property = asConceptName(changed.property ?? old?.slot ?? "");
  if (!property) throw new UserError("Name the property that the word gives its noun or verb, such as SIZE.");
  const key = old?.frame ?? frameKey(1);
  const slots = isObject(frames[key]) ? frames[key] : {};
  const filler = old && changed.filler === undefined ? slots[old.slot] : readFiller(changed.filler ?? "");
  const others = Object.fromEntries(Object.entries(slots).filter(([slot]) => slot !== old?.slot));
  return parseSense({ ...sense.json, "SEM-STRUC": { ...frames, [key]: { ...others, [property]: filler } } });
}

/** A concept takes the place of an adjective's property when that is emptied: "obedient" is the AGENT of OBEY. */
function withoutAttribute(sense: Sense): Sense {
  const frames = structuredClone(sense.meaning.frames);
  const old = attributeOf(frames);
  if (!old) return sense;
  const slots = frameAt(frames, [old.frame]);
  delete slots[old.slot];
  if (Object.keys(slots).length === 0) delete frames[old.frame];
  return parseSense({ ...sense.json, "SEM-STRUC": frames });
}

export function applyProposals(sense: Sense, changed: Fields): Sense {
  const changesAddition = changed.property !== undefined || changed.filler !== undefined;
  if (!changesAddition && changed.parent === undefined) return sense;
  if (isModifying(sense.category) && !sense.meaning.head && !changed.parent) return withAttribute(sense, changed);
  if (isModifying(sense.category) && changed.concept && changed.property === "") return withoutAttribute(sense);
  if (!isLearned(sense.json))
    throw new UserError(
      "Only a learned entry has an addition or a new concept. Change this sense's SEM-STRUC instead.",
    );
  const json = changesAddition ? withAddition(sense.json, { ...fieldsOf(sense), ...changed }) : sense.json;
  return parseSense(changed.parent === undefined ? json : withParent(json, changed.parent));
}

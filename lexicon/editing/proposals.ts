// The form's fields for what a learned sense proposes beyond its seed's meaning.
import { UserError } from "../../common/errors.js";
import { readFiller } from "../attribute.js";
import { asConceptName, narrowed, withoutAddition } from "../derive.js";
import { isLearned, type LearnedSense } from "../lab-sense.js";
import { parseSense, type Sense } from "../sense.js";
import { type Fields, fieldsOf } from "./fields.js";

/** With both fields empty, the sense means just what its concept does. */
function withAddition(json: LearnedSense, { property = "", filler = "" }: Fields): LearnedSense {
  const plain = withoutAddition(json);
  if (!property && !filler) return plain;
  if (!property) throw new UserError(`Name the property that "${filler}" fills, or empty both fields.`);
  return narrowed(plain, { property: asConceptName(property), filler: readFiller(filler) });
}

/** Without a parent, the sense's concept is one that the ontology has. */
function withParent(json: LearnedSense, parent: string): LearnedSense {
  const { newConcept: _, ...provenance } = json.PROVENANCE;
  if (!parent) return { ...json, PROVENANCE: provenance };
  const { category, meaning, definition } = parseSense(json);
  if (category !== "N" || !meaning.head) throw new UserError("Only a noun that names a concept can propose it.");
  const newConcept = { name: meaning.concept, parent: asConceptName(parent), definition };
  return { ...json, PROVENANCE: { ...provenance, newConcept } };
}

export function applyProposals(sense: Sense, changed: Fields): Sense {
  const changesAddition = changed.property !== undefined || changed.filler !== undefined;
  if (!changesAddition && changed.parent === undefined) return sense;
  if (!isLearned(sense.json))
    throw new UserError(
      "Only a learned entry has an addition or a new concept. Change this sense's SEM-STRUC instead.",
    );
  const json = changesAddition ? withAddition(sense.json, { ...fieldsOf(sense), ...changed }) : sense.json;
  return parseSense(changed.parent === undefined ? json : withParent(json, changed.parent));
}

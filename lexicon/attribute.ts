// Properties and their fillers in plain words.
import { UserError } from "../common/errors.js";
import { isModifying } from "../english/pattern.js";
import { conceptName, inWords } from "../ontology/concept.js";
import type { Ontology } from "../ontology/ontology.js";
import { type Addition, isObject } from "./lab-sense.js";
import { type Attribute, attributeOf, type Meaning } from "./meaning.js";
import { endOf } from "./scale.js";
import type { Sense } from "./sense.js";

/** What an adjective says, where one property is all that it says: "high in size", "whose color is red". */
export function describeAttribute(ontology: Ontology, { frames }: Meaning): string {
  const attribute = Object.keys(frames).length === 1 ? attributeOf(frames) : undefined;
  if (!attribute) return "";
  const { property, filler } = attribute;
  const end = endOf(filler);
  if (!end) return typeof filler === "string" ? `whose ${inWords(property)} is ${inWords(filler)}` : "";
  const scale = ontology.property(property)?.definition;
  return `${end === "middle" ? "middling" : end} in ${inWords(property)}${scale ? ` (${scale})` : ""}`;
}

const COMPARISONS = new Map<unknown, string>([
  [">", "above"],
  ["<", "below"],
  ["><", "between"],
]);

/** "above 0.8" for [">", 0.8]. */
export const writeFiller = (filler: unknown): string =>
  [filler]
    .flat(2)
    .map((part) => COMPARISONS.get(part) ?? String(part))
    .join(" ");

/** The property that an adjective gives its noun, unless a concept heads its meaning. */
export const ownAttribute = ({ category, meaning }: Sense): Attribute | undefined =>
  isModifying(category) && !meaning.head ? attributeOf(meaning.frames) : undefined;

/** What an adjective's meaning says beside its concept: "above 0.8" of SIZE, or "EVALUATIVE 0" of a MODALITY. */
export function statedValue(sense: Sense): string | undefined {
  const attribute = ownAttribute(sense);
  if (attribute) return writeFiller(attribute.filler);
  const modality = isModifying(sense.category) && sense.meaning.head === "MODALITY" && sense.meaning.frames.MODALITY;
  if (!isObject(modality) || modality.TYPE === undefined || modality.VALUE === undefined) return undefined;
  return `${modality.TYPE} ${writeFiller(modality.VALUE)}`;
}

const AMOUNT = /^(?:(above|over|>)|(below|under|<))?\s*(-?\d*[.,]?\d+)$/i;

/** A filler as it is typed: "0.8", "above 0.8", "< 0.2", or a name. */
export function readFiller(typed: string): Addition["filler"] {
  const [, above, below, digits] = AMOUNT.exec(typed.trim()) ?? [];
  if (digits) {
    const number = Number(digits.replace(",", "."));
    return above || below ? [above ? ">" : "<", number] : number;
  }
  const name = conceptName(typed.trim()).replace(/[\s_]+/g, "-");
  if (/^[\p{L}\d][\p{L}\d.'-]*$/u.test(name)) return name;
  throw new UserError('Give the filler: a number such as "0.8", a range such as "above 0.8", or a name.');
}

/** "INGEST + RAPIDITY above 0.8" */
export const describeAddition = (concept: string, { property, filler }: Addition): string =>
  `${concept} + ${property} ${writeFiller(filler)}`;

import { z } from "zod";
import { checked } from "../../common/json.js";
import { tidied } from "../../common/text.js";
import { isModifying, PLACES } from "../../english/pattern.js";
import { WORD_KINDS, type WordKind } from "../../english/word-kinds.js";
import { ownAttribute, writeFiller } from "../attribute.js";
import { exampleLines } from "../examples.js";
import { isLearned, spelled, variablesIn } from "../lab-sense.js";
import { bindingOf } from "../meaning.js";
import { type OwnPhrase, ownPhrases, writePhrases } from "../own-phrases.js";
import type { Argument, Sense } from "../sense.js";
import { SHAPES } from "../shape.js";
import { inflected, isReflexive, type PartKind } from "../syntax/part.js";
import { constraintText, eventPath } from "./roles.js";

export const SEPARABILITIES = ["unknown", "optional", "required", "never"] as const;

/** The subject, X, Y and Z, as the form's fields name them. */
export const PLACE_NAMES = ["subject", "object", "second", "third"] as const;
export type PlaceName = (typeof PLACE_NAMES)[number];

const short = z.string().trim().max(300, "it has more than 300 characters");
const long = z.string().max(50_000, "it has more than 50,000 characters").transform(tidied);

/** A field that is not sent stays as it is. */
export const fieldsSchema = z
  .object({
    category: short,
    /** For a sense that is no verb, just its word. */
    pattern: short,
    /** Those of a noun, an adjective or an adverb: "(of X) (by Y)". */
    phrases: short,
    shape: z.enum(SHAPES, `choose among ${SHAPES.join(", ")}`),
    separable: z.enum(SEPARABILITIES, `choose among ${SEPARABILITIES.join(", ")}`),
    concept: short,
    /** What a learned sense adds to its concept, or what an adjective says of its noun. */
    property: short,
    filler: short,
    /** The parent of a learned noun's or verb's concept, where that is new. */
    parent: short,
    subjectRole: short,
    subjectConstraint: short,
    objectRole: short,
    objectConstraint: short,
    secondRole: short,
    secondConstraint: short,
    thirdRole: short,
    thirdConstraint: short,
    definition: long,
    /** One a line. */
    examples: long,
    synonyms: long,
    /** The whole SYN-STRUC and SEM-STRUC, as JSON. */
    syntax: long,
    meaning: long,
    /** For each fixed word, its kind: "light=noun". */
    kind: z.union([z.string().transform((one) => [one]), z.array(z.string()).max(20)]),
  })
  .partial();
export type Fields = z.infer<typeof fieldsSchema>;

const WORD_KIND_OF = new Map<PartKind, WordKind>([
  ...WORD_KINDS.map((kind) => [kind, kind] as const),
  ["object", "noun"],
  ["indirect", "noun"],
]);

/** The kind of each fixed word that the engineer can choose for. */
export function wordKinds({ fixed, parts }: Sense): Map<string, WordKind> {
  return new Map(
    fixed.flatMap((part) => {
      const [kind, word] = [WORD_KIND_OF.get(part.kind), part.words?.[0]];
      return kind && word && parts.includes(part) && !isReflexive(part) ? [[inflected(word, part), kind] as const] : [];
    }),
  );
}

export function placesIn({ subject, arguments: open, category }: Sense): [PlaceName, Argument][] {
  const places = category === "V" ? [subject, ...open] : [];
  return PLACE_NAMES.flatMap((name, at) => {
    const argument = places[at];
    return argument ? [[name, argument] satisfies [PlaceName, Argument]] : [];
  });
}

export const placeNameOf = ({ place }: OwnPhrase): PlaceName => PLACE_NAMES[PLACES.indexOf(place) + 1] ?? "object";

/** The variable that each of the form's places stands for. The subject of an adjective or an adverb is what it describes. */
export function placeVariables(sense: Sense, phrases = ownPhrases(sense)): Map<PlaceName, number> {
  if (sense.category === "V") return new Map(placesIn(sense).map(([name, { variable }]) => [name, variable]));
  const describes = isModifying(sense.category) && variablesIn(sense.json["SYN-STRUC"]).includes(1);
  const ofPhrases = phrases.map((phrase) => [placeNameOf(phrase), phrase.variable] as const);
  const hasSubject = describes && phrases.every(({ variable, part }) => variable !== 1 && part.variable !== 1);
  return new Map([...(hasSubject ? [["subject", 1] as const] : []), ...ofPhrases]);
}

export function fieldsOf(sense: Sense): Fields {
  const { json, meaning } = sense;
  const { addition, newConcept } = isLearned(json) ? json.PROVENANCE : {};
  const stated = addition ?? ownAttribute(sense);
  const roles = [...placeVariables(sense)].flatMap(([name, variable]) => [
    [`${name}Role`, bindingOf(meaning, variable)?.role ?? ""],
    [`${name}Constraint`, constraintText(meaning, variable)],
  ]);
  return {
    category: sense.category,
    pattern: sense.pattern,
    phrases: writePhrases(sense),
    shape: SHAPES.find((shape) => shape === json.PROVENANCE?.shape) ?? "automatic",
    separable: json.SEPARABLE ?? "unknown",
    concept: eventPath(meaning).at(-1) ?? "",
    property: stated?.property ?? "",
    filler: stated ? writeFiller(stated.filler) : "",
    parent: newConcept?.parent ?? "",
    ...Object.fromEntries(roles),
    definition: sense.definition.trim(),
    examples: exampleLines(json).join("\n"),
    synonyms: (json.SYNONYMS ?? []).map(spelled).join(", "),
    syntax: JSON.stringify(json["SYN-STRUC"], null, 2),
    meaning: JSON.stringify(json["SEM-STRUC"], null, 2),
    kind: [...wordKinds(sense)].map(([word, kind]) => `${word}=${kind}`),
  };
}

/** The words and kinds in pairs such as "light=noun". A pair without a kind leaves its word to the guess. */
export function kindsIn(pairs: string[]): [string, WordKind][] {
  return pairs.flatMap((pair) => {
    const [word = "", name] = pair.split("=");
    const kind = WORD_KINDS.find((known) => known === name);
    return kind ? [[word, kind] satisfies [string, WordKind]] : [];
  });
}

/** The fields of a form that differ from those that it was opened with. */
export function changedFields({ kind: ownKinds = [], ...ownTexts }: Fields, given: unknown): Fields {
  const { kind = [], ...typed } = checked(given, fieldsSchema, "The entry");
  const own = new Map(Object.entries(ownTexts));
  const texts = Object.entries(typed).filter(([name, value]) => value !== tidied(own.get(name) ?? ""));
  const kinds = kind.filter((pair) => kindsIn([pair]).length && !ownKinds.includes(pair));
  return { ...Object.fromEntries(texts), ...(kinds.length > 0 && { kind: kinds }) };
}

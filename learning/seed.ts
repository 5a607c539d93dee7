import { unique, uniqueBy } from "../common/collections.js";
import { allForms } from "../english/inflect.js";
import { verbOf } from "../english/pattern.js";
import { verbIndex } from "../english/synsets.js";
import { requireFrame } from "../lexicon/clone.js";
import type { Lexicon } from "../lexicon/lexicon.js";
import { conceptOf, framesOf, headKey, isPlainMeaning, roleOf } from "../lexicon/meaning.js";
import { baseKey, examplesOf, isObject, type Json, type Sense, spelled } from "../lexicon/sense.js";

export interface Constraint {
  concept: string;
  facet: string;
  /** The sense or concept that states it. */
  origin: string;
  blockedBy?: string;
}

export interface Slot {
  place: "subject" | "object";
  role: string;
  variable: number;
  /** Every constraint that was found, blocked and overridden ones too. */
  constraints: Constraint[];
  /** The constraints that fillers are drawn from, and those that they must avoid. */
  allowed: string[];
  excluded: string[];
}

/** Step 1: HIRE (MANAGERIAL-ROLE, HUMAN). */
export interface Template {
  concept: string;
  slots: Slot[];
}

/** The more typical a facet, the earlier it is tried. */
const FACET_ORDER = ["value", "default", "sem", "relaxable-to"];

function statedBy(sense: Sense, facets: Json): Constraint[] {
  return Object.entries(facets).flatMap(([key, value]) => {
    const names = [value].flat(3).filter((name) => typeof name === "string");
    const facet = names[0] === "NOT" ? "not" : baseKey(key).toLowerCase();
    if (facet === "value" || ![...FACET_ORDER, "not"].includes(facet)) return [];
    return names
      .filter((name) => !["NOT", "OR"].includes(name))
      .map((concept) => ({ concept, facet, origin: sense.SENSE }));
  });
}

function slotOf({ ontology }: Lexicon, sense: Sense, place: Slot["place"], variable = 0): Slot | undefined {
  const bound = roleOf(sense, variable);
  if (!bound) return undefined;
  const role = baseKey(bound.key);
  const ownFrame = framesOf(sense)[`^$VAR${variable}`];
  const own = [bound.facets, isObject(ownFrame) ? ownFrame : {}]
    .flatMap((facets) => statedBy(sense, facets))
    .filter(({ concept }) => ontology.find(concept));
  const inherited = ontology
    .rows(conceptOf(sense), role.toLowerCase())
    .flatMap((row) =>
      ontology
        .fillerConcepts(row)
        .map((concept) => ({ concept, facet: row.facet, origin: row.origin, blockedBy: row.blockedBy })),
    );
  const standing = inherited.filter(({ blockedBy }) => !blockedBy);
  const [strongest = []] = [own, standing]
    .flatMap((source) => FACET_ORDER.map((facet) => source.filter((constraint) => constraint.facet === facet)))
    .filter((group) => group.length);
  return {
    place,
    role,
    variable,
    constraints: [...own, ...standing, ...inherited.filter(({ blockedBy }) => blockedBy)],
    allowed: unique(strongest.map(({ concept }) => concept)),
    excluded: unique([...own, ...standing].filter(({ facet }) => facet === "not").map(({ concept }) => concept)),
  };
}

/** A seed's template, or the reason why it has none. */
export function templateOf(lexicon: Lexicon, sense: Sense): Template | string {
  const { subject, object } = requireFrame(sense);
  const concept = conceptOf(sense);
  if (!headKey(sense) || concept === "EVENT" || !lexicon.ontology.isA(concept, "EVENT"))
    return `its meaning is headed by ${(headKey(sense) && concept) || "a variable"}, which is not a specific event of the ontology`;
  const slots = [
    slotOf(lexicon, sense, "subject", subject.variable),
    ...(object ? [slotOf(lexicon, sense, "object", object.variable)] : []),
  ];
  if (slots.every((slot) => slot !== undefined)) return { concept, slots };
  return `its ${slots[0] ? "object" : "subject"} fills no role of ${concept}`;
}

/** The lab's examples carry asides: "he smelled fire [dinner cooking]", "they cleared the grant/the plan". */
function asSentence(example: string): string {
  const text = example
    .replace(/\s*\[[^\]]*\]|\s*<[^>]*>| = .*$|\.{3}$|\s*\([^)]*\)\s*\.?$|\/.*$/g, "")
    .replace(/[()]/g, "")
    .replace(/\bsth\b\.?/g, "something")
    .replace(/\s+/g, " ")
    .trim();
  return `${text.charAt(0).toUpperCase()}${text.slice(1)}${/[.?!]["']?$/.test(text) ? "" : "."}`;
}

/** Some senses have an example where their definition should be: "he impeded my chances". */
const IS_SENTENCE = /^(he|she|they|we|I) /i;

/** The sense's own examples that show its verb, rather than a synonym. */
export function ownSentences(sense: Sense): string[] {
  const forms = allForms(verbOf(spelled(sense.WORD)));
  const misplaced = IS_SENTENCE.test(sense.DEF ?? "") ? [sense.DEF ?? ""] : [];
  const sentences = [...examplesOf(sense), ...misplaced].map(asSentence);
  const showing = sentences.filter(
    (text) =>
      text.includes(" ") &&
      text
        .toLowerCase()
        .split(/[^\p{L}-]+/u)
        .some((word) => forms.includes(word)),
  );
  return uniqueBy(showing, (text) => text.toLowerCase());
}

/** The sense's definition or, where its concept is the whole meaning, the concept's. */
export function definitionOf(lexicon: Lexicon, sense: Sense): string {
  const own = (IS_SENTENCE.test(sense.DEF ?? "") ? "" : (sense.DEF ?? ""))
    .replace(/^phrasal:\s*([^=]*=\s*)?/i, "")
    .trim();
  const concept =
    isPlainMeaning(sense) && conceptOf(sense) !== "EVENT" ? lexicon.ontology.find(conceptOf(sense)) : undefined;
  return (own || concept?.def || "").replace(/\s+/g, " ");
}

/** Whether there is enough to show a model what the sense means. The reason also tells of a fallback. */
export function readiness(lexicon: Lexicon, sense: Sense): { ready: boolean; reason: string; definition: string } {
  const definition = definitionOf(lexicon, sense);
  const word = spelled(sense.WORD);
  if ((word.includes(" ") && !word.split(" ").some((part) => verbIndex().has(part))) || /^default /.test(word))
    return { ready: false, definition, reason: `"${word}" is a placeholder, not an English verb.` };
  const template = templateOf(lexicon, sense);
  if (typeof template !== "string") return { ready: true, definition, reason: "" };
  const shown = [definition && "definition", ownSentences(sense).length && "example"].filter(Boolean);
  const outcome = shown.length
    ? `Its ${shown.join(" and ")} ${shown.length > 1 ? "are" : "is"} used instead.`
    : "It has no definition or example either; give it a sentence.";
  return { ready: shown.length > 0, definition, reason: `No template: ${template}. ${outcome}` };
}

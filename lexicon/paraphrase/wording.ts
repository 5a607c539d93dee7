// The English for the lab's modalities, aspects and slots.
import { inflect } from "../../english/inflect.js";
import { synsetsOfVerb } from "../../english/synsets.js";
import { frequency } from "../../english/usage.js";
import { PREPOSITIONS } from "../../english/words.js";
import { inWords } from "../../ontology/concept.js";
import type { Ontology } from "../../ontology/ontology.js";
import { endOf } from "../scale.js";

type ByEnd = [low: string, middle: string, high: string];

/** What someone does who has the attitude to an act, "_", and what the attitude calls it. */
const MODALITIES: Record<string, { verb: ByEnd; quality: ByEnd }> = {
  EPISTEMIC: { verb: ["not _", "perhaps _", "really _"], quality: ["not so", "uncertain", "certain"] },
  BELIEF: { verb: ["disbelieve _", "be unsure of _", "believe _"], quality: ["disbelieved", "in doubt", "believed"] },
  EVALUATIVE: {
    verb: ["think ill of _", "be neutral about _", "think well of _"],
    quality: ["bad", "middling", "good"],
  },
  POTENTIAL: {
    verb: ["be unable to _", "be possibly able to _", "be able to _"],
    quality: ["impossible", "possible", "quite possible"],
  },
  EPITEUCTIC: {
    verb: ["fail to _", "partly manage to _", "manage to _"],
    quality: ["unsuccessful", "partly successful", "successful"],
  },
  OBLIGATIVE: {
    verb: ["not have to _", "be advised to _", "have to _"],
    quality: ["not required", "advisable", "required"],
  },
  VOLITIVE: { verb: ["not want _", "be willing to _", "want _"], quality: ["unwanted", "acceptable", "wanted"] },
  PERMISSIVE: { verb: ["forbid _", "tolerate _", "permit _"], quality: ["forbidden", "tolerated", "permitted"] },
  EFFORT: { verb: ["hardly try to _", "try to _", "try to _"], quality: ["hardly tried", "tried", "tried hard"] },
  INTENTIONAL: {
    verb: ["not intend to _", "consider _", "intend to _"],
    quality: ["unintended", "considered", "intended"],
  },
  SALIENCY: {
    verb: ["find _ unimportant", "find _ of some importance", "find _ important"],
    quality: ["unimportant", "of some importance", "important"],
  },
};

/** An epistemic value near neither end leaves some doubt. */
const HEDGED: Record<string, { verb: string; quality: string }> = {
  low: { verb: "be unlikely to _", quality: "unlikely" },
  high: { verb: "be likely to _", quality: "likely" },
};

const ENDS = ["low", "middle", "high"];

export function modalityWords(type: unknown, value: unknown): { verb: string; quality: string } {
  const end = endOf(value);
  const hedged = type === "EPISTEMIC" && typeof value === "number" && Math.abs(value - 0.5) < 0.4 && end;
  if (hedged && HEDGED[hedged]) return HEDGED[hedged];
  const at = ENDS.indexOf(end ?? "");
  const { verb, quality } = MODALITIES[String(type)] ?? {};
  const name = inWords(String(type ?? "some"));
  const plain = end ? `${degreeOf(value)} in ${name}` : `${quality?.[2] ?? name} to some degree`;
  return { verb: verb?.[at] ?? `find _ ${plain}`, quality: quality?.[at] ?? plain };
}

export const PHASES: Record<string, { verb: string; noun: string; quality: string }> = {
  BEGIN: { verb: "begin", noun: "the beginning", quality: "beginning" },
  CONTINUE: { verb: "continue", noun: "the continuation", quality: "going on" },
  END: { verb: "end", noun: "the end", quality: "ended" },
  "BEGIN-CONTINUE-END": { verb: "carry through", noun: "the whole", quality: "carried through" },
};

/** "very high" for 0.95. Undefined for what is no place on a scale. */
export function degreeOf(filler: unknown): string | undefined {
  const end = endOf(filler);
  if (end === "middle") return "middling";
  return end && typeof filler === "number" && Math.abs(filler - 0.5) > 0.35 ? `very ${end}` : end;
}

const LINKS: Record<string, string> = {
  AGENT: "by",
  EFFECT: "causing",
  PRECONDITION: "given",
  "ABOUT-AS-TOPIC": "about",
  CONTAINS: "that contains",
  BENEFICIARY: "to or for",
  INSTRUMENT: "using",
  SOURCE: "from",
  DESTINATION: "to",
  PATH: "along",
  LOCATION: "at",
  "CAUSED-BY": "caused by",
  PURPOSE: "for the purpose of",
  RELATION: "related to",
  "HAS-OBJECT-AS-PART": "that has",
  "HAS-EVENT-AS-PART": "that includes",
  "PART-OF-OBJECT": "that is part of",
  "PART-OF-EVENT": "that is part of",
  "MADE-OF": "made of",
  "INSTRUMENT-OF": "used for",
  "THEME-OF": "that undergoes",
  "EXPERIENCER-OF": "that experiences",
  "LOCATION-OF": "that is the place of",
  "LESS-THAN": "less than",
  "GREATER-THAN": "more than",
  "FUNCTIONS-LIKE": "that functions like",
  COREFER: "that is",
};

export const slotInWords = (slot: string): string =>
  /^HAS-\w+-AS-PART$/.test(slot) ? "parts" : inWords(slot.replace(/^HAS-/, ""));

/** "does not believe X" for "not believe X". */
export const inThirdPerson = (act: string): string =>
  act.replace(
    /^((?:\w+ly |perhaps )*)(\w+)/,
    (_, adverbs, verb) => adverbs + (verb === "not" ? "does not" : inflect(verb).third),
  );

/** WordNet's sentence frames with no object, and with one. */
const ALONE = [1, 2, 4, 22];
const WITH_OBJECT = [5, 8, 9, 10, 11, 14, 15, 16, 17, 18, 19, 20, 21, 24, 25, 30, 31];

const hasFrame = (verb: string, senses: number, wanted: number[]): boolean =>
  synsetsOfVerb(verb)
    .slice(0, senses)
    .some(({ frames }) => frames.some(({ frame }) => wanted.includes(frame)));

export const takesObject = (verb: string): boolean => hasFrame(verb, Number.POSITIVE_INFINITY, WITH_OBJECT);

/** Whether a thing does it to a person, as with "annoy". */
export const befalls = (verb: string): boolean => hasFrame(verb, 1, [10]);

/** Whether its theme can be its subject, as with "fall" and "melt". Not so with "eat", whose object is only left out. */
export const happensAlone = (verb: string): boolean =>
  hasFrame(verb, 3, [1, 4]) || (hasFrame(verb, 1, ALONE) && !hasFrame(verb, 1, WITH_OBJECT));

/** A slot and its filler's words, as they follow what has the slot: "using a hand", "whose color is red". */
export function linked(slot: string, filler: string, isEvent: boolean): string {
  if (LINKS[slot]) return `${LINKS[slot]} ${filler}`;
  const name = slotInWords(slot);
  if (slot.endsWith("-OF")) return `that is the ${name} ${filler}`;
  if (PREPOSITIONS.has(name.split(" ").at(-1) ?? "")) return `${name} ${filler}`;
  const isAdjective = name.endsWith("ed") || frequency(name, "adj") > frequency(name, "noun");
  if (isAdjective && /^(yes|no|\+)$/.test(filler)) return joined(filler === "no" && "not", name);
  return isEvent ? `with ${filler} as ${name}` : `whose ${name} is ${filler}`;
}

/** What the lab's meaning procedures and placeholders stand for. */
const STAND_INS: Record<string, string> = {
  ALL: "anything",
  "FIND-ANCHOR-TIME": "now",
  "FIND-ANCHOR-PLACE": "here",
  "*SPEAKER*": "the speaker",
  "*HEARER*": "the hearer",
  "*NOTHING*": "none",
};

/** "a hand" for HAND, "walking" for WALK, "wool" for a material, and "red" for a literal. */
export function nameInWords(ontology: Ontology, name: string): string {
  const words = inWords(name).replaceAll("*", "");
  if (!ontology.find(name) || STAND_INS[name]) return STAND_INS[name] ?? words;
  const isDoctrine = name.endsWith("ISM") && !ontology.isA(name, "PHYSICAL-OBJECT");
  if (ontology.isA(name, "MATERIAL") || /^(INFORMATION|MONEY)$/.test(name) || isDoctrine) return words;
  const [first = "", ...rest] = words.split(" ");
  if (ontology.isA(name, "EVENT") && !name.endsWith("EVENT") && frequency(first, "verb") > frequency(first, "noun"))
    return joined(inflect(first).gerund, ...rest);
  return `${/^(?!uni|us[eu]|eu|one)[aeiou]/.test(words) ? "an" : "a"} ${words}`;
}

export const joined = (...parts: (string | false | undefined)[]): string => parts.filter(Boolean).join(" ");
export const listed = (...parts: (string | false | undefined)[]): string => parts.filter(Boolean).join(", ");

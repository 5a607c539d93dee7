// The English for the lab's modalities, aspects and slots.
import { inflect } from "../../english/inflect.js";
import { frequency } from "../../english/usage.js";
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

const ENDS = ["low", "middle", "high"];

export function modalityWords(type: unknown, value: unknown): { verb: string; quality: string } {
  const end = endOf(value);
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
  "AGENT-OF": "that does",
  "EXPERIENCER-OF": "that experiences",
  "LOCATION-OF": "that is the place of",
  "LESS-THAN": "less than",
  "GREATER-THAN": "more than",
};

/** A slot and its filler's words, as they follow what has the slot: "using a hand", "whose color is red". */
export function linked(slot: string, filler: string, isEvent: boolean): string {
  if (LINKS[slot]) return `${LINKS[slot]} ${filler}`;
  if (slot.endsWith("-OF")) return `that is the ${inWords(slot.replace(/^HAS-/, ""))} ${filler}`;
  const name = inWords(slot.replace(/^HAS-/, ""));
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
  if (ontology.isA(name, "MATERIAL") || /^(INFORMATION|MONEY)$/.test(name)) return words;
  const [first = "", ...rest] = words.split(" ");
  if (ontology.isA(name, "EVENT") && !name.endsWith("EVENT") && frequency(first, "verb") > frequency(first, "noun"))
    return joined(inflect(first).gerund, ...rest);
  return `${/^(?!uni|us[eu]|eu|one)[aeiou]/.test(words) ? "an" : "a"} ${words}`;
}

export const joined = (...parts: (string | false | undefined)[]): string => parts.filter(Boolean).join(" ");
export const listed = (...parts: (string | false | undefined)[]): string => parts.filter(Boolean).join(", ");

// The English for the lab's modalities, aspects and slots.
import { inflect, lemmaOf } from "../../english/inflect.js";
import { sensesOfExpression } from "../../english/phrasebook.js";
import { synsetsOfVerb, verbIndex } from "../../english/synsets.js";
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

const isAdjective = (word: string): boolean => frequency(word, "adj") > frequency(word, "noun");

/** The lab puts a scale's adjective last: "physical flexibility" for FLEXIBILITY-PHYSICAL. */
export const scaleName = (property: string): string =>
  inWords(property).replace(/^(\w+) (\w+al)$/, (all, noun, last) => (isAdjective(last) ? `${last} ${noun}` : all));

/** "high in size" of a thing, "with high velocity" of an event. */
export function onScale(property: string, degree: string, isEvent: boolean): string {
  if (property.startsWith("RELATIVE-TO")) return `${degree} ${inWords(property)}`;
  return isEvent ? `with ${degree} ${scaleName(property)}` : `${degree} in ${scaleName(property)}`;
}

const TIMES: Record<string, string> = { "above now": "in the future", "below now": "in the past", now: "at present" };

/** "after the time of X" for "above the time of X". */
const timeInWords = (words: string): string => words.replace(/^above/, "after").replace(/^below/, "before");

/** When something is, from the words for its TIME. Undefined where they are no comparison. */
const whenInWords = (words: string): string | undefined =>
  TIMES[words] ?? (/^(above|below|between) /.test(words) ? timeInWords(words) : undefined);

/** "that has no cord" for "that has a cord". */
export function negated(quality: string): string {
  if (/^(that has|causing) an? /.test(quality)) return quality.replace(/ an? /, " no ");
  if (/^(that|whose .+?) is /.test(quality)) return quality.replace(" is ", " is not ");
  const [, verb = "", rest] = /^that (\w+s)\b(.*)/.exec(quality) ?? [];
  return verb ? `that does not ${lemmaOf(verb) ?? verb}${rest}` : `not ${quality}`;
}

/** "raising X" for "raise X". */
export const asGerund = (act: string): string => act.replace(/^\w+/, (verb) => inflect(verb).gerund);

/** "charged" for CHARGE. Undefined unless the concept's name is one verb that takes an object. */
export function participleOf(concept: string): string | undefined {
  const verb = inWords(concept).replace(/ event$/, "");
  return !verb.includes(" ") && verbIndex().has(verb) && takesObject(verb) ? inflect(verb).participle : undefined;
}

/** An object for a concept's name that starts with a verb: "pay attention to X", "change the location of X", "score X (goal)". */
export function withTheme(name: string, object: string): string {
  const [verb = "", ...more] = name.split(" ");
  const rest = more.join(" ");
  if (more.every((word) => PREPOSITIONS.has(word)))
    return joined(name, !rest && !takesObject(verb) && "concerning", object);
  if (rest.endsWith("ly")) return `${verb} ${object} ${rest}`;
  if (/^(location|position|possession)$/.test(rest)) return `${verb} the ${rest} of ${object}`;
  const link = ["to", "with", "on"].find((word) => sensesOfExpression(`${name} ${word} X`).length > 0);
  if (link) return `${name} ${link} ${object}`;
  if (name === "request info") return `ask about ${object}`;
  const isImplied = /^(artifact|object|action)$/.test(rest) || object.includes(rest);
  return joined(verb, object, !isImplied && `(${rest})`);
}

/** "does not believe X" for "not believe X". */
export const inThirdPerson = (act: string): string =>
  act.startsWith("not be ")
    ? act.replace("not be", "is not")
    : act.replace(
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

/** Whether its commonest sense has an object, as with "enter", and not with "come". */
export const mostlyTakesObject = (verb: string): boolean => /^(enter|leave)$/.test(verb) || hasFrame(verb, 1, [8, 11]);

/** Whether a thing does it to a person, as with "annoy". */
export const befalls = (verb: string): boolean => hasFrame(verb, 1, [10]);

/** Whether its theme can be its subject, as with "fall" and "melt". Not so with "eat", whose object is only left out. */
export const happensAlone = (verb: string): boolean =>
  hasFrame(verb, 3, [1, 4]) || (hasFrame(verb, 1, ALONE) && !hasFrame(verb, 1, WITH_OBJECT));

/** A slot and its filler's words, as they follow what has the slot: "using a hand", "whose color is red". */
export function linked(slot: string, words: string, isEvent: boolean): string {
  const when = slot === "TIME" && whenInWords(words);
  if (when) return when;
  const filler = slot.startsWith("TIME") ? timeInWords(words) : words;
  if (LINKS[slot]) return `${LINKS[slot]} ${filler}`;
  const name = slotInWords(slot);
  if (slot.endsWith("-OF")) return `that is the ${name} ${filler}`;
  if (PREPOSITIONS.has(name.split(" ").at(-1) ?? "")) return `${name} ${filler}`;
  if ((/(ed|[ai]ble)$/.test(name) || isAdjective(name)) && /^(yes|no|\+)$/.test(filler))
    return joined(filler === "no" && "not", name);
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

const EVENT_NOUN = /(^|-)EVENT$/;

export function isNamedByVerb(ontology: Ontology, name: string): boolean {
  const [first = ""] = inWords(name).split(" ");
  return ontology.isA(name, "EVENT") && !EVENT_NOUN.test(name) && frequency(first, "verb") > frequency(first, "noun");
}

const UNCOUNTED_KINDS = ["MATERIAL", "FIELD-OF-STUDY", "EMOTIONAL-EVENT"];

function isUncounted(ontology: Ontology, name: string): boolean {
  if (/(^|-)(INFORMATION|MONEY|EQUIPMENT|FURNITURE|CLOTHING|SOFTWARE)$/.test(name)) return true;
  if (/(ISM|NESS|ITIS|OSIS)$/.test(name) && name !== "BUSINESS") return !ontology.isA(name, "PHYSICAL-OBJECT");
  if (name.endsWith("ING") && ontology.isA(name, "EVENT")) return true;
  return !EVENT_NOUN.test(name) && UNCOUNTED_KINDS.some((kind) => ontology.isA(name, kind));
}

/** "a hand" for HAND, "walking" for WALK, "wool" for a material, and "red" for a literal. */
export function nameInWords(ontology: Ontology, name: string): string {
  const words = inWords(name).replaceAll("*", "");
  if (!ontology.find(name) || STAND_INS[name]) return STAND_INS[name] ?? words;
  if (isNamedByVerb(ontology, name)) return asGerund(words);
  if (isUncounted(ontology, name)) return words;
  return `${/^(?!uni|us[eu]|eu|one|ur[aeio]|uter)([aeiou]|hour|hon[eo][sr]|heir)/.test(words) ? "an" : "a"} ${words}`;
}

export const joined = (...parts: (string | false | undefined)[]): string => parts.filter(Boolean).join(" ");
export const listed = (...parts: (string | false | undefined)[]): string => parts.filter(Boolean).join(", ");

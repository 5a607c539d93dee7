import { baseKey, headword, isObject, type Json, spelled, variablesIn } from "../lab-sense.js";
import type { Part, PartKind } from "./part.js";

/** The key and the category that each kind of part is written with. */
const WRITTEN: Record<PartKind, [key: string, category: string]> = {
  head: ["ROOT", "V"],
  subject: ["SUBJECT", "N"],
  object: ["DIRECTOBJECT", "N"],
  indirect: ["INDIRECTOBJECT", "N"],
  noun: ["N", "N"],
  possessor: ["N", "N"],
  particle: ["PREP-PART", "PREP"],
  preposition: ["PP", "PREP"],
  adjective: ["ADJ", "ADJ"],
  adverb: ["ADV", "ADV"],
  verb: ["V", "V"],
  article: ["ART", "ART"],
  conjunction: ["CONJ", "CONJ"],
  infinitive: ["XCOMP", "V"],
  gerund: ["NP", "N"],
  clause: ["COMP", "V"],
  other: ["X", "X"],
};

const KINDS = new Map<string, PartKind>([
  ["SUBJECT", "subject"],
  ["DIRECTOBJECT", "object"],
  ["OBJ", "object"],
  ["INDIRECTOBJECT", "indirect"],
  ["N", "noun"],
  ["NP", "noun"],
  ["POSS", "possessor"],
  ["PREP-PART", "particle"],
  ["PREP", "particle"],
  ["PP", "preposition"],
  ["ADJ", "adjective"],
  ["MODS", "adjective"],
  ["ADV", "adverb"],
  ["V", "verb"],
  ["ART", "article"],
  ["CONJ", "conjunction"],
  ["XCOMP", "infinitive"],
  ["INF-CL", "infinitive"],
  ["COMP", "clause"],
  ["CL", "clause"],
  ["QUOTED-SPEECH", "clause"],
]);

const isPair = (value: unknown): value is [string, unknown] =>
  Array.isArray(value) && value.length === 2 && typeof value[0] === "string";

/** Some elements are lists of pairs, in which a second ROOT is the word: [["ROOT", "$VAR2"], ["ROOT", "HIS"]]. */
function asElement(value: unknown): Json | undefined {
  if (isObject(value)) return value;
  if (!Array.isArray(value) || value.length === 0 || !value.every(isPair)) return undefined;
  const isWord = (key: string, filler: unknown): boolean => key === "ROOT" && variablesIn(filler).length === 0;
  return Object.fromEntries(value.map(([key, filler]) => [isWord(key, filler) ? "ROOT-WORD" : key, filler]));
}

/** `V: {FORM: PROGRESSIVE}` without a variable only says that the element around it is a gerund. */
const marksGerund = (value: unknown): boolean => isObject(value) && value.FORM === "PROGRESSIVE" && !value.ROOT;

function kindOf(key: string, element: Json): PartKind {
  if (element.ROOT === "$VAR0") return "head";
  if (element.POSSESSIVE === "+") return "possessor";
  const kind = KINDS.get(baseKey(key)) ?? "other";
  if (element["ROOT-WORD"]) return kind;
  if (marksGerund(element.V) || element.FORM === "PROGRESSIVE") return "gerund";
  return kind === "verb" ? "infinitive" : kind;
}

function inflectionOf({ NUMBER, FORM }: Json): Part["inflection"] {
  if (/^PL/.test(String(NUMBER))) return "plural";
  return FORM === "PROGRESSIVE" ? "progressive" : undefined;
}

function readElements(entries: [string, unknown][]): Part[] {
  const parts: Part[] = [];
  for (const [key, value] of entries) {
    const element = asElement(value);
    if (element && !marksGerund(element)) parts.push(readElement(key, element, value));
  }
  return parts;
}

/** A field holds one text or a list of them. */
const textsIn = (field: unknown): string[] =>
  (Array.isArray(field) ? field : [field]).filter((text) => typeof text === "string");

function readElement(key: string, element: Json, value: unknown): Part {
  const entries = Object.entries(element);
  const kind = kindOf(key, element);
  const own = kind === "preposition" ? 0 : Math.max(0, Object.keys(element).indexOf("ROOT"));
  const words = textsIn(element["ROOT-WORD"]);
  return {
    kind,
    variable: variablesIn(element.ROOT)[0],
    words: words.length ? words.map(spelled) : undefined,
    inflection: inflectionOf(element),
    optional: element.OPT === "+",
    categories: textsIn(element.CAT),
    before: readElements(entries.slice(0, own)),
    after: readElements(entries.slice(own)),
    source: { key, value },
  };
}

/** The lab writes "as Y" as a conjunction beside a noun phrase. It is read as one phrase. */
function joinPhrases(parts: Part[]): Part[] {
  const joined: Part[] = [];
  for (const part of parts) {
    const last = joined.at(-1);
    const opensPhrase = last?.kind === "conjunction" || last?.source?.key?.match(/^PREP(-\d)?$/);
    if (last?.words && opensPhrase && (part.kind === "noun" || part.kind === "gerund"))
      joined.splice(-1, 1, { ...last, kind: "preposition", after: [{ ...part, optional: false }], source: undefined });
    else joined.push(part);
  }
  return joined;
}

export function readKeyed(syntax: Json): Part[] {
  const parts = Object.entries(syntax).flatMap(([key, value]): Part[] =>
    key === "ROOT" ? [{ kind: "head", variable: 0 }] : readElements([[key, value]]),
  );
  return joinPhrases(parts);
}

/** Adds a part under its key, or under "PP-1" where "PP" is taken. */
export function addPart(target: Json, part: Part, name = WRITTEN[part.kind][0]): void {
  let key = name;
  for (let repeat = 1; key in target; repeat++) key = `${name}-${repeat}`;
  target[key] = part.source?.key ? part.source.value : writeElement(part);
}

function writeElement({ kind, variable, words, inflection, optional, before = [], after = [] }: Part): Json {
  const element: Json = {};
  for (const part of before) addPart(element, part);
  const written = words?.map(headword);
  Object.assign(element, {
    ROOT: `$VAR${variable}`,
    CAT: WRITTEN[kind][1],
    ...(written && { "ROOT-WORD": written.length === 1 ? written[0] : written }),
    ...(inflection === "plural" && { NUMBER: "PL" }),
    ...(inflection === "progressive" && { FORM: "PROGRESSIVE" }),
    ...(kind === "possessor" && { POSSESSIVE: "+" }),
    ...(kind === "gerund" && { V: { FORM: "PROGRESSIVE", CAT: "V" } }),
    ...(optional && { OPT: "+" }),
  });
  for (const part of after) addPart(element, part, kind === "preposition" ? "OBJ" : undefined);
  return element;
}

/** `like` lends the keys that describe the head word itself, such as its CAT. */
export function writeKeyed(parts: Part[], like: Json): Json {
  const features = Object.entries(like).filter(([, value]) => !asElement(value));
  const syntax: Json = {};
  for (const part of parts) {
    if (part.kind === "head") Object.assign(syntax, { ROOT: "$VAR0", CAT: "V" }, Object.fromEntries(features));
    else addPart(syntax, part);
  }
  return syntax;
}

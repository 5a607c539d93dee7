import { baseKey, headword, isObject, type Json, type Sense, spelled, variablesIn } from "./sense.js";

export type PartKind = "subject" | "verb" | "object" | "indirect" | "particle" | "adjective" | "phrase" | "other";

/** One element of a SYN-STRUC, whichever dialect it is written in. */
export interface Part {
  kind: PartKind;
  variable?: number;
  /** The alternatives for a fixed word. Absent where any filler will do. */
  words?: string[];
  optional?: boolean;
  /** A prepositional phrase's own object. */
  object?: Part;
  /** The element as it was read, so that it can be written back whole. */
  source?: { key: string; value: unknown };
}

const KEYS: Partial<Record<PartKind, string>> = {
  subject: "SUBJECT",
  verb: "ROOT",
  object: "DIRECTOBJECT",
  indirect: "INDIRECTOBJECT",
  particle: "PREP-PART",
  adjective: "ADJ",
  phrase: "PP",
};
const KEYED_KINDS = new Map<string, PartKind>([
  ...Object.entries(KEYS).map(([kind, key]) => [key, kind as PartKind] as const),
  ["OBJ", "object"],
  ["ADV", "adjective"],
  ["PREP", "particle"],
]);
const DEPENDENCY_KINDS = new Map<string, PartKind>([
  ["NSUBJ", "subject"],
  ["SUBJECT", "subject"],
  ["DOBJ", "object"],
  ["OBJ", "object"],
  ["DIRECTOBJECT", "object"],
  ["IOBJ", "indirect"],
  ["DATIVE", "indirect"],
]);

function wordsIn(value: unknown): string[] | undefined {
  const words = [value].flat().filter((word) => typeof word === "string");
  return words.length ? words.map(spelled) : undefined;
}

function readKeyed(key: string, value: unknown): Part {
  const source = { key, value };
  if (!isObject(value)) return { kind: key === "ROOT" ? "verb" : "other", source };
  const nested = Object.keys(value).some((name) => name !== "OBJ" && isObject(value[name]));
  return {
    kind: nested ? "other" : (KEYED_KINDS.get(baseKey(key)) ?? "other"),
    variable: variablesIn(value.ROOT)[0],
    words: wordsIn(value["ROOT-WORD"]),
    optional: value.OPT === "+",
    object: isObject(value.OBJ) ? readKeyed("OBJ", value.OBJ) : undefined,
    source,
  };
}

function listedKind({ type, deptype, contype, pos, lemma }: Json): PartKind {
  if (type === "root") return "verb";
  if (type === "dependency") return DEPENDENCY_KINDS.get(String(deptype).toUpperCase()) ?? "other";
  if (type === "constituency") return contype === "PP" ? "phrase" : contype === "NP" ? "object" : "other";
  if (!wordsIn(lemma)) return "other";
  return pos === "ADJ" || pos === "ADV" ? "adjective" : "particle";
}

function readListed(element: Json): Part {
  const kind = listedKind(element);
  const part = { kind, optional: element.opt === true, source: { key: "", value: element } };
  const children = Array.isArray(element.children) ? element.children.filter(isObject) : [];
  if (kind === "phrase") {
    const [preposition, object] = children.map(readListed);
    return { ...part, variable: preposition?.variable, words: preposition?.words, object };
  }
  const token = isObject(element.dep) ? element.dep : (children[0] ?? element);
  return { ...part, variable: typeof element.var === "number" ? element.var : undefined, words: wordsIn(token.lemma) };
}

/** Keys of the keyed dialect that describe the verb itself. They stay beside ROOT. */
const isFeature = (key: string, value: unknown): boolean => key !== "ROOT" && !isObject(value);

export function readSyntax(sense: Sense): Part[] {
  const syntax = sense["SYN-STRUC"];
  if (Array.isArray(syntax)) return syntax.map(readListed);
  return Object.entries(syntax).flatMap(([key, value]) => (isFeature(key, value) ? [] : [readKeyed(key, value)]));
}

function writeKeyed({ kind, variable, words, optional, object, source }: Part): unknown {
  if (source) return source.value;
  return {
    ROOT: `$VAR${variable}`,
    CAT: kind === "particle" || kind === "phrase" ? "PREP" : kind === "adjective" ? "ADJ" : "N",
    ...(words && { "ROOT-WORD": headword(words[0]) }),
    ...(optional && { OPT: "+" }),
    ...(object && { OBJ: writeKeyed(object) }),
  };
}

function writeListed({ kind, variable, words, optional, object, source }: Part): Json {
  if (source) return source.value as Json;
  const token = (pos: string | null): Json => ({ type: "token", lemma: words, pos, morph: {} });
  const rest = { var: variable, ...(optional && { opt: true }) };
  if (object) {
    const fixed = object.words ? [{ ...token("N"), lemma: object.words }] : [];
    const noun = { type: "constituency", contype: "NP", children: fixed, var: object.variable };
    const children = [{ ...token(null), var: variable }, noun];
    return { type: "constituency", contype: "PP", children, ...(optional && { opt: true }) };
  }
  if (kind === "particle" || kind === "adjective") return { ...token(kind === "adjective" ? "ADJ" : null), ...rest };
  const deptype = kind === "subject" ? "NSUBJ" : kind === "indirect" ? "IOBJ" : "DOBJ";
  return { type: "dependency", deptype, ...(words && { dep: token("N") }), ...rest };
}

/** Writes parts in the dialect of `like`. */
export function writeSyntax(parts: Part[], like: Sense["SYN-STRUC"]): Sense["SYN-STRUC"] {
  if (Array.isArray(like)) return parts.map(writeListed);
  const syntax: Json = {};
  for (const part of parts) {
    const name = KEYS[part.kind] ?? part.source?.key ?? "";
    let key = name;
    for (let repeat = 1; key in syntax; repeat++) key = `${name}-${repeat}`;
    syntax[key] = writeKeyed(part);
    if (part.kind === "verb")
      Object.assign(syntax, ...Object.entries(like).map(([k, v]) => isFeature(k, v) && { [k]: v }));
  }
  return syntax;
}

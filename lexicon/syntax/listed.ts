import { isObject, type Json, spelled } from "../lab-sense.js";
import type { Part, PartKind } from "./part.js";

/** spaCy's name for the dependency of each kind of open part. */
const DEPENDENCIES = new Map<PartKind, string>([
  ["subject", "NSUBJ"],
  ["object", "DOBJ"],
  ["indirect", "DATIVE"],
  ["infinitive", "XCOMP"],
  ["gerund", "XCOMP"],
  ["clause", "CCOMP"],
  ["possessor", "POSS"],
]);

const DEPENDENCY_KINDS = new Map<string, PartKind>([
  ...[...DEPENDENCIES].map(([kind, name]) => [name, kind] as const),
  ["XCOMP", "infinitive"],
  ["SUBJECT", "subject"],
  ["OBJ", "object"],
  ["DIRECTOBJECT", "object"],
  ["IOBJ", "indirect"],
]);

const TOKEN_KINDS = new Map<unknown, PartKind>([
  [null, "particle"],
  ["N", "object"],
  ["ADJ", "adjective"],
  ["ADV", "adverb"],
  ["V", "verb"],
]);

const MORPHOLOGY = { plural: { Number: "Plur" }, progressive: { Aspect: "Prog" } };

function wordsIn(token: Json): string[] | undefined {
  const words = [token.lemma].flat().filter((word) => typeof word === "string");
  return words.length ? words.map(spelled) : undefined;
}

function readConstituency(element: Json): Part {
  const children = [element.children].flat().filter(isObject).map(readElement);
  const [first, ...rest] = children;
  if (element.contype === "PP") return { ...first, kind: "preposition", after: rest };
  const own = children.findLastIndex(({ kind }) => kind === "object");
  const noun = children[own] ?? { kind: element.contype === "NP" ? "object" : "other" };
  return { ...noun, before: children.slice(0, Math.max(0, own)), after: children.slice(own + 1) };
}

function readKind(element: Json): Part {
  if (element.type === "root") return { kind: "head", variable: 0 };
  if (element.type === "constituency") return readConstituency(element);
  const token = isObject(element.dep) ? element.dep : element;
  const morph = isObject(token.morph) ? token.morph : {};
  const kind =
    element.type === "dependency"
      ? DEPENDENCY_KINDS.get(String(element.deptype).toUpperCase())
      : TOKEN_KINDS.get(token.pos ?? null);
  const words = wordsIn(token);
  if (morph.Aspect === "Prog") return { kind: words ? "verb" : "gerund", words, inflection: "progressive" };
  return { kind: kind ?? "other", words, inflection: morph.Number === "Plur" ? "plural" : undefined };
}

function readElement(element: Json): Part {
  const part = readKind(element);
  const variable = typeof element.var === "number" ? element.var : part.variable;
  return { ...part, variable, optional: element.opt === true, source: { value: element } };
}

export const readListed = (syntax: Json[]): Part[] => syntax.map(readElement);

function tokenOf({ kind, words, inflection }: Part): Json {
  const [pos = null] = [...TOKEN_KINDS].find(([, read]) => read === kind) ?? [];
  return { type: "token", lemma: words ?? [], pos, morph: inflection ? MORPHOLOGY[inflection] : {} };
}

function writeKind(part: Part, inPhrase: boolean): Json {
  const { kind, variable, words, before = [], after = [] } = part;
  const own = { ...tokenOf(part), var: variable };
  if (kind === "head") return { type: "root" };
  if (kind === "preposition")
    return { type: "constituency", contype: "PP", children: [own, ...after.map((inner) => writeElement(inner, true))] };
  const deptype = DEPENDENCIES.get(kind);
  if (kind === "gerund")
    return {
      type: "dependency",
      deptype,
      dep: { type: "token", lemma: [], pos: "V", morph: MORPHOLOGY.progressive },
      var: variable,
    };
  if (!words && inPhrase) return { type: "constituency", contype: "NP", children: [], var: variable };
  if (!words) return { type: "dependency", deptype: deptype ?? "OPRD", var: variable };
  if (!inPhrase && before.length + after.length === 0) return own;
  return { type: "constituency", contype: "NP", children: [...writeListed(before), own, ...writeListed(after)] };
}

function writeElement(part: Part, inPhrase: boolean): Json {
  if (part.source && !part.source.key && isObject(part.source.value)) return part.source.value;
  return { ...writeKind(part, inPhrase), ...(part.optional && { opt: true }) };
}

export const writeListed = (parts: Part[]): Json[] => parts.map((part) => writeElement(part, false));

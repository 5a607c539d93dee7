import { PREPOSITIONS } from "../../english/words.js";
import { isObject, type Json, spelled } from "../lab-sense.js";
import { PART_KINDS, type Part, type PartKind } from "./part.js";

const DEPENDENCY_KINDS = new Map<string, PartKind>([
  ["NSUBJ", "subject"],
  ["SUBJECT", "subject"],
  ["DOBJ", "object"],
  ["OBJ", "object"],
  ["POBJ", "object"],
  ["DIRECTOBJECT", "object"],
  ["DATIVE", "indirect"],
  ["IOBJ", "indirect"],
  ["XCOMP", "infinitive"],
  ["CCOMP", "clause"],
  ["POSS", "possessor"],
  ["PRT", "particle"],
]);

const TOKEN_KINDS = new Map<unknown, PartKind>([
  ["N", "object"],
  ["ADJ", "adjective"],
  ["ADV", "adverb"],
  ["V", "verb"],
  ["VBG", "gerund"],
  ["PREP", "particle"],
]);

function wordsIn(token: Json): string[] | undefined {
  const words = [token.words ?? token.lemma].flat().filter((word) => typeof word === "string");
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

function kindOf(element: Json, words: string[] | undefined): PartKind {
  const stated = PART_KINDS.find((kind) => kind === element.part);
  if (stated) return stated;
  if (element.type === "dependency") return DEPENDENCY_KINDS.get(String(element.deptype).toUpperCase()) ?? "other";
  if (!element.pos) return PREPOSITIONS.has(words?.[0] ?? "") ? "particle" : "object";
  const kind = TOKEN_KINDS.get(element.pos) ?? "other";
  return kind === "verb" && !words ? "infinitive" : kind;
}

function readKind(element: Json): Part {
  if (element.type === "root") return { kind: "head", variable: 0 };
  if (element.type === "constituency") return readConstituency(element);
  const token = isObject(element.dep) ? element.dep : element;
  const morph = isObject(token.morph) ? token.morph : {};
  const words = wordsIn(token);
  if (morph.Aspect === "Prog" || token.inflection === "progressive")
    return { kind: words ? "verb" : "gerund", words, inflection: "progressive" };
  return { kind: kindOf(element, words), words, inflection: morph.Number === "Plur" ? "plural" : undefined };
}

function readElement(element: Json): Part {
  const part = readKind(element);
  const variable = typeof element.var === "number" ? element.var : part.variable;
  const optional = element.opt === true && !element.needed;
  // What Lexwright wrote is written afresh, since its form depends on the parts around it.
  const isOwn = "part" in element || "needed" in element;
  return { ...part, variable, optional, source: isOwn ? undefined : { value: element } };
}

/** Leaves out the later words of "out of", and the second place of an object that is written in both orders. */
function withoutRepeats(syntax: Json[]): Json[] {
  const objects = new Set<unknown>();
  return syntax.filter(({ part, deptype, var: variable }) => {
    if (part === "repeat") return false;
    return deptype !== "DOBJ" || (!objects.has(variable) && !!objects.add(variable));
  });
}

/** A part whose element names another's variable in `within` goes inside that one. */
export function readListed(syntax: Json[]): Part[] {
  const read = withoutRepeats(syntax).map((element, at) => ({
    at,
    within: element.within,
    part: readElement(element),
  }));
  const byVariable = new Map(read.map((one) => [one.part.variable, one]));
  const outermost: Part[] = [];
  for (const { at, within, part } of read) {
    const outer = typeof within === "number" ? byVariable.get(within) : undefined;
    if (!outer || outer.at === at) outermost.push(part);
    else {
      const side = at < outer.at ? "before" : "after";
      outer.part[side] = [...(outer.part[side] ?? []), part];
      outer.part.source = undefined;
    }
  }
  return outermost.map((part) => withOwnOptions(part, false));
}

/** Every element of an optional phrase is marked optional, though inside the phrase it is not. */
function withOwnOptions(part: Part, inOptional: boolean): Part {
  const inner = (some?: Part[]): Part[] | undefined =>
    some?.map((one) => withOwnOptions(one, inOptional || !!part.optional));
  return { ...part, optional: part.optional && !inOptional, before: inner(part.before), after: inner(part.after) };
}

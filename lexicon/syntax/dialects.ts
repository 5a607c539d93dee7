import { unique } from "../../common/collections.js";
import { baseKey, isLearned, isObject, type Json, type LabSense } from "../lab-sense.js";
import { parseSense } from "../sense.js";
import { readKeyed, writeKeyed } from "./keyed.js";
import { linkOf } from "./link.js";
import { writeListed } from "./listed.js";
import { partOfSpeech, runsOf } from "./listed-tokens.js";
import { inWordOrder, type Part } from "./part.js";

export type Dialect = "keyed" | "listed";

export const dialectOf = (sense: LabSense): Dialect => (Array.isArray(sense["SYN-STRUC"]) ? "listed" : "keyed");

/** A sense in another dialect, with the conditions that it lost on the way, or why it cannot be written in it. */
export type Converted = { sense: LabSense; lost: string[] } | { obstacle: string };

/** The lab's loader fails on a sense that lacks one of these. */
const REQUIRED: Json = {
  DEF: "",
  EX: "",
  COMMENTS: "",
  "TMR-HEAD": null,
  "MEANING-PROCEDURES": [],
  "OUTPUT-SYNTAX": [],
};

/** Conditions of the keyed dialect that the listed elements are written without. */
const CONDITIONS = /"(TYPE|TENSE|GENDER|PERSON|DEGREE|ANIMACY|MIDDLE|(?:NOT-)?IN-CONTEXT|FORM(?!":"PROGRESSIVE))"/g;

/** An adjective's or an adverb's syntax has the word that it modifies at the top: {MODS: …, ROOT: "$VAR1", CAT: "N"}. */
function partsOfOtherWord(syntax: Json): Part[] {
  const parts = readKeyed(syntax.ROOT && syntax.ROOT !== "$VAR0" ? { X: syntax } : syntax);
  // Only a verb's subject and object depend on it in a parse.
  return parts.map((part) => (part.kind === "subject" || part.kind === "object" ? { ...part, kind: "noun" } : part));
}

export function partsOf(json: LabSense): Part[] {
  const syntax = json["SYN-STRUC"];
  const { category, parts, subject } = parseSense(json);
  if (category !== "V" && isObject(syntax)) return partsOfOtherWord(syntax);
  return parts.map((part) => (part === subject?.holder ? { ...part, kind: "subject" } : part));
}

function obstacleIn(parts: Part[]): string | undefined {
  const heads = parts.filter(({ kind }) => kind === "head").length;
  if (heads !== 1) return heads ? "it has $VAR0 more than once" : "its syntax has no $VAR0";
  const vague = parts.find((part) => part.kind !== "head" && part.variable && !part.words && !partOfSpeech(part));
  if (vague) {
    const category = vague.categories?.[0] ?? baseKey(vague.source?.key ?? "");
    return `$VAR${vague.variable} is any ${category}, which is no part of speech that the lab's parser gives`;
  }
  const sign = parts.flatMap((part) => runsOf(part)[0] ?? []).find((word) => word.includes("*"));
  return sign && `${sign.toUpperCase()} is no word or punctuation mark`;
}

function lossesOf(parts: Part[], syntax: Json): string[] {
  const isOpen = ({ kind, words }: Part): boolean => kind !== "head" && !words;
  const losses: [unknown, string][] = [
    [parts.some(({ words }) => words?.[0]?.startsWith("*be")), "*BE* as more than BE"],
    [parts.some((part) => runsOf(part).length < (part.words?.length ?? 0)), "an alternative of another length"],
    [parts.some((part) => isOpen(part) && part.kind !== "possessor" && part.categories?.[1]), "a second CAT"],
    [parts.some((part) => !part.words && part.inflection === "plural") || "NUMBER" in syntax, "NUMBER"],
  ];
  const conditions = [...JSON.stringify(syntax).matchAll(CONDITIONS)].map(([, name = ""]) => name);
  return unique([...conditions, ...losses.flatMap(([applies, what]) => (applies ? [what] : []))]);
}

/** Why the listed dialect cannot express a sense, if it cannot. */
export const listedObstacle = (json: LabSense): string | undefined =>
  dialectOf(json) === "keyed" ? obstacleIn(inWordOrder(partsOf(json))) : undefined;

function inListed(json: LabSense): Converted {
  const syntax = json["SYN-STRUC"];
  const missing = Object.fromEntries(Object.entries(REQUIRED).filter(([field]) => !(field in json)));
  if (!isObject(syntax) && !isLearned(json)) return { sense: { ...json, ...missing }, lost: [] };
  const parts = partsOf(json);
  const obstacle = isObject(syntax) && obstacleIn(inWordOrder(parts));
  if (obstacle) return { obstacle };
  const link = linkOf(json.WORD.toLowerCase(), parts, json.SEPARABLE);
  // The lab writes a sense for each order where it wants both.
  const labsLink = link === "separable" ? "particle" : link;
  const written = isLearned(json) ? writeListed(parts, link, parseSense(json).pattern) : writeListed(parts, labsLink);
  return {
    sense: { ...json, "SYN-STRUC": written, ...missing },
    lost: isObject(syntax) ? lossesOf(inWordOrder(parts), syntax) : [],
  };
}

/** A learned sense that is listed already is written afresh, since SEPARABLE may have changed since it was cloned. */
export function inDialect(json: LabSense, dialect: Dialect): Converted {
  if (dialect === "listed") return inListed(json);
  if (dialectOf(json) === "keyed") return { sense: json, lost: [] };
  return { sense: { ...json, "SYN-STRUC": writeKeyed(partsOf(json), { CAT: json.CAT }) }, lost: [] };
}

import {
  type Category,
  categoryOf,
  joinTokens,
  PLACES,
  type PlaceForm,
  wordsOf,
  writePlace,
} from "../english/pattern.js";
import { isLearned, type LabSense, spelled } from "./lab-sense.js";
import { bareMeaning, framesOf, type Meaning, meaningOf, variablesUsed } from "./meaning.js";
import { bareConcept } from "./nominal.js";
import { readKeyed } from "./syntax/keyed.js";
import { readListed } from "./syntax/listed-read.js";
import { formOf, inflected, inWordOrder, isReflexive, isSign, type Part } from "./syntax/part.js";

/** An open place of a sense. */
export interface Argument {
  variable: number;
  form: PlaceForm;
  optional: boolean;
  /** An optional phrase such as "(with Y)". Senses that differ only in these mean the same. */
  adjunct: boolean;
  /** The preposition that it follows. */
  marker?: string;
  /** The outermost part that holds it. */
  holder: Part;
}

/** A sense, parsed once. Nothing that uses it needs to know which dialect it came from. */
export interface Sense {
  id: string;
  word: string;
  category: string;
  definition: string;
  /** The whole syntax, in order. */
  parts: Part[];
  subject?: Argument;
  /** The open places after the subject, which a pattern calls X, Y and Z. */
  arguments: Argument[];
  /** The fixed words beside the head word, nested ones too, without those of adjuncts. */
  fixed: Part[];
  /** The verb and what follows it, "come to the aid of X", or the words of a noun or an adjective. */
  pattern: string;
  meaning: Meaning;
  /** The lab's own form, which is what is stored and exported. */
  json: LabSense;
}

/** Stands in where a sense allows any preposition. */
export const ANY_PREPOSITION = "in";

const headIn = (parts: Part[]): number => parts.findIndex(({ kind }) => kind === "head");

/** What stands before the head word: a verb's subject, and in a construction more, as in "it is (believed that)". */
export const leadOf = (parts: Part[]): Part[] => parts.slice(0, Math.max(0, headIn(parts)));

function subjectIn(parts: Part[]): Part | undefined {
  const lead = leadOf(parts);
  const isBare = ({ kind, words }: Part): boolean => kind === "noun" && (!words || lead.length === 1);
  return parts.find(({ kind }) => kind === "subject") ?? lead.findLast(isBare);
}

/** "one's" points at the subject, so the meaning makes no use of it. */
function isOpen({ kind, words, variable }: Part, used: number[]): boolean {
  if (words || variable === undefined || ["head", "preposition", "particle", "article"].includes(kind)) return false;
  return kind !== "possessor" || used.includes(variable);
}

function argumentsIn(holder: Part, used: number[]): Argument[] {
  const visit = (part: Part, above: Part[]): Argument[] => {
    const path = [...above, part];
    const inside = (parts: Part[] = []): Argument[] => parts.flatMap((inner) => visit(inner, path));
    const phrase = above.findLast(({ kind }) => kind === "preposition");
    const own = {
      variable: part.variable ?? 0,
      form: formOf(part),
      optional: path.some(({ optional }) => optional),
      adjunct: above.some(({ kind, optional }) => kind === "preposition" && optional),
      marker: phrase && (phrase.words?.[0] ?? ANY_PREPOSITION),
      holder,
    };
    return [...inside(part.before), ...(isOpen(part, used) ? [own] : []), ...inside(part.after)];
  };
  return visit(holder, []);
}

function wordFor(part: Part): string | undefined {
  if (part.kind === "possessor") return "one's";
  if (isReflexive(part)) return "oneself";
  if (isSign(part)) return undefined;
  const word = part.words?.[0]?.replaceAll("*", "");
  if (!word) return part.kind === "preposition" ? ANY_PREPOSITION : undefined;
  return inflected(word, part);
}

/** The tokens of some parts. An optional phrase is left out once the letters have run out. */
function tokensFor(parts: Part[], open: Argument[], inBrackets = false): string[] {
  return parts.flatMap((part) => {
    const at = open.findIndex(({ variable }) => variable === part.variable);
    const own = at < 0 || part.words ? wordFor(part) : writePlace(PLACES[at] ?? "…", formOf(part));
    const inner = (some: Part[] = []): string[] => tokensFor(some, open, inBrackets || part.optional);
    const tokens = [...inner(part.before), ...(own ? [own] : []), ...inner(part.after)];
    if (!part.optional || inBrackets || tokens.length === 0) return tokens;
    return tokens.some((token) => token.includes("…")) ? [] : ["(", ...tokens, ")"];
  });
}

/** A sense remembers its articles, which its syntax does not store. Its letters are put in its own order. */
function patternOf(json: LabSense, printed: string): string {
  const written = isLearned(json) ? json.PROVENANCE.pattern : json.PATTERN;
  if (typeof written !== "string" || wordsOf(written) !== wordsOf(printed)) return printed;
  const letters = [...PLACES];
  return written.replace(/\b[XYZ]\b/g, (letter) => letters.shift() ?? letter);
}

/** A learned noun or adjective remembers its hyphens, which the lab's head words do not have. */
function spellingOf(json: LabSense, word: string): string {
  const learned = isLearned(json) ? json.PROVENANCE.pattern : word;
  return learned === word || wordsOf(learned, "N") === wordsOf(word, "N") ? learned : word;
}

/** Most senses are such, and need no parsing. */
function bareNoun(json: LabSense, concept: string): Sense {
  const word = spelled(json.WORD);
  return {
    id: json.SENSE,
    word,
    category: "N",
    definition: json.DEF ?? "",
    parts: [{ kind: "head", variable: 0 }],
    arguments: [],
    fixed: [],
    pattern: spellingOf(json, word),
    meaning: bareMeaning(concept),
    json,
  };
}

export function parseSense(json: LabSense): Sense {
  const concept = bareConcept(json);
  if (concept) return bareNoun(json, concept);
  const syntax = json["SYN-STRUC"];
  const parts = Array.isArray(syntax) ? readListed(syntax) : readKeyed(syntax);
  const category = json.CAT.toUpperCase();
  const used = variablesUsed(json);
  const subjectPart = category === "V" ? subjectIn(parts) : undefined;
  const others = parts.filter((part) => part !== subjectPart && part.kind !== "head");
  const lead = category === "V" ? leadOf(parts) : [];
  const following = others.filter((part) => !lead.includes(part));
  const open = following.flatMap((part) => argumentsIn(part, used));
  // In "take a look (at X)" the optional phrase is the only place for an object.
  const [first] = open;
  if (first && open.every(({ adjunct }) => adjunct) && others.some(({ kind, words }) => kind === "object" && words))
    first.adjunct = false;
  const adjuncts = open.filter(({ adjunct, holder }) => adjunct && holder.optional).map(({ holder }) => holder);
  const fixed = inWordOrder(others.filter((part) => !adjuncts.includes(part))).filter(({ words }) => words);
  const subject =
    subjectPart && argumentsIn(subjectPart, used).find(({ variable }) => variable === subjectPart.variable);
  const word = spelled(json.WORD);
  return {
    id: json.SENSE,
    word,
    category,
    definition: json.DEF ?? "",
    parts,
    subject,
    arguments: open,
    fixed,
    pattern:
      category === "V" ? patternOf(json, joinTokens([word, ...tokensFor(following, open)])) : spellingOf(json, word),
    meaning: meaningOf(framesOf(json), { category, subject, arguments: open, fixed }),
    json,
  };
}

/** Whether X is a thing, as it is in "take on X" and "take X's side", and not in "make up one's mind to do X". */
export function hasObject({ arguments: [first] }: Sense): boolean {
  return !!first && !first.adjunct && (first.form === "noun" || first.form === "possessor");
}

/** The category by which a sense's pattern is read. That of a preposition, say, is just its words, as an adjective's is. */
export const patternCategory = ({ CAT }: Pick<LabSense, "CAT">): Category => categoryOf(CAT) ?? "ADJ";

/** The words that identify a sense's own expression. */
export const wordsOfSense = ({ pattern, json }: Sense): string => wordsOf(pattern, patternCategory(json));

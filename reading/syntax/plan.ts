// What can be worked out of a sense's syntax before any sentence is seen.
import { PREPOSITIONS } from "../../english/words.js";
import { unstarred } from "../../lexicon/example-bindings.js";
import { type Json, variablesIn } from "../../lexicon/lab-sense.js";
import { leadOf, type Sense } from "../../lexicon/sense.js";
import { inWordOrder, isReflexive, type Part } from "../../lexicon/syntax/part.js";
import { lemmasIn } from "./fixed-words.js";

export interface Plan {
  /** The element of the head word, or the several of a modifier. */
  heads: Part[];
  /** Before the head word. */
  lead: Part[];
  /** After it. Fixed words are placed first, since they decide what is left for the open places. */
  fixed: Part[];
  open: Part[];
  /** For each fixed word that must be there, the lemmas that could start it. */
  required: { part: Part; starts: string[] }[];
  /** The keyed dialect's outermost element. In a modifier or an auxiliary it is that of the word which is modified. */
  root: Json;
  governor?: number;
  /** Whether it spells out a passive or a copula of its own: "it is believed that". */
  hasOwnBe: boolean;
}

function requiredIn(outer: Part, part = outer): Plan["required"] {
  if (part.optional) return [];
  const inner = [...(part.before ?? []), ...(part.after ?? [])].flatMap((one) => requiredIn(outer, one));
  if (!part.words || isReflexive(part) || /^(possessor|article|head)$/.test(part.kind)) return inner;
  return [{ part: outer, starts: part.words.map((word) => lemmasIn(word)[0] ?? "") }, ...inner];
}

/** `rest` has the later words of a head word: "off" where a verb is listed as PUT_OFF. */
export function planOf({ parts, json }: Sense, rest: string[]): Plan {
  const added = rest
    .filter((word) => !inWordOrder(parts).some(({ words }) => words?.includes(word)))
    .map((word): Part => ({ kind: PREPOSITIONS.has(word) ? "particle" : "other", words: [word] }));
  const lead = leadOf(parts);
  const own = parts.slice(lead.length).flatMap((part) => (part.kind === "head" ? (part.after ?? []) : part));
  const following = [...added, ...own];
  const isPhrase = ({ kind }: Part): boolean => kind === "preposition";
  const fixed = following.filter((part) => (isPhrase(part) ? !part.optional : part.words));
  const open = following.filter((part) => !fixed.includes(part));
  const root = Array.isArray(json["SYN-STRUC"]) ? {} : json["SYN-STRUC"];
  return {
    heads: parts.filter(({ kind }) => kind === "head"),
    lead,
    fixed,
    open: open.toSorted((a, b) => Number(isPhrase(a)) - Number(isPhrase(b))),
    required: [...following, ...lead].flatMap((part) => requiredIn(part)),
    root,
    governor: variablesIn(root.ROOT).find((variable) => variable > 0),
    hasOwnBe: lead.some(({ words }) => words?.some((word) => unstarred(word) === "be")),
  };
}

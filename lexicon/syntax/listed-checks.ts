// The lab's matcher lets any words stand between two elements. These conditions keep a learned sense from matching
// wherever its words merely occur in order. A dependency is matched at or after the word before it.
import { tokensOf } from "../../english/pattern.js";
import { ADVERB_PARTICLES } from "../../english/words.js";
import type { Json } from "../lab-sense.js";
import { type Link, particlePair } from "./link.js";
import { inflected, inWordOrder, type Part } from "./part.js";

/** A learned sense's syntax, with what only its pattern says. */
export interface Expression {
  parts: Part[];
  link: Link;
  pattern: string;
}

/** A parser labels these PRT, and the other adverbs that can move now PRT and now ADVMOD. */
const TRUE_PARTICLES = ["up", "down", "out", "off"];

/** "repeat" marks an element that is no part of its own. */
const onVerb = (deptype: string): Json => ({ type: "dependency", deptype, part: "repeat" });
const word = (lemma: string): Json => ({ type: "token", lemma: [lemma], pos: null, morph: {}, part: "repeat" });

const firstWord = (part: Part): string => inflected(part.words?.[0] ?? "", part);

/** Whether a parser sees a verb and its object in "put away X". It mostly takes "take on X" for a verb and a phrase. */
export const isAdverb = (particle: Part): boolean =>
  ADVERB_PARTICLES.has(firstWord(particle)) || particle.kind === "adverb";

/** "the" is fixed in an idiom, as in "give X the sack". "a" is not: "took another shot at". */
function followsThe(part: Part, { parts, pattern }: Expression): boolean {
  const [opening = part] = part.before ?? [];
  const isNoun = part.kind === "object" || part.kind === "indirect";
  const isOnce = inWordOrder(parts).filter((one) => firstWord(one) === firstWord(opening)).length === 1;
  return isNoun && isOnce && ` ${tokensOf(pattern).join(" ")} `.includes(` the ${firstWord(opening)} `);
}

/** The verb's first object, unless what follows makes it a subject: "make ends meet". */
function isPlainObject(part: Part, before?: Part, after?: Part): boolean {
  const isFirst = part.kind === "object" && (before?.kind === "head" || before?.kind === "indirect");
  return isFirst && !["verb", "adjective", "gerund", "conjunction"].includes(after?.kind ?? "");
}

/** What a fixed word has to be to the verb, where parsers agree on that. */
function relationOf(part: Part, { parts, link, pattern }: Expression): string | undefined {
  const at = parts.indexOf(part);
  const [before, after] = [parts[at - 1], parts[at + 1]];
  const isPaired = particlePair(parts)?.particle === part;
  if (after && firstWord(part) === "out" && firstWord(after) === "of") return undefined;
  if (isPaired && link !== "preposition") return TRUE_PARTICLES.includes(firstWord(part)) ? "PRT" : undefined;
  if (isPaired || part.kind === "preposition") return before?.kind === "head" && !isAdverb(part) ? "PREP" : undefined;
  return isPlainObject(part, before, after) && !pattern.startsWith("be ") ? "DOBJ" : undefined;
}

/** A narrower part of speech than that of the part's kind. */
function tagOf(part: Part, { parts, link, pattern }: Expression): string | undefined {
  if (part.kind === "infinitive") return "VB";
  if (part.kind === "possessor") return /\b[XYZ]'s/.test(pattern) ? undefined : "PRP$";
  const isPaired = particlePair(parts)?.particle === part;
  if (isPaired && link !== "preposition") return firstWord(part) === "back" ? "ADV" : undefined;
  // "to" before a verb is no preposition.
  return firstWord(part) === "to" && part.kind === "preposition" && !part.after?.[0]?.words ? "PREP" : undefined;
}

/** The checks that go before a part's elements and those of the parts inside it. */
export const checksBefore = (part: Part, expression: Expression): Json[] =>
  part.words && followsThe(part, expression) ? [word("the")] : [];

/** A part's own elements with its checks. */
export function withChecks(own: Json[], part: Part, expression: Expression): Json[] {
  const pos = tagOf(part, expression);
  const relation = part.words && relationOf(part, expression);
  const tagged = own.map((element) => (pos && element.type === "token" ? { ...element, pos } : element));
  return relation ? [...tagged, onVerb(relation)] : tagged;
}

import { unique } from "../common/collections.js";
import { OBJECT, wordsOf } from "../english/pattern.js";
import { type Sense, spelled } from "./sense.js";
import { type Part, readSyntax } from "./syntax.js";

export const SEED_KINDS = ["transitive", "with-phrase", "intransitive", "multiword"] as const;
export type SeedKind = (typeof SEED_KINDS)[number];

/** A verb sense's syntax, sorted into what a clone keeps and what it replaces. */
export interface Frame {
  kind: SeedKind;
  subject: Part;
  verb: Part;
  /** The open place that X stands for. */
  object?: Part;
  /** Optional prepositional phrases, which a clone keeps. */
  adjuncts: Part[];
  /** The variables of the fixed words. */
  fixed: number[];
  pattern: string;
}

const MAX_SPELLINGS = 64;

const isOpenPhrase = (part: Part): boolean => part.kind === "phrase" && !!part.object && !part.object.words;
const flatten = (parts: Part[]): Part[] => parts.flatMap((part) => (part.object ? [part, part.object] : [part]));
const isOpen = ({ kind, words }: Part): boolean => (kind === "object" || kind === "indirect") && !words;

/** Undefined for a sense that cannot be cloned: one that is no verb, or takes a clause or two objects. */
export function frameOf(sense: Sense): Frame | undefined {
  if (sense.CAT.toUpperCase() !== "V") return undefined;
  const [subject, verb, ...rest] = readSyntax(sense);
  if (subject?.kind !== "subject" || subject.words || subject.variable === undefined || verb?.kind !== "verb")
    return undefined;
  const adjuncts = rest.filter((part) => part.optional && isOpenPhrase(part));
  // In "take a look (at X)" the optional phrase is the only place for an object.
  if (rest.some((part) => part.kind === "object" && part.words) && !rest.some(isOpen)) adjuncts.shift();
  const core = flatten(rest.filter((part) => !adjuncts.includes(part)));
  const [object, second] = core.filter(isOpen);
  const fixed = core.filter((part) => !isOpen(part));
  if (second || fixed.some((part) => !part.words || part.kind === "other")) return undefined;
  if (object && object.variable === undefined) return undefined;
  return {
    kind: fixed.length ? "multiword" : !object ? "intransitive" : adjuncts.length ? "with-phrase" : "transitive",
    subject,
    verb,
    object,
    adjuncts,
    fixed: fixed.flatMap((part) => part.variable ?? []),
    pattern: [spelled(sense.WORD), ...core.map((part) => part.words?.[0] ?? OBJECT)].join(" "),
  };
}

/** Every run of words that a verb sense answers to: with each synonym, each alternative, and without optional words. */
export function spellingsOf(sense: Sense): string[] {
  let tails = [""];
  for (const part of readSyntax(sense).filter(({ kind }) => kind !== "subject" && kind !== "verb")) {
    const choices = (part.words ?? [""]).flatMap((word) =>
      (part.object?.words ?? [""]).map((noun) => `${word} ${noun}`),
    );
    if (part.optional) choices.push("");
    tails = unique(tails.flatMap((tail) => choices.map((choice) => `${tail} ${choice}`.trim()))).slice(
      0,
      MAX_SPELLINGS,
    );
  }
  const verbs = [sense.WORD, ...(sense.SYNONYMS ?? [])].map(spelled);
  return unique(verbs.flatMap((verb) => tails.map((tail) => wordsOf(`${verb} ${tail}`))));
}

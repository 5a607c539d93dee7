import { readFileSync } from "node:fs";
import { groupBy, lazy, unique } from "../common/collections.js";
import { packagePath } from "../common/paths.js";
import type { DictionarySense } from "./dictionary-sense.js";
import { keyOf, verbOf, wordsOf } from "./pattern.js";

/** One meaning with its ways of saying it. A letter stands for the same participant in all of its patterns. */
export interface ThesaurusSense extends DictionarySense {
  /** Single verbs, closest first. They show their frames where the line's head does: "hand Y to X" for "give X Y". */
  synonyms: string[];
  /** Patterns with this sense, commonest first. */
  expressions: string[];
  /** Patterns that are a little wider, narrower or only nearby. */
  near: string[];
}

const listIn = (cell?: string): string[] => (cell ? cell.split(", ") : []);

/** "extinguish | stop a fire from burning | douse, quench | put out X, snuff out X | blow out X" */
function senseOf(line: string): ThesaurusSense {
  const [pattern = "", gloss = "", verbs, expressions, near] = line.split("|").map((cell) => cell.trim());
  const synonyms = listIn(verbs);
  return {
    source: "thesaurus",
    pattern,
    words: unique([wordsOf(pattern), ...synonyms.map(verbOf)]),
    gloss,
    registers: [],
    synonyms,
    expressions: listIn(expressions),
    near: listIn(near),
  };
}

export const thesaurus = lazy(() =>
  readFileSync(packagePath("data/thesaurus.txt"), "utf8")
    .split("\n")
    .filter((line) => line && !line.startsWith("#"))
    .map(senseOf),
);

const byHead = lazy(() => groupBy(thesaurus(), ({ pattern }) => keyOf(pattern)));

/** The senses that a verb or an expression heads, commonest first. */
export const sensesHeadedBy = (pattern: string): readonly ThesaurusSense[] => byHead().get(keyOf(pattern)) ?? [];

/** A sense, and the pattern by which it was found. */
export interface Listing {
  sense: ThesaurusSense;
  member: string;
}

/** Under a bare verb, a synonym may be only a wider verb, so those are no members. */
function listingsOf(sense: ThesaurusSense): Listing[] {
  const { pattern, synonyms, expressions } = sense;
  return [pattern, ...(pattern.includes(" ") ? synonyms : []), ...expressions].map((member) => ({ sense, member }));
}

const byMember = lazy(() => groupBy(thesaurus().flatMap(listingsOf), ({ member }) => keyOf(member)));

/** Every place where the thesaurus gives a pattern's words for a meaning. */
export const listingsWith = (pattern: string): readonly Listing[] => byMember().get(keyOf(pattern)) ?? [];

import { readFileSync } from "node:fs";
import { groupBy, lazy } from "../common/collections.js";
import { packagePath } from "../common/paths.js";

/** One sense of a single verb. The phrasebook goes the other way, from an expression to its verbs. */
export interface VerbSense {
  verb: string;
  gloss: string;
  /** Closest first. Where there is no true synonym, a wider verb. */
  synonyms: string[];
  /** Patterns with this sense, commonest first. */
  expressions: string[];
  /** Patterns that are a little wider, narrower or only nearby. */
  near: string[];
}

const listIn = (cell = ""): string[] => cell.split(", ").filter(Boolean);

/** "extinguish | stop a fire from burning | douse, quench | put out X, snuff out X | blow out X" */
function senseOf(line: string): VerbSense {
  const [verb = "", gloss = "", synonyms, expressions, near] = line.split("|").map((cell) => cell.trim());
  return { verb, gloss, synonyms: listIn(synonyms), expressions: listIn(expressions), near: listIn(near) };
}

export const thesaurus = lazy(() =>
  readFileSync(packagePath("data/thesaurus.txt"), "utf8")
    .split("\n")
    .filter((line) => line && !line.startsWith("#"))
    .map(senseOf),
);

const byVerb = lazy(() => groupBy(thesaurus(), ({ verb }) => verb));

/** A verb's senses, commonest first. */
export const sensesOfVerb = (verb: string): readonly VerbSense[] => byVerb().get(verb) ?? [];

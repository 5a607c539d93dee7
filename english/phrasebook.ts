import { readFileSync } from "node:fs";
import { append, lazy } from "../common/collections.js";
import { packagePath } from "../common/paths.js";
import { wordsOf } from "./pattern.js";
import { stems } from "./words.js";

/** How an expression is marked in a dictionary, where it is not plain standard English. */
export const REGISTERS = ["vulgar", "slang", "archaic", "informal", "british"] as const;
export type Register = (typeof REGISTERS)[number];

/** One sense of an expression, as the phrasebook or WordNet has it. */
export interface ListedSense {
  pattern: string;
  /** Single verbs with this sense, closest first. */
  verbs: string[];
  gloss: string;
  registers: Register[];
  /** Whether the particle can stand on either side of the object. Unknown in WordNet. */
  separable?: boolean;
  example?: string;
}

/** "bring up X | raise, rear | care for a child until it is grown | separable | An aunt brought up the twins." */
function senseOf(line: string): ListedSense {
  const [pattern = "", verbs = "", gloss = "", written = "", example] = line.split("|").map((cell) => cell.trim());
  const marks = written.split(" ");
  return {
    pattern,
    verbs: verbs.split(", ").filter(Boolean),
    gloss,
    registers: REGISTERS.filter((register) => marks.includes(register)),
    separable: marks.includes("separable"),
    example: example || undefined,
  };
}

export const phrasebook = lazy(() =>
  readFileSync(packagePath("data/phrasebook.txt"), "utf8")
    .split("\n")
    .filter((line) => line && !line.startsWith("#"))
    .map(senseOf),
);

function indexBy(keysOf: (sense: ListedSense) => Iterable<string>): (key: string) => readonly ListedSense[] {
  const index = lazy(() => {
    const senses = new Map<string, ListedSense[]>();
    for (const sense of phrasebook()) for (const key of keysOf(sense)) append(senses, key, sense);
    return senses;
  });
  return (key) => index().get(key) ?? [];
}

/** The senses of an expression, by its identifying words: "take shot at". */
export const sensesOfExpression = indexBy(({ pattern }) => [wordsOf(pattern)]);

/** The senses that a single verb can replace. */
export const sensesReplacedBy = indexBy(({ verbs }) => verbs);

export const sensesGlossedWith = indexBy(({ gloss }) => stems(gloss));

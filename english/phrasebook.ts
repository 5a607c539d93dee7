import { readFileSync } from "node:fs";
import { append, lazy } from "../common/collections.js";
import { packagePath } from "../common/paths.js";
import { type DictionarySense, REGISTERS } from "./dictionary-sense.js";
import { keyOf } from "./pattern.js";
import { stems } from "./words.js";

/** "bring up X | raise, rear | care for a child until it is grown | separable | An aunt brought up the twins." */
function senseOf(line: string): DictionarySense {
  const [pattern = "", verbs = "", gloss = "", written = "", example] = line.split("|").map((cell) => cell.trim());
  const marks = written.split(" ");
  return {
    source: "phrasebook",
    pattern,
    words: verbs.split(", ").filter(Boolean),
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

function indexBy(keysOf: (sense: DictionarySense) => Iterable<string>): (key: string) => readonly DictionarySense[] {
  const index = lazy(() => {
    const senses = new Map<string, DictionarySense[]>();
    for (const sense of phrasebook()) for (const key of keysOf(sense)) append(senses, key, sense);
    return senses;
  });
  return (key) => index().get(key) ?? [];
}

const byKey = indexBy(({ pattern }) => [keyOf(pattern)]);

/** The senses of an expression, whatever its places and articles: "take shot at". */
export const sensesOfExpression = (pattern: string): readonly DictionarySense[] => byKey(keyOf(pattern));

/** The senses that a single verb can replace. */
export const sensesReplacedBy = indexBy(({ words }) => words);

export const sensesGlossedWith = indexBy(({ gloss }) => stems(gloss));

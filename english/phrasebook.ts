import { readFileSync } from "node:fs";
import { append, groupBy, lazy, remembered } from "../common/collections.js";
import { packagePath } from "../common/paths.js";
import { CONSTRUCTIONS, type DictionarySense, REGISTERS } from "./dictionary-sense.js";
import { keyOf } from "./pattern.js";
import { stems } from "./words.js";

/** "bring up X | raise, rear | care for a child until it is grown | separable | An aunt brought up the twins. | opaque | family" */
function senseOf(line: string): DictionarySense {
  const cells = line.split("|").map((cell) => cell.trim());
  const [pattern = "", verbs = "", gloss = "", written = "", example, construction, subjects, image] = cells;
  const marks = written.split(" ");
  return {
    source: "phrasebook",
    pattern,
    words: verbs ? verbs.split(", ") : [],
    gloss,
    registers: REGISTERS.filter((register) => marks.includes(register)),
    separable: marks.includes("separable"),
    example: example || undefined,
    construction: CONSTRUCTIONS.find((one) => one === construction),
    subjects: subjects ? subjects.split(" ") : [],
    image,
  };
}

const lines = lazy(() =>
  readFileSync(packagePath("data/phrasebook.txt"), "utf8")
    .split("\n")
    .filter((line) => line && !line.startsWith("#")),
);

const parsed = new Map<string, DictionarySense>();
const senseOn = (line: string): DictionarySense => remembered(parsed, line, () => senseOf(line));

export const phrasebook = lazy(() => lines().map(senseOn));

function indexBy(keysOf: (sense: DictionarySense) => Iterable<string>): (key: string) => readonly DictionarySense[] {
  const index = lazy(() => {
    const senses = new Map<string, DictionarySense[]>();
    for (const sense of phrasebook()) for (const key of keysOf(sense)) append(senses, key, sense);
    return senses;
  });
  return (key) => index().get(key) ?? [];
}

const firstWord = (text: string): string => text.split(/[ -]/, 1)[0] ?? "";
const linesByVerb = lazy(() => groupBy(lines(), firstWord));
/** A verb's lines are read when it is first asked for, since to read them all takes longer than most commands do. */
const byVerb = new Map<string, Map<string, DictionarySense[]>>();

/** The senses of an expression, whatever its places and articles: "take shot at". */
export function sensesOfExpression(pattern: string): readonly DictionarySense[] {
  const key = keyOf(pattern);
  const own = linesByVerb().get(firstWord(key));
  if (!own) return [];
  const byKey = remembered(byVerb, firstWord(key), () => groupBy(own.map(senseOn), (sense) => keyOf(sense.pattern)));
  return byKey.get(key) ?? [];
}

/** The senses that a single verb can replace. */
export const sensesReplacedBy = indexBy(({ words }) => words);

export const sensesGlossedWith = indexBy(({ gloss }) => stems(gloss));

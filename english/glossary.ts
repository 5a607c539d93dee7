import { readFileSync } from "node:fs";
import { groupBy, lazy } from "../common/collections.js";
import { packagePath } from "../common/paths.js";
import type { Category } from "./pattern.js";

/** One of the few main senses of a common word. */
export interface GlossaryEntry {
  word: string;
  category: Category;
  gloss: string;
  /** A noun's field, by WordNet's number for it. */
  field?: number;
  synonyms: string[];
  /** The verbs whose event a noun names: "lose" for "loss". */
  verbs: string[];
  /** The nearest first. */
  wider: string[];
  opposites: string[];
  /** "solar" has a "relation" to "sun", and "remote" a "spatial distance" that is "high". */
  property?: { name: string; filler: string };
  /** "payable" is the "theme of" "pay", with a "potential" of 1. */
  modality?: { name: string; filler: string };
  /** Words that tell this sense from the word's others where they stand near it. */
  company: string[];
  /** Set on one that the run's model wrote, for a noun that no dictionary has. */
  isByModel?: boolean;
}

/** In the order of WordNet's lexicographer files, of which "act" is the fourth. */
const FIELDS =
  `act animal artifact attribute body cognition communication event feeling food group location motive object
  person phenomenon plant possession process quantity relation shape state substance time`.split(/\s+/);
const FIRST_FIELD = 4;
export const fieldName = (field = 0): string => FIELDS[field - FIRST_FIELD] ?? "";

const OTHERS: Record<string, Category> = { verb: "V", adjective: "ADJ", adverb: "ADV" };

/** "loss | event | the fact of no longer having something | = to lose | < event | ~ job, weight" */
export function entryOf(line: string): GlossaryEntry {
  const [word = "", kind = "", gloss = "", ...cells] = line.split(" | ");
  const marked = (mark: string): string[] =>
    cells.filter((cell) => cell.startsWith(mark)).flatMap((cell) => cell.slice(1).trim().split(", "));
  const [property, modality] = marked("+").flatMap((stated) => {
    const [name, filler] = stated.split(": ");
    return name && filler ? { name, filler } : [];
  });
  const category = OTHERS[kind] ?? "N";
  const isVerb = (words: string): boolean => category === "N" && words.startsWith("to ");
  return {
    word,
    category,
    gloss,
    field: FIELDS.includes(kind) ? FIRST_FIELD + FIELDS.indexOf(kind) : undefined,
    synonyms: marked("=").filter((words) => !isVerb(words)),
    verbs: marked("=")
      .filter(isVerb)
      .map((words) => words.slice("to ".length)),
    wider: marked("<"),
    opposites: marked("!"),
    property,
    modality,
    company: marked("~"),
  };
}

/** A line is only parsed when its word is asked for. */
const linesByWord = lazy(() =>
  groupBy(
    readFileSync(packagePath("data/glossary.txt"), "utf8").trim().split(/\r?\n/),
    (line) => line.split(" | ", 1)[0],
  ),
);

/** A word's senses, the commonest first. */
export const glossaryEntries = (word: string, category: Category): GlossaryEntry[] =>
  (linesByWord().get(word) ?? []).map(entryOf).filter((entry) => entry.category === category);

import { exampleLines } from "../lexicon/examples.js";
import { isObject } from "../lexicon/lab-sense.js";
import type { Sense } from "../lexicon/sense.js";
import { partsOf } from "../lexicon/syntax/dialects.js";
import type { Part, PartKind } from "../lexicon/syntax/part.js";

export interface Line {
  depth: number;
  label: string;
  value: string;
  /** The labels above it, so that a line is compared with its like. */
  path: string;
  differs?: boolean;
}

export interface Figure {
  id: string;
  definition: string;
  examples: string[];
  zones: { name: string; lines: Line[] }[];
}

const LABELS: Record<PartKind, string> = {
  head: "ROOT",
  subject: "SUBJ",
  object: "DOBJ",
  indirect: "IOBJ",
  noun: "N",
  possessor: "POSSESSOR",
  particle: "PREP-PART",
  preposition: "PP",
  adjective: "ADJ",
  adverb: "ADV",
  verb: "V",
  article: "ART",
  conjunction: "CONJ",
  infinitive: "XCOMP",
  gerund: "GERUND",
  clause: "COMP",
  other: "",
};

function shown(value: unknown): string {
  if (Array.isArray(value)) return `(${value.map(shown).join(" ")})`;
  return (isObject(value) ? JSON.stringify(value) : String(value)).replaceAll("$VAR", "$var");
}

/** The word that an adjective modifies has no key of its own, and goes by its category. */
const otherLabel = ({ source, categories }: Part): string =>
  (source?.key === "X" ? categories?.[0] : source?.key) ?? "OTHER";

function syntaxLines(part: Part, word: string, depth = 0): Line[] {
  const { kind, variable, words, inflection, optional, before = [], after = [] } = part;
  const label = depth && kind === "object" ? "OBJ" : LABELS[kind] || otherLabel(part);
  const fixed = kind === "head" ? [word] : words;
  const facts = [
    variable !== undefined && `$var${variable}`,
    fixed && `(root ${fixed.join(" | ")})`,
    inflection,
    optional && "optional",
  ];
  const inner = [...before, ...after].flatMap((child) => syntaxLines(child, word, Math.min(depth + 1, 4)));
  return [{ depth, label, value: facts.filter(Boolean).join(" "), path: "" }, ...inner];
}

function meaningLines(frame: object, depth = 0, path = ""): Line[] {
  return Object.entries(frame).flatMap(([key, filler]): Line[] => {
    const line = { depth: Math.min(depth, 4), label: shown(key), path };
    if (!isObject(filler)) return [{ ...line, value: shown(filler) }];
    const { VALUE, "NULL-SEM": nullSem, ...rest } = filler;
    const value = VALUE === undefined ? "" : shown(VALUE);
    return [{ ...line, value: nullSem ? "null-sem+" : value }, ...meaningLines(rest, depth + 1, `${path}/${key}`)];
  });
}

/** A sense laid out like the paper's Figures 1 and 2. Lines that `other` lacks are marked. */
export function figureOf(sense: Sense, other?: Sense): Figure {
  const procedures = [sense.json["MEANING-PROCEDURES"] ?? []]
    .flat()
    .map((call) => ({ depth: 0, label: "", value: shown(call), path: "" }));
  const zones = [
    {
      name: "SYN-STRUC",
      lines: (sense.category === "V" ? sense.parts : partsOf(sense.json)).flatMap((part) =>
        syntaxLines(part, sense.word),
      ),
    },
    { name: "SEM-STRUC", lines: meaningLines(sense.meaning.frames) },
    ...(procedures.length ? [{ name: "MEANING-PROCEDURES", lines: procedures }] : []),
  ];
  const theirs = other && figureOf(other).zones.flatMap(({ lines }) => lines.map((line) => JSON.stringify(line)));
  return {
    id: sense.id,
    definition: sense.definition,
    examples: exampleLines(sense.json),
    zones: zones.map(({ name, lines }) => ({
      name,
      lines: lines.map((line) =>
        theirs && !theirs.includes(JSON.stringify(line)) ? { ...line, differs: true } : line,
      ),
    })),
  };
}

import { framesOf } from "../lexicon/meaning.js";
import { isObject, type Sense } from "../lexicon/sense.js";
import { type Part, readSyntax } from "../lexicon/syntax.js";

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

const LABELS = {
  subject: "SUBJ",
  verb: "ROOT",
  object: "DOBJ",
  indirect: "IOBJ",
  particle: "PREP-PART",
  adjective: "ADJ",
  phrase: "PP",
  other: "",
};

const shown = (value: unknown): string =>
  (Array.isArray(value)
    ? `(${value.map(shown).join(" ")})`
    : isObject(value)
      ? JSON.stringify(value)
      : String(value)
  ).replaceAll("$VAR", "$var");

function syntaxLines(part: Part, verb: string, depth = 0): Line[] {
  const { kind, variable, words, optional, object, source } = part;
  const label = depth ? "OBJ" : LABELS[kind] || source?.key || "OTHER";
  const fixed = kind === "verb" ? [verb] : words;
  const value = [
    `$var${kind === "verb" ? 0 : (variable ?? "")}`,
    fixed && `(root ${fixed.join(" | ")})`,
    optional && "optional",
  ]
    .filter(Boolean)
    .join(" ");
  return [{ depth, label, value, path: "" }, ...(object ? syntaxLines(object, verb, depth + 1) : [])];
}

function meaningLines(frame: object, depth = 0, path = ""): Line[] {
  return Object.entries(frame).flatMap(([key, filler]): Line[] => {
    const line = { depth: Math.min(depth, 4), label: shown(key), path };
    if (!isObject(filler)) return [{ ...line, value: shown(filler) }];
    const { VALUE, "NULL-SEM": nullSem, ...rest } = filler;
    return [
      { ...line, value: nullSem ? "null-sem+" : VALUE === undefined ? "" : shown(VALUE) },
      ...meaningLines(rest, depth + 1, `${path}/${key}`),
    ];
  });
}

/** A sense laid out like the paper's Figures 1 and 2. Lines that `other` lacks are marked. */
export function figureOf(sense: Sense, other?: Sense): Figure {
  const procedures = [sense["MEANING-PROCEDURES"] ?? []]
    .flat()
    .map((call) => ({ depth: 0, label: "", value: shown(call), path: "" }));
  const zones = [
    { name: "SYN-STRUC", lines: readSyntax(sense).flatMap((part) => syntaxLines(part, sense.WORD.toLowerCase())) },
    { name: "SEM-STRUC", lines: meaningLines(framesOf(sense)) },
    ...(procedures.length ? [{ name: "MEANING-PROCEDURES", lines: procedures }] : []),
  ];
  const theirs = other && figureOf(other).zones.flatMap(({ lines }) => lines.map((line) => JSON.stringify(line)));
  return {
    id: sense.SENSE,
    definition: sense.DEF ?? "",
    examples: (sense.EX ?? "").split("\n").filter(Boolean),
    zones: zones.map(({ name, lines }) => ({
      name,
      lines: lines.map((line) =>
        theirs && !theirs.includes(JSON.stringify(line)) ? { ...line, differs: true } : line,
      ),
    })),
  };
}

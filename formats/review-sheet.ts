// Entries as the rows of a spreadsheet, which a reviewer fills in and hands back.
import { digest } from "../common/collections.js";
import { UserError } from "../common/errors.js";
import { CATEGORY_NAMES } from "../english/pattern.js";
import { writeFiller } from "../lexicon/attribute.js";
import { meaningInWords } from "../lexicon/meaning-in-words.js";
import { parseSense, patternCategory } from "../lexicon/sense.js";
import type { Ontology } from "../ontology/ontology.js";
import { toCsv } from "./csv.js";
import type { ExportedEntry } from "./exported-entry.js";
import { plainCell, readSheet } from "./sheet.js";

const COLUMNS = [
  "sense",
  "pattern",
  "meaning",
  "verdict",
  "reason",
  "concept",
  "definition",
  "examples",
  "separable",
  "status",
  "seed",
  "score",
  "model",
  "path",
  "approved by",
  "approved at",
  "version",
  "part of speech",
  "addition",
  "parent of new concept",
] as const;
export type Column = (typeof COLUMNS)[number];

/** The cells that describe an entry. The others are the reviewer's, or say where it came from. */
export const DESCRIBING = [
  "pattern",
  "meaning",
  "concept",
  "definition",
  "examples",
  "separable",
  "status",
  "addition",
  "parent of new concept",
] as const satisfies Column[];
export type Description = Record<(typeof DESCRIBING)[number], string>;

export function describe(ontology: Ontology, { body, pattern, concept, status }: ExportedEntry): Description {
  const { addition, newConcept } = body.PROVENANCE;
  return {
    pattern,
    meaning: meaningInWords(ontology, parseSense(body)),
    concept,
    definition: body.DEF ?? "",
    examples: body.EX ?? "",
    separable: body.SEPARABLE ?? "",
    status,
    addition: addition ? `${addition.property} ${writeFiller(addition.filler)}` : "",
    "parent of new concept": newConcept?.parent ?? "",
  };
}

/** A row's `version` cell: what it needs to tell its own edits from the changes made in the workspace since. */
export interface Stamp {
  status: string;
  /** A digest of the describing cells. */
  cells: string;
  /** A digest of the sense, without its verdicts. */
  sense: string;
}

const DIGEST_LENGTH = 8;
const short = (value: unknown): string => digest(value).slice(0, DIGEST_LENGTH);

export function stampOf({ status, body }: ExportedEntry, description: Description): Stamp {
  const { LEARNED: _learned, PROVENANCE, ...sense } = body;
  const fields = Object.entries(sense).sort(([a], [b]) => (a < b ? -1 : 1));
  const cells = DESCRIBING.map((column) => plainCell(description[column]));
  return { status, cells: short(cells), sense: short([fields, PROVENANCE.newConcept]) };
}

/** It starts with a word, so that no spreadsheet takes it for a number or a date. */
const writeStamp = ({ status, cells, sense }: Stamp): string => `${status}-${cells}-${sense}`;

function readStamp(cell = ""): Stamp | undefined {
  const [, status, cells = "", sense = ""] = /^([a-z]+)-([\da-f]+)-([\da-f]+)$/.exec(cell.toLowerCase()) ?? [];
  return status ? { status, cells, sense } : undefined;
}

export function entriesCsv(ontology: Ontology, entries: ExportedEntry[]): string {
  const rows = entries.map((entry) => {
    const { sense, seed, score, model, path, body } = entry;
    const description = describe(ontology, entry);
    const cells: Partial<Record<Column, unknown>> = {
      ...{ ...description, sense, seed, score, model, path },
      "approved by": body.PROVENANCE.approvedBy,
      "approved at": body.PROVENANCE.approvedAt,
      "part of speech": CATEGORY_NAMES[patternCategory(body)],
      version: writeStamp(stampOf(entry, description)),
    };
    return COLUMNS.map((column) => cells[column]);
  });
  return toCsv([...COLUMNS], rows);
}

export interface ReviewRow {
  number: number;
  /** A column that the reviewer has deleted has no cell. */
  cells: Partial<Record<Column, string>>;
  stamp?: Stamp;
}

/** The rows of an exported sheet, in any order, with columns moved, deleted or added. */
export function readReviewSheet(source: Uint8Array | string, name: string): ReviewRow[] {
  const { header = [], rows } = readSheet(source, name, [...COLUMNS]);
  const missing = ["sense", "verdict"].find((column) => !header.includes(column));
  if (missing) throw new UserError(`${name} has no column "${missing}". Start from the CSV that the export writes.`);
  const columns = COLUMNS.filter((column) => header.includes(column));
  const repeated = columns.find((column) => header.indexOf(column) !== header.lastIndexOf(column));
  if (repeated) throw new UserError(`${name} has two columns "${repeated}". Rename or delete one.`);
  return rows.map(({ number, cells: typed }) => {
    const cells = Object.fromEntries(columns.map((column) => [column, typed[header.indexOf(column)] ?? ""]));
    return { number, cells, stamp: readStamp(cells.version) };
  });
}

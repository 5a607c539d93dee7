import { stringify } from "csv-stringify/sync";
import { CATEGORY_NAMES } from "../english/pattern.js";
import { writeFiller } from "../lexicon/attribute.js";
import type { LearnedSense } from "../lexicon/lab-sense.js";
import { patternCategory } from "../lexicon/sense.js";
import type { ExportedEntry } from "./exported-entry.js";

/** CSV that a spreadsheet opens as UTF-8, and in which no cell can run as a formula. */
export const toCsv = (columns: string[], rows: unknown[][]): string =>
  stringify([columns, ...rows], {
    bom: true,
    escape_formulas: true,
    record_delimiter: "windows",
    quoted_match: /[\r\n]/,
  });

const additionOf = ({ PROVENANCE: { addition } }: LearnedSense): string | undefined =>
  addition && `${addition.property} ${writeFiller(addition.filler)}`;

export function entriesCsv(entries: ExportedEntry[]): string {
  return toCsv(
    [
      "sense",
      "pattern",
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
      "part of speech",
      "addition",
      "parent of new concept",
    ],
    entries.map(({ sense, pattern, concept, status, seed, score, model, path, body }) => [
      ...[sense, pattern, concept, body.DEF, body.EX, body.SEPARABLE, status, seed, score, model, path],
      ...[body.PROVENANCE.approvedBy, body.PROVENANCE.approvedAt],
      ...[CATEGORY_NAMES[patternCategory(body)], additionOf(body), body.PROVENANCE.newConcept?.parent],
    ]),
  );
}

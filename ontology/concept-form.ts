import { z } from "zod";
import { unique, uniqueBy } from "../common/collections.js";
import { UserError } from "../common/errors.js";
import { checked } from "../common/json.js";
import { tidied } from "../common/text.js";
import { CASE_ROLES, type Concept, conceptName, type Row } from "./concept.js";
import { hyphenated, newName } from "./names.js";
import { type InheritedRow, type Ontology, sameRow } from "./ontology.js";

const fieldsSchema = z.object({
  name: z.string().trim().max(200),
  parents: z.string().max(2000),
  definition: z.string().trim().max(20_000),
  /** One a line: "agent sem HUMAN". */
  rows: z.string().max(200_000),
  /** The inherited rows to block, each as `blockKey` writes it. */
  blocked: z.array(z.string()),
  /** The rows to bring back although an ancestor blocks them. */
  lifted: z.array(z.string()),
});
export type ConceptFields = z.infer<typeof fieldsSchema>;

const FACETS = ["value", "default", "sem", "relaxable-to", "not", "inv", "default-measure"];

export const blockKey = ({ slot, facet, filler }: Row): string => JSON.stringify([slot, facet, filler]);

const isConceptFiller = (filler: unknown): filler is string => typeof filler === "string" && /^@\S+$/.test(filler);
export const fillerText = ({ filler }: Row): string =>
  isConceptFiller(filler) ? filler.slice(1) : JSON.stringify(filler);
export const lineOf = (row: Row): string => `${row.slot} ${row.facet} ${fillerText(row)}`;

export function conceptFields(concept: Concept): ConceptFields {
  return {
    name: conceptName(concept.name),
    parents: concept.isa.map(conceptName).join(", "),
    definition: concept.def ?? "",
    rows: (concept.local ?? []).map(lineOf).join("\n"),
    blocked: (concept.block ?? []).map(blockKey),
    lifted: [],
  };
}

/** A bare name is a concept. Anything else is JSON: a number, a quoted word or a list. */
function fillerOf(written: string, line: string): unknown {
  if (/^@?\p{L}[^,]*$/u.test(written)) return `@${hyphenated(written)}`;
  try {
    return JSON.parse(written);
  } catch {
    throw new UserError(
      `"${line}" has no filler that can be read. Give one concept, a number or a quoted word a line.`,
    );
  }
}

function rowOf(ontology: Ontology, line: string): Row {
  const [, slot = "", facet = "", filler = ""] = /^(\S+)\s+(\S+)\s+(.+)$/.exec(line) ?? [];
  if (!FACETS.includes(facet.toLowerCase()))
    throw new UserError(`"${line}" is not a row. Write a slot, a facet and a filler, as in "agent sem HUMAN".`);
  const properties = ontology.properties();
  if (properties.size && !properties.has(slot.toUpperCase()) && !CASE_ROLES.includes(slot.toUpperCase()))
    throw new UserError(`The ontology has no property ${slot.toUpperCase()}. Use one such as AGENT or THEME.`);
  return { slot: slot.toLowerCase(), facet: facet.toLowerCase(), filler: fillerOf(filler, line) };
}

/** The rows that a concept could block: its parents' standing ones, and those that it blocks already. */
export function blockableRows(ontology: Ontology, concept: Concept): (Row & { origin?: string })[] {
  const inherited = concept.isa
    .flatMap((parent) => ontology.rows(conceptName(parent)))
    .filter(({ blockedBy }) => !blockedBy);
  const unmatched = (concept.block ?? []).filter(
    (block) => block.filler === "*" || !inherited.some((row) => sameRow(block, row)),
  );
  return [...new Map([...inherited, ...unmatched].map((row) => [blockKey(row), row])).values()];
}

/** The blocked rows that no block of the concept's own could be taken off for. It can state them again itself. */
export function liftableRows(ontology: Ontology, concept: Concept): InheritedRow[] {
  const { block = [] } = concept;
  const rows = ontology.rowsIfSaved(concept);
  const settled = new Set([...rows.filter(({ blockedBy }) => !blockedBy), ...block].map(blockKey));
  return uniqueBy(
    rows.filter((row) => !settled.has(blockKey(row))),
    blockKey,
  );
}

/** The form of a concept with one row unblocked, whether the block is its own or an ancestor's. */
export function withUnblocked(concept: Concept, key: string): ConceptFields {
  const fields = conceptFields(concept);
  return { ...fields, blocked: fields.blocked.filter((other) => other !== key), lifted: [key] };
}

const plainRow = ({ slot, facet, filler }: Row): Row => ({ slot, facet, filler });

/** Commas or spaces separate parents, but "work role" is one. */
export function parentsIn(ontology: Ontology, typed: string): string[] {
  const names = typed.split(",").map((piece) => conceptName(piece.trim()));
  const split = names.flatMap((name) => {
    const whole = [name, hyphenated(name), ...(/\s/.test(name) ? ontology.spelledLike(name) : [])].find((one) =>
      ontology.find(one),
    );
    const words = name.split(/\s+/).map(conceptName);
    return whole ?? (words.every((word) => ontology.find(word)) ? words : hyphenated(name));
  });
  return unique(split.filter(Boolean)).map((parent) => `@${parent}`);
}

/** Rows that were there before keep all their fields. */
function rowsIn(ontology: Ontology, { local = [] }: Concept, typed: string): Row[] {
  const known = new Map(local.map((row) => [lineOf(row), row]));
  const lines = typed.split("\n").map((line) => line.trim());
  return uniqueBy(
    lines.filter(Boolean).map((line) => known.get(line) ?? rowOf(ontology, line)),
    blockKey,
  );
}

function withBlocks(ontology: Ontology, concept: Concept, edited: Concept, blocked: string[]): Concept {
  const before = concept.block ?? [];
  const kept = before.filter((row) => blocked.includes(blockKey(row)));
  const fresh = blocked.filter((key) => !before.some((row) => blockKey(row) === key));
  const added = fresh.length ? blockableRows(ontology, edited).filter((row) => fresh.includes(blockKey(row))) : [];
  if (kept.length === before.length && added.length === 0) return edited;
  return { ...edited, block: [...kept, ...added.map(plainRow)] };
}

/** States again the rows that are to be unblocked, unless taking off the concept's own block has brought them back. */
function withLifted(ontology: Ontology, edited: Concept, lifted: string[]): Concept {
  if (lifted.length === 0) return edited;
  const above = edited.isa.flatMap((parent) => ontology.rows(conceptName(parent)));
  const isBack = (row: InheritedRow): boolean => !row.blockedBy && !edited.block?.some((block) => sameRow(block, row));
  const standing = new Set([...(edited.local ?? []), ...above.filter(isBack)].map(blockKey));
  const wanted = above.filter((row) => lifted.includes(blockKey(row)) && !standing.has(blockKey(row)));
  let result = edited;
  for (const row of uniqueBy(wanted, blockKey)) {
    const frames = ontology.find(row.origin)?.private ?? {};
    result = { ...result, local: [...(result.local ?? []), plainRow(row)] };
    if (String(row.filler) in frames) result.private = { ...frames, ...result.private };
  }
  return result;
}

/** A concept with a form's fields. What the form leaves as it was stays exactly so. */
export function applyConceptFields(ontology: Ontology, concept: Concept, given: unknown): Concept {
  const fields = checked(given, fieldsSchema, "The concept");
  const own = conceptFields(concept);
  const differs = (field: "parents" | "definition" | "rows"): boolean => tidied(fields[field]) !== tidied(own[field]);
  const edited = {
    ...concept,
    name: concept.name || `@${newName(fields.name)}`,
    ...(differs("parents") && { isa: parentsIn(ontology, fields.parents) }),
    ...(differs("definition") && { def: tidied(fields.definition) }),
    ...(differs("rows") && { local: rowsIn(ontology, concept, fields.rows) }),
  };
  return withLifted(ontology, withBlocks(ontology, concept, edited, fields.blocked), fields.lifted);
}

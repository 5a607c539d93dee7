import { z } from "zod";
import { unique } from "../common/collections.js";
import { UserError } from "../common/errors.js";
import { checked } from "../common/json.js";
import { CASE_ROLES, type Concept, conceptName, type Row } from "./concept.js";
import { type Ontology, sameRow } from "./ontology.js";

const fieldsSchema = z.object({
  name: z.string().trim().max(200),
  parents: z.string().max(2000),
  definition: z.string().trim().max(2000),
  /** One a line: "agent sem HUMAN". */
  rows: z.string().max(200_000),
  /** The inherited rows to block, each as `blockKey` writes it. */
  blocked: z.array(z.string()),
});
export type ConceptFields = z.infer<typeof fieldsSchema>;

const FACETS = ["value", "default", "sem", "relaxable-to", "not", "inv", "default-measure"];

export const blockKey = ({ slot, facet, filler }: Row): string => JSON.stringify([slot, facet, filler]);

const isConceptFiller = (filler: unknown): filler is string => typeof filler === "string" && /^@\S+$/.test(filler);
const lineOf = ({ slot, facet, filler }: Row): string =>
  `${slot} ${facet} ${isConceptFiller(filler) ? filler.slice(1) : JSON.stringify(filler)}`;

export function conceptFields(concept: Concept): ConceptFields {
  return {
    name: conceptName(concept.name),
    parents: concept.isa.map(conceptName).join(", "),
    definition: concept.def ?? "",
    rows: (concept.local ?? []).map(lineOf).join("\n"),
    blocked: (concept.block ?? []).map(blockKey),
  };
}

/** A bare name is a concept. Anything else is JSON: a number, a quoted word or a list. */
function fillerOf(written: string, line: string): unknown {
  if (/^@?\p{L}\S*$/u.test(written)) return `@${conceptName(written)}`;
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

/** A concept with a form's fields. Rows that the form leaves as they were keep their place and all their fields. */
export function applyConceptFields(ontology: Ontology, concept: Concept, given: unknown): Concept {
  const fields = checked(given, fieldsSchema, "The concept");
  const name = conceptName(fields.name).replaceAll(" ", "-");
  if (!/^[\p{L}\d][^\s/\\]*$/u.test(name)) throw new UserError('Give the concept a name, such as "LAY-OFF".');
  const parents = unique(
    fields.parents
      .split(/[\s,]+/)
      .filter(Boolean)
      .map(conceptName),
  );
  const lines = unique(
    fields.rows
      .split("\n")
      .map((line) => line.trim())
      .filter(Boolean),
  );
  const known = new Map((concept.local ?? []).map((row) => [lineOf(row), row]));
  const blocks = new Map(
    [
      ...blockableRows(ontology, concept).map(({ slot, facet, filler }) => ({ slot, facet, filler })),
      ...(concept.block ?? []),
    ].map((row) => [blockKey(row), row]),
  );
  const stillBlocked = (concept.block ?? []).map(blockKey).filter((key) => fields.blocked.includes(key));
  return {
    ...concept,
    name: concept.name || `@${name}`,
    isa: parents.map((parent) => concept.isa.find((written) => conceptName(written) === parent) ?? `@${parent}`),
    def: fields.definition === (concept.def ?? "").trim() ? concept.def : fields.definition,
    local: lines.map((line) => known.get(line) ?? rowOf(ontology, line)),
    block: unique([...stillBlocked, ...fields.blocked]).flatMap((key) => blocks.get(key) ?? []),
  };
}

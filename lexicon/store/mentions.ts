// Which senses and concepts name a concept: as a frame, a constraint, a filler, a parent or in a block.
import { type Concept, conceptName } from "../../ontology/concept.js";
import { conceptsInConcept, conceptsInSense } from "../concept-names.js";
import type { LabSense } from "../lab-sense.js";
import type { Thing } from "../merge/fields.js";
import type { Lexicon } from "./lexicon.js";

type Mentions = Thing & { concepts: string[] };

export const mentionsOfSense = ({ ontology }: Lexicon, sense: LabSense): Mentions => ({
  kind: "sense",
  id: sense.SENSE,
  concepts: conceptsInSense(ontology, sense),
});

export const mentionsOfConcept = (concept: Concept): Mentions => ({
  kind: "concept",
  id: conceptName(concept.name),
  concepts: conceptsInConcept(concept),
});

export function storeMentions({ db }: Lexicon, { kind, id, concepts }: Mentions): void {
  for (const concept of concepts) db.run("REPLACE INTO mentions VALUES (?, ?, ?)", concept, kind, id);
}

export function removeMentions({ db }: Lexicon, { kind, id, concepts }: Mentions): void {
  for (const concept of concepts)
    db.run("DELETE FROM mentions WHERE concept = ? AND kind = ? AND id = ?", concept, kind, id);
}

const mentioning = ({ db }: Lexicon, concept: string, kind: Thing["kind"]): string[] =>
  db.column("SELECT id FROM mentions WHERE concept = ? AND kind = ? ORDER BY id", concept, kind);

/** The ids of the senses that name a concept anywhere in their meaning, pending ones too. */
export const sensesMentioning = (lexicon: Lexicon, concept: string): string[] => mentioning(lexicon, concept, "sense");

/** Those of them that may have one of some slots. */
export const sensesMentioningWith = ({ db }: Lexicon, concept: string, slots: string[]): string[] =>
  db.column(
    `SELECT id FROM mentions CROSS JOIN senses USING (id) WHERE mentions.concept = ? AND kind = 'sense'
       AND EXISTS (SELECT 1 FROM json_each(?) WHERE instr(body, '"' || value))`,
    concept,
    JSON.stringify(slots),
  );

/** The names of a concept's children, and of the concepts that have it in a row or a block. */
export const conceptsMentioning = (lexicon: Lexicon, concept: string): string[] =>
  mentioning(lexicon, concept, "concept");

/** The senses that name a concept or any that lies below it. */
export const sensesMentioningUnder = ({ db }: Lexicon, concept: string): string[] =>
  db.column(
    `WITH RECURSIVE under (name) AS (SELECT ? UNION SELECT child FROM isa JOIN under ON parent = name)
     SELECT DISTINCT id FROM under CROSS JOIN mentions ON concept = name AND kind = 'sense' ORDER BY id`,
    concept,
  );

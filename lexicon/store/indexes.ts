import { type Concept, conceptName } from "../../ontology/concept.js";
import { checkConcept, checkSense } from "../checks.js";
import { headword } from "../lab-sense.js";
import { readinessOf, seedKindOf } from "../readiness.js";
import type { Sense } from "../sense.js";
import { spellingsOf } from "../spellings.js";
import { duplicatesOf, idsWithTwins, storeFaults } from "./faults.js";
import type { Lexicon } from "./lexicon.js";
import { seedChanges } from "./seed-changes.js";

/** Is told the share of the work that is done. */
export type Progress = (share: number) => void;
const PROGRESS_STEP = 500;

export function storeConcept({ db }: Lexicon, concept: Concept): void {
  const name = conceptName(concept.name);
  db.run("REPLACE INTO concepts VALUES (?, ?)", name, JSON.stringify(concept));
  for (const parent of concept.isa) db.run("REPLACE INTO isa VALUES (?, ?)", conceptName(parent), name);
}

export function removeConcept(lexicon: Lexicon, name: string): void {
  const { db } = lexicon;
  for (const parent of lexicon.ontology.parents(name))
    db.run("DELETE FROM isa WHERE parent = ? AND child = ?", parent, name);
  db.run("DELETE FROM concepts WHERE name = ?", name);
}

export function storeSense({ db }: Lexicon, { id, json, category, meaning }: Sense): void {
  db.run(
    "REPLACE INTO senses VALUES (?, ?, ?, ?, ?)",
    id,
    headword(json.WORD),
    category,
    meaning.concept,
    JSON.stringify(json),
  );
}

export function removeSense({ db }: Lexicon, sense: Sense): void {
  for (const words of spellingsOf(sense))
    db.run("DELETE FROM expressions WHERE words = ? AND sense = ?", words, sense.id);
  db.run("DELETE FROM seeds WHERE id = ?", sense.id);
  db.run("DELETE FROM senses WHERE id = ?", sense.id);
}

/** Every verb sense is listed as a seed, unless it still waits for review. */
export function indexSeed({ db, ontology }: Lexicon, sense: Sense): void {
  if (sense.category !== "V" || sense.json.LEARNED) return;
  const { ready, reason, definition } = readinessOf(ontology, sense, seedChanges(db, sense.id));
  const { concept } = sense.meaning;
  const row = [
    sense.id,
    sense.json.WORD,
    seedKindOf(sense),
    concept,
    ontology.region(concept),
    definition,
    Number(ready),
    reason,
  ];
  db.run("REPLACE INTO seeds VALUES (?, ?, ?, ?, ?, ?, ?, ?)", ...row);
}

export function indexSense(lexicon: Lexicon, sense: Sense): void {
  const pending = Number(!!sense.json.LEARNED);
  for (const words of spellingsOf(sense))
    lexicon.db.run("REPLACE INTO expressions VALUES (?, ?, ?, ?)", words, sense.id, sense.meaning.key, pending);
  indexSeed(lexicon, sense);
}

/** Builds every index afresh. `senses` are all that are stored. */
export function rebuildIndexes(lexicon: Lexicon, senses: Iterable<Sense>, progress?: Progress): void {
  const { db, ontology } = lexicon;
  for (const table of ["expressions", "seeds", "faults"]) db.run(`DELETE FROM ${table}`);
  const total = db.count("SELECT count(*) FROM senses");
  let done = 0;
  for (const sense of senses) {
    if (++done % PROGRESS_STEP === 0) progress?.(done / total);
    indexSense(lexicon, sense);
    storeFaults(db, "sense", sense.id, checkSense(ontology, sense));
  }
  for (const id of idsWithTwins(db)) storeFaults(db, "sense", id, duplicatesOf(lexicon, lexicon.get(id)));
  for (const name of db.column<string>("SELECT name FROM concepts")) {
    const concept = ontology.find(name);
    if (concept) storeFaults(db, "concept", name, checkConcept(ontology, concept));
  }
}

import { type Concept, conceptName } from "../../ontology/concept.js";
import { checkConcept, checkSense } from "../checks.js";
import { headword, type LabSense } from "../lab-sense.js";
import { bareConcept } from "../nominal.js";
import { isListedSeed, readinessOf, seedKindOf } from "../readiness.js";
import { regionOf } from "../region.js";
import { parseSense, type Sense } from "../sense.js";
import { spellingsOf } from "../spellings.js";
import { catalogueSense } from "./catalogue.js";
import { duplicatesOf, idsWithTwins, storeFaults } from "./faults.js";
import { forgetSpellings, noteSpellingsChanged } from "./held-spellings.js";
import type { Lexicon } from "./lexicon.js";
import { mentionsOfConcept, mentionsOfSense, storeMentions } from "./mentions.js";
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

/** Writes a sense without its indexes. */
export function storeSense(lexicon: Lexicon, json: LabSense, concept: string): void {
  lexicon.senseWrites++;
  const row = [json.SENSE, headword(json.WORD), json.CAT.toUpperCase(), concept, JSON.stringify(json)];
  lexicon.db.run("REPLACE INTO senses VALUES (?, ?, ?, ?, ?)", ...row);
}

export function removeSense(lexicon: Lexicon, sense: Sense): void {
  const { db } = lexicon;
  lexicon.senseWrites++;
  noteSpellingsChanged(db, sense.id);
  for (const words of spellingsOf(sense))
    db.run("DELETE FROM expressions WHERE words = ? AND sense = ?", words, sense.id);
  db.run("DELETE FROM seeds WHERE id = ?", sense.id);
  db.run("DELETE FROM catalogue WHERE id = ?", sense.id);
  db.run("DELETE FROM senses WHERE id = ?", sense.id);
}

export function indexSeed({ db, ontology }: Lexicon, sense: Sense): void {
  if (!isListedSeed(sense)) return;
  const { ready, reason, definition } = readinessOf(ontology, sense, seedChanges(db, sense.id));
  const { concept } = sense.meaning;
  const row = [
    sense.id,
    sense.json.WORD,
    seedKindOf(sense),
    concept,
    regionOf(ontology, sense.category, concept),
    definition,
    Number(ready),
    reason,
  ];
  db.run("REPLACE INTO seeds VALUES (?, ?, ?, ?, ?, ?, ?, ?)", ...row);
}

function storeSpellings({ db }: Lexicon, sense: Sense): void {
  noteSpellingsChanged(db, sense.id);
  const pending = Number(!!sense.json.LEARNED);
  for (const words of spellingsOf(sense))
    db.run("REPLACE INTO expressions VALUES (?, ?, ?, ?)", words, sense.id, sense.meaning.key, pending);
}

/** Writes a sense with its indexes. */
export function indexSense(lexicon: Lexicon, sense: Sense): void {
  storeSense(lexicon, sense.json, sense.meaning.concept);
  storeSpellings(lexicon, sense);
  storeMentions(lexicon, mentionsOfSense(lexicon, sense.json));
  indexSeed(lexicon, sense);
  catalogueSense(lexicon, sense);
}

/** Most senses are nouns that only name a concept. Those can have no fault but a twin, so they are not checked. */
function indexAndCheck(lexicon: Lexicon, json: LabSense): void {
  const sense = parseSense(json);
  indexSense(lexicon, sense);
  const concept = bareConcept(json);
  if (!concept || !lexicon.ontology.find(concept) || [json["MEANING-PROCEDURES"] ?? []].flat().length > 0)
    storeFaults(lexicon.db, "sense", sense.id, checkSense(lexicon.ontology, sense));
}

/** Writes all the senses that the lexicon is to have, and builds every index afresh. */
export function rebuildIndexes(lexicon: Lexicon, senses: LabSense[], progress?: Progress): void {
  const { db, ontology } = lexicon;
  forgetSpellings(db);
  for (const table of ["senses", "expressions", "seeds", "faults", "mentions", "catalogue"])
    db.run(`DELETE FROM ${table}`);
  for (const [done, json] of senses.entries()) {
    if (done % PROGRESS_STEP === 0) progress?.(done / senses.length);
    indexAndCheck(lexicon, json);
  }
  for (const id of idsWithTwins(db)) storeFaults(db, "sense", id, duplicatesOf(lexicon, lexicon.get(id)));
  for (const name of db.column<string>("SELECT name FROM concepts")) {
    const concept = ontology.find(name);
    if (!concept) continue;
    storeFaults(db, "concept", name, checkConcept(ontology, concept));
    storeMentions(lexicon, mentionsOfConcept(concept));
  }
}

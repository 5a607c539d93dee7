import { type Concept, conceptName } from "../ontology/concept.js";
import { type Clash, reconcile } from "../review/reconcile.js";
import type { Database } from "../storage/database.js";
import { frameOf, spellingsOf } from "./frame.js";
import { Lexicon } from "./lexicon.js";
import { conceptOf, meaningOf } from "./meaning.js";
import { headword, type Sense } from "./sense.js";

/** A lexicon and ontology as a format reader hands them over. */
export interface Knowledge {
  origin: string;
  /** Without concepts, the senses are laid over the workspace's own, word by word. */
  concepts: Concept[];
  senses: Sense[];
  /** The bytes of each file that was read, by its path in the knowledge folder. */
  files: Map<string, Buffer>;
}

export interface ImportReport {
  concepts: number;
  senses: number;
  ready: number;
  clashes: Clash[];
}

export type SeedJudge = (lexicon: Lexicon, sense: Sense) => { ready: boolean; reason: string; definition: string };

export const knowledgeState = (db: Database): { revision: number; origin: string } =>
  db.get("SELECT revision, origin FROM knowledge") as { revision: number; origin: string };

function clear(db: Database, { concepts, senses, origin }: Knowledge): void {
  if (concepts.length) {
    for (const table of ["files", "concepts", "isa", "senses"]) db.run(`DELETE FROM ${table}`);
  } else for (const { WORD } of senses) db.run("DELETE FROM senses WHERE word = ?", headword(WORD));
  db.run("DELETE FROM expressions");
  db.run("DELETE FROM seeds");
  db.run(
    "UPDATE knowledge SET revision = revision + 1, origin = iif(? OR origin = '', ?, origin)",
    concepts.length,
    origin,
  );
}

function store(db: Database, { files, concepts, senses }: Knowledge): void {
  for (const [path, bytes] of files) db.run("REPLACE INTO files VALUES (?, ?)", path, bytes);
  for (const concept of concepts) {
    const name = conceptName(concept.name);
    db.run("INSERT INTO concepts VALUES (?, ?)", name, JSON.stringify(concept));
    for (const parent of concept.isa) db.run("REPLACE INTO isa VALUES (?, ?)", conceptName(parent), name);
  }
  for (const sense of senses.filter(({ PROVENANCE }) => !PROVENANCE?.lexwright)) {
    const row = [sense.SENSE, headword(sense.WORD), sense.CAT.toUpperCase(), conceptOf(sense), JSON.stringify(sense)];
    db.run("REPLACE INTO senses VALUES (?, ?, ?, ?, ?)", ...row);
  }
}

function indexVerbs(lexicon: Lexicon, judge: SeedJudge): void {
  const { db, ontology } = lexicon;
  for (const body of db.column<string>("SELECT body FROM senses WHERE category = 'V'")) {
    const sense: Sense = JSON.parse(body);
    const meaning = meaningOf(sense);
    for (const words of spellingsOf(sense))
      db.run("INSERT INTO expressions VALUES (?, ?, ?)", words, sense.SENSE, meaning);
    const frame = frameOf(sense);
    if (!frame) continue;
    const { ready, reason, definition } = judge(lexicon, sense);
    const concept = conceptOf(sense);
    const row = [
      sense.SENSE,
      sense.WORD,
      frame.kind,
      concept,
      ontology.region(concept),
      definition,
      Number(ready),
      reason,
    ];
    db.run("INSERT INTO seeds VALUES (?, ?, ?, ?, ?, ?, ?, ?)", ...row);
  }
}

/** Puts new knowledge in place of the old, all or nothing. The engineer's work stays. */
export function replaceKnowledge(db: Database, knowledge: Knowledge, judge: SeedJudge): ImportReport {
  return db.transaction(() => {
    const seedsBefore = db.all<{ id: string; body: string }>(
      "SELECT id, body FROM senses WHERE id IN (SELECT seed FROM entries UNION SELECT seed FROM seed_changes)",
    );
    clear(db, knowledge);
    store(db, knowledge);
    const lexicon = new Lexicon(db);
    indexVerbs(lexicon, judge);
    return {
      concepts: knowledge.concepts.length,
      senses: knowledge.senses.length,
      ready: db.count("SELECT count(*) FROM seeds WHERE ready"),
      clashes: reconcile(lexicon, knowledge.senses, seedsBefore),
    };
  });
}

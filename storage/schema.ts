import { ADD_CATALOGUE } from "./catalogue-migration.js";
import type { Migration } from "./database.js";
import { ADD_GAPS } from "./gaps-migration.js";
import { addEntryLives } from "./review-migration.js";
import { addSharing } from "./sharing-migration.js";

/** The migrations of lexwright.db. A released migration never changes: append another. */
export const MIGRATIONS: Migration[] = [
  `
  -- Imported knowledge. An import replaces these tables and touches no others but to renumber entries.
  CREATE TABLE knowledge (revision INTEGER NOT NULL, origin TEXT NOT NULL, furnished INTEGER NOT NULL);
  INSERT INTO knowledge VALUES (0, '', 0);
  CREATE TABLE files (path TEXT PRIMARY KEY, bytes BLOB NOT NULL);
  CREATE TABLE concepts (name TEXT PRIMARY KEY, body TEXT NOT NULL);
  CREATE TABLE isa (parent TEXT NOT NULL, child TEXT NOT NULL, PRIMARY KEY (parent, child)) WITHOUT ROWID;
  CREATE TABLE senses (
    id TEXT PRIMARY KEY, word TEXT NOT NULL, category TEXT NOT NULL, concept TEXT NOT NULL, body TEXT NOT NULL);
  CREATE INDEX senses_word ON senses (word);
  CREATE INDEX senses_concept ON senses (concept, category);
  CREATE TABLE expressions (
    words TEXT NOT NULL, sense TEXT NOT NULL, meaning TEXT NOT NULL, PRIMARY KEY (words, sense)) WITHOUT ROWID;
  CREATE INDEX expressions_meaning ON expressions (meaning);
  CREATE TABLE seeds (
    id TEXT PRIMARY KEY, word TEXT NOT NULL, kind TEXT NOT NULL, concept TEXT NOT NULL, region TEXT NOT NULL,
    definition TEXT NOT NULL, ready INTEGER NOT NULL, reason TEXT NOT NULL) WITHOUT ROWID;

  -- The engineer's work.
  CREATE TABLE seed_changes (seed TEXT PRIMARY KEY, body TEXT NOT NULL);
  CREATE TABLE examples (
    sense TEXT NOT NULL, sentence TEXT NOT NULL, generated INTEGER NOT NULL, UNIQUE (sense, sentence));
  CREATE TABLE entries (
    id INTEGER PRIMARY KEY, version INTEGER NOT NULL, status TEXT NOT NULL, sense TEXT UNIQUE, word TEXT NOT NULL,
    pattern TEXT NOT NULL, words TEXT NOT NULL, meaning TEXT NOT NULL, proposal TEXT NOT NULL, seed TEXT NOT NULL,
    concept TEXT NOT NULL, region TEXT NOT NULL, run INTEGER, model TEXT NOT NULL, path TEXT NOT NULL, score REAL,
    reason TEXT NOT NULL, body TEXT NOT NULL,
    by_score REAL GENERATED ALWAYS AS (1 - coalesce(score, -1)) VIRTUAL,
    by_doubt REAL GENERATED ALWAYS AS (abs(coalesce(score, 0.5) - 0.5)) VIRTUAL);
  CREATE INDEX entries_words ON entries (words, meaning);
  CREATE INDEX entries_meaning ON entries (meaning);
  CREATE INDEX entries_proposal ON entries (proposal);
  CREATE INDEX entries_word ON entries (word, sense);
  CREATE INDEX entries_concept ON entries (concept, status);
  CREATE INDEX entries_by_score ON entries (status, by_score, id, region, run, pattern, concept, seed);
  CREATE INDEX entries_by_doubt ON entries (status, by_doubt, id, region, run, pattern, concept, seed);
  CREATE INDEX entries_rates ON entries (status, model, path, score);
  CREATE INDEX entries_seed ON entries (seed, status);
  CREATE TABLE evidence (
    entry INTEGER NOT NULL REFERENCES entries, seed TEXT NOT NULL, run INTEGER NOT NULL, body TEXT NOT NULL,
    PRIMARY KEY (entry, seed, run));
  CREATE INDEX evidence_seed ON evidence (seed);
  CREATE TABLE decisions (
    id INTEGER PRIMARY KEY, at TEXT NOT NULL, who TEXT NOT NULL, action TEXT NOT NULL, reason TEXT NOT NULL,
    undone_by INTEGER REFERENCES decisions);
  CREATE TABLE changes (
    decision INTEGER NOT NULL REFERENCES decisions, entry INTEGER NOT NULL REFERENCES entries,
    before TEXT NOT NULL, after TEXT NOT NULL, PRIMARY KEY (decision, entry));
  CREATE INDEX changes_entry ON changes (entry);

  -- Runs, and all that was said to a model.
  CREATE TABLE runs (
    id INTEGER PRIMARY KEY, created TEXT NOT NULL, settings TEXT NOT NULL, status TEXT NOT NULL,
    message TEXT NOT NULL DEFAULT '', pid INTEGER, lease TEXT, heartbeat INTEGER NOT NULL DEFAULT 0,
    ms INTEGER NOT NULL DEFAULT 0);
  CREATE TABLE tasks (
    run INTEGER NOT NULL REFERENCES runs, name TEXT NOT NULL, request TEXT NOT NULL,
    status TEXT NOT NULL DEFAULT 'waiting', error TEXT NOT NULL DEFAULT '', ms INTEGER NOT NULL DEFAULT 0,
    counts TEXT NOT NULL DEFAULT '{}', outcome TEXT, UNIQUE (run, name));
  CREATE INDEX tasks_status ON tasks (run, status, counts);
  CREATE TABLE exchanges (
    id INTEGER PRIMARY KEY, run INTEGER, task TEXT NOT NULL, step TEXT NOT NULL, model TEXT NOT NULL,
    key TEXT, cached INTEGER NOT NULL, input INTEGER NOT NULL, output INTEGER NOT NULL, ms INTEGER NOT NULL,
    messages TEXT NOT NULL, reply TEXT NOT NULL);
  CREATE INDEX exchanges_key ON exchanges (key) WHERE key IS NOT NULL;
  CREATE INDEX exchanges_run ON exchanges (run, task, cached, input, output, model);
  `,
  `
  -- One lexicon. The tables senses and concepts hold it as it stands, and a revision keeps the imported body that it
  -- replaces. The workspace rebuilds the indexes, and moves entries and attached examples in, while indexed is 0.
  ALTER TABLE knowledge ADD COLUMN indexed INTEGER NOT NULL DEFAULT 0;
  CREATE TABLE revisions (
    kind TEXT NOT NULL, id TEXT NOT NULL, base TEXT, body TEXT, clash INTEGER NOT NULL, PRIMARY KEY (kind, id));
  CREATE INDEX revisions_clashing ON revisions (kind, id) WHERE clash;
  INSERT INTO revisions SELECT 'seed', seed, NULL, body, 0 FROM seed_changes;
  DROP TABLE seed_changes;
  DROP TABLE expressions;
  CREATE TABLE expressions (
    words TEXT NOT NULL, sense TEXT NOT NULL, meaning TEXT NOT NULL, pending INTEGER NOT NULL,
    PRIMARY KEY (words, sense)) WITHOUT ROWID;
  CREATE INDEX expressions_meaning ON expressions (meaning);
  CREATE TABLE faults (
    kind TEXT NOT NULL, id TEXT NOT NULL, code TEXT NOT NULL, message TEXT NOT NULL,
    PRIMARY KEY (kind, id, message)) WITHOUT ROWID;

  -- A decision changes entries, senses, concepts and seeds alike.
  ALTER TABLE changes RENAME TO entry_changes;
  CREATE TABLE changes (
    decision INTEGER NOT NULL REFERENCES decisions, kind TEXT NOT NULL, id TEXT NOT NULL,
    before TEXT NOT NULL, after TEXT NOT NULL, PRIMARY KEY (decision, kind, id));
  INSERT INTO changes SELECT decision, 'entry', entry, before, after FROM entry_changes;
  DROP TABLE entry_changes;
  CREATE INDEX changes_subject ON changes (kind, id);
  `,
  `
  -- A review for each person and version. A version is named by the decision that made it.
  CREATE TABLE reviews (
    entry INTEGER NOT NULL REFERENCES entries, version INTEGER NOT NULL, decision INTEGER NOT NULL REFERENCES decisions,
    verdict TEXT NOT NULL, reason TEXT NOT NULL, settles INTEGER NOT NULL, seconds REAL,
    PRIMARY KEY (entry, version, decision)) WITHOUT ROWID;
  INSERT INTO reviews
    SELECT own.id, (
        SELECT coalesce(max(decision), 0) FROM changes AS earlier JOIN decisions AS made ON made.id = earlier.decision
        WHERE earlier.kind = 'entry' AND earlier.id = own.id AND earlier.decision < own.decision
          AND (made.undone_by IS NULL OR made.undone_by > own.decision) AND made.action NOT IN ('approve', 'reject', 'undo')),
      decision, action, reason, 1, NULL
    FROM changes AS own JOIN decisions ON decisions.id = decision WHERE kind = 'entry' AND action IN ('approve', 'reject');
  CREATE TABLE open_reviews (entry INTEGER PRIMARY KEY REFERENCES entries, need TEXT NOT NULL, reviewer TEXT NOT NULL);
  CREATE TABLE review_policy (approvals INTEGER NOT NULL, sample REAL NOT NULL);
  INSERT INTO review_policy VALUES (1, 0);
  CREATE INDEX decisions_who ON decisions (who, id);

  -- The entries that each run judged. Evidence is stored again only where it has changed.
  CREATE TABLE judged (run INTEGER NOT NULL, entry INTEGER NOT NULL, PRIMARY KEY (run, entry)) WITHOUT ROWID;
  INSERT OR IGNORE INTO judged SELECT run, entry FROM evidence;

  -- How many sentences of the chosen corpora use an entry's pattern. Null until it is counted.
  ALTER TABLE entries ADD COLUMN uses INTEGER;
  ALTER TABLE entries ADD COLUMN uses_estimated INTEGER;
  ALTER TABLE entries ADD COLUMN by_uses INTEGER GENERATED ALWAYS AS (-coalesce(uses, -1)) VIRTUAL;
  CREATE INDEX entries_by_uses ON entries (status, by_uses, id, region, run, pattern, concept, seed);
  CREATE INDEX entries_uncounted ON entries (status != 'pending') WHERE uses IS NULL;
  CREATE TRIGGER recount AFTER UPDATE OF pattern ON entries WHEN new.pattern != old.pattern
    BEGIN UPDATE entries SET uses = NULL WHERE id = new.id; END;
  CREATE TABLE counted_corpus (version TEXT NOT NULL);
  INSERT INTO counted_corpus VALUES ('');

  -- The lessons as a seed's validator saw them, and for a cached exchange the one that has its text.
  ALTER TABLE tasks ADD COLUMN lessons TEXT;
  ALTER TABLE exchanges ADD COLUMN source INTEGER;
  `,
  `
  -- An entry's part of speech, and what it proposes beyond its seed's meaning: 'addition', 'concept' or nothing.
  ALTER TABLE entries ADD COLUMN category TEXT NOT NULL DEFAULT 'V';
  ALTER TABLE entries ADD COLUMN proposes TEXT NOT NULL DEFAULT '';
  UPDATE entries SET category = upper(body ->> 'CAT') WHERE upper(body ->> 'CAT') != 'V';
  CREATE INDEX entries_narrower ON entries (id) WHERE proposes = 'addition';
  CREATE INDEX seeds_kind ON seeds (kind, region, ready);
  `,
  addSharing,
  `
  UPDATE tasks SET request = json_set(request, '$.category', 'V')
  WHERE request ->> 'word' IS NOT NULL AND request ->> 'category' IS NULL;
  `,
  `
  -- The style under which a waiting entry was last scored, and what moved it.
  CREATE TABLE rescored (entry INTEGER PRIMARY KEY REFERENCES entries, style TEXT NOT NULL, moves TEXT NOT NULL);
  CREATE TRIGGER rescore AFTER UPDATE OF version ON entries BEGIN DELETE FROM rescored WHERE entry = new.id; END;
  `,
  `
  -- What reading with the lexicon found against an entry or a sense. A row goes when a sense of the same words changes.
  CREATE TABLE trials (subject TEXT PRIMARY KEY, words TEXT NOT NULL, corpus TEXT NOT NULL, flags TEXT NOT NULL);
  CREATE INDEX trials_words ON trials (words);
  CREATE TRIGGER retry_entry AFTER UPDATE OF version ON entries
    BEGIN DELETE FROM trials WHERE subject = CAST(new.id AS TEXT); END;
  CREATE TRIGGER retry_added AFTER INSERT ON expressions WHEN EXISTS (SELECT 1 FROM trials) BEGIN
    DELETE FROM trials WHERE words IN (new.words, iif(new.pending, '', substr(new.words, 1, instr(new.words, ' ') - 1)));
  END;
  CREATE TRIGGER retry_removed AFTER DELETE ON expressions WHEN EXISTS (SELECT 1 FROM trials) BEGIN
    DELETE FROM trials WHERE words IN (old.words, iif(old.pending, '', substr(old.words, 1, instr(old.words, ' ') - 1)));
  END;
  CREATE TRIGGER retry_all BEFORE INSERT ON concepts WHEN EXISTS (SELECT 1 FROM concepts WHERE name = new.name)
    BEGIN DELETE FROM trials; END;
  `,
  `
  -- The model that validated a finished task, and the entries that the task took out of the review queue.
  ALTER TABLE tasks ADD COLUMN model TEXT;
  ALTER TABLE tasks ADD COLUMN withdrawn INTEGER NOT NULL DEFAULT 0;
  UPDATE tasks SET model = coalesce(
      (SELECT model FROM exchanges WHERE run = tasks.run AND task = name AND step = 'validate' ORDER BY id DESC LIMIT 1),
      (SELECT coalesce(iif(settings ->> 'model' = 'none', NULL, settings ->> '$.steps.validate'), settings ->> 'model')
       FROM runs WHERE id = run))
  WHERE status = 'done';
  CREATE INDEX tasks_models ON tasks (run, status, model, withdrawn);
  UPDATE tasks SET status = 'cancelled' WHERE status = 'waiting' AND run IN (SELECT id FROM runs WHERE status = 'cancelled');
  `,
  addEntryLives,
  `
  -- The senses and concepts that name each concept. It is filled with the other indexes.
  CREATE TABLE mentions (
    concept TEXT NOT NULL, kind TEXT NOT NULL, id TEXT NOT NULL, PRIMARY KEY (concept, kind, id)) WITHOUT ROWID;
  -- What became of each concept that a decision renamed, merged or, with no successor, retired.
  CREATE TABLE successions (
    name TEXT NOT NULL, decision INTEGER NOT NULL REFERENCES decisions, successor TEXT,
    PRIMARY KEY (name, decision)) WITHOUT ROWID;
  `,
  ADD_CATALOGUE,
  ADD_GAPS,
  "CREATE INDEX entries_proposing ON entries (concept) WHERE proposes = 'concept';",
  `
  -- A verdict of the blind sample now waits for the second. Those that have taken effect stay so, and leave the sample.
  ALTER TABLE reviews ADD COLUMN can_be_blind INTEGER NOT NULL DEFAULT 0;
  DELETE FROM open_reviews WHERE entry IN (SELECT id FROM entries WHERE status != 'pending');
  UPDATE reviews SET can_be_blind = NOT settles WHERE entry IN (SELECT entry FROM open_reviews WHERE need = 'second-review');
  `,
  `
  -- Sentences are read, and meanings worded, otherwise than when these were made.
  DELETE FROM trials;
  `,
];

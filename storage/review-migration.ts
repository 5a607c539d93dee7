// A migration of lexwright.db. Like the others it never changes, so it relies on nothing outside this file.
import type { Database } from "./database.js";

const TABLES = `
  -- The decisions that made a new version of an entry. Until now, every one did that was no verdict.
  CREATE TABLE versions (
    entry INTEGER NOT NULL REFERENCES entries, decision INTEGER NOT NULL REFERENCES decisions, kind TEXT NOT NULL,
    PRIMARY KEY (entry, decision)) WITHOUT ROWID;
  INSERT INTO versions
    SELECT changes.id, decision, 'reset' FROM changes JOIN decisions ON decisions.id = decision
    WHERE kind = 'entry' AND action NOT IN ('approve', 'reject', 'review', 'undo');

  -- Whether a verdict was the second of a blind sample.
  ALTER TABLE reviews ADD COLUMN blind INTEGER NOT NULL DEFAULT 0;
  UPDATE reviews SET blind = NOT settles;
  CREATE INDEX reviews_decision ON reviews (decision);

  -- Each row holds for the verdicts from decision number "since" on, unless its own decision is undone.
  CREATE TABLE review_rules (
    since INTEGER NOT NULL, decision INTEGER REFERENCES decisions, approvals INTEGER NOT NULL, sample REAL NOT NULL);

  -- One spelling for each name.
  CREATE TABLE reviewers (key TEXT PRIMARY KEY, name TEXT NOT NULL) WITHOUT ROWID;`;

const STANDING = "reviews JOIN decisions ON decisions.id = decision AND undone_by IS NULL";

function mergeSpellings(db: Database): void {
  for (const who of db.column<string>("SELECT who FROM decisions GROUP BY who ORDER BY min(id)")) {
    const key = who.normalize("NFKC").toUpperCase().toLowerCase().replace(/\s+/g, " ").trim();
    db.run("INSERT OR IGNORE INTO reviewers VALUES (?, ?)", key, who);
    const [name] = db.column("SELECT name FROM reviewers WHERE key = ?", key);
    if (name === who) continue;
    db.run("UPDATE decisions SET who = ? WHERE who = ?", name, who);
    db.run("UPDATE open_reviews SET reviewer = ? WHERE reviewer = ?", name, who);
  }
}

/** Nothing recorded when a rule began. It began after the last entry that escaped it, or with the first that it holds. */
function dateTheRules(db: Database): void {
  const { approvals = 1, sample = 0 } = db.get<Record<string, number>>("SELECT * FROM review_policy") ?? {};
  const next = db.count("SELECT max(id) FROM decisions") + 1;
  const pairedSince = db.count(
    `SELECT max(latest) + 1 FROM (
       SELECT max(decision) AS latest FROM ${STANDING} JOIN entries ON entries.id = entry
       WHERE status = 'approved' AND verdict = 'approve' AND reviews.version = (
         SELECT max(version) FROM ${STANDING} WHERE entry = entries.id)
       GROUP BY entry HAVING count(DISTINCT who) < 2)`,
  );
  const sampledSince =
    db.count(
      `SELECT min(latest) FROM (
         SELECT max(decision) AS latest FROM ${STANDING} JOIN open_reviews USING (entry)
         WHERE need = 'second-review' GROUP BY entry)`,
    ) || next;
  for (const since of [0, pairedSince, sampledSince].sort((a, b) => a - b)) {
    const rules = [since >= pairedSince ? approvals : 1, since >= sampledSince ? sample : 0];
    db.run("INSERT INTO review_rules VALUES (?, NULL, ?, ?)", since, ...rules);
  }
  db.run("DROP TABLE review_policy");
}

export function addEntryLives(db: Database): void {
  db.connection.exec(TABLES);
  mergeSpellings(db);
  dateTheRules(db);
}

/** A migration of lexwright.db. Like the others, it never changes once it is released. */
export const ADD_CATALOGUE = `
  -- A narrow row for each sense, in the order of a dictionary, by which the table of senses sorts and filters. It is
  -- filled with the other indexes. Uses are null until they are counted, for the corpus that knowledge.counted names.
  CREATE TABLE catalogue (
    place TEXT NOT NULL, id TEXT NOT NULL, category TEXT NOT NULL, concept TEXT NOT NULL, shape TEXT NOT NULL,
    origin TEXT NOT NULL, has_example INTEGER NOT NULL, has_definition INTEGER NOT NULL, uses INTEGER,
    PRIMARY KEY (place, id)) WITHOUT ROWID;
  CREATE UNIQUE INDEX catalogue_id ON catalogue (id);
  CREATE INDEX catalogue_concept ON catalogue (concept, place, id, category, shape, origin, has_example, has_definition, uses);
  CREATE INDEX catalogue_category ON catalogue (category);
  CREATE INDEX catalogue_uses ON catalogue (uses);
  ALTER TABLE knowledge ADD COLUMN counted TEXT NOT NULL DEFAULT '';

  -- An import can change what a sense differs from without saving the sense, so its origin follows its revision.
  CREATE TRIGGER note_revised AFTER INSERT ON revisions WHEN new.kind = 'sense' BEGIN
    UPDATE catalogue SET origin = iif(new.base IS NULL, 'written', 'edited') WHERE id = new.id AND origin NOT IN ('learned', 'pending');
  END;
  CREATE TRIGGER note_unrevised AFTER DELETE ON revisions WHEN old.kind = 'sense' BEGIN
    UPDATE catalogue SET origin = 'imported' WHERE id = old.id AND origin NOT IN ('learned', 'pending');
  END;

  -- The sense that each change was to, whether directly or through its entry, and whether that left the lexicon by it.
  CREATE VIEW changes_to_senses AS
    SELECT decision, kind, id, id AS sense, before ->> 'body' IS NOT NULL AND after ->> 'body' IS NULL AS leaves
    FROM changes WHERE kind = 'sense'
    UNION ALL
    SELECT decision, kind, id, iif(after ->> 'status' IN ('pending', 'approved'), after, before) ->> '$.body.SENSE',
      before ->> 'status' = 'approved' AND after ->> 'status' NOT IN ('pending', 'approved')
    FROM changes WHERE kind = 'entry';
  CREATE TABLE sense_changes (
    decision INTEGER NOT NULL, sense TEXT NOT NULL, leaves INTEGER NOT NULL, PRIMARY KEY (decision, sense)) WITHOUT ROWID;
  CREATE INDEX sense_changes_sense ON sense_changes (sense);
  INSERT OR IGNORE INTO sense_changes SELECT decision, sense, leaves FROM changes_to_senses;
  CREATE TRIGGER note_sense_change AFTER INSERT ON changes BEGIN
    INSERT OR IGNORE INTO sense_changes SELECT decision, sense, leaves FROM changes_to_senses
    WHERE decision = new.decision AND kind = new.kind AND id = new.id;
  END;

  -- The faults that a decision has dismissed. They stay so until it is undone.
  CREATE TABLE dismissals (
    kind TEXT NOT NULL, id TEXT NOT NULL, message TEXT NOT NULL, decision INTEGER NOT NULL REFERENCES decisions,
    PRIMARY KEY (kind, id, message, decision)) WITHOUT ROWID;
  CREATE VIEW faults_with_dismissal AS SELECT *, (
      SELECT max(decision) FROM dismissals JOIN decisions ON decisions.id = decision
      WHERE dismissals.kind = faults.kind AND dismissals.id = faults.id AND dismissals.message = faults.message
        AND undone_by IS NULL) AS dismissal
    FROM faults;
  CREATE VIEW open_faults AS SELECT kind, id, code, message FROM faults_with_dismissal WHERE dismissal IS NULL;
`;

// Migration 5 of lexwright.db. Like the others it never changes, so it relies on nothing outside this file.
import { isDeepStrictEqual } from "node:util";
import type { Database } from "./database.js";

type Body = ReturnType<typeof JSON.parse>;

const TABLES = `
  -- The versions that came in or went out. An era lasts until another lexicon replaces this one.
  ALTER TABLE knowledge ADD COLUMN era INTEGER NOT NULL DEFAULT 0;
  CREATE TABLE sightings (
    number INTEGER PRIMARY KEY AUTOINCREMENT, era INTEGER NOT NULL, kind TEXT NOT NULL, id TEXT NOT NULL,
    folder TEXT NOT NULL, body TEXT, news TEXT, decision INTEGER);
  CREATE INDEX sightings_thing ON sightings (kind, id, era);
  CREATE INDEX sightings_decision ON sightings (decision) WHERE decision IS NOT NULL;
  CREATE TABLE folders (era INTEGER NOT NULL, path TEXT NOT NULL, holds TEXT NOT NULL, PRIMARY KEY (era, path));
  CREATE INDEX files_any_case ON files (path COLLATE NOCASE);

  -- The files and imported versions that an import replaced, for its undo.
  CREATE TABLE former (
    decision INTEGER NOT NULL REFERENCES decisions, kind TEXT NOT NULL, id TEXT NOT NULL, value,
    PRIMARY KEY (decision, kind, id));

  -- A clash is a thing of its own, so no edit settles it.
  CREATE TABLE clashes (id TEXT PRIMARY KEY, body TEXT NOT NULL);
  INSERT INTO clashes
    SELECT iif(kind = 'concept', '@' || id, id), json_object('theirs', json(base), 'fields', json_array('(all)'))
    FROM revisions WHERE clash;
  DROP INDEX revisions_clashing;
  ALTER TABLE revisions DROP COLUMN clash;

  CREATE VIEW used_ids AS SELECT id FROM senses
    UNION ALL SELECT id FROM revisions WHERE kind = 'sense'
    UNION ALL SELECT id FROM changes WHERE kind = 'sense'
    UNION ALL SELECT id FROM sightings WHERE kind = 'sense' AND era = (SELECT era FROM knowledge);
`;

const json = (body: Body): string | null => (body === null ? null : JSON.stringify(body));

function importedBody(db: Database, kind: string, id: string): Body {
  const [base] = db.column<string | null>("SELECT base FROM revisions WHERE kind = ? AND id = ?", kind, id);
  const sql = kind === "sense" ? "SELECT body FROM senses WHERE id = ?" : "SELECT body FROM concepts WHERE name = ?";
  return kind === "seed" ? null : JSON.parse((base === undefined ? db.column<string>(sql, id)[0] : base) ?? "null");
}

/** Format 4 did not note its exports, so any version that it had may have gone out. `news` marks one that came in. */
function noteVersions(db: Database, kind: string, id: string, first: Body, later: { body: Body; news?: string[] }[]) {
  const sql = "INSERT INTO sightings (era, kind, id, folder, body, news) VALUES (0, ?, ?, '', ?, ?)";
  for (const { body, news } of [{ body: first, news: [] }, ...later])
    db.run(sql, kind, id, json(body), json(news ?? null));
}

interface OldChange {
  decision: number;
  before: string;
  after: string;
  isCreation: number;
}

/**
 * Format 4 wrote "as imported" in place of a body. Where the engineer's own export was imported since, that body is
 * lost, and the change is marked so that its undo can say so.
 */
function stateBefore({ before, after, isCreation }: OldChange, imported: Body, cameBack: boolean): object {
  const state = JSON.parse(before);
  if (!state.imported) return { body: state.body };
  if (!cameBack || JSON.parse(after).imported) return { body: imported };
  return isCreation ? { body: null } : { body: imported, lost: true };
}

function spellOut(db: Database, kind: string, id: string, change: OldChange, before: object, imported: Body): void {
  const after = JSON.parse(change.after);
  db.run(
    "UPDATE changes SET before = ?, after = ? WHERE decision = ? AND kind = ? AND id = ?",
    ...[json(before), json({ body: after.imported ? imported : after.body }), change.decision, kind, id],
  );
  if (!JSON.parse(change.before).clash || after.clash) return;
  const clash = { theirs: imported, fields: ["(all)"] };
  const key = kind === "concept" ? `@${id}` : id;
  db.run(
    "INSERT INTO changes VALUES (?, 'clash', ?, ?, ?)",
    change.decision,
    key,
    json({ body: clash }),
    json({ body: null }),
  );
}

function spellOutChanges(db: Database, kind: string, id: string): void {
  const changes = db.all<OldChange>(
    `SELECT decision, before, after, action = 'create' AND
       (SELECT count(*) FROM changes AS others WHERE others.decision = decisions.id AND kind != 'clash') = 1 AS isCreation
     FROM changes JOIN decisions ON decisions.id = decision WHERE kind = ? AND changes.id = ? ORDER BY decision`,
    kind,
    id,
  );
  const imported = importedBody(db, kind, id);
  const afters = changes.map(({ after }) => JSON.parse(after));
  const cameBack = (from: number): boolean =>
    kind !== "seed" && afters.slice(from).some(({ body }) => isDeepStrictEqual(body, imported));
  for (const [at, change] of changes.entries())
    spellOut(db, kind, id, change, stateBefore(change, imported, cameBack(at)), imported);
  if (kind === "seed") return;
  // Against an empty first version, whatever an import changes in a lost one is a clash.
  const lost = changes[0]?.isCreation ? null : {};
  const made = afters.filter(({ body }, at) => body || (body === null && at === afters.length - 1));
  noteVersions(db, kind, id, cameBack(0) ? lost : imported, made);
}

/** The learned senses in the imported files, which format 4 kept out of the base. */
function filedEntries(db: Database): Map<string, Body> {
  const files = db.column<Buffer>(
    `SELECT bytes FROM files WHERE path LIKE '%.word' AND instr(bytes, CAST('"lexwright"' AS BLOB))`,
  );
  const senses = files.flatMap((bytes): Body[] => Object.values(JSON.parse(new TextDecoder().decode(bytes)).senses));
  return new Map(senses.filter((sense) => sense.PROVENANCE?.lexwright).map((sense) => [sense.SENSE, sense]));
}

function noteEntries(db: Database): void {
  const filed = filedEntries(db);
  const entries = db.all<{ id: number; sense: string; status: string; body: string; isOwn: number }>(
    `SELECT id, sense, status, body, EXISTS (SELECT 1 FROM evidence WHERE entry = entries.id) AS isOwn
     FROM entries WHERE sense IS NOT NULL`,
  );
  for (const { id, sense, status, body, isOwn } of entries) {
    const earlier = db.column<string>(
      "SELECT before -> 'body' FROM changes WHERE kind = 'entry' AND id = ? AND before ->> '$.body.SENSE' = ? ORDER BY decision",
      String(id),
      sense,
    );
    const own = [...earlier, status === "rejected" ? "null" : body].map((text) => ({ body: JSON.parse(text) }));
    const theirs = isOwn ? undefined : filed.get(sense);
    const cameIn = theirs && earlier.length === 0 ? [{ body: theirs, news: ["(all)", ...Object.keys(theirs)] }] : [];
    noteVersions(db, "sense", sense, null, [...cameIn, ...own]);
  }
  for (const [id, sense] of filed) {
    db.run("INSERT INTO revisions VALUES ('sense', @id, @base, NULL) ON CONFLICT DO UPDATE SET base = @base", {
      id,
      base: json(sense),
    });
    db.run("DELETE FROM revisions WHERE kind = 'sense' AND id = ? AND base = body", id);
  }
}

export function addSharing(db: Database): void {
  db.connection.exec(TABLES);
  const revised = db.all<{ kind: string; id: string }>("SELECT DISTINCT kind, id FROM changes WHERE kind != 'entry'");
  for (const { kind, id } of revised) spellOutChanges(db, kind, id);
  const proposed = db.all<{ id: string; body: string }>(
    `SELECT id, body FROM revisions WHERE kind = 'concept' AND base IS NULL
       AND id NOT IN (SELECT id FROM changes WHERE kind = 'concept')`,
  );
  for (const { id, body } of proposed) noteVersions(db, "concept", id, null, [{ body: JSON.parse(body) }]);
  noteEntries(db);
}

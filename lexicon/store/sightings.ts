// The record of the versions that came in or went out, and of the folders that they were in.
import type { Database } from "../../storage/database.js";
import { type Thing, WHOLE } from "../merge/fields.js";
import { Past, type Place, type Sighting } from "../merge/past.js";
import { importedVersion, parsed, written } from "./revisions.js";

const IN_ERA = "era = (SELECT era FROM knowledge)";

function sightingsOf(db: Database, { kind, id }: Thing): Sighting[] {
  return db
    .all<{ number: number; folder: string; body: string | null; news: string | null; holds: Holding | null }>(
      `SELECT number, folder, body, news, (SELECT holds FROM folders WHERE path = folder AND ${IN_ERA}) AS holds
       FROM sightings WHERE kind = ? AND id = ? AND ${IN_ERA} ORDER BY number`,
      kind,
      id,
    )
    .map(({ holds, ...row }) => ({
      ...row,
      body: parsed(row.body),
      news: parsed(row.news),
      isShared: holds === "whole",
    }));
}

/** A thing has no sightings for as long as only its first imported version has been outside the workspace. */
export function pastOf(db: Database, thing: Thing, place: Place): Past {
  const [first, ...later] = sightingsOf(db, thing);
  return first ? new Past([first, ...later], place) : Past.startingWith(importedVersion(db, thing), place);
}

export const isSighted = (db: Database, { kind, id }: Thing): boolean =>
  db.count(`SELECT EXISTS (SELECT 1 FROM sightings WHERE kind = ? AND id = ? AND ${IN_ERA})`, kind, id) > 0;

export const sightedThings = (db: Database): Thing[] =>
  db.all(`SELECT DISTINCT kind, id FROM sightings WHERE ${IN_ERA}`);

/** Must come before the thing's imported version changes. With a decision, that one's undo forgets it again. */
export function addSighting(
  db: Database,
  thing: Thing,
  { folder, body, news }: Omit<Sighting, "number">,
  decision: number | null = null,
): void {
  const sql = "INSERT INTO sightings VALUES (NULL, (SELECT era FROM knowledge), ?, ?, ?, ?, ?, ?)";
  if (!isSighted(db, thing)) db.run(sql, thing.kind, thing.id, "", written(importedVersion(db, thing)), "[]", null);
  db.run(sql, thing.kind, thing.id, folder, written(body), written(news), decision);
}

/** Whether an import added or removed the thing under an id, and so did more than change its fields. */
export const wasReplacedBy = (db: Database, { kind, id }: Thing, decision: number): boolean =>
  db.count(
    "SELECT count(*) FROM sightings, json_each(news) WHERE kind = ? AND sightings.id = ? AND decision = ? AND value = ?",
    ...[kind, id, decision, WHOLE],
  ) > 0;

const SINCE_IMPORT = `FROM (SELECT era, kind, id, min(number) AS first FROM sightings WHERE decision = ? GROUP BY 1, 2, 3)
  AS brought JOIN sightings USING (kind, id, era) WHERE number >= first`;

/** A thing that an import changed, and of which another version has gone out since. */
export const exportedSince = (db: Database, decision: number): Thing | undefined =>
  db.get(
    `SELECT kind, id ${SINCE_IMPORT} AND news IS NULL AND decision IS NULL AND NOT EXISTS (
       SELECT 1 FROM sightings AS same WHERE same.kind = sightings.kind AND same.id = sightings.id
         AND same.decision = ? AND same.body IS sightings.body)`,
    decision,
    decision,
  );

/** Afterwards the import's changes are news again, and an export leaves them where they are. */
export const forgetImport = (db: Database, decision: number): void =>
  void db.run(`DELETE FROM sightings WHERE number IN (SELECT number ${SINCE_IMPORT})`, decision);

/** "unfinished" is a folder that an export has begun to fill, so what it lacks has not been removed. */
export type Holding = "whole" | "part" | "unfinished";

export const holdingOf = (db: Database, folder: string): Holding | undefined =>
  db.column<Holding>(`SELECT holds FROM folders WHERE path = ? AND ${IN_ERA}`, folder)[0];

export function noteFolder(db: Database, folder: string, holds: Holding): void {
  if (folder) db.run("REPLACE INTO folders VALUES ((SELECT era FROM knowledge), ?, ?)", folder, holds);
}

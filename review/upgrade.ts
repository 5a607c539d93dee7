import { withExample } from "../lexicon/examples.js";
import type { LearnedSense } from "../lexicon/lab-sense.js";
import { parseSense, wordsOfSense } from "../lexicon/sense.js";
import { rebuildIndexes } from "../lexicon/store/indexes.js";
import type { Lexicon } from "../lexicon/store/lexicon.js";
import { withCurrentNames } from "../lexicon/store/renamings.js";
import { save } from "../lexicon/store/revisions.js";
import { type Entry, inUse, selectEntries } from "./entries.js";

/** Raise it whenever spellings, meaning keys, readiness or faults are derived differently. */
const INDEX_VERSION = 9;

function rederive(lexicon: Lexicon, { id, body }: Entry): void {
  const { db } = lexicon;
  const [first] = db.column<string>(
    "SELECT before FROM changes WHERE kind = 'entry' AND id = ? ORDER BY decision",
    String(id),
  );
  const proposed: LearnedSense = first ? withCurrentNames(lexicon, JSON.parse(first).body) : body;
  const [now, then] = [parseSense(body), parseSense(proposed)];
  const values = [wordsOfSense(now), now.meaning.key, `${then.meaning.key} ${wordsOfSense(then)}`, id];
  db.run("UPDATE entries SET words = ?, meaning = ?, proposal = ? WHERE id = ?", ...values);
}

/** Format 1 kept the engineer's examples beside their senses. Those whose sense is gone stay as suggestions. */
function moveAttachedExamples(lexicon: Lexicon): void {
  const { db } = lexicon;
  for (const { sense: id, sentence } of db.all<{ sense: string; sentence: string }>(
    "SELECT * FROM examples WHERE NOT generated ORDER BY rowid",
  )) {
    const sense = lexicon.find(id);
    if (!sense) continue;
    save(lexicon, { kind: "sense", id, body: withExample(sense.json, sentence) });
    db.run("DELETE FROM examples WHERE sense = ? AND sentence = ?", id, sentence);
  }
}

/** Brings all that is derived from senses up to date, in a workspace that an earlier version saved. */
export function upgradeIndexes(lexicon: Lexicon): void {
  const { db } = lexicon;
  const isCurrent = (): boolean => db.count("SELECT indexed FROM knowledge") === INDEX_VERSION;
  if (isCurrent()) return;
  lexicon.transaction(() => {
    if (isCurrent()) return;
    rebuildIndexes(lexicon, lexicon.bodies());
    for (const entry of selectEntries(db, "")) {
      rederive(lexicon, entry);
      if (entry.sense && inUse(entry.status) && !lexicon.find(entry.sense))
        save(lexicon, { kind: "sense", id: entry.sense, body: entry.body });
    }
    moveAttachedExamples(lexicon);
    db.run("UPDATE knowledge SET indexed = ?", INDEX_VERSION);
  });
}

import { UserError } from "../common/errors.js";
import { isLearned, type LearnedSense, type Provenance } from "../lexicon/lab-sense.js";
import { regionOf } from "../lexicon/region.js";
import { areOpposites } from "../lexicon/scale.js";
import { parseSense, type Sense, wordsOfSense } from "../lexicon/sense.js";
import type { Lexicon } from "../lexicon/store/lexicon.js";
import { save } from "../lexicon/store/revisions.js";
import type { Database } from "../storage/database.js";
import { settleConcepts } from "./new-concepts.js";

/** The first three have a sense number. The others are candidates that validation did not accept. */
export const STATUSES = [
  "pending",
  "approved",
  "rejected",
  "worth-a-look",
  "turned-down",
  "unattested",
  "unreadable",
] as const;
export type Status = (typeof STATUSES)[number];

/** What a decision changes, and an undo puts back. */
export interface EntryState {
  status: Status;
  reason: string;
  body: LearnedSense;
}

/** A candidate that a run found. While it is pending or approved, its sense is in the lexicon. */
export interface Entry extends EntryState {
  id: number;
  /** Rises with every change, so that a stale form can be told from a fresh one. */
  version: number;
  sense: string | null;
  category: string;
  /** How it is meant to differ from its seed's meaning, if at all. */
  proposes: "addition" | "concept" | "opposite" | "";
  pattern: string;
  words: string;
  meaning: string;
  seed: string;
  concept: string;
  region: string;
  run: number | null;
  model: string;
  path: string;
  score: number | null;
  /** The sentences of the chosen corpora with its pattern. Null until they are counted. */
  uses: number | null;
  uses_estimated: number | null;
}

export const inUse = (status: Status): boolean => status === "pending" || status === "approved";

export function selectEntries(db: Database, clause: string, ...values: unknown[]): Entry[] {
  return db
    .all<Omit<Entry, "body"> & { body: string }>(`SELECT * FROM entries ${clause}`, ...values)
    .map((row) => ({ ...row, body: JSON.parse(row.body) }));
}

export function getEntry(db: Database, id: number): Entry {
  const [entry] = selectEntries(db, "WHERE id = ?", id);
  if (!entry) throw new UserError(`There is no entry ${id}. The review list shows them all.`, 404);
  return entry;
}

/** The entry that has a sense number. A rejected one keeps its number. */
export const entryOfSense = (db: Database, sense: string): Entry | undefined =>
  selectEntries(db, "WHERE sense = ?", sense.toUpperCase())[0];

export const entriesWith = (db: Database, statuses: Status[]): Entry[] =>
  selectEntries(db, "WHERE status IN (SELECT value FROM json_each(?)) ORDER BY id", JSON.stringify(statuses));

export const pendingSenses = (db: Database): string[] =>
  db.column("SELECT sense FROM entries WHERE status = 'pending'");

/** The entries of one expression in any meaning, best first. */
export const entriesWithWords = (db: Database, words: string, category = "V"): Entry[] =>
  selectEntries(db, "WHERE words = ? AND category = ? ORDER BY by_score", words, category);

/** The entries that mean one of some concepts, or propose a concept below one. */
export const entriesOfConcepts = (db: Database, names: string[]): Entry[] =>
  names.length === 0
    ? []
    : selectEntries(
        db,
        `WHERE concept IN (SELECT value FROM json_each(@names))
           OR (proposes = 'concept' AND body ->> '$.PROVENANCE.newConcept.parent' IN (SELECT value FROM json_each(@names)))
         ORDER BY id`,
        { names: JSON.stringify(names) },
      );

/** The entries of a word that have a sense number. */
export const numberedEntries = (db: Database, word: string): Entry[] =>
  selectEntries(db, "WHERE word = ? AND sense IS NOT NULL ORDER BY id", word);

/** The entries that a seed led to, those with a number first. */
export const entriesOfSeed = (db: Database, seed: string, limit: number): Entry[] =>
  selectEntries(
    db,
    `WHERE id IN (SELECT entry FROM evidence WHERE seed = @seed UNION SELECT id FROM entries WHERE seed = @seed)
     ORDER BY sense IS NULL, by_score LIMIT @limit`,
    { seed, limit },
  );

/** The next id for a word, past those that rejected entries keep. */
export const nextSenseId = (lexicon: Lexicon, word: string, category = "V", reserved: string[] = []): string =>
  lexicon.nextId(word, category, [
    ...lexicon.db.column<string>("SELECT sense FROM entries WHERE word = ? AND sense LIKE ?", word, `%-${category}%`),
    ...reserved.filter((id) => id.startsWith(`${word}-${category}`)),
  ]);

/** The entry that stands for these words in this meaning, as it is now or as it was proposed before an edit. */
export function entryFor(db: Database, words: string, meaning: string): Entry | undefined {
  const clause = "WHERE (words = ? AND meaning = ?) OR proposal = ? ORDER BY sense IS NULL, id";
  return selectEntries(db, clause, words, meaning, `${meaning} ${words}`)[0];
}

/** The expressions that need no proposing for a meaning, with the sense that has each or the word "rejected". */
export function settledExpressions(lexicon: Lexicon, meaning: string): Record<string, string> {
  const decided = lexicon.db.all<{ words: string; sense: string }>(
    `WITH settled AS (SELECT words, proposal, iif(status = 'rejected', status, sense) AS sense FROM entries
       WHERE (meaning = @meaning OR proposal BETWEEN @meaning || ' ' AND @meaning || '!')
         AND +status IN ('approved', 'rejected'))
     SELECT words, sense FROM settled UNION ALL SELECT substr(proposal, length(@meaning) + 2), sense FROM settled`,
    { meaning },
  );
  return Object.fromEntries(
    [...decided, ...lexicon.expressionsMeaning(meaning)].map(({ words, sense }) => [words, sense]),
  );
}

/** The id that an entry's sense has in the lexicon, if it is there. */
function idInLexicon(lexicon: Lexicon, entry: Entry | undefined): string | undefined {
  const own = entry?.sense && inUse(entry.status) ? lexicon.find(entry.sense) : undefined;
  return own && isLearned(own.json) ? own.id : undefined;
}

/** Frees an entry's number for another sense. The entry must be saved again in the same transaction. */
export function giveUpNumber(lexicon: Lexicon, entry: Entry): void {
  const id = idInLexicon(lexicon, entry);
  if (id) save(lexicon, { kind: "sense", id, body: null });
  lexicon.db.run("UPDATE entries SET sense = NULL WHERE id = ?", entry.id);
}

/** A sense in use keeps its number if that is free, or gets one. So does a rejected one that had a number. */
function numberFor(lexicon: Lexicon, { status, body }: EntryState, before: Entry | undefined): string | null {
  const { db } = lexicon;
  const category = body.CAT.toUpperCase();
  const numbered = /\d$/.test(body.SENSE) && body.SENSE.startsWith(`${body.WORD}-${category}`);
  if (!inUse(status) && !(numbered && status === "rejected")) return null;
  if (!numbered) return nextSenseId(lexicon, body.WORD, category);
  const isOwn = idInLexicon(lexicon, before) === body.SENSE;
  const holder = entryOfSense(db, body.SENSE);
  const isTaken = lexicon.find(body.SENSE) || (holder && holder.id !== before?.id);
  return isOwn || !isTaken ? body.SENSE : nextSenseId(lexicon, body.WORD, category);
}

function proposalOf(lexicon: Lexicon, sense: Sense, { addition, newConcept, seed }: Provenance): Entry["proposes"] {
  if (newConcept) return "concept";
  if (addition) return "addition";
  const source = sense.category === "ADJ" ? lexicon.find(seed) : undefined;
  return source && areOpposites(sense, source) ? "opposite" : "";
}

/** A proposed concept lies in the region of its parent. */
export const placeInOntology = ({ body, concept }: Pick<Entry, "body" | "concept">): string =>
  body.PROVENANCE.newConcept?.parent ?? concept;

function writeRow(
  lexicon: Lexicon,
  id: number | null,
  sense: string | null,
  { status, reason, body }: EntryState,
): number {
  const { db, ontology } = lexicon;
  const { seed, run = null, model = "", path = "", score = null } = body.PROVENANCE;
  const parsed = parseSense(body);
  const { pattern, meaning } = parsed;
  const [saved = 0] = db.column<number>(
    `INSERT INTO entries (id, version, status, sense, word, pattern, words, meaning, proposal, seed, concept, region, run,
       model, path, score, reason, body, category, proposes)
     VALUES (@id, 1, @status, @sense, @word, @pattern, @words, @meaning, @meaning || ' ' || @words, @seed, @concept, @region,
       @run, @model, @path, @score, @reason, @body, @category, @proposes)
     ON CONFLICT (id) DO UPDATE SET (version, status, sense, word, pattern, words, meaning, seed, concept, region, run, model,
       path, score, reason, body, category, proposes) = (version + 1, @status, @sense, @word, @pattern, @words, @meaning, @seed,
       @concept, @region, @run, @model, @path, @score, @reason, @body, @category, @proposes)
     RETURNING id`,
    {
      ...{ id, status, reason, sense, seed, pattern, run, model, path, score },
      word: body.WORD,
      words: wordsOfSense(parsed),
      meaning: meaning.key,
      concept: meaning.concept,
      region: regionOf(ontology, parsed.category, placeInOntology({ body, concept: meaning.concept })),
      category: parsed.category,
      proposes: proposalOf(lexicon, parsed, body.PROVENANCE),
      body: JSON.stringify(body),
    },
  );
  return saved;
}

/** Writes a new entry, or a new state of entry `id`, and puts its sense and its concept in or takes them out. */
export function saveEntry(lexicon: Lexicon, state: EntryState, id: number | null = null): Entry {
  const before = id === null ? undefined : getEntry(lexicon.db, id);
  const sense = numberFor(lexicon, state, before);
  const body = { ...state.body, SENSE: sense ?? `${state.body.WORD}-${state.body.CAT.toUpperCase()}` };
  const former = idInLexicon(lexicon, before);
  const current = inUse(state.status) ? sense : null;
  if (former && former !== current) save(lexicon, { kind: "sense", id: former, body: null });
  if (current) save(lexicon, { kind: "sense", id: current, body });
  const entry = getEntry(lexicon.db, writeRow(lexicon, id, sense, { ...state, body }));
  settleConcepts(lexicon, entry, before);
  return entry;
}

/** The entry for a sense that Lexwright made elsewhere. An undo leaves it among the turned-down candidates. */
export const adopt = (lexicon: Lexicon, body: LearnedSense): Entry =>
  saveEntry(lexicon, { status: "turned-down", reason: "It was taken back.", body });

/** The state of an entry whose sense is in the lexicon as given. */
export const stateWith = (body: LearnedSense): EntryState => ({
  status: body.LEARNED ? "pending" : "approved",
  reason: "",
  body,
});

import { isLearned, type LearnedSense, type Provenance } from "../lexicon/lab-sense.js";
import { regionOf } from "../lexicon/region.js";
import { areOpposites } from "../lexicon/scale.js";
import { parseSense, type Sense, wordsOfSense } from "../lexicon/sense.js";
import type { Lexicon } from "../lexicon/store/lexicon.js";
import { save } from "../lexicon/store/revisions.js";
import { type Entry, type EntryState, entryOfSense, getEntry, inUse, nextSenseId, placeInOntology } from "./entries.js";
import { settleConcepts } from "./new-concepts.js";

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

function writeRow(
  lexicon: Lexicon,
  id: number | null,
  sense: string | null,
  { status, reason, body }: EntryState,
  parsed: Sense,
): number {
  const { db, ontology } = lexicon;
  const { seed, run = null, model = "", path = "", score = null } = body.PROVENANCE;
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

/**
 * Writes a new entry, or a new state of entry `id`, and puts its sense and its concept in or takes them out. A caller that
 * has parsed the body passes it on.
 */
export function saveEntry(
  lexicon: Lexicon,
  state: EntryState,
  id: number | null = null,
  parsed: Sense = parseSense(state.body),
): Entry {
  const before = id === null ? undefined : getEntry(lexicon.db, id);
  const sense = numberFor(lexicon, state, before);
  const body = { ...state.body, SENSE: sense ?? `${state.body.WORD}-${state.body.CAT.toUpperCase()}` };
  const former = idInLexicon(lexicon, before);
  const current = inUse(state.status) ? sense : null;
  if (former && former !== current) save(lexicon, { kind: "sense", id: former, body: null });
  if (current) save(lexicon, { kind: "sense", id: current, body });
  const entry = getEntry(lexicon.db, writeRow(lexicon, id, sense, { ...state, body }, parsed));
  settleConcepts(lexicon, entry, before);
  return entry;
}

/** The entry for a sense that a decision is about to bring in. An undo leaves it withdrawn. */
export const adopt = (lexicon: Lexicon, body: LearnedSense): Entry =>
  saveEntry(lexicon, { status: "withdrawn", reason: "The decision that made it was undone.", body });

import { randomInt } from "node:crypto";
import { remembered } from "../../common/collections.js";
import { UserError } from "../../common/errors.js";
import { CATEGORY_NAMES, type Category, wordsOf } from "../../english/pattern.js";
import type { Concept } from "../../ontology/concept.js";
import { Ontology } from "../../ontology/ontology.js";
import type { Database } from "../../storage/database.js";
import { compareIds, headword, type LabSense } from "../lab-sense.js";
import { parseSense, type Sense } from "../sense.js";
import { IS_VERB } from "./seeds.js";

const DEFINITIONS_KEPT = 8;
const SENSES_KEPT = 3000;
/** The lab keeps numbers from here on for special senses. */
const SPECIAL_NUMBERS = 100;

const byId = (a: Sense, b: Sense): number => compareIds(a.id, b.id);

/** Whether a verb opens a clause of a definition, or follows "to" or "or". */
const opensClause = (definition: string, verb: string): boolean =>
  definition.split(/\b(?:to|or) |[^\p{L}' ]+/u).some((clause) => `${clause.trim()} `.startsWith(`${verb} `));

function hasWords(definition: string, words: string): boolean {
  const spaced = (text: string): string => ` ${text.replace(/[^\p{L}\d]+/gu, " ")} `;
  return [words, `${words}s`, `${words}es`].some((form) => spaced(definition).includes(spaced(form)));
}

/** Look-ups in the lexicon as it stands: the imported base with every revision. */
export class Lexicon {
  private cached?: { stamp: number; ontology: Ontology };

  /** By their stored text. All who look a sense up share it, so nobody may change one. */
  private readonly parsed = new Map<string, Sense>();

  /** Counts the senses that this process has written or removed. */
  senseWrites = 0;

  /** Set while many things are saved at once, and the indexes are built afresh after the last. */
  defersIndexes = false;

  constructor(readonly db: Database) {}

  /** Keeps what it has looked up, until `refresh` finds that the ontology or its nouns have changed. */
  get ontology(): Ontology {
    this.cached ??= { stamp: this.stamp(), ontology: new Ontology(this.db) };
    return this.cached.ontology;
  }

  /** Changes with the concepts, the properties and the nouns that do not wait for review. */
  stamp(): number {
    return this.db.count("SELECT revision FROM knowledge");
  }

  /** Changes with any sense or concept, and with any write of another process. */
  get version(): string {
    return `${this.stamp()} ${this.senseWrites} ${this.db.othersWrites}`;
  }

  /** Follows a change by another process, or one that was rolled back. */
  refresh(): this {
    if (this.cached?.stamp !== this.stamp()) this.cached = undefined;
    return this;
  }

  /** Tells every process that what it has looked up is out of date. A random stamp is never met again after a rollback. */
  private newStamp(): number {
    const stamp = randomInt(1, 2 ** 47);
    this.db.run("UPDATE knowledge SET revision = ?", stamp);
    return stamp;
  }

  touch(known: Concept[] = []): void {
    this.cached = { stamp: this.newStamp(), ontology: new Ontology(this.db, known) };
  }

  /** For a change to a noun. All that is known about concepts and properties stays true, and is kept. */
  touchNouns(): void {
    this.cached = { ontology: this.ontology.renewed(), stamp: this.newStamp() };
  }

  /** For a change to one concept. If it keeps its place in the hierarchy, all that is known about nouns is kept too. */
  touchConcept(name: string, { hasMoved }: { hasMoved: boolean }): void {
    const { ontology } = this;
    ontology.forget(name);
    this.cached = { ontology: hasMoved ? ontology.renewed() : ontology, stamp: this.newStamp() };
  }

  transaction<T>(work: () => T): T {
    try {
      return this.db.transaction(() => {
        this.refresh();
        return work();
      });
    } finally {
      this.refresh();
    }
  }

  /** Does some work and takes it back, to show what it would do. */
  tryOut<T>(work: () => T): T {
    return this.transaction(() => {
      const before = { ontology: this.ontology, stamp: this.stamp() };
      this.db.run("SAVEPOINT trial");
      try {
        return work();
      } finally {
        before.ontology.forget();
        this.db.run("ROLLBACK TO trial");
        this.cached = before;
      }
    });
  }

  private senses(clause: string, ...values: unknown[]): Sense[] {
    const { db, parsed } = this;
    if (parsed.size > SENSES_KEPT) parsed.clear();
    return db
      .column<string>(`SELECT body FROM senses ${clause}`, ...values)
      .map((body) => remembered(parsed, body, () => parseSense(JSON.parse(body))));
  }

  /** A typed id as it is stored. A few of the lab's have a space where the others have an underscore. */
  idFor(typed: string): string {
    const id = typed.trim().toUpperCase();
    if (!id.includes(" ")) return id;
    return this.hasUsed(id) ? id : headword(id);
  }

  /** Whether a sense has this id, or had it before it was retired or undone. */
  hasUsed(id: string): boolean {
    return this.db.count("SELECT count(*) FROM used_ids WHERE id = ?", id) > 0;
  }

  find(id: string): Sense | undefined {
    return this.senses("WHERE id = ?", this.idFor(id))[0];
  }

  get(id: string): Sense {
    const sense = this.find(id);
    if (sense) return sense;
    const others = this.ofWord(id.replace(/-[a-z]+\d*$/i, "")).map((other) => other.id);
    const remedy = others.length
      ? `That word has ${others.slice(0, 12).join(", ")}.`
      : "A sense is named by its word, category and number, like EMPLOY-V3.";
    throw new UserError(`The lexicon has no sense ${id}. ${remedy}`, 404);
  }

  /** Every sense in the lab's own form. */
  bodies({ withPending = true } = {}): LabSense[] {
    const clause = withPending
      ? ""
      : "WHERE id NOT IN (SELECT sense FROM entries WHERE status = 'pending') ORDER BY rowid";
    return this.db.column<string>(`SELECT body FROM senses ${clause}`).map((body) => JSON.parse(body));
  }

  *all(): Generator<Sense> {
    for (const body of this.bodies()) yield parseSense(body);
  }

  ofWord(word: string): Sense[] {
    return this.senses("WHERE word = ?", headword(word.trim())).sort(byId);
  }

  /** The ids of a word's senses, retired ones included. */
  everyIdOf(word: string): string[] {
    const ids = this.db.column<string>(
      `SELECT id FROM senses WHERE word = @word UNION SELECT id FROM used_ids WHERE id > @word || '-' AND id < @word || '.'
         AND substr(id, length(@word) + 2) NOT LIKE '%-%'`,
      { word: headword(word) },
    );
    return ids.sort(compareIds);
  }

  ofConcept(concept: string, limit = -1, offset = 0): Sense[] {
    const clause = "WHERE concept = ? ORDER BY category != 'V', id LIMIT ? OFFSET ?";
    return this.senses(clause, concept, limit, offset);
  }

  idsOfConcepts(concepts: string[]): string[] {
    return this.db.column(
      "SELECT id FROM senses WHERE concept IN (SELECT value FROM json_each(?)) ORDER BY category != 'V', id",
      JSON.stringify(concepts),
    );
  }

  /** The senses of a concept and of all that lie below it, verbs first. */
  idsUnder(concept: string): string[] {
    return this.db.column(
      `WITH RECURSIVE under (name) AS (SELECT ? UNION SELECT child FROM isa JOIN under ON parent = name)
       SELECT id FROM under CROSS JOIN senses ON concept = name ORDER BY category != 'V', id`,
      concept,
    );
  }

  /** Without those that wait for review. */
  nounsOf(concept: string): Sense[] {
    return this.senses("WHERE concept = ? AND category = 'N'", concept).filter(({ json }) => !json.LEARNED);
  }

  /** The senses that answer to some words, as their own or as a synonym. A null category stands for any. */
  ofExpression(words: string, category: string | null = "V"): Sense[] {
    const clause = "JOIN expressions ON sense = id WHERE words = ? AND category = coalesce(?, category)";
    return this.senses(clause, category && category !== "V" ? wordsOf(words, "N") : words, category);
  }

  /** The senses that answer to a word, or to an expression that starts with it. */
  startingWith(word: string, { withPending }: { withPending: boolean }): Sense[] {
    const ids = "SELECT sense FROM expressions WHERE words >= @word AND words < @word || '!' AND pending <= @pending";
    return this.senses(`WHERE id IN (${ids})`, { word, pending: Number(withPending) }).sort(byId);
  }

  /** The sense that has the same words and meaning, leaving one aside. */
  twinOf(words: string, meaning: string, except = ""): string | undefined {
    return this.db.column<string>(
      "SELECT sense FROM expressions WHERE words = ? AND meaning = ? AND sense != ?",
      words,
      meaning,
      except,
    )[0];
  }

  /** The words that have a meaning, each with its sense. Those that wait for review do not count. */
  expressionsMeaning(meaning: string): { words: string; sense: string }[] {
    return this.db.all("SELECT words, sense FROM expressions WHERE meaning = ? AND NOT pending", meaning);
  }

  /** The seeds of a category with the shortest definitions that use a word. */
  definedBy(word: string, category: Category = "V"): Sense[] {
    const uses = category === "V" ? opensClause : hasWords;
    const ofCategory = category === "V" ? IS_VERB : `+kind = '${CATEGORY_NAMES[category]}'`;
    return this.db
      .all<{ id: string; text: string }>(
        `SELECT id, lower(definition) AS text FROM seeds
         WHERE ${ofCategory} AND definition LIKE '%' || ? || '%' ORDER BY length(definition), id`,
        category === "V" ? word : word.replace(/[ -]/g, "_"),
      )
      .filter(({ text }) => uses(text, word))
      .slice(0, DEFINITIONS_KEPT)
      .map(({ id }) => this.get(id));
  }

  /** The next id of a word and category: one above its highest ordinary number, counting retired and reserved ids. */
  nextId(word: string, category: string, reserved: string[] = []): string {
    const stem = `${word}-${category}`;
    const ids = this.db.column<string>("SELECT id FROM used_ids WHERE id > @stem AND id < @stem || ':'", { stem });
    const taken = [...ids, ...reserved].map((id) => Number(id.slice(stem.length))).filter(Number.isInteger);
    let number = Math.max(0, ...taken.filter((used) => used < SPECIAL_NUMBERS)) + 1;
    while (taken.includes(number)) number++;
    return `${stem}${number}`;
  }
}

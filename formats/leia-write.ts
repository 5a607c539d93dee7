import { groupBy, unique } from "../common/collections.js";
import { decodeText } from "../common/json.js";
import type { Knowledge } from "../lexicon/knowledge.js";
import { compareIds, headword, isLearned, type Json, type LabSense } from "../lexicon/lab-sense.js";
import { type Dialect, dialectOf, inDialect } from "../lexicon/syntax/dialects.js";
import { type Concept, conceptName } from "../ontology/concept.js";
import { isSameJson, withValue } from "./json-edit.js";
import { identified, type WordFile } from "./leia-read.js";

/** The senses and concepts to write, and the files that were imported. */
export type ExportedKnowledge = Omit<Knowledge, "origin">;

/** A sense or a concept that is not in a file as it was imported. */
export interface Change {
  path: string;
  id: string;
  before?: Json;
  after?: Json;
}

export interface LeiaExport {
  /** Every file of the knowledge folder, by its path. */
  files: Map<string, Buffer>;
  /** Those of them that differ from the import. */
  changed: Map<string, Buffer>;
  /** The imported files that have nothing left in them. */
  dropped: Map<string, Buffer>;
  changes: Change[];
  /** How many senses the files hold. */
  senses: number;
  /** The senses that their file's dialect cannot express. */
  leftOut: { sense: string; reason: string }[];
  /** Those that it expresses without some of their conditions. */
  loosened: { sense: string; lost: string[] }[];
}

const BOM = "\uFEFF";
const hasBom = (bytes: Buffer): boolean => bytes.toString("utf8", 0, 3) === BOM;

/** Only what would change a name's meaning to a file system is escaped. The lab's loader knows a word by its file's name. */
const fileName = (name: string): string =>
  name.replace(/^\.|[/\\:%<>"|?\p{Cc}]/gu, (character) => `%${character.charCodeAt(0).toString(16)}`);

export const wordPath = (word: string, folder = "words"): string => `${folder}/${fileName(word)}.word`;

export const conceptPath = (name: string, folder = "concepts"): string => `${folder}/${fileName(name)}.ont`;

/** A file's bytes with another value in them. */
export function rewritten(bytes: Buffer, value: unknown, keepsBom = true): Buffer {
  const text = withValue(decodeText(bytes, "The file"), value);
  return Buffer.from(keepsBom && hasBom(bytes) ? BOM + text : text);
}

/** `written` with the fields in which `now` differs from `read`, which is what it was read as. Their order stays. */
function withFields(written: Json, read: Json, now: Json): Json {
  const fields = unique([...Object.keys(written), ...Object.keys(now)]);
  const pairs = fields.map((field) => [field, isSameJson(read[field], now[field]) ? written[field] : now[field]]);
  return Object.fromEntries(pairs.filter(([, value]) => value !== undefined));
}

const dialectAmong = ([first]: LabSense[]): Dialect => (first ? dialectOf(first) : "keyed");

class Writer {
  readonly result: LeiaExport;
  /** What no file has taken yet. */
  private readonly senses: Map<string, LabSense>;
  private readonly concepts: Map<string, Concept>;
  private readonly byWord: Map<string, LabSense[]>;
  private readonly paths: Set<string>;

  constructor(
    private readonly knowledge: ExportedKnowledge,
    private readonly dialect?: Dialect,
  ) {
    const files = new Map(knowledge.files);
    this.result = { files, changed: new Map(), dropped: new Map(), changes: [], senses: 0, leftOut: [], loosened: [] };
    this.senses = new Map(knowledge.senses.map((sense) => [sense.SENSE, sense]));
    this.concepts = new Map(knowledge.concepts.map((concept) => [conceptName(concept.name), concept]));
    this.byWord = groupBy(knowledge.senses, ({ WORD }) => headword(WORD));
    this.paths = new Set([...files.keys()].map((path) => path.toLowerCase()));
  }

  write(): LeiaExport {
    for (const [path, bytes] of this.knowledge.files) {
      if (/\.word$/i.test(path)) this.updateWord(path, bytes);
      else if (/\.ont$/i.test(path)) this.updateConcept(path, bytes);
    }
    // The starter knowledge and WordNet came without files, and a word or a concept may be new.
    const [words, concepts] = [this.folderOf("words"), this.folderOf("concepts")];
    for (const [word, own] of groupBy(this.senses.values(), ({ WORD }) => WORD)) {
      const path = this.freePath(wordPath(word, words));
      const senses = this.added(path, own, this.dialect ?? dialectAmong(own));
      if (Object.keys(senses).length > 0) this.put(path, Buffer.from(JSON.stringify({ word, senses }, null, 2)));
    }
    for (const [id, concept] of this.concepts) {
      const path = this.freePath(conceptPath(id, concepts));
      this.result.changes.push({ path, id, after: { ...concept } });
      this.put(path, Buffer.from(JSON.stringify(concept, null, 2)));
    }
    return this.result;
  }

  private folderOf(name: string): string {
    const path = [...this.knowledge.files.keys()].find((known) => known.toLowerCase().startsWith(`${name}/`));
    return path?.slice(0, name.length) ?? name;
  }

  /** Two names that differ only in letter case are one file on macOS and Windows. */
  private freePath(wanted: string): string {
    let path = wanted;
    while (this.paths.has(path.toLowerCase())) path = path.replace(/\.\w+$/, "_$&");
    this.paths.add(path.toLowerCase());
    return path;
  }

  private put(path: string, bytes: Buffer): void {
    this.result.files.set(path, bytes);
    this.result.changed.set(path, bytes);
  }

  private drop(path: string, bytes: Buffer): void {
    this.result.files.delete(path);
    this.result.dropped.set(path, bytes);
  }

  private converted(sense: LabSense, dialect: Dialect): LabSense | undefined {
    const outcome = inDialect(sense, dialect);
    if ("obstacle" in outcome) {
      this.result.leftOut.push({ sense: sense.SENSE, reason: outcome.obstacle });
      return undefined;
    }
    if (outcome.lost.length > 0) this.result.loosened.push({ sense: sense.SENSE, lost: outcome.lost });
    return outcome.sense;
  }

  private added(path: string, senses: LabSense[], dialect: Dialect): Json {
    const inOrder = senses.toSorted((a, b) => compareIds(a.SENSE, b.SENSE));
    const written = inOrder.flatMap((sense) => this.converted(sense, dialect) ?? []);
    for (const after of written) this.result.changes.push({ path, id: after.SENSE, after });
    this.result.senses += written.length;
    return Object.fromEntries(written.map((sense) => [sense.SENSE, sense]));
  }

  /** One of a file's own senses as it is now. Undefined where it has gone, or has moved to another word. */
  private updated(path: string, written: LabSense, read: LabSense, dialect: Dialect): Json | undefined {
    const found = this.senses.get(read.SENSE);
    const now = found?.WORD === read.WORD ? found : undefined;
    if (now) this.senses.delete(read.SENSE);
    const isUntouched = !this.dialect && isSameJson(read, now);
    const sense = isUntouched ? now : now && this.converted(now, dialect);
    const after = isUntouched ? written : sense && withFields(written, read, sense);
    if (after) this.result.senses++;
    if (after !== written && !isSameJson(written, after))
      this.result.changes.push({ path, id: read.SENSE, before: written, after });
    return after;
  }

  private updateWord(path: string, bytes: Buffer): void {
    const file: WordFile = JSON.parse(decodeText(bytes, path));
    const known = this.result.changes.length;
    const own = Object.entries(file.senses);
    const ofWord = this.byWord.get(headword(file.word)) ?? [];
    const dialect = this.dialect ?? dialectAmong([...Object.values(file.senses), ...ofWord]);
    const kept = own.flatMap(([key, written]) => {
      const sense = this.updated(path, written, identified(file, key, written), dialect);
      return sense ? [[key, sense]] : [];
    });
    const others = ofWord.filter(({ SENSE }) => this.senses.delete(SENSE));
    const senses = { ...Object.fromEntries(kept), ...this.added(path, others, dialect) };
    // Python's json refuses a byte order mark, so a folder for the lab's loader has none.
    const losesBom = this.dialect === "listed" && hasBom(bytes);
    if (this.result.changes.length === known && !losesBom) return;
    const wasOnlyLearned = own.every(([, sense]) => isLearned(sense));
    if (wasOnlyLearned && Object.keys(senses).length === 0) this.drop(path, bytes);
    else this.put(path, rewritten(bytes, { ...file, senses }, !losesBom));
  }

  private updateConcept(path: string, bytes: Buffer): void {
    const before = JSON.parse(decodeText(bytes, path));
    const id = conceptName(before.name);
    const now = this.concepts.get(id);
    this.concepts.delete(id);
    const after = now && withFields(before, before, { ...now });
    if (isSameJson(before, after)) return;
    this.result.changes.push({ path, id, before, after });
    if (after) this.put(path, rewritten(bytes, after));
    else this.drop(path, bytes);
  }
}

/**
 * The knowledge as the lab's files. What has not changed keeps its imported bytes. Without a `dialect` each file keeps
 * its own, and a sense that joins it is written in that.
 */
export const exportLeia = (knowledge: ExportedKnowledge, dialect?: Dialect): LeiaExport =>
  new Writer(knowledge, dialect).write();

export const writeLeia = (knowledge: ExportedKnowledge): Map<string, Buffer> => exportLeia(knowledge).files;

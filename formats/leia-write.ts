import { isAscii } from "node:buffer";
import { append, groupBy, unique } from "../common/collections.js";
import { decodeText, isSameJson } from "../common/json.js";
import type { Knowledge } from "../lexicon/knowledge.js";
import { compareIds, headword, type Json, type LabSense } from "../lexicon/lab-sense.js";
import type { Thing } from "../lexicon/merge/fields.js";
import { type Dialect, dialectOf, inDialect } from "../lexicon/syntax/dialects.js";
import { type Concept, conceptName } from "../ontology/concept.js";
import { inAscii, withValue } from "./json-edit.js";
import { identified, type WordFile } from "./leia-read.js";

/** The senses and concepts to write, and the files to write them into. */
export type ExportedKnowledge = Pick<Knowledge, "senses" | "concepts" | "files">;

export interface LeiaExport {
  /** Every file of the knowledge folder, by its path. A concept that has gone has none. */
  files: Map<string, Buffer>;
  /** The word files that have lost their last sense, with the ids that they had. */
  emptied: Map<string, string[]>;
  /** The path of each sense and concept that is written, by its key. */
  homes: Map<string, string>;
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

/** Where a sense or a concept belongs, to go by its id alone. */
export const usualPath = ({ kind, id }: Thing): string =>
  kind === "sense" ? wordPath(id.replace(/-[^-]*$/, "")) : conceptPath(id);

export const isNamedAfter = (path: string, word: string): boolean =>
  [word, headword(word)].some((name) => wordPath(name).toLowerCase() === path.toLowerCase());

export const newFile = (value: unknown): Buffer => Buffer.from(inAscii(JSON.stringify(value, null, 2)));

/** A file's bytes with another value in them. */
const rewritten = (bytes: Buffer, value: unknown): Buffer =>
  Buffer.from((hasBom(bytes) ? BOM : "") + withValue(decodeText(bytes, "The file"), value));

/** Python's json refuses a byte order mark, and the lab's loader reads all but ASCII in its machine's encoding. */
const forLabLoader = (bytes: Buffer): Buffer =>
  isAscii(bytes) ? bytes : Buffer.from(inAscii(decodeText(bytes, "The file")));

/** `written` with the fields in which `now` differs from `read`, which is what it was read as. Their order stays. */
function withFields(written: Json, read: Json, now: Json): Json {
  const fields = unique([...Object.keys(written), ...Object.keys(now)]);
  const pairs = fields.map((field) => [field, isSameJson(read[field], now[field]) ? written[field] : now[field]]);
  return Object.fromEntries(pairs.filter(([, value]) => value !== undefined));
}

const dialectAmong = ([first]: LabSense[]): Dialect => (first ? dialectOf(first) : "keyed");

/** A word's file, with the senses of its own that stay in it. */
interface OpenFile {
  path: string;
  bytes: Buffer;
  file: WordFile;
  dialect: Dialect;
  senses: Json;
}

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
    this.result = { files, emptied: new Map(), homes: new Map(), leftOut: [], loosened: [] };
    this.senses = new Map(knowledge.senses.map((sense) => [sense.SENSE, sense]));
    this.concepts = new Map(knowledge.concepts.map((concept) => [conceptName(concept.name), concept]));
    this.byWord = groupBy(knowledge.senses, ({ WORD }) => headword(WORD));
    this.paths = new Set([...files.keys()].map((path) => path.toLowerCase()));
  }

  write(): LeiaExport {
    const opened = new Map<string, OpenFile[]>();
    for (const [path, bytes] of this.knowledge.files) {
      if (/\.ont$/i.test(path)) this.updateConcept(path, bytes);
      if (!/\.word$/i.test(path)) continue;
      const open = this.openWord(path, bytes);
      append(opened, headword(open.file.word), open);
    }
    for (const [word, files] of opened) this.closeWord(word, files);
    // The starter knowledge and WordNet came without files, and a word or a concept may be new.
    const [words, concepts] = [this.folderOf("words"), this.folderOf("concepts")];
    for (const [word, own] of groupBy(this.senses.values(), ({ WORD }) => WORD)) {
      const path = this.freePath(wordPath(word, words));
      const senses = this.added(path, own, this.dialect ?? dialectAmong(own));
      if (Object.keys(senses).length > 0) this.result.files.set(path, newFile({ word, senses }));
    }
    for (const [id, concept] of this.concepts) {
      const path = this.freePath(conceptPath(id, concepts));
      this.result.homes.set(`@${id}`, path);
      this.result.files.set(path, newFile(concept));
    }
    if (this.dialect === "listed")
      for (const [path, bytes] of this.result.files) this.result.files.set(path, forLabLoader(bytes));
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
    for (const { SENSE } of written) this.result.homes.set(SENSE, path);
    return Object.fromEntries(written.map((sense) => [sense.SENSE, sense]));
  }

  /** One of a file's own senses as it is now. Undefined where it has gone, or has moved to another word. */
  private updated(path: string, written: LabSense, read: LabSense, dialect: Dialect): Json | undefined {
    const now = this.senses.get(read.SENSE);
    if (now?.WORD !== read.WORD) return undefined;
    this.senses.delete(read.SENSE);
    const isUntouched = !this.dialect && isSameJson(read, now);
    const sense = isUntouched ? now : this.converted(now, dialect);
    if (sense) this.result.homes.set(read.SENSE, path);
    return isUntouched ? written : sense && withFields(written, read, sense);
  }

  private openWord(path: string, bytes: Buffer): OpenFile {
    const file: WordFile = JSON.parse(decodeText(bytes, path));
    const ofWord = this.byWord.get(headword(file.word)) ?? [];
    const dialect = this.dialect ?? dialectAmong([...Object.values(file.senses), ...ofWord]);
    const kept = Object.entries(file.senses).flatMap(([key, written]) => {
      const sense = this.updated(path, written, identified(file, key, written), dialect);
      return sense ? [[key, sense]] : [];
    });
    return { path, bytes, file, dialect, senses: Object.fromEntries(kept) };
  }

  /** A word's other senses join the file that is named after it, which is the one that the lab's loader reads. */
  private closeWord(word: string, files: OpenFile[]): void {
    const main = files.find(({ path }) => isNamedAfter(path, word)) ?? files[0];
    const others = (this.byWord.get(word) ?? []).filter(({ SENSE }) => this.senses.delete(SENSE));
    if (main) Object.assign(main.senses, this.added(main.path, others, main.dialect));
    for (const { path, bytes, file, senses } of files) {
      const [had, has] = [Object.values(file.senses), Object.values(senses)];
      if (had.length === has.length && had.every((sense, at) => sense === has[at])) continue;
      this.result.files.set(path, rewritten(bytes, { ...file, senses }));
      if (has.length === 0)
        this.result.emptied.set(
          path,
          Object.keys(file.senses).map((key) => key.toUpperCase()),
        );
    }
  }

  private updateConcept(path: string, bytes: Buffer): void {
    const before = JSON.parse(decodeText(bytes, path));
    const id = conceptName(before.name);
    const now = this.concepts.get(id);
    if (this.concepts.delete(id)) this.result.homes.set(`@${id}`, path);
    if (!now) this.result.files.delete(path);
    else if (!isSameJson(before, now))
      this.result.files.set(path, rewritten(bytes, withFields(before, before, { ...now })));
  }
}

/**
 * The knowledge as the lab's files. What has not changed keeps its bytes. Without a `dialect` each file keeps its own,
 * and a sense that joins it is written in that.
 */
export const exportLeia = (knowledge: ExportedKnowledge, dialect?: Dialect): LeiaExport =>
  new Writer(knowledge, dialect).write();

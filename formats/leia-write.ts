import { isDeepStrictEqual } from "node:util";
import { applyEdits, modify } from "jsonc-parser";
import { groupBy, unique } from "../common/collections.js";
import { decodeText } from "../common/json.js";
import type { Knowledge } from "../lexicon/knowledge.js";
import { headword, type Json, type LabSense } from "../lexicon/lab-sense.js";
import { type Concept, conceptName } from "../ontology/concept.js";
import { identified, type WordFile } from "./leia-read.js";

/** The senses and concepts to write, and the files that were imported. */
export type ExportedKnowledge = Omit<Knowledge, "origin">;

/** Only what would change a name's meaning to a file system is escaped. The lab's own names keep theirs. */
const fileName = (name: string): string =>
  name.replace(/^\.|[/\\:%<>"|?\p{Cc}]/gu, (character) => `%${character.charCodeAt(0).toString(16)}`);
const printed = (value: unknown): Buffer => Buffer.from(JSON.stringify(value, null, 2));

/** Changes one value in a JSON text. */
function edited(text: string, path: string[], value: unknown): string {
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const formattingOptions = { insertSpaces: indent[0] === " ", tabSize: indent.length };
  return applyEdits(text, modify(text, path, value, { formattingOptions }));
}

/** Rewrites only the fields that differ. */
function withFields(text: string, path: string[], before: Json, after: Json): string {
  return unique([...Object.keys(before), ...Object.keys(after)])
    .filter((field) => !isDeepStrictEqual(before[field], after[field]))
    .reduce((result, field) => edited(result, [...path, field], after[field]), text);
}

/** A word's file with the senses that the word has now. They are taken out of `senses`. */
function updatedWord(text: string, senses: Map<string, LabSense>, byWord: Map<string, LabSense[]>): string {
  const file: WordFile = JSON.parse(text);
  let result = text;
  for (const [key, written] of Object.entries(file.senses)) {
    const before = identified(file, key, written);
    const now = senses.get(before.SENSE);
    senses.delete(before.SENSE);
    result = now ? withFields(result, ["senses", key], before, now) : edited(result, ["senses", key], undefined);
  }
  for (const sense of byWord.get(headword(file.word)) ?? [])
    if (senses.delete(sense.SENSE)) result = edited(result, ["senses", sense.SENSE], sense);
  return result;
}

function updatedConcept(text: string, concepts: Map<string, Concept>): string {
  const before: Concept = JSON.parse(text);
  const now = concepts.get(conceptName(before.name));
  concepts.delete(conceptName(before.name));
  return now ? withFields(text, [], { ...before }, { ...now }) : text;
}

/** Every file of the knowledge folder, by its path. A file in which nothing has changed is the imported bytes. */
export function writeLeia(knowledge: ExportedKnowledge): Map<string, Buffer> {
  const files = new Map(knowledge.files);
  const senses = new Map(knowledge.senses.map((sense) => [sense.SENSE, sense]));
  const concepts = new Map(knowledge.concepts.map((concept) => [conceptName(concept.name), concept]));
  const byWord = groupBy(knowledge.senses, ({ WORD }) => headword(WORD));
  for (const [path, bytes] of files) {
    if (!/\.(word|ont)$/i.test(path)) continue;
    const text = decodeText(bytes, path);
    const updated = /\.word$/i.test(path) ? updatedWord(text, senses, byWord) : updatedConcept(text, concepts);
    if (updated !== text) files.set(path, Buffer.from(updated));
  }

  // The starter knowledge and WordNet came without files, and a word or a concept may be new.
  const folderOf = (name: string): string =>
    [...knowledge.files.keys()].find((path) => path.toLowerCase().startsWith(`${name}/`))?.slice(0, name.length) ??
    name;
  const add = (folder: string, name: string, extension: string, content: unknown): void => {
    let stem = `${folder}/${fileName(name)}`;
    while (files.has(stem + extension)) stem += "_";
    files.set(stem + extension, printed(content));
  };
  const [wordFolder, conceptFolder] = [folderOf("words"), folderOf("concepts")];
  for (const [word, own] of groupBy(senses.values(), ({ WORD }) => WORD))
    add(wordFolder, word, ".word", { word, senses: Object.fromEntries(own.map((sense) => [sense.SENSE, sense])) });
  for (const [name, concept] of concepts) add(conceptFolder, name, ".ont", concept);
  return files;
}

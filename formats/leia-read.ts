import { readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { UserError } from "../common/errors.js";
import { checked, decodeText, readJson } from "../common/json.js";
import type { Knowledge } from "../lexicon/knowledge.js";
import { isObject, type LabSense } from "../lexicon/lab-sense.js";
import { senseSchema } from "../lexicon/sense-schema.js";
import { type Concept, conceptName } from "../ontology/concept.js";
import { conceptSchema } from "../ontology/concept-schema.js";
import { reversalSchema } from "./reversals.js";

export const MAX_FILE_BYTES = 16 * 2 ** 20;

const wordSchema = z.looseObject({ word: z.string().min(1), senses: z.record(z.string(), senseSchema) });
const propertySchema = z.looseObject({ name: z.string().min(1) });

/** The path of a file in a knowledge folder. Those that start with "._" are what macOS adds to an archive. */
export const KNOWLEDGE_FILE =
  /^(words\/(?!\._)[^/]+\.word|concepts\/(?!\._)[^/]+\.ont|properties\/(?!\._)[^/]+\.prop|\.lexwright\/\w+\.json)$/i;

export const isProperty = (path: string): boolean => /\.prop$/i.test(path);

export interface WordFile {
  word: string;
  senses: Record<string, LabSense>;
}

/** A sense with its id and word filled in from its file, in capitals. */
export const identified = ({ word }: Pick<WordFile, "word">, key: string, sense: LabSense): LabSense => ({
  ...sense,
  SENSE: (sense.SENSE ?? key).toUpperCase(),
  WORD: (sense.WORD ?? word).toUpperCase(),
});

/** The value is the file's own and not the schema's output, which would reorder its keys. */
function readChecked<T>(bytes: Uint8Array, schema: z.ZodType, where: string): T {
  if (bytes.length > MAX_FILE_BYTES) throw new UserError(`${where} is larger than 16 MB.`);
  const value = readJson(bytes, where);
  checked(value, schema, where);
  return value as T;
}

export const readConcept = (bytes: Uint8Array, where: string): Concept => readChecked(bytes, conceptSchema, where);

/** One sense, or the senses of a word's file. A single sense needs its WORD or its SENSE. */
export function readSenses(bytes: Uint8Array, where: string): LabSense[] {
  const value = readChecked(bytes, z.unknown(), where);
  if (isObject(value) && "senses" in value) {
    const file = readChecked<WordFile>(bytes, wordSchema, where);
    return Object.entries(file.senses).map(([key, sense]) => identified(file, key, sense));
  }
  const sense = readChecked<LabSense>(bytes, senseSchema, where);
  if (!sense.WORD && !sense.SENSE) throw new UserError(`${where} has neither WORD nor SENSE. Give at least one.`);
  return [identified({ word: (sense.SENSE ?? "").replace(/-[a-z]+\d*$/i, "") }, "", sense)];
}

/**
 * Reads a knowledge folder's files, given by their paths in it. The first fault stops it, with the file and the field.
 * Files that are known to be sound are not checked again.
 */
export function parseLeia(files: Map<string, Buffer>, isSound?: (path: string, bytes: Buffer) => boolean): Knowledge {
  const homes = new Map<string, string>();
  const contents: Knowledge["contents"] = new Map();
  const claim = (key: string, path: string, field: string): string => {
    if (homes.has(key))
      throw new UserError(`${path}, field ${field}: ${key} is also in ${homes.get(key)}. Remove one.`);
    homes.set(key, path);
    return key;
  };
  const read = <T>(extension: string, schema: z.ZodType): [string, T][] =>
    [...files]
      .filter(([path]) => path.toLowerCase().endsWith(extension))
      .map(([path, bytes]) => [
        path,
        isSound?.(path, bytes) ? JSON.parse(decodeText(bytes, path)) : readChecked(bytes, schema, path),
      ]);

  const senses = read<WordFile>(".word", wordSchema).flatMap(([path, file]) => {
    const own = Object.entries(file.senses).map(([key, written]) => ({ key, sense: identified(file, key, written) }));
    const keys = own.map(({ key, sense }) => claim(sense.SENSE, path, `senses.${key}`));
    contents.set(path, { word: file.word.toUpperCase(), keys });
    return own.map(({ sense }) => sense);
  });
  const concepts = read<Concept>(".ont", conceptSchema).map(([path, concept]) => {
    contents.set(path, { keys: [claim(`@${conceptName(concept.name)}`, path, "name")] });
    return concept;
  });
  read(".prop", propertySchema);
  read(".json", reversalSchema);
  return { origin: "leia", concepts, senses, files, contents };
}

/** Reads the files that someone gave for an import. */
export function parseImport(files: Map<string, Buffer>, where: string): Knowledge {
  const knowledge = parseLeia(files);
  if (knowledge.contents?.size) return knowledge;
  throw new UserError(
    `${where} has no words/*.word or concepts/*.ont files. Name the folder that holds words/ and concepts/.`,
  );
}

/** The knowledge files in a folder, by their paths in it. */
export function filesIn(directory: string): Map<string, Buffer> {
  const paths = readdirSync(directory)
    .filter((folder) => /^(words|concepts|properties|\.lexwright)$/i.test(folder))
    .flatMap((folder) => readdirSync(join(directory, folder)).map((name) => `${folder}/${name}`))
    .filter((path) => KNOWLEDGE_FILE.test(path));
  return new Map(paths.map((path) => [path, readFileSync(join(directory, path))]));
}

export function readLeia(directory: string): Knowledge {
  if (!statSync(directory, { throwIfNoEntry: false })?.isDirectory())
    throw new UserError(`${directory} is not a folder. Name the folder that holds words/ and concepts/.`);
  return { ...parseImport(filesIn(directory), directory), folder: realpathSync(directory) };
}

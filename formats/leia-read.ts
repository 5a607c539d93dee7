import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { UserError } from "../common/errors.js";
import { checked, readJson } from "../common/json.js";
import type { Knowledge } from "../lexicon/knowledge.js";
import { isObject, type LabSense } from "../lexicon/lab-sense.js";
import { senseSchema } from "../lexicon/sense-schema.js";
import { isWhole } from "../lexicon/whole.js";
import { type Concept, conceptName } from "../ontology/concept.js";
import { conceptSchema } from "../ontology/concept-schema.js";
import { hierarchyFault } from "../ontology/hierarchy.js";

export const MAX_FILE_BYTES = 16 * 2 ** 20;

const wordSchema = z.looseObject({ word: z.string().min(1), senses: z.record(z.string(), senseSchema) });
const propertySchema = z.looseObject({ name: z.string().min(1) });

/** The path of a file in a knowledge folder. Those that start with "._" are what macOS adds to an archive. */
export const KNOWLEDGE_FILE =
  /^(words\/(?!\._)[^/]+\.word|concepts\/(?!\._)[^/]+\.ont|properties\/(?!\._)[^/]+\.prop)$/i;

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

/** Reads a knowledge folder's files, given by their paths in it. The first fault stops it, with the file and the field. */
export function parseLeia(files: Map<string, Buffer>, where: string): Knowledge {
  const homes = new Map<string, string>();
  const claim = (name: string, path: string, field: string): void => {
    if (homes.has(name))
      throw new UserError(`${path}, field ${field}: ${name} is also in ${homes.get(name)}. Remove one.`);
    homes.set(name, path);
  };
  const ending = (extension: string): [string, Buffer][] =>
    [...files].filter(([path]) => path.toLowerCase().endsWith(extension));

  const senses = ending(".word").flatMap(([path, bytes]) => {
    const file = readChecked<WordFile>(bytes, wordSchema, path);
    return Object.entries(file.senses).map(([key, written]) => {
      const sense = identified(file, key, written);
      claim(sense.SENSE, path, `senses.${key}`);
      return sense;
    });
  });
  const concepts = ending(".ont").map(([path, bytes]) => {
    const concept = readConcept(bytes, path);
    claim(`@${conceptName(concept.name)}`, path, "name");
    return concept;
  });
  for (const [path, bytes] of ending(".prop")) readChecked(bytes, propertySchema, path);
  if (senses.length + concepts.length === 0)
    throw new UserError(
      `${where} has no words/*.word or concepts/*.ont files. Name the folder that holds words/ and concepts/.`,
    );

  // A part of the knowledge is laid over an ontology, which may have its concepts' parents.
  const parents = new Map(concepts.map(({ name, isa }) => [conceptName(name), isa.map(conceptName)]));
  const fault = isWhole({ concepts, senses }) ? hierarchyFault(parents.keys(), (name) => parents.get(name)) : undefined;
  if (fault) throw new UserError(`${homes.get(`@${fault.concept}`)}, field isa: ${fault.problem}.`);
  return { origin: "leia", concepts, senses, files };
}

export function readLeia(directory: string): Knowledge {
  if (!statSync(directory, { throwIfNoEntry: false })?.isDirectory())
    throw new UserError(`${directory} is not a folder. Name the folder that holds words/ and concepts/.`);
  const paths = readdirSync(directory)
    .filter((folder) => /^(words|concepts|properties)$/i.test(folder))
    .flatMap((folder) => readdirSync(join(directory, folder)).map((name) => `${folder}/${name}`))
    .filter((path) => KNOWLEDGE_FILE.test(path));
  return parseLeia(new Map(paths.map((path) => [path, readFileSync(join(directory, path))])), directory);
}

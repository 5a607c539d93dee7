import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { UserError } from "../common/errors.js";
import { checked, readJson } from "../common/json.js";
import type { Knowledge } from "../lexicon/knowledge.js";
import type { Sense } from "../lexicon/sense.js";
import { type Concept, conceptName } from "../ontology/concept.js";

const MAX_FILE_BYTES = 16 * 2 ** 20;

const object = z.record(z.string(), z.unknown());
const element = z.looseObject({ type: z.enum(["root", "token", "dependency", "constituency"]) });
const senseSchema = z.looseObject({
  SENSE: z.string().min(1).optional(),
  WORD: z.string().min(1).optional(),
  CAT: z.string(),
  DEF: z.string().nullish(),
  EX: z.string().nullish(),
  "SYN-STRUC": z.union([object, z.array(element)], "expected an object, or a list of typed elements"),
  "SEM-STRUC": z.union([object, z.string()], "expected an object or a concept's name"),
  SYNONYMS: z.array(z.string()).nullish(),
  PROVENANCE: z
    .union(
      [
        z.looseObject({ lexwright: z.literal(1), seed: z.string(), pattern: z.string(), score: z.number().nullish() }),
        z.unknown().refine((value) => !Object(value).lexwright),
      ],
      "expected Lexwright's provenance of version 1; a later version needs a later Lexwright",
    )
    .optional(),
});
const wordSchema = z.looseObject({ word: z.string().min(1), senses: z.record(z.string(), senseSchema) });
const rows = z.array(z.looseObject({ slot: z.string(), facet: z.string(), filler: z.unknown() })).optional();
const names = z.array(z.string());
const conceptSchema = z.looseObject({
  name: z.string().min(1),
  isa: names,
  def: z.string().optional(),
  local: rows,
  block: rows,
  private: z.record(z.string(), z.looseObject({ isa: names.optional(), members: names.optional() })).optional(),
});
const propertySchema = z.looseObject({ name: z.string().min(1) });

export interface WordFile {
  word: string;
  senses: Record<string, Sense>;
}

/** A sense with its id and word filled in from its file, in capitals. */
export const identified = (file: WordFile, key: string): Sense => ({
  ...file.senses[key],
  SENSE: (file.senses[key].SENSE ?? key).toUpperCase(),
  WORD: (file.senses[key].WORD ?? file.word).toUpperCase(),
});

function checkHierarchy(concepts: Concept[], homes: Map<string, string>): void {
  const parents = new Map(concepts.map(({ name, isa }) => [conceptName(name), isa.map(conceptName)]));
  const sound = new Set<string>();
  const climb = (name: string, below: string[]): void => {
    if (sound.has(name)) return;
    const fail = (problem: string): UserError => new UserError(`${homes.get(`@${name}`)}, field isa: ${problem}.`);
    if (below.includes(name)) throw fail(`${name} is its own ancestor, by way of ${below.at(-1)}`);
    if (below.length > 500) throw fail("the hierarchy is more than 500 levels deep");
    for (const parent of parents.get(name) ?? []) {
      if (!parents.has(parent)) throw fail(`no file defines the parent ${parent}`);
      climb(parent, [...below, name]);
    }
    sound.add(name);
  };
  for (const name of parents.keys()) climb(name, []);
}

/** Reads a knowledge folder. The first fault stops it, with the file and the field. */
export function readLeia(directory: string): Knowledge {
  if (!statSync(directory, { throwIfNoEntry: false })?.isDirectory())
    throw new UserError(`${directory} is not a folder. Name the folder that holds words/ and concepts/.`);
  const files = new Map<string, Buffer>();
  const homes = new Map<string, string>();
  const folders = readdirSync(directory);

  /** The values are the files' own and not the schema's output, which would reorder their keys. */
  const read = <T>(kind: string, extension: string, schema: z.ZodType): [string, T][] =>
    folders
      .filter((folder) => folder.toLowerCase() === kind)
      .flatMap((folder) => readdirSync(join(directory, folder)).map((name) => `${folder}/${name}`))
      .filter((path) => path.toLowerCase().endsWith(extension) && !path.includes("/._"))
      .map((path) => {
        if (statSync(join(directory, path)).size > MAX_FILE_BYTES) throw new UserError(`${path} is larger than 16 MB.`);
        const bytes = readFileSync(join(directory, path));
        const value = readJson(bytes, path);
        checked(value, schema, path);
        files.set(path, bytes);
        return [path, value as T];
      });
  const claim = (name: string, path: string, field: string): void => {
    if (homes.has(name))
      throw new UserError(`${path}, field ${field}: ${name} is also in ${homes.get(name)}. Remove one.`);
    homes.set(name, path);
  };

  const senses = read<WordFile>("words", ".word", wordSchema).flatMap(([path, file]) =>
    Object.keys(file.senses).map((key) => {
      const sense = identified(file, key);
      claim(sense.SENSE, path, `senses.${key}`);
      return sense;
    }),
  );
  const concepts = read<Concept>("concepts", ".ont", conceptSchema).map(([path, concept]) => {
    claim(`@${conceptName(concept.name)}`, path, "name");
    return concept;
  });
  read("properties", ".prop", propertySchema);
  if (senses.length === 0)
    throw new UserError(`${directory} has no words/*.word files. Name the folder that holds words/ and concepts/.`);
  checkHierarchy(concepts, homes);
  return { origin: "leia", concepts, senses, files };
}

import { z } from "zod";

const object = z.record(z.string(), z.unknown());
const element = z.looseObject({ type: z.enum(["root", "token", "dependency", "constituency"]) });

export const syntaxSchema = z.union([object, z.array(element)], "expected an object, or a list of typed elements");
export const framesSchema = z.union([object, z.string()], "expected an object or a concept's name");

export const fillerSchema = z.union([z.string(), z.number(), z.tuple([z.enum([">", "<"]), z.number()])]);

/** A sense in the lab's own form. Its file may give its id and its word. */
export const senseSchema = z.looseObject({
  SENSE: z.string().min(1).optional(),
  WORD: z.string().min(1).optional(),
  CAT: z.string(),
  DEF: z.string().nullish(),
  EX: z.string().nullish(),
  "SYN-STRUC": syntaxSchema,
  "SEM-STRUC": framesSchema,
  SYNONYMS: z.array(z.string()).nullish(),
  PROVENANCE: z
    .union(
      [
        z.looseObject({
          lexwright: z.literal(1),
          seed: z.string(),
          pattern: z.string(),
          score: z.number().nullish(),
          addition: z.object({ property: z.string(), filler: fillerSchema }).optional(),
          newConcept: z.object({ name: z.string().min(1), parent: z.string(), definition: z.string() }).optional(),
        }),
        z.unknown().refine((value) => !Object(value).lexwright),
      ],
      "expected Lexwright's provenance of version 1; a later version needs a later Lexwright",
    )
    .optional(),
});

// The files in .lexwright/, each of which says that one field went back to an earlier value on purpose, or that a
// sense was rewritten.
import { z } from "zod";
import { digest } from "../common/collections.js";
import { parseJson } from "../common/json.js";
import type { Reversal } from "../lexicon/merge/past.js";
import { inAscii } from "./json-edit.js";

export const reversalSchema = z.object({
  lexwright: z.literal(1, "expected version 1; a later version needs a later Lexwright"),
  key: z.string(),
  field: z.string(),
  value: z.string(),
  replaces: z.string().nullable(),
  turn: z.string(),
});

export const isReversalPath = (path: string): boolean => /^\.lexwright\//i.test(path);

/** The name follows from the content, so two people's exports never write different things under one name. */
export const reversalFile = (reversal: Reversal): [path: string, bytes: Buffer] => [
  `.lexwright/${digest(reversal)}.json`,
  Buffer.from(`${inAscii(JSON.stringify({ lexwright: 1, ...reversal }, null, 2))}\n`),
];

export const reversalsIn = (files: Map<string, Buffer>): (Reversal & { path: string; bytes: Buffer })[] =>
  [...files]
    .filter(([path]) => isReversalPath(path))
    .map(([path, bytes]) => ({ ...parseJson(bytes, reversalSchema, path), path, bytes }));

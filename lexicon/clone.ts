import { UserError } from "../common/errors.js";
import { completePattern, verbOf } from "../english/pattern.js";
import { ADVERB_PARTICLES } from "../english/words.js";
import { type Frame, frameOf } from "./frame.js";
import { framesOf } from "./meaning.js";
import { headword, isObject, type Json, type Sense, variablesIn } from "./sense.js";
import { partsOf, type Shape } from "./shape.js";
import { type Part, writeSyntax } from "./syntax.js";

/** The fields that belong to the meaning. All others describe the seed's own word. */
const COPIED = ["CAT", "DEF", "TMR-HEAD", "OUTPUT-SYNTAX", "MEANING-PROCEDURES", "TYPES", "USE-WITH-TYPES"];
const EMPTIED: Json = { COMMENTS: "", "EXAMPLE-BINDINGS": [], "EXAMPLE-DEPS": [], SYNONYMS: [], HYPONYMS: [] };

export function requireFrame(sense: Sense): Frame {
  const frame = frameOf(sense);
  if (frame) return frame;
  throw new UserError(`${sense.SENSE} cannot be a seed. Choose a verb sense with a subject and at most one object.`);
}

const isNullSem = (frame: unknown): boolean => isObject(frame) && "NULL-SEM" in frame;

/** A sense with another's meaning and the words of a pattern. It has no number yet: its SENSE ends in "-V". */
export function cloneSense(seed: Sense, written: string, shape: Shape = "automatic"): Sense {
  const frame = requireFrame(seed);
  const pattern = completePattern(written, !!frame.object);
  const dropped = frame.fixed.map((variable) => `^$VAR${variable}`);
  const meaning = Object.fromEntries(
    Object.entries(framesOf(seed)).filter(([key, value]) => !(dropped.includes(key) && isNullSem(value))),
  );
  const copied = Object.fromEntries(COPIED.flatMap((field) => (field in seed ? [[field, seed[field]]] : [])));
  const kept = [frame.subject, frame.object, ...frame.adjuncts].map((part) => part?.source?.value);
  let highest = Math.max(0, ...variablesIn([meaning, copied, kept]));

  const parts = partsOf(pattern, shape);
  // "He ate" allows "he ate up", but not "he fed on".
  const mayOmitObject = parts.every(({ kind, words }) => (words ? ADVERB_PARTICLES.has(words[0]) : kind === "object"));
  const bind = (part: Part): Part => {
    if (!part.words) {
      const optional = frame.object?.optional && mayOmitObject;
      const unchanged =
        frame.kind !== "multiword" && parts.includes(part) && part.kind === "object" && !frame.object?.optional;
      return {
        ...part,
        variable: frame.object?.variable,
        optional,
        source: unchanged ? frame.object?.source : undefined,
      };
    }
    const variable = ++highest;
    meaning[`^$VAR${variable}`] = { "NULL-SEM": "+" };
    return { ...part, variable, object: part.object && bind(part.object) };
  };
  const syntax = writeSyntax([frame.subject, frame.verb, ...parts.map(bind), ...frame.adjuncts], seed["SYN-STRUC"]);

  const word = headword(verbOf(pattern));
  const fields: Json = { ...copied, EX: "", "SYN-STRUC": syntax, "SEM-STRUC": meaning, SENSE: `${word}-V`, WORD: word };
  const known = { ...EMPTIED, ...fields };
  const inSeedOrder = Object.keys(seed).flatMap((field) => (field in known ? [[field, known[field]]] : []));
  return structuredClone({
    ...Object.fromEntries(inSeedOrder),
    ...fields,
    LEARNED: true,
    PROVENANCE: { lexwright: 1, seed: seed.SENSE, pattern, ...(shape !== "automatic" && { shape }) },
  }) as Sense;
}

import { UserError } from "../common/errors.js";
import { PLACES, placesOf, verbOf } from "../english/pattern.js";
import { ADVERB_PARTICLES } from "../english/words.js";
import { headword, type Json, type LabSense, type LearnedSense, variablesIn } from "./lab-sense.js";
import { bindingOf, frameKey, variablesUsed, withoutVariables } from "./meaning.js";
import { canTake, completePattern } from "./placement.js";
import type { Argument, Sense } from "./sense.js";
import { type ShapeChoices, type ShapedPart, shapeOf } from "./shape.js";
import { writeKeyed } from "./syntax/keyed.js";
import { writeListed } from "./syntax/listed.js";
import { inWordOrder, type Part } from "./syntax/part.js";

/** The fields that belong to the meaning. All others describe the seed's own word. */
const COPIED = ["CAT", "DEF", "TMR-HEAD", "OUTPUT-SYNTAX", "MEANING-PROCEDURES", "TYPES", "USE-WITH-TYPES"];
const EMPTIED: Json = { COMMENTS: "", "EXAMPLE-BINDINGS": [], "EXAMPLE-DEPS": [], SYNONYMS: [], HYPONYMS: [] };

/** Why no other expression can take a sense's place, if none can. */
export function cloningObstacle({ category, parts, subject, arguments: open }: Sense): string | undefined {
  if (category !== "V") return "It is not a verb.";
  const head = parts.findIndex(({ kind }) => kind === "head");
  if (!subject) return 'It has no open subject, as in "it rains", or it is a whole saying.';
  if (head < 0 || parts.slice(0, head).some((part) => part !== subject.holder))
    return "It is a construction with words before its verb, such as a passive or a question.";
  if (open.slice(PLACES.length).some(({ optional }) => !optional))
    return "It has more than three arguments after its subject.";
  return undefined;
}

/** The seed's optional phrases that the pattern does not mention, and that the new expression can take. */
function keptPhrases(seed: Sense, pattern: string): Part[] {
  const written = placesOf(pattern).map(({ place }) => seed.arguments[PLACES.indexOf(place)]);
  const isKept = (argument: Argument): boolean =>
    !written.includes(argument) &&
    !!argument.holder.optional &&
    canTake(pattern, argument, bindingOf(seed.meaning, argument.variable)?.role ?? "");
  return seed.arguments.filter(isKept).map(({ holder }) => holder);
}

/** Gives each place its variable in the seed, and each fixed word a new one. Returns the new ones too. */
function bind(seed: Sense, shaped: ShapedPart[], highest: number): { parts: Part[]; fresh: number[] } {
  const fresh: number[] = [];
  const used = variablesUsed(seed.json);
  // "He ate" allows "he ate up", but not "he fed on".
  const mayOmitObject = shaped.every(({ words, place }) => place || ADVERB_PARTICLES.has(words?.[0] ?? ""));
  const variableFor = ({ words }: ShapedPart): number => {
    // The meaning of "give a speech" takes in that of "speech", and so does that of "make a speech".
    const meaningful = seed.fixed.find(
      (own) => used.includes(own.variable ?? 0) && own.words?.includes(words?.[0] ?? ""),
    );
    if (meaningful?.variable) return meaningful.variable;
    fresh.push(highest + fresh.length + 1);
    return highest + fresh.length;
  };
  const bindPart = (part: ShapedPart): Part => {
    const argument = part.place ? seed.arguments[PLACES.indexOf(part.place)] : undefined;
    const before = part.before?.map(bindPart);
    const variable = argument?.variable ?? variableFor(part);
    const isOmissible =
      mayOmitObject && shaped.includes(part) && argument?.holder.kind === "object" && argument.optional;
    return { ...part, variable, optional: part.optional || isOmissible, before, after: part.after?.map(bindPart) };
  };
  return { parts: shaped.map(bindPart), fresh };
}

function writeSyntax(parts: Part[], like: LabSense["SYN-STRUC"]): LabSense["SYN-STRUC"] {
  return Array.isArray(like) ? writeListed(parts) : writeKeyed(parts, like);
}

/** The seed's meaning without what the new syntax does not bind, and with a null-sem mark for each new word. */
function meaningFor(seed: Sense, parts: Part[], fresh: number[]): Json {
  const variablesOf = (some: Part[]): number[] => inWordOrder(some).flatMap(({ variable }) => variable ?? []);
  const bound = variablesOf(parts);
  const dropped = variablesOf(seed.parts).filter((variable) => !bound.includes(variable));
  const used = variablesUsed(seed.json);
  const lost = seed.fixed.find(({ variable = 0 }) => dropped.includes(variable) && used.includes(variable));
  if (lost && !seed.meaning.head)
    throw new UserError(
      `The meaning of ${seed.id} is that of its word "${lost.words?.[0]}", so the pattern needs that word.`,
    );
  const marks = fresh.map((variable) => [frameKey(variable), { "NULL-SEM": "+" }]);
  return { ...withoutVariables(seed.meaning.frames, dropped), ...Object.fromEntries(marks) };
}

/** A sense with another's meaning and the words of a pattern. It has no number yet: its SENSE ends in "-V". */
export function cloneSense(seed: Sense, typed: string, choices: ShapeChoices = {}): LearnedSense {
  const obstacle = cloningObstacle(seed);
  if (obstacle || !seed.subject) throw new UserError(`${seed.id} cannot be a seed. ${obstacle}`);
  const { json } = seed;
  const pattern = completePattern(seed, typed);
  const copied = Object.fromEntries(COPIED.flatMap((field) => (field in json ? [[field, json[field]]] : [])));
  const subject: Part = { ...seed.subject.holder, kind: "subject" };
  const kept = keptPhrases(seed, pattern);
  const taken = [
    ...variablesUsed(json),
    ...variablesIn(copied),
    ...[...inWordOrder([subject, ...kept]), ...seed.arguments].flatMap(({ variable }) => variable ?? []),
  ];
  const { parts, fresh } = bind(seed, shapeOf(pattern, choices), Math.max(0, ...taken));
  const all: Part[] = [subject, { kind: "head", variable: 0 }, ...parts, ...kept];
  // The seed's own marks go first, since their numbers may now stand for other words.
  const unmarked = withoutVariables(seed.meaning.frames, fresh);
  const word = headword(verbOf(pattern));
  const fields = {
    ...copied,
    CAT: json.CAT,
    EX: "",
    "SYN-STRUC": writeSyntax(all, json["SYN-STRUC"]),
    "SEM-STRUC": meaningFor({ ...seed, meaning: { ...seed.meaning, frames: unmarked } }, all, fresh),
    SENSE: `${word}-V`,
    WORD: word,
  };
  const known: Json = { ...EMPTIED, ...fields };
  const inSeedOrder = Object.keys(json).flatMap((field) => (field in known ? [[field, known[field]]] : []));
  const shape = choices.shape === "automatic" ? undefined : choices.shape;
  return structuredClone({
    ...Object.fromEntries(inSeedOrder),
    ...fields,
    LEARNED: true,
    PROVENANCE: { lexwright: 1, seed: seed.id, pattern, ...(shape && { shape }) },
  });
}

import { unique } from "../common/collections.js";
import { UserError } from "../common/errors.js";
import { PLACES, placesOf, readPattern, verbOf, wordsOf } from "../english/pattern.js";
import { ADVERB_PARTICLES } from "../english/words.js";
import { headword, type Json, type LabSense, type LearnedSense, variablesIn } from "./lab-sense.js";
import { bindingOf, frameKey, meaningOf, variablesUsed, withoutVariables } from "./meaning.js";
import { isNominal, nominalObstacle, syntaxFor } from "./nominal.js";
import { canTake, completePattern } from "./placement.js";
import { ANY_PREPOSITION, type Argument, leadOf, patternCategory, type Sense } from "./sense.js";
import { type ShapeChoices, type ShapedPart, shapeOf } from "./shape.js";
import { writeKeyed } from "./syntax/keyed.js";
import { linkOf } from "./syntax/link.js";
import { writeListed } from "./syntax/listed.js";
import { inWordOrder, isSign, type Part } from "./syntax/part.js";

/** The fields that belong to the meaning. All others describe the seed's own word. */
const COPIED = ["CAT", "DEF", "TMR-HEAD", "OUTPUT-SYNTAX", "MEANING-PROCEDURES", "TYPES", "USE-WITH-TYPES"];
const EMPTIED: Json = { COMMENTS: "", "EXAMPLE-BINDINGS": [], "EXAMPLE-DEPS": [], SYNONYMS: [], HYPONYMS: [] };

/** Why a pattern cannot stand for a sense's verb and what follows it, if it cannot. */
export function patternObstacle({ category, parts, arguments: open }: Sense): string | undefined {
  if (category !== "V") return "It is not a verb.";
  if (!parts.some(({ kind }) => kind === "head")) return "Its syntax does not show where its verb stands.";
  if (open.slice(PLACES.length).some(({ optional }) => !optional))
    return "It has more than three arguments after its subject.";
  return undefined;
}

/** Why other expressions cannot freely take a sense's place. A saying or a construction is cloned only on request. */
export function cloningObstacle(sense: Sense): string | undefined {
  const { parts, subject } = sense;
  if (isNominal(sense.json)) return nominalObstacle(sense.json);
  if (sense.category !== "V") return "It is not a verb, a noun, an adjective or an adverb.";
  const obstacle = patternObstacle(sense);
  if (obstacle) return obstacle;
  const others = leadOf(parts).filter((part) => part !== subject?.holder);
  const words = inWordOrder(others).flatMap((part) => part.words?.[0] ?? []);
  if (words.length > 0)
    return `It is a construction with fixed words before its verb: "${words.join(" ").replaceAll("*", "")}".`;
  if (!subject) return "Its syntax has no open subject before its verb.";
  return others.length > 0 ? "It has more than a subject before its verb." : undefined;
}

const variablesOf = (parts: Part[]): number[] => inWordOrder(parts).flatMap(({ variable }) => variable ?? []);

/** Whether a phrase does more than fill a role, as "(to Y)" does in "limit X (to Y)", whose meaning is "at most Y". */
function meaningRestsOn(seed: Sense, phrase: Part): boolean {
  const variables = variablesOf([phrase]);
  const rest = withoutVariables(seed.meaning.frames, variables);
  return variablesIn(rest).some((left) => variables.includes(left)) || meaningOf(rest, seed).key !== seed.meaning.key;
}

/** The seed's optional phrases that the pattern does not mention, and that the new expression can take or needs. */
function keptPhrases(seed: Sense, pattern: string): Part[] {
  const written = placesOf(pattern).map(({ place }) => seed.arguments[PLACES.indexOf(place)]?.holder);
  const isKept = (argument: Argument): boolean =>
    canTake(pattern, argument, bindingOf(seed.meaning, argument.variable)?.role ?? "") ||
    (argument.adjunct && meaningRestsOn(seed, argument.holder));
  const unwritten = seed.arguments.filter(({ holder }) => holder.optional && !written.includes(holder));
  return unique(unwritten.filter(isKept).map(({ holder }) => holder));
}

/** Under the seed's own verb a word keeps the alternatives that a pattern does not show: "depend on" has "upon". */
function withAlternatives(parts: ShapedPart[], own: Part[]): ShapedPart[] {
  const firstWord = ({ kind, words }: Part): string | undefined =>
    words?.[0] ?? (kind === "preposition" ? ANY_PREPOSITION : undefined);
  const unused = inWordOrder(own).filter(firstWord);
  const visit = (part: ShapedPart): ShapedPart => {
    const before = part.before?.map(visit);
    const at = unused.findIndex((other) => firstWord(other) === firstWord(part));
    const [same] = at < 0 ? [part] : unused.splice(at, 1);
    const words = same?.words ?? (part.kind === "preposition" ? undefined : part.words);
    return { ...part, words, before, after: part.after?.map(visit) };
  };
  return parts.map(visit);
}

/** Gives each place its variable in the seed, and each fixed word a new one. Returns the new ones too. */
function bind(seed: Sense, shaped: ShapedPart[], highest: number): { parts: Part[]; fresh: number[] } {
  const fresh: number[] = [];
  const used = variablesUsed(seed.json);
  // The meaning of "give a speech" takes in that of "speech", and so does that of "make a speech".
  const meaningful = inWordOrder(followingOf(seed)).filter(
    ({ words, variable = 0 }) => words && used.includes(variable),
  );
  // "He ate" allows "he ate up", but not "he fed on".
  const mayOmitObject = shaped.every(({ words, place }) => place || ADVERB_PARTICLES.has(words?.[0] ?? ""));
  const variableFor = ({ words }: ShapedPart): number => {
    const at = meaningful.findIndex((own) => own.words?.includes(words?.[0] ?? ""));
    const [same] = at < 0 ? [] : meaningful.splice(at, 1);
    if (same?.variable) return same.variable;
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

const followingOf = ({ parts }: Sense): Part[] => parts.slice(leadOf(parts).length + 1);

/** What stands before the seed's verb stands before the clone's: "it is believed that X", "it is held that X". */
function leadFor({ parts, subject }: Sense): Part[] {
  const lead = leadOf(parts).map((part): Part => (part === subject?.holder ? { ...part, kind: "subject" } : part));
  return subject && !leadOf(parts).includes(subject.holder) ? [subject.holder, ...lead] : lead;
}

function writeSyntax(parts: Part[], pattern: string, like: LabSense["SYN-STRUC"]): LabSense["SYN-STRUC"] {
  return Array.isArray(like) ? writeListed(parts, linkOf(verbOf(pattern), parts), pattern) : writeKeyed(parts, like);
}

/** The seed's meaning without what the new syntax does not bind, and with a null-sem mark for each new word. */
function meaningFor(seed: Sense, parts: Part[], fresh: number[]): Json {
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

/** What a clone has of its own. */
interface Wording {
  pattern: string;
  word: string;
  syntax: LabSense["SYN-STRUC"];
  meaning: LabSense["SEM-STRUC"];
  shape?: string;
}

const copiedFields = (json: LabSense): Json =>
  Object.fromEntries(COPIED.flatMap((field) => (field in json ? [[field, json[field]]] : [])));

function verbWording(seed: Sense, typed: string, choices: ShapeChoices): Wording {
  const { json } = seed;
  const pattern = completePattern(seed, typed);
  const lead = leadFor(seed);
  const kept = [...keptPhrases(seed, pattern), ...seed.parts.slice(-1).filter(isSign)];
  const taken = [
    ...variablesUsed(json),
    ...variablesIn(copiedFields(json)),
    ...variablesOf([...lead, ...kept]),
    ...seed.arguments.map(({ variable }) => variable),
  ];
  const shaped = withAlternatives(shapeOf(pattern, choices), verbOf(pattern) === seed.word ? followingOf(seed) : []);
  const { parts, fresh } = bind(seed, shaped, Math.max(0, ...taken));
  const all: Part[] = [...lead, { kind: "head", variable: 0 }, ...parts, ...kept];
  // The seed's own marks go first, since their numbers may now stand for other words.
  const unmarked = withoutVariables(seed.meaning.frames, fresh);
  return {
    pattern,
    word: verbOf(pattern),
    syntax: writeSyntax(all, pattern, json["SYN-STRUC"]),
    meaning: meaningFor({ ...seed, meaning: { ...seed.meaning, frames: unmarked } }, all, fresh),
    shape: choices.shape === "automatic" ? undefined : choices.shape,
  };
}

function nominalWording({ json }: Sense, typed: string): Wording {
  const category = patternCategory(json);
  const pattern = readPattern(typed, category);
  return { pattern, word: wordsOf(pattern, category), syntax: syntaxFor(json, pattern), meaning: json["SEM-STRUC"] };
}

/** A sense with another's meaning and the words of a pattern. It has no number yet: its SENSE ends in its category. */
export function cloneSense(seed: Sense, typed: string, choices: ShapeChoices = {}): LearnedSense {
  const { json } = seed;
  const obstacle = isNominal(json) ? undefined : patternObstacle(seed);
  if (obstacle) throw new UserError(`${seed.id} cannot be a seed. ${cloningObstacle(seed)}`);
  const { pattern, word, syntax, meaning, shape } = isNominal(json)
    ? nominalWording(seed, typed)
    : verbWording(seed, typed, choices);
  const fields = {
    ...copiedFields(json),
    CAT: json.CAT,
    EX: "",
    "SYN-STRUC": syntax,
    "SEM-STRUC": meaning,
    SENSE: `${headword(word)}-${seed.category}`,
    WORD: headword(word),
  };
  const known: Json = { ...EMPTIED, ...fields };
  const inSeedOrder = Object.keys(json).flatMap((field) => (field in known ? [[field, known[field]]] : []));
  return structuredClone({
    ...Object.fromEntries(inSeedOrder),
    ...fields,
    LEARNED: true,
    PROVENANCE: { lexwright: 1, seed: seed.id, pattern, ...(shape && { shape }) },
  });
}

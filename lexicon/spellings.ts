import { byText, unique } from "../common/collections.js";
import { pluralOf } from "../english/nouns.js";
import { isOnlyPlural } from "../english/odd-plurals.js";
import { wordsOf } from "../english/pattern.js";
import { spellings } from "../english/spelling.js";
import { withoutAccents } from "../english/tokens.js";
import { type LabSense, spelled } from "./lab-sense.js";
import type { Sense } from "./sense.js";
import { inflected, isReflexive, type Part } from "./syntax/part.js";

const MAX_SPELLINGS = 64;

const combine = (choices: string[][]): string[] =>
  choices.reduce(
    (starts, ends) =>
      unique(starts.flatMap((start) => ends.map((end) => `${start} ${end}`.trim()))).slice(0, MAX_SPELLINGS),
    [""],
  );

function ownSpellings(part: Part, { word }: Sense): string[] {
  if (part.kind === "head") return [spelled(word)];
  if (!part.words || part.kind === "possessor" || part.kind === "subject") return [""];
  if (isReflexive(part)) return ["oneself"];
  const words = part.words.map((written) => written.replaceAll("*", ""));
  // The lab often leaves the number open, as in "take note" for "take notes".
  return part.kind === "object" || part.kind === "noun"
    ? [...words, ...words.map(pluralOf)]
    : words.map((lemma) => inflected(lemma, part));
}

function spellingsOfParts(parts: Part[], sense: Sense): string[] {
  const choices = parts.map((part) => {
    const [before, after] = [spellingsOfParts(part.before ?? [], sense), spellingsOfParts(part.after ?? [], sense)];
    const whole = combine([before, ownSpellings(part, sense), after]);
    return part.optional ? ["", ...whole] : whole;
  });
  return combine(choices);
}

export const headsOf = ({ WORD, SYNONYMS }: LabSense): string[] => unique([WORD, ...(SYNONYMS ?? [])].map(spelled));

/** The spellings of a word other than a verb. Hyphens count as spaces. */
const plainSpellings = (json: LabSense): string[] => unique(headsOf(json).map((head) => wordsOf(head, "N")));

function writtenSpellings(sense: Sense): string[] {
  if (sense.category !== "V") return plainSpellings(sense.json);
  const heads = headsOf(sense.json);
  const head = sense.parts.findIndex(({ kind }) => kind === "head");
  const tails = spellingsOfParts(sense.parts.slice(head + 1), sense);
  return unique(heads.flatMap((verb) => tails.map((tail) => wordsOf(`${verb} ${tail}`))));
}

/** Every run of words that a sense answers to: with each synonym, each alternative, and without optional words or accents. */
export function spellingsOf(sense: Sense): string[] {
  const written = writtenSpellings(sense);
  return unique([...written, ...written.filter((words) => /[^ -~]/.test(words)).map(withoutAccents)]);
}

const respellings = byText((words) => {
  const each = words.split(" ");
  return each.flatMap((word, at) =>
    spellings(word)
      .slice(1)
      .map((other) => each.with(at, other).join(" ")),
  );
});

/**
 * The spellings under which a lexicon may have some words that are in their dictionary form: with other joints, British
 * or American, and "trouser" for "trousers". The likeliest come first, and the others are worked out only if they are asked for.
 */
export function* namesOf(words: string, category: string): Generator<string> {
  const own = category === "V" ? wordsOf(words) : wordsOf(words, "N");
  yield own;
  if (category !== "V" && own.includes(" ")) yield* [own.replaceAll(" ", ""), own.replaceAll(" ", "-")];
  if (category === "N" && own.endsWith("s") && isOnlyPlural(own)) yield own.slice(0, -1);
  for (const other of respellings(own)) yield category === "V" ? other : wordsOf(other, "N");
}

/** A lexicon may file "many" or "so" as a quantifier or a conjunction. Only a sense of another of these is another word. */
const OPEN_CATEGORIES = new Set(["N", "V", "ADJ", "ADV", "PN"]);

/** Whether a sense of one category answers for a word of another. */
export const answersFor = (own: string, wanted: string): boolean => own === wanted || !OPEN_CATEGORIES.has(own);

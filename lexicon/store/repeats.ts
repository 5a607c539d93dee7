// Whether a sense says what another says already, although their meanings' keys differ.
import { baseKey } from "../lab-sense.js";
import { bindingOf, meaningOf } from "../meaning.js";
import { type Argument, type Sense, wordsOfSense } from "../sense.js";
import type { Lexicon } from "./lexicon.js";

const coreOf = (sense: Sense): Argument[] => sense.arguments.filter(({ adjunct }) => !adjunct);

/** The places that a sense has where it is spelled with some words: "listen (to X)" has X as "listen to". */
function placesAs({ arguments: open, fixed }: Sense, words: string[]): Argument[] {
  const wordsOf = ({ holder }: Argument): string[] => holder.words ?? [];
  const isSpelled = (argument: Argument): boolean =>
    wordsOf(argument).some((word) => words.includes(word) && !fixed.some((part) => part.words?.includes(word)));
  return open.filter((argument) => !argument.adjunct || isSpelled(argument)).map((it) => ({ ...it, adjunct: false }));
}

const subjectRole = ({ meaning, subject }: Sense): string =>
  baseKey(bindingOf(meaning, subject?.variable ?? -1)?.role ?? "");

/** `other` has the sense's words. With the same plain concept, another role for the object is no other meaning. */
export function repeats(sense: Sense, other: Sense): boolean {
  if (sense.meaning.key === other.meaning.key) return true;
  if (sense.category !== "V" || sense.meaning.concept !== other.meaning.concept) return false;
  const own = coreOf(sense);
  const all = placesAs(other, wordsOfSense(sense).split(" "));
  const places = all.length > own.length ? all.filter(({ optional, marker }) => !optional || marker) : all;
  if (places.length !== own.length) return false;
  const isAlike = places.every(({ form }, at) => form === own[at]?.form) && subjectRole(sense) === subjectRole(other);
  if (isAlike && sense.meaning.plain && other.meaning.plain) return true;
  const adjuncts = other.arguments.map(
    (it) => places.find(({ variable }) => variable === it.variable) ?? { ...it, adjunct: true },
  );
  return meaningOf(other.meaning.frames, { ...other, arguments: adjuncts }).key === sense.meaning.key;
}

/** The other senses that answer to a sense's words, pending ones too. */
export const sensesWithWordsOf = (lexicon: Lexicon, sense: Sense): Sense[] =>
  lexicon.ofExpression(wordsOfSense(sense), sense.category).filter(({ id }) => id !== sense.id);

/** The approved sense that has the words and the meaning already. */
export const repeatedBy = (lexicon: Lexicon, sense: Sense): Sense | undefined =>
  sensesWithWordsOf(lexicon, sense).find((other) => !other.json.LEARNED && repeats(sense, other));

import { elementsOf } from "./pattern.js";
import { ADVERB_PARTICLES, PARTICLES, PREPOSITIONS } from "./words.js";

/** These cannot stand without a noun, as a particle can. */
export const BARE_PREPOSITIONS = [...PREPOSITIONS].filter(
  (word) => !PARTICLES.has(word) && !/^(under|without|past|before|above|below|near|inside|outside)$/.test(word),
);

const NEEDS_NOUN = `(?:${BARE_PREPOSITIONS.join("|")})`;
/** After a noun or an adjective, "in" and "on" are prepositions too: "take pride in", but "go on". */
const AFTER_CONTENT = `(?<=\\S+ (?!(?:${[...ADVERB_PARTICLES].join("|")}|[XYZ]) )\\S+ )(?:in|on|about)`;
const PREPOSITION = `(?:${NEEDS_NOUN}|${AFTER_CONTENT})`;

const MENDS: [fault: RegExp, mend: string][] = [
  [/ to to do\b/, " to do"],
  [new RegExp(` (${PREPOSITION}) to do ([XYZ])`), " $1 doing $2"], // "give the impression of to do X"
  [new RegExp(` ${PREPOSITION} (that [XYZ])`), " $1"], // "be aware of that X"
  [new RegExp(`(?<=[XYZ]) ${NEEDS_NOUN}$`), ""], // "hand over X to"
];

/** A pattern whose words and places make English, or undefined where none is near: "set aside for X for Y". */
export function asEnglish(pattern: string): string | undefined {
  const mended = MENDS.reduce((text, [fault, mend]) => text.replace(fault, mend), pattern);
  const elements = elementsOf(mended);
  const isClause = (at: number): boolean => {
    const element = elements[at];
    return element?.kind === "place" && element.form === "clause" && !element.optional;
  };
  const goesOnAfterClause = elements.some((_, at) => isClause(at - 1));
  const repeatsMarker = / (\S+) [XYZ] \1 [XYZ]$/.test(mended);
  return goesOnAfterClause || repeatsMarker ? undefined : mended;
}

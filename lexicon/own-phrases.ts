// The phrases that belong to a noun, an adjective or an adverb: "to X" in "allergic to X".
import { joinTokens, PLACES, writePlace } from "../english/pattern.js";
import { isNominal } from "./nominal.js";
import type { Sense } from "./sense.js";
import { formOf, type Part } from "./syntax/part.js";

export interface OwnPhrase {
  /** X, Y or Z. */
  place: string;
  /** The variable of its open place. */
  variable: number;
  /** "(of X)" or "to do X" */
  text: string;
  part: Part;
}

/** The open place of "to X", "of doing X", "to do X" or "that X". Any other part has none. */
function openPlaceOf(part: Part): Part | undefined {
  const isPhrase = part.kind === "preposition" && part.words && part.after?.length === 1;
  const [place] = isPhrase ? (part.after ?? []) : [part];
  if (!place || place.words || place.variable === undefined) return undefined;
  return isPhrase || place.kind === "infinitive" || place.kind === "clause" ? place : undefined;
}

/** Undefined for a part that is no such phrase. */
export function ownPhraseOf(part: Part, place: string): OwnPhrase | undefined {
  const open = openPlaceOf(part);
  if (open?.variable === undefined) return undefined;
  const tokens = [...(part.words?.slice(0, 1) ?? []), writePlace(place, formOf(open))];
  return { place, variable: open.variable, text: joinTokens(part.optional ? ["(", ...tokens, ")"] : tokens), part };
}

/** As many as there are letters for. The lab writes them inside the word's own element, or after it. */
export function ownPhrases({ json, parts }: Sense): OwnPhrase[] {
  if (!isNominal(json)) return [];
  const head = parts.findLastIndex(({ kind }) => kind === "head");
  const phrases = [
    ...parts.flatMap(({ kind, after = [] }) => (kind === "head" ? after : [])),
    ...parts.slice(head + 1),
  ];
  return phrases
    .filter(openPlaceOf)
    .slice(0, PLACES.length)
    .flatMap((part, at) => ownPhraseOf(part, PLACES[at] ?? "") ?? []);
}

/** "(of X) (by Y)" */
export const writePhrases = (sense: Sense): string =>
  ownPhrases(sense)
    .map(({ text }) => text)
    .join(" ");

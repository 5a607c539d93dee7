import { isAbbreviation } from "../english/abbreviations.js";
import { withoutTypesetting } from "../english/tokens.js";

/** A longer stretch without a sentence end is cut at a space. */
export const MAX_SENTENCE = 1000;

const BOUNDARY = /[.?!]["'”’)\]]{0,3} (?=["'“‘([]?[\p{Lu}\d])|(?<= )[.?!] (?![.?!"')])/gu;
const LONGEST_ABBREVIATION = 10;

function endsAbbreviation(text: string, stop: number): boolean {
  const start = Math.max(0, stop - LONGEST_ABBREVIATION, text.lastIndexOf(" ", stop) + 1);
  const word = text.slice(start, stop).replace(/^.*[-–—/("“‘[]|^['\d]+(?=[ap]\.m)/, "");
  return isAbbreviation(word, text.slice(stop + 2, stop + 14));
}

/** The offsets at which the sentences of a text end. The last is the text's length. */
export function sentenceEnds(text: string): number[] {
  const ends: number[] = [];
  const cutAt = (end: number): void => {
    for (let start = ends.at(-1) ?? 0; end - start > MAX_SENTENCE; ends.push(start))
      start += text.slice(start, start + MAX_SENTENCE).lastIndexOf(" ") + 1 || MAX_SENTENCE;
    ends.push(end);
  };
  for (const { index, 0: mark } of text.matchAll(BOUNDARY))
    if (mark !== ". " || !endsAbbreviation(text, index)) cutAt(index + mark.length);
  cutAt(text.length);
  return ends;
}

/** Text as it is stored: with single spaces, composed accents, and no ligatures or soft hyphens. */
export function squeeze(text: string): string {
  const plain = /[^ -~]/.test(text) ? withoutTypesetting(text).normalize() : text;
  return plain.replace(/\s{2,}|[^\S ]/g, " ").trim();
}

export function splitSentences(text: string): string[] {
  const squeezed = squeeze(text);
  return sentenceEnds(squeezed)
    .map((end, index, ends) => squeezed.slice(ends[index - 1] ?? 0, end).trim())
    .filter(Boolean);
}

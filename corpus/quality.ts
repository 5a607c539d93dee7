/** The band of sentences in which the publisher has replaced words by "@". */
export const DAMAGED = 4;

/** A sentence is worse for each of these lengths that it passes. */
const LONG = [18, 28, 40];
const WHOLE = /^["“]?\p{Lu}.*[.?!]["”]?$/u;
const NOISE = /[\d<>[\]{}()|\\/_*#=@;]|--|\.\.|\p{Lu}{4}|\w\.\w/u;
const LEANS_ON_CONTEXT =
  /^["“]?(And|But|Or|So|Yet|Then|Thus|However|Also|Therefore|Because|Which|That|This|These|Those|Such)\b/;

export function countWords(text: string): number {
  let words = 1;
  for (let at = text.indexOf(" "); at >= 0; at = text.indexOf(" ", at + 1)) words++;
  return words;
}

/** How good a dictionary example a sentence makes: 0 if it is whole, short and self-contained, up to 3. */
export function bandOf(text: string, words: number): number {
  if (text.includes("@ @")) return DAMAGED;
  const unbalanced = (text.match(/["“”]/g)?.length ?? 0) % 2;
  const faults =
    (WHOLE.test(text) ? 0 : 2) +
    Number(words < 5) +
    LONG.filter((limit) => words > limit).length +
    Number(NOISE.test(text)) +
    Number(LEANS_ON_CONTEXT.test(text)) +
    unbalanced;
  return Math.min(3, faults);
}

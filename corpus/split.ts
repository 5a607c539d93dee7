/** A longer stretch without a sentence end is cut at a space. */
export const MAX_SENTENCE = 1000;

const BOUNDARY = /[.?!]["'”’)\]]{0,3} (?=["'“‘([]?[\p{Lu}\d])|(?<= )[.?!] (?![.?!"')])/gu;
const ABBREVIATION =
  /(?:^|[\s(.])(?:Mrs?|Ms|Dr|Prof|St|Mt|Jr|Sr|Gen|Gov|Sen|Rep|Rev|Col|Capt|Lt|Sgt|No|Fig|vs|Jan|Feb|Aug|Sept?|Oct|Nov|Dec|e\.g|i\.e|[A-HJ-Z])$/;

/** The offsets at which the sentences of a text end. The last is the text's length. */
export function sentenceEnds(text: string): number[] {
  const ends: number[] = [];
  const cutAt = (end: number): void => {
    for (let start = ends.at(-1) ?? 0; end - start > MAX_SENTENCE; ends.push(start))
      start += text.slice(start, start + MAX_SENTENCE).lastIndexOf(" ") + 1 || MAX_SENTENCE;
    ends.push(end);
  };
  for (const { index, 0: mark } of text.matchAll(BOUNDARY))
    if (mark[0] !== "." || !ABBREVIATION.test(text.slice(Math.max(0, index - 6), index))) cutAt(index + mark.length);
  cutAt(text.length);
  return ends;
}

export const squeeze = (text: string): string => text.replace(/\s{2,}|[^\S ]/g, " ").trim();

export function splitSentences(text: string): string[] {
  const squeezed = squeeze(text);
  return sentenceEnds(squeezed)
    .map((end, index, ends) => squeezed.slice(ends[index - 1] ?? 0, end).trim())
    .filter(Boolean);
}

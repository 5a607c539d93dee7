import { lazy } from "../common/collections.js";
import { type PartOfSpeech, parseSynset, readDictionaryFile } from "./synsets.js";

export interface Usage {
  offset: string;
  field: number;
  /** How often the sense is tagged in WordNet's concordance texts. */
  count: number;
}

const TYPES: Record<PartOfSpeech, string> = { noun: "1", verb: "2", adj: "35", adv: "4" };
const senseIndex = lazy(() => readDictionaryFile("index.sense"));
export const nounData = lazy(() => readDictionaryFile("data.noun"));

/** The index is sorted, so a lemma's lines are found by bisection, with nothing to parse up front. */
function linesStarting(prefix: string): string[] {
  const text = senseIndex();
  const lineAt = (position: number): string => {
    const start = position === 0 ? 0 : text.indexOf("\n", position - 1) + 1;
    return text.slice(start, Math.max(start, text.indexOf("\n", start)));
  };
  let low = 0;
  for (let high = text.length; low < high; ) {
    const middle = (low + high) >> 1;
    const line = lineAt(middle);
    if (line && line < prefix) low = middle + 1;
    else high = middle;
  }
  const lines: string[] = [];
  for (let at = text.indexOf("\n", low - 1) + 1; lineAt(at).startsWith(prefix); at += lineAt(at).length + 1)
    lines.push(lineAt(at));
  return lines;
}

/** Callers ask about one word several times running. */
let latest: { word?: string; lines: string[] } = { lines: [] };

/** A word's senses in one part of speech, commonest first. */
export function usages(word: string, part: PartOfSpeech): Usage[] {
  if (latest.word !== word) latest = { word, lines: linesStarting(`${word.replaceAll(" ", "_")}%`) };
  return latest.lines
    .map((line) => line.slice(line.indexOf("%") + 1).split(/[: ]/))
    .filter(([type = ""]) => TYPES[part].includes(type))
    .sort((a, b) => Number(a[6]) - Number(b[6]))
    .map((fields) => ({ field: Number(fields[1]), offset: fields[5] ?? "", count: Number(fields[7]) }));
}

/** Zero for a word that WordNet lacks in this part of speech. */
export const frequency = (word: string, part: PartOfSpeech): number =>
  usages(word, part).reduce((total, { count }) => total + count + 0.1, 0);

/** Whether the noun's commonest sense is written in lower case, as names and abbreviations are not. */
export function isCommonNoun(word: string): boolean {
  const [first] = usages(word, "noun");
  if (!first) return false;
  const start = Number(first.offset);
  return parseSynset(nounData().slice(start, nounData().indexOf("\n", start))).words.includes(word);
}

const afterArticle = lazy(
  () =>
    new Set(
      Array.from(
        nounData().matchAll(/ an? ([a-z]+)(?=[;)"]| {2}| (?:who|that|of|in|or|for|with|on|to|is) )/g),
        ([, noun]) => noun,
      ),
    ),
);

/** Whether some gloss has the noun as a whole phrase after "a": evidence that it can be counted. */
export const isSeenWithA = (noun: string): boolean => afterArticle().has(noun);

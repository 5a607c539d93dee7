import { lazy, remembered } from "../common/collections.js";
import { type PartOfSpeech, readDictionaryFile, readSynset, type Synset } from "./synsets.js";

export interface Usage {
  offset: string;
  field: number;
  /** How often the sense is tagged in WordNet's concordance texts. */
  count: number;
}

const PARTS: Record<string, PartOfSpeech> = { 1: "noun", 2: "verb", 3: "adj", 4: "adv", 5: "adj" };
const senseIndex = lazy(() => readDictionaryFile("index.sense"));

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

const WORDS_KEPT = 4000;
const known = new Map<string, Record<PartOfSpeech, Usage[]>>();

function readUsages(word: string): Record<PartOfSpeech, Usage[]> {
  const found: Record<PartOfSpeech, Usage[]> = { noun: [], verb: [], adj: [], adv: [] };
  const senses = linesStarting(`${word.replaceAll(" ", "_")}%`)
    .map((line) => line.slice(line.indexOf("%") + 1).split(/[: ]/))
    .sort((a, b) => Number(a[6]) - Number(b[6]));
  for (const [type = "", field, , , , offset = "", , count] of senses)
    found[PARTS[type] ?? "adj"].push({ field: Number(field), offset, count: Number(count) });
  return found;
}

/** A word's senses in one part of speech, commonest first. */
export function usages(word: string, part: PartOfSpeech): readonly Usage[] {
  if (known.size > WORDS_KEPT) known.clear();
  return remembered(known, word, () => readUsages(word))[part];
}

/** The same senses in full, each read when it is reached and not kept. */
export function* readSenses(word: string, part: PartOfSpeech): Generator<Synset> {
  for (const { offset } of usages(word, part)) yield readSynset(part, offset);
}

/** Zero for a word that WordNet lacks in this part of speech. */
export const frequency = (word: string, part: PartOfSpeech): number =>
  usages(word, part).reduce((total, { count }) => total + count + 0.1, 0);

/** Whether the noun's commonest sense is written in lower case, as names and abbreviations are not. */
export function isCommonNoun(word: string): boolean {
  const [first] = readSenses(word, "noun");
  return !!first?.words.includes(word);
}

const afterArticle = lazy(() => {
  const found = readDictionaryFile("data.noun").match(
    / an? [a-z]+(?=[;)"]| {2}| (?:who|that|of|in|or|for|with|on|to|is) )/g,
  );
  // Joined first, since a long match would keep the whole file in memory.
  return new Set(found?.join("").split(/ an? /).slice(1));
});

/** Whether some gloss has the noun as a whole phrase after "a": evidence that it can be counted. */
export const isSeenWithA = (noun: string): boolean => afterArticle().has(noun);

import { diffWordsWithSpace } from "diff";
import { counted, duration, someOf } from "../common/wording.js";
import type { Span } from "../corpus/types.js";
import { CATEGORY_NAMES } from "../english/pattern.js";
import { statedValue, writeFiller } from "../lexicon/attribute.js";
import type { LabSense } from "../lexicon/lab-sense.js";
import { parseSense, patternCategory } from "../lexicon/sense.js";

/** A sentence as pieces of plain text, which the template escapes and marks. */
function pieces(sentence: string, spans: Span[] = []): { text: string; marked: boolean }[] {
  const cuts = [0, ...spans.flat(), sentence.length];
  return cuts.slice(1).map((end, index) => ({ text: sentence.slice(cuts[index], end), marked: index % 2 === 1 }));
}

/** Beyond this many changed words, two texts are shown without marks. */
const MAX_CHANGED_WORDS = 200;

/** A text as pieces, with those marked that another text lacks. */
function wordsNotIn(text: string, other: string): { text: string; marked: boolean }[] {
  const changes = other ? diffWordsWithSpace(other, text, { maxEditLength: MAX_CHANGED_WORDS }) : undefined;
  const own = changes?.filter(({ removed }) => !removed);
  return own?.map(({ value, added }) => ({ text: value, marked: added })) ?? [{ text, marked: false }];
}

const SOURCE_NAMES = new Map([
  ["engineer", "an engineer"],
  ["wordnet", "WordNet"],
  ["definition", "the lexicon's definitions"],
]);

/** "the model, the thesaurus and WordNet" */
const sourcesInWords = (sources: string[] = []): string =>
  new Intl.ListFormat("en-GB").format(sources.map((source) => SOURCE_NAMES.get(source) ?? `the ${source}`));

/** Handlebars passes its own options last, so no helper here has an optional parameter. */
export const helpers = {
  eq: (a: unknown, b: unknown): boolean => a === b,
  or: (a: unknown, b: unknown): unknown => a || b,
  has: (value: unknown): boolean => value !== undefined && value !== null,
  list: (...values: unknown[]): unknown[] => values.slice(0, -1),
  url: (value: unknown): string => encodeURIComponent(String(value)),
  join: (values: unknown[] | undefined): string => values?.join(", ") ?? "",
  number: (value: number | undefined): string => value?.toLocaleString("en") ?? "",
  fixed: (value: number | null | undefined, digits: number): string => value?.toFixed(digits) ?? "",
  percent: (part: number, all: number): number => Math.round((100 * part) / (all || 1)),
  count: (value: number, one: string, many: unknown): string =>
    counted(value, one, typeof many === "string" ? many : undefined),
  words: (value: string): string => value.replaceAll("-", " "),
  time: (iso: string): string => `${iso.slice(0, 16).replace("T", " ")} UTC`,
  duration: (seconds: number): string => duration(seconds),
  fillerText: (filler: unknown): string => writeFiller(filler),
  statedValue: (body: LabSense): string | undefined => statedValue(parseSense(body)),
  partOfSpeech: (category: string): string => CATEGORY_NAMES[patternCategory({ CAT: category })],
  sourceNames: (sources: string[] | undefined): string => sourcesInWords(sources),
  wordsNotIn,
  someOf: (names: string[]): string => someOf(names),
  pieces: (sentence: string, spans: Span[]): ReturnType<typeof pieces> => pieces(sentence, spans),
};

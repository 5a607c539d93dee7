import { lemmaOf } from "../../english/inflect.js";
import { singularOf } from "../../english/nouns.js";
import { PREPOSITIONS } from "../../english/words.js";
import type { Json } from "../lab-sense.js";
import { inflected, type Part, type PartKind } from "./part.js";

/** The part of speech, in the lab's inventory, by which an open part is found. */
const BY_KIND = new Map<PartKind, string>([
  ["subject", "N"],
  ["object", "N"],
  ["indirect", "N"],
  ["noun", "N"],
  ["possessor", "N"],
  ["particle", "PREP"],
  ["preposition", "PREP"],
  ["adjective", "ADJ"],
  ["adverb", "ADV"],
  ["infinitive", "V"],
  ["gerund", "VBG"],
  ["clause", "V"],
]);

/** The keyed dialect's categories that a parser's tags can show. */
const BY_CATEGORY = new Map([
  ...["N", "V", "ADJ", "ADV", "NUM", "PREP", "DET", "CONJ", "PUNCT", "AUX", "INF", "INTERJECTION"].map(
    (name) => [name, name] as const,
  ),
  ["NP", "N"],
  ["PRO", "PRON"],
  ["ART", "DET"],
  ["CL", "V"],
  ["INF-CL", "V"],
]);

/** The lemmas of what the lab writes with stars. */
const STARRED = new Map(
  Object.entries({
    "*be*": "be",
    "*be": "be",
    "*comma*": ",",
    "*period*": ".",
    "*question mark*": "?",
    "*exclamation mark*": "!",
    "*colon*": ":",
    "*question-mark*": "?",
    "*semi colon*": ";",
    "*semicolon*": ";",
    "*dash*": "-",
    "*quote*": '"',
    "*quote*s": "'s",
    "*open-paren*": "(",
    "*close-paren*": ")",
  }),
);

export function partOfSpeech({ kind, categories = [] }: Part): string | undefined {
  const stated = categories.map((category) => BY_CATEGORY.get(category)).find(Boolean);
  return kind === "gerund" || kind === "possessor" ? BY_KIND.get(kind) : (stated ?? BY_KIND.get(kind));
}

/** What a parser may give as the lemma of a word that is stored inflected: "means", "done", "packing". */
function otherLemmas(word: string, part: Part): string[] {
  if (PREPOSITIONS.has(word)) return [];
  // A parser cuts "lion's" in two.
  const owner = /^(\p{L}+)'s?$/u.exec(word)?.[1];
  if (owner) return [owner, singularOf(owner) ?? owner];
  const bare = word.endsWith("s") && !word.endsWith("ss") ? (singularOf(word) ?? lemmaOf(word)) : lemmaOf(word);
  return [inflected(word, part), bare ?? word];
}

/** The runs of words that a fixed part may be. The dialect has alternatives only for a word, so they have one length. */
export function runsOf({ words = [] }: Part): string[][] {
  const runs = words.map((word) => (STARRED.get(word) ?? word).split(" "));
  return runs.filter(({ length }) => length === runs[0]?.length);
}

/**
 * The tokens that match a part. A fixed word has no part of speech, since taggers disagree about the words of idioms.
 * `part`, `words` and `inflection` are for reading the part back, and the lab's loader passes over them.
 */
export function tokensFor(part: Part): Json[] {
  const { kind, variable, words, inflection } = part;
  if (!words)
    return [{ type: "token", lemma: [], pos: partOfSpeech(part) ?? null, morph: {}, var: variable, part: kind }];
  const runs = runsOf(part);
  return (runs[0] ?? []).map((_, at) => {
    const own = runs.flatMap((run) => run[at] ?? []);
    const lemma = [...new Set([...own, ...own.flatMap((word) => otherLemmas(word, part))])];
    const token = { type: "token", lemma, pos: null, morph: inflection === "plural" ? { Number: "Plur" } : {} };
    if (at > 0) return { ...token, part: "repeat" };
    const isPlain = lemma.join() === words.join();
    return { ...token, var: variable, part: kind, ...(!isPlain && { words }), ...(inflection && { inflection }) };
  });
}

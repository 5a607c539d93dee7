import { unique } from "../common/collections.js";
import type { DictionarySense, Register } from "./dictionary-sense.js";
import { type Category, mweOf, OBJECT, withoutLastPhrase, wordsOf } from "./pattern.js";
import { sensesOfExpression, sensesReplacedBy } from "./phrasebook.js";
import { type Synset, synsetsOfVerb } from "./synsets.js";
import { synsetsOf } from "./word-senses.js";
import { similarity, stems } from "./words.js";

/** WordNet's frames without an object or a prepositional phrase: "Somebody ----s", "It is ----ing". */
const OBJECTLESS_FRAMES = [1, 2, 3, 23];
/** Those and the frames with a free phrase only: "Somebody ----s PP". */
const INTRANSITIVE_FRAMES = [...OBJECTLESS_FRAMES, 4, 22];

/** The noun synsets that WordNet's usage pointers lead to. */
const USAGES = new Map<string, Register>([
  ["07087487", "archaic"],
  ["07089193", "informal"],
  ["07139048", "vulgar"],
  ["07171981", "slang"],
  ["07174118", "slang"],
]);

const appliesTo = (synset: Synset, lemma: string, word: number): boolean =>
  word === 0 || synset.words[word - 1] === lemma;

/** Whether WordNet shows a member of a synset with an object, or without one. Only verbs have frames. */
export function allowsObject(synset: Synset, lemma: string, hasObject: boolean): boolean {
  if (synset.frames.length === 0) return true;
  const frames = synset.frames.filter(({ word }) => appliesTo(synset, lemma, word));
  if (hasObject) return frames.some(({ frame }) => !OBJECTLESS_FRAMES.includes(frame));
  return frames.some(({ frame }) => INTRANSITIVE_FRAMES.includes(frame));
}

export interface WordnetSense extends DictionarySense {
  synset: Synset;
}

/** With `hasObject`, only those senses that WordNet shows with an object, or without one. */
export function wordnetSenses(pattern: string, hasObject: boolean | undefined, category: Category): WordnetSense[] {
  const lemma = mweOf(pattern, category);
  return synsetsOf(lemma, category)
    .filter((synset) => hasObject === undefined || allowsObject(synset, lemma, hasObject))
    .map((synset) => ({
      source: "wordnet",
      synset,
      pattern: hasObject ? `${lemma} ${OBJECT}` : lemma,
      words: synset.words.filter((word) => word !== lemma && (category !== "V" || !word.includes(" "))),
      example: synset.examples
        .find((one) => /^[A-Z]\S* \S+ \S+ /.test(one) && one.includes(lemma))
        ?.replace(/[^.?!]$/, "$&."),
      gloss: synset.definition,
      registers: synset.pointers
        .filter(({ symbol, word }) => symbol === ";u" && appliesTo(synset, lemma, word))
        .flatMap(({ offset }) => USAGES.get(offset) ?? []),
    }));
}

/** A single verb has the senses of the expressions that it can replace. */
export function phrasebookSenses(pattern: string): readonly DictionarySense[] {
  const words = wordsOf(pattern);
  if (words.includes(" ")) return sensesOfExpression(words);
  return sensesReplacedBy(words).map((sense) => ({
    ...sense,
    words: sense.words.filter((verb) => verb !== words),
    registers: [],
    example: undefined,
    construction: undefined,
    image: undefined,
  }));
}

/** The phrasebook's sense of an entry: that with its gloss, or else the likeliest for its seed's word. */
export function phrasebookSenseOf(pattern: string, gloss: string, seedWord: string): DictionarySense | undefined {
  const senses = unique([pattern, withoutLastPhrase(pattern)]).flatMap(phrasebookSenses);
  const meant = stems(`${seedWord} ${gloss}`);
  const fit = (sense: DictionarySense): number =>
    Number(sense.words.includes(seedWord)) + similarity(meant, stems(`${sense.words} ${sense.gloss}`));
  return senses.find((sense) => sense.gloss === gloss) ?? senses.toSorted((a, b) => fit(b) - fit(a))[0];
}

export const isListed = (pattern: string): boolean =>
  sensesOfExpression(wordsOf(pattern)).length > 0 || synsetsOfVerb(mweOf(pattern)).length > 0;

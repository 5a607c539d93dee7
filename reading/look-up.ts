// Which senses a word of a sentence could have, before its syntax and constraints are tried.
import { contentLemma } from "../corpus/content-words.js";
import { phraseStart } from "../corpus/phrases.js";
import { verbLemma } from "../corpus/uses.js";
import { dictionaryForm } from "../english/lemmas.js";
import { nounLemma } from "../english/nouns.js";
import { isVerbal } from "../english/tagger.js";
import type { Sentence } from "./sentence.js";
import type { Listing, Vocabulary } from "./vocabulary.js";

/** A word, or a run of words that the lexicon lists as one. */
export interface Unit {
  first: number;
  last: number;
  lemma: string;
  /** The lab's name for its part of speech. */
  category: string;
  listings: Listing[];
}

const NOUNS = ["N", "PN"];
const LONGEST_NAME = 4;
const LEAST_VERB_CHANCE = 0.05;

const CATEGORIES_BY_TAG: Record<string, string[]> = {
  ADJ: ["ADJ", "QUANTIFIER"],
  ADV: ["ADV"],
  PART: ["ADV"],
  ADP: ["PREP", "CONJ"],
  SCONJ: ["CONJ", "PREP"],
  CCONJ: ["CONJ"],
  NUM: ["NUM"],
  DET: ["QUANTIFIER", "DET"],
  PRON: ["DET"],
  AUX: ["AUX", "V"],
  VERB: ["ADJ"],
};

const wordsFrom = (sentence: Sentence, first: number, last: number): string[] =>
  sentence.tokens.slice(first, last + 1).map((_, at) => sentence.word(first + at).replaceAll("-", " "));

export function verbAt(vocabulary: Vocabulary, sentence: Sentence, at: number): Unit {
  const word = sentence.word(at);
  const lemma = verbLemma(sentence.tokens, at, word) || word;
  const listed = vocabulary.named(lemma, ["V"]);
  // "found" and "saw" are verbs of their own too.
  const listings = listed.length > 0 || lemma === word ? listed : vocabulary.named(word, ["V"]);
  return { first: at, last: at, lemma, category: "V", listings };
}

/** The verbs that head clauses. A sentence without any has its likeliest word tried as one. */
export function verbsOf(vocabulary: Vocabulary, sentence: Sentence): Unit[] {
  const all = sentence.tokens.map((_, at) => at);
  const tagged = all.filter(
    (at) => isVerbal(sentence.token(at)) && !/^(auxiliary|modifier|preposition)$/.test(sentence.token(at).relation),
  );
  if (tagged.length > 0) return tagged.map((at) => verbAt(vocabulary, sentence, at));
  return all
    .map((at) => ({ at, chance: sentence.parse.verbChance(at) }))
    .filter(({ chance }) => chance > LEAST_VERB_CHANCE)
    .sort((a, b) => b.chance - a.chance)
    .map(({ at }) => verbAt(vocabulary, sentence, at))
    .filter(({ listings }) => listings.length > 0)
    .slice(0, 1);
}

/** The expressions that start with what the parser takes for an auxiliary: "IS made up of", "GOT rid of". */
export function expressionsOfAuxiliaries(vocabulary: Vocabulary, sentence: Sentence): Unit[] {
  return sentence.tokens.flatMap(({ tag, relation }, at) => {
    if (relation !== "auxiliary" || tag === "PART") return [];
    const [unit, verb] = [verbAt(vocabulary, sentence, at), sentence.word(sentence.headOf(at))];
    const listings = unit.listings.filter(({ sense }) => sense.fixed.some(({ words }) => words?.includes(verb)));
    return listings.length > 0 ? { ...unit, listings } : [];
  });
}

/** "Bill" is a name, although the lexicon has bills. "the Senate" and "Europe" are looked up. */
export function isName(sentence: Sentence, at: number): boolean {
  const token = sentence.token(at);
  if (token.tag !== "PROPN" || !token.capitalised) return false;
  return !!contentLemma(token, "noun") && sentence.word(phraseStart(sentence.tokens, at, 0)) !== "the";
}

/** The longest noun that ends at a token: "phone call" before "call". */
export function nounAt(vocabulary: Vocabulary, sentence: Sentence, last: number): Unit {
  const word = sentence.word(last);
  const lemma = sentence.token(last).tag === "PRON" ? word : nounLemma(word);
  for (let first = Math.max(0, last - LONGEST_NAME + 1); first < last; first++) {
    if (!vocabulary.opensName(sentence.word(first).replaceAll("-", " "))) continue;
    const before = wordsFrom(sentence, first, last - 1).join(" ");
    for (const name of [`${before} ${lemma}`, `${before} ${word}`]) {
      const listings = vocabulary.exactly(name).filter(({ sense }) => NOUNS.includes(sense.category));
      if (listings.length > 0) return { first, last, lemma: name, category: "N", listings };
    }
  }
  const forms = isName(sentence, last) ? [] : [...new Set([lemma, word])];
  return { first: last, last, lemma, category: "N", listings: forms.flatMap((form) => vocabulary.named(form, NOUNS)) };
}

/** The longest run of words from a token on that is listed as an adverb, a preposition or the like: "in fact". */
export function listedPhraseAt(vocabulary: Vocabulary, sentence: Sentence, first: number): Unit | undefined {
  if (!vocabulary.opensName(sentence.word(first).replaceAll("-", " "))) return undefined;
  for (let last = Math.min(sentence.tokens.length - 1, first + LONGEST_NAME - 1); last > first; last--) {
    const lemma = wordsFrom(sentence, first, last).join(" ");
    const listings = vocabulary.exactly(lemma).filter(({ sense }) => ![...NOUNS, "V"].includes(sense.category));
    const [listing] = listings;
    if (listing) return { first, last, lemma, category: listing.sense.category, listings };
  }
  return undefined;
}

function baseOf(sentence: Sentence, at: number): string {
  const [{ tag }, word] = [sentence.token(at), sentence.word(at)];
  if (tag === "AUX") return verbLemma(sentence.tokens, at, word) || word;
  return tag === "ADJ" ? dictionaryForm(word, "adj") : word;
}

/** An adjective, an adverb, an auxiliary or another word that says something of its neighbour. */
export function modifierAt(vocabulary: Vocabulary, sentence: Sentence, at: number): Unit | undefined {
  const { tag } = sentence.token(at);
  const [word, categories] = [sentence.word(at), CATEGORIES_BY_TAG[tag]];
  if (!categories?.[0] || (tag !== "ADP" && /^(an?|the|to)$/.test(word))) return undefined;
  const asWritten = vocabulary.named(word, categories);
  const lemma = asWritten.length > 0 ? word : baseOf(sentence, at);
  const listings = lemma === word ? asWritten : vocabulary.named(lemma, categories);
  return { first: at, last: at, lemma, category: categories[0], listings };
}

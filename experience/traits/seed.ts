// The traits that compare an entry with its seed: in its words, and in its meaning.
import { spelled } from "../../lexicon/lab-sense.js";
import { sharesRoot } from "../words.js";
import type { Facts, Trait } from "./trait.js";

const LIKELY_TIE = 0.25;
const QUALIFIED = /\b\w{3,}ly\b|\b(with|by|through|for|because|after|until|using|without) (?!someone|something)\w/;

const tied = ({ features }: Facts, name: string): boolean => (features[name] ?? 0) >= LIKELY_TIE;
const isQualified = ({ gloss = "" }: Facts): boolean => QUALIFIED.test(gloss);

const hasSeedsWord = ({ words, seedWords, category }: Facts): boolean =>
  category === "V" ? words[0] === seedWords[0] : seedWords.every((word) => words.includes(word));
const hasSeedsRoot = ({ content, seedWords }: Facts): boolean =>
  content.some((word) => seedWords.some((own) => sharesRoot(word, own)));

export const SEED_WORD_TRAITS: Record<string, Trait> = {
  "seed's word": {
    says: "repeat the seed's own word",
    cue: /(same|own|seed'?s?|original) (head )?(verb|word|noun)|(repeat|contain|reuse|share|echo)\w* the (seed|verb|word)|redundant|pleonas\w+/,
    holds: hasSeedsWord,
  },
  "seed's root": {
    says: "have a relative of the seed's word",
    cue: /cognates?|derivatives?|same (root|stem)|((nouns?|adjectives?)( or | ))*(derived|made|formed) from (it|the (seed|verb|headword))\b|derived forms?/,
    holds: hasSeedsRoot,
  },
  "seed again": {
    says: "have the seed in some form",
    cue: /circular\w*|tautolog\w+|(repeat|contain|reuse|echo|restate)\w* (the|its|their) ((sense|seed|entry)'s )?(own )?(headword|lemma)|(seed|headword|lemma) again/,
    holds: (facts) => hasSeedsWord(facts) || hasSeedsRoot(facts),
  },
};

export const MEANING_TRAITS: Record<string, Trait> = {
  narrower: {
    says: "are narrower than their seed",
    isAboutMeaning: true,
    cue: /narrow\w*|(more|too) specific|hyponyms?|troponyms?/,
    holds: (facts) => tied(facts, "wordnet: narrower synset") || isQualified(facts),
  },
  wider: {
    says: "are wider than their seed",
    isAboutMeaning: true,
    cue: /\bwider?\b|broad(er)?\b|(more|too) general|hypernyms?/,
    holds: (facts) => tied(facts, "wordnet: wider synset"),
  },
  "near synonym": {
    says: "the thesaurus has as only nearly right",
    isAboutMeaning: true,
    cue: /near[- ]synonyms?/,
    holds: (facts) => tied(facts, "thesaurus: only nearly right"),
  },
};

/** "call in" for CALL_IN-V1. */
export const seedWordOf = (id: string): string => spelled(id.replace(/-[A-Z]+\d*$/, ""));

import { sum } from "../../common/collections.js";
import { similarity, stems } from "../../english/words.js";
import type { Features } from "../../models/scorer.js";
import { inWords } from "../../ontology/concept.js";
import { describe } from "../dictionary/describe.js";
import type { Seed } from "../types.js";
import type { Known } from "./inquiry.js";
import { dictionaryPointing, type Lead } from "./leads.js";

const KINDS_NAMED = 4;
/** Words that open alike for this many letters count as one: "trachea" and "tracheal", "mucosa" and "mucous". */
const ROOT_LETTERS = 4;

/** A noun's concept as the encoder reads it: "parrot: a bird that mimics speech; such as macaw, cockatoo". */
export function describeConcept({ concept, conceptDefinition = "", children }: Seed): string {
  const kinds = children.slice(0, KINDS_NAMED).map(inWords).join(", ");
  return describe([inWords(concept)], [conceptDefinition, kinds && `such as ${kinds}`].filter(Boolean).join("; "));
}

const rootsOf = (text: string): Set<string> => new Set([...stems(text)].map((stem) => stem.slice(0, ROOT_LETTERS)));

/** The share of some terms that are among others. */
const shareIn = (terms: Set<string>, others: Set<string>): number =>
  [...terms].filter((term) => others.has(term)).length / (terms.size || 1);

/** "bladder mucosa" rearranges "mucosa of bladder", while "lesser gland" is set against "greater gland". */
function compoundFeatures(word: string, nouns: string[]): Features {
  const parts = rootsOf(word);
  if (parts.size < 2) return {};
  const theirs = nouns.map(rootsOf);
  const covered = shareIn(parts, rootsOf(nouns.join(" ")));
  return {
    "compound: is one": 1,
    "compound: share of its parts in the concept's nouns": covered,
    "compound: all its parts in the concept's nouns": Number(covered === 1),
    "compound: nearest noun": Math.max(...theirs.map((other) => similarity(parts, other))),
    "compound: a noun has no other parts": Number(theirs.some((other) => shareIn(other, parts) === 1)),
  };
}

/** Pointers that gather round a concept show the right region of the ontology. */
function familyFeatures(seed: Seed, leads: Lead[]): Features {
  const pointersTo = (isKin: (other: Seed) => boolean): number =>
    Math.log1p(sum(leads.filter((lead) => lead.seed !== seed && isKin(lead.seed)).map(dictionaryPointing)));
  return {
    "pointers to its parents": pointersTo(({ concept }) => seed.parents.includes(concept)),
    "pointers to its kinds": pointersTo(({ parents }) => parents.includes(seed.concept)),
    "pointers to its sisters": pointersTo(({ parents }) => parents.some((parent) => seed.parents.includes(parent))),
  };
}

export function nounFeatures({ word, senses }: Known, seed: Seed, leads: Lead[]): Features {
  const { children, concept, synonyms, word: own } = seed;
  const sharedWith = (name: string): number => similarity(stems(word), stems(inWords(name)));
  return {
    "has kinds": Number(children.length > 0),
    "has several nouns": Number(synonyms.length > 0),
    "number of kinds": Math.log1p(children.length),
    "shares words with the concept's name": sharedWith(concept),
    "shares words with a kind": Math.max(0, ...children.map(sharedWith)),
    "wordnet: lists the word": Number(senses.length > 0),
    ...compoundFeatures(word, [own, ...synonyms]),
    ...familyFeatures(seed, leads),
  };
}

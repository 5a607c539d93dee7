import { sum } from "../../common/collections.js";
import { nearness } from "../../english/noun-tree.js";
import type { Synset } from "../../english/synsets.js";
import { synsetsOf } from "../../english/word-senses.js";
import { similarity, stems } from "../../english/words.js";
import { inWords } from "../../ontology/concept.js";
import { describe } from "../seeds/describe.js";
import type { Features, Seed } from "../types.js";
import type { Known } from "./pointers.js";

const SENSES_COMPARED = 4;
const KIN_COMPARED = 8;
const KINDS_NAMED = 4;

/** A noun's concept as the encoder reads it: "parrot: a bird that mimics speech; such as macaw, cockatoo". */
export function describeConcept({ concept, conceptDefinition = "", children }: Seed): string {
  const kinds = children.slice(0, KINDS_NAMED).map(inWords).join(", ");
  return describe([inWords(concept)], [conceptDefinition, kinds && `such as ${kinds}`].filter(Boolean).join("; "));
}

/** A compound that WordNet lacks has the senses of its last word. */
function sensesOf(noun: string): Synset[] {
  const own = synsetsOf(noun, "N");
  return (own.length ? own : synsetsOf(noun.split(" ").at(-1) ?? "", "N")).slice(0, SENSES_COMPARED);
}

/** How near some nouns are to the unknown one in WordNet, on average. Those that it lacks do not count. */
function nearnessOf({ readings }: Known, nouns: string[], measure = nearness): number {
  const listed = nouns.slice(0, KIN_COMPARED).map(sensesOf).filter(({ length }) => length > 0);
  const toReadings = (senses: Synset[]): number =>
    sum(
      readings.map(({ synset, chance }) =>
        synset ? chance * Math.max(...senses.map((sense) => measure(synset, sense))) : 0,
      ),
    );
  return sum(listed.map(toReadings)) / (listed.length || 1);
}

const sameField = (first: Synset, second: Synset): number => Number(first.field === second.field);

export function nounFeatures(known: Known, { verb, children, concept, parents, synonyms }: Seed): Features {
  const sharedWith = (name: string): number => similarity(stems(known.word), stems(inWords(name)));
  const nouns = [verb, ...synonyms];
  return {
    "has kinds": Number(children.length > 0),
    "has several nouns": Number(synonyms.length > 0),
    "number of kinds": Math.log1p(children.length),
    "shares words with the concept's name": sharedWith(concept),
    "shares words with a kind": Math.max(0, ...children.map(sharedWith)),
    "wordnet: lists the word": Number(known.readings.length > 0),
    "wordnet: nearness of its nouns": nearnessOf(known, nouns),
    "wordnet: nearness of its kinds": nearnessOf(known, children.map(inWords)),
    "wordnet: the same field as its nouns": nearnessOf(known, nouns, sameField),
    "wordnet: the same field as its kinds": nearnessOf(known, children.map(inWords), sameField),
    "wordnet: the same field as its parents": nearnessOf(known, parents.map(inWords), sameField),
  };
}

import { sum } from "../../common/collections.js";
import { wordsOf } from "../../english/pattern.js";
import type { ListedSense } from "../../english/phrasebook.js";
import type { Neighbourhood } from "../seeds/neighbourhood.js";
import { fitToSeed } from "../seeds/places.js";
import type { NearSense } from "../seeds/verb-senses.js";
import type { Features, Seed } from "../types.js";

const chanceOf = (senses: NearSense[]): number => sum(senses.map(({ chance }) => chance));

/** Where some words stand among a sense's equals, or -1. */
function rankIn({ sense }: NearSense, words: string, seed: Seed): number {
  if (!words.includes(" ")) return [...sense.synonyms, sense.verb].indexOf(words);
  return sense.expressions.findIndex((pattern) => wordsOf(pattern) === words && fitToSeed(seed, pattern));
}

/** What the thesaurus says of a candidate for a seed, and the likeliest sense that it lists it under. */
export function inThesaurus(
  seed: Seed,
  { verbSenses }: Neighbourhood,
  pattern: string,
): { features: Features; listed?: ListedSense } {
  const words = wordsOf(pattern);
  const listing = verbSenses.filter((near) => rankIn(near, words, seed) >= 0);
  const warning = verbSenses.filter(({ sense }) => sense.near.some((one) => wordsOf(one) === words));
  const [own, others] = [listing.filter(({ isOwn }) => isOwn), listing.filter(({ isOwn }) => !isOwn)];
  const ownSenses = verbSenses.filter(({ isOwn }) => isOwn);
  const features = {
    "thesaurus: the same": chanceOf(own),
    "thesaurus: under some sense of the verb": Number(own.length > 0),
    "thesaurus: its rank": sum(own.map((near) => near.chance / (1 + rankIn(near, words, seed)))),
    "thesaurus: likeness": sum(own.map(({ chance, likeness }) => chance * likeness)),
    "thesaurus: only nearly right": chanceOf(warning.filter(({ isOwn }) => isOwn)),
    "thesaurus: passes it over": ownSenses.length ? 1 - chanceOf(own) : 0,
    "thesaurus: under synonyms": Math.log1p(chanceOf(others)),
    "thesaurus: under synonyms that name the verb": Math.log1p(
      chanceOf(others.filter(({ sense }) => sense.synonyms.includes(seed.verb))),
    ),
    "thesaurus: likeness of a synonym's sense": Math.max(0, ...others.map(({ likeness }) => likeness)),
    "thesaurus: only nearly right for synonyms": Math.log1p(chanceOf(warning.filter(({ isOwn }) => !isOwn))),
  };
  const [best] = [own, others].flatMap((some) => some.toSorted((a, b) => b.chance - a.chance));
  const listed = best && {
    pattern,
    verbs: [best.sense.verb, ...best.sense.synonyms],
    gloss: best.sense.gloss,
    registers: [],
  };
  return { features: verbSenses.length ? features : {}, listed };
}

import { append, sum } from "../../common/collections.js";
import type { DictionarySense } from "../../english/dictionary-sense.js";
import { keyOf, withoutLastPhrase } from "../../english/pattern.js";
import type { Features } from "../../models/scorer.js";
import type { Neighbourhood } from "../dictionary/neighbourhood.js";
import type { NearSense } from "../dictionary/thesaurus-senses.js";

/** A sense that has some words, with the pattern and the rank that it gives them. */
type Listing = NearSense & { rank: number };

const chanceOf = (senses: NearSense[]): number => sum(senses.map(({ chance }) => chance));
const likenessOf = (senses: NearSense[]): number => Math.max(0, ...senses.map(({ likeness }) => likeness));
const isOwn = (sense: NearSense): boolean => sense.isOwn;
const isSynonyms = (sense: NearSense): boolean => !sense.isOwn;

function indexOf(senses: NearSense[], listsOf: (sense: NearSense) => string[][]): (pattern: string) => Listing[] {
  const index = new Map<string, Listing[]>();
  for (const sense of senses)
    for (const list of listsOf(sense))
      for (const [rank, pattern] of list.entries()) append(index, keyOf(pattern), { ...sense, pattern, rank });
  return (pattern) => index.get(keyOf(pattern)) ?? index.get(keyOf(withoutLastPhrase(pattern))) ?? [];
}

/** What the thesaurus says of a seed's candidates, and the likeliest sense that it lists each under. */
export function inThesaurus({
  thesaurus,
  lemma,
}: Neighbourhood): (pattern: string) => { features: Features; listed?: DictionarySense } {
  const asEqual = indexOf(thesaurus, ({ expressions, synonyms }) => [
    expressions,
    synonyms.filter((one) => !expressions.includes(one)),
  ]);
  const asNearMiss = indexOf(thesaurus, ({ near }) => [near]);
  const ownSenses = thesaurus.filter(isOwn);
  return (pattern) => {
    const [listings, warnings] = [asEqual(pattern), asNearMiss(pattern)];
    const [own, others] = [listings.filter(isOwn), listings.filter(isSynonyms)];
    const [listed] = [own, others].flatMap((some) => some.toSorted((a, b) => b.chance - a.chance));
    // "have the ability to do X" is listed with "be able to do X", so a warning against that one holds for both.
    const inherited = asNearMiss(listed?.expressions[0] ?? pattern).filter(
      (sense) => isOwn(sense) && !own.some(({ gloss }) => gloss === sense.gloss),
    );
    const features = {
      "thesaurus: listed with a near miss": chanceOf(inherited),
      "thesaurus: the same": Math.min(1, chanceOf(own)),
      "thesaurus: the same, in the seed's frame": Math.min(1, chanceOf(own.filter(({ hasFrame }) => hasFrame))),
      "thesaurus: under some sense of the verb": Number(own.length > 0),
      "thesaurus: how many of them": Math.log1p(own.length),
      "thesaurus: its rank": sum(own.map(({ chance, rank }) => chance / (1 + rank))),
      "thesaurus: likeness": sum(own.map(({ chance, likeness }) => chance * likeness)),
      "thesaurus: likeness of its nearest sense": likenessOf(own),
      "thesaurus: another sense is nearer": own.length ? likenessOf(ownSenses) - likenessOf(own) : 0,
      "thesaurus: only nearly right": chanceOf(warnings.filter(isOwn)),
      "thesaurus: has the seed's words": Number(ownSenses.length > 0),
      "thesaurus: under synonyms": Math.log1p(chanceOf(others)),
      "thesaurus: under synonyms that name the verb": Math.log1p(
        chanceOf(others.filter(({ words }) => words.includes(lemma))),
      ),
      "thesaurus: likeness of a synonym's sense": likenessOf(others),
      "thesaurus: only nearly right for synonyms": Math.log1p(chanceOf(warnings.filter(isSynonyms))),
    };
    return { features: thesaurus.length ? features : {}, listed };
  };
}

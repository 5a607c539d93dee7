// Which of the thesaurus's senses are a verb seed's, found by the seed's own words and frame.
import { groupBy, unique } from "../../common/collections.js";
import { keyOf, placesOf, variantsOf } from "../../english/pattern.js";
import { sensesOfExpression } from "../../english/phrasebook.js";
import { type Listing, listingsWith, sensesHeadedBy, type ThesaurusSense } from "../../english/thesaurus.js";
import { fitToSeed, sameFrame, tidied } from "../seeds/places.js";
import type { Comparers, Seed } from "../types.js";
import { describeSeed } from "./describe.js";
import { type Matched, rank } from "./match.js";

/** A sense whose patterns have been given the seed's places. Those that cannot take them are left out. */
interface Framed extends ThesaurusSense {
  prior: number;
  /** Whether it was found under the seed's own words, and not under a synonym. */
  isOwn: boolean;
  /** Whether it shows those words with just the seed's places. */
  hasFrame: boolean;
}
export type NearSense = Matched<Framed>;

const MAX_OWN = 24;
const MAX_SYNONYMS = 6;
const MAX_OF_A_SYNONYM = 8;
const LIKELY = 0.25;
/** What each circumstance does to a sense's odds. */
const ODDS = {
  otherSyntax: 0.02,
  onlyByItsPhrase: 0.1,
  hasFrame: 2,
  onlyMember: 0.3,
  onlyItsVerb: 0.3,
  namesTheSeed: 9,
};

/** A line that does not show the seed's frame tells its own by its expressions, of which some could be fitted to the seed. */
function syntaxOdds({ places }: Seed, { pattern, expressions }: ThesaurusSense, fitted: string[]): number {
  if (fitted.length === 0) return expressions.length === 0 && !pattern.includes(" ") ? 1 : ODDS.otherSyntax;
  const hasObjects = fitted.every((one) => placesOf(one).some(({ optional }) => !optional));
  return hasObjects && places.every(({ adjunct }) => adjunct) ? ODDS.onlyByItsPhrase : 1;
}

function framed(seed: Seed, { sense, member }: Listing, isOwn: boolean, odds: number): Framed {
  const variant = variantsOf(seed.pattern).find(
    (one) => isOwn && keyOf(one) === keyOf(member) && sameFrame(member, one),
  );
  const inSeedsLetters = variant && placesOf(member).length > 0 ? sameFrame(member, variant) : undefined;
  const fitted = (pattern: string): string[] =>
    [inSeedsLetters ? tidied(seed, inSeedsLetters(pattern)) : (fitToSeed(seed, pattern) ?? [])].flat();
  const isHeadListed = sensesOfExpression(sense.pattern).length > 0;
  const expressions = [...(isHeadListed ? [sense.pattern] : []), ...sense.expressions].flatMap(fitted);
  const syntax = inSeedsLetters ? ODDS.hasFrame : syntaxOdds(seed, sense, expressions);
  const isNamed = sense.words.slice(1).some((word) => seed.synonyms.includes(word) || (!isOwn && word === seed.word));
  const prior = odds * syntax * (isNamed ? ODDS.namesTheSeed : 1);
  const synonyms = [sense.pattern, ...sense.synonyms].flatMap((verb) => (placesOf(verb).length ? fitted(verb) : verb));
  return { ...sense, synonyms, expressions, prior, isOwn, hasFrame: !!inSeedsLetters };
}

/** The lines that have the seed's words, and those of its bare verb where the other words are only prepositions. */
function ownSenses(seed: Seed, bareVerb?: string): Framed[] {
  const keys = unique(variantsOf(seed.pattern).map(keyOf));
  // "add X to Y" is "add X" and a phrase, but "recover from X" is not "recover X".
  const needsVerb = /^\S+ \(?X/.test(seed.pattern) || keys.every((key) => listingsWith(key).length === 0);
  const found = unique([...keys, ...(bareVerb && needsVerb ? [bareVerb] : [])]).flatMap((key) => {
    const heads = sensesHeadedBy(key);
    return listingsWith(key).map((listing) => {
      const place = heads.indexOf(listing.sense);
      const odds = (place < 0 ? ODDS.onlyMember : 1 / (1 + place)) * (keys.includes(key) ? 1 : ODDS.onlyItsVerb);
      return { line: listing.sense, sense: framed(seed, listing, true, odds) };
    });
  });
  const likeliestFirst = found.sort((a, b) => b.sense.prior - a.sense.prior);
  return [...groupBy(likeliestFirst, ({ line }) => line).values()]
    .flatMap(([best]) => best?.sense ?? [])
    .slice(0, MAX_OWN);
}

const sensesOfSynonym = (seed: Seed, synonym: string): Framed[] =>
  sensesHeadedBy(synonym)
    .map((sense, place) => framed(seed, { sense, member: sense.pattern }, false, 1 / (1 + place)))
    .sort((a, b) => b.prior - a.prior)
    .slice(0, MAX_OF_A_SYNONYM);

/** The senses of the seed's own words, and of its synonyms in the thesaurus and elsewhere. */
export async function thesaurusSensesOf(
  seed: Seed,
  { bareVerb, synonyms }: { bareVerb?: string; synonyms: string[] },
  comparers: Comparers,
): Promise<NearSense[]> {
  const context = { text: describeSeed(seed) };
  const own = await rank(context, ownSenses(seed, bareVerb), comparers);
  const likely = own.filter(({ chance }, place) => place === 0 || chance >= LIKELY);
  const verbs = unique([...likely.flatMap(({ words }) => words), ...synonyms]).filter(
    (verb) => verb !== seed.word && verb !== bareVerb,
  );
  const ranked = verbs.slice(0, MAX_SYNONYMS).map((verb) => rank(context, sensesOfSynonym(seed, verb), comparers));
  return [...own, ...(await Promise.all(ranked)).flat()];
}

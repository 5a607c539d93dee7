// Which of the thesaurus's senses are a verb seed's.
import { unique } from "../../common/collections.js";
import { placesOf } from "../../english/pattern.js";
import { sensesOfVerb, type VerbSense } from "../../english/thesaurus.js";
import type { Library, Seed } from "../types.js";
import { chancesFrom, describeSeed, describeVerbSense } from "./describe.js";

export interface NearSense {
  sense: VerbSense;
  /** Whether it is a sense of the seed's own verb, and not of a synonym. */
  isOwn: boolean;
  /** Among its verb's senses, the chance that this is the seed's. */
  chance: number;
  likeness: number;
}

const MAX_SYNONYMS = 8;
const LIKELY = 0.25;
/** The odds of a sense whose expressions have an object where the seed has none, or the other way round. */
const OTHER_SYNTAX = 0.15;
/** The odds of a sense that names the seed's verb or a synonym from the lexicon. */
const NAMES_THE_SEED = 3;

function priorOf(seed: Seed, { expressions, synonyms }: VerbSense): number {
  const hasPlaces = seed.places.some(({ adjunct }) => !adjunct);
  const fits = expressions.length === 0 || expressions.some((one) => placesOf(one).length > 0 === hasPlaces);
  const isNamed = synonyms.some((verb) => verb === seed.verb || seed.synonyms.includes(verb));
  return (fits ? 1 : OTHER_SYNTAX) * (isNamed ? NAMES_THE_SEED : 1);
}

async function sensesNear(seed: Seed, verb: string, library: Library): Promise<NearSense[]> {
  const senses = sensesOfVerb(verb);
  const texts = senses.map(describeVerbSense);
  const [likeness = []] = (await library.compare([describeSeed(seed)], texts)).likeness;
  const chances = chancesFrom(
    likeness,
    senses.map((sense) => priorOf(seed, sense)),
  );
  return senses.map((sense, at) => ({
    sense,
    isOwn: verb === seed.verb,
    chance: chances[at] ?? 0,
    likeness: likeness[at] ?? 0,
  }));
}

/** The senses of the seed's verb, and of its synonyms in the thesaurus and the lexicon. */
export async function verbSensesOf(seed: Seed, synonyms: string[], library: Library): Promise<NearSense[]> {
  const own = await sensesNear(seed, seed.verb, library);
  const likely = own.filter(({ chance }) => chance >= LIKELY);
  const verbs = unique([...likely.flatMap(({ sense }) => sense.synonyms), ...synonyms]).filter(
    (verb) => verb !== seed.verb,
  );
  const others: NearSense[] = [];
  for (const verb of verbs.slice(0, MAX_SYNONYMS)) others.push(...(await sensesNear(seed, verb, library)));
  return [...own, ...others];
}

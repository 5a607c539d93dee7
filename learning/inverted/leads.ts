import { groupBy, sum, unique, uniqueBy } from "../../common/collections.js";
import type { Features } from "../../models/scorer.js";
import { inWords } from "../../ontology/concept.js";
import { senseOf } from "../candidate.js";
import { conceptVerb } from "../dictionary/neighbourhood.js";
import type { Library, Seed, SourceName } from "../types.js";
import { asNouns, type Pointed, type Pointer, type ToConcept, toOwnNouns } from "./concept-pointers.js";
import type { Known } from "./inquiry.js";
import { byConceptName } from "./pointers.js";
import { precedentPointers } from "./precedents.js";

/** A meaning of the lexicon that the unknown word may have, or be a kind of. */
export interface Lead {
  /** The sense of that meaning which the word would be cloned from. */
  seed: Seed;
  sources: SourceName[];
  /** How strongly each kind of pointer leads here. */
  features: Features;
  /** What speaks for the meaning whatever the word is. */
  priors?: Features;
}

/** How strongly all but the model point to a lead. */
export const dictionaryPointing = ({ features }: Lead): number =>
  sum(Object.entries(features).map(([name, value]) => (name.startsWith("model:") ? 0 : value)));

const MAX_PARENTS = 50;
const PARENTS_SHARED = 8;

/** Senses are alike where their whole meaning is one concept, whatever their arguments, or one end of a scale. */
export function meaningOf({ scale, concept, sense }: Pick<Seed, "scale" | "concept" | "sense">): string {
  if (scale) return `${scale.property} ${scale.end}`;
  const { plain, key } = senseOf({ sense }).meaning;
  return plain ? concept : key;
}

/** Of the senses with one meaning, the one to clone has an object just where the sentence has, or is a bare noun. An opposite is a last resort. */
function bestSeed(pointers: Pointer[], { category, hasObject }: Known): Seed | undefined {
  const isBare = (seed: Seed): boolean => senseOf(seed).parts.length === 1;
  const fits = ({ seed }: Pointer): number => Number(category === "N" ? isBare(seed) : seed.hasObject === hasObject);
  const isTypical = ({ seed }: Pointer): number =>
    Number(seed.word === conceptVerb(seed) || seed.word === inWords(seed.concept));
  const ranked = pointers.map((pointer) => ({
    seed: pointer.seed,
    merit:
      100 * fits(pointer) - 50 * Number(pointer.tie.endsWith("opposite")) + 10 * isTypical(pointer) + pointer.strength,
  }));
  return ranked.sort((a, b) => b.merit - a.merit)[0]?.seed;
}

function leadOf(seed: Seed | undefined, pointers: Omit<Pointer, "seed">[]): Lead[] {
  // A second pointer of one kind adds less than the first.
  const ties = [...groupBy(pointers, ({ tie }) => tie)].map(([tie, some]) => {
    const strengths = some.map(({ strength }) => strength);
    // Two spellings of one name are no more alike than the nearer one.
    return [tie, Math.sqrt(tie === "spelling: alike" ? Math.max(...strengths) : sum(strengths))];
  });
  const sources = unique(pointers.map(({ source }) => source));
  return seed ? [{ seed, sources, features: Object.fromEntries(ties) }] : [];
}

const upwards = (pointers: Pointer[]): ToConcept[] =>
  pointers.flatMap((pointer) =>
    pointer.seed.parents.map((concept) => ({ ...pointer, concept, tie: `${pointer.tie}, its parent` })),
  );

/** The concepts that are pointed to most. */
function strongestConcepts(pointers: ToConcept[], limit: number): Pointed[] {
  const strengthOf = (own: ToConcept[]): number => sum(own.map(({ strength }) => strength));
  const byConcept = [...groupBy(pointers, ({ concept }) => concept)];
  return byConcept.sort(([, a], [, b]) => strengthOf(b) - strengthOf(a)).slice(0, limit);
}

/** A lexicon may give "aster" the concept that "daisy" and "tulip" are kinds of, if some noun has it already. */
const toParents = (pointers: Pointer[], library: Library): Promise<Pointer[]> =>
  toOwnNouns(strongestConcepts(upwards(pointers), PARENTS_SHARED), library);

/** The meanings that some pointers lead to, with how strongly each kind points there. */
export async function meaningLeads(known: Known, pointers: Pointer[], library: Library): Promise<Lead[]> {
  const byMeaning = groupBy([...pointers, ...(await toParents(pointers, library))], ({ seed }) => meaningOf(seed));
  return [...byMeaning.values()].flatMap((own) => leadOf(bestSeed(own, known), own));
}

/** The plain concepts that a verb may be a kind of. A pointer to "coat", which is COVER with paint, counts for COVER. */
export async function widerLeads(known: Known, pointers: Pointer[], library: Library): Promise<Lead[]> {
  const isPlain = ({ seed }: Pick<Pointer, "seed">): boolean => meaningOf(seed) === seed.concept;
  const kin = pointers
    .filter((pointer) => !isPlain(pointer))
    .map((pointer) => ({ ...pointer, tie: pointer.source === "model" ? "model: a kind of it" : "a kind of it" }));
  const toKinds = [...kin, ...(await precedentPointers(known, library))];
  const named = await library.seedsOf(
    toKinds.map(({ seed }) => inWords(seed.concept)),
    "V",
  );
  const toConcepts = toKinds.flatMap((pointer, at) => {
    const plain = (named[at] ?? []).find((seed) => seed.concept === pointer.seed.concept && isPlain({ seed }));
    return plain ? [{ ...pointer, seed: plain }] : [];
  });
  const leads = await meaningLeads(known, [...pointers.filter(isPlain), ...toConcepts], library);
  const kinds = groupBy(await library.kinds(), ({ concept }) => concept);
  return leads.map((lead) => {
    const own = kinds.get(lead.seed.concept) ?? [];
    return { ...lead, priors: { "number of narrower verbs": Math.log1p(own.length) } };
  });
}

/** The concepts that a new one might stand under: those of the nouns that are pointed to, and their parents. */
export async function parentLeads(known: Known, pointers: Pointer[], library: Library): Promise<Lead[]> {
  const all = uniqueBy([...pointers, ...(await byConceptName(known, library))], ({ seed, tie, strength }) =>
    [seed.concept, seed.word, tie, strength].join(),
  );
  const direct = all.map((pointer) => ({ ...pointer, concept: pointer.seed.concept }));
  const concepts = await asNouns(strongestConcepts([...direct, ...upwards(all)], MAX_PARENTS), library);
  return concepts.flatMap(({ seed, own }) => leadOf(seed, own));
}

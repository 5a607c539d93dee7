import { asEnglish } from "../../english/mending.js";
import { readPattern, wordsOf } from "../../english/pattern.js";
import { type Placed, placed } from "../candidate.js";
import type { Neighbourhood } from "../dictionary/neighbourhood.js";
import type { Method, Proposal, Seed, Tools, Work } from "../types.js";

export interface Wanted {
  seed: Seed;
  neighbourhood: Neighbourhood;
  /** Single verbs, in place of expressions. */
  single: boolean;
}

export type Source = (wanted: Wanted, tools: Tools) => Promise<Proposal[]>;

/** Whether to look for single verbs, for each kind of thing that is to be found. */
export const singlesFor = ({ category }: Seed, { find }: Method): boolean[] =>
  find === "both" && category === "V" ? [false, true] : [find === "synonyms"];

/** One proposal for each expression, with all its scores. The first source to name it says where its places are. */
export function pooled({ seed, given }: Pick<Work, "seed" | "given">, proposals: Proposal[]): Placed[] {
  const pool = new Map<string, Placed>();
  const beside = (given.beside ?? []).map((pattern) => ({ pattern, scores: {} }));
  for (const proposal of [...proposals, ...beside]) {
    const { pattern, problem } = placed(seed, proposal.pattern);
    if (seed.category === "V" && !("engineer" in proposal.scores) && !asEnglish(pattern)) continue;
    const words = wordsOf(pattern, seed.category);
    const known = pool.get(words);
    pool.set(words, { pattern, problem, ...known, scores: { ...proposal.scores, ...known?.scores } });
  }
  if (!given.only) for (const own of [seed.word, seed.pattern]) pool.delete(wordsOf(own, seed.category));
  return [...pool.values()];
}

/** A noun or an adjective gets its synonyms and its compounds together. */
export const isWanted = ({ category }: Seed, pattern: string, single: boolean): boolean =>
  category !== "V" || wordsOf(pattern).includes(" ") !== single;

export const engineersOwn = ({ category }: Seed, only: string): Proposal => ({
  pattern: readPattern(only, category),
  scores: { engineer: 1 },
});

export async function proposalsFrom(sources: Source[], work: Work, neighbourhood: Neighbourhood): Promise<Proposal[]> {
  const { seed, method, tools } = work;
  const proposals: Proposal[] = [];
  for (const single of singlesFor(seed, method))
    for (const source of sources) {
      const found = await source({ seed, neighbourhood, single }, tools);
      // The thesaurus knows "hand Y to X" for a single verb, although it has two words.
      proposals.push(
        ...found.filter(({ pattern, scores }) => "thesaurus" in scores || isWanted(seed, pattern, single)),
      );
    }
  return proposals;
}

import { readPattern, wordsOf } from "../../english/pattern.js";
import type { Neighbourhood } from "../seeds/neighbourhood.js";
import type { Method, Proposal, Seed, Source, Work } from "../types.js";

/** Whether to look for single verbs, for each kind of thing that is to be found. */
export const singlesFor = ({ category }: Seed, { find }: Method): boolean[] =>
  find === "both" && category === "V" ? [false, true] : [find === "synonyms"];

/** One proposal for each expression, with all its scores. The first source to name it says where its places are. */
export function pooled({ seed, given }: Pick<Work, "seed" | "given">, proposals: Proposal[]): Proposal[] {
  const pool = new Map<string, Proposal>();
  const beside = (given.beside ?? []).map((pattern) => ({ pattern, scores: {} }));
  for (const { pattern, scores } of [...proposals, ...beside]) {
    const words = wordsOf(pattern, seed.category);
    const known = pool.get(words);
    pool.set(words, { pattern: known?.pattern ?? pattern, scores: { ...scores, ...known?.scores } });
  }
  if (!given.only) pool.delete(wordsOf(seed.verb, seed.category));
  return [...pool.values()];
}

/** A noun or an adjective gets its synonyms and its compounds together. */
export const isWanted = ({ category }: Seed, pattern: string, single: boolean): boolean =>
  category !== "V" || wordsOf(pattern).includes(" ") !== single;

export const engineersOwn = ({ category }: Seed, only: string): Proposal => ({
  pattern: readPattern(only, category),
  scores: { engineer: 1 },
});

/** What some sources propose for a seed, or else the one expression that the engineer asked about. */
export async function propose(work: Work, neighbourhood: Neighbourhood, sources: Source[]): Promise<Proposal[]> {
  const { seed, method, tools, given } = work;
  if (given.only) return pooled(work, [engineersOwn(seed, given.only)]);
  const proposals: Proposal[] = [];
  for (const single of singlesFor(seed, method))
    for (const source of sources)
      proposals.push(
        ...(await source({ seed, neighbourhood, single }, tools)).filter(({ pattern }) =>
          isWanted(seed, pattern, single),
        ),
      );
  return pooled(work, proposals);
}

import { readPattern, wordsOf } from "../../english/pattern.js";
import type { Neighbourhood } from "../seeds/neighbourhood.js";
import type { Method, Proposal, Source, Work } from "../types.js";

/** Whether to look for single verbs, for each kind of thing that is to be found. */
export const singlesFor = ({ find }: Method): boolean[] => (find === "both" ? [false, true] : [find === "synonyms"]);

/** One proposal for each expression, with all its scores. The first source to name it says where its places are. */
export function pooled({ seed, given }: Pick<Work, "seed" | "given">, proposals: Proposal[]): Proposal[] {
  const pool = new Map<string, Proposal>();
  const beside = (given.beside ?? []).map((pattern) => ({ pattern, scores: {} }));
  for (const { pattern, scores } of [...proposals, ...beside]) {
    const known = pool.get(wordsOf(pattern));
    pool.set(wordsOf(pattern), { pattern: known?.pattern ?? pattern, scores: { ...scores, ...known?.scores } });
  }
  if (!given.only) pool.delete(wordsOf(seed.verb));
  return [...pool.values()];
}

export const isWanted = ({ pattern }: Proposal, single: boolean): boolean => wordsOf(pattern).includes(" ") !== single;

export const engineersOwn = (only: string): Proposal => ({ pattern: readPattern(only), scores: { engineer: 1 } });

/** What some sources propose for a seed, or else the one expression that the engineer asked about. */
export async function propose(work: Work, neighbourhood: Neighbourhood, sources: Source[]): Promise<Proposal[]> {
  const { seed, method, tools, given } = work;
  if (given.only) return pooled(work, [engineersOwn(given.only)]);
  const proposals: Proposal[] = [];
  for (const single of singlesFor(method))
    for (const source of sources)
      proposals.push(...(await source({ seed, neighbourhood, single }, tools)).filter((one) => isWanted(one, single)));
  return pooled(work, proposals);
}

import { bestFirst, finished } from "./candidate.js";
import { byNarrowing } from "./compositions/narrower.js";
import { byPaper } from "./compositions/paper.js";
import { byRanking } from "./compositions/ranked.js";
import { withoutModel } from "./compositions/unvalidated.js";
import type { Candidate, Given, Method, Outcome, Seed, Tools, Work } from "./types.js";

/** A way from a seed to its candidates, put together from sources, the ranker, sentences and validators. */
function compositionFor({ method, tools: { ask } }: Work): (work: Work) => Promise<Candidate[]> {
  if (method.find === "narrower") return byNarrowing;
  if (!ask) return withoutModel;
  return (work) => (method.strategy === "paper" ? byPaper : byRanking)(work, ask);
}

/** Steps 4 and 5 for one seed: propose, find sentences, validate, clone. It writes nothing. */
export async function learn(seed: Seed, method: Method, tools: Tools, given: Given = {}): Promise<Outcome> {
  const work = { seed, method, tools, given };
  const found = await compositionFor(work)(work);
  const candidates = await Promise.all(found.map((candidate) => finished(candidate, tools.library)));
  return { seed: seed.id, sentences: seed.sentences, generated: seed.generated, candidates: bestFirst(candidates) };
}

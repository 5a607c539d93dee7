import { bestFirst, finished } from "./candidate.js";
import { byNarrowing } from "./compositions/narrower.js";
import { byPaper } from "./compositions/paper.js";
import { byRanking } from "./compositions/ranked.js";
import { withoutModel } from "./compositions/unvalidated.js";
import { listedExample } from "./sentences/illustrate.js";
import type { Candidate, Given, Method, Outcome, Seed, Tools, Work } from "./types.js";

/** A way from a seed to its candidates, put together from sources, the ranker, sentences and validators. */
function compositionFor({ method, tools: { ask } }: Work): (work: Work) => Promise<Candidate[]> {
  if (method.find === "narrower") return byNarrowing;
  if (!ask) return withoutModel;
  return (work) => (method.strategy === "paper" ? byPaper : byRanking)(work, ask);
}

/** An entry that no sentence was judged for takes the dictionary's example, so that it is not approved without one. */
function withListedExample(seed: Seed, candidate: Candidate): Candidate {
  const { clone, status, verdicts } = candidate;
  const isUnjudged = ["worth-a-look", "not-validated"].includes(status) && verdicts.every(({ same }) => same === null);
  const [listed] = isUnjudged ? listedExample(seed, candidate) : [];
  return clone && listed ? { ...candidate, clone: { ...clone, EX: listed.sentence } } : candidate;
}

/** Steps 4 and 5 for one seed: propose, find sentences, validate, clone. It writes nothing. */
export async function learn(seed: Seed, method: Method, tools: Tools, given: Given = {}): Promise<Outcome> {
  const work = { seed, method, tools, given };
  const found = await compositionFor(work)(work);
  const cloned = await Promise.all(found.map((candidate) => finished(candidate, tools.library)));
  const candidates = cloned.map((candidate) => withListedExample(seed, candidate));
  return { seed: seed.id, sentences: seed.sentences, generated: seed.generated, candidates: bestFirst(candidates) };
}

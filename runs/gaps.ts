import type { Collocation, FrequentVerb } from "../corpus/collocations.js";
import { wordsOf } from "../english/pattern.js";
import type { Stores } from "./job.js";

/** Deliberate learning starts here: what the corpus uses often and the lexicon lacks. */
export async function findGaps(
  { corpus, lexicon }: Stores,
  limit: number,
): Promise<{ gaps: FrequentVerb[]; estimated: boolean }> {
  const { verbs, estimated } = await corpus.call("frequentVerbs");
  const gaps: FrequentVerb[] = [];
  for (const verb of verbs)
    if (gaps.length < limit && lexicon.ofExpression(wordsOf(verb.expression)).length === 0) gaps.push(verb);
  return { gaps, estimated };
}

/** What goes with a verb in the corpus, each with the senses that the lexicon has for it. */
export async function discover(
  { corpus, lexicon }: Stores,
  verb: string,
  source?: string,
): Promise<{ collocations: (Collocation & { senses: string[] })[]; estimated: boolean }> {
  const { collocations, estimated } = await corpus.call("collocations", verb, source);
  const senses = (expression: string): string[] => lexicon.ofExpression(wordsOf(expression)).map(({ id }) => id);
  return { estimated, collocations: collocations.map((it) => ({ ...it, senses: senses(it.expression) })) };
}

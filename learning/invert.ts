import { queryOf } from "../corpus/query.js";
import { finished } from "./candidate.js";
import { narrowerMeanings } from "./inverted/narrower.js";
import { nounMeanings } from "./inverted/new-concept.js";
import type { Known } from "./inverted/pointers.js";
import { knownOf } from "./inverted/rank.js";
import { hasSentence, type Inquiry } from "./inverted/readings.js";
import { LIKELY, sameMeanings } from "./inverted/same.js";
import type { Candidate, Outcome, Tools } from "./types.js";

export type { Inquiry };

export interface Inversion {
  /** Take a verb for a kind of some concept, and find what it adds. */
  narrower?: boolean;
}

/** The given sentence is the evidence, and becomes the example of a meaning that a model's answers speak for. */
function withSentence(candidate: Candidate, known: Known, hasModel: boolean): Candidate {
  const { word, sentence, category } = known;
  if (category !== "V" && !hasSentence(known)) return candidate;
  const score = hasModel ? candidate.score : null;
  const same = score === null ? null : score >= LIKELY || candidate.status === "worth-a-look";
  const spans = queryOf(word, category).decide(sentence)?.spans ?? [];
  return { ...candidate, verdicts: [{ sentence, spans, source: "the given sentence", lessons: [], same, score }] };
}

function whyNothing(
  { word, readings, paraphrases }: Known,
  candidates: Candidate[],
  hasModel: boolean,
): string | undefined {
  const [best] = candidates;
  if (best?.status === "accepted" || best?.status === "not-validated") return undefined;
  if (best?.status === "worth-a-look") return `No meaning of "${word}" is sure. The likeliest is under "Worth a look".`;
  if (best) return best.reason;
  if (readings.length > 0 || paraphrases.length > 0)
    return `The lexicon has none of the words that "${word}" is like or is a kind of. Add a sense for it yourself.`;
  const remedy = hasModel
    ? "Check its spelling, or give a sentence that shows its meaning."
    : "Try again with a model.";
  return `No dictionary has "${word}"${hasModel ? ", and the model gave no other word for it" : ""}. ${remedy}`;
}

function searchFor({ category }: Known, narrower: boolean): typeof sameMeanings {
  if (category === "N") return nounMeanings;
  return category === "V" && narrower ? narrowerMeanings : sameMeanings;
}

/** Inverted learning: from an unknown word to the known meaning that it has or is a kind of. The best comes first. */
export async function invert(inquiry: Inquiry, tools: Tools, inversion: Inversion = {}): Promise<Outcome> {
  const { narrower = false } = inversion;
  const { inverted: weights } = await tools.library.weights();
  const known = await knownOf(inquiry, tools);
  const found = await searchFor(known, narrower)(known, tools, weights);
  const candidates = await Promise.all(
    found.map((candidate) => finished(withSentence(candidate, known, !!tools.ask), tools.library)),
  );
  const reason = whyNothing(known, candidates, !!tools.ask);
  return { seed: inquiry.word, sentences: [inquiry.sentence], generated: [], candidates, reason };
}

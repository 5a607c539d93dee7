import { queryOf } from "../corpus/query.js";
import { findingOf } from "./build.js";
import { isForReview } from "./candidate.js";
import { hasSentence, type Inquiry, type Known } from "./inverted/inquiry.js";
import { nounMeanings } from "./inverted/new-concept.js";
import { knownOf } from "./inverted/rank.js";
import { LIKELY, sameMeanings, settled } from "./inverted/same.js";
import { styled } from "./inverted/styled.js";
import { narrowerMeanings } from "./narrower/meanings.js";
import type { Candidate, Finding, Outcome, Tools } from "./types.js";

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
  const verdict = { sentence, spans, source: "the given sentence", lessons: [], same, score };
  return { ...candidate, verdicts: [verdict], example: sentence };
}

function whyNothing(
  { word, senses, paraphrases }: Known,
  candidates: Finding[],
  hasModel: boolean,
): string | undefined {
  const [best] = candidates;
  if (best && isForReview(best)) return undefined;
  if (best?.status === "worth-a-look" && !best.moves)
    return `No meaning of "${word}" is sure. The likeliest is under "Worth a look".`;
  if (best) return best.reason;
  if (senses.length > 0 || paraphrases.length > 0)
    return `The lexicon has none of the words that "${word}" is like or is a kind of. Add a sense for it yourself.`;
  const remedy = hasModel
    ? "Check its spelling, or give a sentence that shows its meaning."
    : "Try again with a model.";
  return `No dictionary has "${word}"${hasModel ? ", and the model gave no other word for it" : ""}. ${remedy}`;
}

async function meaningsOf(known: Known, tools: Tools, { narrower }: Inversion): Promise<Candidate[]> {
  if (known.category === "N") return nounMeanings(known, tools);
  if (known.category === "ADJ" || !narrower) return sameMeanings(known, tools);
  return (await narrowerMeanings(known, tools)).map((candidate, rank) => settled(candidate, rank === 0, !!tools.ask));
}

/** Inverted learning: from an unknown word to the known meaning that it has or is a kind of. The best comes first. */
export async function invert(inquiry: Inquiry, tools: Tools, inversion: Inversion = {}): Promise<Outcome> {
  const known = await knownOf(inquiry, tools);
  const found = await meaningsOf(known, tools, inversion);
  const candidates = await Promise.all(
    found.map((candidate) => findingOf(styled(withSentence(candidate, known, !!tools.ask), tools), tools.library)),
  );
  const reason = whyNothing(known, candidates, !!tools.ask);
  return { seed: inquiry.word, sentences: [inquiry.sentence], generated: [], candidates, reason };
}

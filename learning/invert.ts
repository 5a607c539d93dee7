import { findingOf } from "./build.js";
import { isForReview } from "./candidate.js";
import { chooseMeanings } from "./inverted/choose.js";
import type { Inquiry, Known } from "./inverted/inquiry.js";
import { knownOf } from "./inverted/rank.js";
import { LIKELY, settled } from "./inverted/same.js";
import { styled } from "./inverted/styled.js";
import { examplesFor } from "./inverted/uses.js";
import { definitionOfMeaning } from "./inverted/wording.js";
import { narrowerMeanings } from "./narrower/meanings.js";
import type { Candidate, Finding, Outcome, Tools } from "./types.js";

export interface Inversion {
  /** Take a verb for a kind of some concept, and find what it adds. */
  narrower?: boolean;
}

/** The uses that suit a meaning are its evidence, and become its examples. */
async function withUses(candidate: Candidate, known: Known, { ask, library }: Tools): Promise<Candidate> {
  const uses = await examplesFor(`${known.word}: ${definitionOfMeaning(candidate)}`, known.uses, library);
  const score = ask ? candidate.score : null;
  const same = score === null ? null : score >= LIKELY || candidate.status === "worth-a-look";
  const verdicts = uses.map((use) => ({ ...use, lessons: [], same, score }));
  return { ...candidate, verdicts, uses: uses.map(({ sentence }) => sentence) };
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

async function meaningsOf(known: Known, tools: Tools, { narrower }: Inversion) {
  if (known.category !== "V" || !narrower) return chooseMeanings(known, tools);
  const candidates = await narrowerMeanings(known, tools);
  return { candidates: candidates.map((candidate) => ({ ...candidate, isOffered: true })), accept: LIKELY };
}

/** Inverted learning: from an unknown word to the meanings that it may have. The best comes first. */
export async function invert(inquiry: Inquiry, tools: Tools, inversion: Inversion = {}): Promise<Outcome> {
  const known = await knownOf(inquiry, tools);
  const { candidates: found, accept } = await meaningsOf(known, tools, inversion);
  const candidates = await Promise.all(
    found.map(async (candidate, rank) => {
      const shown = await withUses(settled(candidate, rank === 0, !!tools.ask, accept), known, tools);
      return findingOf(styled(shown, tools, accept), tools.library);
    }),
  );
  const sentences = known.uses.length ? known.uses.map(({ sentence }) => sentence) : [inquiry.sentence];
  return {
    seed: inquiry.word,
    sentences,
    generated: [],
    candidates,
    reason: whyNothing(known, candidates, !!tools.ask),
  };
}

// Inverted learning on a corpus's commonest gaps, against labels of the meanings that it offers.
import { z } from "zod";
import { shuffled, uniqueBy } from "../../common/collections.js";
import { CATEGORIES, isModifying } from "../../english/pattern.js";
import { NO_OFFER } from "../../experience/select.js";
import { isForReview } from "../../learning/candidate.js";
import { invert } from "../../learning/invert.js";
import { isUnlistedNoun } from "../../learning/inverted/define.js";
import type { Inquiry } from "../../learning/inverted/inquiry.js";
import { framesInWords } from "../../learning/inverted/wording.js";
import type { Derivation, Finding } from "../../learning/types.js";
import type { LearnedSense } from "../../lexicon/lab-sense.js";
import { parseSense } from "../../lexicon/sense.js";
import { findGaps, inquiryFor } from "../../runs/gaps.js";
import { type Stores, toolsFor } from "../../runs/job.js";
import type { RunSettings } from "../../runs/settings.js";
import { type Cost, measured, share } from "../measure.js";

export const gapLabelSchema = z.object({
  domain: z.string(),
  word: z.string(),
  category: z.enum(CATEGORIES),
  /** Its sentences, where it comes from no corpus. */
  uses: z.array(z.string()).optional(),
  /** Meanings by `labelOf`. */
  right: z.array(z.string()),
  wrong: z.array(z.string()),
  /** No offered meaning is right, and neither a concept, a parent nor one changed slot would make one so. */
  needsJson: z.boolean().optional(),
});
export type GapLabel = z.infer<typeof gapLabelSchema>;

const GLOSS_WORDS = 4;

/** A meaning's name among the labels. Where a reading gives the definition, its first words tell which. */
export function labelOf(derivation: Derivation, sense: LearnedSense): string {
  const { plain, concept } = parseSense(sense).meaning;
  const gloss = (sense.DEF ?? "").split(" ").slice(0, GLOSS_WORDS).join(" ");
  if (derivation.kind === "new concept") return `under ${derivation.concept.parent}: ${gloss}`;
  if (plain && !isModifying(sense.CAT)) return concept;
  return derivation.kind === "composed"
    ? `${framesInWords(derivation.meaning)}: ${gloss}`
    : `${derivation.kind} as ${sense.PROVENANCE.seed}`;
}

export interface LabelledGap {
  inquiry: Inquiry;
  label?: GapLabel;
}

/** So many of a corpus's commonest gaps are looked through for those that no dictionary has. */
const GAPS_SEARCHED = 5000;

/** The commonest gaps of the chosen corpora, or only the nouns that no dictionary has. */
export async function gapsToLabel(stores: Stores, count: number, onlyUnlisted: boolean): Promise<LabelledGap[]> {
  const { gaps } = await findGaps(stores, onlyUnlisted ? GAPS_SEARCHED : count);
  const wanted = gaps.filter(({ expression, category }) => !onlyUnlisted || isUnlistedNoun(expression, category));
  return wanted.slice(0, count).map((gap) => ({ inquiry: inquiryFor(gap) }));
}

/** Some labelled gaps, each with its own sentences or one from the chosen corpora. */
export function labelledGaps(stores: Stores, labels: GapLabel[]): Promise<LabelledGap[]> {
  return Promise.all(
    labels.map(async (label) => {
      const { word, category, uses: [sentence, ...alsoIn] = [] } = label;
      if (sentence) return { inquiry: { word, category, sentence, alsoIn }, label };
      const { hits } = await stores.corpus.call("search", word, { limit: 1, category });
      return { inquiry: { word, category, sentence: hits[0]?.sentence ?? word, fromCorpus: true }, label };
    }),
  );
}

/** What a labeller is shown: no score, and no rank. */
interface Unlabelled extends Pick<Inquiry, "word" | "category" | "sentence"> {
  uses: string[];
  meanings: { label: string; definition?: string | null; meaning: LearnedSense["SEM-STRUC"] }[];
}

function judge({ inquiry: { word, category, sentence }, label }: LabelledGap, candidates: Finding[], uses: string[]) {
  const offered = candidates.flatMap(({ derivation, offer }) =>
    offer
      ? { label: labelOf(derivation, offer.sense), definition: offer.sense.DEF, meaning: offer.sense["SEM-STRUC"] }
      : [],
  );
  const right = offered.map((meaning) => !!label?.right.includes(meaning.label));
  const fresh = offered.filter((meaning, at) => !right[at] && !label?.wrong.includes(meaning.label));
  const meanings = shuffled(
    uniqueBy(fresh, (meaning) => meaning.label).sort((a, b) => a.label.localeCompare(b.label)),
    word,
  );
  return {
    word,
    first: !!right[0],
    shown: right.includes(true),
    isAccepted: candidates.some(isForReview),
    needsJson: !right.includes(true) && !!label?.needsJson,
    unlabelled:
      meanings.length > 0 || !label ? [{ word, category, sentence, uses, meanings } satisfies Unlabelled] : [],
  };
}

export interface GapFigures extends Cost {
  gaps: number;
  first: ReturnType<typeof share>;
  shown: ReturnType<typeof share>;
  accepted: { count: number; right: number };
  needJson: number;
  /** These count as wrong. */
  unlabelled: Unlabelled[];
  predictions: { word: string; first: boolean; shown: boolean; isAccepted: boolean }[];
}

export async function evaluateGaps(stores: Stores, settings: RunSettings, gaps: LabelledGap[]): Promise<GapFigures> {
  const { results, cost } = await measured(stores, settings, gaps, async (gap, performer, order) => {
    const tools = await toolsFor(performer, `eval ${gap.inquiry.word}`, NO_OFFER, undefined, order);
    const { candidates, sentences } = await invert(gap.inquiry, tools);
    return judge(gap, candidates, sentences);
  });
  const accepted = results.filter(({ isAccepted }) => isAccepted);
  return {
    ...cost,
    gaps: gaps.length,
    first: share(results.map(({ first }) => first)),
    shown: share(results.map(({ shown }) => shown)),
    accepted: { count: accepted.length, right: accepted.filter(({ first }) => first).length },
    needJson: results.filter(({ needsJson }) => needsJson).length,
    unlabelled: results.flatMap(({ unlabelled }) => unlabelled),
    predictions: results.map(({ word, first, shown, isAccepted }) => ({ word, first, shown, isAccepted })),
  };
}

// The one validator of sentences, whoever wrote them and on whichever path.
import { UserError } from "../../common/errors.js";
import type { Attestation } from "../../corpus/types.js";
import { mweOf } from "../../english/pattern.js";
import type { Experience } from "../../experience/types.js";
import type { Request } from "../../models/model.js";
import { definePrompt } from "../../models/prompt.js";
import { askAndRead, readOdds } from "../../models/read.js";
import { type Opening, openingFor, type Turn } from "../conversation.js";
import { bounded, type Features, probability, type Scorer, weigh, weightsFor } from "../scorer.js";
import { rivalFeatures } from "../sentences/rivals.js";
import { around } from "../sentences/window.js";
import type { Shown, Tools, Verdict } from "../types.js";
import { JUDGE, judgePatterns } from "./judge.js";

type Asked = Pick<Experience, "precedents"> & { sentence: string; mwe: string; word: string; brief: string };
/** Its card is in the system message. Next to the question, a small model mistakes the seed's sentences for the one to judge. */
const VALIDATE = definePrompt<Opening & Asked>("learning/prompts/validate");

export const SENTENCE: Scorer = { name: "sentence", prompts: [VALIDATE, JUDGE], unfitted: { "in the sentence": 1 } };

/** Further evidence is sought only for a verdict that is nearer to even than this. */
const IN_DOUBT = 1;

const BRIEF_WORDS = 14;

/** The question repeats the start of the definition, since a small model attends most to what it has just read. */
const briefly = (definition: string): string =>
  definition.replace(/;.*/s, "").split(" ").slice(0, BRIEF_WORDS).join(" ");

/** Does a pattern mean what a seed means? */
export interface Question {
  seed: Shown;
  pattern: string;
  earlier?: Turn[];
}

/**
 * What speaks for a sentence's having the seed's meaning, or undefined where an answer could not be read. With
 * `isWanted`, a kind of evidence is gathered only if that says so, given the evidence so far.
 */
export async function sentenceFeatures(
  { seed, pattern, earlier }: Question,
  found: Attestation,
  { ask, judge, experience, library }: Tools,
  isWanted: (kind: "out of context" | "rival senses", soFar: Features) => boolean = () => true,
): Promise<Features | undefined> {
  if (!ask) throw new UserError("Judging sentences needs a model. Choose one other than none.");
  const mwe = mweOf(pattern, seed.category);
  const messages = VALIDATE.render({
    ...openingFor(seed, experience, earlier),
    precedents: experience.precedents,
    sentence: around(found.sentence, mwe, seed.category),
    mwe,
    word: seed.word,
    brief: briefly(seed.definition || seed.hint),
  });
  const request: Request = {
    step: "validate",
    prompt: VALIDATE.name,
    messages,
    maxTokens: 4,
    temperature: 0,
    yesNo: true,
  };
  const { value: odds } = await askAndRead(ask, request, readOdds);
  if (odds === undefined) return undefined;
  const features: Features = { bias: 1, "in the sentence": bounded(odds) };
  // The model likes some pairs in any sentence. Taking that out leaves what this sentence adds.
  if (isWanted("out of context", features)) {
    const [liking] = await judgePatterns(openingFor(seed, experience), [pattern], ask, judge);
    if (liking === undefined) return undefined;
    features["out of context"] = bounded(liking);
  }
  return isWanted("rival senses", features)
    ? { ...features, ...(await rivalFeatures({ seed, pattern }, found, library)) }
    : features;
}

export async function validate(question: Question, found: Attestation, tools: Tools): Promise<Verdict> {
  const weights = weightsFor(SENTENCE, await tools.judge.identity(), await tools.library.fits());
  const isFitted = weights !== SENTENCE.unfitted;
  const features = await sentenceFeatures(question, found, tools, (kind, soFar) => {
    return isFitted && (kind === "out of context" || Math.abs(weigh(weights, soFar)) < IN_DOUBT);
  });
  const odds = features && weigh(weights, features);
  const lessons = tools.experience.lessons.map(({ id }) => id);
  return {
    ...found,
    lessons,
    same: odds === undefined ? null : odds > 0,
    score: odds === undefined ? null : probability(odds),
  };
}

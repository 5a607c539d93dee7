// The one validator of sentences, whoever wrote them and on whichever path.
import { UserError } from "../../common/errors.js";
import type { Attestation } from "../../corpus/types.js";
import { mweOf } from "../../english/pattern.js";
import type { Experience } from "../../experience/types.js";
import type { Request } from "../../models/model.js";
import { definePrompt, type Prompt } from "../../models/prompt.js";
import { type Ask, askAndRead, readOdds } from "../../models/read.js";
import { type Opening, openingFor, type Turn } from "../conversation.js";
import { bounded, type Features, probability, type Scorer, weigh, weightsFor } from "../scorer.js";
import { rivalFeatures } from "../sentences/rivals.js";
import { around } from "../sentences/window.js";
import type { Shown, Tools, Verdict } from "../types.js";

type Pair = { mwe: string; word: string; brief: string };
type Asked = Pair & Pick<Experience, "precedents"> & { sentence: string };
/** Its card is in the system message. Next to the question, a small model mistakes the seed's sentences for the one to judge. */
const VALIDATE = definePrompt<Opening & Asked>("learning/prompts/validate");
/** The same question with no sentence at all, the seed's included. */
const LIKING = definePrompt<Pair>("learning/prompts/liking");

export const SENTENCE: Scorer = { name: "sentence", prompts: [VALIDATE, LIKING], unfitted: { "in the sentence": 1 } };

/** Each further kind of evidence is sought only for a verdict that is nearer to even than this. */
const IN_DOUBT = { "out of context": 1.2, "rival senses": 0.5 };

const BRIEF_WORDS = 14;

/** The question repeats the start of the definition, since a small model attends most to what it has just read. */
const briefly = (definition: string): string =>
  definition.replace(/;.*/s, "").split(" ").slice(0, BRIEF_WORDS).join(" ");

async function askOdds<Values>(ask: Ask, prompt: Prompt<Values>, values: Values): Promise<number | undefined> {
  const messages = prompt.render(values);
  const request: Request = {
    step: "validate",
    prompt: prompt.name,
    messages,
    maxTokens: 4,
    temperature: 0,
    yesNo: true,
  };
  return (await askAndRead(ask, request, readOdds)).value;
}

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
  { ask, experience, library }: Tools,
  isWanted: (kind: keyof typeof IN_DOUBT, soFar: Features) => boolean = () => true,
): Promise<Features | undefined> {
  if (!ask) throw new UserError("Judging sentences needs a model. Choose one other than none.");
  const pair = { mwe: mweOf(pattern, seed.category), word: seed.word, brief: briefly(seed.definition || seed.hint) };
  const odds = await askOdds(ask, VALIDATE, {
    ...openingFor(seed, experience, earlier),
    ...pair,
    precedents: experience.precedents,
    sentence: around(found.sentence, pair.mwe, seed.category),
  });
  if (odds === undefined) return undefined;
  const features: Features = { bias: 1, "in the sentence": bounded(odds) };
  // The model likes some pairs in any sentence. Taking that out leaves what this sentence adds.
  if (isWanted("out of context", features)) {
    const liking = await askOdds(ask, LIKING, pair);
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
    return isFitted && Math.abs(weigh(weights, soFar)) < IN_DOUBT[kind];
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

// The one validator of sentences, whoever wrote them and on whichever path.
import { mean } from "../../common/collections.js";
import { UserError } from "../../common/errors.js";
import type { Attestation } from "../../corpus/types.js";
import { mweOf } from "../../english/pattern.js";
import { precedentLines } from "../../experience/select.js";
import type { Request } from "../../models/model.js";
import { definePrompt } from "../../models/prompt.js";
import { askAndRead, readOdds } from "../../models/read.js";
import { bounded, type Features, probability, type Scorer, weigh, weightsFor } from "../../models/scorer.js";
import { type Opening, openingFor, type Turn } from "../conversation.js";
import { rivalFeatures } from "../sentences/rivals.js";
import { isBorrowed } from "../sentences/showing.js";
import { type Sought, sensesOf } from "../sentences/sought.js";
import { around } from "../sentences/window.js";
import type { Tools, Verdict } from "../types.js";

type Asked = { mwe: string; word: string; brief: string; precedents: string[]; sentence: string };
export const VALIDATE = definePrompt<Opening & Asked>("learning/prompts/validate");

export const SENTENCE: Scorer = { name: "sentence", prompts: [VALIDATE], unfitted: { "in the sentence": 1 } };

/** Each further kind of evidence is sought only for a verdict that is nearer to even than this. */
const IN_DOUBT = { "rival senses": 1, "listed examples": 0.7 };

const BRIEF_WORDS = 14;

/** The question repeats the start of the definition, since a small model attends most to what it has just read. */
const briefly = (definition: string): string =>
  definition.replace(/;.*/s, "").split(" ").slice(0, BRIEF_WORDS).join(" ");

/** Does a pattern mean what a seed means? */
export interface Question extends Sought {
  earlier?: Turn[];
}

/** The model's log-odds of "yes" for one sentence. */
async function oddsIn(
  sentence: string,
  { seed, pattern, earlier }: Question,
  tools: Tools,
): Promise<number | undefined> {
  const { ask, experience, judge } = tools;
  if (!ask) throw new UserError("Judging sentences needs a model. Choose one other than none.");
  const mwe = mweOf(pattern, seed.category);
  const brief = briefly(seed.definition || seed.hint);
  const opening = openingFor(seed, experience, earlier);
  const messages = VALIDATE.render({
    ...opening,
    // The card would take the embedded model longer to read than the question, so it gets one only for want of a definition.
    card: judge.embedded && brief ? "" : opening.card,
    precedents: precedentLines(experience),
    sentence: around(sentence, mwe, seed.category),
    mwe,
    word: seed.word,
    brief,
  });
  const request: Request = {
    step: "validate",
    prompt: VALIDATE.name,
    messages,
    maxTokens: 4,
    temperature: 0,
    yesNo: true,
  };
  return (await askAndRead(ask, request, readOdds)).value;
}

/**
 * What speaks for a sentence's having the seed's meaning, or undefined where the model's answer could not be read. With
 * `isWanted`, a kind of evidence is gathered only if that says so, given the evidence so far.
 */
export async function sentenceFeatures(
  question: Question,
  found: Attestation,
  tools: Tools,
  isWanted: (kind: keyof typeof IN_DOUBT, soFar: Features) => boolean = () => true,
): Promise<Features | undefined> {
  const odds = await oddsIn(found.sentence, question, tools);
  if (odds === undefined) return undefined;
  const first = { bias: 1, "in the sentence": bounded(odds) };
  // All further evidence compares it with the dictionary's and the seed's sentences, which one of those would pass.
  if (isBorrowed(found) || !isWanted("rival senses", first)) return first;

  const senses = await sensesOf(question, tools.library);
  const features = { ...first, ...(await rivalFeatures(question, senses, found, tools.library)) };
  if (!isWanted("listed examples", features)) return features;

  // The model likes some pairs in any sentence. Its odds for the dictionary's examples show how much.
  const examples = [senses.own, senses.firstOther].flatMap((sense) => sense?.example ?? []);
  const answers = await Promise.all(examples.map((example) => oddsIn(example, question, tools)));
  const usual = answers.filter((answer) => answer !== undefined);
  return { ...features, "over the listed examples": usual.length ? bounded(odds - mean(usual)) : 0 };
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
    answer: features?.["in the sentence"],
    same: odds === undefined ? null : odds > 0,
    score: odds === undefined ? null : probability(odds),
  };
}

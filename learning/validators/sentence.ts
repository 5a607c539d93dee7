import { digest } from "../../common/collections.js";
import { UserError } from "../../common/errors.js";
import type { Experience, Meaning } from "../../experience/types.js";
import type { Reply } from "../../models/model.js";
import { definePrompt, type Prompt } from "../../models/prompt.js";
import { type Ask, askAndRead, readOdds } from "../../models/read.js";
import type { SentenceWeights } from "../fitted.js";
import { probability } from "../ranking/weights.js";
import { around, WINDOW } from "../sentences/window.js";
import type { Judgement, Method, Tools } from "../types.js";
import { calibrationOf } from "./calibration.js";
import { judgeInChain } from "./chain.js";

/** A meaning in few words: the first clause of its definition, and its shortest sentence. */
interface Brief {
  seed: Meaning;
  definition: string;
  example: string;
}

const OUT_OF_CONTEXT = definePrompt<Brief & { mwe: string }>("learning/prompts/screen");
const IN_SENTENCE = definePrompt<Brief & { mwe: string; sentence: string; experience: Experience }>(
  "learning/prompts/validate",
);
const GLOSS = definePrompt<{ mwe: string; sentence: string }>("learning/prompts/gloss");
const COMPARE = definePrompt<Brief & { gloss: string }>("learning/prompts/compare");

/** The wording of all four questions, which a calibration is fitted on. */
export const questionsVersion = (): string =>
  digest([OUT_OF_CONTEXT, IN_SENTENCE, GLOSS, COMPARE].map((prompt) => prompt.version())).slice(0, 12);

function briefly(seed: Meaning): Brief {
  const [shortest = ""] = seed.sentences.toSorted((a, b) => a.length - b.length);
  return {
    seed,
    definition: seed.definition.replace(/;.*/s, ""),
    example: shortest.split(" ").slice(0, WINDOW).join(" "),
  };
}

async function askOdds<Values>(ask: Ask, prompt: Prompt<Values>, values: Values): Promise<number | undefined> {
  const messages = prompt.render(values);
  const request = {
    step: "validate" as const,
    prompt: prompt.name,
    messages,
    maxTokens: 4,
    temperature: 0,
    yesNo: true,
  };
  return (await askAndRead(ask, request, readOdds)).value;
}

/** The model's log-odds that the expression can have the seed's meaning at all. */
export const oddsOutOfContext = (seed: Meaning, mwe: string, ask: Ask): Promise<number | undefined> =>
  askOdds(ask, OUT_OF_CONTEXT, { ...briefly(seed), mwe });

/** The model's log-odds that the expression has the seed's meaning in one sentence. */
export const oddsInSentence = (
  seed: Meaning,
  mwe: string,
  sentence: string,
  ask: Ask,
  experience: Experience,
): Promise<number | undefined> =>
  askOdds(ask, IN_SENTENCE, { ...briefly(seed), experience, mwe, sentence: around(sentence, mwe) });

const readGloss = ({ text }: Reply): string | undefined =>
  text
    .replace(/\n.*/s, "")
    .trim()
    .replace(/(\.|,| or| to)+$/, "") || undefined;

/** The model says what the expression means in the sentence, and then how near that is to the seed's meaning. */
export async function oddsByGloss(
  seed: Meaning,
  mwe: string,
  sentence: string,
  ask: Ask,
): Promise<{ gloss: string; odds: number } | undefined> {
  const messages = GLOSS.render({ mwe, sentence: around(sentence, mwe) });
  const { value: gloss } = await askAndRead(
    ask,
    { step: "validate", prompt: GLOSS.name, messages, maxTokens: 7, temperature: 0 },
    readGloss,
  );
  const odds = gloss ? await askOdds(ask, COMPARE, { ...briefly(seed), gloss }) : undefined;
  return gloss && odds !== undefined ? { gloss, odds } : undefined;
}

const judged = (odds: number): Judgement => ({ same: odds > 0, score: probability(odds) });
const UNREADABLE: Judgement = { same: null, score: null };

/** The way to judge sentences for one seed and expression, with the model's calibration. */
export async function sentenceJudge(
  seed: Meaning,
  mwe: string,
  ask: Ask,
  { judge, experience, library }: Tools,
): Promise<(sentence: string) => Promise<Judgement>> {
  const { calibrations } = await library.weights();
  const { sentence: plain, doubt } = calibrationOf(calibrations, {
    identity: await judge.identity(),
    prompt: questionsVersion(),
    withLessons: experience.lessons.length > 0,
  });
  const outOfContext = plain.outOfContext ? await oddsOutOfContext(seed, mwe, ask) : 0;
  return async (sentence) => {
    const odds = await oddsInSentence(seed, mwe, sentence, ask, experience);
    if (odds === undefined || outOfContext === undefined) return UNREADABLE;
    const weighed = (weights: SentenceWeights): number =>
      weights.inSentence * odds + weights.outOfContext * outOfContext + weights.bias;
    const second = doubt && Math.abs(weighed(plain)) < doubt.within && (await oddsByGloss(seed, mwe, sentence, ask));
    return second
      ? { ...judged(weighed(doubt) + doubt.gloss * second.odds), gloss: second.gloss }
      : judged(weighed(plain));
  };
}

/** A verdict on each of some given sentences. */
export async function judgeSentences(
  seed: Meaning,
  mwe: string,
  sentences: string[],
  strategy: Method["strategy"],
  tools: Tools,
): Promise<Judgement[]> {
  if (!tools.ask) throw new UserError("Judging sentences needs a model. Choose one other than none.");
  if (strategy === "paper") return judgeInChain(seed, mwe, sentences, mwe, tools.ask);
  return Promise.all(sentences.map(await sentenceJudge(seed, mwe, tools.ask, tools)));
}

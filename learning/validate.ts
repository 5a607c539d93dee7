import { queryOf } from "../corpus/query.js";
import { verbIndex } from "../english/synsets.js";
import type { Meaning } from "../experience/types.js";
import type { Reply, Request } from "../models/model.js";
import { type Ask, askAndRead, type Reading, readOdds } from "../models/read.js";
import { calibrationOf, probability } from "./calibration.js";
import { render } from "./prompts/render.js";
import { readChosen } from "./replies.js";
import type { Judgement, Method, Tools } from "./types.js";

/** Words far from the expression cost time and tell little. */
const WINDOW = 22;
const WORDS_BEFORE = 10;

export function around(sentence: string, mwe: string): string {
  const words = sentence.split(" ");
  const start =
    words.length > WINDOW
      ? (queryOf(mwe).decide(sentence) ?? queryOf(mwe.split(" ")[0]).decide(sentence))?.spans[0][0]
      : undefined;
  if (start === undefined) return sentence;
  const from = Math.max(
    0,
    Math.min(sentence.slice(0, start).split(" ").length - 1 - WORDS_BEFORE, words.length - WINDOW),
  );
  return [
    ...(from ? ["..."] : []),
    ...words.slice(from, from + WINDOW),
    ...(from + WINDOW < words.length ? ["..."] : []),
  ].join(" ");
}

function askOdds(prompt: string, seed: Meaning, values: object, { ask, experience }: Tools): Promise<Reading<number>> {
  const example = seed.sentences
    .toSorted((a, b) => a.length - b.length)[0]
    ?.split(" ")
    .slice(0, WINDOW)
    .join(" ");
  const messages = render(prompt, { seed, experience, example, definition: seed.definition.split(";")[0], ...values });
  return askAndRead(
    ask as Ask,
    { step: "validate", prompt, messages, maxTokens: 4, temperature: 0, yesNo: true },
    readOdds,
  );
}

export interface Screening {
  odds: number;
  /** The probability that the expression can have the seed's meaning at all. */
  plausibility: number;
}

/** One short question before any sentence is written or fetched. Most wrong candidates end here. It is asked without experience, since lessons move its odds away from the threshold. */
export async function screen(seed: Meaning, mwe: string, tools: Tools): Promise<Screening | { problem: string }> {
  const reading = await askOdds("screen", seed, { mwe }, tools);
  if (reading.value === undefined) return reading as { problem: string };
  const { threshold, slope } = calibrationOf(tools).screen;
  return { odds: reading.value, plausibility: probability(slope * (reading.value - threshold)) };
}

/** Clearly below even: a doubtful expression is the engineer's to judge. */
const INVENTED_ODDS = -2;

/** Models make expressions up, such as "review into", and then find that they mean the right thing. */
export async function isInvented(seed: Meaning, mwe: string, tools: Tools): Promise<boolean> {
  if (verbIndex().has(mwe)) return false;
  return ((await askOdds("established", seed, { mwe }, tools)).value ?? 0) < INVENTED_ODDS;
}

const readGloss = ({ text }: Reply): string | undefined =>
  text
    .split("\n")[0]
    .trim()
    .replace(/(\.|,| or| to)+$/, "") || undefined;

const judged = (odds: number): Judgement => ({ same: odds > 0, score: probability(odds) });
const UNREADABLE: Judgement = { same: null, score: null };

/** The log-odds that the expression has the seed's meaning in one sentence. */
export async function oddsInSentence(
  seed: Meaning,
  mwe: string,
  sentence: string,
  tools: Tools,
): Promise<number | undefined> {
  return (await askOdds("validate", seed, { mwe, sentence: around(sentence, mwe) }, tools)).value;
}

export async function judgeSentence(
  seed: Meaning,
  mwe: string,
  sentence: string,
  screening: Pick<Screening, "odds">,
  tools: Tools,
): Promise<Judgement> {
  const { sentence: first, doubt } = calibrationOf(tools);
  const odds = await oddsInSentence(seed, mwe, sentence, tools);
  if (odds === undefined) return UNREADABLE;
  const weighed = (weights: typeof first): number =>
    weights.inSentence * odds + weights.outOfContext * screening.odds + weights.bias;
  if (!doubt || Math.abs(weighed(first)) >= doubt.within) return judged(weighed(first));

  const messages = render("gloss", { mwe, sentence: around(sentence, mwe) });
  const { value: gloss } = await askAndRead(
    tools.ask as Ask,
    { step: "validate", prompt: "gloss", messages, maxTokens: 7, temperature: 0 },
    readGloss,
  );
  const likeness = gloss ? (await askOdds("compare", seed, { gloss }, tools)).value : undefined;
  return likeness === undefined
    ? judged(weighed(first))
    : { ...judged(weighed(doubt) + doubt.gloss * likeness), gloss };
}

/** The paper's validation: the whole conversation so far, and the model repeats the sentences that it accepts. */
export async function judgeInChain(
  seed: Meaning,
  mwe: string,
  sentences: string[],
  proposed: string,
  ask: Ask,
): Promise<Judgement[]> {
  const messages = render("paper-validate", { seed, mwe, sentences, proposed });
  const maxTokens = 40 + Math.ceil(sentences.join("").length / 3);
  const request: Request = { step: "validate", prompt: "paper", messages, maxTokens, temperature: 0 };
  const { value: chosen } = await askAndRead(ask, request, (reply) => readChosen(reply, sentences));
  return sentences.map((_, index) => (chosen ? { same: chosen[index], score: Number(chosen[index]) } : UNREADABLE));
}

/** A verdict on each of some given sentences. */
export async function judgeSentences(
  seed: Meaning,
  mwe: string,
  sentences: string[],
  strategy: Method["strategy"],
  tools: Tools,
): Promise<Judgement[]> {
  if (strategy === "paper") return judgeInChain(seed, mwe, sentences, mwe, tools.ask as Ask);
  const screening = calibrationOf(tools).sentence.outOfContext ? await screen(seed, mwe, tools) : { odds: 0 };
  return Promise.all(
    sentences.map((sentence) =>
      "problem" in screening ? UNREADABLE : judgeSentence(seed, mwe, sentence, screening, tools),
    ),
  );
}

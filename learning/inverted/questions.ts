import { type Category, mweOf, wordsOf } from "../../english/pattern.js";
import { precedentLines } from "../../experience/select.js";
import type { Experience } from "../../experience/types.js";
import { definePrompt, type Prompt } from "../../models/prompt.js";
import { type Ask, askAndRead } from "../../models/read.js";
import { categoryFlags } from "../categories.js";
import { readExpressions } from "../replies.js";
import { around } from "../sentences/window.js";
import type { Candidate, Judge, Seed, Tools } from "../types.js";
import { type Listed, oddsOfItems } from "../validators/items.js";
import { hasSentence, type Inquiry, type Known } from "./inquiry.js";
import { definitionOfMeaning, derivationInWords } from "./wording.js";

/** A word as a prompt shows it. The flag of its category is set. */
type ShownWord = { word: string; sentence: string } & Record<Category, boolean>;
type Glossed = { word: string; gloss: string };

const PARAPHRASE = definePrompt<ShownWord>("learning/prompts/paraphrase");
const CHOOSE = definePrompt<ShownWord & Listed>("learning/prompts/choose");
const ADDITION = definePrompt<Glossed & Listed>("learning/prompts/addition");
const CHOOSE_MEANING = definePrompt<{ word: string; sentences: string[] } & Listed>("learning/prompts/choose-meaning");

/** The embedded model writes slowly, so it is stopped after three or four words. */
const PARAPHRASE_TOKENS = { embedded: 8, endpoint: 22 };
const DEFINITION_WORDS = 7;
/** It reads slowly too, so it is shown less. */
const SHOWN = { embedded: { uses: 2, words: 8 }, endpoint: { uses: 8, words: 30 } };

/** The questions that a model's weights are fitted on. */
export const QUESTIONS = [PARAPHRASE, CHOOSE, ADDITION];
export const LAST_QUESTION = CHOOSE_MEANING;

function shown(inquiry: Inquiry): ShownWord {
  const { word, sentence, category } = inquiry;
  const context = category === "V" || hasSentence(inquiry) ? around(sentence, word, category) : "";
  return { word: mweOf(word, category), sentence: context, ...categoryFlags(category) };
}

/** The first of a word's uses, each cut to the words around it. */
export function sentencesShown(
  { word, category, uses }: Pick<Known, "word" | "category" | "uses">,
  { embedded }: Judge,
): string[] {
  const count = SHOWN[embedded ? "embedded" : "endpoint"].uses;
  return uses.slice(0, count).map(({ sentence }) => around(sentence, word, category));
}

/** The words that the model would put in the word's place, best first. */
export async function paraphrasesOf(inquiry: Inquiry, ask: Ask, { embedded }: Judge): Promise<string[]> {
  const request = {
    step: "propose" as const,
    prompt: PARAPHRASE.name,
    messages: PARAPHRASE.render(shown(inquiry)),
    maxTokens: PARAPHRASE_TOKENS[embedded ? "embedded" : "endpoint"],
    temperature: 0,
    list: "names" as const,
  };
  const { value = [] } = await askAndRead(ask, request, (reply) => readExpressions(reply, inquiry.category));
  return value.map((pattern) => wordsOf(pattern, inquiry.category));
}

/** A meaning as one short item: "polish, make smooth and shiny". */
function itemFor({ word, definition, hint, example }: Seed, length = DEFINITION_WORDS): string {
  const text = definition || hint || (example && `as in ${example}`);
  const [clause = ""] = text.replace(/^(to |\([^)]*\) )/i, "").split(/[;(]| - /);
  const words = clause.replace(/[":]/g, "").trim().split(" ").slice(0, length);
  return [word, words.join(" ")].filter(Boolean).join(", ");
}

/** A prompt with the lessons and precedents at the end of its system message. Without any, it is the prompt itself. */
function advised<Values>(prompt: Prompt<Values>, experience: Experience): Prompt<Values> {
  const advice = [...experience.lessons.map(({ text }) => `- ${text}`), ...precedentLines(experience)];
  const render = (values: Values) =>
    prompt
      .render(values)
      .map((turn) => (turn.role === "system" ? { ...turn, content: [turn.content, ...advice].join("\n") } : turn));
  return { ...prompt, render };
}

/** The log-odds that the word has each seed's meaning in its sentence, or undefined where no answer could be read. */
export function judgeMeanings(
  inquiry: Inquiry,
  seeds: Seed[],
  ask: Ask,
  { judge, experience }: Tools,
): Promise<(number | undefined)[]> {
  return oddsOfItems(
    advised(CHOOSE, experience),
    shown(inquiry),
    seeds.map((seed) => itemFor(seed)),
    ask,
    judge,
  );
}

/** The log-odds that each meaning, however it is derived, is the word's in its uses. */
export function judgeChoices(
  known: Known,
  choices: Pick<Candidate, "seed" | "derivation">[],
  ask: Ask,
  { judge, experience }: Tools,
): Promise<(number | undefined)[]> {
  const shown = SHOWN[judge.embedded ? "embedded" : "endpoint"];
  const items = choices.map((choice) =>
    itemFor({ ...choice.seed, word: derivationInWords(choice), definition: definitionOfMeaning(choice) }, shown.words),
  );
  return oddsOfItems(
    advised(CHOOSE_MEANING, experience),
    { word: mweOf(known.word, known.category), sentences: sentencesShown(known, judge) },
    items,
    ask,
    judge,
  );
}

/** The log-odds that each phrase, such as "eat with high rapidity", tells what a verb adds to a wider one. */
export function judgeAdditions(
  verb: Glossed,
  items: string[],
  ask: Ask,
  { judge, experience }: Tools,
): Promise<(number | undefined)[]> {
  return oddsOfItems(advised(ADDITION, experience), verb, items, ask, judge);
}

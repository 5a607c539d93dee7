import { unique } from "../common/collections.js";
import { lemmaOf } from "../english/inflect.js";
import { mweOf, OBJECT, tokensOf, verbOf, wordsOf } from "../english/pattern.js";
import { synsetsOfVerb, verbIndex } from "../english/synsets.js";
import { frequency } from "../english/usage.js";
import { ADVERB_PARTICLES, PARTICLES, PREPOSITIONS, PRONOUNS } from "../english/words.js";
import { ModelError, type Request } from "../models/model.js";
import { type Ask, askAndRead } from "../models/read.js";
import { wordnetHints } from "./hints.js";
import { render } from "./prompts/render.js";
import { readExpressions } from "./replies.js";
import type { Method, Proposal, Seed, Source, Tools } from "./types.js";

const FROM_MODEL = 10;
const FROM_WORDNET = 6;
const FROM_CORPUS = 2;

/** "took it on" is "take X on", and "lose your temper" is "lose one's temper". */
export function normalize(written: string): string {
  const [head, ...rest] = tokensOf(written);
  const verb = verbIndex().has(head) ? head : (lemmaOf(head) ?? head);
  const general = rest.map((word) =>
    /^(it|him|them)$/.test(word) ? OBJECT : /^(my|your|his|their)$/.test(word) ? "one's" : word,
  );
  const pattern = [verb, ...general].filter((word, at, all) => word !== OBJECT || all.indexOf(OBJECT) === at);
  return pattern.join(" ");
}

async function fromModel(
  seed: Seed,
  strategy: Method["strategy"],
  single: boolean,
  ask: Ask,
): Promise<{ patterns: string[]; text: string }> {
  // One generated sentence shows the roles. More of them only repeat it, or the ontology's faults.
  const sentences = seed.sentences.filter((sentence) => seed.generated.indexOf(sentence) <= 0);
  const request: Request =
    strategy === "paper"
      ? {
          step: "propose",
          prompt: "paper",
          messages: render("paper-propose", { seed, single }),
          maxTokens: 100,
          temperature: 0,
        }
      : {
          step: "propose",
          prompt: "propose",
          messages: render("propose", { seed, sentences, single }),
          maxTokens: 48,
          temperature: 0,
          list: single ? "words" : "phrases",
        };
  const reading = await askAndRead(ask, request, readExpressions);
  if ("problem" in reading)
    throw new ModelError(
      `No proposals: unreadable. ${reading.problem} Retry this seed, or use another model.`,
      "request",
    );
  return { patterns: reading.value.map(normalize), text: reading.text };
}

/** Candidates from the model, WordNet and the corpus, and the model's reply for the steps that carry it on. */
export async function propose(
  seed: Seed,
  { strategy, find }: Method,
  { ask, library }: Tools,
): Promise<{ proposals: Proposal[]; reply: string }> {
  const proposals = new Map<string, Proposal>();
  let reply = "";
  const hints = strategy === "paper" && ask ? [] : wordnetHints(seed);
  for (const single of find === "both" ? [false, true] : [find === "synonyms"]) {
    const add = (patterns: string[], source: Source, limit: number): void => {
      const fitting = patterns.filter(
        (pattern) => wordsOf(pattern).includes(" ") !== single && wordsOf(pattern) !== wordsOf(seed.verb),
      );
      for (const pattern of fitting.slice(0, limit)) {
        const known = proposals.get(wordsOf(pattern));
        proposals.set(wordsOf(pattern), {
          pattern: known?.pattern ?? pattern,
          sources: unique([...(known?.sources ?? []), source]),
        });
      }
    };
    const answer = ask && (await fromModel(seed, strategy, single, ask));
    reply += answer?.text ?? "";
    add(answer?.patterns ?? [], "model", FROM_MODEL);
    add(hints, "wordnet", FROM_WORDNET);
    if (!single && (strategy !== "paper" || !ask))
      add(await library.collocates(verbOf(seed.verb)), "corpus", FROM_CORPUS);
  }
  return { proposals: [...proposals.values()], reply };
}

/** Why a proposal is no expression worth a question, if it is not. */
export function objection(seed: Seed, pattern: string, proposals: Proposal[]): string | undefined {
  const [verb, ...rest] = wordsOf(pattern).split(" ");
  if (synsetsOfVerb(mweOf(pattern)).length) return undefined;
  if (!verbIndex().has(verb)) return `"${verb}" is not a verb that WordNet knows.`;
  if (rest.some((word) => PRONOUNS.has(word) || /^(and|or|not)$/.test(word)))
    return "It is a piece of a sentence, not an expression.";
  if (verb === "cause" && rest[0] === "to") return 'It is a paraphrase with "cause to", not an expression.';
  const last = rest.at(-1) ?? "";
  const padded = proposals
    .map((other) => wordsOf(other.pattern))
    .find((words) => verbIndex().has(words) && wordsOf(pattern).startsWith(`${words} `));
  if ((padded?.includes(" ") && !PREPOSITIONS.has(last)) || (last.endsWith("ly") && !frequency(last, "noun")))
    return 'It is a verb or expression with a free modifier, as in "put off indefinitely".';
  const [first] = rest;
  if (verb === seed.verb && rest.length && !ADVERB_PARTICLES.has(first) && !PARTICLES.has(first))
    return `It only repeats "${verb}" with ${PREPOSITIONS.has(first) ? "an ordinary preposition" : "other words"}.`;
  return undefined;
}

/** Asks where the object of "take a shot" or "put on hold" goes. */
export async function placeObject(seed: Seed, pattern: string, ask: Ask): Promise<string | undefined> {
  const messages = render("complete", { seed, mwe: mweOf(pattern) });
  const { value } = await askAndRead(
    ask,
    { step: "propose", prompt: "complete", messages, maxTokens: 16, temperature: 0 },
    readExpressions,
  );
  return value
    ?.map(normalize)
    .find((placed) => tokensOf(placed).includes(OBJECT) && wordsOf(placed).startsWith(wordsOf(pattern)));
}

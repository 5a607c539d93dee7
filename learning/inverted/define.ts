// Where no dictionary has a noun, the model writes its entry from its uses, in the notation of the glossary.
import { entryOf, type GlossaryEntry, glossaryEntries } from "../../english/glossary.js";
import { wordnetSenses } from "../../english/listed-senses.js";
import type { Category } from "../../english/pattern.js";
import { usages } from "../../english/usage.js";
import type { Reply } from "../../models/model.js";
import { definePrompt } from "../../models/prompt.js";
import { askAndRead } from "../../models/read.js";
import type { Tools } from "../types.js";
import type { Known } from "./inquiry.js";
import { sentencesShown } from "./questions.js";

const DEFINE = definePrompt<{ word: string; sentences: string[] }>("learning/prompts/define");

const MAX_TOKENS = { embedded: 36, endpoint: 80 };
const MAX_WORDS_LISTED = 3;
const LISTED_WORDS = /^[\p{L}][\p{L} '-]{0,40}$/u;

/** The cells of a reply's first line that has any: "a room with a toilet | = toilet | < room". */
function cellsIn({ text, finish }: Reply): string[] {
  const line = text.split("\n").find((one) => /\| *[=<!+]/.test(one)) ?? "";
  // The last item of a reply that was cut off may be half a word.
  const whole = finish === "cut-off" && text.endsWith(line) ? line.replace(/[,|][^,|]*$/, "") : line;
  return whole
    .replace(/[*`]/g, "")
    .split("|")
    .map((cell) => cell.trim().replace(/\.$/, ""));
}

/** Undefined for a reply without a definition. */
export function readEntry(reply: Reply, word: string): GlossaryEntry | undefined {
  const [gloss, ...cells] = cellsIn(reply);
  if (!gloss) return undefined;
  const marked = cells.map((cell) => cell.toLowerCase());
  const entry = entryOf([word, "noun", gloss, ...marked].join(" | "));
  const others = (words: string[]): string[] =>
    words.filter((one) => one !== word && LISTED_WORDS.test(one)).slice(0, MAX_WORDS_LISTED);
  const [synonyms, wider] = [others(entry.synonyms), others(entry.wider)];
  const [field] = [...wider, ...synonyms].flatMap((one) => usages(one, "noun")[0]?.field ?? []);
  return { ...entry, synonyms, wider, field, isByModel: true };
}

export const isUnlistedNoun = (word: string, category: Category): boolean =>
  category === "N" && glossaryEntries(word, category).length + wordnetSenses(word, undefined, category).length === 0;

/** Undefined without a model, for any other word than an unlisted noun, and where the reply cannot be read. */
export async function modelsEntry(
  known: Pick<Known, "word" | "category" | "uses">,
  { ask, judge }: Tools,
): Promise<GlossaryEntry | undefined> {
  const { word, category } = known;
  if (!ask || !isUnlistedNoun(word, category)) return undefined;
  const request = {
    step: "propose" as const,
    prompt: DEFINE.name,
    messages: DEFINE.render({ word, sentences: sentencesShown(known, judge) }),
    maxTokens: MAX_TOKENS[judge.embedded ? "embedded" : "endpoint"],
    temperature: 0,
    oneLine: true,
  };
  return (await askAndRead(ask, request, (reply) => readEntry(reply, word))).value;
}

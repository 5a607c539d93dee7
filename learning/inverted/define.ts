// The model writes a word's entry from its uses, in the notation of the glossary.
import { entryOf, type GlossaryEntry, glossaryEntries } from "../../english/glossary.js";
import { wordnetSenses } from "../../english/listed-senses.js";
import { CATEGORY_NAMES, type Category, isModifying, mweOf } from "../../english/pattern.js";
import { usages } from "../../english/usage.js";
import type { Reply } from "../../models/model.js";
import { definePrompt } from "../../models/prompt.js";
import { askAndRead } from "../../models/read.js";
import { categoryFlags } from "../categories.js";
import { around } from "../sentences/window.js";
import type { Tools } from "../types.js";
import type { Known, TiedSense } from "./inquiry.js";
import { sentencesShown } from "./questions.js";
import { likenessToUses } from "./uses.js";

const DEFINE = definePrompt<{ word: string; sentences: string[]; scales: string } & Record<Category, boolean>>(
  "learning/prompts/define",
);

const MAX_TOKENS = { embedded: 36, endpoint: 80 };
/** It takes so many sentences to draw the model away from a word's usual sense. */
const USES_SHOWN = 4;
/** Fewer uses than this tell too little against a dictionary. */
const LEAST_USES = 3;
/** Likenesses of a definition to the uses. From `enough` the model is not asked, and its own must have `lead` more. */
const FIT = { enough: 0.15, lead: 0.04 };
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
export function readEntry(reply: Reply, word: string, category: Category): GlossaryEntry | undefined {
  const [gloss, ...cells] = cellsIn(reply);
  if (!gloss) return undefined;
  const marked = cells.map((cell) => cell.toLowerCase());
  const entry = entryOf([word, CATEGORY_NAMES[category], gloss, ...marked].join(" | "));
  const others = (words: string[]): string[] =>
    words
      .map((one) => one.replace(/^to /, ""))
      .filter((one) => one !== word && LISTED_WORDS.test(one))
      .slice(0, MAX_WORDS_LISTED);
  const [synonyms, wider] = [others(entry.synonyms), others(entry.wider)];
  const nouns = category === "N" ? [...wider, ...synonyms] : [];
  const [field] = nouns.flatMap((one) => usages(one, "noun")[0]?.field ?? []);
  return { ...entry, synonyms, wider, opposites: others(entry.opposites), field, isByModel: true };
}

export const isUnlistedNoun = (word: string, category: Category): boolean =>
  category === "N" && glossaryEntries(word, category).length + wordnetSenses(word, undefined, category).length === 0;

async function written(
  { word, category }: Pick<Known, "word" | "category">,
  sentences: string[],
  { ask, judge, library }: Tools,
): Promise<GlossaryEntry | undefined> {
  const scales = isModifying(category) ? (await library.scales()).join(", ") : "";
  const request = {
    step: "propose" as const,
    prompt: DEFINE.name,
    messages: DEFINE.render({ word: mweOf(word, category), sentences, scales, ...categoryFlags(category) }),
    maxTokens: MAX_TOKENS[judge.embedded ? "embedded" : "endpoint"],
    temperature: 0,
    oneLine: true,
  };
  return ask && (await askAndRead(ask, request, (reply) => readEntry(reply, word, category))).value;
}

/** The word itself would make a sentence like every one of its definitions. */
const withoutWord = ({ sentence, spans: [[start, end] = [0, 0]] }: Known["uses"][number]): string =>
  `${sentence.slice(0, start)}it${sentence.slice(end)}`;

/**
 * An endpoint writes an entry for any word. The embedded model writes one for a noun that has no `listed` sense, or whose uses
 * are clearly more like that entry than like any of those, as "kernel" in reports on software.
 * Undefined without a model, and where the reply cannot be read.
 */
export async function modelsEntry(
  known: Pick<Known, "word" | "category" | "uses">,
  listed: TiedSense[],
  tools: Tools,
): Promise<GlossaryEntry | undefined> {
  const { word, category, uses } = known;
  const { ask, judge, library } = tools;
  if (!ask || (judge.embedded && category !== "N")) return undefined;
  if (!judge.embedded || listed.length === 0) return written(known, sentencesShown(known, judge), tools);
  if (uses.length < LEAST_USES) return undefined;
  const fitOf = async (glosses: string[]) => {
    const { likeness, encoded } = await likenessToUses(uses.map(withoutWord), glosses, library);
    return encoded ? Math.max(...likeness.flat()) : FIT.enough;
  };
  const fit = await fitOf(listed.map(({ gloss }) => gloss));
  if (fit >= FIT.enough) return undefined;
  const sentences = uses.slice(0, USES_SHOWN).map(({ sentence }) => around(sentence, word, category));
  const entry = await written(known, sentences, tools);
  return entry && (await fitOf([entry.gloss])) >= fit + FIT.lead ? entry : undefined;
}

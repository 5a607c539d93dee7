// The dictionaries' senses of an unknown word, and how likely its uses are to have each.
import { mean, sum, unique } from "../../common/collections.js";
import type { Attestation } from "../../corpus/types.js";
import type { DictionarySense } from "../../english/dictionary-sense.js";
import { type GlossaryEntry, glossaryEntries } from "../../english/glossary.js";
import { allowsObject, wordnetSenses } from "../../english/listed-senses.js";
import { type Category, mweOf, placesOf, wordsOf } from "../../english/pattern.js";
import { sensesOfExpression, sensesReplacedBy } from "../../english/phrasebook.js";
import { sensesHeadedBy } from "../../english/thesaurus.js";
import { stems } from "../../english/words.js";
import { describe, describeSense } from "../dictionary/describe.js";
import { type Context, rank } from "../dictionary/match.js";
import type { Comparers, Judge, Tools } from "../types.js";
import { modelsEntry } from "./define.js";
import { hasSentence, type Known, type TiedSense, type WordSense } from "./inquiry.js";
import { type Ties, tiesOf } from "./ties.js";
import { likenessToUses } from "./uses.js";

type Use = Pick<Attestation, "sentence" | "spans">;

const MAX_SENSES = 10;
/** The odds of a sense that the dictionary shows with an object where the sentence has none, or the other way round. */
const OTHER_SYNTAX = 0.2;
/** The odds of a sense that WordNet has and the glossary leaves out. */
const NOT_IN_GLOSSARY = 0.01;
/** The odds of the model's entry, against a dictionary's first sense. */
const MODELS_ENTRY = { embedded: 1, endpoint: 3 };
/** A sense of WordNet's is an entry of the glossary from this likeness. One field counts as `inField` of it. */
const SAME_SENSE = { least: 0.6, inField: 0.12 };
/** What a sense gains in log-odds if every use has a word of its company. */
const COMPANY = 4;

/** A reading as the encoder reads it. */
export const describeReading = (sense: TiedSense): string =>
  sense.entry ? describe([sense.entry.word, ...sense.words], sense.gloss) : describeSense(sense);

/** The same, as it is compared with sentences. */
export const describeInCompany = (sense: TiedSense): string =>
  [describeReading(sense), ...(sense.entry?.company ?? [])].join(", ");

export const fieldOf = (sense?: TiedSense): number | undefined => sense?.entry?.field ?? sense?.synset?.field;

/** A list of senses for each dictionary. In the phrasebook, a single verb has those of the expressions that it can replace. */
export function listedSenses(word: string, category: Category, hasObject: boolean): TiedSense[][] {
  const tied = (sense: DictionarySense, fits: boolean, rank: number): TiedSense => ({
    ...sense,
    ties: tiesOf(sense, category),
    prior: (fits ? 1 : OTHER_SYNTAX) / (1 + rank),
  });
  const agrees = (pattern?: string): boolean => !pattern || placesOf(pattern).length > 0 === hasObject;
  const netted = wordnetSenses(word, undefined, category)
    .slice(0, MAX_SENSES)
    .map((sense, rank) => tied(sense, allowsObject(sense.synset, mweOf(word, category), hasObject), rank));
  if (category !== "V") return [netted];
  const words = wordsOf(word);
  const booked = words.includes(" ") ? sensesOfExpression(words) : sensesReplacedBy(words);
  return [
    netted,
    booked.slice(0, MAX_SENSES).map((sense) => tied(sense, agrees(sense.pattern), 0)),
    sensesHeadedBy(words)
      .slice(0, MAX_SENSES)
      .map((sense, rank) => tied(sense, agrees(sense.expressions[0]), rank)),
  ];
}

/** An entry of the glossary as a sense, with the synset and the ties of WordNet's same sense if there is one. */
export function glossarySense(entry: GlossaryEntry, place: number, netted?: TiedSense): TiedSense {
  const { word, gloss, synonyms, wider, opposites } = entry;
  const own: Ties = {
    synonym: synonyms,
    wider: wider.slice(0, 1),
    "two steps wider": wider.slice(1),
    opposite: opposites,
  };
  const ties = { ...netted?.ties };
  for (const [tie, words] of Object.entries(own)) ties[tie] = unique([...words, ...(ties[tie] ?? [])]);
  const source = entry.isByModel ? ("model" as const) : ("glossary" as const);
  const sense = { source, pattern: word, words: synonyms, gloss, registers: [] };
  return { ...sense, entry, synset: netted?.synset, ties, prior: 1 / (1 + place) ** 2 };
}

const modelsSense = (entry: GlossaryEntry, { embedded }: Judge): TiedSense => ({
  ...glossarySense(entry, 0),
  prior: MODELS_ENTRY[embedded ? "embedded" : "endpoint"],
});

/** The glossary's senses take the place of WordNet's same ones, and WordNet's others become unlikely. */
async function withGlossary(
  entries: GlossaryEntry[],
  netted: TiedSense[],
  { compare }: Comparers,
): Promise<TiedSense[]> {
  if (entries.length === 0) return netted;
  const described = entries.map((entry, place) => describeReading(glossarySense(entry, place)));
  const { likeness } = await compare(described, netted.map(describeSense));
  const same = entries.map(({ field }, row) => {
    const merits = netted.map(
      (sense, at) => (likeness[row]?.[at] ?? 0) + (field === fieldOf(sense) ? SAME_SENSE.inField : 0),
    );
    return netted[merits.indexOf(Math.max(SAME_SENSE.least, ...merits))];
  });
  return [
    ...entries.map((entry, place) => glossarySense(entry, place, same[place])),
    ...netted
      .filter((sense) => !same.includes(sense))
      .map((sense) => ({ ...sense, prior: NOT_IN_GLOSSARY * sense.prior })),
  ];
}

/** A content word counts anywhere in the sentence, and any other only next to the word: "rather than". */
function keepsCompany({ sentence, spans: [[start, end] = [0, 0]] }: Use, company: string[]): boolean {
  const [before, after] = [` ${sentence.slice(0, start)}`.toLowerCase(), `${sentence.slice(end)} `.toLowerCase()];
  const [others, own] = [stems(before + after), stems(sentence.slice(start, end))];
  return company.some((words) => {
    const content = [...stems(words)].filter((stem) => !own.has(stem));
    if (content.length > 0) return content.every((stem) => others.has(stem));
    return words.split(" ").some((word) => before.endsWith(` ${word} `) || after.startsWith(` ${word} `));
  });
}

export const shareInCompany = (uses: Use[], entry?: GlossaryEntry): number =>
  mean(uses.map((use) => Number(keepsCompany(use, entry?.company ?? []))));

/** One dictionary's senses, the likeliest first, after those whose company the uses keep have gained by it. */
export function byCompany<Sense extends WordSense>(senses: Sense[], uses: Use[]): Sense[] {
  const odds = senses.map(({ chance, entry }) => chance * Math.exp(COMPANY * shareInCompany(uses, entry)));
  return senses
    .map((sense, at) => ({ ...sense, chance: (odds[at] ?? 0) / sum(odds) }))
    .sort((a, b) => b.chance - a.chance);
}

/** A dictionary's senses, the likeliest first. Several uses together tell as much as a description, and one tells less. */
export async function rankByUses(
  word: string,
  all: Use[],
  senses: TiedSense[],
  comparers: Comparers,
): Promise<WordSense[]> {
  const uses = all.filter(({ sentence }) => hasSentence({ word, sentence }));
  const sentences = uses.map(({ sentence }) => sentence);
  const [text = ""] = sentences;
  const described = senses.map(describeInCompany);
  const context: Context = uses.length < 2 ? { text, span: uses[0]?.spans[0] ?? [0, text.length] } : { text };
  const ranked = await rank(context, senses, {
    compare: () => likenessToUses(sentences, described, comparers),
  });
  return byCompany(ranked, uses);
}

/** The senses of all dictionaries, the likeliest first. Each dictionary's chances add up to 1. */
export async function readingsIn(
  known: Pick<Known, "word" | "category" | "hasObject" | "uses">,
  tools: Tools,
): Promise<WordSense[]> {
  const { word, category, hasObject, uses } = known;
  const { library } = tools;
  const [netted = [], ...others] = listedSenses(word, category, hasObject);
  // Of a verb, the thesaurus says more than the glossary.
  const own = category === "V" ? netted : await withGlossary(glossaryEntries(word, category), netted, library);
  const written = await modelsEntry(
    known,
    own.filter(({ prior }) => prior > NOT_IN_GLOSSARY),
    tools,
  );
  const listed = [written ? [modelsSense(written, tools.judge), ...own] : own, ...others];
  const ranked = await Promise.all(listed.map((some) => rankByUses(word, uses, some, library)));
  return ranked.flat().sort((a, b) => b.chance - a.chance);
}

import { groupBy, remembered, uniqueBy } from "../common/collections.js";
import { UserError } from "../common/errors.js";
import { allForms } from "../english/inflect.js";
import { adjectiveForms } from "../english/lemmas.js";
import { nounForms } from "../english/nouns.js";
import type { Category } from "../english/pattern.js";
import { verbIndex } from "../english/synsets.js";
import { listedCategory, soughtPattern, soughtWords } from "../english/typed.js";
import type { Database } from "../storage/database.js";
import { type Companion, companionsIn } from "./companions.js";
import { corporaInScope } from "./corpora.js";
import { parseSentence } from "./match.js";
import { anyOf } from "./query.js";
import { candidateSentences, countCandidates } from "./sentences.js";

export interface Collocation extends Pick<Companion, "kind" | "category"> {
  /** With the word, and with the article that the corpus uses most: "take care of", "take a shot at". */
  expression: string;
  frequency: number;
  logDice: number;
  example: string;
}

export interface Collocations {
  /** In its dictionary form. */
  word: string;
  category: Category;
  collocations: Collocation[];
  estimated: boolean;
}

export interface CollocationOptions {
  corpus?: string;
  /** Without one, a word that can be a verb is taken for one. */
  category?: Category;
  /** Only companions of this kind. Each that is listed costs a count of its own. */
  kind?: Companion["kind"];
}

const SAMPLE = 3000;
const HINT_SAMPLE = 300;
const LISTED_OF_A_KIND = 50;
const ONE_WORD = /^(?=.{1,40}$)\p{L}+(-\p{L}+)*$/u;
const FORMS = { V: allForms, N: nounForms, ADJ: adjectiveForms, ADV: (adverb: string) => [adverb] };

function wordOf(typed: string, given?: Category): Pick<Collocations, "word" | "category"> {
  const verb = soughtPattern(typed);
  const isVerb = /^\W*to /i.test(typed) || verbIndex().has(verb);
  const category = given ?? (isVerb ? "V" : (listedCategory(typed.trim().toLowerCase()) ?? "V"));
  const word = category === "V" ? verb.toLowerCase() : (soughtWords(typed, category).at(-1) ?? "");
  if (!ONE_WORD.test(word)) throw new UserError('Give one verb, noun or adjective, such as "take".');
  return { word, category };
}

function commonest<T>(values: T[]): T | undefined {
  const [largest] = [...groupBy(values, (value) => value).values()].sort((a, b) => b.length - a.length);
  return largest?.[0];
}

const keyOf = ({ words, standsFirst }: Companion): string => `${standsFirst ? "<" : ">"}${words}`;

/** A companion as it is mostly seen, with the number of sentences that have it and the first of them. */
interface Tally extends Companion {
  sentences: number;
  example: string;
}

function tallied(
  sentences: Iterable<{ text: string; tags: string | null }>,
  forms: string[],
  category: Category,
): Tally[] {
  const all = new Map<string, { first: Companion; seen: Companion[]; example: string }>();
  for (const { text, tags } of sentences)
    for (const first of uniqueBy(companionsIn(parseSentence(text, tags), forms, category), keyOf))
      remembered(all, keyOf(first), () => ({ first, seen: [], example: text })).seen.push(first);
  return [...all.values()].map(({ first, seen, example }) => ({
    ...first,
    kind: commonest(seen.map(({ kind }) => kind)) ?? first.kind,
    article: commonest(seen.map(({ article }) => article)),
    sentences: seen.length,
    example,
  }));
}

function formsOfCompanion({ words, kind, category }: Companion): string[] {
  if (kind === "verb") return allForms(words);
  return kind === "noun" && category === "N" ? nounForms(words) : [words];
}

/** A word's companions by logDice, 14 + log2(2 f(xy) / (f(x) + f(y))), with frequencies counted in sentences. */
export function collocations(
  db: Database,
  typed: string,
  { corpus, category: given, kind: wanted }: CollocationOptions = {},
  size = SAMPLE,
): Collocations {
  corporaInScope(db, corpus);
  const { word, category } = wordOf(typed, given);
  const forms = FORMS[category](word);
  const scope = { text: word, candidates: anyOf(forms) };
  const wordCount = countCandidates(db, scope, corpus);
  const every = Math.ceil(wordCount / size) || 1;
  const tallies = tallied(candidateSentences(db, scope, corpus, every), forms, category)
    .filter(({ kind }) => !wanted || kind === wanted)
    .sort((a, b) => b.sentences - a.sentences);
  const listed = [...groupBy(tallies, ({ kind }) => kind).values()].flatMap((ofKind) =>
    ofKind.slice(0, LISTED_OF_A_KIND),
  );
  const scored = listed.map((tally): Collocation => {
    const { words, article, kind, example } = tally;
    const own = countCandidates(db, { text: words, candidates: anyOf(formsOfCompanion(tally)) }, corpus);
    const frequency = Math.min(own, tally.sentences * every);
    const inOrder = tally.standsFirst ? [words, article, word] : [word, article, words];
    const logDice = 14 + Math.log2((2 * frequency) / (wordCount + own));
    return {
      expression: inOrder.filter(Boolean).join(" "),
      kind,
      category: tally.category,
      frequency,
      example,
      logDice,
    };
  });
  return {
    word,
    category,
    collocations: scored.filter(({ frequency }) => frequency).sort((a, b) => b.logDice - a.logDice),
    estimated: every > 1,
  };
}

/** The verb with each particle that goes with it more than by chance, strongest first. */
export function collocates(db: Database, verb: string): string[] {
  if (!ONE_WORD.test(verb)) return [];
  return collocations(db, verb, { category: "V", kind: "particle" }, HINT_SAMPLE)
    .collocations.filter(({ frequency }) => frequency > 1)
    .map(({ expression }) => expression);
}

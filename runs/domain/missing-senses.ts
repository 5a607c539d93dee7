// Known words that the corpus uses in a sense which the lexicon lacks.
import { append, digest, mean, sum, uniqueBy } from "../../common/collections.js";
import type { Span } from "../../corpus/types.js";
import { LEARNED_AS, usesByToken } from "../../corpus/uses.js";
import { wordnetSenses } from "../../english/listed-senses.js";
import type { Category } from "../../english/pattern.js";
import { describe, describeSense } from "../../learning/dictionary/describe.js";
import { commonestFirst, rank } from "../../learning/dictionary/match.js";
import { likenessToUses } from "../../learning/inverted/uses.js";
import { comparisonBasis, type Features, type Scorer } from "../../learning/scorer.js";
import type { Comparers } from "../../learning/types.js";
import { exampleLines } from "../../lexicon/examples.js";
import type { Sense } from "../../lexicon/sense.js";
import type { Lexicon } from "../../lexicon/store/lexicon.js";
import { sensesNamed, standingOf } from "../../lexicon/store/look-up.js";
import { inWords } from "../../ontology/concept.js";
import type { ReadSentence } from "../../reading/reader.js";
import type { Stores } from "../job.js";
import { readSample } from "./read-sample.js";
import type { Survey, Watch } from "./survey.js";

/** One use of a known word, as the reader took it. */
interface Line {
  sentence: string;
  spans: Span[];
  /** The words around it, which tell its sense better than a long sentence does. */
  nearby: string;
  /** Absent where no sense fits. */
  winner?: Sense;
  /** Whether its sense breaks what a verb or an adjective expects of it, or meets that. */
  breaks: boolean;
  meets: boolean;
  opensTerm: boolean;
}

/** What speaks for and against a word's lacking a sense. */
export interface Assessment {
  word: string;
  category: Category;
  /** Of the senses that it had then. */
  stamp: string;
  /** How meanings were compared. */
  basis: string;
  features: Features;
  /** The dictionary's likeliest sense among those that the lexicon does not seem to have. */
  gloss: string;
  /** The lines that are likeliest to have it. */
  sentences: string[];
}

export const MISSING_SENSE: Scorer = { name: "missing sense" };

const SENTENCES_READ = 3000;
const WORDS_ASSESSED = 250;
const LEAST_LINES = 3;
const LINES_COMPARED = 8;
const LINES_KEPT = 5;
const LISTED_SENSES = 8;
const HELD_SENSES = 8;
const REACH = 6;
/** Reading takes this share of the time, and comparing the rest. */
const READING_SHARE = 0.2;

const heldSenses = (lexicon: Lexicon, word: string, category: Category): Sense[] =>
  standingOf(sensesNamed(lexicon, word, category)).held;

export const stampOf = (senses: Sense[]): string => digest(senses.map(({ meaning }) => meaning.key));

/** Words within an expression, a compound or a name are left out: they are gaps of another kind. */
function addLines(lines: Map<string, Line[]>, { sentence, words }: ReadSentence): void {
  const uses = usesByToken(sentence.parse);
  for (const { first, last, category, winner, others } of words) {
    const use = uses[last];
    const isOwnUse = use && first === last && !use.lemma.includes(" ") && LEARNED_AS[use.kind] === category;
    if (!isOwnUse || category === "ADV" || !(winner || others.length)) continue;
    if (winner && winner.sense.pattern.includes(" ") && category !== "V") continue;
    const expected = winner?.tried.filter(({ variable }) => variable === 0).map(({ check }) => check.result) ?? [];
    append(lines, `${category} ${use.lemma}`, {
      sentence: sentence.text,
      spans: [sentence.span(last)],
      nearby: sentence.written(Math.max(0, first - REACH), Math.min(sentence.tokens.length - 1, last + REACH)),
      winner: winner?.sense,
      breaks: expected.some((result) => result === "broken" || result === "near"),
      meets: expected.includes("met"),
      opensTerm: category === "N" && sentence.token(last + 1).tag === "NOUN",
    });
  }
}

function describeHeld({ ontology }: Lexicon, word: string, { meaning, definition, json }: Sense): string {
  const concept = ontology.find(meaning.concept);
  const parts = [definition.trim(), concept && inWords(meaning.concept), concept?.def, exampleLines(json)[0]];
  return describe([word], parts.filter(Boolean).join("; "));
}

async function assess(
  lexicon: Lexicon,
  { word, category }: Pick<Assessment, "word" | "category">,
  all: Line[],
  comparers: Comparers,
): Promise<Assessment | undefined> {
  const held = heldSenses(lexicon, word, category);
  const listed = commonestFirst(wordnetSenses(word, undefined, category).slice(0, LISTED_SENSES));
  if (held.length === 0 || listed.length === 0) return undefined;
  const share = (holds: (line: Line) => unknown): number => all.filter(holds).length / all.length;
  const lines = uniqueBy(all, ({ sentence }) => sentence)
    .sort((a, b) => Number(a.opensTerm) - Number(b.opensTerm))
    .slice(0, LINES_COMPARED);
  const nearby = lines.map((line) => line.nearby);
  const wins = (sense: Sense): number => share(({ winner }) => winner?.id === sense.id);
  const described = held
    .toSorted((a, b) => wins(b) - wins(a))
    .slice(0, HELD_SENSES)
    .map((sense) => describeHeld(lexicon, word, sense));

  const used = await rank({ text: word }, listed, { compare: (_, texts) => likenessToUses(nearby, texts, comparers) });
  const matches = (await Promise.all(described.map((text) => rank({ text }, listed, comparers)))).flat();
  const senses = used.map((sense) => {
    const own = matches.filter(({ synset }) => synset === sense.synset);
    const isHeld = 1 - own.reduce((lacking, { chance }) => lacking * (1 - chance), 1);
    return { ...sense, lacking: sense.chance * (1 - isHeld), nearest: Math.max(...own.map((it) => it.likeness)) };
  });
  const [missing] = senses.toSorted((a, b) => b.lacking - a.lacking);
  if (!missing) return undefined;

  const { likeness, encoded } = await comparers.compare(nearby, [describeSense(missing), ...described]);
  const leads = likeness.map(([toMissing = 0, ...toHeld]) => toMissing - Math.max(...toHeld));
  const leadOf = (line: Line): number => (leads[lines.indexOf(line)] ?? 0) + Number(!line.winner) - Number(line.opensTerm);
  const features = {
    bias: 1,
    "dictionary's senses that are not held": sum(senses.map(({ lacking }) => lacking)),
    "likeness of held and used senses": sum(senses.map(({ chance, nearest }) => chance * nearest)),
    "lead of the missing sense": mean(leads),
    "no sense fits": share(({ winner }) => !winner),
    "breaks expectations": share(({ breaks }) => breaks) - share(({ meets }) => meets),
    "held senses": Math.log(held.length),
    "listed senses": Math.log(listed.length),
    "only a synonym": Number(held.every((sense) => sense.word !== word)),
    verb: Number(category === "V"),
  };
  const sentences = lines.toSorted((a, b) => leadOf(b) - leadOf(a)).map(({ sentence }) => sentence);
  const [stamp, basis] = [stampOf(held), comparisonBasis(encoded)];
  return { word, category, stamp, basis, features, gloss: missing.gloss, sentences: sentences.slice(0, LINES_KEPT) };
}

async function commonestKnown(stores: Stores, watch: Watch): Promise<{ word: string; category: Category; own: Line[] }[]> {
  const lines = new Map<string, Line[]>();
  for await (const read of readSample(stores, SENTENCES_READ, watch)) addLines(lines, read);
  return [...lines]
    .filter(([, own]) => own.length >= LEAST_LINES)
    .sort(([, a], [, b]) => b.length - a.length)
    .slice(0, WORDS_ASSESSED)
    .map(([key, own]) => ({ category: key.split(" ")[0] as Category, word: key.split(" ")[1] ?? "", own }));
}

/** The commonest known words. One whose senses have not changed is not compared again. */
export const KNOWN_WORDS: Survey<Assessment[]> = {
  name: "senses 1",
  readsLexicon: true,
  async make(stores, { signal, progress }, earlier = []) {
    const { lexicon, likeness } = stores;
    const comparers: Comparers = { compare: (queries, texts) => likeness.compare(queries, texts) };
    const words = await commonestKnown(stores, { signal, progress: (share) => progress?.(READING_SHARE * share) });
    const basis = comparisonBasis((await likeness.compare([], [])).encoded);
    const alike = earlier.filter((one) => one.basis === basis);
    const assessed: Assessment[] = [];
    for (const [at, { word, category, own }] of words.entries()) {
      signal?.throwIfAborted();
      progress?.(READING_SHARE + ((1 - READING_SHARE) * at) / words.length);
      const stamp = stampOf(heldSenses(lexicon, word, category));
      const kept = alike.find((one) => one.word === word && one.category === category && one.stamp === stamp);
      const assessment = kept ?? (await assess(lexicon, { word, category }, own, comparers));
      if (assessment) assessed.push(assessment);
    }
    return assessed;
  },
};

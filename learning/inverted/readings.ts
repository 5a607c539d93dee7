import { sum } from "../../common/collections.js";
import { allowsObject } from "../../english/listed-senses.js";
import { mweOf, placesOf, wordsOf } from "../../english/pattern.js";
import { sensesOfExpression, sensesReplacedBy } from "../../english/phrasebook.js";
import { relatedVerbs, type Synset, synsetsOfVerb, verbIndex } from "../../english/synsets.js";
import { describe } from "../seeds/neighbourhood.js";
import type { Library, SourceName } from "../types.js";

/** A verb or expression that the lexicon lacks, in a sentence. */
export interface Inquiry {
  word: string;
  sentence: string;
}

/** How a dictionary ties other verbs to a sense. */
export type Tie = "synonym" | "opens the gloss" | "wider verb" | "akin verb";

/** One of a dictionary's senses of the unknown word. */
export interface Reading {
  source: Extract<SourceName, "wordnet" | "phrasebook">;
  verbs: Partial<Record<Tie, string[]>>;
  gloss: string;
  /** As the encoder reads it. */
  description: string;
  /** The chance, among that dictionary's senses, that the sentence has this one. */
  chance: number;
}

interface Listed extends Omit<Reading, "chance"> {
  /** Its odds before the sentence is read. */
  prior: number;
}

const MAX_SENSES = 10;
/** A sense whose likeness to the sentence is higher by this much is e times as likely. */
const LIKENESS_SCALE = 0.1;
/** The odds of a sense that the dictionary shows with an object where the sentence has none, or the other way round. */
const OTHER_SYNTAX = 0.2;

/** "eat" and "swallow" in "eat greedily; swallow whole". */
const openingVerbs = (gloss: string): string[] =>
  gloss
    .split(/; | or /)
    .map((clause) => clause.replace(/^to /, "").split(" ")[0] ?? "")
    .filter((word) => verbIndex().has(word) && !["be", "cause", "make", "have"].includes(word));

const membersOf = (synsets: Synset[]): string[] => synsets.flatMap(({ words }) => words.slice(0, 4).map(wordsOf));

function inWordnet(lemma: string, hasObject: boolean): Listed[] {
  return synsetsOfVerb(lemma)
    .slice(0, MAX_SENSES)
    .map((synset, rank) => ({
      source: "wordnet",
      verbs: {
        synonym: synset.words.map(wordsOf),
        "opens the gloss": openingVerbs(synset.definition),
        "wider verb": membersOf(relatedVerbs(synset, ["@"])),
        "akin verb": membersOf(relatedVerbs(synset, ["$", "^", ">", "~"]).slice(0, 4)),
      },
      gloss: synset.definition,
      description: describe(synset.words.slice(0, 5), [synset.definition, ...synset.examples.slice(0, 1)].join("; ")),
      prior: (allowsObject(synset, lemma, hasObject) ? 1 : OTHER_SYNTAX) / (1 + rank),
    }));
}

/** An expression's own senses or, for a single verb, those of the expressions that it can replace. */
function inPhrasebook(words: string, hasObject: boolean): Listed[] {
  const senses = words.includes(" ") ? sensesOfExpression(words) : sensesReplacedBy(words);
  return senses.slice(0, MAX_SENSES).map(({ pattern, verbs, gloss }) => ({
    source: "phrasebook",
    verbs: { synonym: [wordsOf(pattern), ...verbs], "opens the gloss": openingVerbs(gloss) },
    gloss,
    description: describe(verbs.slice(0, 5), gloss),
    prior: placesOf(pattern).length > 0 === hasObject ? 1 : OTHER_SYNTAX,
  }));
}

async function withChances(sentence: string, senses: Listed[], library: Library): Promise<Reading[]> {
  const descriptions = senses.map(({ description }) => description);
  const [likeness = []] = (await library.compare([sentence], descriptions)).likeness;
  const odds = senses.map(({ prior }, at) => prior * Math.exp((likeness[at] ?? 0) / LIKENESS_SCALE));
  return senses.map(({ prior, ...sense }, at) => ({ ...sense, chance: (odds[at] ?? 0) / sum(odds) }));
}

/** What WordNet and the phrasebook say that the word may mean in its sentence. */
export async function readingsOf(
  { word, sentence }: Inquiry,
  hasObject: boolean,
  library: Library,
): Promise<Reading[]> {
  return [
    ...(await withChances(sentence, inWordnet(mweOf(word), hasObject), library)),
    ...(await withChances(sentence, inPhrasebook(wordsOf(word), hasObject), library)),
  ];
}

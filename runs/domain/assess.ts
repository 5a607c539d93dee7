// What speaks for and against a known word's lacking the sense that its lines have.
import { digest, mean, sum, uniqueBy } from "../../common/collections.js";
import { escaped } from "../../corpus/compounds.js";
import { type WordnetSense, wordnetSenses } from "../../english/listed-senses.js";
import type { Category } from "../../english/pattern.js";
import { usages } from "../../english/usage.js";
import { PART_OF_SPEECH } from "../../english/word-senses.js";
import { describe, describeSense } from "../../learning/dictionary/describe.js";
import { commonestFirst, rank } from "../../learning/dictionary/match.js";
import { likenessToUses } from "../../learning/inverted/uses.js";
import type { Comparers } from "../../learning/types.js";
import { exampleLines } from "../../lexicon/examples.js";
import type { Sense } from "../../lexicon/sense.js";
import type { Lexicon } from "../../lexicon/store/lexicon.js";
import { sensesNamed, standingOf } from "../../lexicon/store/look-up.js";
import { comparisonBasis, type Features, type Scorer } from "../../models/scorer.js";
import { inWords } from "../../ontology/concept.js";

/** One use of a known word, as the reader took it. */
export interface Line {
  sentence: string;
  /** The words around it, which tell its sense better than a long sentence does. */
  nearby: string;
  /** The id of the sense that fits best, if any does. */
  winner?: string;
  /** Whether that sense breaks what a verb or an adjective expects of it, or meets that. */
  breaks: boolean;
  meets: boolean;
  opensTerm: boolean;
}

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

type Named = Pick<Assessment, "word" | "category">;

export const MISSING_SENSE: Scorer = { name: "missing sense" };

const LINES_COMPARED = 7;
const LINES_KEPT = 5;
const LISTED_SENSES = 8;
const HELD_SENSES = 8;
/** A concept with no more ancestors than this says next to nothing: ABSTRACT-OBJECT, EVENT. */
const VAGUE_DEPTH = 3;
/** WordNet's fields of animals, artifacts, the body, food, places, objects, people, plants, substances, contact and motion. */
const PHYSICAL_FIELDS = [5, 6, 8, 13, 15, 17, 18, 20, 27, 29, 34, 35, 38];

export const heldSenses = (lexicon: Lexicon, word: string, category: Category): Sense[] =>
  standingOf(sensesNamed(lexicon, word, category)).held;

export const stampOf = (senses: Sense[]): string => digest(senses.map(({ meaning }) => meaning.key));

function describeHeld({ ontology }: Lexicon, word: string, { meaning, definition, json }: Sense): string {
  const concept = ontology.find(meaning.concept);
  const parts = [definition.trim(), concept && inWords(meaning.concept), concept?.def, exampleLines(json)[0]];
  return describe([word], parts.filter(Boolean).join("; "));
}

const isVague = ({ ontology }: Lexicon, concept: string): boolean =>
  !ontology.find(concept) || ontology.lineage(concept).length <= VAGUE_DEPTH;

/** A general meaning covers many of a dictionary's senses, and a concept with the word's own name has its main one. */
function heldFeatures(lexicon: Lexicon, word: string, held: Sense[]): Features {
  const { ontology } = lexicon;
  const concepts = held.map(({ meaning }) => meaning.concept);
  return {
    "held: count": Math.log(held.length),
    "held: vague": mean(concepts.map((concept) => Number(isVague(lexicon, concept)))),
    "held: named for the word": Number(concepts.some((concept) => inWords(concept).split(" ")[0] === word)),
    "held: undefined": Number(held.some(({ definition, word: own }) => own === word && !definition.trim())),
    "held: physical": mean(concepts.map((concept) => Number(ontology.isA(concept, "PHYSICAL-OBJECT")))),
    "held: only as a synonym": Number(held.every((sense) => sense.word !== word)),
  };
}

type Weighed = WordnetSense & {
  /** The chances that the lines have it, that general English does, and that the lexicon does. */
  used: number;
  usual: number;
  held: number;
  /** Its likeness to the nearest held sense. */
  nearest: number;
};

async function weighedSenses(
  { word, category }: Named,
  nearby: string[],
  described: string[],
  comparers: Comparers,
): Promise<Weighed[]> {
  const listed = commonestFirst(wordnetSenses(word, undefined, category).slice(0, LISTED_SENSES));
  const counted = usages(word, PART_OF_SPEECH[category]);
  const total = sum(counted.map(({ count }) => count + 1));
  const used = await rank({ text: word }, listed, { compare: (_, texts) => likenessToUses(nearby, texts, comparers) });
  const matches = (await Promise.all(described.map((text) => rank({ text }, listed, comparers)))).flat();
  return used.map((sense) => {
    const own = matches.filter(({ synset }) => synset === sense.synset);
    const { count = 0 } = counted[listed.findIndex(({ synset }) => synset === sense.synset)] ?? {};
    return {
      ...sense,
      used: sense.chance,
      usual: (count + 1) / (total || 1),
      held: 1 - own.reduce((lacking, { chance }) => lacking * (1 - chance), 1),
      nearest: Math.max(...own.map(({ likeness }) => likeness)),
    };
  });
}

/** A dictionary splits senses more finely than a lexicon, so one counts as held with its neighbours in a field. */
const heldInField = (senses: Weighed[], { synset }: Weighed): number =>
  Math.min(1, sum(senses.filter((other) => other.synset.field === synset.field).map(({ held }) => held)));

const isOnlyPhysical = ({ ontology }: Lexicon, held: Sense[]): boolean =>
  held.every(({ meaning }) => ["PHYSICAL-OBJECT", "PHYSICAL-EVENT"].some((top) => ontology.isA(meaning.concept, top)));

const abstractShare = (senses: Weighed[]): number =>
  sum(senses.map(({ used, synset }) => (PHYSICAL_FIELDS.includes(synset.field) ? 0 : used)));

function dictionaryFeatures(senses: Weighed[]): Features {
  const total = (value: (sense: Weighed) => number): number => sum(senses.map(value));
  return {
    "dictionary: count": Math.log(senses.length),
    "dictionary: used and not held": total(({ used, held }) => used * (1 - held)),
    "dictionary: usual and not held": total(({ usual, held }) => usual * (1 - held)),
    "dictionary: used in another field": total((sense) => sense.used * (1 - heldInField(senses, sense))),
    "dictionary: used and like a held sense": 3 * total(({ used, nearest }) => used * nearest),
    "dictionary: a sense is plainly held": Math.max(...senses.map(({ held }) => held)),
  };
}

/** The factors bring likenesses to the scale of the other features, since one penalty holds for all. */
export async function assess(
  lexicon: Lexicon,
  named: Named,
  all: Line[],
  comparers: Comparers,
): Promise<Assessment | undefined> {
  const { word, category } = named;
  const held = heldSenses(lexicon, word, category);
  if (held.length === 0) return undefined;
  const share = (holds: (line: Line) => boolean): number => all.filter(holds).length / all.length;
  const lines = uniqueBy(all, ({ sentence }) => sentence)
    .sort((a, b) => Number(a.opensTerm) - Number(b.opensTerm))
    .slice(0, LINES_COMPARED);
  const nearby = lines.map((line) => line.nearby);
  const wins = ({ id }: Sense): number => share(({ winner }) => winner === id);
  const commonest = held.toSorted((a, b) => wins(b) - wins(a)).slice(0, HELD_SENSES);
  const described = commonest.map((sense) => describeHeld(lexicon, word, sense));

  const senses = await weighedSenses(named, nearby, described, comparers);
  const lacking = (sense: Weighed): number => sense.used * (2 - sense.held - heldInField(senses, sense));
  const [missing] = senses.toSorted((a, b) => lacking(b) - lacking(a));
  if (!missing) return undefined;

  const { likeness, encoded } = await comparers.compare(nearby, [describeSense(missing), ...described]);
  // Without the word itself, which any of its lines shares with any of its senses.
  const blanked = (text: string): string => text.replace(new RegExp(`\\b${escaped(word)}\\w*[: ]*`, "giu"), "");
  const [toWord = [], ...bare] = (await comparers.compare([word, ...nearby], described.map(blanked))).likeness;
  const toHeld = likeness.map((row) => Math.max(...row.slice(1)));
  const leads = likeness.map(([toMissing = 0], at) => toMissing - (toHeld[at] ?? 0));
  const merit = (line: Line): number => (leads[lines.indexOf(line)] ?? 0) - Number(line.opensTerm);
  const [ofHeld, likeMeaning] = [heldFeatures(lexicon, word, held), 5 * mean(bare.map((row) => Math.max(...row)))];
  const features = {
    bias: 1,
    noun: Number(category === "N"),
    verb: Number(category === "V"),
    ...ofHeld,
    ...dictionaryFeatures(senses),
    "held as physical, used as abstract": isOnlyPhysical(lexicon, held) ? 2 * abstractShare(senses) : 0,
    "lines: count": Math.log(all.length),
    "lines: like a held meaning": likeMeaning,
    // Lines need not be about dogs for "dog" to mean DOG.
    "lines: like a held meaning that is named for the word": likeMeaning * (ofHeld["held: named for the word"] ?? 0),
    "held: like the bare word": 5 * Math.max(...toWord),
    "lines: like a held sense": 5 * mean(toHeld),
    "lines: no sense fits": share(({ winner }) => !winner),
    "lines: break expectations": share(({ breaks }) => breaks) - share(({ meets }) => meets),
  };
  const sentences = lines.toSorted((a, b) => merit(b) - merit(a)).map(({ sentence }) => sentence);
  const [stamp, basis] = [stampOf(held), comparisonBasis(encoded)];
  return { word, category, stamp, basis, features, gloss: missing.gloss, sentences: sentences.slice(0, LINES_KEPT) };
}

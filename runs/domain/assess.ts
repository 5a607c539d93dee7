// What speaks for and against a known word's lacking the sense that its lines have.
import { digest, sum, uniqueBy } from "../../common/collections.js";
import type { Span } from "../../corpus/types.js";
import { rank } from "../../learning/dictionary/match.js";
import type { WordSense } from "../../learning/inverted/inquiry.js";
import {
  byCompany,
  describeInCompany,
  describeReading,
  fieldOf,
  shareInCompany,
} from "../../learning/inverted/readings.js";
import { likenessToUses } from "../../learning/inverted/uses.js";
import type { Comparers } from "../../learning/types.js";
import type { Sense } from "../../lexicon/sense.js";
import type { Lexicon } from "../../lexicon/store/lexicon.js";
import { comparisonBasis, type Features, probability, type Scorer, type Weights, weigh } from "../../models/scorer.js";
import { describeHeld, heldFeatures, heldSenses, mainDictionarySenses, type Named } from "./held.js";

/** One use of a known word, as the reader took it. */
export interface Line {
  sentence: string;
  spans: Span[];
  /** The words around it, which tell its sense better than a long sentence does. */
  nearby: string;
  /** The id of the sense that fits best, if any does. */
  winner?: string;
  /** Whether that sense breaks what a verb or an adjective expects of it, or meets that. */
  breaks: boolean;
  meets: boolean;
  opensTerm: boolean;
}

export interface Assessment extends Named {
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

const LINES_COMPARED = 7;
const LINES_KEPT = 5;
const HELD_SENSES = 8;
const LEAST_SHARE = 0.02;
/** WordNet's fields of animals, artifacts, the body, food, places, objects, people, plants, substances, contact and motion. */
const PHYSICAL_FIELDS = [5, 6, 8, 13, 15, 17, 18, 20, 27, 29, 34, 35, 38];

export const stampOf = (senses: Sense[]): string => digest(senses.map(({ meaning }) => meaning.key));

type Weighed = WordSense & {
  /** The chance that the lexicon has it. Its own `chance` is that the lines do. */
  held: number;
};

async function weighedSenses(
  lexicon: Lexicon,
  named: Named,
  lines: { all: Line[]; nearby: string[] },
  { compare }: Comparers,
  weights: Weights,
): Promise<Weighed[]> {
  const listed = mainDictionarySenses(named);
  const features = await heldFeatures(lexicon, named, listed, { compare });
  const withChances = listed.map((sense, at) => ({ ...sense, held: probability(weigh(weights, features[at] ?? {})) }));
  const byLikeness = await rank({ text: named.word }, withChances, {
    compare: () => likenessToUses(lines.nearby, listed.map(describeInCompany), { compare }),
  });
  return byCompany(byLikeness, lines.all);
}

/** A dictionary splits senses more finely than a lexicon, so one counts as held with its neighbours in a field. */
const heldInField = (senses: Weighed[], sense: Weighed): number =>
  Math.min(1, sum(senses.filter((other) => fieldOf(other) === fieldOf(sense)).map(({ held }) => held)));

const isOnlyPhysical = ({ ontology }: Lexicon, held: Sense[]): boolean =>
  held.every(({ meaning }) => ["PHYSICAL-OBJECT", "PHYSICAL-EVENT"].some((top) => ontology.isA(meaning.concept, top)));

/** Adjectives have no field, nor have the glossary's verbs. */
const isAbstract = (field = 0): boolean => field > 0 && !PHYSICAL_FIELDS.includes(field);

const abstractShare = (senses: Weighed[]): number =>
  sum(senses.map((sense) => (isAbstract(fieldOf(sense)) ? sense.chance : 0)));

function dictionaryFeatures(senses: Weighed[]): Features {
  const used = (value: (sense: Weighed) => number): number => sum(senses.map((sense) => sense.chance * value(sense)));
  const [source, lacking] = [senses[0]?.source, used(({ held }) => 1 - held)];
  return {
    [`${source}: has it`]: 1,
    [`${source}: count`]: Math.log(senses.length),
    [`${source}: used and not held`]: lacking,
    "used and not held: odds": Math.log((lacking + LEAST_SHARE) / (1 - lacking + LEAST_SHARE)),
    [`${source}: used in another field`]: used((sense) => 1 - heldInField(senses, sense)),
  };
}

/** The factors bring likenesses to the scale of the other features, since one penalty holds for all. */
export async function assess(
  lexicon: Lexicon,
  named: Named,
  all: Line[],
  comparers: Comparers,
  heldWeights: Weights,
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

  const senses = await weighedSenses(lexicon, named, { all, nearby }, comparers, heldWeights);
  const lacking = (sense: Weighed): number => sense.chance * (2 - sense.held - heldInField(senses, sense));
  const [missing] = senses.toSorted((a, b) => lacking(b) - lacking(a));
  if (!missing) return undefined;

  const { likeness, encoded } = await comparers.compare(nearby, [describeReading(missing), ...described]);
  const leads = likeness.map(([toMissing = 0, ...toHeld]) => toMissing - Math.max(...toHeld));
  const merit = (line: Line): number =>
    (leads[lines.indexOf(line)] ?? 0) + shareInCompany([line], missing.entry) - Number(line.opensTerm);
  const features = {
    bias: 1,
    noun: Number(category === "N"),
    verb: Number(category === "V"),
    ...dictionaryFeatures(senses),
    "held: count": Math.log(held.length),
    "held as physical, used as abstract": isOnlyPhysical(lexicon, held) ? 2 * abstractShare(senses) : 0,
    "lines: no sense fits": share(({ winner }) => !winner),
    "lines: break expectations": share(({ breaks }) => breaks) - share(({ meets }) => meets),
  };
  const sentences = lines.toSorted((a, b) => merit(b) - merit(a)).map(({ sentence }) => sentence);
  const [stamp, basis] = [stampOf(held), comparisonBasis(encoded)];
  return { word, category, stamp, basis, features, gloss: missing.gloss, sentences: sentences.slice(0, LINES_KEPT) };
}

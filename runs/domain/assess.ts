// What speaks for and against a known word's lacking the sense that its lines have.
import { digest, sum, uniqueBy } from "../../common/collections.js";
import type { Span } from "../../corpus/types.js";
import { glossaryEntries } from "../../english/glossary.js";
import { wordnetSenses } from "../../english/listed-senses.js";
import type { Category } from "../../english/pattern.js";
import { describe } from "../../learning/dictionary/describe.js";
import { commonestFirst, rank } from "../../learning/dictionary/match.js";
import type { TiedSense, WordSense } from "../../learning/inverted/inquiry.js";
import {
  byCompany,
  describeInCompany,
  describeReading,
  fieldOf,
  glossarySense,
  shareInCompany,
} from "../../learning/inverted/readings.js";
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
/** The odds of a listed sense whose synonyms or wider words lead to a held one's concept. */
const TIED_ODDS = 50;
/** So many concepts at the top of a lineage say next to nothing: ALL, EVENT, SOCIAL-EVENT. */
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

type Weighed = WordSense & {
  /** The chance that the lexicon has it. Its own `chance` is that the lines do. */
  held: number;
  /** Its likeness to the nearest held sense. */
  nearest: number;
};

/** The glossary's few main senses or, for a word that it lacks, WordNet's. */
function listedSenses({ word, category }: Named): TiedSense[] {
  const entries = glossaryEntries(word, category);
  if (entries.length > 0) return entries.map((entry, place) => glossarySense(entry, place));
  const netted = wordnetSenses(word, undefined, category).slice(0, LISTED_SENSES);
  return commonestFirst(netted).map((sense) => ({ ...sense, ties: {} }));
}

/** Whether a held sense's concept is that of a synonym, or lies under a wider word. */
function isTied(lexicon: Lexicon, { word, category }: Named, { entry }: TiedSense, { meaning }: Sense): boolean {
  if (!entry) return false;
  const names = lexicon.ontology.lineage(meaning.concept).map(inWords);
  const alike = [
    ...entry.synonyms.flatMap((synonym) => lexicon.ofExpression(synonym, category)),
    ...entry.verbs.flatMap((verb) => (verb === word ? [] : lexicon.ofExpression(verb, "V"))),
  ];
  return (
    alike.some((other) => other.word !== word && other.meaning.concept === meaning.concept) ||
    [...entry.synonyms, ...entry.verbs, ...entry.wider].some((name) => names.slice(0, -VAGUE_DEPTH).includes(name))
  );
}

async function weighedSenses(
  lexicon: Lexicon,
  named: Named,
  lines: { all: Line[]; nearby: string[] },
  held: Sense[],
  { compare }: Comparers,
): Promise<Weighed[]> {
  const listed = listedSenses(named);
  const described = listed.map(describeReading);
  const byLikeness = await rank({ text: named.word }, listed, {
    compare: () => likenessToUses(lines.nearby, listed.map(describeInCompany), { compare }),
  });
  const matches: (WordSense & { likeness: number })[] = [];
  for (const sense of held) {
    const text = describeHeld(lexicon, named.word, sense);
    const tied = listed.map((one) => ({ ...one, prior: isTied(lexicon, named, one, sense) ? TIED_ODDS : 1 }));
    matches.push(...(await rank({ text }, tied, { compare: (queries) => compare(queries, described) })));
  }
  return byCompany(byLikeness, lines.all).map((sense) => {
    const own = matches.filter(({ gloss }) => gloss === sense.gloss);
    return {
      ...sense,
      held: 1 - own.reduce((lacking, { chance }) => lacking * (1 - chance), 1),
      nearest: Math.max(...own.map(({ likeness }) => likeness)),
    };
  });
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
  const source = senses[0]?.source;
  return {
    [`${source}: has it`]: 1,
    [`${source}: count`]: Math.log(senses.length),
    [`${source}: used and not held`]: used(({ held }) => 1 - held),
    [`${source}: used in another field`]: used((sense) => 1 - heldInField(senses, sense)),
    [`${source}: used and like a held sense`]: 3 * used(({ nearest }) => nearest),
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

  const senses = await weighedSenses(lexicon, named, { all, nearby }, commonest, comparers);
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

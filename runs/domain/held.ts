// Which of a dictionary's senses of a word does the lexicon hold, in its own words? No corpus has a say in that.

import { glossaryEntries } from "../../english/glossary.js";
import { wordnetSenses } from "../../english/listed-senses.js";
import type { Category } from "../../english/pattern.js";
import { similarity, stems } from "../../english/words.js";
import { describe } from "../../learning/dictionary/describe.js";
import { commonestFirst } from "../../learning/dictionary/match.js";
import { fieldCounter } from "../../learning/inverted/fields.js";
import type { TiedSense } from "../../learning/inverted/inquiry.js";
import { describeReading, fieldOf, glossarySense } from "../../learning/inverted/readings.js";
import type { Comparers } from "../../learning/types.js";
import { exampleLines } from "../../lexicon/examples.js";
import { meaningInWords } from "../../lexicon/meaning-in-words.js";
import type { Sense } from "../../lexicon/sense.js";
import { keptWhile } from "../../lexicon/store/kept.js";
import type { Lexicon } from "../../lexicon/store/lexicon.js";
import { sensesNamed, standingOf } from "../../lexicon/store/look-up.js";
import type { Features, Scorer } from "../../models/scorer.js";
import { inWords } from "../../ontology/concept.js";

export interface Named {
  word: string;
  category: Category;
}

export const HELD_SENSE: Scorer = { name: "held sense" };

const LISTED_SENSES = 8;
const HELD_SENSES = 25;
/** Likenesses differ little. In these units, one penalty suits them and the other features. */
const UNIT = 5;

export const heldSenses = (lexicon: Lexicon, word: string, category: Category): Sense[] =>
  standingOf(sensesNamed(lexicon, word, category)).held;

/** The glossary's few main senses or, for a word that it lacks, WordNet's. */
export function mainDictionarySenses({ word, category }: Named): TiedSense[] {
  const entries = glossaryEntries(word, category);
  if (entries.length > 0) return entries.map((entry, place) => glossarySense(entry, place));
  const netted = wordnetSenses(word, undefined, category).slice(0, LISTED_SENSES);
  return commonestFirst(netted).map((sense) => ({ ...sense, ties: {} }));
}

function meaningOf({ ontology }: Lexicon, sense: Sense): string {
  const { definition, meaning } = sense;
  const concept = meaning.plain
    ? [inWords(meaning.concept), ontology.find(meaning.concept)?.def]
    : [meaningInWords(ontology, sense)];
  return [definition.trim(), ...concept].filter(Boolean).join("; ");
}

export const describeHeld = (lexicon: Lexicon, word: string, sense: Sense): string =>
  describe([word], [meaningOf(lexicon, sense), ...exampleLines(sense.json).slice(0, 1)].join("; "));

const fieldShares = keptWhile((lexicon) => lexicon.stamp(), fieldCounter);

/** What the two senses' words and concepts say of their being one. */
function tiesBetween(lexicon: Lexicon, { word, category }: Named, listed: TiedSense, held: Sense): Features {
  const { concept } = held.meaning;
  const { verbs = [], wider = [] } = listed.entry ?? {};
  const field = category === "N" ? fieldOf(listed) : undefined;
  const own = stems(`${held.definition} ${inWords(concept)} ${held.json.SYNONYMS ?? ""}`);
  const said = stems(`${listed.gloss} ${listed.words} ${verbs} ${wider}`);
  for (const stem of stems(word)) said.delete(stem);
  return {
    "its verb has its concept": Number(
      verbs.some((verb) => lexicon.ofExpression(verb, "V").some(({ meaning }) => meaning.concept === concept)),
    ),
    "share of its field": field ? 2 * fieldShares(lexicon)(word, field, concept) - 1 : 0,
    "shared words": UNIT * similarity(own, said),
  };
}

/** For each listed sense, what speaks for its being one of the held ones. Each feature is that of the held sense that has most of it. */
export async function heldFeatures(
  lexicon: Lexicon,
  named: Named,
  listed: TiedSense[],
  { compare }: Comparers,
): Promise<Features[]> {
  const held = heldSenses(lexicon, named.word, named.category).slice(0, HELD_SENSES);
  const wholes = await compare(
    held.map((sense) => describeHeld(lexicon, named.word, sense)),
    listed.map(describeReading),
  );
  const glosses = await compare(
    held.map((sense) => meaningOf(lexicon, sense)),
    listed.map(({ gloss }) => gloss),
  );
  return listed.map((sense, at) => {
    const pairs = held.map((one, row): Features => {
      const [whole = [], gloss = []] = [wholes.likeness[row], glosses.likeness[row]];
      return {
        ...tiesBetween(lexicon, named, sense, one),
        likeness: UNIT * (whole[at] ?? 0),
        "likeness, below the best": UNIT * ((whole[at] ?? 0) - Math.max(...whole)),
        "likeness of glosses": UNIT * (gloss[at] ?? 0),
        "likeness of glosses, below the best": UNIT * ((gloss[at] ?? 0) - Math.max(...gloss)),
        "is the nearest": Number(whole[at] === Math.max(...whole) && gloss[at] === Math.max(...gloss)),
      };
    });
    const best = Object.keys(pairs[0] ?? {}).map((name) => [name, Math.max(...pairs.map((pair) => pair[name] ?? 0))]);
    return {
      ...Object.fromEntries(best),
      bias: 1,
      "listed first": Number(at === 0),
      "listed: count": Math.log(listed.length),
      "held: count": Math.log(held.length),
    };
  });
}

// Whether a sense wins on its own examples, and leaves other senses' examples to them.
import { examplesOf } from "../../lexicon/examples.js";
import { meaningInWords } from "../../lexicon/meaning-in-words.js";
import type { Sense } from "../../lexicon/sense.js";
import { sensesWithWordsOf } from "../../lexicon/store/repeats.js";
import { weigh } from "../../models/scorer.js";
import type { Ontology } from "../../ontology/ontology.js";
import { withoutDefinition } from "../../reading/ranking.js";
import { type Attempt, fits, type Reader, ruledOutBy } from "../../reading/reader.js";
import { brokenInWords, reasonFor } from "../../reading/reasons.js";
import { type Use, useOf, wins } from "../../reading/use.js";
import type { Flag } from "./flag.js";

/** A sense that is left less of the odds than this has clearly lost. */
const CLOSE_RIVAL = 0.25;

/** The lab also sketches examples: "she turned (over) the steaks", "depends upon/on", "how to X...". */
const SKETCH = /[()[\]/=]|\.\.\.|\b[XYZ]\b/;

export const described = (ontology: Ontology, sense: Sense): string =>
  `${sense.id} (${sense.pattern} = ${meaningInWords(ontology, sense)})`;

/** Why a sentence cannot be a sense's example, if it cannot. A word that the parser takes for another kind says nothing. */
function misfitOf(use: Use | undefined): string | undefined {
  const broken = use && ruledOutBy(use.own);
  return use && broken ? brokenInWords(use.sentence, broken) : use?.own.misfit;
}

/** One of a sense's examples, as it is read with that sense. */
export interface ReadExample {
  example: string;
  use?: Use;
}

export function misfitFlags(examples: ReadExample[]): Flag[] {
  if (examples.length === 0)
    return [{ code: "misfit-example", message: "It has no example, so it could not be tried." }];
  return examples.flatMap(({ example, use }): Flag[] => {
    const misfit = misfitOf(use);
    return misfit
      ? [{ code: "misfit-example", message: `It does not fit its example: it ${misfit}.`, sentences: [example] }]
      : [];
  });
}

/** Nothing in a sentence tells two senses of a noun or an adjective apart, so only a neighbouring meaning is a rival. */
function isNeighbour(ontology: Ontology, { meaning: own }: Sense, { meaning: other }: Sense): boolean {
  const near = (concept: string): string[] => [concept, ...ontology.parents(concept)];
  const isAbove = ontology.isA(own.concept, other.concept) || ontology.isA(other.concept, own.concept);
  return !!own.concept && (isAbove || near(own.concept).some((concept) => near(other.concept).includes(concept)));
}

const rival = (ontology: Ontology, other: Sense, what: string, sentence?: string): Flag => ({
  code: "rival",
  sense: other.id,
  message: `${described(ontology, other)} ${what}.`,
  sentences: sentence ? [sentence] : [],
});

function rivalsOnOwnExamples(ontology: Ontology, examples: ReadExample[]): Flag[] {
  return examples.flatMap(({ example, use }) => {
    if (!use || !fits(use.own)) return [];
    const other = wins(use) ? use.word.others[0] : use.word.winner;
    if (!other || other.score < CLOSE_RIVAL) return [];
    return rival(ontology, other.sense, wins(use) ? "fits its example too" : "wins on its example", example);
  });
}

/** `before` reads without the sense, and `after` with it. */
function takenExamples(before: Reader, after: Reader, sense: Sense, others: Sense[]): Flag[] {
  return others.flatMap((other) =>
    examplesOf(other.json)
      .filter((example) => useOf(after, other, example)?.word.winner?.sense.id === sense.id)
      .filter((example) => wins(useOf(before, other, example)))
      .map((example) => rival(before.lexicon.ontology, other, "would lose its own example to it", example)),
  );
}

/** The approved senses that compete with a sense for the same use. `after` reads with that sense too. */
export function rivalFlags(approved: Reader, after: Reader, sense: Sense, examples: ReadExample[]): Flag[] {
  const { lexicon } = approved;
  if (sense.category !== "V")
    return sensesWithWordsOf(lexicon, sense)
      .filter((other) => !other.json.LEARNED && isNeighbour(lexicon.ontology, sense, other))
      .map((other) => rival(lexicon.ontology, other, "has these words for a neighbouring meaning"));
  const fixed = sense.fixed.flatMap(({ words = [] }) => words.slice(0, 1));
  const mayShow = ({ json }: Sense): boolean =>
    fixed.every((word) => json.EX?.toLowerCase().includes(word.slice(0, 4)));
  const ofVerb = approved.vocabulary
    .named(sense.word, ["V"])
    .flatMap((it) => (it.sense.id === sense.id ? [] : it.sense));
  return [
    ...rivalsOnOwnExamples(lexicon.ontology, examples),
    ...takenExamples(approved, after, sense, ofVerb.filter(mayShow)),
  ];
}

/** For an approved verb sense that clearly loses by its syntax and constraints, which are all that an agent has. */
export function lostExample(reader: Reader, sense: Sense): Flag[] {
  const example = examplesOf(sense.json).find((text) => !SKETCH.test(text));
  const use = example ? useOf(reader, sense, example) : undefined;
  if (!use) return [];
  const { winner } = use.word;
  const odds = ({ features }: Attempt): number => Math.exp(weigh(reader.weights, withoutDefinition(features)));
  if (winner && fits(use.own) && odds(use.own) / (odds(use.own) + odds(winner)) >= CLOSE_RIVAL) return [];
  const outcome = winner ? `is read as ${winner.sense.id}` : "gets no sense";
  const reason = reasonFor(use.sentence, use.own, winner, reader.weights).replace(/^It/, sense.id);
  return [
    { code: "loses-example", sense: winner?.sense.id, message: `Its example “${example}” ${outcome}. ${reason}` },
  ];
}

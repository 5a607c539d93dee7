// Words of a lexicon to hide, each with what inverted learning should find for it.
import { remembered, shuffled, uniqueBy } from "../../common/collections.js";
import { type Category, categoryOf, isModifying } from "../../english/pattern.js";
import type { Inquiry } from "../../learning/inverted/inquiry.js";
import { hasSentence } from "../../learning/inverted/inquiry.js";
import { meaningOf } from "../../learning/inverted/leads.js";
import { additionIn } from "../../learning/narrower/kinds.js";
import { cloningObstacle } from "../../lexicon/clone.js";
import { ownSentences } from "../../lexicon/readiness.js";
import { endOf, scaleOf } from "../../lexicon/scale.js";
import type { Sense } from "../../lexicon/sense.js";
import type { Lexicon } from "../../lexicon/store/lexicon.js";
import { seedIds } from "../../lexicon/store/seeds.js";
import { inWords } from "../../ontology/concept.js";

/** What is hidden, and how many of each are reported on. Nothing is fitted on those. */
export const REPORTED = { verbs: 100, nouns: 100, adjectives: 50, concepts: 100, narrower: 50 };
export type Hidden = keyof typeof REPORTED;

export interface Case extends Inquiry {
  hidden: Hidden;
  concept: string;
  /** Any of these is right: a concept, a parent, "SIZE high", or "INGEST + RAPIDITY high". */
  answers: string[];
  /** Words that go with the hidden one: a hidden concept's other nouns. */
  others?: string[];
}

const SIMPLE_VERBS = ["transitive", "with-phrase", "intransitive"];

export const meaningOfSense = (sense: Sense): string =>
  meaningOf({
    scale: isModifying(sense.category) ? scaleOf(sense) : undefined,
    concept: sense.meaning.concept,
    sense: sense.json,
  });

/** "INGEST + RAPIDITY high". Any value at the right end of a scale will do. */
export const narrowerMeaning = (concept: string, property: string, filler: unknown): string =>
  `${concept} + ${property} ${endOf(filler) ?? filler}`;

const sensesOf = (lexicon: Lexicon, kinds: string[], ready?: "yes"): Sense[] =>
  kinds.flatMap((kind) => seedIds(lexicon.db, { kind, ready })).map((id) => lexicon.get(id));

const inRandomOrder = (cases: Case[]): Case[] => uniqueBy(shuffled(cases, "inverted"), ({ word }) => word);

/** Without a sentence, nothing tells a word's senses apart, so any of them is right. */
function caseOf(lexicon: Lexicon, hidden: Hidden, sense: Sense): Case {
  const { word, meaning } = sense;
  const category: Category = categoryOf(sense.category) ?? "V";
  const [sentence] = ownSentences(sense);
  const meant = sentence ? [sense] : lexicon.ofWord(word).filter((other) => other.category === category);
  const answers = meant.map(meaningOfSense);
  return {
    hidden,
    word,
    sentence: sentence ?? word,
    category,
    concept: meaning.concept,
    answers,
  };
}

/** Those whose meaning another word of their category has too. */
function shared(lexicon: Lexicon, senses: Sense[]): Sense[] {
  const ofConcept = new Map<string, Sense[]>();
  return senses.filter((sense) =>
    remembered(ofConcept, sense.meaning.concept, () => lexicon.ofConcept(sense.meaning.concept))
      .filter((other) => other.word !== sense.word && other.category === sense.category)
      .some(
        (other) => meaningOfSense(other) === meaningOfSense(sense) && !other.json.PROVENANCE && !cloningObstacle(other),
      ),
  );
}

function sharedVerbs(lexicon: Lexicon, wanted: (sense: Sense) => boolean): Case[] {
  const senses = sensesOf(lexicon, SIMPLE_VERBS).filter((sense) => ownSentences(sense).length > 0 && wanted(sense));
  return inRandomOrder(shared(lexicon, senses).map((sense) => caseOf(lexicon, "verbs", sense)));
}

/** Verbs with an example whose whole meaning is one concept, which another verb's whole meaning is too. */
const plainVerbs = (lexicon: Lexicon): Case[] =>
  sharedVerbs(lexicon, ({ meaning }) => meaning.plain && meaning.concept !== "EVENT");

/** Verbs such as "loathe", whose meaning has several parts, and is another verb's too. */
export const complexVerbs = (lexicon: Lexicon): Case[] => sharedVerbs(lexicon, ({ meaning }) => !meaning.plain);

const plainNouns = (lexicon: Lexicon): Sense[] =>
  sensesOf(lexicon, ["noun"], "yes").filter(({ meaning }) => meaning.plain);

const nouns = (lexicon: Lexicon): Case[] =>
  inRandomOrder(shared(lexicon, plainNouns(lexicon)).map((sense) => caseOf(lexicon, "nouns", sense)));

/** Adjectives whose whole meaning is the high or the low end of a scale. */
function adjectives(lexicon: Lexicon): Case[] {
  const senses = sensesOf(lexicon, ["adjective"], "yes").filter(
    (sense) => (scaleOf(sense)?.end ?? "middle") !== "middle",
  );
  return inRandomOrder(senses.map((sense) => caseOf(lexicon, "adjectives", sense)));
}

/** Concepts without children, each by the noun that it is named after, or else its first. */
function leafConcepts(lexicon: Lexicon): Case[] {
  const { ontology } = lexicon;
  const leaves = plainNouns(lexicon).filter(({ meaning }) => ontology.children(meaning.concept).length === 0);
  const isNamed = ({ word, meaning }: Sense): number => Number(word === inWords(meaning.concept));
  const one = uniqueBy(
    leaves.toSorted((a, b) => isNamed(b) - isNamed(a)),
    ({ meaning }) => meaning.concept,
  );
  const cases = one.map((sense) => ({
    ...caseOf(lexicon, "concepts", sense),
    answers: ontology.parents(sense.meaning.concept),
    others: lexicon.nounsOf(sense.meaning.concept).map(({ word }) => word),
  }));
  return inRandomOrder(cases.filter(({ answers }) => answers.length > 0));
}

/** Those without an example come last, and so serve for fitting only. */
function narrowerVerbs(lexicon: Lexicon): Case[] {
  const cases = sensesOf(lexicon, SIMPLE_VERBS).flatMap((sense) => {
    const addition = additionIn(lexicon, sense);
    const answer = addition && narrowerMeaning(sense.meaning.concept, addition.property, addition.filler);
    return answer ? [{ ...caseOf(lexicon, "narrower", sense), answers: [answer] }] : [];
  });
  const [shown, bare] = [cases.filter(hasSentence), cases.filter((one) => !hasSentence(one))];
  return uniqueBy([...inRandomOrder(shown), ...inRandomOrder(bare)], ({ word }) => word);
}

const CASES = { verbs: plainVerbs, nouns, adjectives, concepts: leafConcepts, narrower: narrowerVerbs };

/** In an order that looks random and never changes. */
export const casesOf = (lexicon: Lexicon, hidden: Hidden): Case[] => CASES[hidden](lexicon);

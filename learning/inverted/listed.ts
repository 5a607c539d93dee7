// What each dictionary lists for a word, and the other words that it ties to each sense.
import { dictionaryForm } from "../../english/lemmas.js";
import { allowsObject } from "../../english/listed-senses.js";
import { type Category, mweOf, placesOf, wordsOf } from "../../english/pattern.js";
import { sensesOfExpression, sensesReplacedBy } from "../../english/phrasebook.js";
import { relatedVerbs, type Synset, verbIndex } from "../../english/synsets.js";
import { sensesOfVerb } from "../../english/thesaurus.js";
import { frequency } from "../../english/usage.js";
import { membersOf, narrower, related, synsetsOf, wider } from "../../english/word-senses.js";
import { DETERMINERS, PREPOSITIONS } from "../../english/words.js";
import { describeListed, describeSynset, describeVerbSense } from "../seeds/describe.js";
import type { SourceName } from "../types.js";

export interface Listed {
  source: Extract<SourceName, "wordnet" | "phrasebook" | "thesaurus">;
  synset?: Synset;
  /** Other words, by how they are tied to the sense: "synonym", "wider", "opens the gloss". */
  ties: Record<string, string[]>;
  gloss: string;
  /** As the encoder reads it. */
  description: string;
  /** Its odds before the sentence is read. */
  prior: number;
}

const MAX_SENSES = 10;
const MAX_KIN = 16;
/** The odds of a sense that the dictionary shows with an object where the sentence has none, or the other way round. */
const OTHER_SYNTAX = 0.2;
const ENDS_A_GENUS = /^(that|which|who|whose|where|used|having|made|is|are|\w{4,}ed)$/;

/** "eat" and "swallow" in "eat greedily; swallow whole". */
const openingVerbs = (gloss: string): string[] =>
  gloss
    .split(/; | or /)
    .map((clause) => clause.replace(/^to /, "").split(" ")[0] ?? "")
    .filter((word) => verbIndex().has(word) && !["be", "cause", "make", "have"].includes(word));

const wordsIn = (gloss: string): string[] =>
  gloss
    .replace(/\([^)]*\)/g, "")
    .toLowerCase()
    .match(/[\p{L}-]+/gu) ?? [];

/** "parrot" in "long-tailed parrot of South America", and in "any of various parrots". */
function genusOf(gloss: string): string[] {
  const opening = gloss.replace(/\([^)]*\)/g, "").replace(/^\s*(any|one|a kind|a type|a form) of /, "");
  const words = wordsIn(opening.split(";")[0] ?? "").filter((word) => !DETERMINERS.has(word));
  const end = words.findIndex((word, at) => at > 0 && (PREPOSITIONS.has(word) || ENDS_A_GENUS.test(word)));
  const phrase = words.slice(0, end < 0 ? undefined : end);
  const head = dictionaryForm(phrase.at(-1) ?? "", "noun");
  return [head, `${phrase.at(-2)} ${head}`].filter((noun) => frequency(noun, "noun") > 0);
}

function verbTies(synset: Synset): Listed["ties"] {
  return {
    synonym: synset.words.map((word) => wordsOf(word)),
    "opens the gloss": openingVerbs(synset.definition),
    wider: membersOf(wider(synset)).map((word) => wordsOf(word)),
    akin: membersOf(relatedVerbs(synset, ["$", "^", ">", "~"]).slice(0, 4)).map((word) => wordsOf(word)),
  };
}

function nounTies(synset: Synset): Listed["ties"] {
  const parents = wider(synset);
  const grandparents = parents.flatMap(wider);
  const further = grandparents.flatMap(wider);
  const sisters = parents.flatMap(narrower).filter((other) => other !== synset);
  return {
    synonym: membersOf([synset], 8),
    "opens the gloss": genusOf(synset.definition),
    wider: membersOf(parents),
    "two steps wider": membersOf(grandparents, 3),
    "far wider": membersOf([...further, ...further.flatMap(wider)], 2),
    sister: membersOf(sisters, 1).slice(0, 3 * MAX_KIN),
    narrower: membersOf(narrower(synset), 1).slice(0, MAX_KIN),
    "of its verb": membersOf(
      related(synset, ["+"], "v").flatMap((verb) => related(verb, ["+"], "n")),
      2,
    ).slice(0, MAX_KIN),
  };
}

/** WordNet groups adjectives around a head, as "tepid" and "cozy" stand around "warm". Only heads have opposites. */
function adjectiveTies(synset: Synset): Listed["ties"] {
  const similar = related(synset, ["&"]);
  const isHead = related(synset, ["!"]).length > 0;
  const heads = isHead ? [synset] : similar;
  return {
    synonym: membersOf([synset], 8),
    "opens the gloss": wordsIn(synset.definition.replace(/\b(not|without|lacking( in)?) \S+/g, "")).filter(
      (word) => frequency(word, "adj") > frequency(word, "noun") && !PREPOSITIONS.has(word),
    ),
    wider: isHead ? [] : membersOf(heads),
    narrower: isHead ? membersOf(similar, 2).slice(0, 2 * MAX_KIN) : [],
    sister: isHead
      ? []
      : membersOf(
          heads.flatMap((head) => related(head, ["&"])),
          2,
        ).slice(0, 2 * MAX_KIN),
    akin: membersOf(
      heads.flatMap((head) => related(head, ["^"])),
      2,
    ),
    opposite: membersOf(heads.flatMap((head) => related(head, ["!"]))),
  };
}

const TIES = { V: verbTies, N: nounTies, ADJ: adjectiveTies };

function inWordnet(lemma: string, category: Category, hasObject: boolean): Listed[] {
  const fits = (synset: Synset): boolean => allowsObject(synset, lemma, hasObject);
  return synsetsOf(lemma, category)
    .slice(0, MAX_SENSES)
    .map((synset, rank) => ({
      source: "wordnet",
      synset,
      ties: TIES[category](synset),
      gloss: synset.definition,
      description: describeSynset(synset),
      prior: (fits(synset) ? 1 : OTHER_SYNTAX) / (1 + rank),
    }));
}

const priorOf = (pattern: string | undefined, hasObject: boolean): number =>
  !pattern || placesOf(pattern).length > 0 === hasObject ? 1 : OTHER_SYNTAX;

/** An expression's own senses or, for a single verb, those of the expressions that it can replace. */
function inPhrasebook(words: string, hasObject: boolean): Listed[] {
  const senses = words.includes(" ") ? sensesOfExpression(words) : sensesReplacedBy(words);
  return senses.slice(0, MAX_SENSES).map(({ pattern, verbs, gloss }) => ({
    source: "phrasebook",
    ties: { synonym: [wordsOf(pattern), ...verbs], "opens the gloss": openingVerbs(gloss) },
    gloss,
    description: describeListed({ verbs, gloss }),
    prior: priorOf(pattern, hasObject),
  }));
}

function inThesaurus(verb: string, hasObject: boolean): Listed[] {
  return sensesOfVerb(verb).map(({ gloss, synonyms, expressions }, rank) => ({
    source: "thesaurus",
    ties: {
      closest: synonyms.slice(0, 1),
      synonym: [...synonyms, ...expressions.map((pattern) => wordsOf(pattern))],
      "opens the gloss": openingVerbs(gloss),
    },
    gloss,
    description: describeVerbSense({ verb, synonyms, gloss }),
    prior: priorOf(expressions[0], hasObject) / (1 + rank),
  }));
}

/** A list of senses for each dictionary. */
export function listedSenses(word: string, category: Category, hasObject: boolean): Listed[][] {
  const netted = inWordnet(mweOf(word, category), category, hasObject);
  if (category !== "V") return [netted];
  return [netted, inPhrasebook(wordsOf(word), hasObject), inThesaurus(wordsOf(word), hasObject)];
}

// What the dictionaries say of a pattern, whatever meaning it is proposed for.
import { byText } from "../common/collections.js";
import { REGISTERS, type Register } from "../english/dictionary-sense.js";
import { phrasebookSenses, wordnetSenses } from "../english/listed-senses.js";
import { singularOf } from "../english/nouns.js";
import { type Category, elementsOf, mweOf, verbOf } from "../english/pattern.js";
import { frequency } from "../english/usage.js";
import { complementKind, contentKind, isParticle, separability } from "../english/word-kinds.js";
import { PART_OF_SPEECH, synsetsOf } from "../english/word-senses.js";
import { DETERMINERS, PREPOSITIONS, PRONOUNS } from "../english/words.js";

export interface FixedNoun {
  word: string;
  /** WordNet's semantic fields of its commonest senses, in order. */
  fields: number[];
  /** Whether it is an act, an event or a state that a verb names too: "sip", "decision". */
  isDeverbal: boolean;
}

export interface Expression {
  /** As they are spoken, with articles. */
  words: string[];
  /** Those after the verb that are no articles, pronouns, particles or prepositions. */
  content: string[];
  /** A verb's fixed nouns, or a noun itself. */
  nouns: FixedNoun[];
  /** The kinds of its parts, in order and without the optional ones: verb, article, noun, preposition, object. */
  shape: string[];
  hasParticle: boolean;
  isSeparable: boolean;
  /** The marks of most of its senses in one dictionary, and of any. */
  usualMarks: Register[];
  anyMarks: Register[];
  isListed: boolean;
  isInWordnet: boolean;
  senses: number;
  /** Whether it has a word that WordNet's concordance texts never have. */
  isRare: boolean;
}

/** Act, attribute, cognition, communication, event, feeling, possession, process, state. */
const ABSTRACT_FIELDS = [4, 7, 9, 10, 11, 12, 21, 22, 26];
const SENSES_READ = 3;
const LINKS = ["and", "or", "not", "no"];

function nounOf(written: string): FixedNoun {
  const word = singularOf(written) ?? written;
  const senses = synsetsOf(word, "N").slice(0, SENSES_READ);
  const isDeverbal = senses.some(
    ({ field, pointers }) => ABSTRACT_FIELDS.includes(field) && pointers.some(({ type }) => type === "v"),
  );
  return { word, fields: senses.map(({ field }) => field), isDeverbal };
}

const isContent = (word: string): boolean =>
  !PREPOSITIONS.has(word) && !DETERMINERS.has(word) && !PRONOUNS.has(word) && !LINKS.includes(word);

function verbParts(
  pattern: string,
): Pick<Expression, "content" | "nouns" | "shape" | "hasParticle" | "isSeparable" | "isRare"> {
  const verb = verbOf(pattern);
  const elements = elementsOf(pattern).filter(({ optional }) => !optional);
  const fixed = elements.flatMap((element) => (element.kind === "word" ? element.word : []));
  const [first = ""] = fixed;
  const content = fixed.filter(isContent);
  const isNoun = (word: string): boolean => {
    const hasDeterminer = DETERMINERS.has(fixed[fixed.indexOf(word) - 1] ?? "");
    const kind = word === first ? complementKind(verb, word) : contentKind(verb, word, false);
    return kind === "noun" || (hasDeterminer && word === content.at(-1));
  };
  const nouns = content.filter(isNoun).map(nounOf);
  const standsLast = elements.at(-1)?.kind === "word" && fixed.length === 1 && PREPOSITIONS.has(first);
  const hasParticle = content.length === 0 && (standsLast || isParticle(verb, first));
  const partOf = (word: string): string => {
    if (PREPOSITIONS.has(word)) return hasParticle && word === first ? "particle" : "preposition";
    if (DETERMINERS.has(word)) return "determiner";
    if (!isContent(word)) return `"${word}"`;
    return isNoun(word) ? "noun" : "modifier";
  };
  const parts = elements.map((one) => (one.kind === "word" ? partOf(one.word) : one.form.replace("noun", "object")));
  return {
    content,
    nouns,
    shape: ["verb", ...parts],
    hasParticle,
    isSeparable: hasParticle && (separability(verb, first) ?? "inseparable") !== "inseparable",
    isRare: frequency(verb, "verb") < 1 || nouns.some(({ word }) => frequency(word, "noun") < 1),
  };
}

function read(pattern: string, category: Category): Expression {
  const spoken = mweOf(pattern, category);
  const netted = wordnetSenses(pattern, undefined, category);
  const booked = category === "V" && spoken.includes(" ") ? phrasebookSenses(pattern) : [];
  const shareMarked = (mark: Register): number =>
    Math.max(
      ...[booked, netted].map(
        (all) => all.filter(({ registers }) => registers.includes(mark)).length / (all.length || 1),
      ),
    );
  const ofWord = () => ({
    content: [],
    shape: [],
    nouns: category === "N" ? [nounOf(spoken)] : [],
    hasParticle: false,
    isSeparable: false,
    isRare: frequency(spoken, PART_OF_SPEECH[category]) < 1,
  });
  return {
    words: spoken.split(" "),
    ...(category === "V" ? verbParts(pattern) : ofWord()),
    usualMarks: REGISTERS.filter((mark) => shareMarked(mark) >= 1 / 2),
    anyMarks: REGISTERS.filter((mark) => shareMarked(mark) > 0),
    isListed: booked.length + netted.length > 0,
    isInWordnet: netted.length > 0,
    senses: Math.max(booked.length, netted.length),
  };
}

const READERS = {
  V: byText((pattern) => read(pattern, "V")),
  N: byText((pattern) => read(pattern, "N")),
  ADJ: byText((pattern) => read(pattern, "ADJ")),
  ADV: byText((pattern) => read(pattern, "ADV")),
};

export const expressionOf = (pattern: string, category: Category): Expression => READERS[category](pattern);

// From what a person types to an inquiry: which word, of which category, in which base form.
import { unique, uniqueBy } from "../common/collections.js";
import { UserError } from "../common/errors.js";
import { compoundOf } from "../corpus/compounds.js";
import { isHeld } from "../corpus/coverage.js";
import { parseSentence } from "../corpus/match.js";
import { queryOf } from "../corpus/query.js";
import { LEARNED_AS, usesIn } from "../corpus/uses.js";
import { allForms } from "../english/inflect.js";
import { dictionaryForm } from "../english/lemmas.js";
import { guessBase } from "../english/new-verbs.js";
import { isOnlyPlural } from "../english/odd-plurals.js";
import type { Token } from "../english/parser/parse.js";
import {
  CATEGORIES,
  CATEGORY_NAMES,
  type Category,
  categoryOf,
  normalizePattern,
  readPattern,
  verbOf,
  wordsOf,
} from "../english/pattern.js";
import { verbIndex } from "../english/synsets.js";
import { frequency } from "../english/usage.js";
import { jointSpellings, PART_OF_SPEECH } from "../english/word-senses.js";
import { PREPOSITIONS } from "../english/words.js";
import type { Lexicon } from "../lexicon/store/lexicon.js";
import type { Inquiry } from "./inverted/inquiry.js";

interface Word {
  word: string;
  category: Category;
}

const MAX_SENTENCE = 1000;
/** The parser errs more often than a dictionary lacks a noun. But any noun can be made a verb: "they friend her". */
const POINTS = { listed: 3, usedAsVerb: 4, usedAsOther: 2 };

/** The category that an option or a field names, if it is filled in. */
export function readCategory(typed = ""): Category | undefined {
  const category = categoryOf(typed);
  if (category || !typed.trim()) return category;
  throw new UserError(`"${typed}" is not one of the categories. Give verb, noun, adjective or adverb.`);
}

const commonness = ({ word, category }: Word): number =>
  Math.max(...jointSpellings(word).map((spelling) => frequency(spelling, PART_OF_SPEECH[category])));

const isListed = (found: Word): boolean =>
  found.category === "V" ? verbIndex().has(wordsOf(found.word)) : commonness(found) > 0;

/** The words of a sentence that the lexicon lacks: its verbs in order, then the others, rarest first. */
export function unknownIn(lexicon: Lexicon, sentence: string): Word[] {
  const found = usesIn(parseSentence(sentence)).flatMap((use) => {
    const category = LEARNED_AS[use.kind];
    return category && !isHeld(use, (words) => lexicon.ofExpression(words, null)) ? { word: use.lemma, category } : [];
  });
  const rank = (word: Word): number => (word.category === "V" ? -1 : commonness(word));
  return uniqueBy(found, ({ word, category }) => `${category} ${word}`).sort((a, b) => rank(a) - rank(b));
}

function firstUnknown(lexicon: Lexicon, sentence: string, wanted?: Category): Word {
  const first = unknownIn(lexicon, sentence).find(({ category }) => !wanted || category === wanted);
  if (first) return first;
  const kinds = wanted ? CATEGORY_NAMES[wanted] : "verb, noun, adjective and adverb";
  const held = usesIn(parseSentence(sentence))
    .filter(({ kind }) => LEARNED_AS[kind] && (!wanted || LEARNED_AS[kind] === wanted))
    .map(({ lemma }) => lemma);
  if (held.length)
    throw new UserError(
      `The lexicon has every ${kinds} that was found in this sentence: ${unique(held).join(", ")}. Name the word to learn a new sense of it.`,
    );
  throw new UserError(`No ${kinds.replace(" and ", " or ")} was found in this sentence. Name the word to learn.`);
}

/** A new verb that is typed as it stands in the sentence, "facetimed", is put in its base form. */
const baseOfVerb = (pattern: string): string =>
  pattern.replace(/^\S+(ed|ing)(?= |$)/, (form) => (verbIndex().has(form) ? form : guessBase(form)));

/** "Tokenomics is hard" has no "tokenomic". */
function isShownSingular(noun: string, sentence: string): boolean {
  const text = ` ${sentence.toLowerCase().replace(/[^\p{L}\d-]+/gu, " ")} `;
  return [` a ${noun} `, ` an ${noun} `, ` ${noun} is `, ` ${noun} was `].some((phrase) => text.includes(phrase));
}

function baseOfNoun(noun: string, sentence: string): string {
  if (isOnlyPlural(noun)) return noun;
  const whole = dictionaryForm(noun, "noun");
  if (isListed({ word: whole, category: "N" })) return whole;
  if (isShownSingular(noun, sentence)) return noun;
  return noun.replace(/[^ -]+$/, (head) => dictionaryForm(head, "noun"));
}

function baseOfAdjective(adjective: string): string {
  const base = dictionaryForm(adjective, "adj");
  return isListed({ word: base, category: "ADJ" }) ? base : base.replace(/(?<=...)i(er|est)$/, "y");
}

export function inBaseForm(given: string, category: Category, sentence: string): Word {
  const pattern = readPattern(given, category);
  if (category === "V") return { word: baseOfVerb(pattern), category };
  if (category === "ADV") return { word: pattern, category };
  return { word: category === "N" ? baseOfNoun(pattern, sentence) : baseOfAdjective(pattern), category };
}

/** Each place where the sentence has a form of the word, whatever the parser takes it for. A verb's is its head alone. */
function placesOf({ word, category }: Word, sentence: string): Token[][] {
  const { tokens } = parseSentence(sentence);
  if (category === "V") {
    const forms = allForms(verbOf(word));
    return tokens.filter((token) => forms.includes(token.word)).map((token) => [token]);
  }
  const { finder } = compoundOf(word.split(/[ -]+/).filter(Boolean), category);
  return Array.from(sentence.replaceAll("’", "'").matchAll(finder), ({ index, 0: found }) =>
    tokens.filter(({ start, end }) => start < index + found.length && end > index),
  );
}

const isShown = (found: Word, sentence: string): boolean =>
  placesOf(found, sentence).length > 0 || !!queryOf(found.word, found.category).decide(sentence);

/** "a jaded man" and "he is out of work" have adjectives. */
function isUsedAs(category: Category, tokens: Token[]): boolean {
  const [first, last] = [tokens[0], tokens.at(-1)];
  if (!first || !last) return false;
  if (category === "V") return first.tag === "VERB" && first.relation !== "modifier";
  if (category === "ADV") return tokens.every(({ tag }) => tag === "ADV");
  const isPhrase = tokens.length > 1 && PREPOSITIONS.has(first.word);
  if (category === "N") return !isPhrase && (last.tag === "NOUN" || last.tag === "PROPN");
  return isPhrase || last.tag === "ADJ" || (last.tag === "VERB" && last.relation === "modifier");
}

function pointsFor(found: Word, sentence: string): number {
  const { word, category } = found;
  const isMatchedVerb = category === "V" && verbIndex().has(verbOf(word)) && !!queryOf(word).decide(sentence);
  const isUsed = isMatchedVerb || placesOf(found, sentence).some((tokens) => isUsedAs(category, tokens));
  const forUse = category === "V" ? POINTS.usedAsVerb : POINTS.usedAsOther;
  return (isListed(found) ? POINTS.listed : 0) + (isUsed ? forUse : 0);
}

/** The typed word in each category whose notation can read it. If none can, the first one's complaint is raised. */
function readAs(categories: readonly Category[], given: string, sentence: string): Word[] {
  const complaints: UserError[] = [];
  const words = categories.flatMap((category) => {
    try {
      return inBaseForm(given, category, sentence);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      complaints.push(error);
      return [];
    }
  });
  if (words.length === 0) throw complaints[0];
  return words;
}

function namedWord(given: string, sentence: string, wanted?: Category): Word {
  const possible = readAs(wanted ? [wanted] : CATEGORIES, given, sentence);
  const [best] = possible
    .filter((found) => isShown(found, sentence))
    .sort((a, b) => pointsFor(b, sentence) - pointsFor(a, sentence));
  if (best) return best;
  const { word } = possible.find(isListed) ?? possible[0] ?? { word: given };
  throw new UserError(`The sentence has no form of "${word}". Check the spelling of both.`);
}

/** A word of the dictionary, other than a verb, that is typed alone, in place of a sentence. */
function typedAlone(text: string, wanted?: Category): Word | undefined {
  if (!/^\p{L}+([ '-]\p{L}+){0,3}$/u.test(text) || (!wanted && verbIndex().has(normalizePattern(text))))
    return undefined;
  const categories = CATEGORIES.filter((category) => category !== "V" && (!wanted || category === wanted));
  const possible = categories.map((category) => inBaseForm(text, category, text));
  return possible.filter(isListed).sort((a, b) => commonness(b) - commonness(a))[0];
}

/** What to learn from a sentence: the given word, or else one that the lexicon lacks. The sentence tells its category. */
export function inquiryOf(lexicon: Lexicon, written: string, given?: string, category?: Category): Inquiry {
  const sentence = written.replace(/\s+/g, " ").trim();
  if (!sentence || sentence.length > MAX_SENTENCE)
    throw new UserError(`Give one sentence of at most ${MAX_SENTENCE} characters.`);
  if (given?.trim()) return { ...namedWord(given, sentence, category), sentence };
  const alone = typedAlone(sentence, category);
  return alone
    ? { ...alone, sentence: alone.word, fromCorpus: true }
    : { ...firstUnknown(lexicon, sentence, category), sentence };
}

/** Whether the base form is our guess, which no dictionary and no user has vouched for. */
export function isGuessed({ word, sentence, category }: Inquiry, given = ""): boolean {
  const typed = normalizePattern(given, category);
  if (category === "V") return !verbIndex().has(verbOf(word)) && verbOf(typed) !== verbOf(word);
  const standsSo = sentence
    .toLowerCase()
    .split(/[^\p{L}\d-]+/u)
    .includes(word);
  return !isListed({ word, category }) && typed !== word && !standsSo;
}

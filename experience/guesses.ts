// Searches for the kind of entry that best explains the decisions. Among hundreds some fit by chance, so each has a price:
// how much likelier it must make the decisions, as a logarithm.
import { byText, unique, uniqueBy } from "../common/collections.js";
import { expressionsByVerb } from "../english/synsets.js";
import { PREPOSITIONS } from "../english/words.js";
import { familyOf, isOfATopic, isTopicalKind, valueIn } from "./described.js";
import { type Evidence, evidenceFor } from "./evidence.js";
import { lacking } from "./read-rule.js";
import { type NamingGroup, seedsOf, soundsLikeARule } from "./reasons.js";
import type { Row } from "./rows.js";
import { isAboutMeaning, matches } from "./rules.js";
import type { Sample } from "./sample.js";
import { TRAITS } from "./traits/all.js";
import { VERB_EXPRESSION } from "./traits/parts.js";
import type { Decided, Kind } from "./types.js";

const PRICES = {
  /** "Narrower, but fine" sets a standard by itself. */
  standard: -1.5,
  named: 1.5,
  hinted: 2.5,
  /** A word of the entry that a reason points at, or a topic in a reason that sounds like a rule. */
  mentioned: 3,
  unnamed: 5,
  /** A word, a length or a shape that no reason names. */
  "of a family": 5.5,
  /** Whoever explains why an entry is wrong also speaks of what it is about. */
  "by the way": 7,
};
/** These add to the others. */
const FURTHER = {
  naming: -2,
  absence: 1,
  condition: 5,
  "condition on a named kind": 8,
  "named trait": 0.5,
  word: 2,
  "verb without expressions": 6,
};
const MOST_NAMINGS = 4;
const MAX_TERMS = 8;
/** So many of the best kinds are made wider or narrower. */
const REFINED = 4;
/** So many topics are tried, since each must be looked for in every entry. */
const MAX_TOPICS = 12;
const MAX_FURTHER = 12;

interface Idea {
  kind: Kind;
  isWelcome: boolean;
  /** The decisions on entries of the kind. */
  rows: Row[];
  price: number;
  /** The decisions whose reasons name the kind, hint at it or mention it. */
  naming: Decided[];
  isNamed: boolean;
}

/** `worth` is the evidence less the price. */
export type Guess = Idea & Evidence & { worth: number };

function weighed({ kind, isWelcome, rows, price, naming, isNamed }: Idea, sample: Sample): Guess {
  const evidence = evidenceFor(rows, isWelcome, isAboutMeaning(kind), sample);
  const worth = evidence.verdicts + evidence.reasons - price;
  return { kind, isWelcome, rows, price, naming, isNamed, worth, ...evidence };
}

/** The same guess about another kind. */
export const aboutKind = (kind: Kind, idea: Omit<Idea, "kind" | "rows">, sample: Sample): Guess =>
  weighed({ ...idea, kind, rows: sample.ofKind(kind) }, sample);

function priced({ kind, by, members }: NamingGroup): Omit<Idea, "rows"> {
  const isWelcome = !!members[0]?.right;
  const naming = isAboutMeaning(kind) ? members : members.filter(({ isWrong }) => !isWrong);
  const borneOut = naming.filter((one) => kind.some((term) => matches(term, one)));
  const isByTheWay = isTopicalKind(kind) && !naming.some(soundsLikeARule);
  const isNamed = by === "named" && !isByTheWay;
  const isStandard = isNamed && isWelcome && isAboutMeaning(kind);
  // A name counts by half where the dictionaries do not bear it out.
  const namings = isNamed && !isTopicalKind(kind) ? (naming.length + borneOut.length) / 2 : seedsOf(borneOut);
  const first = isByTheWay ? PRICES["by the way"] : PRICES[isStandard ? "standard" : by];
  const price = first + FURTHER.naming * Math.max(0, Math.min(MOST_NAMINGS, namings) - 1);
  return { kind, isWelcome, price, naming, isNamed };
}

function namedIdeas(sample: Sample): Idea[] {
  const ideas = sample.named.map(priced).filter(({ naming }) => naming.length > 0);
  const topics = ideas
    .filter(({ kind, naming, price }) => isTopicalKind(kind) && (naming.length > 1 || price < PRICES["by the way"]))
    .sort((a, b) => a.price - b.price);
  const tried = [...ideas.filter(({ kind }) => !isTopicalKind(kind)), ...topics.slice(0, MAX_TOPICS)];
  return tried.map((idea) => ({ ...idea, rows: sample.ofKind(idea.kind) }));
}

const ABSENCES = Object.keys(TRAITS).filter((name) => TRAITS[name]?.only === "V" && name !== VERB_EXPRESSION);

/** Each single trait, either way, and a ban on the verb expressions that lack one which most approved ones have. */
function unnamedIdeas(sample: Sample): Idea[] {
  const idea = (kind: Kind, rows: Row[], isWelcome: boolean, price: number): Idea => ({
    kind,
    isWelcome,
    rows,
    price,
    naming: [],
    isNamed: false,
  });
  const approvals = (trait: string): number =>
    sample.byTrait.get(trait)?.filter(({ decided }) => decided.right).length ?? 0;
  const single = [...sample.byTrait].flatMap(([trait, rows]) => {
    const price = Object.hasOwn(TRAITS, trait) ? PRICES.unnamed : PRICES["of a family"];
    const approved = approvals(trait);
    const sides = [...(approved > 1 ? [true] : []), ...(rows.length >= 2 * approved ? [false] : [])];
    return sides.map((isWelcome) => idea([{ traits: [trait] }], rows, isWelcome, price));
  });
  const half = approvals(VERB_EXPRESSION) / 2;
  const absences = ABSENCES.filter((trait) => approvals(trait) > half).map((trait) => [lacking([trait])]);
  const price = PRICES.unnamed + FURTHER.absence;
  return [...single, ...absences.map((kind) => idea(kind, sample.ofKind(kind), false, price))];
}

/** What one lesson can join with "or": registers, head verbs, particles and prepositions, or topics. */
const groupOfTrait = byText((trait): string => {
  const family = familyOf(trait) ?? "";
  if (isOfATopic(trait)) return "topic";
  const isListable =
    family === "word" ? PREPOSITIONS.has(valueIn(trait)) : ["verb", "object", "register"].includes(family);
  return isListable ? family : "";
});

/** Empty unless the kind is a list of single traits. */
const groupOf = ({ kind }: Idea): string =>
  kind.every(({ traits, without }) => traits.length === 1 && !without) ? groupOfTrait(kind[0]?.traits[0] ?? "") : "";

function priceAsFurther(guess: Guess): number {
  if (guess.isNamed) return FURTHER["named trait"];
  if (groupOf(guess) === "topic") return guess.price - 1;
  if (groupOf(guess) !== "verb") return FURTHER.word;
  // A style is far likelier to list "get", which heads many expressions, than "divvy".
  const expressions = expressionsByVerb().get(valueIn(guess.kind[0]?.traits[0] ?? ""))?.length ?? 1;
  return Math.max(FURTHER.word, FURTHER["verb without expressions"] - Math.log(expressions));
}

/** With one more trait of its group: one "too British" is enough beside slang, and one more head verb beside a list. */
function wider(guess: Guess, singles: Guess[]): Idea[] {
  const { kind, isWelcome, rows } = guess;
  const [group, own] = [groupOf(guess), new Set(rows)];
  const wordings = new Set(guess.agreeing.map(({ wording }) => wording));
  // Two topics that were rejected for different reasons are one lesson only if the reasons have words for both.
  const speaksFor = (other: Guess, row: Row): boolean =>
    group !== "topic" || wordings.has(row.wording) || (guess.naming.length > 0 && other.naming.length > 0);
  return (kind.length < MAX_TERMS ? singles : [])
    .filter((other) => other.isWelcome === isWelcome && groupOf(other) === group)
    .filter((other) => other.agreeing.some((row) => row.wording && !own.has(row) && speaksFor(other, row)))
    .slice(0, MAX_FURTHER)
    .map((other) => ({
      ...guess,
      kind: [...kind, ...other.kind],
      rows: unique([...rows, ...other.rows]),
      naming: unique([...guess.naming, ...other.naming]),
      price: guess.price + Math.max(0, Math.min(priceAsFurther(other), other.price)),
    }));
}

/** With a second condition, or an exception, that keeps out half of the contrary decisions. */
function narrower(guess: Guess, sample: Sample): Idea[] {
  const { kind, rows, agreeing, contrary, isNamed } = guess;
  const [term] = kind;
  if (!term || kind.length > 1 || contrary.length === 0 || term.traits.length > 1 || term.without) return [];
  // Among so many pairs, one fits bare verdicts by chance.
  if (guess.told === 0) return [];
  const price = guess.price + FURTHER[isNamed ? "condition on a named kind" : "condition"];
  const [ofAgreeing, ofContrary] = [sharesIn(agreeing), sharesIn(contrary)];
  const conditions = [...ofAgreeing]
    .filter(([trait, share]) => share >= 0.75 && (ofContrary.get(trait) ?? 0) <= 0.5)
    .map(([trait]) => ({ kind: [{ traits: [...term.traits, trait] }], rows: sample.having(trait, rows) }));
  const exceptions = [...ofContrary]
    .filter(([trait, share]) => share >= 0.5 && (ofAgreeing.get(trait) ?? 0) <= 0.1)
    .map(([trait]) => ({ kind: [{ ...term, without: [trait] }], rows: sample.lacking(trait, rows) }));
  return [...conditions, ...exceptions].map((narrowed) => ({ ...guess, ...narrowed, price }));
}

/** The share of some decisions that has each trait. */
function sharesIn(rows: Row[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const { decided } of rows)
    for (const trait of decided.traits.sought()) counts.set(trait, (counts.get(trait) ?? 0) + 1);
  return new Map([...counts].map(([trait, count]) => [trait, count / rows.length]));
}

const byWorth = (a: Guess, b: Guess): number => b.worth - a.worth;

/** The kinds that are worth their price, the best first. */
export function guessesFor(sample: Sample): Guess[] {
  const weighAll = (ideas: Idea[]): Guess[] => ideas.map((idea) => weighed(idea, sample)).sort(byWorth);
  const guesses = weighAll([...namedIdeas(sample), ...unnamedIdeas(sample)]).filter(({ seeds }) => seeds > 0);
  const singles = guesses.filter((guess) => guess.kind.length === 1 && groupOf(guess));
  const refined = (guess: Guess): Guess[] => {
    const [best] = weighAll([...wider(guess, singles), ...narrower(guess, sample)]);
    return best && best.worth > guess.worth ? [best, ...refined(best)] : [];
  };
  const named = guesses.filter(({ isNamed }) => isNamed);
  const starts = unique([...guesses.slice(0, REFINED), ...uniqueBy(singles, groupOf), ...named.slice(0, REFINED / 2)]);
  return [...starts.flatMap(refined), ...guesses].filter(({ worth }) => worth > 0).sort(byWorth);
}

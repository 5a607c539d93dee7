// The kinds of entry that are worth a trial. Among hundreds some fit by chance, so the less that speaks for one, the more it must do.
import { append, groupBy, unique } from "../common/collections.js";
import { PREPOSITIONS } from "../english/words.js";
import { lacking } from "./read-rule.js";
import { alikeGroups, namedBy, namingGroups, seedsOf } from "./reasons.js";
import { familyOf, TRAITS, VERB_EXPRESSION } from "./traits.js";
import { type Guess, isOfKind } from "./trial.js";
import type { Decided, Kind, Term } from "./types.js";

const PRICES = {
  named: 0.7,
  hinted: 3,
  /** A trait of decisions that have like reasons, whatever those say. */
  alike: 5.5,
  unnamed: 6,
  /** These add to the others. */
  absence: 1,
  "second condition": 6,
  "further word": 2,
};
/** For a kind that no reason names. */
export const LEAST_SEEDS = 3;
const MAX_TERMS = 8;
/** So many traits of a group are tried with a second condition. */
const NARROWED = 3;

/** Hundreds of classes would fit by chance, so they count only where a reason names one. */
const isSought = (trait: string): boolean => familyOf(trait) !== "kind";
const ABSENCES = Object.keys(TRAITS).filter((name) => TRAITS[name]?.only === "V" && name !== VERB_EXPRESSION);

function byTrait(decided: Decided[]): Map<string, Decided[]> {
  const index = new Map<string, Decided[]>();
  for (const one of decided) for (const trait of one.traits) append(index, trait, one);
  for (const trait of index.keys()) if (!isSought(trait)) index.delete(trait);
  return index;
}

/** The guess with the one further condition that all its members meet, and that keeps out the most contrary verdicts. */
function narrowed(guess: Guess, decided: Decided[]): Guess[] {
  const { kind, members, isWelcome, price } = guess;
  const [term] = kind;
  const contrary = decided.filter((one) => one.right !== isWelcome && isOfKind(kind, one));
  const own = members.filter((one) => isOfKind(kind, one));
  if (!term || kind.length > 1 || contrary.length < 2 || seedsOf(own) < LEAST_SEEDS) return [];
  const [ofMembers, ofContrary] = [byTrait(own), byTrait(contrary)];
  const shared = [...ofMembers].filter(([, { length }]) => length === own.length);
  const withOneMore = shared.map(([trait]) => ({
    term: { ...term, traits: [...term.traits, trait] },
    keptOut: contrary.length - (ofContrary.get(trait)?.length ?? 0),
  }));
  const withAnException = [...ofContrary]
    .filter(([trait]) => !ofMembers.has(trait))
    .map(([trait, { length }]) => ({ term: { ...term, without: [...(term.without ?? []), trait] }, keptOut: length }));
  const [best] = [...withOneMore, ...withAnException].sort((a, b) => b.keptOut - a.keptOut);
  return best && best.keptOut > 1 ? [{ ...guess, kind: [best.term], price: price + PRICES["second condition"] }] : [];
}

/** The kinds that reasons name or hint at. */
export function namedGuesses(decided: Decided[]): Guess[] {
  return namingGroups(decided).flatMap(({ kind, by, members }) => {
    const guess = { kind, members, isWelcome: !!members[0]?.right, isNamed: by === "named", price: PRICES[by] };
    return [guess, ...narrowed(guess, decided)];
  });
}

/** A trait of a family of words, and for the family of all words only a particle or a preposition. */
const isListable = (trait: string): boolean =>
  familyOf(trait) === "verb" || (familyOf(trait) === "word" && PREPOSITIONS.has(trait.replace("word: ", "")));

/** The head verbs, or the particles, of some decisions, without those that have had the other verdict. */
function wordsOf(members: Decided[], contrary: Decided[]): string[][] {
  const isFree = (trait: string): boolean => !contrary.some(({ traits }) => traits.has(trait));
  const listable = [...byTrait(members)].filter(([trait]) => isListable(trait) && isFree(trait));
  const commonestFirst = listable.sort(([, a], [, b]) => b.length - a.length).map(([trait]) => trait);
  return [...groupBy(commonestFirst, familyOf).values()].map((family) => family.slice(0, MAX_TERMS));
}

const anyOf = (traits: string[]): Kind => traits.map((trait) => ({ traits: [trait] }));

/** Each single trait, and for verb expressions the lack of each. */
export const simpleGuesses = (decided: Decided[]): Omit<Guess, "isWelcome">[] => [
  ...[...byTrait(decided)]
    .filter(([, { length }]) => length >= LEAST_SEEDS)
    .map(([trait]) => ({ kind: anyOf([trait]), members: [], price: PRICES.unnamed })),
  ...ABSENCES.map((trait) => ({ kind: [lacking([trait])], members: [], price: PRICES.unnamed + PRICES.absence })),
];

/** What the decisions that have like reasons share: one of some `simple` kinds, two conditions, or a few words. */
export function alikeGuesses(decided: Decided[], simple: Guess[]): Guess[] {
  const index = byTrait(decided);
  const spread = (trait: string): number => index.get(trait)?.length ?? 0;
  return alikeGroups(decided, LEAST_SEEDS).flatMap((members) => {
    const isWelcome = !!members[0]?.right;
    const guessOf = (kind: Kind, more = 0): Guess => ({ kind, members, isWelcome, price: PRICES.alike + more });
    const single = simple
      .filter((guess) => guess.isWelcome === isWelcome)
      .map(({ kind, price }) => guessOf(kind, price - PRICES.unnamed));
    const paired = [...byTrait(members)]
      .filter(([, { length }]) => length === members.length)
      .sort(([a], [b]) => spread(a) - spread(b))
      .slice(0, NARROWED)
      .flatMap(([trait]) => narrowed(guessOf(anyOf([trait])), decided));
    const contrary = decided.filter(({ right }) => right !== isWelcome);
    const lists = wordsOf(members, contrary).flatMap((words) =>
      words.slice(1).map((_, at) => guessOf(anyOf(words.slice(0, at + 2)), at * PRICES["further word"] + 1)),
    );
    const isShared = ({ kind }: Guess): boolean => seedsOf(members.filter((one) => isOfKind(kind, one))) >= LEAST_SEEDS;
    return [...single, ...paired, ...lists].filter(isShared);
  });
}

/**
 * A kind with the rest of its family, as far as the reasons show it and no decision is against it: one "too British" is
 * enough beside a lesson on slang, and one more head verb beside a list of them.
 */
export function widened({ kind, members, isWelcome }: Guess, decided: Decided[]): Kind {
  const isSingle = ({ traits, without }: Term): boolean => traits.length === 1 && !without;
  const families = unique(kind.flatMap(({ traits }) => traits).map(familyOf));
  if (!kind.every(isSingle) || families.length > 1 || !families[0]) return kind;
  const isLeft = (one: Decided): boolean => !isOfKind(kind, one);
  const contrary = decided.filter((one) => one.right !== isWelcome && isLeft(one));
  const named = decided
    .filter(({ right }) => right === isWelcome)
    .flatMap(({ reason }) => namedBy(reason).filter(({ by }) => by === "named"))
    .flatMap((naming) => naming.kind.filter(isSingle).flatMap(({ traits }) => traits));
  const reasons = new Set(members.filter((one) => !isLeft(one)).map(({ reason }) => reason));
  const forTheSameReason = members.filter((one) => isLeft(one) && reasons.has(one.reason));
  const own = kind.flatMap(({ traits }) => traits);
  const worded = own.every(isListable) ? wordsOf(forTheSameReason, contrary).flat() : [];
  const further = unique([...named, ...worded]).filter(
    (trait) =>
      familyOf(trait) === families[0] &&
      !own.some((one) => one === trait || TRAITS[one]?.includes?.includes(trait)) &&
      !contrary.some(({ traits }) => traits.has(trait)),
  );
  return [...kind, ...anyOf(further)].slice(0, MAX_TERMS);
}

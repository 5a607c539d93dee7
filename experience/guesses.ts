// The kinds of entry that are worth a trial. Among hundreds some fit by chance, so the less that speaks for one, the more it must do.
import { byText, groupBy, unique } from "../common/collections.js";
import { PREPOSITIONS } from "../english/words.js";
import { lacking } from "./read-rule.js";
import { alikeGroups, namingGroups, seedsOf } from "./reasons.js";
import { byTrait, isOfKind, Sample } from "./sample.js";
import { familyOf, isClassTrait, TRAITS, VERB_EXPRESSION } from "./traits.js";
import type { Guess } from "./trial.js";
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
/** This share of the decisions with like reasons must be of a kind, for the reasons to speak for it. */
const LEAST_SHARING = 0.5;
const MAX_TERMS = 8;
/** So many traits of a group are tried with a second condition. */
const NARROWED = 3;

const ABSENCES = Object.keys(TRAITS).filter((name) => TRAITS[name]?.only === "V" && name !== VERB_EXPRESSION);

/** The guess with the one further condition that all its members meet, and that keeps out the most contrary verdicts. */
function narrowed(guess: Guess, sample: Sample): Guess[] {
  const { kind, members, isWelcome, price } = guess;
  const [term] = kind;
  const contrary = sample.ofKind(kind).filter(({ right }) => right !== isWelcome);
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
export const namedGuesses = (sample: Sample): Guess[] =>
  namingGroups(sample.all).flatMap(({ kind, by, members }) => {
    // A hint is as good as a name where the entries that it was given for, of several seeds, all bear it out.
    const isNamed = by === "named" || (seedsOf(members) > 1 && members.every((one) => isOfKind(kind, one)));
    const guess = { kind, members, isWelcome: !!members[0]?.right, isNamed, price: PRICES[by] };
    return guess.isNamed ? [guess, ...narrowed(guess, sample)] : [guess];
  });

/** A head verb, a particle or a preposition. */
const isListable = byText(
  (trait) =>
    familyOf(trait) === "verb" || (familyOf(trait) === "word" && PREPOSITIONS.has(trait.replace("word: ", ""))),
);

/** The head verbs, and the particles, of some decisions, the commonest first. None has had the other verdict. */
function wordsOf(members: Decided[], sample: Sample): string[][] {
  const listable = [...byTrait(members)].filter(
    ([trait]) => isListable(trait) && !sample.has(trait, !members[0]?.right),
  );
  const commonestFirst = listable.sort(([, a], [, b]) => b.length - a.length).map(([trait]) => trait);
  return [...groupBy(commonestFirst, familyOf).values()].map((family) => family.slice(0, MAX_TERMS));
}

const anyOf = (traits: string[]): Kind => traits.map((trait) => ({ traits: [trait] }));

/** Each single trait, either way, and a ban on the verb expressions that lack one which most approved ones have. */
export function simpleGuesses(sample: Sample): Guess[] {
  const approvals = (trait: string): number => sample.byTrait.get(trait)?.filter(({ right }) => right).length ?? 0;
  const single = [...sample.byTrait]
    .filter(([, { length }]) => length >= LEAST_SEEDS)
    .flatMap(([trait]) => {
      const kind = anyOf([trait]);
      return [false, true].map((isWelcome) => ({ kind, isWelcome, members: [], price: PRICES.unnamed }));
    });
  const half = approvals(VERB_EXPRESSION) / 2;
  const price = PRICES.unnamed + PRICES.absence;
  const usual = ABSENCES.filter((trait) => approvals(trait) > half);
  return [...single, ...usual.map((trait) => ({ kind: [lacking([trait])], isWelcome: false, members: [], price }))];
}

/** What most decisions with like reasons share: one of some `simple` kinds, two conditions, or a few words. */
export function alikeGuesses(sample: Sample, simple: Guess[]): Guess[] {
  const spread = (trait: string): number => sample.byTrait.get(trait)?.length ?? 0;
  return alikeGroups(sample.all, LEAST_SEEDS).flatMap((members) => {
    const isWelcome = !!members[0]?.right;
    const guessOf = (kind: Kind, more = 0): Guess => ({ kind, members, isWelcome, price: PRICES.alike + more });
    const single = simple
      .filter((guess) => guess.isWelcome === isWelcome)
      .map(({ kind, price }) => guessOf(kind, price - PRICES.unnamed));
    const paired = [...byTrait(members)]
      .filter(([, { length }]) => length === members.length)
      .sort(([a], [b]) => spread(a) - spread(b))
      .slice(0, NARROWED)
      .flatMap(([trait]) => narrowed(guessOf(anyOf([trait])), sample));
    const lists = wordsOf(members, sample).flatMap((words) =>
      words.slice(1).map((_, at) => guessOf(anyOf(words.slice(0, at + 2)), at * PRICES["further word"] + 1)),
    );
    const inGroup = new Set(members);
    return [...single, ...paired, ...lists].filter(({ kind }) => {
      const sharing = sample.ofKind(kind).filter((one) => inGroup.has(one));
      return sharing.length >= LEAST_SHARING * members.length && seedsOf(sharing) >= LEAST_SEEDS;
    });
  });
}

/**
 * A kind with the rest of its family, as far as the reasons show it and no decision is against it: one "too British" is
 * enough beside a lesson on slang, and one more head verb beside a list of them.
 */
export function widened({ kind, members, isWelcome }: Guess, decided: Decided[]): Kind {
  const isSingle = ({ traits, without }: Term): boolean => traits.length === 1 && !without;
  const own = kind.flatMap(({ traits }) => traits);
  const [family, ...others] = unique(own.map(familyOf));
  if (!kind.every(isSingle) || others.length > 0 || !family || own.some(isClassTrait)) return kind;
  const left = new Sample(decided.filter((one) => !isOfKind(kind, one)));
  const named = namingGroups(decided.filter(({ right }) => right === isWelcome))
    .filter(({ by }) => by === "named")
    .flatMap((naming) => naming.kind.filter(isSingle).flatMap(({ traits }) => traits));
  const reasons = new Set(members.filter((one) => isOfKind(kind, one)).map(({ reason }) => reason));
  const forTheSameReason = members.filter((one) => !isOfKind(kind, one) && reasons.has(one.reason));
  const worded = own.every(isListable) ? wordsOf(forTheSameReason, left).flat() : [];
  const isImplied = (trait: string): boolean =>
    own.some((one) => one === trait || TRAITS[one]?.includes?.includes(trait));
  const further = unique([...named, ...worded]).filter(
    (trait) => familyOf(trait) === family && !isImplied(trait) && !left.has(trait, !isWelcome),
  );
  return [...kind, ...anyOf(further)].slice(0, MAX_TERMS);
}

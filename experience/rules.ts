// A rule is the part of a lesson that the ranker applies: entries with some traits gain or lose log-odds.
import { sum, unique } from "../common/collections.js";
import type { Move } from "../review/rescored.js";
import { traitNamed, traitsOf } from "./described.js";
import { TRAITS } from "./traits/all.js";
import { VERB_EXPRESSION } from "./traits/parts.js";
import type { Specimen } from "./traits/trait.js";
import type { Described, Kind, Rule, Ruling, Style, Term } from "./types.js";

function lacks({ category, traits }: Described, name: string): boolean {
  const trait = traitNamed(name);
  return !!trait && (trait.only ?? category) === category && !traits.has(name);
}

/** A trait of verbs says nothing of a noun, and neither does its absence. */
export const matches = ({ traits, without = [] }: Term, described: Described): boolean =>
  traits.every((name) => described.traits.has(name)) &&
  without.every((name) => (traits.length ? !described.traits.has(name) : lacks(described, name)));

/** "Too narrow" says that an entry is wrong, as some are under any style. */
export const isAboutMeaning = (kind: Kind): boolean =>
  kind.some(({ traits }) => traits.some((name) => TRAITS[name]?.isAboutMeaning));

/** The first of a lesson's rules that matches counts. */
export const shiftBy = ({ rules }: Pick<Ruling, "rules">, described: Described): number =>
  rules.find((rule) => matches(rule, described))?.shift ?? 0;

export const REFIT = "refit";

/** An entry that a lesson lowers this much is banned, and nothing else raises it. */
const BAN = -3;

function movesBy(rulings: Ruling[], described: Described, refit: number): Move[] {
  const moves = rulings.map((ruling) => ({ id: ruling.id, text: ruling.text, shift: shiftBy(ruling, described) }));
  const isBanned = moves.some(({ shift }) => shift <= BAN);
  const refitted = { id: REFIT, text: "The ranker was refitted on your decisions.", shift: Number(refit.toFixed(3)) };
  return [...moves, refitted].filter(({ shift }) => shift < 0 || (shift > 0 && !isBanned));
}

export const totalShift = (rulings: Ruling[], described: Described, refit = 0): number =>
  sum(movesBy(rulings, described, refit).map(({ shift }) => shift));

export const refitShift = (adjustment: Record<string, number>, features: Record<string, number>): number =>
  sum(Object.entries(adjustment).map(([name, weight]) => weight * (features[name] ?? 0)));

/** Everything by which a workspace's style moves a score. The refit bears only on what the seeds' ranker scored. */
export function movesOf({ rulings, adjustments }: Style, specimen: Specimen): Move[] {
  const { category, features } = specimen;
  const described = { category, traits: traitsOf(specimen) };
  const refit = "odds" in features ? refitShift(adjustments[category] ?? {}, features) : 0;
  return movesBy(rulings, described, refit);
}

export const movedScore = (odds: number, moves: Move[]): number =>
  Math.round(1000 / (1 + Math.exp(-odds - sum(moves.map(({ shift }) => shift))))) / 1000;

/** For a candidate's reason, where a lesson has lowered its score. */
export function whyLowered(moves: Move[] = []): string | undefined {
  const texts = moves.filter(({ id, shift }) => id !== REFIT && shift < 0).map(({ text }) => `“${text}”`);
  return texts.length ? `A lesson lowered its score: ${texts.join(" ")}` : undefined;
}

const listOf = (parts: string[], type: "conjunction" | "disjunction"): string =>
  new Intl.ListFormat("en-GB", { type }).format(parts);

const says = (name: string): string => traitNamed(name)?.says ?? `have the unknown trait "${name}"`;

function kindInWords({ traits, without = [] }: Term): string {
  const unless = listOf(without.map(says), "disjunction");
  if (unless && String(traits) === VERB_EXPRESSION) return `are verb expressions, unless they ${unless}`;
  if (traits.length === 0) return `are not among those that ${unless}`;
  return `${listOf(traits.map(says), "conjunction")}${unless && ` (but not those that ${unless})`}`;
}

/** "entries that are slang or are British" */
export const kindsInWords = (rules: Kind): string =>
  `entries that ${listOf(unique(rules.map(kindInWords)), "disjunction")}`;

/** "It lowers entries that are slang." */
export function rulesInWords(rules: Rule[]): string {
  const sides = { lowers: rules.filter(({ shift }) => shift < 0), raises: rules.filter(({ shift }) => shift > 0) };
  const told = Object.entries(sides).flatMap(([verb, some]) =>
    some.length ? `It ${verb} ${kindsInWords(some)}.` : [],
  );
  return told.join(" ") || "It names no trait with a direction, so it moves no score and goes only into the prompts.";
}

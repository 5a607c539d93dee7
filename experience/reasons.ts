// What the reasons that reviewers give say: that an entry is simply wrong, or that it is of a kind with other entries.
import { append, byText, groupBy, remembered, unique, uniqueBy } from "../common/collections.js";
import { stems } from "../english/words.js";
import { causeOf, isAboutForm, noteOf } from "../review/causes.js";
import { kindsNamedBy, type Naming } from "./read-rule.js";
import { isAboutMeaning } from "./rules.js";
import { isClassTrait } from "./traits.js";
import type { Decided, Kind } from "./types.js";

export const EDITED = "Edited before approval.";

const MAX_SHOWN = 100;
/** A reason is read this far. */
const MAX_READ = 200;
const MAX_GROUPS = 12;
const ABOUT_MEANING =
  /\b(another|different|wrong|other|same|this|that) (meaning|sense|concept)|\b(not|n't) (\w+ )?(mean|the same|a synonym|synonymous|equivalent)|^means\b|unrelated|^(wrong|incorrect)\W*$/i;
/** These name a trait, and mean something else. */
const ABOUT_ENGLISH = /(\bnot |\bun)(idiomatic|grammatical|natural)|not (good )?english/i;

/** A reason on one line, and short enough for a prompt or a lesson. */
export function briefly(reason: string): string {
  const line = reason.replace(/\s+/g, " ").trim();
  return line.length > MAX_SHOWN ? `${line.slice(0, MAX_SHOWN).replace(/ \S*$/, "")}…` : line;
}

const kindsIn = byText((note) => (ABOUT_ENGLISH.test(note) ? [] : kindsNamedBy(note)));
export const namedBy = byText((reason) => kindsIn(noteOf(reason).slice(0, MAX_READ)));

/** "Another meaning: it is about cooking" names a class only by the way. */
const isClass = (kind: Kind): boolean => kind.every(({ traits }) => traits.every(isClassTrait));

/** Whether a rejection's reason says only that the entry is wrong, which it would be under any style. */
export const saysWrong = byText((reason) => {
  const note = noteOf(reason).slice(0, MAX_READ);
  if (!note) return !!causeOf(reason) && !isAboutForm(reason);
  const named = namedBy(reason).filter(({ by, kind }) => by === "named" && !isClass(kind));
  if (named.length > 0) return named.every(({ kind }) => isAboutMeaning(kind));
  return ABOUT_MEANING.test(note) || ABOUT_ENGLISH.test(note);
});

const isTelling = (decided: Decided): boolean => !!decided.reason && !decided.isWrong;
const wordsIn = byText((reason) => [...stems((noteOf(reason) || reason).slice(0, MAX_READ))]);

export const seedsOf = (decided: Decided[]): number => unique(decided.map(({ seed }) => seed)).length;

/** The decisions of one verdict whose reasons name a kind, for each kind that some reason names. */
export function namingGroups(decided: Decided[]): (Naming & { members: Decided[] })[] {
  const groups = new Map<string, Naming & { members: Decided[] }>();
  for (const alike of groupBy(decided, ({ right, reason }) => `${right} ${reason}`).values()) {
    const { right, reason = "" } = alike[0] ?? {};
    for (const naming of namedBy(reason))
      remembered(groups, JSON.stringify([naming, right]), () => ({ ...naming, members: [] })).members.push(...alike);
  }
  return [...groups.values()];
}

/** The largest groups of decisions with one verdict whose reasons share a word, or which have a reason at all. */
export function alikeGroups(decided: Decided[], leastSeeds: number): Decided[][] {
  const groups = new Map<string, Decided[]>();
  for (const one of decided.filter(isTelling))
    for (const word of ["", ...wordsIn(one.reason)]) append(groups, `${one.right} ${word}`, one);
  const large = [...groups.values()].filter((group) => group.length >= leastSeeds && seedsOf(group) >= leastSeeds);
  return uniqueBy(large, (group) => group.map(({ entry, right }) => `${entry}${right}`).join())
    .sort((a, b) => b.length - a.length)
    .slice(0, MAX_GROUPS);
}

/** The decisions that have the same typed reason, the commonest reason first, and in it the latest decision. */
export function byReason(decided: Decided[]): Decided[][] {
  const typed = decided.filter((one) => isTelling(one) && one.reason !== EDITED && noteOf(one.reason));
  const groups = groupBy(typed.reverse(), ({ right, reason }) => `${right} ${wordsIn(reason)}`);
  return [...groups.values()].sort((a, b) => b.length - a.length);
}

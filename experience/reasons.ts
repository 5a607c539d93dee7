// What the reasons that reviewers give say: that an entry is simply wrong, or that it is of a kind with other entries.
import { byText, groupBy, remembered, unique } from "../common/collections.js";
import { PARTICLES, stems } from "../english/words.js";
import { causeOf, isAboutForm, noteOf } from "../review/causes.js";
import { familyOf, isTopicalKind, valueIn } from "./described.js";
import { kindStatedBy, kindsNamedBy, type Naming, topicsMentionedBy } from "./read-rule.js";
import { isAboutMeaning } from "./rules.js";
import type { Decided } from "./types.js";

export const EDITED = "Edited before approval.";

const MAX_SHOWN = 100;
/** A reason is read this far. */
const MAX_READ = 200;
const ABOUT_MEANING =
  /\b(another|different|wrong|other|same|this|that) (meaning|sense|concept)|\b(not|n't) (\w+ )?(mean|the same|a synonym|synonymous|equivalent)|^(that |this |it )?means\b|unrelated|^(wrong|incorrect)\W*$/i;
/** "That is to move the body" gives the entry's meaning, in words that may name any trait. */
const PARAPHRASE =
  /^(no, (that|this|it) (is|means)|(that|this|it) (is|means) to|means to)\b(?! (an?|too|not|just|only)\b)|\buse (this|it) for\b/i;
/** "It is about cooking, which the seed is not" compares meanings. */
const AGAINST_THE_SEED = /\b(the|this) (seed|headword)\b/i;
/** These name a trait, and mean something else. */
const ABOUT_ENGLISH = /(\bnot |\bun)(idiomatic|grammatical|natural)|not (good )?english/i;

/** These say that something is amiss with one entry: "Does not work here", "Wrong particle". */
const AMISS =
  /(\bnot|n't) (\w+ )?(work|fit|right|correct|make sense)\b|nonsense|^(no|nope|bad|odd|awkward|weird|junk)\W*$|^(wrong|incorrect|missing) \w+\W*$/i;
const ABOUT_STYLE = /\b(we|our|us|style|house|tone|register|audience|users?|children|scope|policy|guide|domain)\b/i;

/** A reason on one line, and short enough for a prompt or a lesson. */
export function briefly(reason: string): string {
  const line = reason.replace(/\s+/g, " ").trim();
  return line.length > MAX_SHOWN ? `${line.slice(0, MAX_SHOWN).replace(/ \S*$/, "")}…` : line;
}

/** What a way of reading finds in a reason's own words. */
function readBy<Found>(read: (note: string) => Found[]): (reason: string) => Found[] {
  const inNote = byText((note) => (ABOUT_ENGLISH.test(note) ? [] : read(note)));
  return byText((reason) => inNote(noteOf(reason).slice(0, MAX_READ)));
}

export const namedBy = readBy(kindsNamedBy);
export const statedBy = readBy(kindStatedBy);

/** Whether a rejection's reason says only that the entry is wrong, which it would be under any style. */
export const saysWrong = byText((reason) => {
  const note = noteOf(reason).slice(0, MAX_READ);
  if (!note) return !!causeOf(reason) && !isAboutForm(reason);
  if (!ABOUT_STYLE.test(note) && note.split(/[.,;:] /).every((clause) => AMISS.test(clause))) return true;
  if (PARAPHRASE.test(note)) return true;
  // "Another meaning: it is about cooking" names a class only by the way.
  const named = namedBy(reason).filter(({ by, kind }) => by === "named" && !isTopicalKind(kind));
  if (named.length > 0) return named.every(({ kind }) => isAboutMeaning(kind));
  const mayNameAKind = ABOUT_STYLE.test(note) || namedBy(reason).some(({ by }) => by === "hinted");
  if (AGAINST_THE_SEED.test(note) && !mayNameAKind) return true;
  return (ABOUT_MEANING.test(note) && !/the same (register|tone|style)/i.test(note)) || ABOUT_ENGLISH.test(note);
});

export const isTelling = (decided: Decided): boolean => !!decided.reason && !decided.isWrong;
const wordsIn = byText((reason) => [...stems((noteOf(reason) || reason).slice(0, MAX_READ))].join(" "));

export const topicsIn = byText((reason) => topicsMentionedBy(noteOf(reason).slice(0, MAX_READ)));

/** "This preposition" speaks of the entry's own. */
const POINTED_AT: [RegExp, (trait: string) => boolean][] = [
  [/\b(this|that|the) preposition\b/i, (trait) => familyOf(trait) === "object"],
  [/\b(this|that|the) particle\b/i, (trait) => familyOf(trait) === "word" && PARTICLES.has(valueIn(trait))],
  [/\b(this|that|the) head|\bthis verb\b/i, (trait) => familyOf(trait) === "verb"],
];
const pointedAtBy = byText((reason) => POINTED_AT.filter(([words]) => words.test(reason.slice(0, MAX_READ))));

/** An entry's topics that its reason has a word for, and its words that the reason points at. */
const mentionedBy = ({ reason, traits }: Decided): string[] => [
  ...topicsIn(reason).filter((trait) => traits.has(trait)),
  ...pointedAtBy(reason).flatMap(([, isMeant]) => traits.sought().filter(isMeant)),
];

const LIKE_A_RULE =
  /^(no|about|too) |\b(never|avoid|exclude|skip|not for|belongs?|elsewhere|project|module|vocabulary|terminology|jargon|metaphor|imagery|wording|topic)\b/i;

/** "We leave out…" states a rule, whereas "It is about cooking" may only say why one entry is wrong. */
export const soundsLikeARule = ({ reason }: Decided): boolean =>
  ABOUT_STYLE.test(reason) || LIKE_A_RULE.test(noteOf(reason));

/** These correct one entry, and state no rule: "Needs an article", "Too formal for this sense". */
const ABOUT_ONE_ENTRY =
  /\b(should|needs|missing|lacks|wrong|instead|typo|here|implies|suggests|does ?n.t|only (said|used|in|of|when|\w+ly)|(this|that|the) (sense|case|context|example)|(than|for) the seed)\b|^((it|this|that)( is|'s) )?about\b/i;

export const isAboutOneEntry = ({ reason }: Pick<Decided, "reason">): boolean =>
  ABOUT_ONE_ENTRY.test(noteOf(reason)) && !ABOUT_STYLE.test(reason);

export const seedsOf = (decided: Decided[]): number => unique(decided.map(({ seed }) => seed)).length;

export type NamingGroup = Naming & { members: Decided[] };

/** The decisions of one verdict whose reasons name a kind, for each kind that some reason names. */
export function namingGroups(decided: Decided[]): NamingGroup[] {
  const groups = new Map<string, NamingGroup>();
  const add = (naming: Naming, members: Decided[]): void => {
    const key = JSON.stringify([naming, members[0]?.right]);
    remembered(groups, key, () => ({ ...naming, members: [] })).members.push(...members);
  };
  for (const alike of groupBy(decided, ({ right, reason }) => `${right} ${reason}`).values())
    for (const naming of namedBy(alike[0]?.reason ?? "")) add(naming, alike);
  for (const one of decided.filter(isTelling))
    for (const trait of mentionedBy(one)) add({ kind: [{ traits: [trait] }], by: "mentioned" }, [one]);
  return [...groups.values()];
}

export const wordingOf = (decided: Decided): string =>
  isTelling(decided) ? `${decided.right} ${wordsIn(decided.reason)}` : "";

/** The decisions that have the same typed reason, the commonest reason first, and in it the latest decision. */
export function byReason(decided: Decided[]): Decided[][] {
  const typed = decided.filter((one) => isTelling(one) && one.reason !== EDITED && noteOf(one.reason));
  const groups = groupBy(typed.reverse(), wordingOf);
  return [...groups.values()].sort((a, b) => b.length - a.length);
}

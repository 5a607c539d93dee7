// What an import does, in figures and in words.
import { counted } from "../../common/wording.js";
import {
  differingFields,
  type Effect,
  effectOf,
  isSameVersion,
  type Thing,
  type Version,
} from "../../lexicon/merge/fields.js";
import type { Step } from "./step.js";

/** Something about an import that the engineer should look at. */
export interface Notice {
  sense: string;
  problem: string;
}

type Counts = { senses: number; concepts: number };

export interface Summary extends Record<Effect, Counts> {
  /** How many senses and concepts the files hold. */
  senses: number;
  concepts: number;
  /** The property files that are new, changed or gone. */
  properties: string[];
  /** The first of the changes, removals before the others. */
  changes: (Thing & { what: Effect; fields: string[] })[];
  moreChanges: number;
  /** What the files have in a version that the workspace has left behind. */
  older: string[];
  /** How many senses and concepts get a clash, to be settled by a choice. */
  raised: number;
  /** How many senses get another number. */
  renumbered: number;
  /** Those clashes, the senses that get other numbers, and whatever else bears on the engineer's work. */
  clashes: Notice[];
  /** It takes the place of another lexicon. */
  replaces: boolean;
  /** It is done only with `--replace`, or a confirmation. */
  needsReplace: boolean;
}

const CHANGES_LISTED = 50;

export type Difference = Thing & { mine: Version; body: Version };

export function tally(differences: Difference[]): Pick<Summary, Effect | "changes" | "moreChanges"> {
  const having = (effect: Effect): Difference[] =>
    differences.filter(({ mine, body }) => effectOf(mine, body) === effect);
  const [removed, changed, added] = [having("removed"), having("changed"), having("added")];
  const counts = (some: Difference[]): Counts => {
    const senses = some.filter(({ kind }) => kind === "sense").length;
    return { senses, concepts: some.length - senses };
  };
  const sensesFirst = (some: Difference[]): Difference[] =>
    ["sense", "concept"].flatMap((wanted) => some.filter(({ kind }) => kind === wanted));
  const changes = [removed, changed, added]
    .flatMap(sensesFirst)
    .slice(0, CHANGES_LISTED)
    .map(({ kind, id, mine, body }) => ({
      ...{ kind, id, what: effectOf(mine, body) },
      fields: mine && body ? differingFields(mine, body) : [],
    }));
  const moreChanges = differences.length - changes.length;
  return { added: counts(added), changed: counts(changed), removed: counts(removed), changes, moreChanges };
}

/** A sense that only gets another number is not changed, and the one that takes its number is added. */
export function differencesIn(steps: Step[]): Difference[] {
  const left = new Set(steps.map(({ moved }) => moved?.id));
  return steps
    .map(({ kind, id, mine, body, moved }) => {
      const before = kind === "sense" && left.has(id) ? null : mine;
      return { kind, id, body, mine: moved?.body ? { ...moved.body, SENSE: id } : before };
    })
    .filter(({ mine, body }) => !isSameVersion(mine, body));
}

export function noticesOf({ id, clashing, moved, theirNumber, isNeeded }: Step): Notice[] {
  const both = "was changed both here and in the import; yours stands until you choose";
  return [
    ...(moved ? [{ sense: moved.id, problem: `is numbered otherwise in the import; yours became ${id}` }] : []),
    ...(theirNumber ? [{ sense: theirNumber, problem: `of the import is ${id} here` }] : []),
    ...(isNeeded ? [{ sense: id, problem: "was removed on one side, and stays because the other needs it" }] : []),
    ...(clashing.length > 0 ? [{ sense: id, problem: both }] : []),
  ];
}

/** "added 3 senses and 1 concept; removed 2 senses" */
export function inWords(summary: Summary, verbs: typeof DID): string {
  const list = new Intl.ListFormat("en");
  const parts = (["added", "changed", "removed"] as const).flatMap((effect) => {
    const { senses, concepts } = summary[effect];
    const properties = effect === "changed" ? summary.properties.length : 0;
    const things = [[senses, "sense"] as const, [concepts, "concept"] as const, [properties, "property file"] as const];
    const named = things.filter(([count]) => count > 0).map(([count, name]) => counted(count, name));
    return named.length > 0 ? [`${verbs[effect]} ${list.format(named)}`] : [];
  });
  const raised = summary.raised > 0 ? [`${verbs.raised} ${counted(summary.raised, "clash", "clashes")}`] : [];
  return [...parts, ...raised].join("; ") || `${verbs.changed} nothing in the lexicon`;
}

export const DID = { added: "added", changed: "changed", removed: "removed", raised: "raised" };
export const WOULD = { added: "add", changed: "change", removed: "remove", raised: "raise" };

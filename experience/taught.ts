// What there is to tell a reviewer about the decision that they have just made.
import { digest, unique, uniqueBy } from "../common/collections.js";
import { getEntry } from "../review/entries.js";
import { foundAsRanked } from "../review/found.js";
import { verdictsOf } from "../review/history.js";
import type { Database } from "../storage/database.js";
import { typedLesson } from "./memory.js";
import { ruleFor } from "./offers.js";
import { movesOf } from "./rules.js";
import { type Learned, rulingOf } from "./style.js";
import { type Memory, NO_STYLE, type Ruling, type Style } from "./types.js";

const termsOf = ({ rules }: Ruling): string[] =>
  rules.map(({ traits, without, shift }) => digest([traits, without, shift > 0]));

function addsTo(rulings: Ruling[], ruling: Ruling): boolean {
  const held = rulings.flatMap(termsOf);
  return termsOf(ruling).some((term) => !held.includes(term));
}

/** The lessons from decisions that move a kind of entry which an earlier style did not. */
export const newSince = (earlier: Style, { drawn }: Learned): Ruling[] =>
  drawn.filter((lesson) => addsTo(earlier.rulings, lesson));

/** A decision's reasons for rejecting entries that no lesson lowers. */
function unheededReasons(db: Database, decision: number, { rulings }: Style): string[] {
  const isLowered = (id: number): boolean =>
    movesOf({ ...NO_STYLE, rulings }, foundAsRanked(db, getEntry(db, id))).some(({ shift }) => shift < 0);
  const rejections = verdictsOf(db, decision).filter(({ verdict, reason }) => verdict === "reject" && reason);
  return uniqueBy(rejections, ({ reason }) => reason).flatMap(({ id, reason }) => (isLowered(id) ? [] : reason));
}

/** The rules that a decision's reasons seem to state. None is offered that a lesson has, even one that is switched off. */
export function offersAfter(db: Database, decision: number, style: Style, { tasks }: Memory): Ruling[] {
  const known = [...style.rulings, ...tasks.flatMap(({ lessons }) => lessons.map(rulingOf))];
  const rules = unheededReasons(db, decision, style).flatMap((reason) => ruleFor({ reason, right: false }) ?? []);
  return unique(rules)
    .map((text) => rulingOf(typedLesson(text)))
    .filter((rule) => addsTo(known, rule));
}

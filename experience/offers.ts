// The rule that a reason seems to state, for a reviewer to keep where it has given no lesson by itself.
import { digest } from "../common/collections.js";
import { readRules } from "./read-rule.js";
import { isAboutOneEntry, namedBy, saysWrong, statedBy } from "./reasons.js";
import { kindsInWords } from "./rules.js";
import type { Decided, Kind } from "./types.js";

type Reasoned = Pick<Decided, "reason" | "right">;

function kindsMeantBy(verdict: Reasoned): Kind[] {
  const { reason, right } = verdict;
  if (!right && (saysWrong(reason) || isAboutOneEntry(verdict))) return [];
  const named = namedBy(reason).flatMap(({ by, kind }) => (by === "named" ? [kind] : []));
  return right || statedBy(reason).length === 0 ? named : [statedBy(reason), ...named];
}

/** Undefined for a reason that names no trait, or that says only what is wrong with one entry. */
export function ruleFor(verdict: Reasoned): string | undefined {
  const inWords = (kind: Kind): string => `We ${verdict.right ? "welcome" : "reject"} ${kindsInWords(kind)}.`;
  const isReadBack = (kind: Kind): boolean =>
    digest(readRules(inWords(kind)).map(({ shift, ...term }) => term)) === digest(kind);
  return kindsMeantBy(verdict).filter(isReadBack).map(inWords)[0];
}

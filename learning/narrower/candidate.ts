import { UserError } from "../../common/errors.js";
import { narrowed } from "../../lexicon/derive.js";
import { ended } from "../candidate.js";
import { probability } from "../ranking/weights.js";
import type { Candidate } from "../types.js";
import type { RankedAddition } from "./rank.js";

/** A candidate whose clone has the addition. It is right only if both its concept and its addition are. */
export function withAddition(
  candidate: Candidate,
  { addition, odds, features }: RankedAddition,
  gloss?: string,
): Candidate {
  const { clone, score } = candidate;
  const both = score === null || odds === undefined ? null : Number((score * probability(odds)).toFixed(3));
  const scored: Candidate = { ...candidate, relation: "narrower", score: both, features, gloss };
  try {
    return { ...scored, clone: clone && { ...narrowed(clone, addition), DEF: gloss ?? "" } };
  } catch (error) {
    if (error instanceof UserError) return ended({ ...scored, clone: undefined }, "turned-down", error.message);
    throw error;
  }
}

import { UserError } from "../common/errors.js";
import type { Lexicon } from "../lexicon/store/lexicon.js";
import { findRevision } from "../lexicon/store/revisions.js";
import type { Change } from "./changes.js";
import { recordDecision } from "./decisions.js";

export const SIDES = ["mine", "imported"] as const;

/** Settles a sense or concept that both the engineer and a later import changed. */
export function chooseVersion(
  lexicon: Lexicon,
  who: string,
  kind: "sense" | "concept",
  id: string,
  side: (typeof SIDES)[number],
): number {
  return lexicon.transaction(() => {
    const stored = findRevision(lexicon.db, kind, id);
    if (!stored?.clash) throw new UserError(`${id} has no two versions to choose between.`, 409);
    const { base: _, ...own } = stored;
    const change: Change = side === "mine" ? { ...own, clash: false } : { kind, id, imported: true };
    // An import may bring faults, so choosing its version may too.
    return recordDecision(
      lexicon,
      { who, action: side === "mine" ? "keep own version" : "take imported version" },
      [change],
      () => true,
    );
  });
}

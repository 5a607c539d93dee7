// A hand-written sense is known by its text. So where that was rewritten after it went out, the export says what it was.
import { digest, groupBy } from "../../common/collections.js";
import type { LabSense } from "../../lexicon/lab-sense.js";
import { type Version, valueIn } from "../../lexicon/merge/fields.js";
import { areAlike, isLearnedVersion } from "../../lexicon/merge/identity.js";
import type { Past, Reversal } from "../../lexicon/merge/past.js";
import type { Step } from "./step.js";

/** Such a note is filed as a reversal is, with this in the place of a field. */
const REWRITTEN = "(rewritten)";

/** The SYN-STRUC is left out, since a dialect changes it. */
const textOf = (version: Version): string => digest([valueIn(version, "DEF"), valueIn(version, "SEM-STRUC")]);

/** A note for each earlier version by which nobody could tell the sense that goes out. */
export function rewritesOf({ kind, id, body, past }: Pick<Step, "kind" | "id" | "body" | "past">): Reversal[] {
  if (kind !== "sense" || !body || past.original || isLearnedVersion(body)) return [];
  return past.versionsSinceArrival
    .filter((earlier) => !isLearnedVersion(earlier) && !areAlike(earlier, body))
    .map((earlier) => ({ key: id, field: REWRITTEN, value: textOf(body), replaces: textOf(earlier), turn: "" }));
}

/** Tells whether the notes say that an incoming sense was once the one with a past. */
export function rewritesIn(notes: Reversal[]): (theirs: LabSense, past: Past) => boolean {
  const bySense = groupBy(
    notes.filter(({ field }) => field === REWRITTEN),
    ({ key }) => key,
  );
  return (theirs, past) =>
    (bySense.get(theirs.SENSE) ?? []).some(
      ({ value, replaces }) =>
        value === textOf(theirs) && past.versionsSinceArrival.some((earlier) => textOf(earlier) === replaces),
    );
}

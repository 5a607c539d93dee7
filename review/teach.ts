// A person gives a word its meaning, in one decision.
import { UserError } from "../common/errors.js";
import { checkSense, faultsHadBy } from "../lexicon/checks.js";
import { withCurrentProposals } from "../lexicon/derive.js";
import type { LearnedSense } from "../lexicon/lab-sense.js";
import { identityOf } from "../lexicon/merge/identity.js";
import { parseSense } from "../lexicon/sense.js";
import type { Lexicon } from "../lexicon/store/lexicon.js";
import { repeatedBy } from "../lexicon/store/repeats.js";
import { refuseFaults } from "./changes.js";
import { type MarkedChange, recordDecision } from "./decisions.js";
import { requireZones } from "./edit.js";
import { type Entry, entriesNumbered, entryFor } from "./entries.js";
import { wasDecided } from "./history.js";
import { adopt } from "./save-entry.js";

/** The faults of the sense that it was made from are let pass. */
function requireSound(lexicon: Lexicon, body: LearnedSense): void {
  const { ontology } = lexicon;
  const [sense, seed] = [parseSense(body), lexicon.find(body.PROVENANCE.seed)];
  requireZones(body, seed);
  const twin = repeatedBy(lexicon, sense);
  if (twin) throw new UserError(`${twin.id} has these words and this meaning already. Nothing was saved.`);
  const isInherited = faultsHadBy(ontology, seed);
  refuseFaults(
    lexicon,
    checkSense(ontology, sense).filter((fault) => !isInherited(fault)),
  );
}

/** An entry that a run has made for this meaning keeps its number and what that run recorded. */
function inPlaceOf({ body: old }: Entry, body: LearnedSense): LearnedSense {
  const { newConcept: _concept, addition: _addition, ...recorded } = old.PROVENANCE;
  return { ...body, SENSE: old.SENSE, PROVENANCE: { ...body.PROVENANCE, ...recorded, seed: body.PROVENANCE.seed } };
}

function turningDown({ db }: Lexicon, guesses: number[], chosen: Entry): MarkedChange[] {
  return entriesNumbered(db, guesses)
    .filter(({ id, status }) => id !== chosen.id && ["pending", "worth-a-look"].includes(status) && !wasDecided(db, id))
    .map(({ id, body }) => ({ kind: "entry", id, status: "turned-down", reason: "Another meaning was chosen.", body }));
}

/**
 * Saves a sense with this person's approval, and returns the decision's id. `guesses` are the entries that runs made for
 * the same uses: those that nobody has looked at leave Review.
 */
export function teach(lexicon: Lexicon, who: string, sense: LearnedSense, guesses: number[] = []): number {
  const provenance = { ...sense.PROVENANCE, path: "inverted", learnedAt: new Date().toISOString() };
  const body = withCurrentProposals({ ...sense, SENSE: "", LEARNED: true, PROVENANCE: provenance });
  return lexicon.transaction(() => {
    requireSound(lexicon, body);
    const known = entryFor(lexicon.db, ...identityOf(body));
    if (known?.status === "rejected")
      throw new UserError(
        `This meaning was rejected for "${known.pattern}". Restore entry ${known.id} in Review first.`,
      );
    // An entry also answers to the meaning that it had before an edit. An approved one is then left alone.
    const entry = known && known.status !== "approved" ? known : adopt(lexicon, body);
    // What a colleague has reviewed stays as they saw it, and this is its second review.
    const isReviewed = entry.status === "pending" && wasDecided(lexicon.db, entry.id);
    const { id, status, reason } = entry;
    const saved = isReviewed && entry.meaning === parseSense(body).meaning.key ? entry.body : inPlaceOf(entry, body);
    // The guesses that leave would tell the verdict.
    const mark = { verdict: "approve", canBeBlind: false } as const;
    const approval: MarkedChange = { kind: "entry", id, status, reason, body: saved, mark };
    return recordDecision(lexicon, { who, action: "teach" }, [...turningDown(lexicon, guesses, entry), approval]);
  });
}

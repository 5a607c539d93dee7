// Where an entry stands follows from what people have done to it, and is worked out here alone.
import type { EntryState } from "./entries.js";

/** What a workspace asks of its reviewers. */
export interface Policy {
  approvals: number;
  /** The percentage of decided entries that get a blind second review. */
  sample: number;
}

/** One person's verdict on an entry. */
export interface Review {
  kind: "review";
  decision: number;
  who: string;
  at: string;
  verdict: "approve" | "reject";
  reason: string;
  /** It overrules the earlier reviews that disagree with it. Settling a dispute does this. */
  settles: boolean;
  /** Nothing but the record tells it: the entry was pending, and no edit or move came with it. */
  canBeBlind: boolean;
  /** The entry has been edited since. Such a verdict keeps a dispute open, and counts for nothing else. */
  isBeforeEdit?: boolean;
}

/** An edit changes what was judged. The other two set the status outright, as a restore or an import does. */
export interface NewVersion {
  kind: "edit" | "reset" | "approved";
  decision: number;
}

/** What an entry that has been reviewed still needs. */
export type Need = "second-review" | "disputed";

export interface EntryStanding {
  /** The decision that made this version, or 0 for an entry as a run left it. */
  version: number;
  /** The verdicts that count, oldest first. */
  reviews: Review[];
  /** Undefined without a verdict. The entry is then as a run, an import or an edit left it. */
  status?: "pending" | "approved" | "rejected";
  need?: Need;
  /** Its second review is one of the blind sample. */
  isSampled?: boolean;
}

interface Tally extends Pick<EntryStanding, "version" | "reviews"> {
  /** The verdict that ended a dispute or came by import, while nobody has said otherwise. It needs no second. */
  final?: Review["verdict"];
}

const isDisputed = (reviews: Review[]): boolean => new Set(reviews.map(({ verdict }) => verdict)).size > 1;

function withVersion({ reviews }: Tally, { kind, decision }: NewVersion): Tally {
  const kept = kind === "edit" && isDisputed(reviews) ? reviews : [];
  return {
    version: decision,
    reviews: kept.map((review) => ({ ...review, isBeforeEdit: true })),
    final: kind === "approved" ? "approve" : undefined,
  };
}

function withReview({ version, reviews, final }: Tally, review: Review): Tally {
  const { who, verdict, settles } = review;
  const others = reviews.filter((other) => other.who !== who && !(settles && other.verdict !== verdict));
  // To repeat one's verdict does not bring it under stricter rules.
  const repeated = reviews.find((own) => own.who === who && own.verdict === verdict && !own.isBeforeEdit);
  const all = [...others, { ...review, decision: repeated?.decision ?? review.decision }];
  return {
    version,
    reviews: isDisputed(all) ? all : all.filter(({ isBeforeEdit }) => !isBeforeEdit),
    final: (settles && isDisputed(reviews)) || final === verdict ? verdict : undefined,
  };
}

/**
 * Takes an entry's standing decisions in order. `lot` is its place in the draw for the sample, from 0 to 99, and
 * `rulesFor` gives the rules that the verdict of a decision is held to.
 */
export function standingFrom(
  steps: (Review | NewVersion)[],
  lot: number,
  rulesFor: (decision: number) => Policy,
): EntryStanding {
  const { version, reviews, final } = steps.reduce<Tally>(
    (tally, step) => (step.kind === "review" ? withReview(tally, step) : withVersion(tally, step)),
    { version: 0, reviews: [] },
  );
  const [first, second] = reviews;
  if (!first) return { version, reviews };
  if (isDisputed(reviews)) return { version, reviews, status: "pending", need: "disputed" };
  const status = first.verdict === "approve" ? "approved" : "rejected";
  if (second || final) return { version, reviews, status };
  const { approvals, sample } = rulesFor(first.decision);
  const isSampled = first.canBeBlind && lot < sample;
  // There is one lexicon for all, so a verdict that took effect would be told by every page and export.
  const waits = isSampled || (status === "approved" && approvals > 1);
  return waits
    ? { version, reviews, status: "pending", need: "second-review", isSampled }
    : { version, reviews, status };
}

/** An entry with no trace of a verdict. */
export function unreviewed({ body }: EntryState): EntryState {
  const { LEARNED: _, ...sense } = body;
  const { approvedBy: _by, approvedAt: _at, ...provenance } = body.PROVENANCE;
  return { status: "pending", reason: "", body: { ...sense, LEARNED: true, PROVENANCE: provenance } };
}

/** An entry as its reviews leave it. Approval removes the learned mark, and names all who gave it. */
export function stateFrom(state: EntryState, standing: EntryStanding): EntryState {
  const [{ reviews }, status] = [standing, standing.status ?? state.status];
  if (reviews.length === 0) {
    const { LEARNED: _, ...sense } = state.body;
    return { status, reason: state.reason, body: status === "approved" ? sense : state.body };
  }
  const waiting = unreviewed(state);
  if (status === "pending") return waiting;
  const reason = reviews.findLast((review) => review.reason)?.reason ?? "";
  if (status === "rejected") return { ...waiting, status, reason };
  const { LEARNED: _, ...sense } = waiting.body;
  const approval = { approvedBy: reviews.map(({ who }) => who).join(", "), approvedAt: reviews.at(-1)?.at };
  return { status, reason, body: { ...sense, PROVENANCE: { ...sense.PROVENANCE, ...approval } } };
}

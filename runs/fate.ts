// What a run reports of a candidate once it is saved. The report says where the entry is, so that it agrees with Review.
import type { CandidateStatus } from "../learning/types.js";
import type { Entry, Status } from "../review/entries.js";

export const ENTRY_STATUS: Partial<Record<CandidateStatus, Status>> = {
  accepted: "pending",
  "not-validated": "pending",
  "worth-a-look": "worth-a-look",
  "turned-down": "turned-down",
  unattested: "unattested",
  unreadable: "unreadable",
};

export interface Fate {
  status: CandidateStatus;
  reason: string;
  /** Set where the entry waited for review until this run. */
  leftQueue?: boolean;
}

/** `found` is what the run made of a candidate, and `before` and `entry` are its entry before and after saving. */
export function fateOf(found: Fate, before: Entry | undefined, entry: Entry, run: number): Fate {
  const { status, reason } = found;
  if (entry.status === "rejected")
    return { status: "rejected-before", reason: "The engineer rejected it for this meaning." };
  // One run may try several parents for a new concept, and reports each as it was judged.
  if (before?.run === run && entry.proposes === "concept") return { status, reason };
  if (entry.status === "approved" || (entry.status === "pending" && before?.status === "pending")) {
    const isFirstValidation = before?.model === "none" && status === "accepted" && entry.status === "pending";
    if (isFirstValidation) return { status, reason };
    const addedTo = `${entry.sense} has these words and this meaning, and this run's evidence was added to it.`;
    return { status: "duplicate", reason: addedTo };
  }
  if (entry.status === "pending") return { status, reason };
  const setAside = entry.status === "withdrawn" ? "turned-down" : entry.status;
  if (before?.status === "pending") return { status: setAside, reason, leftQueue: true };
  if (entry.status === ENTRY_STATUS[status]) return { status, reason };
  return {
    status: setAside,
    reason: `It stays where run ${entry.run} or a reviewer left it. ${entry.reason}`.trim(),
  };
}

import { someOf } from "../common/wording.js";
import type { Database } from "../storage/database.js";
import { isHiddenFrom } from "./blind.js";
import { getEntry } from "./entries.js";
import { entryStanding } from "./reviews.js";
import { policyOf } from "./rules.js";

const CHANGE = "A change to anything but its examples";

/** What an edit would do to an entry's verdicts, for its form to say first. */
export function editWarning(db: Database, who: string, id: number): string | undefined {
  if (isHiddenFrom(db, who, id))
    return `Someone has reviewed this entry. ${CHANGE} sets their verdict aside, and it is reviewed afresh.`;
  const { need, reviews } = entryStanding(db, id);
  if (need === "disputed") {
    const said = reviews.map((it) => `${it.who} ${it.verdict === "approve" ? "approved" : "rejected"} it`);
    return `This entry is disputed: ${someOf(said)}. Saving keeps the dispute open. To approve it settles the dispute.`;
  }
  if (need) return `Your verdict on this entry waits for a second. ${CHANGE} takes it back.`;
  if (getEntry(db, id).status !== "approved") return undefined;
  const then = policyOf(db).approvals > 1 ? " It is then pending until someone else approves it too." : "";
  return `This entry is approved. ${CHANGE} counts as your approval, in place of the earlier ones.${then}`;
}

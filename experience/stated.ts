// What the words of a rejection's reason say is unwanted. They are read without a look at the rejected entry, and only
// the approvals choose among their readings. So the rejection is held back from what they give, and can test it.
import { unique } from "../common/collections.js";
import { familyOf, isOfATopic } from "./described.js";
import { isAboutOneEntry, isTelling, soundsLikeARule, statedBy, topicsIn } from "./reasons.js";
import { isAboutMeaning, matches } from "./rules.js";
import type { Sample } from "./sample.js";
import type { Decided, Kind, Term } from "./types.js";

/** A reason that has words for more subjects than this is about none of them. */
const MOST_SUBJECTS = 3;
const MAX_TERMS = 12;

const isTopic = ({ traits }: Term): boolean => traits.every(isOfATopic);
const mayStateARule = (one: Decided): boolean => !one.right && !one.isEdit && isTelling(one) && !isAboutOneEntry(one);

const traitsNamedBy = (reason: string): Kind =>
  statedBy(reason).filter((term) => !isAboutMeaning([term]) && !isTopic(term));

function topicsNamedBy(reason: string): Kind {
  const subjects = topicsIn(reason).filter((trait) => familyOf(trait) === "subject");
  const mentioned = subjects.length > MOST_SUBJECTS ? [] : subjects.map((trait) => ({ traits: [trait] }));
  return [...statedBy(reason).filter(isTopic), ...mentioned];
}

/** A kind with an exception keeps it: naming the kind again adds nothing. */
const isCoveredBy = (term: Term, other: Term): boolean => other.traits.every((trait) => term.traits.includes(trait));

/** `kind` with those of `terms` that add something to it, and that no approval goes against. */
function extended(kind: Kind, terms: Kind, sample: Sample): Kind {
  const all = [...kind];
  for (const term of terms) {
    const isNew = all.length < MAX_TERMS && !all.some((other) => isCoveredBy(term, other));
    if (isNew && !sample.hasApproved(term)) all.push(term);
  }
  return all;
}

/** A ban's kind, with the others that its reasons name: "get/go/put" means all three, though only "get" has come up. */
export function completed(kind: Kind, rejected: Decided[], sample: Sample): Kind {
  const reasons = unique(rejected.filter(mayStateARule).map(({ reason }) => reason));
  const topics = kind.some(isTopic) ? reasons.flatMap(topicsNamedBy) : [];
  return extended(kind, [...reasons.flatMap(traitsNamedBy), ...topics], sample);
}

/** The traits that a reason names, or else its topics. A hint is too loose to act on once. */
function termsStatedIn(rejected: Decided): Kind {
  const traits = traitsNamedBy(rejected.reason);
  return traits.length === 0 && soundsLikeARule(rejected) ? topicsNamedBy(rejected.reason) : traits;
}

/** The kind that one rejection's reason states. It is empty unless the entry turns out to be of that kind. */
export function kindStatedIn(rejected: Decided, sample: Sample): Kind {
  const isBorneOut = (kind: Kind): boolean => kind.some((term) => matches(term, rejected));
  const terms = mayStateARule(rejected) ? termsStatedIn(rejected) : [];
  // Most fail here, which spares a look at every approval.
  if (!isBorneOut(terms)) return [];
  const kind = extended([], terms, sample);
  return isBorneOut(kind) ? kind : [];
}

// An entry as one reviewer is shown it, in the list, on its seed's screen and on its own page.
import { meaningInWords } from "../lexicon/meaning-in-words.js";
import { readinessOf } from "../lexicon/readiness.js";
import { parseSense, type Sense } from "../lexicon/sense.js";
import type { Lexicon } from "../lexicon/store/lexicon.js";
import { seedChanges } from "../lexicon/store/seed-changes.js";
import { asShownTo, isHiddenFrom } from "../review/blind.js";
import type { Entry } from "../review/entries.js";
import { evidenceOf } from "../review/evidence.js";
import type { Evidence } from "../runs/save.js";
import { type Note, notesOn } from "./entry-notes.js";
import { differenceOf, nearestListed, type Sentence, sentencesOf } from "./evidence.js";
import type { Site } from "./site.js";

export interface EntryView extends Entry {
  isBlind: boolean;
  /** Its meaning in plain words. */
  inWords: string;
  relation?: string;
  sentences: Sentence[];
  notes: Note[];
}

export async function entryViews(
  { workspace, claims, uses }: Site,
  who: string,
  entries: Entry[],
): Promise<EntryView[]> {
  const { db, lexicon } = workspace;
  const counted = await uses.withCounts(entries);
  const held = claims.ofOthers(who);
  return counted.map((stored) => {
    const [entry, isBlind] = [asShownTo(db, who, stored), isHiddenFrom(db, who, stored.id)];
    const evidence = evidenceOf<Evidence>(db, entry.id);
    const isDecided = entry.status === "approved" || entry.status === "rejected";
    const openWith = isDecided ? undefined : held.get(entry.id);
    return {
      ...entry,
      isBlind,
      inWords: meaningInWords(lexicon.ontology, parseSense(entry.body)),
      relation: differenceOf(entry, evidence),
      sentences: sentencesOf(entry, evidence),
      notes: notesOn(lexicon, entry, { isBlind, openWith, listed: nearestListed(entry, evidence) }),
    };
  });
}

/** The sentences for one row: its first examples or, without any, the first that were tried. */
export function inBrief(view: EntryView, limit: number): EntryView {
  const examples = view.sentences.filter(({ isExample }) => isExample);
  return { ...view, sentences: (examples.length ? examples : view.sentences).slice(0, limit) };
}

/** Many seeds have no definition of their own, and are shown with the one that the model was given. */
export const seedDefinition = ({ db, ontology }: Lexicon, seed: Sense): string =>
  seed.definition || readinessOf(ontology, seed, seedChanges(db, seed.id)).definition;

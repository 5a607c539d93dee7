// An entry as one reviewer is shown it, in the list, on its seed's screen and on its own page.
import { meaningInWords } from "../lexicon/meaning-in-words.js";
import { readinessOf } from "../lexicon/readiness.js";
import { parseSense, type Sense } from "../lexicon/sense.js";
import type { Lexicon } from "../lexicon/store/lexicon.js";
import { seedChanges } from "../lexicon/store/seed-changes.js";
import { isHiddenFrom } from "../review/blind.js";
import { type Entry, isDecided } from "../review/entries.js";
import { evidenceOf } from "../review/evidence.js";
import type { Flag } from "../review/trial/flag.js";
import { flagsOf } from "../review/trial/store.js";
import { trialSources } from "../runs/readers.js";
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
  flags: Flag[];
  notes: Note[];
}

export async function entryViews(
  { workspace, claims, uses }: Site,
  who: string,
  entries: Entry[],
): Promise<EntryView[]> {
  const { db, lexicon } = workspace;
  const waiting = entries.filter(({ status }) => !isDecided(status));
  const [counted, flagged] = await Promise.all([
    uses.withCounts(entries),
    flagsOf(
      trialSources(workspace),
      waiting.map(({ id }) => id),
    ),
  ]);
  const held = claims.ofOthers(who);
  return counted.map((entry) => {
    const isBlind = isHiddenFrom(db, who, entry.id);
    const evidence = evidenceOf<Evidence>(db, entry.id);
    const flags = flagged.get(entry.id) ?? [];
    const openWith = isDecided(entry.status) ? undefined : held.get(entry.id);
    return {
      ...entry,
      isBlind,
      flags,
      inWords: meaningInWords(lexicon.ontology, parseSense(entry.body)),
      relation: differenceOf(entry, evidence),
      sentences: sentencesOf(entry, evidence),
      notes: notesOn(lexicon, entry, { isBlind, openWith, flags, listed: nearestListed(entry, evidence) }),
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

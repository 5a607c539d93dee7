import { isDeepStrictEqual } from "node:util";
import { wordsOf } from "../english/pattern.js";
import type { Lexicon } from "../lexicon/lexicon.js";
import { conceptOf, meaningOf } from "../lexicon/meaning.js";
import type { Sense } from "../lexicon/sense.js";
import { duplicateOf, entryFor, inUse, type LearnedSense, saveEntry, selectEntries } from "./entries.js";

export interface Clash {
  sense: string;
  problem: string;
}

/** Senses that an export wrote become entries again. Where the workspace has the entry too, its version stays. */
function restoreLearned(lexicon: Lexicon, senses: Sense[]): Clash[] {
  const clashes: Clash[] = [];
  for (const body of senses.filter((sense): sense is LearnedSense => !!sense.PROVENANCE?.lexwright)) {
    const [numbered] = selectEntries(lexicon.db, "WHERE sense = ?", body.SENSE);
    const sameOrigin =
      numbered?.seed === body.PROVENANCE.seed && numbered.body.PROVENANCE.learnedAt === body.PROVENANCE.learnedAt;
    const own = sameOrigin ? numbered : entryFor(lexicon.db, wordsOf(body.PROVENANCE.pattern), meaningOf(body));
    if (own && (inUse(own.status) || own.status === "rejected")) {
      if (!isDeepStrictEqual(own.body, body) || own.status === "rejected")
        clashes.push({ sense: body.SENSE, problem: `differs from this workspace's entry ${own.id}, which is kept` });
      continue;
    }
    const { sense } = saveEntry(lexicon, { status: body.LEARNED ? "pending" : "approved", reason: "", body }, own?.id);
    if (sense !== body.SENSE)
      clashes.push({ sense: body.SENSE, problem: `is taken here; the imported sense is now ${sense}` });
  }
  return clashes;
}

/** Brings the engineer's work into line with freshly imported knowledge, and says where the two disagree. */
export function reconcile(lexicon: Lexicon, imported: Sense[], seedsBefore: { id: string; body: string }[]): Clash[] {
  const { db } = lexicon;
  const clashes: Clash[] = [];
  for (const entry of selectEntries(db, "WHERE sense IN (SELECT id FROM senses)")) {
    const { sense } = saveEntry(lexicon, entry, entry.id);
    clashes.push({
      sense: entry.body.SENSE,
      problem: `is now a sense of the import; "${entry.pattern}" became ${sense}`,
    });
  }
  clashes.push(...restoreLearned(lexicon, imported));
  for (const { id, words, meaning, body } of selectEntries(db, "WHERE status IN ('pending', 'approved')")) {
    const twin = duplicateOf(db, words, meaning, id);
    if (twin)
      clashes.push({ sense: body.SENSE, problem: `has the words and meaning of ${twin}; reject it if one is enough` });
    const seed = lexicon.find(body.PROVENANCE.seed);
    if (!lexicon.ontology.find(conceptOf(body)) && (!seed || conceptOf(seed) !== conceptOf(body)))
      clashes.push({ sense: body.SENSE, problem: `uses ${conceptOf(body)}, which the ontology does not have` });
  }
  for (const { id, body } of seedsBefore) {
    const now = lexicon.find(id);
    if (!now || meaningOf(now) !== meaningOf(JSON.parse(body)))
      clashes.push({
        sense: id,
        problem: `${now ? "has another meaning now" : "is gone"}; the work done on this seed is kept`,
      });
  }
  return clashes;
}

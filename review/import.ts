import { isDeepStrictEqual } from "node:util";
import { sum } from "../common/collections.js";
import type { Clash, Knowledge } from "../lexicon/knowledge.js";
import { isLearned, type LearnedSense } from "../lexicon/lab-sense.js";
import { parseSense, type Sense, wordsOfSense } from "../lexicon/sense.js";
import { replaceBase } from "../lexicon/store/base.js";
import { countFaults } from "../lexicon/store/faults.js";
import type { Progress } from "../lexicon/store/indexes.js";
import type { Lexicon } from "../lexicon/store/lexicon.js";
import { save } from "../lexicon/store/revisions.js";
import { countSeeds, workedOnSeeds } from "../lexicon/store/seeds.js";
import { dialectOf, inDialect } from "../lexicon/syntax/dialects.js";
import { type Entry, entriesWith, entryFor, entryOfSense, inUse, placeInOntology, saveEntry } from "./entries.js";
import { conceptObstacle } from "./new-concepts.js";

export interface ImportReport {
  concepts: number;
  senses: number;
  /** How many verb seeds are ready. */
  ready: number;
  readyNouns: number;
  readyAdjectives: number;
  /** How many faults `check` now lists. */
  faults: number;
  clashes: Clash[];
}

/** A sense that was made by hand has no time of learning. */
const originOf = ({ PROVENANCE: { seed, learnedAt, pattern } }: LearnedSense): string =>
  `${seed} ${learnedAt ?? pattern}`;

/** An export writes an entry in the dialect of its file. */
function isExportOf(own: LearnedSense, body: LearnedSense): boolean {
  const written = inDialect(own, dialectOf(body));
  return isDeepStrictEqual(own, body) || ("sense" in written && isDeepStrictEqual(written.sense, body));
}

/** A sense that an export wrote becomes an entry again. Where the workspace has the entry too, its version stays. */
function restoreLearned(lexicon: Lexicon, body: LearnedSense): Clash[] {
  const numbered = entryOfSense(lexicon.db, body.SENSE);
  const sameOrigin = numbered && originOf(numbered.body) === originOf(body);
  const parsed = parseSense(body);
  const own = sameOrigin ? numbered : entryFor(lexicon.db, wordsOfSense(parsed), parsed.meaning.key);
  if (own && (inUse(own.status) || own.status === "rejected")) {
    const differs = own.status === "rejected" || !isExportOf(own.body, body);
    return differs
      ? [{ sense: body.SENSE, problem: `differs from this workspace's entry ${own.id}, which is kept` }]
      : [];
  }
  const { sense } = saveEntry(lexicon, { status: body.LEARNED ? "pending" : "approved", reason: "", body }, own?.id);
  return sense === body.SENSE
    ? []
    : [{ sense: body.SENSE, problem: `is taken here; the imported sense is now ${sense}` }];
}

function renumber(lexicon: Lexicon, entry: Entry): Clash {
  const { sense } = saveEntry(lexicon, entry, entry.id);
  return { sense: entry.body.SENSE, problem: `is now a sense of the import; "${entry.pattern}" became ${sense}` };
}

function clashesOfEntry(lexicon: Lexicon, entry: Entry): Clash[] {
  const { body, words, meaning, seed, status } = entry;
  const twin = lexicon.twinOf(words, meaning, body.SENSE);
  const concept = placeInOntology(entry);
  const { newConcept } = body.PROVENANCE;
  const isLikeSeed = !newConcept && lexicon.find(seed)?.meaning.concept === concept;
  const lostConcept = !lexicon.ontology.find(concept) && !isLikeSeed;
  const lostName = newConcept && status === "pending" && !lostConcept && conceptObstacle(lexicon.ontology, newConcept);
  return [
    ...(twin ? [`has the words and meaning of ${twin}; reject it if one is enough`] : []),
    ...(lostConcept ? [`uses ${concept}, which the ontology does not have`] : []),
    ...(lostName ? [`proposes ${newConcept.name}, a name that the import uses otherwise; rename it`] : []),
  ].map((problem) => ({ sense: body.SENSE, problem }));
}

function clashesOfSeed(lexicon: Lexicon, { id, meaning }: Sense): Clash[] {
  const now = lexicon.find(id);
  if (now?.meaning.key === meaning.key) return [];
  return [{ sense: id, problem: `${now ? "has another meaning now" : "is gone"}; the work done on this seed is kept` }];
}

/** Puts new knowledge in place of the old, all or nothing. The engineer's work stays, and the report says where the two disagree. */
export function importKnowledge(lexicon: Lexicon, knowledge: Knowledge, progress?: Progress): ImportReport {
  const { db } = lexicon;
  return lexicon.transaction(() => {
    const seedsBefore = workedOnSeeds(db).flatMap((id) => lexicon.find(id) ?? []);
    const incoming = new Set(knowledge.senses.filter((sense) => !isLearned(sense)).map(({ SENSE }) => SENSE));
    const displaced = entriesWith(db, ["pending", "approved", "rejected"]).filter(
      ({ sense }) => sense && incoming.has(sense),
    );
    for (const { body } of displaced.filter(({ status }) => inUse(status)))
      save(lexicon, { kind: "sense", id: body.SENSE, body: null });
    const clashes = [
      ...replaceBase(lexicon, knowledge, progress),
      ...displaced.map((entry) => renumber(lexicon, entry)),
      ...knowledge.senses.filter(isLearned).flatMap((sense) => restoreLearned(lexicon, sense)),
      ...entriesWith(db, ["pending", "approved"]).flatMap((entry) => clashesOfEntry(lexicon, entry)),
      ...seedsBefore.flatMap((seed) => clashesOfSeed(lexicon, seed)),
    ];
    return {
      concepts: knowledge.concepts.length,
      senses: knowledge.senses.length,
      ready: countSeeds(db, { ready: "yes" }),
      readyNouns: countSeeds(db, { kind: "noun", ready: "yes" }),
      readyAdjectives: countSeeds(db, { kind: "adjective", ready: "yes" }),
      faults: sum(countFaults(db).map(({ count }) => count)),
      clashes,
    };
  });
}

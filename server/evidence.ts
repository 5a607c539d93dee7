// What runs found out about an entry, as the review pages show it.
import { REFIT } from "../experience/rules.js";
import { exampleLines } from "../lexicon/examples.js";
import { DICTIONARY_NAMES, dictionarySenses } from "../review/dictionary.js";
import type { Entry } from "../review/entries.js";
import { evidenceOf } from "../review/evidence.js";
import { movesOfEntry } from "../review/rescored.js";
import { lessonsShown } from "../runs/report.js";
import type { Evidence } from "../runs/save.js";
import type { Database } from "../storage/database.js";

const SENTENCES_BESIDE = 2;

/** The refit moves every entry a little, and is named where it moves one this much. */
const NOTABLE_SHIFT = 0.5;

/** What has moved a waiting entry's score, unless its reason says so already. */
export const movesShown = (db: Database, { id, reason }: Entry) =>
  movesOfEntry(db, id)
    .filter(({ shift, text }) => Math.abs(shift) >= NOTABLE_SHIFT && !reason.includes(text))
    .map((move) => ({ ...move, isUp: move.shift > 0, isRefit: move.id === REFIT }));

/** Each run's verdicts, with the lessons that they were shown in the words that they had then. */
export const evidenceInFull = (db: Database, entry: Entry) =>
  evidenceOf<Evidence>(db, entry.id).map((evidence) => {
    const ids = evidence.verdicts.flatMap(({ lessons }) => lessons);
    const lessons = ids.length ? lessonsShown(db, evidence.run, evidence.task) : [];
    return { ...evidence, lessons: lessons?.filter(({ id }) => ids.includes(id)), wordingLost: !lessons };
  });

/** The dictionary's sense that a run found nearest to the seed's. Its example is left out where a run tried that. */
export function nearestListed(
  entry: Entry,
  evidence: Evidence[],
): { dictionary: string; gloss: string; example?: string } | undefined {
  const gloss = evidence.find((one) => one.gloss)?.gloss;
  if (!gloss) return undefined;
  const { source, example } = dictionarySenses(entry).find((one) => one.gloss === gloss) ?? {};
  const wasTried = evidence.some(({ verdicts }) => verdicts.some(({ sentence }) => sentence === example));
  return {
    dictionary: source ? DICTIONARY_NAMES[source] : "A dictionary",
    gloss,
    example: wasTried ? undefined : example,
  };
}

/** How the latest run took an entry to differ from its seed, while the entry still claims to mean the same. */
export function differenceOf({ proposes, status, seed }: Entry, evidence: ({ seed: string } & Evidence)[]) {
  if (proposes || status === "approved") return undefined;
  const relation = evidence.find((one) => one.seed === seed)?.relation;
  return relation === "same" ? undefined : relation;
}

export const differenceIn = (db: Database, entry: Entry) => differenceOf(entry, evidenceOf<Evidence>(db, entry.id));

/** The dictionary's sense, the relation, and the entry's examples with their words marked where a run found them. */
export function evidenceInBrief(db: Database, entry: Entry) {
  const evidence = evidenceOf<Evidence>(db, entry.id);
  const verdicts = evidence.flatMap((one) => one.verdicts);
  const examples = exampleLines(entry.body).map(
    (sentence) => verdicts.find((it) => it.sentence === sentence) ?? { sentence },
  );
  const listed = nearestListed(entry, evidence);
  return {
    sentences: (examples.length ? examples : verdicts).slice(0, SENTENCES_BESIDE),
    listed: listed && entry.reason.includes(listed.gloss) ? undefined : listed,
    relation: differenceOf(entry, evidence),
  };
}

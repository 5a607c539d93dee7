// What runs found out about an entry, as the review pages show it.
import type { Span } from "../corpus/types.js";
import { exampleLines } from "../lexicon/examples.js";
import { DICTIONARY_NAMES, dictionarySenses } from "../review/dictionary.js";
import type { Entry } from "../review/entries.js";
import { evidenceOf } from "../review/evidence.js";
import { lessonsShown } from "../runs/report.js";
import type { Evidence } from "../runs/save.js";
import type { Database } from "../storage/database.js";

/** Each run's verdicts, with the lessons that they were shown in the words that they had then. */
export const evidenceInFull = (db: Database, entry: Entry) =>
  evidenceOf<Evidence>(db, entry.id).map((evidence) => {
    const ids = evidence.verdicts.flatMap(({ lessons }) => lessons);
    const lessons = ids.length ? lessonsShown(db, evidence.run, evidence.task) : [];
    return { ...evidence, lessons: lessons?.filter(({ id }) => ids.includes(id)), wordingLost: !lessons };
  });

export interface Listed {
  dictionary: string;
  gloss: string;
  example?: string;
}

/** The dictionary's sense that a run found nearest to the seed's. Its example is left out where it is shown anyway. */
export function nearestListed(entry: Entry, evidence: Evidence[]): Listed | undefined {
  const gloss = evidence.find((one) => one.gloss)?.gloss;
  if (!gloss) return undefined;
  const { source, example } = dictionarySenses(entry).find((one) => one.gloss === gloss) ?? {};
  const isShown = sentencesOf(entry, evidence).some(({ sentence }) => sentence === example);
  return {
    dictionary: source ? DICTIONARY_NAMES[source] : "A dictionary",
    gloss,
    example: isShown ? undefined : example,
  };
}

/** How the latest run took an entry to differ from its seed, while the entry still claims to mean the same. */
export function differenceOf({ proposes, status, seed }: Entry, evidence: ({ seed: string } & Evidence)[]) {
  if (proposes || status === "approved") return undefined;
  const relation = evidence.find((one) => one.seed === seed)?.relation;
  return relation === "same" ? undefined : relation;
}

export interface Sentence extends Partial<Evidence["verdicts"][number]> {
  sentence: string;
  spans?: Span[];
  isExample: boolean;
}

/** An entry's examples, then the other sentences that runs have tried. Each comes once, with its latest verdict. */
export function sentencesOf(entry: Entry, evidence: Evidence[]): Sentence[] {
  const verdicts = evidence.flatMap((one) => one.verdicts);
  const examples = exampleLines(entry.body);
  return [...new Set([...examples, ...verdicts.map(({ sentence }) => sentence)])].map((sentence) => ({
    ...verdicts.find((verdict) => verdict.sentence === sentence),
    sentence,
    isExample: examples.includes(sentence),
  }));
}

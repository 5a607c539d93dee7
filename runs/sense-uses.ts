// How often the chosen corpora use each sense's words, synonyms included, in whatever meaning.
import { setImmediate as nextTurn } from "node:timers/promises";
import { remembered, sum, uniqueBy } from "../common/collections.js";
import { UserError } from "../common/errors.js";
import type { CountedUse } from "../corpus/counts.js";
import type { LexiconPattern } from "../corpus/pattern-uses.js";
import { wordsOf } from "../english/pattern.js";
import { parseSense } from "../lexicon/sense.js";
import { countedCorpus, forgetUses, storeUses, uncountedSenses } from "../lexicon/store/catalogue.js";
import { patternsOf } from "../lexicon/store/concept-words.js";
import type { Stores } from "./job.js";

const BATCH = 100;
const CATEGORIES = new Map(Object.entries({ noun: "N", verb: "V", adjective: "ADJ", adverb: "ADV" }));

/** A verb without fixed words is counted as that verb, whatever its objects. */
function keyOf({ pattern, category }: LexiconPattern): string {
  const words = category === "V" ? wordsOf(pattern.replace(/ \([^()]*\)/g, "")) : pattern;
  return `${category} ${words.includes(" ") ? pattern : words}`;
}

/** The counts that are known, which last as long as the chosen corpora stay the same. */
const knownFor = new WeakMap<CountedUse[], Map<string, number>>();

function countsOfWords(uses: CountedUse[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const { kind, lemma, count } of uses) {
    const key = `${CATEGORIES.get(kind)} ${lemma}`;
    if (CATEGORIES.has(kind)) counts.set(key, count + (counts.get(key) ?? 0));
  }
  return counts;
}

/** The corpus's own counts leave out names, function words and most expressions, so what they lack is searched for. */
export async function usesOfPatterns({ corpus }: Stores, patterns: LexiconPattern[]): Promise<number[]> {
  const uses = await corpus.uses();
  const known = knownFor.get(uses) ?? countsOfWords(uses);
  knownFor.set(uses, known);
  const sought = uniqueBy(patterns, keyOf).filter((pattern) => !known.has(keyOf(pattern)));
  const found = sought.length > 0 ? await corpus.call("patternUses", sought) : [];
  const searched = new Map(sought.map((pattern, at) => [keyOf(pattern), found[at] ?? 0]));
  return patterns.map(keyOf).map((key) => remembered(known, key, () => searched.get(key) ?? 0));
}

export const hasCorpus = ({ corpus }: Stores): boolean => corpus.countingState().words > 0;

/** Whether the stored uses, as far as there are any, are those of the corpora that are chosen now. */
export const areUsesCurrent = (stores: Stores): boolean =>
  hasCorpus(stores) && countedCorpus(stores.lexicon.db) === stores.corpus.countingState().version;

/** Counts some of the senses that have no count yet. False if there were none. */
async function countSome(stores: Stores): Promise<boolean> {
  const { corpus } = stores;
  const { db } = stores.lexicon;
  await corpus.uses();
  const { version } = corpus.countingState();
  if (countedCorpus(db) !== version) await db.whenFree(() => forgetUses(db, version));
  const batch = uncountedSenses(db, BATCH).map((stored) => {
    const sense = parseSense(JSON.parse(stored.body));
    const patterns = patternsOf(sense).map((pattern) => ({ pattern, category: sense.category }));
    return { ...stored, patterns: uniqueBy(patterns, keyOf) };
  });
  if (batch.length === 0) return false;
  const found = await usesOfPatterns(
    stores,
    batch.flatMap(({ patterns }) => patterns),
  );
  const counts = batch.map(({ id, body, patterns }) => ({ id, body, uses: sum(found.splice(0, patterns.length)) }));
  if (version === corpus.countingState().version) await db.whenFree(() => storeUses(db, version, counts));
  await nextTurn(); // pages are served between the batches
  return true;
}

const underWay = new WeakMap<Stores, Promise<void>>();

/** Counts the senses that are new or changed, or all of them after a change of corpus. */
export function countSenseUses(stores: Stores): Promise<void> {
  const work = async (): Promise<void> => {
    if (!hasCorpus(stores)) throw new UserError("No corpus is chosen, so uses cannot be counted. Add or choose one.");
    while (await countSome(stores));
  };
  const counting = underWay.get(stores) ?? work().finally(() => underWay.delete(stores));
  underWay.set(stores, counting);
  return counting;
}

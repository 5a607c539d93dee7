// The rows of `lexwright seeds`. Writing a thousand seeds' sentences takes seconds, so long lists are kept in a file.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { remembered } from "../common/collections.js";
import { type PreparedSeed, prepareSeed } from "../learning/seeds/prepare.js";
import { lexiconDigest } from "../lexicon/store/digest.js";
import type { Lexicon } from "../lexicon/store/lexicon.js";
import { type SeedFilter, seedIds } from "../lexicon/store/seeds.js";
import { programStamp } from "./program-stamp.js";

export interface ListedSeed
  extends Pick<PreparedSeed, "id" | "ready" | "sentences" | "concept" | "definition" | "category"> {
  reason: string | null;
  pattern: string;
}

const CACHE = "seeds.cache.json";
/** A shorter list is not worth reading the whole lexicon for. */
const FEWEST_CACHED = 100;

/** Whatever this reads must be in `lexiconDigest`. */
function listedSeed(lexicon: Lexicon, id: string): ListedSeed {
  const sense = lexicon.get(id);
  const { ready, sentences, reason, concept, definition, category } = prepareSeed(lexicon, sense);
  return { id, ready, sentences, reason: reason || null, concept, definition, pattern: sense.pattern, category };
}

/** A file that is missing, damaged or made from anything else holds nothing. */
function readCache(path: string, key: string): Map<string, ListedSeed> {
  try {
    const stored: { key: string; seeds: ListedSeed[] } = JSON.parse(readFileSync(path, "utf8"));
    return new Map(stored.key === key ? stored.seeds.map((seed) => [seed.id, seed]) : []);
  } catch {
    return new Map();
  }
}

function writeCache(path: string, key: string, seeds: ListedSeed[]): void {
  try {
    writeFileAtomic.sync(path, JSON.stringify({ key, seeds }), { fsync: false });
  } catch {
    // The list is still right where the disk is full or read-only.
  }
}

export function seedList(lexicon: Lexicon, filter: SeedFilter, directory: string): ListedSeed[] {
  return lexicon.reading(() => {
    const ids = seedIds(lexicon.db, filter);
    const program = ids.length >= FEWEST_CACHED && programStamp();
    if (!program) return ids.map((id) => listedSeed(lexicon, id));
    const [path, key] = [join(directory, CACHE), `${program} ${lexiconDigest(lexicon.db)}`];
    const known = readCache(path, key);
    const isComplete = ids.every((id) => known.has(id));
    const seeds = ids.map((id) => remembered(known, id, () => listedSeed(lexicon, id)));
    if (!isComplete) writeCache(path, key, [...known.values()]);
    return seeds;
  });
}

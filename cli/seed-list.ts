// The rows of `lexwright seeds`. Writing a thousand seeds' sentences takes seconds, so long lists are kept in a file.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { type PreparedSeed, seedBasisOf, writeSentences } from "../learning/seeds/prepare.js";
import { seedDigests } from "../lexicon/store/digest.js";
import type { Lexicon } from "../lexicon/store/lexicon.js";
import { type SeedFilter, seedIds } from "../lexicon/store/seeds.js";
import { programStamp } from "./program-stamp.js";

export interface ListedSeed
  extends Pick<PreparedSeed, "id" | "ready" | "sentences" | "concept" | "definition" | "category"> {
  reason: string | null;
  pattern: string;
}

const CACHE = "seeds.cache.json";
/** A shorter list is written about as quickly as it is looked up. */
const FEWEST_CACHED = 100;

/** A seed with the digest of what it was written from. */
type Kept = { digest: string; seed: ListedSeed };

/** Whatever this reads must be in `seedDigests`, or in the lexicon's stamp. */
function listedSeed(lexicon: Lexicon, id: string): ListedSeed {
  const sense = lexicon.get(id);
  const basis = seedBasisOf(lexicon, sense);
  const { ready, reason, definition, category } = basis;
  const { sentences } = writeSentences(lexicon, sense, basis);
  const { pattern, meaning } = sense;
  return { id, ready, sentences, reason: reason || null, concept: meaning.concept, definition, pattern, category };
}

/** A file that is missing, damaged or made from anything else holds nothing. */
function readCache(path: string, key: string): Map<string, Kept> {
  try {
    const stored: { key: string; seeds: Kept[] } = JSON.parse(readFileSync(path, "utf8"));
    return new Map(stored.key === key ? stored.seeds.map((kept) => [kept.seed.id, kept]) : []);
  } catch {
    return new Map();
  }
}

function writeCache(path: string, key: string, seeds: Kept[]): void {
  try {
    writeFileAtomic.sync(path, JSON.stringify({ key, seeds }), { fsync: false });
  } catch {
    // The list is still right where the disk is full or read-only.
  }
}

export function seedList(lexicon: Lexicon, filter: SeedFilter, directory: string): ListedSeed[] {
  return lexicon.db.reading(() => {
    const ids = seedIds(lexicon.refresh().db, filter);
    const program = ids.length >= FEWEST_CACHED && programStamp();
    if (!program) return ids.map((id) => listedSeed(lexicon, id));
    const [path, key] = [join(directory, CACHE), `${program} ${lexicon.stamp()}`];
    const [known, digestOf] = [readCache(path, key), seedDigests(lexicon.db)];
    const stale = ids
      .map((id) => ({ id, digest: digestOf(id) }))
      .filter(({ id, digest }) => known.get(id)?.digest !== digest);
    for (const { id, digest } of stale) known.set(id, { digest, seed: listedSeed(lexicon, id) });
    if (stale.length > 0) writeCache(path, key, [...known.values()]);
    return ids.flatMap((id) => known.get(id)?.seed ?? []);
  });
}

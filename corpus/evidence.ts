import { similarity, stems } from "../english/words.js";
import type { Separability } from "../lexicon/sense.js";
import { movableParticle } from "../lexicon/shape.js";
import type { Database } from "../storage/database.js";
import { search } from "./search.js";
import type { Attestation, Hit } from "./types.js";

/** How often the corpus has the object after a particle, and before it. It counts all senses of the expression. */
export interface Separation {
  joined: number;
  separated: number;
  example?: string;
  verdict: Separability;
}

const POOL = 40;
const SEPARATION_POOL = 200;
/** Joined this often and never separated, a particle is taken to be inseparable. */
const ENOUGH = 8;

/**
 * Good examples that differ from each other. Among equals, those that share words with `near` come first, which
 * gives a rare sense of a common expression its chance.
 */
export function sample(db: Database, pattern: string, count: number, near = ""): Attestation[] {
  const wanted = stems(near);
  const pool = search(db, pattern, { limit: POOL })
    .hits.filter(({ whole }) => whole)
    .map((hit, rank) => ({ hit, words: stems(hit.sentence), rank }));
  const chosen: typeof pool = [];
  const merit = ({ hit, words, rank }: (typeof pool)[number]): number =>
    2 * similarity(words, wanted) -
    Number(!!hit.loose) -
    rank / (4 * POOL) -
    Math.max(0, ...chosen.map((other) => similarity(words, other.words)));
  while (chosen.length < count && pool.length) {
    const [best] = pool.sort((a, b) => merit(b) - merit(a)).splice(0, 1);
    if (!chosen.some(({ hit }) => hit.sentence === best.hit.sentence)) chosen.push(best);
  }
  return chosen.map(({ hit: { sentence, spans, source } }) => ({ sentence, spans, source }));
}

export function separation(db: Database, pattern: string): Separation | undefined {
  if (!movableParticle(pattern)) return undefined;
  const { hits } = search(db, pattern, { limit: SEPARATION_POOL });
  const joined = hits.filter(({ order }) => order === "joined").length;
  const apart = hits.filter(({ order }: Hit) => order?.startsWith("separated"));
  const separates = apart.length > joined / 20;
  const verdict = separates
    ? joined === 0 && apart.length >= ENOUGH
      ? "required"
      : "optional"
    : joined >= ENOUGH
      ? "never"
      : "unknown";
  return { joined, separated: apart.length, example: apart.find(({ whole }) => whole)?.sentence, verdict };
}

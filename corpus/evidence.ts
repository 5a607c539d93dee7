import { elementsOf } from "../english/pattern.js";
import { PARTICLES, similarity, stems } from "../english/words.js";
import type { Database } from "../storage/database.js";
import { search } from "./search.js";
import type { Attestation } from "./types.js";

/** How often the corpus has the object after a particle, and before it. It counts all senses of the expression. */
export interface Separation {
  joined: number;
  separated: number;
  example?: string;
  verdict: "required" | "optional" | "never" | "unknown";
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
  while (chosen.length < count) {
    const best = pool.sort((a, b) => merit(b) - merit(a)).shift();
    if (!best) break;
    if (!chosen.some(({ hit }) => hit.sentence === best.hit.sentence)) chosen.push(best);
  }
  return chosen.map(({ hit: { sentence, spans, source } }) => ({ sentence, spans, source }));
}

/** Whether the pattern is a verb, one particle and one object, in either order. */
function hasMovableParticle(pattern: string): boolean {
  const required = elementsOf(pattern).filter(({ optional }) => !optional);
  const particles = required.filter((element) => element.kind === "word" && PARTICLES.has(element.word));
  const objects = required.filter((element) => element.kind === "place" && element.form === "noun");
  return required.length === 2 && particles.length === 1 && objects.length === 1;
}

function verdictOf(joined: number, separated: number): Separation["verdict"] {
  if (separated <= joined / 20) return joined >= ENOUGH ? "never" : "unknown";
  return joined === 0 && separated >= ENOUGH ? "required" : "optional";
}

export function separation(db: Database, pattern: string): Separation | undefined {
  if (!hasMovableParticle(pattern)) return undefined;
  const { hits } = search(db, pattern, { limit: SEPARATION_POOL });
  const joined = hits.filter(({ order }) => order === "joined").length;
  const apart = hits.filter(({ order }) => order?.startsWith("separated"));
  const example = apart.find(({ whole }) => whole)?.sentence;
  return { joined, separated: apart.length, example, verdict: verdictOf(joined, apart.length) };
}

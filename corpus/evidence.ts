import { elementsOf } from "../english/pattern.js";
import { PARTICLES } from "../english/words.js";
import type { Database } from "../storage/database.js";
import { search } from "./search.js";

/** How often the corpus has the object after a particle, and before it. It counts all senses of the expression. */
export interface Separation {
  joined: number;
  separated: number;
  example?: string;
  verdict: "required" | "optional" | "never" | "unknown";
}

const SEPARATION_POOL = 200;
/** Joined this often and never separated, a particle is taken to be inseparable. */
const ENOUGH = 8;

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

// Lets an expression's other senses compete with the seed's for one sentence.
import type { Attestation } from "../../corpus/types.js";
import { describeSense } from "../dictionary/describe.js";
import type { Features } from "../scorer.js";
import type { Comparers } from "../types.js";
import { blankFeatures } from "./blanks.js";
import { examplesOf, type Sought, type SoughtSenses } from "./sought.js";
import { around } from "./window.js";

const MAX_RIVALS = 8;

/** Each feature is the seed's side less the rivals', so it is 0 where there are no rivals or a small model is missing. */
export async function rivalFeatures(
  { seed, pattern }: Sought,
  { own, others, examples }: SoughtSenses,
  found: Attestation,
  comparers: Comparers,
): Promise<Features> {
  const rivals = others.slice(0, MAX_RIVALS);
  if (seed.category !== "V" || !own || rivals.length === 0) return {};

  const texts = [own, ...rivals].map((sense) => `${describeSense(sense)}; ${sense.example ?? ""}`);
  const { likeness, encoded } = await comparers.compare([around(found.sentence, pattern)], texts);
  const [toOwn = 0, ...toRivals] = likeness[0] ?? [];

  const sentences = { seed: examples, own: examplesOf(pattern, [own]), rivals: examplesOf(pattern, rivals) };
  const canFill = found.spans.length > 0 && sentences.rivals.length > 0;
  const [filled] = (canFill && (await blankFeatures([found], { verbs: {}, sentences }, comparers))) || [];
  const overRivals = (name: "seed" | "own"): number =>
    filled && sentences[name].length
      ? (filled[`blank: filled like ${name}`] ?? 0) - (filled["blank: filled like rivals"] ?? 0)
      : 0;
  return {
    "likeness to the sense, over its rivals": encoded ? 5 * (toOwn - Math.max(...toRivals)) : 0,
    "filled like the seed's sentences, over the rivals'": overRivals("seed"),
    "filled like the sense's example, over the rivals'": overRivals("own"),
  };
}

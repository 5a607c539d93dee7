import { inWords } from "../../ontology/concept.js";
import { additionInWords, likenessTo } from "../narrower/additions.js";
import type { Library } from "../types.js";
import type { Pointer } from "./concept-pointers.js";
import type { Known } from "./inquiry.js";

const MAX_PRECEDENTS = 4;

/** The lexicon's narrower verbs that are most like a word. If "asphalt" is COVER with asphalt, "tar" may be COVER too. */
export async function precedentPointers({ word, senses }: Known, library: Library): Promise<Pointer[]> {
  const kinds = await library.kinds();
  const described = kinds.map((kind) => `${kind.word}: ${inWords(kind.concept)} ${additionInWords(kind.addition)}`);
  const { values } = await likenessTo(word, senses, described, library);
  const nearest = kinds
    .map((kind, at) => ({ kind, likeness: values[at] ?? 0 }))
    .filter(({ likeness }) => likeness > 0)
    .sort((a, b) => b.likeness - a.likeness)
    .slice(0, MAX_PRECEDENTS);
  const seeds = await library.seedsOf(
    nearest.map(({ kind }) => kind.word),
    "V",
  );
  return nearest.flatMap(({ kind, likeness }, at): Pointer[] => {
    const seed = seeds[at]?.find(({ concept }) => concept === kind.concept);
    return seed ? [{ seed, source: "ontology", tie: "like one of its narrower verbs", strength: likeness ** 2 }] : [];
  });
}

import { groupBy, shuffled, uniqueBy } from "../common/collections.js";
import { queryOf } from "../corpus/query.js";
import type { Attestation } from "../corpus/types.js";
import { type Forms, inflect } from "../english/inflect.js";
import { verbOf } from "../english/pattern.js";
import type { Defined } from "../experience/types.js";

export interface Item {
  seed: Defined;
  mwe: string;
  sentence: string;
  same: boolean;
}

/** The sentences that have a seed's meaning, and the 49 that each of them is hidden among. */
export interface Haystack {
  seed: Defined;
  mwe: string;
  needles: Attestation[];
  hay: Attestation[];
  /** How many of the first hay sentences really have the expression, in another sense. */
  real: number;
}

const HAY = 49;
const FORMS: (keyof Forms)[] = ["base", "third", "past", "participle", "gerund"];

function located({ mwe, sentence }: Item): Attestation[] {
  const spans = queryOf(mwe).decide(sentence)?.spans;
  return spans ? [{ sentence, spans, source: "" }] : [];
}

/** Another expression's sentence with this one's words in its place: "She gave up smoking" as "She took on smoking". */
function recast(item: Item, mwe: string): Attestation[] {
  const [verb, particle, ...more] = located(item)[0]?.spans ?? [];
  if (!verb || !particle || more.length) return [];
  const { sentence } = item;
  const used = sentence.slice(...verb).toLowerCase();
  const form = FORMS.find((name) => inflect(verbOf(item.mwe))[name] === used) ?? "past";
  const [newVerb, newParticle] = [inflect(verbOf(mwe))[form], mwe.replace(/^\S+ /, "")];
  const opening = sentence.slice(0, verb[0]) + newVerb + sentence.slice(verb[1], particle[0]);
  const spans: Attestation["spans"] = [
    [verb[0], verb[0] + newVerb.length],
    [opening.length, opening.length + newParticle.length],
  ];
  return [{ sentence: opening + newParticle + sentence.slice(particle[1]), spans, source: "" }];
}

/** The hay is first the sentences labelled "no" for the seed, and then recast sentences of other expressions. */
export function haystacksOf(items: Item[]): Haystack[] {
  const sentences = uniqueBy(items, ({ sentence }) => sentence);
  return [...groupBy(items, ({ mwe }) => mwe)].flatMap(([mwe, own]) => {
    const others = shuffled(sentences, mwe).filter((item) => item.mwe !== mwe);
    const filling = others.slice(0, 2 * HAY).flatMap((item) => recast(item, mwe));
    return [...groupBy(own, ({ seed }) => `${seed.verb} ${seed.definition}`).values()].flatMap((group) => {
      const labelled = (same: boolean): Attestation[] => group.filter((item) => item.same === same).flatMap(located);
      const seed = group[0]?.seed;
      const inOtherSenses = labelled(false);
      const hay = [...inOtherSenses, ...filling].slice(0, HAY);
      return seed ? [{ seed, mwe, needles: labelled(true), hay, real: inOtherSenses.length }] : [];
    });
  });
}

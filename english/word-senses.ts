// WordNet's senses of a word of any category.
import { listedNoun } from "./odd-plurals.js";
import type { Category } from "./pattern.js";
import { type PartOfSpeech, type Synset, synsetAt, synsetsOfVerb } from "./synsets.js";
import { withoutAccents } from "./tokens.js";
import { usages } from "./usage.js";

export const PART_OF_SPEECH = { V: "verb", N: "noun", ADJ: "adj", ADV: "adv" } as const;

/** The letter by which a pointer names each category. */
export const POINTER_TYPES = { V: "v", N: "n", ADJ: "a", ADV: "r" } as const;
/** An adjective's may also be "s". */
const POINTED_AT: Record<string, PartOfSpeech> = { v: "verb", n: "noun", r: "adv" };

/** "x-ray", "x ray" and "xray", of which a dictionary may have any, and that without accents. */
export const jointSpellings = (word: string): string[] => [
  ...new Set([
    word,
    ...[" ", "-", ""].map((joint) => withoutAccents(word).replace(/[ -]/g, joint)),
    withoutAccents(word),
  ]),
];

/** A word's senses, commonest first. */
export function synsetsOf(word: string, category: Category): readonly Synset[] {
  if (category === "V") return synsetsOfVerb(withoutAccents(word));
  const listed = jointSpellings(category === "N" ? listedNoun(word) : word).map((spelling) =>
    usages(spelling, PART_OF_SPEECH[category]),
  );
  const own = listed.find(({ length }) => length > 0) ?? [];
  return own.map(({ offset }) => synsetAt(PART_OF_SPEECH[category], offset));
}

/** The synsets that some pointers lead to, as wninput(5) names them: "@" is wider and "~" narrower. */
export const related = ({ pointers }: Synset, symbols: string[], type?: string): Synset[] =>
  pointers
    .filter((pointer) => symbols.includes(pointer.symbol) && (!type || pointer.type === type))
    .map((pointer) => synsetAt(POINTED_AT[pointer.type] ?? "adj", pointer.offset));

export const wider = (synset: Synset): Synset[] => related(synset, ["@", "@i"]);
export const narrower = (synset: Synset): Synset[] => related(synset, ["~"]);

/** The first few words of each synset, in lower case. */
export const membersOf = (synsets: Synset[], each = 4): string[] =>
  synsets.flatMap(({ words }) => words.slice(0, each).map((word) => word.toLowerCase()));

/** The senses above one, the nearest first. */
export function ancestorsOf(synset: Synset, limit = Infinity): { ancestor: Synset; steps: number }[] {
  const found: { ancestor: Synset; steps: number }[] = [];
  for (let steps = 1, level = wider(synset); steps <= limit && level.length > 0; steps++, level = level.flatMap(wider))
    found.push(...level.map((ancestor) => ({ ancestor, steps })));
  return found;
}

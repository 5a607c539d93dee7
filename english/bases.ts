// The words that others are made from: "import" for "importer", "tooth" for "dental", and "quick" for "quickly".
import { uniqueBy } from "../common/collections.js";
import { lemmaOf } from "./inflect.js";
import { dictionaryForm } from "./lemmas.js";
import { CATEGORIES, type Category } from "./pattern.js";
import type { Synset } from "./synsets.js";
import { frequency } from "./usage.js";
import { membersOf, POINTER_TYPES, related, synsetsOf } from "./word-senses.js";

export interface Base {
  word: string;
  category: Category;
  synset: Synset;
}

/** Words with fewer letters in common are not taken to have one root. */
export const ROOT_LETTERS = 3;
/** "of or relating to or characteristic of the sky" */
const RELATING =
  /\b(?:relating|related|pertaining|belonging) to (?:or \w+ (?:of|in|to|with|by) )*(?:an? |the )?(?!or )([a-z]+)/;

export function sharedOpening(first: string, second: string): number {
  let length = 0;
  while (length < first.length && first[length] === second[length]) length++;
  return length;
}

/** The members of a synset are not all made alike, so a pointer says which of them it is for. */
function pointedFrom(word: string, synset: Synset, symbols: string[]): Base[] {
  const place = membersOf([synset], Infinity).indexOf(word) + 1;
  const pointers = synset.pointers.filter((pointer) => pointer.word === 0 || place === 0 || pointer.word === place);
  // "scientific" is made from "science", and not from "scientific knowledge".
  const nearness = (member: string): number => sharedOpening(member, word) / member.split(" ").length ** 2;
  return CATEGORIES.flatMap((category) =>
    related({ ...synset, pointers }, symbols, POINTER_TYPES[category]).map((base) => {
      const [nearest = ""] = membersOf([base], Infinity).sort((a, b) => nearness(b) - nearness(a));
      return { word: nearest, category, synset: base };
    }),
  );
}

/** "sky" in "of or relating to the sky". */
function namedInGloss({ definition }: Synset): Base[] {
  const word = dictionaryForm(RELATING.exec(definition)?.[1] ?? "", "noun");
  const [synset] = word && frequency(word, "noun") > frequency(word, "adj") ? synsetsOf(word, "N") : [];
  return synset ? [{ word, category: "N", synset }] : [];
}

/** What a word is made from in one of its senses. WordNet links both ways, so a base is no longer than the word. */
export function basesOf(word: string, category: Category, synset: Synset): Base[] {
  const derived = pointedFrom(word, synset, ["+"]).filter(
    (base) => base.word.length <= word.length && sharedOpening(base.word, word) >= ROOT_LETTERS,
  );
  const all = [
    ...pointedFrom(word, synset, ["\\", "<"]),
    ...derived,
    ...(category === "ADJ" ? namedInGloss(synset) : []),
  ];
  return uniqueBy(all, (base) => base.synset);
}

/** The verbs that "-able" may have been added to: "wash", "use", "forget", "deny", "navigate". */
const beforeAble = (stem: string): string[] => [
  `${stem}e`,
  stem,
  stem.replace(/(.)\1$/, "$1"),
  stem.replace(/i$/, "y"),
  `${stem}ate`,
];

/** The verb of an adjective such as "washable", "unwashable" or "unwashed", and the modality that its affixes stand for. */
export function modalAffixOf(word: string): { verb: string; name: string; value: string } | undefined {
  const isVerb = (verb: string): boolean => verb.length >= ROOT_LETTERS && frequency(verb, "verb") > 0;
  const stem = /^(.+)[ai]ble$/.exec(word)?.[1] ?? "";
  const denied = /^(?:un|in|im|ir|non-?)(.+)/.exec(stem || word)?.[1] ?? "";
  if (!stem) {
    const verb = /^un.+[^gs]$/.test(word) ? lemmaOf(denied) : undefined;
    return verb && verb !== denied ? { verb, name: "epistemic", value: "0" } : undefined;
  }
  const [able, unable] = [stem, denied].map((one) => beforeAble(one).find(isVerb));
  // "unlockable" is mostly what cannot be locked, whereas "improvable" can be improved.
  if (unable && (!able || /^un(?!der)/.test(word))) return { verb: unable, name: "potential", value: "0" };
  return able ? { verb: able, name: "potential", value: "1" } : undefined;
}

// The words that others are made from: "import" for "importer", "tooth" for "dental", and "quick" for "quickly".
import { uniqueBy } from "../common/collections.js";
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

// The other words that a dictionary ties to a sense.
import type { DictionarySense } from "../../english/dictionary-sense.js";
import { dictionaryForm } from "../../english/lemmas.js";
import { type Category, wordsOf } from "../../english/pattern.js";
import { relatedVerbs, type Synset, verbIndex } from "../../english/synsets.js";
import type { ThesaurusSense } from "../../english/thesaurus.js";
import { frequency } from "../../english/usage.js";
import { membersOf, narrower, related, wider } from "../../english/word-senses.js";
import { DETERMINERS, PREPOSITIONS } from "../../english/words.js";

/** Words by how they are tied to a sense: "synonym", "wider", "opens the gloss". */
export type Ties = Record<string, string[]>;

const MAX_KIN = 16;
const ENDS_A_GENUS = /^(that|which|who|whose|where|used|having|made|is|are|\w{4,}ed)$/;

/** "eat" and "swallow" in "eat greedily; swallow whole". */
const openingVerbs = (gloss: string): string[] =>
  gloss
    .split(/; | or /)
    .map((clause) => clause.replace(/^to /, "").split(" ")[0] ?? "")
    .filter((word) => verbIndex().has(word) && !["be", "cause", "make", "have"].includes(word));

const wordsIn = (gloss: string): string[] =>
  gloss
    .replace(/\([^)]*\)/g, "")
    .toLowerCase()
    .match(/[\p{L}-]+/gu) ?? [];

/** "parrot" in "long-tailed parrot of South America", and in "any of various parrots". */
function genusOf(gloss: string): string[] {
  const opening = gloss.replace(/\([^)]*\)/g, "").replace(/^\s*(any|one|a kind|a type|a form) of /, "");
  const words = wordsIn(opening.split(";")[0] ?? "").filter((word) => !DETERMINERS.has(word));
  const end = words.findIndex((word, at) => at > 0 && (PREPOSITIONS.has(word) || ENDS_A_GENUS.test(word)));
  const phrase = words.slice(0, end < 0 ? undefined : end);
  const head = dictionaryForm(phrase.at(-1) ?? "", "noun");
  return [head, `${phrase.at(-2)} ${head}`].filter((noun) => frequency(noun, "noun") > 0);
}

function verbTies(synset: Synset): Ties {
  return {
    synonym: synset.words.map((word) => wordsOf(word)),
    "opens the gloss": openingVerbs(synset.definition),
    wider: membersOf(wider(synset)).map((word) => wordsOf(word)),
    akin: membersOf(relatedVerbs(synset, ["$", "^", ">", "~"]).slice(0, 4)).map((word) => wordsOf(word)),
  };
}

function nounTies(synset: Synset): Ties {
  const parents = wider(synset);
  const grandparents = parents.flatMap(wider);
  const further = grandparents.flatMap(wider);
  const sisters = parents.flatMap(narrower).filter((other) => other !== synset);
  return {
    synonym: membersOf([synset], 8),
    "opens the gloss": genusOf(synset.definition),
    wider: membersOf(parents),
    "two steps wider": membersOf(grandparents, 3),
    "far wider": membersOf([...further, ...further.flatMap(wider)], 2),
    sister: membersOf(sisters, 1).slice(0, 3 * MAX_KIN),
    narrower: membersOf(narrower(synset), 1).slice(0, MAX_KIN),
    "of its verb": membersOf(
      related(synset, ["+"], "v").flatMap((verb) => related(verb, ["+"], "n")),
      2,
    ).slice(0, MAX_KIN),
  };
}

/** WordNet groups adjectives around a head, as "tepid" and "cozy" stand around "warm". Only heads have opposites. */
function adjectiveTies(synset: Synset): Ties {
  const similar = related(synset, ["&"]);
  const isHead = related(synset, ["!"]).length > 0;
  const heads = isHead ? [synset] : similar;
  return {
    synonym: membersOf([synset], 8),
    "opens the gloss": wordsIn(synset.definition.replace(/\b(not|without|lacking( in)?) \S+/g, "")).filter(
      (word) => frequency(word, "adj") > frequency(word, "noun") && !PREPOSITIONS.has(word),
    ),
    wider: isHead ? [] : membersOf(heads),
    narrower: isHead ? membersOf(similar, 2).slice(0, 2 * MAX_KIN) : [],
    sister: isHead
      ? []
      : membersOf(
          heads.flatMap((head) => related(head, ["&"])),
          2,
        ).slice(0, 2 * MAX_KIN),
    akin: membersOf(
      heads.flatMap((head) => related(head, ["^"])),
      2,
    ),
    opposite: membersOf(heads.flatMap((head) => related(head, ["!"]))),
  };
}

const adverbTies = (synset: Synset): Ties => ({
  synonym: membersOf([synset], 8),
  "opens the gloss": wordsIn(synset.definition).filter((word) => word.endsWith("ly") && frequency(word, "adv") > 0),
  opposite: membersOf(related(synset, ["!"])),
});

const TIES = { V: verbTies, N: nounTies, ADJ: adjectiveTies, ADV: adverbTies };

export function tiesOf(sense: DictionarySense | ThesaurusSense, category: Category): Ties {
  const { synset, pattern, words, gloss } = sense;
  if (synset) return TIES[category](synset);
  const opening = { "opens the gloss": openingVerbs(gloss) };
  if (!("expressions" in sense)) return { synonym: [wordsOf(pattern), ...words], ...opening };
  const synonyms = words.slice(1);
  return {
    closest: synonyms.slice(0, 1),
    synonym: [...synonyms, ...sense.expressions.map((one) => wordsOf(one))],
    ...opening,
  };
}

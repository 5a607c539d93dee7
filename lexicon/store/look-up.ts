import { uniqueBy } from "../../common/collections.js";
import { lemmaOf } from "../../english/inflect.js";
import { singularOf } from "../../english/nouns.js";
import { normalizePattern, wordsOf } from "../../english/pattern.js";
import type { Sense } from "../sense.js";
import type { Lexicon } from "./lexicon.js";

/** The senses of whatever a person types: a word in any form, a synonym, an expression or a sense's number. */
export function lookUp(lexicon: Lexicon, typed: string): Sense[] {
  const numbered = lexicon.find(typed);
  if (numbered) return [numbered];
  const plain = wordsOf(typed, "N");
  const words = wordsOf(normalizePattern(typed));
  const found = [
    ...lexicon.ofWord(typed),
    ...lexicon.ofExpression(plain, null),
    ...lexicon.ofExpression(typed.trim().toLowerCase()),
    ...lexicon.ofExpression(words),
    ...lexicon.ofExpression(words.replace(/^\S+/, (verb) => lemmaOf(verb) ?? verb)),
    ...lexicon.ofExpression(
      plain.replace(/\S+$/, (noun) => singularOf(noun) ?? noun),
      "N",
    ),
  ];
  return uniqueBy(found, ({ id }) => id);
}

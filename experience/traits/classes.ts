// The traits that say which class of things an entry names.
import { isCommonNoun } from "../../english/usage.js";
import { NUMERAL } from "../../english/words.js";
import { nounFieldsOf } from "../words.js";
import type { Trait } from "./trait.js";

const field = (number: number, things: string, cue: RegExp, senses = 1): Trait => ({
  says: `name ${things}`,
  cue,
  isClass: true,
  holds: ({ nouns, content }) =>
    [...nouns.map(({ fields }) => fields), ...content.map(nounFieldsOf)].some((fields) =>
      fields.slice(0, senses).includes(number),
    ),
});

export const CLASS_TRAITS: Record<string, Trait> = {
  // "heart" and "tail" are parts of the body only in a later sense.
  body: field(8, "a part of the body", /body[- ]parts?|parts? of (the|a) body|\bbod(y|ily)\b|anatom\w+/, 3),
  animal: field(5, "an animal", /animals?/),
  food: field(13, "food or drink", /\bfoods?\b/),
  plant: field(20, "a plant", /\bplants?\b/),
  artifact: field(6, "a made thing", /art[ie]facts?|\btools?\b/),
  person: field(18, "a person", /nouns? for (people|persons?)|names? (a person|people)/),
  feeling: field(12, "a feeling", /feelings?|emotions?/),
  number: {
    says: "have a numeral",
    cue: /numerals?|number words?|numbers\b(?! of)/,
    holds: ({ words }) => words.some((word) => NUMERAL.test(word)),
  },
  "proper name": {
    says: "have a proper name",
    cue: /proper (nouns?|names?)|eponym\w*/,
    holds: ({ nouns }) => nouns.some(({ word, fields }) => fields.length > 0 && !isCommonNoun(word)),
  },
  time: field(28, "a time", /time (words?|nouns?)/),
};

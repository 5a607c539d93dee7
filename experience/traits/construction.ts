// The traits that say how an expression's words make its meaning.
import type { Construction } from "../../english/dictionary-sense.js";
import { sensesOfExpression } from "../../english/phrasebook.js";
import { synsetsOf } from "../../english/word-senses.js";
import { PREPOSITIONS, stems } from "../../english/words.js";
import type { FixedNoun } from "../expression.js";
import { isTakenLiterally } from "../words.js";
import type { Facts, Trait } from "./trait.js";

export const LIGHT_VERBS = new Set(
  `make take give have do put pay get go come lay let bear hold keep play offer provide conduct carry perform effect
  undergo extend deal place pass reach wage grant call win`.split(/\s+/),
);
/** Animal, artifact, body, food, location, object, plant, substance. */
const CONCRETE_FIELDS = [5, 6, 8, 13, 15, 17, 20, 27];

/** The phrasebook has the last word. An expression that it lacks is judged by its words. */
const built =
  (constructions: Construction[], byItsWords: (facts: Facts) => boolean) =>
  (facts: Facts): boolean =>
    facts.listed?.construction ? constructions.includes(facts.listed.construction) : byItsWords(facts);
export const isConcrete = ({ fields: [field = 0] }: FixedNoun): boolean => CONCRETE_FIELDS.includes(field);
const isSimile = ({ pattern }: Facts): boolean => / like an? | like the | as \w+ as /.test(pattern);

/** The words that have nothing to do with the gloss or the seed, and that so do not mean what they say. */
function unexplained(words: string[], { gloss = "", seedWords }: Facts): string[] {
  const meant = stems(`${gloss} ${seedWords.join(" ")}`);
  return words.filter((word) => !isTakenLiterally(word, meant));
}

/** A general verb with an action for its object: "make a tour of", "let out a cry", "go for a swim", but not "put X to death". */
function isLight({ words: [verb = "", ...rest], nouns }: Facts): boolean {
  const isObject = !PREPOSITIONS.has(rest[0] ?? "") || ["a", "an"].includes(rest[1] ?? "") || verb === "carry";
  const isOwned = rest.some((word) => word.endsWith("'s"));
  return LIGHT_VERBS.has(verb) && isObject && !isOwned && nouns.slice(0, 1).some(({ isDeverbal }) => isDeverbal);
}

function isFigurative(facts: Facts): boolean {
  const { nouns, words, pattern } = facts;
  // "pay the piper" and "carry the day" speak of a piper and a day that nobody has mentioned.
  const isDefinite = words.includes("the") && !/ that [XYZ]/.test(pattern);
  const images = nouns.filter((noun) => isDefinite || isConcrete(noun)).map(({ word }) => word);
  return isSimile(facts) || unexplained(images, facts).length > 0;
}

const isPictured = (facts: Facts): boolean => !!facts.listed?.image || built(["figurative"], isFigurative)(facts);

const isIdiom = (facts: Facts): boolean =>
  isFigurative(facts) || (!isLight(facts) && unexplained(facts.content, facts).length > 0);

/** "box up" for "pack", but not "put off" for "postpone". */
function hasMeaningAlone({ words: [verb = ""], pattern, seedWords, gloss = "" }: Facts): boolean {
  const listed = sensesOfExpression(pattern).find((sense) => sense.gloss === gloss)?.words ?? [];
  const synonyms = synsetsOf(seedWords.join(" "), "V").flatMap(({ words }) => words);
  const isGeneral = LIGHT_VERBS.has(verb) || verb === "be";
  return !isGeneral && [...seedWords, ...listed, ...synonyms, ...gloss.split(" ")].includes(verb);
}

export const LIGHT_VERB: Trait = {
  says: "are light-verb constructions",
  cue: /(light|support|delexical|empty|weak)[- ]verbs?( constructions?)?|\blvcs?\b|nominali[sz]\w+|deverbal/,
  only: "V",
  holds: built(["support"], isLight),
};

export const CONSTRUCTION_TRAITS: Record<string, Trait> = {
  simile: { says: "are similes", cue: /similes?/, only: "V", holds: isSimile },
  figurative: {
    says: "are figurative",
    cue: /(figurative|metaphor|non-?literal)\w*( idioms?)?|figures? of speech|imagery|colou?rful/,
    only: "V",
    holds: (facts) => facts.content.length > 0 && isPictured(facts),
  },
  metaphor: {
    says: "rest on a metaphor, if only in their verb",
    only: "V",
    holds: isPictured,
  },
  idiom: {
    says: "are idioms",
    cue: /idiom\w*|clich[eé]\w*|(set|stock|frozen) (phrase|expression)s?|(?<!of )sayings?|proverb\w*/,
    only: "V",
    holds: (facts) => facts.content.length > 0 && built(["figurative", "idiom"], isIdiom)(facts),
  },
  opaque: {
    says: "do not mean what their words say",
    cue: /opaque|non-?compositional|(meaning|sense) from (the|its) (words|parts)|unguessable/,
    only: "V",
    holds: built(["figurative", "idiom", "opaque"], isIdiom),
  },
  literal: {
    says: "are meant literally",
    cue: /literal\w*|transparent|free (phrase|combination)s?|compositional|sum of (its|the|their) parts/,
    only: "V",
    holds: built(["literal"], (facts) => !isIdiom(facts)),
  },
  "plain verb": {
    says: "start with a verb that has their meaning by itself",
    only: "V",
    holds: (facts) => facts.words.length > 1 && hasMeaningAlone(facts),
  },
};

// The traits that a lesson can name. Each is computed from a candidate or a stored entry alone.
import type { Construction } from "../english/dictionary-sense.js";
import { inflect } from "../english/inflect.js";
import { placesOf } from "../english/pattern.js";
import { sensesOfExpression } from "../english/phrasebook.js";
import { synsetsOf } from "../english/word-senses.js";
import { PREPOSITIONS, stems } from "../english/words.js";
import { spelled } from "../lexicon/lab-sense.js";
import type { FixedNoun } from "./expression.js";
import { marked, REGISTER_TRAITS } from "./register-traits.js";
import type { Facts, Trait } from "./trait.js";
import { isAdjective, isPastForm, isTakenLiterally, nounFieldsOf, sharesRoot, verbFieldOf } from "./words.js";

const LIGHT_VERBS = new Set(
  `make take give have do put pay get go come lay let bear hold keep play offer provide conduct carry perform effect
  undergo extend deal place pass reach wage grant call win`.split(/\s+/),
);
/** Animal, artifact, body, food, location, object, plant, substance. */
const CONCRETE_FIELDS = [5, 6, 8, 13, 15, 17, 20, 27];
const MANY_SENSES = 4;
const LIKELY_TIE = 0.25;
const QUALIFIED = /\b\w{3,}ly\b|\b(with|by|through|for|because|after|until|using|without) (?!someone|something)\w/;

/** The phrasebook has the last word. An expression that it lacks is judged by its words. */
const built =
  (constructions: Construction[], byItsWords: (facts: Facts) => boolean) =>
  (facts: Facts): boolean =>
    facts.listed?.construction ? constructions.includes(facts.listed.construction) : byItsWords(facts);
const tied = ({ features }: Facts, name: string): boolean => (features[name] ?? 0) >= LIKELY_TIE;
const isConcrete = ({ fields: [field = 0] }: FixedNoun): boolean => CONCRETE_FIELDS.includes(field);
const isSimile = ({ pattern }: Facts): boolean => / like an? | like the | as \w+ as /.test(pattern);
const isQualified = ({ gloss = "" }: Facts): boolean => QUALIFIED.test(gloss);
const onlyFrom =
  (source: string) =>
  ({ sources }: Facts): boolean =>
    sources.length === 1 && sources[0] === source;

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

const verbField = (number: number, what: string, cue: RegExp): Trait => ({
  says: `start with a verb of ${what}`,
  cue,
  only: "V",
  holds: ({ words: [verb = ""] }) => verbFieldOf(verb) === number,
});

export const VERB_EXPRESSION = "verb expression";

const field = (number: number, things: string, cue: RegExp, senses = 1): Trait => ({
  says: `name ${things}`,
  cue,
  isClass: true,
  holds: ({ nouns, content }) =>
    [...nouns.map(({ fields }) => fields), ...content.map(nounFieldsOf)].some((fields) =>
      fields.slice(0, senses).includes(number),
    ),
});

const place = (form: string, what: string, cue: RegExp): Trait => ({
  says: `take ${what}`,
  cue,
  only: "V",
  holds: ({ pattern }) => placesOf(pattern).some((one) => one.form === form),
});

/** Cues are read in this order, and each uses up its words. */
export const TRAITS: Record<string, Trait> = {
  "light verb": {
    says: "are light-verb constructions",
    cue: /(light|support|delexical|empty|weak)[- ]verbs?( constructions?)?|\blvcs?\b|nominali[sz]\w+|deverbal/,
    only: "V",
    holds: built(["support"], isLight),
  },
  "seed's word": {
    says: "repeat the seed's own word",
    cue: /(same|own|seed'?s?|original) (head )?(verb|word|noun)|(repeat|contain|reuse|share|echo)\w* the (seed|verb|word)|redundant|pleonas\w+/,
    holds: ({ words, seedWords, category }) =>
      category === "V" ? words[0] === seedWords[0] : seedWords.every((word) => words.includes(word)),
  },
  "seed's root": {
    says: "have a relative of the seed's word",
    cue: /cognates?|derivatives?|same (root|stem)|(derived|made|formed) from (it|the (seed|verb|headword))\b/,
    holds: ({ content, seedWords }) => content.some((word) => seedWords.some((own) => sharesRoot(word, own))),
  },
  ...REGISTER_TRAITS,
  // "heart" and "tail" are parts of the body only in a later sense.
  body: field(8, "a part of the body", /body[- ]parts?|parts? of (the|a) body|\bbod(y|ily)\b|anatom\w+/, 3),
  animal: field(5, "an animal", /animals?/),
  food: field(13, "food or drink", /\bfoods?\b/),
  plant: field(20, "a plant", /\bplants?\b/),
  artifact: field(6, "a made thing", /art[ie]facts?|\btools?\b/),
  person: field(18, "a person", /nouns? for (people|persons?)|names? (a person|people)/),
  feeling: field(12, "a feeling", /feelings?|emotions?/),
  time: field(28, "a time", /time (words?|nouns?)/),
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
    cue: /idiom\w*|clich[eé]\w*|(set|stock|frozen) (phrase|expression)s?|sayings?|proverb\w*/,
    only: "V",
    holds: (facts) => facts.content.length > 0 && built(["figurative", "idiom"], isIdiom)(facts),
  },
  opaque: {
    says: "do not mean what their words say",
    cue: /opaque|non-?compositional/,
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
  "noun after a preposition": {
    says: "have a fixed noun after a preposition",
    cue: /(fixed |frozen )?nouns? (in|inside|within|after) an? (preposition\w*( phrase)?|pp)|(fixed|frozen) (pp|prepositional phrase)s?/,
    only: "V",
    holds: ({ shape }) => /preposition,(determiner,)?(modifier,)*noun/.test(shape.join()),
  },
  "particle and preposition": {
    says: "have a particle and a preposition",
    cue: /phrasal[- ]prepositional( verbs?)?|three[- ]part( phrasal)?( verbs?)?|(two|double) (particles?|prepositions?)|both a particle and a preposition/,
    only: "V",
    holds: ({ words, content }) => content.length === 0 && words.filter((word) => PREPOSITIONS.has(word)).length > 1,
  },
  "without a content word": {
    says: "have only particles or prepositions beside the verb",
    cue: /particles? or (a )?prepositions?|prepositions? or (a )?particles?|phrasal (or|and) prepositional( verbs?)?/,
    only: "V",
    holds: ({ words, content }) => words.length > 1 && content.length === 0,
  },
  separable: {
    says: "have a particle that can move",
    cue: /\bseparable( phrasal)?/,
    only: "V",
    holds: ({ isSeparable }) => isSeparable,
  },
  "phrasal verb": {
    says: "are phrasal verbs",
    cue: /phrasals?( verbs?)?|particles?( verbs?)?/,
    only: "V",
    holds: ({ hasParticle }) => hasParticle,
  },
  "prepositional verb": {
    says: "are a verb with only a preposition",
    cue: /prepositional verbs?|verb[- ]?(plus|\+|and|with( only| just)?)( a)?[- ]?preposition|(just|only|bare|plain)( a)? preposition/,
    only: "V",
    holds: ({ words, content, hasParticle }) =>
      words.length === 2 && PREPOSITIONS.has(words[1] ?? "") && !content.length && !hasParticle,
  },
  "last preposition": {
    says: "take their object through a preposition",
    cue: /prepositions?|prepositional/,
    only: "V",
    holds: ({ pattern, words, hasParticle }) =>
      PREPOSITIONS.has(/(\S+) [XYZ]$/.exec(pattern)?.[1] ?? "") && !(hasParticle && words.length === 2),
  },
  possessive: {
    says: "have a possessive",
    cue: /possess(ive|or)s?( pronouns?)?|genitives?|\b(one|someone|x)'s(?! (?!or|and)\w)/,
    only: "V",
    holds: ({ pattern }) => /\b(one|[XYZ])'s/.test(pattern),
  },
  reflexive: {
    says: "are reflexive",
    cue: /reflexives?|oneself/,
    only: "V",
    holds: ({ words }) => words.includes("oneself"),
  },
  "bound pronoun": {
    says: "have a bound pronoun",
    cue: /(bound )?pronouns?/,
    only: "V",
    holds: ({ pattern }) => /\b(one|[XYZ])'s|\boneself/.test(pattern),
  },
  passive: {
    says: "are passive in form",
    cue: /passives?|participles?/,
    only: "V",
    holds: ({ words: [verb, next = ""] }) => (verb === "be" || verb === "get") && isPastForm(next),
  },
  pair: {
    says: "join two words with a conjunction",
    cue: /binomials?|conjunctions?|coordinat\w+|conjoined/,
    holds: ({ words }) => words.includes("and") || words.includes("or"),
  },
  negation: {
    says: "have a negation",
    cue: /negat(ions?|ives?|ed)/,
    only: "V",
    holds: ({ words }) => words.some((word) => /^(no|not|never|nothing)$/.test(word)),
  },
  plural: {
    says: "have a plural noun",
    cue: /plurals?( nouns?)?/,
    holds: ({ nouns, words }) => nouns.some(({ word }) => !words.includes(word) && word !== words.join(" ")),
  },
  "fixed it": {
    says: 'have a fixed "it"',
    cue: /(fixed|dummy|empty|expletive) it\b/,
    only: "V",
    holds: ({ words }) => words.includes("it"),
  },
  article: {
    says: "have an article",
    cue: /(indefinite )?articles?|determiners?/,
    only: "V",
    holds: ({ words }) => words.some((word) => /^(an?|the)$/.test(word)),
  },
  "fixed noun": {
    says: "have a fixed noun",
    cue: /(fixed|with an?|contain\w*( an?)?) (nouns?|objects?)|verb(-| | ?\+ ?|[- ]plus[- ])(noun|object)|nouns? (is|are) fixed/,
    only: "V",
    holds: ({ nouns }) => nouns.length > 0,
  },
  "fixed adjective": {
    says: "have a fixed adjective or adverb",
    cue: /(fixed|with an?|plus|contain\w*( an?)?) (adjective|adverb)s?|verb[- ]adjective|resultatives?/,
    only: "V",
    holds: ({ content, nouns }) => content.length > 0 && nouns.length === 0,
  },
  adjective: {
    says: "have an adjective for their complement",
    cue: /adjectiv(es?|al)/,
    only: "V",
    holds: ({ content, nouns }) => nouns.length === 0 && content.some(isAdjective),
  },
  "abstract noun": {
    says: "have an abstract noun",
    cue: /abstract( nouns?)?/,
    holds: ({ nouns }) => nouns.some((noun) => !isConcrete(noun)),
  },
  latinate: {
    says: "have a Latinate noun",
    cue: /latinate( nouns?| words?)?/,
    holds: ({ nouns }) => nouns.some(({ word }) => /(ion|ment|[ae]nce|ity)$/.test(word)),
  },
  stative: {
    says: 'start with "be" or "have"',
    cue: /stative\w*/,
    only: "V",
    holds: ({ words: [verb] }) => verb === "be" || verb === "have",
  },
  "common verb": {
    says: "start with a very general verb",
    cue: /(general|generic|vague|common) (head )?verbs?/,
    only: "V",
    holds: ({ words }) => words.length > 1 && LIGHT_VERBS.has(words[0] ?? ""),
  },
  "irregular verb": {
    says: "start with an irregular verb",
    cue: /irregular( verbs?)?/,
    only: "V",
    // "led" and "shed" only end like regular forms.
    holds: ({ words: [verb = ""] }) =>
      !inflect(verb)
        .past.slice(verb.length - 1)
        .endsWith("ed"),
  },
  "motion verb": verbField(38, "motion", /(motion|movement) verbs?|verbs? of (motion|movement)/),
  "contact verb": verbField(35, "touching or hitting", /contact verbs?|verbs? of (contact|hitting|violence)/),
  "speech verb": verbField(32, "speaking", /(speech|communication) verbs?|verbs? of (speech|saying|communication)/),
  "object inside": {
    says: "have their object in the middle",
    cue: /discontinuous|\bsplit\b|(object|slot|gap|x) (in the middle|inside)/,
    only: "V",
    holds: ({ pattern }) => /\b[XYZ]('s)? [a-z]+(?! [XYZ]$)\b/.test(pattern),
  },
  "no place": {
    says: "take no object",
    cue: /intransitives?|(without an?|with no|takes? no) (object|complement)s?/,
    only: "V",
    holds: ({ pattern }) => placesOf(pattern).length === 0,
  },
  transitive: {
    says: "take an object",
    cue: /transitives?/,
    only: "V",
    holds: ({ pattern }) => placesOf(pattern).length > 0,
  },
  "two places": {
    says: "have two or more places",
    cue: /(two|several) (open )?(places|objects|arguments|slots)|ditransitives?/,
    only: "V",
    holds: ({ pattern }) => placesOf(pattern).length > 1,
  },
  "optional part": {
    says: "have an optional part",
    cue: /optional/,
    only: "V",
    holds: ({ pattern }) => pattern.includes("("),
  },
  "verbal complement": {
    says: "take a clause, an infinitive or a gerund",
    cue: /(verbal|clausal|sentential) complements?/,
    only: "V",
    holds: ({ pattern }) => placesOf(pattern).some(({ form }) => ["clause", "infinitive", "gerund"].includes(form)),
  },
  clause: place("clause", "a clause", /(that[- ])?clauses?/),
  infinitive: place("infinitive", "an infinitive", /infinitives?/),
  gerund: place("gerund", "a gerund", /gerunds?/),
  "single verb": {
    says: "are single verbs",
    cue: /(single|one)[- ](words?( verbs?)?|verbs?)/,
    only: "V",
    holds: ({ words }) => words.length === 1,
  },
  "two words": {
    says: "are expressions of just two words",
    cue: /(two|2)[- ]word\b|(just|exactly) (two|2) words|\bshort\b/,
    only: "V",
    holds: ({ words }) => words.length === 2,
  },
  [VERB_EXPRESSION]: { says: "are verb expressions", only: "V", holds: ({ words }) => words.length > 1 },
  hyphen: { says: "have a hyphen", cue: /hyphen\w*/, holds: ({ pattern }) => pattern.includes("-") },
  compound: {
    says: "are compound nouns",
    cue: /compounds?( nouns?)?|multi-?word nouns?/,
    only: "N",
    holds: ({ pattern }) => /[ -]/.test(pattern),
  },
  narrower: {
    says: "are narrower than their seed",
    isAboutMeaning: true,
    cue: /narrow\w*|(more|too) specific|hyponyms?|troponyms?/,
    holds: (facts) => tied(facts, "wordnet: narrower synset") || isQualified(facts),
  },
  wider: {
    says: "are wider than their seed",
    isAboutMeaning: true,
    cue: /\bwider?\b|broad(er)?\b|(more|too) general|hypernyms?/,
    holds: (facts) => tied(facts, "wordnet: wider synset"),
  },
  "near synonym": {
    says: "the thesaurus has as only nearly right",
    isAboutMeaning: true,
    cue: /near[- ]synonyms?/,
    holds: (facts) => tied(facts, "thesaurus: only nearly right"),
  },
  rare: {
    says: "are rare or have a rare word",
    cue: /\brare\b|uncommon|obscure|unusual|infrequent/,
    holds: (facts) => facts.isRare || marked("rare", "archaic", "dated", "literary")(facts),
  },
  ambiguous: {
    says: "have many other senses",
    cue: /ambiguous|polysem\w+|many (other )?(senses|meanings)/,
    holds: ({ senses }) => senses >= MANY_SENSES,
  },
  unlisted: {
    says: "no dictionary has a sense for",
    cue: /unlisted/,
    holds: ({ isListed }) => !isListed,
  },
  "in WordNet": { says: "WordNet lists", cue: /wordnet/, only: "V", holds: ({ isInWordnet }) => isInWordnet },
  "not in WordNet": {
    says: "WordNet lacks",
    only: "V",
    holds: ({ isInWordnet }) => !isInWordnet,
  },
  "only from the model": {
    says: "only the model proposed",
    cue: /(from|by) the model|model's/,
    holds: onlyFrom("model"),
  },
  "only from the corpus": { says: "only the corpus proposed", cue: /(from|by) the corpus/, holds: onlyFrom("corpus") },
};

/** "call in" for CALL_IN-V1. */
export const seedWordOf = (id: string): string => spelled(id.replace(/-[A-Z]+\d*$/, ""));

// The traits of an entry's parts: its head verb, its fixed words and its places.
import { inflect } from "../../english/inflect.js";
import { placesOf } from "../../english/pattern.js";
import { PREPOSITIONS } from "../../english/words.js";
import { isAdjective, isPastForm, verbFieldOf } from "../words.js";
import { isConcrete, LIGHT_VERBS } from "./construction.js";
import type { Trait } from "./trait.js";

export const VERB_EXPRESSION = "verb expression";

const BECOMING = new Set(["become", "get", "go", "turn", "grow", "fall", "come"]);
/** "make X plain", "bring X to an end", but not "give X a hand". */
const CAUSING = /^(make|let|get|set|put|bring|send|drive|render) X (?!an? |the )/;

const verbField = (number: number, what: string, cue: RegExp): Trait => ({
  says: `start with a verb of ${what}`,
  cue,
  only: "V",
  holds: ({ words: [verb = ""] }) => verbFieldOf(verb) === number,
});

const place = (form: string, what: string, cue: RegExp): Trait => ({
  says: `take ${what}`,
  cue,
  only: "V",
  holds: ({ pattern }) => placesOf(pattern).some((one) => one.form === form),
});

export const PART_TRAITS: Record<string, Trait> = {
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
    cue: /prepositional verbs?|verb[- ]?(plus|\+|and|with( only| just)?)( a)?[- ]?preposition|(just|only|bare|plain)( a)? preposition|verb (with|and) its preposition|verb ?(\+|plus) ?(pp|prep)\b|govern\w* (a )?preposition/,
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
    cue: /(fixed|with an?|plus|contain\w*( an?)?) (adjective|adverb)s?|verb(-| | ?\+ ?)adjective|resultatives?/,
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
  "change of state": {
    says: "have a verb of becoming with its complement",
    cue: /inchoatives?|change[- ]of[- ]state/,
    only: "V",
    holds: ({ words: [verb = "", next = ""] }) =>
      BECOMING.has(verb) && !PREPOSITIONS.has(next) && (isAdjective(next) || isPastForm(next)),
  },
  causative: {
    says: "are causative",
    cue: /causatives?/,
    only: "V",
    holds: ({ pattern, content }) => CAUSING.test(pattern) && content.length > 0,
  },
  "common verb": {
    says: "start with a very general verb",
    cue: /(general|generic|vague|common|all[- ]purpose) (head )?verbs?/,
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
    cue: /discontinu\w+|non-?(contiguous|adjacent)|\bsplits?\b|(object|slot|gap|variable|x) ((is|sits|comes|goes) )?(in the middle|inside|between|interrupts)/,
    only: "V",
    holds: ({ pattern }) => /\b[XYZ]('s)? [a-z]+(?! [XYZ]$)\b/.test(pattern),
  },
  "no place": {
    says: "take no object",
    cue: /intransitives?|(without an?|with no|takes? no|has no|^no) (direct )?(object|complement|slot)s?\b(?! (in|between|inside))/,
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
    cue: /(two|several|many) (open )?(places|objects|arguments|slots|variables)|(second|extra) (object|argument|slot)|ditransitives?/,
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
};

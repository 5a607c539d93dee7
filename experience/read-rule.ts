// Finds the traits that a sentence names, and for a typed rule also which way it goes.
import { byText, unique } from "../common/collections.js";
import { expressionsByVerb } from "../english/synsets.js";
import { PREPOSITIONS } from "../english/words.js";
import { type FamilyName, traitNamed, traitOf } from "./described.js";
import { hintedAt, subjectsNamedBy } from "./reason-words.js";
import { isTopic, tellingWords } from "./topics.js";
import { TRAITS } from "./traits/all.js";
import { VERB_EXPRESSION } from "./traits/parts.js";
import type { Kind, Rule, Term } from "./types.js";
import { classNamed, isOfEntries } from "./words.js";

/** A ban takes a score of 0.98 below "worth a look", and a welcome takes one of 0.6 to about acceptance. */
export const SHIFTS = { ban: -5, doubt: -1.5, welcome: 1 };

const NEGATES = /\b(no|not|never|nothing|none|neither|cannot)\b|n't\b/;
const REJECTS =
  /\b(avoid|reject|exclud|drop|ban|bann|skip|omit|refus|forbid|disallow|dislike|discard|remov|stop|hate)(e?s|e|ed|ing)?\b|\b(too|unwanted|unwelcome|unacceptable|wrong|bad|at most)\b|\b(leave|left|keep|filter|are|is|stay)s? out\b|^keep .* out\b/;
const DOUBTS = /\b(rarely|seldom|fewer|less|wary|careful|discouraged?|lower|demote)\b/;
const WELCOMES =
  /\b(welcome|prefer|allow|accept|keep|like|want|include|count|list|favou?r|approve|love|raise|promote)(s|e?d|red)?\b|\b(fine|good|ok|okay|acceptable|yes)\b|^more\b/;
/** "We don't care about length" wants no change, whereas "We don't care for slang" does. */
const INDIFFERENT =
  /(\bnot|n't) (\w+ )?(care(?! (much )?for)|matter|worry|fussy|concerned)\b|\bno (preference|opinion|rule|policy|view|limit|restriction|difference|matter)s?\b|\b(is|are) (irrelevant|indifferent|unimportant)\b/;
const EXCEPTION = /\b(?:except|unless|other than|apart from|but not)\b/;
const ALTERNATIVE = /,|\/|\b(?:or|and|nor)\b/;
const SEPARATOR = /,? (?:or|and) |, | ?\/ ?/;
const EXAMPLES =
  /\b(?:such as|like|e\.g\.|as in|for example),? ?(?:"[^"]*"(?:,| or| and)? ?)+|\((?:e\.g\.)?[^)]*"[^)]*\)/g;
const NUMBERS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight"];
const NUMBER = `(\\d|${NUMBERS.join("|")})`;
const LONG = 4;
/** A verb heads at least this many expressions, if a sentence is to name it without quotation marks. */
const MANY_EXPRESSIONS = 15;

/** Lower case, with one kind of quotation mark, and without the examples that it gives. */
const plain = (text: string): string =>
  text
    .toLowerCase()
    .replace(/\s+/g, " ")
    .replace(/[“”`]/g, '"')
    .replace(/[‘’]/g, "'")
    .replace(/(?<!\w)'([^']+)'(?!\w)/g, '"$1"')
    .replace(EXAMPLES, " ");

/** These add no condition: a concession, and a remark on what is counted. */
const ASIDES = [
  /\beven (?:if|where|when|though)\b[^.;!]*/g,
  /\b(?:not counting|ignoring|disregarding|regardless of)\b[^.;!)]*/g,
  /(?<=[,(;])[^.;!,()]*\b(?:(?:does|do)(?: not|n't) count|(?:ones|too) included)\b/g,
];

const withoutAsides = (text: string): string => ASIDES.reduce((left, aside) => left.replace(aside, ""), text);

const numberIn = (word: string): number => (NUMBERS.includes(word) ? NUMBERS.indexOf(word) : Number(word));
const isCommonHead = (word: string): boolean => (expressionsByVerb().get(word)?.length ?? 0) >= MANY_EXPRESSIONS;

function traitOfWord(word: string): string {
  const cued = ["possessive", "reflexive"].find((name) => TRAITS[name]?.cue?.test(word));
  if (cued) return cued;
  return !PREPOSITIONS.has(word) && isCommonHead(word) ? traitOf("verb", word) : traitOf("word", word);
}

/** Puts a trait's name in braces, in a form that no later step takes for words. */
const mark = (name: string): string => ` {${Buffer.from(name).toString("hex")}} `;

const quotedWords = (text: string): string =>
  text
    .replace(/\bdefinite articles?/g, '"the"')
    .replace(/\bcopula[rs]?\b/g, '"be"')
    .replace(/(?:the )?verbs? "(\p{L}+)"/gu, (_, verb: string) => mark(traitOf("verb", verb)))
    .replace(/"([\p{L}']+)"/gu, (_, word: string) => mark(traitOfWord(word)));

const longerThan = (count: string): string => mark(traitOf("words", numberIn(count) + 1));

const lengths = (text: string): string =>
  text
    .replace(new RegExp(`(?<=${NUMBER}(?: or more)? )(?:(?:fixed|literal|separate) words|tokens)`, "g"), "words")
    .replace(new RegExp(`(?:more than|over|longer than|above) ${NUMBER} words`, "g"), (_, count: string) =>
      longerThan(count),
    )
    .replace(
      new RegExp(`(?:at most|up to|to) ${NUMBER} words`, "g"),
      (_, count: string) => `at most${longerThan(count)}`,
    )
    .replace(new RegExp(`${NUMBER}(?: or more words| words or (?:more|longer)|\\+ words)`, "g"), (_, count: string) =>
      mark(traitOf("words", numberIn(count))),
    )
    .replace(new RegExp(`${NUMBER}-word (?:limit|max\\w*|cap)`, "g"), (_, count: string) => `too${longerThan(count)}`)
    .replace(/\b([3-8]|three|four|five|six)-word\b/g, (_, count: string) => mark(traitOf("words", numberIn(count))))
    .replace(/\b(long|longer|wordy|lengthy|verbose)\b|many words/g, () => mark(traitOf("words", LONG)));

/** A trait is named by its own description or by a cue. "too specific" names a trait, and also says that it is unwanted. */
function cuedTraits(text: string): string {
  let marked = text;
  for (const [name, { says }] of Object.entries(TRAITS))
    marked = marked.replaceAll(new RegExp(`\\b${says}\\b`, "gi"), mark(name));
  for (const [name, { cue }] of Object.entries(TRAITS))
    if (cue)
      marked = marked.replace(
        new RegExp(`\\b(?:${cue.source})`, "g"),
        (all) => `${all.startsWith("too ") ? "too" : ""}${mark(name)}`,
      );
  return marked;
}

const WORD_LIST =
  /(?<=(?:\b(?:with|verbs?|words?|by|on|in|(?:verb|head) is|contain\w*|using|uses|has)|[}+]) +)\w+(?:(?:,? or |,? and |, )\w+)*(?= *(?:[.;!,]|$|are\b|is\b))/g;

/** "get/go/put", "get-expressions", "another get phrase", "be + adjective" */
const WORDS_BY_THEMSELVES =
  /\b[a-z]+(?: ?\/ ?[a-z]+)+\b|\b[a-z]+(?=-(?:expression|phrase|construction|verb|headed)| ?\+)|(?<=\b(?:no|an?|another) )[a-z]+(?= (?:expression|phrase|construction|verb)s?\b)|^[a-z]+(?= (?:phrase|verb|again)\W*$)/g;

function markedWords(list: string): string {
  const words = list.replaceAll('"', "").split(SEPARATOR);
  const isArticle = (word: string): boolean => words.length > 1 && /^(an?|the)$/.test(word);
  const areWords = words.every((word) => PREPOSITIONS.has(word) || isCommonHead(word) || isArticle(word));
  return areWords ? words.map((word) => mark(traitOfWord(word))).join(",") : list;
}

/** Particles, prepositions and common verbs need no quotation marks: "with up or out". */
const bareWords = (text: string): string =>
  text.replace(WORDS_BY_THEMSELVES, markedWords).replace(WORD_LIST, markedWords);

const CLASS_NOUN =
  /(?<=\b(?:with|about|from|(?:nam|mention|contain|involv)\w*|refer\w* to|kinds? of) (?:an? |the |any )?)[a-z]+(?= *(?:[.;!,]|$|(?:are|is|or|and|in)\b))|\b[a-z]+(?=[- ]+(?:words?|nouns?|terms?|names?|\{))|(?<=(?:\bno|\bnor?|\bor|,) )[a-z]+(?= *(?:[.;!,]|$|or\b))/g;

/** Any class of things that WordNet has: "No weapons", "colour words", "It mentions money". */
const classes = (text: string): string =>
  text.replace(CLASS_NOUN, (word) => {
    const noun = classNamed(word);
    return noun ? `${mark(traitOf("kind", noun))},${mark(traitOf("about", noun))}` : word;
  });

const LIST = `"?[a-z]+"?(?:(?:${SEPARATOR.source})"?[a-z]+"?)*`;
const IMAGES = "(?:metaphor|image|imagery)s?";
const BEFORE_AN_IMAGE = `(?:${IMAGES}|idioms?|language) (?:\\w+ )?from|(?:${IMAGES}|language) of|suggests?`;
const BEFORE_A_TOPIC =
  "(?<!(?:care|careful|worry|sure) )about|concerning|to do with|relat(?:ed|ing) to|describ\\w+|(?:domain|field|topic) of";
const AFTER_A_TOPIC = "vocabulary|terminology|jargon|domain|topics?|events?|process(?:es)?";
/** Where a sentence names a topic. */
const TOPICS: [FamilyName, RegExp][] = [
  ["image", new RegExp(`\\b(?:${BEFORE_AN_IMAGE}) (?:the )?(${LIST})`, "g")],
  ["image", new RegExp(`\\b(?!dead|mixed|stale|tired|fresh|vivid)(${LIST}) (?:${IMAGES}|wording)\\b`, "g")],
  ["about", new RegExp(`\\b(?:${BEFORE_A_TOPIC}) (${LIST})`, "g")],
  ["about", new RegExp(`\\b(${LIST}) (?:${AFTER_A_TOPIC})\\b`, "g")],
];

const isCuedClass = (word: string): boolean =>
  Object.values(TRAITS).some(({ isClass, cue }) => isClass && cue?.test(word));

/** "Slang" and "idioms" name traits of their own, and "words" are what every entry has. */
const couldBeATopic = byText(
  (word) => isTopic(word) && !isOfEntries(word) && (cuedTraits(word) === word || isCuedClass(word)),
);

/** "Nothing about death or dying", "No sporting metaphors" */
function topics(text: string): string {
  let marked = text;
  for (const [family, phrase] of TOPICS)
    marked = marked.replace(phrase, (all, list: string) => {
      const words = list.replaceAll('"', "").split(SEPARATOR);
      const marks = words.map((word) => (couldBeATopic(word) ? mark(traitOf(family, word)) : word));
      return marks.some((one) => one.includes("{")) ? marks.join(", ") : all;
    });
  return marked;
}

/** The text with each trait that it names in place of the words that name it. */
const withTraits = (text: string): string =>
  classes(bareWords(cuedTraits(quotedWords(topics(lengths(text.replace(/[{}]/g, " ")))))));

const traitsIn = (marked: string): string[] =>
  unique(Array.from(marked.matchAll(/\{([^}]+)\}/g), ([, name = ""]) => Buffer.from(name, "hex").toString()));

/** Any of these, each with all of its traits: "slang or British idioms". */
const kindsIn = (marked: string): string[][] =>
  marked
    .replace(/\bboth ([^,]*?) and /g, "$1 ")
    .split(ALTERNATIVE)
    .map(traitsIn)
    .filter(({ length }) => length > 0);

function shiftIn(words: string): number {
  if (INDIFFERENT.test(words)) return 0;
  const [isNegated, isRejected] = [NEGATES.test(words), REJECTS.test(words)];
  if (isNegated && /\b(not|never|n't) (\w+ )?(mind|object)\b|n't mind|no (problem|objection)/.test(words))
    return SHIFTS.welcome;
  // "Do not reject slang" says the opposite of "No slang: reject it".
  if (new RegExp(`(?:\\bnot|\\bnever|n't) (?:be )?(?:${REJECTS.source})`).test(words)) return SHIFTS.welcome;
  if (isNegated || isRejected) return SHIFTS.ban;
  if (DOUBTS.test(words)) return SHIFTS.doubt;
  return WELCOMES.test(words) ? SHIFTS.welcome : 0;
}

/** Someone who wants only formal words wants no informal ones, and need not want bookish ones. */
const asWanted = (trait: string): string => (trait === "formal" ? "standard" : trait);

function rulesOfClause(clause: string): Rule[] {
  const [main = "", exception = ""] = clause.split(EXCEPTION);
  const words = main.replace(/\{[^}]+\}/g, " ").trim();
  const [wanted = "", lacked = ""] = main.split(/\b(?:without|(?:that|which) (?:are|is|do|does) not|not in)\b/);
  const without = traitsIn(`${exception} ${lacked}`);
  const [kinds, shift] = [kindsIn(wanted), shiftIn(words)];
  const [preferred = "", passedOver] = main.split(/\b(?:over|rather than|instead of|to)\b(?= *\{)/);
  if (passedOver && shift > 0 && kindsIn(preferred).length > 0)
    return [
      ...kindsIn(preferred).map((traits) => ({ traits, shift })),
      ...kindsIn(passedOver).map((traits) => ({ traits, shift: SHIFTS.doubt })),
    ];
  if (/\b(only|must|always)\b/.test(words) && shift >= 0 && kinds.length > 0)
    return [{ traits: [], without: unique(kinds.flat().map(asWanted)), shift: SHIFTS.ban }];
  if (shift === 0) return [];
  if (kinds.length === 0) return without.length ? [{ traits: [], without, shift }] : [];
  return kinds.map((traits) => ({ traits, ...(without.length > 0 && { without }), shift }));
}

/** "phrasal verbs (verb plus adverb)" says one thing twice, and adds no condition. */
const withoutGlosses = (marked: string): string =>
  marked.replace(/(?<=\}[^.;!,(){}]*)\([^()]*\)/g, (gloss) =>
    EXCEPTION.test(gloss) || /^\((and|or|with) /.test(gloss) ? gloss : " ",
  );

/** None, if the sentence names no trait or does not say whether such entries are wanted. */
export const readRules = (text: string): Rule[] =>
  withoutGlosses(withTraits(withoutAsides(plain(text))))
    .split(/[.;!]|\bbut\b(?! not)/)
    .flatMap(rulesOfClause);

export interface Naming {
  kind: Kind;
  by: "named" | "hinted" | "mentioned";
}

/** Verb expressions that have none of some traits. */
export const lacking = (traits: string[]): Term => ({ traits: [VERB_EXPRESSION], without: traits });

/** "Not a phrasal verb" names what its entry lacks. */
const DENIED = /(?:(?<!\b(?:do|does) )\bnot|\b(?:is|are)n't) +(?:an? +|very +|really +)?\{[^}]+\}/g;
/** "We want only phrasal verbs" may, and the decisions settle whether it does. */
const MAY_LACK = /\b(not|only|must|should|lacks?|without|want|needs?|has no)\b|n't\b/;

/** People count words with or without articles and places. */
function otherLengths(trait: string): string[] {
  const words = Number(/^words: (\d+)$/.exec(trait)?.[1]);
  return words
    ? [traitOf("words", words - 1), traitOf("words", words + 1), traitOf("tokens", words), traitOf("tokens", words + 1)]
    : [];
}

/** The topics and classes that any word of a reason could stand for. */
export function topicsMentionedBy(reason: string): string[] {
  const text = plain(reason);
  const words = tellingWords(text);
  const subjects = unique([...words.flatMap(subjectsNamedBy), ...hintedAt("subjects", text)]);
  return [
    ...words.filter(couldBeATopic).flatMap((word) => [traitOf("about", word), traitOf("image", word)]),
    ...subjects.flatMap((subject) => [traitOf("subject", subject), traitOf("picture", subject)]),
  ];
}

/** "We want literal wording" names what its entry is not. */
const WANTED = /(?<!(?:n't|not|never) )\b(?:want|prefer|keep to|stick to|pick)\b[^.;!]*/g;

/** The one kind that a reason says its entry is of, read as a typed rule would be. */
export const kindStatedBy = (reason: string): Kind =>
  kindsIn(withTraits(plain(reason)).replace(DENIED, " ").replace(WANTED, " ")).map((traits) => ({ traits }));

/** The kinds of entry that a reason may be about, the widest first. */
export function kindsNamedBy(reason: string): Naming[] {
  const text = plain(reason);
  const all = withTraits(text);
  const [marked, denied] = [all.replace(DENIED, " "), traitsIn(String(all.match(DENIED)))];
  const [named, whole] = [traitsIn(marked), kindsIn(marked)];
  const singly = named.map((name) => [[name]]);
  const kinds = whole.length > 1 ? [whole, ...singly] : [...singly, ...(named.length > 1 ? [whole] : [])];
  const hints = hintedAt("traits", text);
  const hinted = [...hints, ...named.flatMap(otherLengths)];
  const lacked = MAY_LACK.test(text) ? unique([...named, ...hints]) : [];
  const absences = (names: string[], by: Naming["by"]): Naming[] =>
    names.filter((name) => traitNamed(name)?.only === "V").map((name) => ({ kind: [lacking([name])], by }));
  return [
    ...kinds.map((kind): Naming => ({ kind: kind.map((traits) => ({ traits })), by: "named" })),
    ...hinted.map((name): Naming => ({ kind: [{ traits: [name] }], by: "hinted" })),
    ...absences(denied, "named"),
    ...absences(lacked, "hinted"),
  ];
}

import { byText } from "../common/collections.js";
import { UserError } from "../common/errors.js";
import { lemmaOf } from "./inflect.js";
import { verbIndex } from "./synsets.js";
import { DETERMINERS, REFLEXIVES } from "./words.js";

/** The parts of speech that can be learned, by the lab's names. */
export const CATEGORIES = ["V", "N", "ADJ", "ADV"] as const;
export type Category = (typeof CATEGORIES)[number];

export const CATEGORY_NAMES = { V: "verb", N: "noun", ADJ: "adjective", ADV: "adverb" } as const;

/** An adjective or an adverb, which says something of another word. */
export const isModifying = (category: string): boolean => category === "ADJ" || category === "ADV";

/** The category that a text names: "N", "n" or "noun". */
export function categoryOf(text: string): Category | undefined {
  const name = text.trim().toLowerCase();
  return CATEGORIES.find((category) => name === category.toLowerCase() || name === CATEGORY_NAMES[category]);
}

/** Stand for a sense's arguments after its subject, in order: "talk X into doing Y". */
export const PLACES = ["X", "Y", "Z"];
export const OBJECT = "X";

export type PlaceForm = "noun" | "possessor" | "infinitive" | "gerund" | "clause";

/** One step of a pattern after its verb. "one's" and "oneself" are words. */
export type Element = ({ kind: "word"; word: string } | { kind: "place"; place: string; form: PlaceForm }) & {
  /** Whether it stands in brackets. */
  optional: boolean;
};

const MAX_WORDS = 12;
const MAX_LENGTH = 200;
/** The dictionaries have 60,000 patterns, of which only the keys are worth keeping. */
const PATTERNS_KEPT = 4000;
const WORD = /^\p{L}[\p{L}'-]*$/u;
const STAND_IN = /^(?:some(?:one|body|thing)|s\.?b|sth|s\.o)\.?(?:\/(?:some(?:one|body|thing)|sb|sth))?('s)?$/;
const OWN = /^(my|your|his|our|their)$/;

const isBracket = (token: string): boolean => token === "(" || token === ")";
const placeIn = (token: string): string | undefined => PLACES.find((place) => token.replace(/'s$/, "") === place);

const split = byText(
  (pattern) =>
    pattern
      .replaceAll("’", "'")
      .toLowerCase()
      .split(/[\s_]+|([()])/)
      .filter(Boolean)
      .map((token) => token.replace(/^[xyz](?=('s)?$)/, (place) => place.toUpperCase())),
  PATTERNS_KEPT,
);

/** The words and brackets of a pattern in lower case, with its places in capitals. */
export const tokensOf = (pattern: string): string[] => [...split(pattern)];

export const joinTokens = (tokens: string[]): string => tokens.join(" ").replaceAll("( ", "(").replaceAll(" )", ")");

export const verbOf = (pattern: string): string => split(pattern)[0] ?? "";

export const baseVerb = (form: string): string => (verbIndex().has(form) ? form : (lemmaOf(form) ?? form));

const unquoted = (typed: string): string => typed.trim().replace(/^["'“‘`]+(.*?)["'”’`]+$/s, "$1");

/** Only a verb has places. The pattern of any other word is its words: "x-ray", "out of work". */
const plainWords = (text: string): string =>
  text
    .toLowerCase()
    .replaceAll("’", "'")
    .replace(/[‐‑]/g, "-")
    .replace(/[\s_]+/g, " ")
    .trim();

/** What people type, in the notation: `"To take someone on"` is "take X on". It refuses nothing. */
export function normalizePattern(typed: string, category: Category = "V"): string {
  if (category === "N") return plainWords(unquoted(typed)).replace(/^(?:an?|the) (?=\S)/, "");
  if (category !== "V") return plainWords(unquoted(typed));
  const tokens = tokensOf(unquoted(typed));
  if (tokens[0] === "to" && tokens.length > 1) tokens.shift();
  const [verb, ...rest] = tokens;
  if (!verb) return "";
  const free = PLACES.filter((place) => !rest.some((token) => placeIn(token) === place));
  const inNotation = (token: string): string => {
    const standIn = STAND_IN.exec(token);
    if (standIn) return `${free.shift() ?? OBJECT}${standIn[1] ?? ""}`;
    if (REFLEXIVES.has(token)) return "oneself";
    return OWN.test(token) ? "one's" : token;
  };
  return joinTokens([baseVerb(verb), ...rest.map(inNotation)]);
}

const OPENINGS: [words: string[], form: PlaceForm][] = [
  [["to", "do"], "infinitive"],
  [["doing"], "gerund"],
  [["that"], "clause"],
];

/** The place that starts at a token, with the number of tokens that it takes: three for "to do X". */
function placeAt(tokens: string[], at: number): { place: string; form: PlaceForm; length: number } | undefined {
  const token = tokens[at] ?? "";
  const place = placeIn(token);
  if (place) return { place, form: token === place ? "noun" : "possessor", length: 1 };
  for (const [words, form] of OPENINGS) {
    const after = tokens[at + words.length] ?? "";
    if (PLACES.includes(after) && words.every((word, offset) => tokens[at + offset] === word))
      return { place: after, form, length: words.length + 1 };
  }
  return undefined;
}

/** What follows the verb of a pattern that is in the notation. */
export const elementsOf = (pattern: string): Element[] => [...readElements(pattern)];

const readElements = byText((pattern) => {
  const tokens = tokensOf(pattern).slice(1);
  const elements: Element[] = [];
  let optional = false;
  for (let at = 0; at < tokens.length; ) {
    const token = tokens[at] ?? "";
    const found = placeAt(tokens, at);
    if (found) elements.push({ kind: "place", place: found.place, form: found.form, optional });
    else if (isBracket(token)) optional = token === "(";
    else elements.push({ kind: "word", word: token, optional });
    at += found?.length ?? 1;
  }
  return elements;
}, PATTERNS_KEPT);

export const placesOf = (pattern: string): Extract<Element, { kind: "place" }>[] =>
  elementsOf(pattern).filter((element) => element.kind === "place");

/** A place as a pattern writes it, or with other words in its stead: "to do X", "the clerk's". */
export function writePlace(filler: string, form: PlaceForm): string {
  if (form === "possessor") return `${filler}'s`;
  const [words = []] = OPENINGS.find(([, opened]) => opened === form) ?? [];
  return [...words, filler].join(" ");
}

/** The expression as it is spoken of: "put on hold" for "put X on hold", and "pull someone's leg". */
export const mweOf = (pattern: string, category: Category = "V"): string =>
  category === "V" ? spokenVerb(pattern) : plainWords(pattern);

const spokenVerb = byText((pattern) => {
  const spoken = elementsOf(pattern).flatMap((element) => {
    if (element.optional) return [];
    if (element.kind === "word") return [element.word];
    return element.form === "possessor" ? ["someone's"] : [];
  });
  return [verbOf(pattern), ...spoken].join(" ");
}, PATTERNS_KEPT);

const verbWords = byText(
  (pattern) =>
    mweOf(pattern)
      .split(" ")
      .filter((word) => !DETERMINERS.has(word))
      .join(" "),
  PATTERNS_KEPT,
);

/** The words that identify an expression: "take shot at" for "take a shot at X", and "x ray" for the noun "x-ray". */
export function wordsOf(pattern: string, category: Category = "V"): string {
  if (category !== "V") return plainWords(pattern).replace(/(?<=\S)-(?=\S)/g, " ");
  return verbWords(pattern);
}

/** What the dictionaries file an expression under. The lab writes "cry one's eye out", so plurals do not count. */
export const keyOf = byText((pattern) => verbWords(pattern).replace(/(?<= \S{2,})s\b/g, ""));

/** A pattern without its optional parts, and with each of them made required: "spy" and "spy on X" for "spy (on X)". */
export function variantsOf(pattern: string): string[] {
  const [optional, inside] = / \(([^()]*)\)/.exec(pattern) ?? [];
  if (!optional) return [pattern];
  return [pattern.replace(optional, ""), pattern.replace(optional, ` ${inside}`)].flatMap(variantsOf);
}

/** A pattern with other letters for its places. */
export const relettered = (pattern: string, letterFor: (place: string) => string | undefined): string =>
  pattern.replace(/\b[XYZ]\b/g, (place) => letterFor(place) ?? place);

export function checkLength(pattern: string): void {
  if (pattern.length > MAX_LENGTH || tokensOf(pattern).filter((token) => !isBracket(token)).length > MAX_WORDS)
    throw new UserError(`A pattern has at most ${MAX_WORDS} words and ${MAX_LENGTH} characters. Shorten it.`);
}

const bracketsPair = (tokens: string[]): boolean => /^(\(\))*$/.test(tokens.filter(isBracket).join(""));
const repeatsPlace = (token: string, at: number, tokens: string[]): boolean =>
  !!placeIn(token) && tokens.findIndex((other) => placeIn(other) === placeIn(token)) < at;

function faultIn(tokens: string[]): string | undefined {
  const [verb] = tokens;
  if (!verb || isBracket(verb) || placeIn(verb)) return "A pattern starts with its verb.";
  const odd = tokens.find((token) => !isBracket(token) && !WORD.test(token));
  if (odd) return `"${odd}" is not a word.`;
  if (!bracketsPair(tokens)) return "Its brackets do not pair up.";
  const repeated = tokens.find(repeatsPlace);
  return repeated && `It has more than one ${placeIn(repeated)}.`;
}

/** The readable pattern that is nearest to one that is not: without stray signs, and with each place once. */
function nearestReadable(tokens: string[]): string {
  const kept = bracketsPair(tokens) ? tokens : tokens.filter((token) => !isBracket(token));
  const words = kept
    .map((token) => (isBracket(token) ? token : token.replace(/\/.*|[^\p{L}'-]/gu, "")))
    .filter((token) => isBracket(token) || WORD.test(token))
    .map((token, at, all) => (repeatsPlace(token, at, all) ? "someone" : token));
  const nearest = normalizePattern(joinTokens(words.slice(words.findIndex((word) => verbIndex().has(baseVerb(word))))));
  return !faultIn(tokensOf(nearest)) && verbIndex().has(verbOf(nearest)) ? nearest : "take on X";
}

const PLAIN_WORD = /^[\p{L}\d][\p{L}\d'.-]*$/u;

function readPlainWords(typed: string, category: Exclude<Category, "V">): string {
  const pattern = normalizePattern(typed, category);
  const odd = pattern.split(" ").find((word) => !PLAIN_WORD.test(word));
  if (odd === undefined && /\p{L}/u.test(pattern)) return pattern;
  const fault = odd ? `"${odd}" is not a word.` : "It has no word.";
  const example = { N: "pink slip", ADJ: "out of work", ADV: "by hand" }[category];
  throw new UserError(
    `"${typed.trim()}" cannot be read. ${fault} Write only the ${CATEGORY_NAMES[category]}'s own words, as in "${example}".`,
  );
}

/** A typed pattern in the notation. One that cannot be read is refused, with the nearest one that can. */
export function readPattern(typed: string, category: Category = "V"): string {
  checkLength(typed);
  if (category !== "V") return readPlainWords(typed, category);
  const pattern = normalizePattern(typed);
  const fault = faultIn(tokensOf(pattern));
  if (!fault) return pattern;
  throw new UserError(`"${typed.trim()}" cannot be read. ${fault} Try "${nearestReadable(tokensOf(pattern))}".`);
}

/** "hand over X" for "hand over X to Y". A single verb keeps its phrase. */
export function withoutLastPhrase(pattern: string): string {
  const [, rest = ""] = /^(.* [XYZ]\b.*) \S+ [XYZ]$/.exec(pattern) ?? [];
  return wordsOf(rest).includes(" ") ? rest : pattern;
}

// Reads a sentence as the words and expressions that a lexicon would need for it.
import { append, byText, remembered } from "../common/collections.js";
import { guessBase } from "../english/new-verbs.js";
import type { Parse, Token } from "../english/parser/parse.js";
import type { Category } from "../english/pattern.js";
import { usualSpelling } from "../english/spelling.js";
import { expressionsByVerb, verbIndex } from "../english/synsets.js";
import { opensNounPhrase } from "../english/tagger.js";
import { readSenses } from "../english/usage.js";
import { ADVERB_PARTICLES, DETERMINERS, PARTICLES, PREPOSITIONS } from "../english/words.js";
import {
  type ContentKind,
  compoundBefore,
  compoundWith,
  contentLemma,
  isArchaic,
  isListedAdverb,
  isListedCompound,
  isOldSpelling,
} from "./content-words.js";
import { type Expression, expressionOf } from "./expression.js";
import { isLoose } from "./match.js";
import { MAX_GAP, type Occurrence, occurrenceAt } from "./occurrences.js";
import { isPassive, phraseStart } from "./phrases.js";

export const USE_KINDS = ["noun", "verb", "adjective", "adverb", "expression"] as const;
export type UseKind = (typeof USE_KINDS)[number];

export const LEARNED_AS: Partial<Record<UseKind, Category>> = {
  noun: "N",
  verb: "V",
  adjective: "ADJ",
  adverb: "ADV",
  expression: "V",
};

export interface Use {
  kind: UseKind;
  /** The dictionary form: "clerk", "put off", "take a look". */
  lemma: string;
  /** The preposition that a verb, an expression or an adverb has in this use, or nothing: "away FROM". */
  preposition: string;
  /** Whether it shows its meaning well: see `isPlainVerb` and `isPlainWord`. */
  isPlain?: boolean;
}

const KINDS = new Map<string, ContentKind | "verb">([
  ["NOUN", "noun"],
  ["VERB", "verb"],
  ["ADJ", "adjective"],
  ["ADV", "adverb"],
]);
const SPELLED_OUT = /^\p{L}{2,}(-\p{L}+)*$/u;
/** WordNet's verb frames "Somebody ----s something" to "Something ----s something". */
const TRANSITIVE_FRAMES = [8, 9, 10, 11];
const MOSTLY_LITERAL = /^\S+ in$|^(go|come|get|bring|take|move|walk|travel) (to|into)$/;
/** WordNet has an idiom for each, but nearly every use is the plain one. */
const FREE_PHRASE = /^(do (by|it|well)|(?!make )\S+ it)$/;
const DATE = /^(\d{4}|(mon|tues|wednes|thurs|fri|satur|sun)day)$/;
const PREPOSITION_REACH = 5;
/** Tagged as nouns or as adverbs, and adverbs in a lexicon. */
const DAY = /^(to-?(day|night|morrow)|yesterday)$/;
/** Nouns that are part of a function word after these: "per cent", "in spite of". */
const FIXED_PAIR = /^(per cent|in spite|of course)$/;
/** Past forms that are also the base of a rarer verb, or of a transitive one. */
const PAST_FORMS = new Map([
  ["lay", "lie"],
  ["slew", "slay"],
  ["bare", "bear"],
]);

interface Listed {
  lemma: string;
  expression: Expression;
}

const listedByVerb = new Map<string, Map<string, Listed[]>>();

/** WordNet's expressions with a verb, by each form of their next word. */
const listedWith = (verb: string): Map<string, Listed[]> =>
  remembered(listedByVerb, verb, () => {
    const byNext = new Map<string, Listed[]>();
    for (const lemma of expressionsByVerb().get(verb) ?? []) {
      const expression = expressionOf(lemma);
      for (const form of expression.parts[0]?.forms ?? []) append(byNext, form, { lemma, expression });
    }
    return byNext;
  });

const takesObject = byText((lemma) =>
  [...readSenses(lemma, "verb")].some(({ frames }) => frames.some(({ frame }) => TRANSITIVE_FRAMES.includes(frame))),
);

/** "worked in a bank", "came to Rome", "was put on the table", "called on Monday". */
function tellsWhereOrWhen(tokens: Token[], lemma: string, verb: number, preposition: number): boolean {
  const [word = "", next = ""] = [tokens[preposition]?.word, tokens[preposition + 1]?.word];
  const hasOwnObject = opensNounPhrase(tokens[preposition + 1]);
  const objectIsSubject = isPassive(tokens, verb);
  return MOSTLY_LITERAL.test(lemma) || DATE.test(next) || (PARTICLES.has(word) && hasOwnObject && objectIsSubject);
}

/** A search counts literal uses too. A count of what is to be learned leaves out those that show themselves by their form. */
function looksIdiomatic(tokens: Token[], { lemma, expression }: Listed, found: Occurrence): boolean {
  if (isLoose(tokens, expression, found) || FREE_PHRASE.test(lemma)) return false;
  const last = found.parts.at(-1) ?? found.verb;
  const token = tokens[last];
  if (token?.relation === "preposition" && !ADVERB_PARTICLES.has(token.word))
    return takesObject(lemma) && !tellsWhereOrWhen(tokens, lemma, found.verb, last);
  // "make it clear" is not "make it".
  if (token?.tag === "PRON") return token.relation === "object" && !/^(ADJ|ADP|ADV)$/.test(tokens[last + 1]?.tag ?? "");
  if (token?.tag !== "NOUN") return true;
  // "took the place of" and "took places" are not "take place".
  const hasArticle = tokens
    .slice(phraseStart(tokens, last, found.verb + 1), last)
    .some(({ word }) => DETERMINERS.has(word));
  return lemma.endsWith(token.word) && hasArticle === DETERMINERS.has(lemma.split(" ").at(-2) ?? "");
}

/** The longest expression that a verb heads: one of WordNet's, or else the verb with its particle. */
function expressionAt(parse: Parse, at: number, verb: string): { lemma: string; parts: number[] } | undefined {
  const { tokens } = parse;
  const ahead = tokens.slice(at + 1, at + 2 + MAX_GAP);
  const byNext = listedWith(verb);
  if (!ahead.some(({ word, relation }) => relation === "particle" || byNext.has(word))) return undefined;
  const possible = new Set(ahead.flatMap(({ word }) => byNext.get(word) ?? []));
  const [longest] = [...possible]
    .filter(({ expression }) => expression.parts.every(({ forms }) => ahead.some(({ word }) => forms.includes(word))))
    .flatMap((listed) => {
      const found = occurrenceAt(parse, listed.expression, at);
      return found && looksIdiomatic(tokens, listed, found) ? [{ lemma: listed.lemma, parts: found.parts }] : [];
    })
    .sort((a, b) => b.parts.length - a.parts.length || Math.max(...a.parts) - Math.max(...b.parts));
  if (longest) return longest;
  const gap = ahead.findIndex(
    ({ word, relation }, index) =>
      relation === "particle" && PARTICLES.has(word) && parse.headOf(at + 1 + index) === at,
  );
  return gap < 0 ? undefined : { lemma: `${verb} ${ahead[gap]?.word}`, parts: [at + 1 + gap] };
}

/** The first preposition after a verb's last word that belongs to it: "consists OF parts", "reminded her OF home". */
function prepositionAfter(parse: Parse, verb: number, last: number): string {
  for (let at = last + 1; at <= last + PREPOSITION_REACH; at++) {
    const token = parse.tokens[at];
    if (!token || token.tag === "VERB" || token.tag === "PUNCT") break;
    if (token.tag === "ADP" && PREPOSITIONS.has(token.word) && (at === last + 1 || parse.headOf(at) === verb))
      return token.word;
  }
  return "";
}

const lemmaOfForm = byText((word) => {
  if (isArchaic(word)) return "";
  const base = guessBase(word);
  if (verbIndex().has(base)) return usualSpelling(base, "verb");
  // "hanged" is in no table of forms.
  const stem = word.replace(/ed$/, "");
  if (verbIndex().has(stem)) return stem;
  return isOldSpelling(base) ? "" : base;
});

/** "She lay on the bed" has "lie", while "to lay" and "hens lay eggs" have "lay". */
export function verbLemma(tokens: Token[], at: number, word: string): string {
  const past = PAST_FORMS.get(word);
  if (!past || /^(AUX|PART)$/.test(tokens[at - 1]?.tag ?? "")) return lemmaOfForm(word);
  const next = tokens[ADVERB_PARTICLES.has(tokens[at + 1]?.word ?? "") ? at + 2 : at + 1];
  const hasObject = opensNounPhrase(next) && next?.tag !== "ADJ";
  return word === "lay" && hasObject ? word : past;
}

/** It follows its subject. A base form after a noun may be a noun itself: "the earliest egg lay". */
function isPlainVerb(tokens: Token[], at: number, verb: string): boolean {
  const before = tokens[at - 1];
  if (before?.relation !== "subject") return false;
  return tokens[at]?.word !== verb || before.tag === "PRON" || before.word.endsWith("s");
}

/** A noun is a verb's subject or object, unlike "at the moment". An adjective is no part of a term, unlike "natural gas". */
function isPlainWord(tokens: Token[], at: number, kind: ContentKind): boolean {
  const [before, token, after] = [tokens[at - 1], tokens[at], tokens[at + 1]];
  if (!token || token.capitalised) return false;
  if (kind === "noun") {
    const isArgument = token.relation === "subject" || token.relation === "object";
    const opener = tokens[phraseStart(tokens, at, 0) - 1];
    return isArgument && before?.tag !== "NOUN" && opener?.tag !== "ADP";
  }
  if (after?.tag !== "NOUN") return before?.tag === "AUX";
  const endsPhrase = tokens[at + 2]?.tag !== "NOUN";
  return endsPhrase && !after.capitalised && !isListedCompound(token.word, contentLemma(after, "noun"));
}

/** A verb's use, alone or in an expression, with the places of that expression's other words. */
function verbUse(parse: Parse, at: number, verb: string): { use: Use; parts: number[] } {
  const expression = verb === "be" ? undefined : expressionAt(parse, at, verb);
  const { lemma, parts } = expression ?? { lemma: verb, parts: [] };
  const preposition = prepositionAfter(parse, at, Math.max(at, ...parts));
  const isPlain = isPlainVerb(parse.tokens, at, verb);
  return { use: { kind: expression ? "expression" : "verb", lemma, preposition, isPlain }, parts };
}

/** In "according to" a verb's form serves as a preposition, and in "so-called" as an adjective. */
function kindOf({ tag, relation, word }: Token): ContentKind | "verb" | undefined {
  if (tag === "NOUN" && DAY.test(word)) return "adverb";
  if (tag === "VERB" && relation === "preposition") return undefined;
  return tag === "VERB" && relation === "modifier" && word.includes("-") ? "adjective" : KINDS.get(tag);
}

function compoundAt(
  tokens: Token[],
  at: number,
  token: Token,
  noun: string,
): { lemma: string; parts: number[] } | undefined {
  const opened = compoundBefore(token, tokens[at + 1]);
  if (opened) return { lemma: opened, parts: [at + 1] };
  const closed = compoundWith(tokens[at - 1], noun);
  return closed ? { lemma: closed, parts: [at - 1] } : undefined;
}

/** An adverb of two words that WordNet lists: "at least", "so far", "in general". */
function adverbPairAt(
  tokens: Token[],
  at: number,
  { word, tag }: Token,
): { lemma: string; parts: number[] } | undefined {
  const before = tokens[at - 1]?.word ?? "";
  const modifiesNoun = tag === "ADJ" && opensNounPhrase(tokens[at + 1]);
  return !modifiesNoun && isListedAdverb(before, word) ? { lemma: `${before} ${word}`, parts: [at - 1] } : undefined;
}

/** The use that a word heads, with the places of its other words. */
function useAt(parse: Parse, at: number, token: Token): { use: Use; parts: number[] } | undefined {
  const kind = kindOf(token);
  if (!kind || !SPELLED_OUT.test(token.word)) return undefined;
  const lemma = kind === "verb" ? verbLemma(parse.tokens, at, token.word) : contentLemma(token, kind);
  if (!lemma) return undefined;
  if (kind === "verb") return verbUse(parse, at, lemma);
  if (FIXED_PAIR.test(`${parse.tokens[at - 1]?.word} ${token.word}`)) return undefined;
  const compound = kind === "noun" ? compoundAt(parse.tokens, at, token, lemma) : adverbPairAt(parse.tokens, at, token);
  const { lemma: whole, parts } = compound ?? { lemma, parts: [] };
  const next = parse.tokens[at + 1]?.word ?? "";
  const preposition = kind === "adverb" && (PREPOSITIONS.has(next) || next === "than") ? next : "";
  const isPlain = isPlainWord(parse.tokens, at, kind);
  return { use: { kind: compound && kind !== "noun" ? "adverb" : kind, lemma: whole, preposition, isPlain }, parts };
}

/** The use that each token heads, if any. An expression or a compound is one use, and its other words none. */
export function usesByToken(parse: Parse): (Use | undefined)[] {
  const taken: number[] = [];
  const uses = parse.tokens.map((token, at) => {
    const found = taken.includes(at) ? undefined : useAt(parse, at, token);
    if (found?.parts.length) taken.push(...found.parts);
    return found?.use;
  });
  for (const at of taken) uses[at] = undefined;
  return uses;
}

/** Names, numbers and function words are not counted. */
export const usesIn = (parse: Parse): Use[] => usesByToken(parse).filter((use) => use !== undefined);

import { remembered } from "../../common/collections.js";
import { allForms } from "../../english/inflect.js";
import { dictionaryForm } from "../../english/lemmas.js";
import { type Phrase, phraseAt } from "../../english/noun-phrase.js";
import { type Element, elementsOf, OBJECT } from "../../english/pattern.js";
import { type Token, tag } from "../../english/tagger.js";
import { frequency } from "../../english/usage.js";
import { PARTICLES, PREPOSITIONS, REFLEXIVES } from "../../english/words.js";
import { follow, verbAmong } from "./follow.js";

/** An example, taken apart so that other nouns can be put in. */
export interface Usage {
  subject: Words;
  object?: Words;
  /** What follows the verb: "X to the warehouse". What points back to the subject is "one's" or "oneself". */
  frame: string;
  /** The same without the phrase that rounds it off: "X". */
  bareFrame: string;
}

export type Words = Omit<Phrase, "tokens"> & { text: string };

const SOMEONE: Words = { kind: "person", noun: "someone", plural: false, text: "someone" };
const OWNERS: Record<string, string> = { i: "my", you: "your", he: "his", she: "her", we: "our", they: "their" };
const MAX_TAIL = 6;
const USAGES_KEPT = 5000;
/** Words that tie a sentence to its own time or to something said before it. */
const TIED = /^(tomorrow|now|soon|next|today|tonight|already|yet|so|too|it|them|him|me|you|your|us|as|x|y|s|etc)$/;

const isHelper = ({ tag, word }: Token): boolean => tag === "AUX" || tag === "ADV" || word === "to";

/** Undefined unless the sentence opens with its subject, or is a command, and is neither passive nor negative. */
function subjectOf(tokens: Token[], verbAt: number): Phrase | "command" | undefined {
  const before = tokens.slice(0, verbAt);
  if (before.every(({ word }) => word === "please")) return "command";
  const subject = phraseAt(before);
  const between = before.slice(subject?.tokens.length);
  const isPassive =
    between.some(({ word }) => /^(is|are|was|were|be|been|being|got)$/.test(word)) &&
    !tokens[verbAt]?.word.endsWith("ing");
  const isNegative = between.some(({ word }) => /^(never|not|n't|cannot|hardly)$/.test(word));
  return isPassive || isNegative || !between.every(isHelper) ? undefined : subject;
}

/** Where a pattern's elements end among some tokens, and its first place's phrase. Any later place needs a noun. */
function withNouns(elements: Element[], tokens: Token[]): { length: number; object?: Phrase } | undefined {
  const found = follow(elements, tokens);
  if (!found) return undefined;
  const phrases = [...found.places.values()].map(({ form, tokens }) =>
    form === "noun" ? phraseAt(tokens) : undefined,
  );
  const arePlain = phrases.every((phrase, at) => phrase && (at === 0 || phrase.kind === "noun"));
  return arePlain ? { length: tokens.length - found.tail.length, object: phrases[0] } : undefined;
}

/** The orders to try: with X if it is optional, without it, and with a particle after X. */
function ordersOf(pattern: string): Element[][] {
  const elements = elementsOf(pattern);
  const required = elements.filter(({ optional }) => !optional);
  const [first, second, ...others] = required;
  const opensWithObject = elements[0]?.kind === "place" && elements[0].optional;
  const isMovable = first?.kind === "word" && PARTICLES.has(first.word) && second?.kind === "place";
  return [
    ...(opensWithObject ? [[...elements.slice(0, 1), ...required]] : []),
    required,
    ...(isMovable ? [[second, first, ...others]] : []),
  ];
}

/** A short phrase that rounds the sentence off: "to the warehouse", "slowly". Undefined where the rest is no such phrase. */
function tailOf(rest: Token[]): Token[] | undefined {
  const end = rest.findIndex(({ tag }) => tag === "PUNCT" || tag === "CCONJ" || tag === "SCONJ");
  const tail = end < 0 ? rest : rest.slice(0, end);
  const [first] = tail;
  if (!first) return [];
  if (first.relation === "particle" && tail.length > 1) return undefined;
  if (!PREPOSITIONS.has(first.word) && first.tag !== "ADV" && first.relation !== "adverb") return undefined;
  const isPlain = ({ tag, word }: Token): boolean =>
    !["VERB", "AUX"].includes(tag) &&
    !TIED.test(word) &&
    (tag !== "NOUN" || !!frequency(dictionaryForm(word, "noun"), "noun"));
  const dangles = /^(to|of|for|with|from|at|into|as|the|a)$/.test(tail.at(-1)?.word ?? "");
  return tail.length <= MAX_TAIL && tail.every(isPlain) && !dangles ? tail : [];
}

function wordingOf(sentence: string, subject: Phrase | "command"): (tokens: Token[]) => string {
  const { kind, noun } = subject === "command" ? { kind: "person", noun: "you" } : subject;
  const owners = kind === "person" ? [OWNERS[noun] ?? ["his", "her"], "your"].flat() : [];
  const wordFor = ({ word, start, end }: Token, next: Token | undefined): string => {
    if (REFLEXIVES.has(word)) return "oneself";
    if (owners.includes(word) && next && !PREPOSITIONS.has(next.word)) return "one's";
    if (/^(this|that|these|those|your)$/.test(word) && next) return "the";
    return start === 0 ? word : sentence.slice(start, end);
  };
  return (tokens) =>
    tokens
      .map((token, at) => wordFor(token, tokens[at + 1]))
      .join(" ")
      .replaceAll(" 's", "'s");
}

function readUsage(sentence: string, verbs: string[], pattern: string): Usage | undefined {
  const forms = verbs.flatMap((verb) => allForms(verb));
  if (
    !sentence
      .toLowerCase()
      .split(/[^\p{L}-]+/u)
      .some((word) => forms.includes(word))
  )
    return undefined;
  const tokens = tag(sentence);
  const verbAt = verbAmong(tokens, forms);
  const subject = verbAt < 0 ? undefined : subjectOf(tokens, verbAt);
  const after = tokens.slice(verbAt + 1);
  const [found] = ordersOf(pattern).flatMap((order) => withNouns(order, after) ?? []);
  const tail = found && tailOf(after.slice(found.length));
  if (!subject || !found || !tail) return undefined;
  // "She prohibited him" says nothing without the rest of its sentence.
  const dropped = tail.length ? "" : (after[found.length]?.word ?? "");
  if (found.object?.kind === "noun" ? /^(to|of|as)$/.test(dropped) : /\p{L}/u.test(dropped)) return undefined;

  const textOf = wordingOf(sentence, subject);
  const wordsOf = ({ tokens, ...phrase }: Phrase): Words => ({ ...phrase, text: textOf(tokens) });
  const used = after.slice(0, found.length);
  const inObject = found.object?.tokens ?? [];
  const start = inObject[0] ? used.indexOf(inObject[0]) : used.length;
  const parts = [textOf(used.slice(0, start)), found.object && OBJECT, textOf(used.slice(start + inObject.length))];
  const bareFrame = parts.filter(Boolean).join(" ");
  return {
    subject: subject === "command" ? SOMEONE : wordsOf(subject),
    object: found.object && wordsOf(found.object),
    frame: `${bareFrame} ${textOf(tail)}`.trim(),
    bareFrame,
  };
}

const read = new Map<string, Usage | undefined>();

/** How a plain sentence uses a verb with a pattern's words and places. Undefined for any other sentence. */
export function usageIn(sentence: string, verbs: string[], pattern: string): Usage | undefined {
  if (read.size > USAGES_KEPT) read.clear();
  return remembered(read, JSON.stringify([sentence, verbs, pattern]), () => readUsage(sentence, verbs, pattern));
}

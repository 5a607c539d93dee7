// A parsed sentence, and what its words are to each other.
import { byText, lazy, remembered, unique } from "../common/collections.js";
import { parseSentence } from "../corpus/match.js";
import { RELATIVE_PRONOUN } from "../corpus/noun-phrases.js";
import type { Span } from "../corpus/types.js";
import { lemmaOf } from "../english/inflect.js";
import { nounLemma } from "../english/nouns.js";
import type { Parse, Token } from "../english/parser/parse.js";
import { isNominal, isVerbal } from "../english/tagger.js";
import { stems } from "../english/words.js";

const IN_FULL = new Map(
  Object.entries({
    "n't": "not",
    ca: "can",
    wo: "will",
    sha: "shall",
    "'ll": "will",
    "'d": "would",
    cannot: "can not",
  }),
);
const SHORT_VERBS = new Map(Object.entries({ "'s": "is", "'re": "are", "'m": "am", "'ve": "have", ai: "is" }));
const NO_TOKEN: Token = { word: "", start: 0, end: 0, capitalised: false, tag: "X", trusted: false, relation: "other" };
/** How far up the tree a verb looks for a subject to share. */
const MAX_DEPTH = 4;

const possibleLemmas = byText((word) => unique([word, word === "an" ? "a" : (lemmaOf(word) ?? word), nounLemma(word)]));

const stemOf = byText((word) => [...stems(word)][0] ?? "");

function inFull(token: Token, next: Token): string {
  const isClipped = !/^(ca|wo|sha)$/.test(token.word) || next.word === "n't";
  const verb = isVerbal(token) ? SHORT_VERBS.get(token.word) : undefined;
  return verb ?? (isClipped ? IN_FULL.get(token.word) : undefined) ?? token.word;
}

export class Sentence {
  readonly parse: Parse;
  readonly tokens: Token[];
  private readonly words: string[];
  private readonly lemmas: string[][];
  private readonly everyLemma: Set<string>;
  /** Each token's stem, or "" for a function word. */
  readonly stems = lazy(() => this.words.map(stemOf));
  private readonly heads = new Map<number, number>();

  constructor(
    readonly text: string,
    fileTags?: string | null,
  ) {
    this.parse = parseSentence(text, fileTags);
    this.tokens = this.parse.tokens;
    this.words = this.tokens.map((token, at) => inFull(token, this.token(at + 1)));
    this.lemmas = this.words.map(possibleLemmas);
    this.everyLemma = new Set(this.lemmas.flat());
  }

  token(at: number): Token {
    return this.tokens[at] ?? NO_TOKEN;
  }

  /** In lower case, and with a contraction written out. */
  word(at: number): string {
    return this.words[at] ?? "";
  }

  /** Whether a word is some form of a lemma, whatever its tag. */
  isFormOf(at: number, lemma: string): boolean {
    return !!this.lemmas[at]?.includes(lemma);
  }

  hasFormOf(lemma: string): boolean {
    return this.everyLemma.has(lemma);
  }

  span(first: number, last = first): Span {
    return [this.token(first).start, this.token(last).end];
  }

  written(first: number, last = first): string {
    return this.text.slice(...this.span(first, last));
  }

  /** The token that has a character of the text, or -1. */
  tokenAt(offset: number): number {
    return this.tokens.findIndex(({ start, end }) => start <= offset && offset < end);
  }

  headOf(at: number): number {
    return remembered(this.heads, at, () => this.parse.headOf(at));
  }

  private dependent(head: number, relation: RegExp): number | undefined {
    const at = this.tokens.findLastIndex(
      (token, at) => at !== head && relation.test(token.relation) && this.headOf(at) === head,
    );
    return at < 0 ? undefined : at;
  }

  /** The subject as it stands, that of a passive too. A verb without one shares that of the verb above it. */
  subjectOf(verb: number, depth = 0): number | undefined {
    const [own, head] = [this.dependent(verb, /subject$/), this.headOf(verb)];
    const isAboutNoun = this.token(verb).relation.match(/^(relative clause|modifier)$/) && isNominal(this.token(head));
    if (own !== undefined) return isAboutNoun && RELATIVE_PRONOUN.test(this.word(own)) ? head : own;
    if (isAboutNoun) return head;
    if (this.token(verb - 1).relation.endsWith("subject")) return verb - 1;
    if (head === verb || depth >= MAX_DEPTH) return this.nounBefore(verb);
    const object =
      this.token(verb).relation === "complement" ? this.dependent(head, /^(indirect )?object$/) : undefined;
    return object !== undefined && object < verb ? object : this.subjectOf(head, depth + 1);
  }

  /** For a sentence in which the parser found no subject. */
  private nounBefore(verb: number): number | undefined {
    const at = this.tokens.findLastIndex((token, at) => at < verb && !/^(AUX|ADV|PART)$/.test(token.tag));
    return isNominal(this.tokens[at]) ? at : undefined;
  }

  /** The word that a modifier, from its first token to its last, says something of. */
  governorOf(first: number, last: number): number | undefined {
    const heads = this.tokens.slice(first, last + 1).map((_, at) => this.headOf(first + at));
    const head = heads.findLast((at) => at < first || at > last);
    if (head === undefined) return undefined;
    const { tag, relation } = this.token(last);
    if (tag === "ADJ" && relation === "conjunct" && head < first) return this.governorOf(head, head);
    const isPredicate = tag === "ADJ" && isVerbal(this.token(head));
    if (isPredicate) return this.dependent(head, /^object$/) ?? this.subjectOf(head);
    return head;
  }
}

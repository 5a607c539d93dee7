// One sense's syntax while it is laid over a word's surroundings: what is bound, and what is used up.
import { isReflexive, type Part } from "../../lexicon/syntax/part.js";
import type { Sentence } from "../sentence.js";
import { isVerbalPhrase, type Phrase, phrasesAfter } from "./phrases.js";

/** What stands around a word. It is worked out once, for all the word's senses. */
export interface Surroundings {
  sentence: Sentence;
  first: number;
  last: number;
  phrases: Phrase[];
  isVerb: boolean;
  /** As it stands, so for a passive it is the object. */
  subject?: number;
  isPassive: boolean;
  /** An object that stands before its verb: a passive's subject, or "what" in "what he took". It is `first` where it is out of sight. */
  fronted?: number;
  /** The word that a modifier or an auxiliary belongs to. */
  governor?: number;
}

export class Matching {
  /** Each variable with its token. */
  readonly bindings: [variable: number, token: number][] = [];
  /** The tokens of the sense's fixed words. */
  readonly words: number[] = [];
  /** The names of the features that speak for or against the fit, once for each time. */
  readonly notes: string[] = [];
  /** The heads of the phrases that a part has taken. */
  readonly used: number[] = [];
  /** Until a part takes it. */
  fronted?: number;
  /** They go on after a verb that is one of the fixed words: "seems to BE a doctor". */
  phrases: Phrase[];

  constructor(readonly around: Surroundings) {
    this.fronted = around.fronted;
    this.phrases = around.phrases;
  }

  get sentence(): Sentence {
    return this.around.sentence;
  }

  /** Tries something, and leaves no trace where it fails. */
  attempt(match: () => boolean): boolean {
    const { bindings, words, notes, used, fronted, phrases } = this;
    const lengths = [bindings.length, words.length, notes.length, used.length] as const;
    if (match()) return true;
    [bindings.length, words.length, notes.length, used.length] = lengths;
    this.fronted = fronted;
    this.phrases = phrases;
    return false;
  }

  note(feature: string): void {
    this.notes.push(feature);
  }

  bind({ variable }: Pick<Part, "variable">, token: number): true {
    if (variable !== undefined) this.bindings.push([variable, token]);
    this.used.push(token);
    return true;
  }

  /** Takes a part's fixed words, from the first token to the last. */
  fix(part: Part, first: number, last = first): true {
    for (let at = first; at <= last; at++) {
      this.words.push(at);
      this.used.push(at);
    }
    const end = this.phrases.at(-1);
    if (end?.head === last && isVerbalPhrase(end))
      this.phrases = [...this.phrases, ...phrasesAfter(this.sentence, last)];
    if (part.inflection || isReflexive(part)) this.note("fixed form");
    if (part.words && part.words.length > 1 && !isReflexive(part)) this.note("one of several words");
    return this.bind(part, last);
  }

  unused(): Phrase[] {
    return this.phrases.filter(({ head }) => !this.used.includes(head));
  }

  before(phrase: Phrase): Phrase | undefined {
    const { phrases } = this;
    return phrases[phrases.indexOf(phrase) - 1];
  }

  after(token: number): Phrase | undefined {
    return this.phrases.find(({ first }) => first > token);
  }

  /** Whether a phrase is the word's own, and not the object of a preposition or the second of a pair. */
  isFree(phrase: Phrase): boolean {
    const before = this.before(phrase);
    const isGoverning = before?.kind === "link" || before?.kind === "conjunction";
    return !this.used.includes(phrase.head) && (!isGoverning || this.used.includes(before.head));
  }
}

/** The token that a variable is bound to. */
export const tokenOf = ({ bindings }: Pick<Matching, "bindings">, variable: number | undefined): number | undefined =>
  bindings.find(([bound]) => bound === variable)?.[1];

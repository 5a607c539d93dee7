// The lexicon's senses by the words that a sentence has.
import { append, lazy, remembered } from "../common/collections.js";
import { wordsOf } from "../english/pattern.js";
import { stems } from "../english/words.js";
import { type Constraints, constraintsOn } from "../lexicon/constraints.js";
import type { Sense } from "../lexicon/sense.js";
import { headsOf, namesOf } from "../lexicon/spellings.js";
import type { Lexicon } from "../lexicon/store/lexicon.js";
import { inWords } from "../ontology/concept.js";
import { type Plan, planOf } from "./syntax/plan.js";

/** A sense under one of its head words. */
export interface Listing {
  sense: Sense;
  isSynonym: boolean;
  plan(): Plan;
  constraintsOn(variable: number): Constraints;
  /** The content words of its definition and concept. */
  stems(): Set<string>;
}

const WORDS_KEPT = 50_000;

/** It keeps what it has looked up, so it serves for one job on a lexicon that does not change meanwhile. */
export class Vocabulary {
  private readonly byFirstWord = new Map<string, Map<string, Listing[]>>();
  private readonly byName = new Map<string, Listing[]>();

  constructor(
    readonly lexicon: Lexicon,
    private readonly withPending: boolean,
    /** A sense that is on trial beside those of another vocabulary. It comes last, so it loses a tie. */
    private readonly trial?: { sense: Sense; beside: Vocabulary },
  ) {}

  including(sense: Sense): Vocabulary {
    return new Vocabulary(this.lexicon, this.withPending, { sense, beside: this });
  }

  private withTrial(word: string, { sense, beside }: NonNullable<Vocabulary["trial"]>): Map<string, Listing[]> {
    const [known, own] = [beside.startingWith(word), new Map<string, Listing[]>()];
    this.file(own, word, sense);
    if (own.size === 0) return known;
    const others = (name: string): Listing[] => known.get(name)?.filter((one) => one.sense.id !== sense.id) ?? [];
    for (const [name, listings] of own) listings.unshift(...others(name));
    return new Map([...known, ...own]);
  }

  private listing(sense: Sense, head: string, rest: string[]): Listing {
    const constraints = new Map<number, Constraints>();
    return {
      sense,
      isSynonym: head !== sense.word,
      plan: lazy(() => planOf(sense, rest)),
      constraintsOn: (variable) =>
        remembered(constraints, variable, () => constraintsOn(this.lexicon.ontology, sense, variable)),
      stems: lazy(() => stems(`${sense.definition} ${inWords(sense.meaning.concept)}`)),
    };
  }

  /** A verb's senses are filed under the verb alone, and others under all their words. */
  private file(byName: Map<string, Listing[]>, word: string, sense: Sense): void {
    for (const head of headsOf(sense.json)) {
      const name = wordsOf(head, "N");
      const [first, ...rest] = name.split(" ");
      const isVerb = sense.category === "V" && !head.includes("-");
      if (first === word) append(byName, isVerb ? word : name, this.listing(sense, head, isVerb ? rest : []));
    }
  }

  private startingWith(word: string): Map<string, Listing[]> {
    if (this.byFirstWord.size > WORDS_KEPT) for (const kept of [this.byFirstWord, this.byName]) kept.clear();
    return remembered(this.byFirstWord, word, () => {
      if (this.trial) return this.withTrial(word, this.trial);
      const byName = new Map<string, Listing[]>();
      const { lexicon, withPending } = this;
      for (const sense of lexicon.startingWith(word, { withPending })) this.file(byName, word, sense);
      return byName;
    });
  }

  /** The senses of some words in their dictionary form, under the first spelling that has any. Synonyms come last. */
  named(words: string, categories: readonly string[]): Listing[] {
    return remembered(this.byName, `${categories} ${words}`, () => {
      for (const name of namesOf(words, "N")) {
        const listed = this.exactly(name).filter(({ sense }) => categories.includes(sense.category));
        if (listed.length > 0) return listed.sort((a, b) => Number(a.isSynonym) - Number(b.isSynonym));
      }
      return [];
    });
  }

  /** Whether some noun or other name of several words starts with a word. */
  opensName(word: string): boolean {
    const byName = this.startingWith(word.split(" ", 1)[0] ?? "");
    return byName.size > Number(byName.has(word));
  }

  exactly(name: string): Listing[] {
    return this.startingWith(name.split(" ", 1)[0] ?? "").get(name) ?? [];
  }
}

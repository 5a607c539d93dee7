// Reads a sentence with the lexicon: verbs first, then nouns as the verbs expect them, then what modifies either.
import { append, lazy, sum } from "../common/collections.js";
import { UserError } from "../common/errors.js";
import { contentLemma } from "../corpus/content-words.js";
import { isNominal } from "../english/tagger.js";
import type { Constraints } from "../lexicon/constraints.js";
import type { Sense } from "../lexicon/sense.js";
import type { Lexicon } from "../lexicon/store/lexicon.js";
import { type Features, type Fit, type Weights, weigh, weightsFor } from "../models/scorer.js";
import { type Filler, Fillers } from "./fillers.js";
import { expressionsOfAuxiliaries, listedPhraseAt, modifierAt, nounAt, type Unit, verbAt, verbsOf } from "./look-up.js";
import { featuresOf, READING, READING_BASIS, type Tried } from "./ranking.js";
import { Sentence } from "./sentence.js";
import { isGerundForm } from "./syntax/forms.js";
import { type Misfit, matchSyntax, surroundingsOf } from "./syntax/match.js";
import type { Matching, Surroundings } from "./syntax/matching.js";
import { type Listing, Vocabulary } from "./vocabulary.js";

/** One sense as it was tried on a word. */
export interface Attempt {
  listing: Listing;
  sense: Sense;
  /** Why its syntax does not fit. Such a sense has no bindings. */
  misfit?: Misfit;
  bindings: Matching["bindings"];
  /** The tokens of its fixed words. */
  words: number[];
  tried: Tried[];
  features: Features;
  /** Its share of the odds among the senses that fit, and 0 if it does not fit. */
  score: number;
}

export interface ReadWord extends Omit<Unit, "listings"> {
  /** Absent where no sense fits. */
  winner?: Attempt;
  /** The closest first. */
  others: Attempt[];
}

export interface ReadSentence {
  sentence: Sentence;
  /** In the sentence's order. */
  words: ReadWord[];
}

const UNFITTED = { bindings: [], words: [], tried: [], features: {}, score: 0 };

export const MAX_SENTENCE_LENGTH = 2000;

/** A sense's own constraint rules it out, where the lexicon knows the word that breaks it. The ontology's only weigh. */
export const ruledOutBy = ({ tried }: Attempt): Tried | undefined =>
  tried.find(
    ({ check, filler, variable }) => check.isOwn && check.result === "broken" && !filler.isGuess && variable > 0,
  );

export const fits = (attempt: Attempt): boolean => !attempt.misfit && !ruledOutBy(attempt);

export const attemptsOf = ({ winner, others }: ReadWord): Attempt[] => (winner ? [winner, ...others] : others);

/** A word that the lexicon should have a sense for, unlike a name or a function word. */
function isContent(sentence: Sentence, { last, category, lemma }: Unit): boolean {
  const token = sentence.token(last);
  if (category === "V") return lemma !== "be" && token.tag !== "AUX";
  if (token.tag === "NOUN") return !!contentLemma(token, "noun");
  return token.tag === "ADJ" ? !!contentLemma(token, "adjective") : token.tag === "ADV" && token.word.endsWith("ly");
}

/** One sentence while it is read. */
class Pass {
  readonly words: ReadWord[] = [];
  private readonly taken = new Set<number>();
  private readonly fillers = new Map<number, Filler>();
  /** What the winners so far ask of each word that they bind. */
  private readonly expected = new Map<number, Constraints[]>();

  constructor(
    private readonly reader: Reader,
    private readonly sentence: Sentence,
  ) {}

  isOpen(first: number, last = first): boolean {
    return this.sentence.tokens.slice(first, last + 1).every((_, at) => !this.taken.has(first + at));
  }

  private fillerAt(token: number): Filler {
    const filler = this.fillers.get(token) ?? this.reader.fillers.of(this.sentence, token);
    this.fillers.set(token, filler);
    return filler;
  }

  private tryConstraints(listing: Listing, { bindings, words }: Matching): Tried[] {
    const { fillers } = this.reader;
    const tried: Tried[] = [];
    for (const [variable, token] of bindings) {
      if (words.includes(token)) continue;
      const filler = variable > 0 ? this.fillerAt(token) : fillers.ofListing(listing);
      for (const constraints of variable > 0 ? [listing.constraintsOn(variable)] : (this.expected.get(token) ?? []))
        for (const check of fillers.checksOf(filler, constraints))
          tried.push({ check, variable, token, filler, role: constraints.role });
    }
    return tried;
  }

  private attempt(listing: Listing, around: Surroundings): Attempt {
    const { sense } = listing;
    const matching = matchSyntax(listing, around);
    if (typeof matching === "string") return { ...UNFITTED, listing, sense, misfit: matching };
    const { bindings, words } = matching;
    const tried = this.tryConstraints(listing, matching);
    const open = bindings.filter(([variable, token]) => variable > 0 && !words.includes(token));
    const features = featuresOf(
      listing,
      matching,
      tried,
      open.map(([, token]) => this.fillerAt(token)),
    );
    return { listing, sense, misfit: undefined, bindings, words, tried, features, score: 0 };
  }

  private accept({ listing, bindings, words }: Attempt, { last }: Unit): void {
    for (const word of words) this.taken.add(word);
    for (const [variable, token] of bindings) {
      if (variable === 0 || words.includes(token)) continue;
      append(this.expected, token, listing.constraintsOn(variable));
      // The preposition before a word that fills a place says no more than that: "by" in a passive.
      const link = this.sentence.headOf(token);
      if (this.sentence.token(link).relation === "preposition" && link > last) this.taken.add(link);
    }
    const filler = this.reader.fillers.ofListing(listing);
    if (filler.concepts.length > 0 && /^(N|V)$/.test(listing.sense.category)) this.fillers.set(last, filler);
  }

  /** Says whether a sense fits. With `mayLack`, a unit for which none does is left for other readings. */
  read(unit: Unit, { mayLack = false } = {}): boolean {
    const { sentence } = this;
    const { listings, ...place } = unit;
    const verb = unit.category === "V" ? unit.lemma : undefined;
    const around = lazy(() => surroundingsOf(sentence, unit.first, unit.last, verb));
    const attempts = listings.map((listing) => this.attempt(listing, around()));
    const odds = attempts.map((attempt) =>
      fits(attempt) ? Math.exp(weigh(this.reader.weights, attempt.features)) : 0,
    );
    const total = sum(odds) || 1;
    for (const [at, attempt] of attempts.entries()) attempt.score = (odds[at] ?? 0) / total;
    const [best, ...rest] = attempts.sort((a, b) => b.score - a.score || Number(!!a.misfit) - Number(!!b.misfit));
    const winner = best && fits(best) ? best : undefined;
    if (!winner && mayLack) return false;
    for (let at = unit.first; at <= unit.last; at++) this.taken.add(at);
    if (winner) this.accept(winner, unit);
    if (winner || isContent(sentence, unit)) this.words.push({ ...place, winner, others: winner ? rest : attempts });
    return !!winner;
  }
}

/** It keeps what it has looked up, so it serves for one job on a lexicon that does not change meanwhile. */
export class Reader {
  private constructor(
    readonly weights: Weights,
    readonly vocabulary: Vocabulary,
    readonly fillers = new Fillers(vocabulary),
  ) {}

  static of(lexicon: Lexicon, fitted: Fit[], { withPending = false } = {}): Reader {
    return new Reader(weightsFor(READING, READING_BASIS, fitted), new Vocabulary(lexicon, withPending));
  }

  get lexicon(): Lexicon {
    return this.vocabulary.lexicon;
  }

  /** A reader that has one sense more, as if that had been approved. */
  including(sense: Sense): Reader {
    return new Reader(this.weights, this.vocabulary.including(sense), this.fillers);
  }

  private readVerbs(pass: Pass, sentence: Sentence, isDone: () => boolean): void {
    for (const unit of expressionsOfAuxiliaries(this.vocabulary, sentence)) pass.read(unit, { mayLack: true });
    for (const verb of verbsOf(this.vocabulary, sentence)) {
      if (isDone()) return;
      if (!pass.isOpen(verb.first) || pass.read(verb, { mayLack: true })) continue;
      // In "she is tired" the participle is an adjective.
      const adjective = sentence.token(verb.first).tag === "VERB" && modifierAt(this.vocabulary, sentence, verb.first);
      if (!adjective || !/(ed|en|ing)$/.test(adjective.lemma) || !pass.read(adjective, { mayLack: true }))
        pass.read(verb);
    }
  }

  private readPhrases(pass: Pass, sentence: Sentence): void {
    for (const at of sentence.tokens.keys()) {
      const phrase = pass.isOpen(at) && listedPhraseAt(this.vocabulary, sentence, at);
      if (phrase && pass.isOpen(phrase.first, phrase.last)) pass.read(phrase, { mayLack: true });
    }
  }

  /** From the right, since a compound ends in its head. */
  private readNouns(pass: Pass, sentence: Sentence): void {
    for (const [at, token] of [...sentence.tokens.entries()].reverse()) {
      const isNoun =
        isNominal(token) && token.tag !== "NUM" && !(token.tag === "PRON" && token.relation === "possessor");
      const noun = isNoun && pass.isOpen(at) && nounAt(this.vocabulary, sentence, at);
      if (!noun) continue;
      const isGerund = noun.listings.length === 0 && isGerundForm(token.word);
      if (isGerund && pass.read(verbAt(this.vocabulary, sentence, at), { mayLack: true })) continue;
      pass.read(pass.isOpen(noun.first, at) ? noun : { ...noun, first: at, listings: [] });
    }
  }

  private readModifiers(pass: Pass, sentence: Sentence): void {
    for (const [at, { tag, word }] of sentence.tokens.entries()) {
      const modifier = pass.isOpen(at) && modifierAt(this.vocabulary, sentence, at);
      if (!modifier || pass.read(modifier, { mayLack: true })) continue;
      const mayBeVerb = tag === "VERB" || (tag === "ADJ" && /(ed|ing)$/.test(word));
      if (!mayBeVerb || !pass.read(verbAt(this.vocabulary, sentence, at), { mayLack: true })) pass.read(modifier);
    }
  }

  /** With `sought`, a place in the text, it stops once the word there has been read. Later words never change that one. */
  read(text: string, fileTags?: string | null, sought?: number): ReadSentence {
    if (text.length > MAX_SENTENCE_LENGTH)
      throw new UserError(
        `A sentence has at most ${MAX_SENTENCE_LENGTH.toLocaleString("en")} characters. Read one at a time.`,
      );
    const sentence = new Sentence(text, fileTags);
    const pass = new Pass(this, sentence);
    const isDone = (): boolean => sought !== undefined && !!wordAt({ sentence, words: pass.words }, sought);
    this.readVerbs(pass, sentence, isDone);
    if (!isDone()) {
      this.readPhrases(pass, sentence);
      this.readNouns(pass, sentence);
      this.readModifiers(pass, sentence);
    }
    return { sentence, words: pass.words.sort((a, b) => a.first - b.first) };
  }
}

/** The word that has a character of the sentence. */
export function wordAt({ sentence, words }: ReadSentence, offset: number): ReadWord | undefined {
  const token = sentence.tokenAt(offset);
  return words.find(({ first, last }) => first <= token && token <= last);
}

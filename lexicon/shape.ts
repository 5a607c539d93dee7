import { lemmaOf } from "../english/inflect.js";
import { singularOf } from "../english/nouns.js";
import { type Element, elementsOf, OBJECT, tokensOf, verbOf } from "../english/pattern.js";
import { frequency } from "../english/usage.js";
import {
  complementKind,
  contentKind,
  isDirection,
  isInfinitive,
  isParticle,
  mayMove,
  predicateKind,
  type WordKind,
} from "../english/word-kinds.js";
import { DETERMINERS, PREPOSITIONS } from "../english/words.js";
import { type Part, REFLEXIVE_WORDS } from "./syntax/part.js";

/** Settles for a whole pattern what its words leave open: "go after X" as a phrase, "light" as a noun or an adjective. */
export const SHAPES = ["automatic", "prepositional", "noun", "adjective"] as const;
export type Shape = (typeof SHAPES)[number];

export interface ShapeChoices {
  shape?: Shape;
  /** The kind of single words, where the engineer has said it. */
  kinds?: ReadonlyMap<string, WordKind>;
}

/** A part that has no variable yet. An open one has its letter. */
export interface ShapedPart extends Part {
  place?: string;
  before?: ShapedPart[];
  after?: ShapedPart[];
}

const CONJUNCTIONS = ["and", "or"];

const wordIn = (element: Element | undefined): string => (element?.kind === "word" ? element.word : "");
const isFunctionWord = (word: string): boolean => PREPOSITIONS.has(word) || CONJUNCTIONS.includes(word);
const isContent = (word: string): boolean => !!word && !isFunctionWord(word) && !DETERMINERS.has(word);

function fixedNoun(word: string): ShapedPart {
  if (word === "oneself") return { kind: "object", words: REFLEXIVE_WORDS };
  const singular = singularOf(word);
  return { kind: "object", words: [singular ?? word], inflection: singular ? "plural" : undefined };
}

/** Reads the elements after a verb from left to right. */
class Shaper {
  private readonly parts: ShapedPart[] = [];
  /** The kind of the next word, where the words before it have settled that. */
  private settled?: WordKind;

  constructor(
    private readonly verb: string,
    private readonly rest: Element[],
    private readonly choices: ShapeChoices,
  ) {}

  read(): ShapedPart[] {
    for (let next = this.rest[0]; next; next = this.rest[0]) {
      const unread = [...this.rest];
      const part = this.readPart(wordIn(next));
      const isOptional = unread.slice(0, unread.length - this.rest.length).every(({ optional }) => optional);
      if (part.kind === "object") this.markReceiver();
      this.parts.push(isOptional ? { ...part, optional: true } : part);
    }
    return this.parts;
  }

  /** The first of two objects receives the second in "give X a try", but not in "move heaven and earth" or "let X have it". */
  private markReceiver(): void {
    const earlier = this.parts.find(({ kind }) => kind === "object");
    const isApart = this.followsConjunction || this.parts.some(({ kind }) => kind === "verb");
    if (earlier && !isApart) earlier.kind = "indirect";
  }

  private get hasObject(): boolean {
    return this.parts.some(({ kind }) => kind === "object");
  }

  /** Whether the engineer has chosen one shape for the whole pattern. */
  private get hasShape(): boolean {
    return (this.choices.shape ?? "automatic") !== "automatic";
  }

  private get followsConjunction(): boolean {
    return this.parts.at(-1)?.kind === "conjunction";
  }

  private readPart(word: string): ShapedPart {
    const chosen = this.choices.kinds?.get(word);
    const { settled } = this;
    this.settled = undefined;
    if (CONJUNCTIONS.includes(word)) return this.takeWord("conjunction");
    if (chosen === "particle" || chosen === "preposition" || (PREPOSITIONS.has(word) && !chosen))
      return this.readLink(word, chosen);
    const kind = chosen ?? this.kindOf(word, settled);
    return kind === "noun" ? this.readNounPhrase(false) : this.takeWord(kind);
  }

  private takeWord(kind: Part["kind"]): ShapedPart {
    const word = wordIn(this.rest.shift());
    const lemma = kind === "verb" && word.endsWith("ing") ? lemmaOf(word) : undefined;
    return lemma && lemma !== word ? { kind, words: [lemma], inflection: "progressive" } : { kind, words: [word] };
  }

  private kindOf(word: string, settled?: WordKind): WordKind {
    const { shape } = this.choices;
    if (!isContent(word) || word === "it" || word === "oneself") return "noun";
    if (shape === "noun" || shape === "adjective") return shape;
    if (settled) return settled;
    return this.followsConjunction ? this.conjunctKind(word) : this.likeliestKind(word);
  }

  private likeliestKind(word: string): WordKind {
    const following = wordIn(this.rest[1]);
    const kind = this.parts.length ? contentKind(this.verb, word, this.hasObject) : complementKind(this.verb, word);
    if (kind === "verb" && this.hasObject) return kind; // "let X have it"
    if (isContent(following) && contentKind(this.verb, following, false) === "noun") return "noun";
    // "let off steam", "set up home"
    if (!this.hasObject && this.parts.length > 0) return kind === "verb" ? "noun" : kind;
    return isDirection(this.verb, word) ? "adverb" : kind;
  }

  /** A conjunction joins like to like: "toss and turn", "sit up and take notice", "under lock and key". */
  private conjunctKind(word: string): WordKind {
    const earlier = this.parts.slice(0, -1);
    if (earlier.every(({ kind }) => kind === "particle")) return "verb";
    const first = earlier.at(-1);
    const isFixedNoun = first?.kind === "preposition" || (first?.kind === "object" && !first.place);
    return isFixedNoun && frequency(word, "noun") > frequency(word, "verb")
      ? "noun"
      : contentKind(this.verb, word, this.hasObject);
  }

  /** As the lab does, "go after X" gets a particle and a direct object, and "look forward to X" a phrase. */
  private opensPhrase(word: string, next: Element): boolean {
    if (this.parts.length > 0 || this.choices.shape === "prepositional" || this.rest[0]?.optional) return true;
    if (next.kind === "place" && next.form !== "possessor") return false;
    return !isParticle(this.verb, word);
  }

  private readLink(word: string, chosen?: WordKind): ShapedPart {
    const [own, next] = this.rest;
    const isClause = next?.kind === "place" && (next.form === "infinitive" || next.form === "clause");
    const hasNoun = next && !isClause && !isFunctionWord(wordIn(next)) && next.optional === own?.optional;
    const isPhrase = hasNoun && (chosen ? chosen === "preposition" : this.opensPhrase(word, next));
    if (word === "to" && !chosen && this.isFixedInfinitive(next)) this.settled = "verb"; // "come to pass"
    if (!isPhrase || this.settled) return this.takeWord("particle");
    return { ...this.takeWord("preposition"), after: [this.readNounPhrase(true)] };
  }

  private isFixedInfinitive(element: Element | undefined): boolean {
    const word = wordIn(element);
    const chosen = this.choices.kinds?.get(word);
    return chosen ? chosen === "verb" : !this.hasShape && isContent(word) && isInfinitive(word);
  }

  private takePlace(): ShapedPart | undefined {
    const [next] = this.rest;
    if (next?.kind !== "place") return undefined;
    this.rest.shift();
    return { kind: next.form === "noun" ? "object" : next.form, place: next.place };
  }

  /** "a close look", "one's mind", "X's side", "the aid of X", or a place. Articles are not stored. */
  private readNounPhrase(inPhrase: boolean): ShapedPart {
    const determiner = DETERMINERS.has(wordIn(this.rest[0])) ? wordIn(this.rest.shift()) : "";
    const opening = this.rest[0];
    const place = this.takePlace();
    if (place && place.kind !== "possessor") return place;
    const before: ShapedPart[] = determiner === "one's" ? [{ kind: "possessor" }] : [];
    const words = this.takeNounWords(place ? "one's" : determiner, inPhrase);
    const last = words.pop();
    if (!last) return place ?? this.takePlace() ?? fixedNoun(determiner);
    // "strike (an emotional) chord"
    const optionalBeside = (element?: Element): Partial<Part> =>
      element?.optional && !last.optional ? { optional: true } : {};
    if (place) before.push({ ...place, ...optionalBeside(opening) });
    for (const word of words) before.push({ kind: "adjective", words: [wordIn(word)], ...optionalBeside(word) });
    const noun = wordIn(last);
    const ownsPhrase = wordIn(this.rest[0]) === "of" && !this.rest[0]?.optional && this.rest[1] && determiner === "the";
    const after =
      ownsPhrase || (inPhrase && determiner && wordIn(this.rest[0]) === "of")
        ? [this.readLink("of", "preposition")]
        : [];
    return { ...fixedNoun(noun), before, after };
  }

  /** A noun with the words that describe it. After a determiner even "back" is a noun. */
  private takeNounWords(determiner: string, inPhrase: boolean): Element[] {
    const first = wordIn(this.rest[0]);
    if (!first || (!determiner && !isContent(first))) return [];
    const words = this.rest.splice(0, 1);
    if (first === "it" || first === "oneself") return words;
    for (let word = wordIn(this.rest[0]); isContent(word); word = wordIn(this.rest[0])) {
      const noun = wordIn(words.at(-1));
      const predicate = inPhrase || this.hasShape ? undefined : predicateKind(this.verb, { determiner, noun }, word);
      if ((this.choices.kinds?.get(word) ?? predicate ?? this.kindAfter(noun, word)) !== "noun") {
        this.settled = predicate;
        break;
      }
      words.push(...this.rest.splice(0, 1));
    }
    return words;
  }

  /** "a blind eye" is one phrase, and "one's eyes open" a phrase and an adjective. */
  private kindAfter(previous: string, word: string): WordKind {
    return contentKind(this.verb, previous, false) === "noun" ? contentKind(this.verb, word, false) : "noun";
  }
}

/** The parts that follow the verb of a pattern. */
export const shapeOf = (pattern: string, choices: ShapeChoices = {}): ShapedPart[] =>
  new Shaper(verbOf(pattern), elementsOf(pattern), choices).read();

/** The particle of a pattern such as "take on X" or "take X home", which might stand on either side of the object. */
export function movableParticle(pattern: string): string | undefined {
  const [verb = "", ...rest] = tokensOf(pattern.replace(/ \(.*\)$/, ""));
  return rest.length === 2 && rest.includes(OBJECT)
    ? rest.find((word) => word !== OBJECT && mayMove(verb, word))
    : undefined;
}

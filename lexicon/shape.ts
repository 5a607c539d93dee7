import { lemmaOf } from "../english/inflect.js";
import { singularOf } from "../english/nouns.js";
import { type Element, elementsOf, OBJECT, tokensOf, verbOf } from "../english/pattern.js";
import { contentKind, isParticle, type WordKind } from "../english/word-kinds.js";
import { DETERMINERS, PARTICLES, PREPOSITIONS } from "../english/words.js";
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
      const earlier = this.parts.find(({ kind }) => kind === "object");
      if (part.kind === "object" && earlier) earlier.kind = "indirect"; // "give X a try"
      this.parts.push(isOptional ? { ...part, optional: true } : part);
    }
    return this.parts;
  }

  private get hasObject(): boolean {
    return this.parts.some(({ kind }) => kind === "object");
  }

  private readPart(word: string): ShapedPart {
    const chosen = this.choices.kinds?.get(word);
    if (CONJUNCTIONS.includes(word)) return this.takeWord("conjunction");
    if (chosen === "particle" || chosen === "preposition" || (PREPOSITIONS.has(word) && !chosen))
      return this.readLink(word, chosen);
    const kind = chosen ?? this.kindOf(word);
    return kind === "noun" ? this.readNounPhrase(false) : this.takeWord(kind);
  }

  private takeWord(kind: Part["kind"]): ShapedPart {
    const word = wordIn(this.rest.shift());
    const lemma = kind === "verb" && word.endsWith("ing") ? lemmaOf(word) : undefined;
    return lemma && lemma !== word ? { kind, words: [lemma], inflection: "progressive" } : { kind, words: [word] };
  }

  private kindOf(word: string): WordKind {
    const { shape } = this.choices;
    if (!isContent(word) || word === "it" || word === "oneself") return "noun";
    if (shape === "noun" || shape === "adjective") return shape;
    if (this.parts.at(-1)?.kind === "conjunction" && this.parts.length === 1) return "verb"; // "toss and turn"
    const following = wordIn(this.rest[1]);
    const modifiesNoun = isContent(following) && contentKind(this.verb, following, false) === "noun";
    return modifiesNoun ? "noun" : contentKind(this.verb, word, this.hasObject);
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
    if (!isPhrase) return this.takeWord("particle");
    return { ...this.takeWord("preposition"), after: [this.readNounPhrase(true)] };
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
    const words = this.takeNounWords(!!(determiner || place));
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
  private takeNounWords(determined: boolean): Element[] {
    const first = wordIn(this.rest[0]);
    if (!first || (!determined && !isContent(first))) return [];
    const words = this.rest.splice(0, 1);
    const goesOn = (word: string): boolean =>
      isContent(word) &&
      !["it", "oneself"].includes(first) &&
      (this.choices.kinds?.get(word) ?? this.kindAfter(wordIn(words.at(-1)), word)) === "noun";
    while (goesOn(wordIn(this.rest[0]))) words.push(...this.rest.splice(0, 1));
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

/** The particle of a pattern such as "take on X" or "sober X up", which might stand on either side of the object. */
export function movableParticle(pattern: string): string | undefined {
  const [, ...rest] = tokensOf(pattern.replace(/ \(.*\)$/, ""));
  return rest.length === 2 && rest.includes(OBJECT) ? rest.find((word) => PARTICLES.has(word)) : undefined;
}

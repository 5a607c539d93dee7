// Whether the word that fills a variable meets the constraints on it.
import { lazy, remembered, unique } from "../common/collections.js";
import type { Synset } from "../english/synsets.js";
import { isVerbal } from "../english/tagger.js";
import { synsetsOf, wider } from "../english/word-senses.js";
import { stems } from "../english/words.js";
import { type Constraint, type Constraints, conceptsOfFacet, FACET_ORDER } from "../lexicon/constraints.js";
import { isObject } from "../lexicon/lab-sense.js";
import type { Ontology } from "../ontology/ontology.js";
import { isName, nounAt, type Unit } from "./look-up.js";
import type { Sentence } from "./sentence.js";
import type { Listing, Vocabulary } from "./vocabulary.js";

/** What a word may stand for. */
export interface Filler {
  concepts: string[];
  /** The lexicon does not say, so the concepts come from WordNet or from the kind of word. A guess rules out no sense. */
  isGuess: boolean;
  kin?: Kin;
}

/** What WordNet takes a noun to be a kind of. The lexicon may lack the sense that a sentence needs. */
interface Kin {
  nearest(): string[];
  all(): string[];
  stems: Set<string>;
}

export interface Check {
  /** "open" where the word may or may not meet it, as "it" may, and "near" where it does only by WordNet. */
  result: "met" | "broken" | "open" | "near";
  /** Whether the sense states it, and not the ontology. */
  isOwn: boolean;
  allowed: string[];
  excluded: string[];
  /** For one that is met, how far below the root the allowed concept lies. */
  depth: number;
  isTypical: boolean;
}

const PERSONAL = /^(i|me|you|he|him|she|her|we|us|who|whom|my|your|his|our|(some|any|every|no)(one|body)|\w+self)$/;
const SENSES_ASKED = 3;
const STEPS_UP = 6;
const FILLERS_KEPT = 50_000;
const UNKNOWN: Filler = { concepts: [], isGuess: true };

function wordsUpFrom(synset: Synset): string[][] {
  const chain = [synset];
  for (const step of chain) if (chain.length < STEPS_UP) chain.push(...wider(step).slice(0, 1));
  return chain.map(({ words }) => words.slice(0, 2));
}

/** "people" is a SET, whose members say what it is. */
function conceptOf({ sense: { meaning } }: Listing): string {
  const set = meaning.frames.SET;
  const member = isObject(set) ? set["MEMBER-TYPE"] : undefined;
  return typeof member === "string" ? member : meaning.concept;
}

const conceptsOf = (ontology: Ontology, listings: Listing[]): string[] =>
  unique(listings.map(conceptOf)).filter((concept) => ontology.find(concept));

export class Fillers {
  private readonly known = new Map<string, Filler>();
  private readonly checked = new WeakMap<Filler, Map<Constraints, Check[]>>();
  private readonly unblocked = new WeakMap<Constraints, Constraint[]>();
  private readonly nouns = new Map<string, string[]>();

  constructor(private readonly vocabulary: Vocabulary) {}

  private named(...nouns: string[]): string[] {
    const listings = nouns.flatMap((noun) => this.vocabulary.named(noun.toLowerCase(), ["N"]).slice(0, 1));
    return conceptsOf(this.vocabulary.lexicon.ontology, listings);
  }

  /** The words of a noun's commonest senses in WordNet and of those above them, nearest first. */
  private kinOf(noun: string): Kin {
    const chains = synsetsOf(noun, "N").slice(0, SENSES_ASKED).map(wordsUpFrom);
    // Each word is a look-up, and few checks need any.
    const named = lazy(() =>
      chains.map((chain) => chain.map((words) => this.named(...words.filter((word) => word !== noun)))),
    );
    return {
      nearest: () => named().flatMap((steps) => steps.find(({ length }) => length > 0) ?? []),
      all: lazy(() => unique(named().flat(2))),
      stems: stems(chains.flat(2).join(" ")),
    };
  }

  of(sentence: Sentence, at: number): Filler {
    const token = sentence.token(at);
    if (isVerbal(token)) return this.kept("VERB", () => this.ofConcepts(["EVENT"], false));
    if (/^(ADJ|ADV|NUM|DET)$/.test(token.tag)) return UNKNOWN;
    const noun = nounAt(this.vocabulary, sentence, at);
    const kind = isName(sentence, at) ? "name" : token.tag;
    return this.kept(`${kind} ${token.word} ${noun.lemma}`, () => this.ofNoun(noun, kind));
  }

  /** A word whose sense is settled. A verb's concept is a guess at what the whole clause stands for. */
  ofListing(listing: Listing): Filler {
    const { id, category } = listing.sense;
    return this.kept(id, () => this.ofConcepts([conceptOf(listing)], category === "V"));
  }

  private ofConcepts(concepts: string[], isGuess: boolean): Filler {
    return { concepts: concepts.filter((concept) => this.vocabulary.lexicon.ontology.find(concept)), isGuess };
  }

  private ofNoun({ listings, lemma }: Unit, kind: string): Filler {
    const concepts = conceptsOf(this.vocabulary.lexicon.ontology, listings);
    if (kind === "PRON" && concepts.length > 0) return { concepts, isGuess: !PERSONAL.test(lemma) };
    if (kind === "PRON") return { concepts: PERSONAL.test(lemma) ? this.named("person") : [], isGuess: true };
    const kin = kind === "name" ? undefined : this.kinOf(lemma);
    if (concepts.length > 0) return { concepts, isGuess: false, kin };
    const nearest = kin?.nearest() ?? [];
    const asName = kind !== "NOUN" && nearest.length === 0 ? this.named("person", "organization") : [];
    return { concepts: [...nearest, ...asName], isGuess: true, kin };
  }

  private kept(key: string, make: () => Filler): Filler {
    if (this.known.size > FILLERS_KEPT) this.known.clear();
    return remembered(this.known, key, make);
  }

  /** A block gives way to a sense whose definition names what is blocked: "to pay a person" wants a HUMAN after all. */
  private inheritedIn(constraints: Constraints): Constraint[] {
    const { inherited, definition = "" } = constraints;
    const nounsOf = (concept: string): string[] =>
      remembered(this.nouns, concept, () =>
        this.vocabulary.lexicon.nounsOf(concept).flatMap(({ meaning, word }) => (meaning.plain ? word : [])),
      );
    return remembered(this.unblocked, constraints, () => {
      const words = definition.toLowerCase().split(/\P{L}+/u);
      const isNamed = ({ concept, blockedBy }: Constraint): boolean =>
        !!blockedBy && nounsOf(concept).some((noun) => words.includes(noun));
      return inherited.map((one) => (isNamed(one) ? { ...one, blockedBy: undefined } : one));
    });
  }

  /** A sense's own constraint takes the place of the ontology's, unless it only excludes something. */
  checksOf(filler: Filler, constraints: Constraints): Check[] {
    const { ontology } = this.vocabulary.lexicon;
    return remembered(
      remembered(this.checked, filler, () => new Map()),
      constraints,
      () => {
        const own = check(ontology, filler, constraints.own, true);
        const overrides = own.some(({ allowed }) => allowed.length > 0);
        return overrides ? own : [...own, ...check(ontology, filler, this.inheritedIn(constraints), false)];
      },
    );
  }
}

interface Demand extends Pick<Check, "allowed" | "excluded"> {
  typical: string[];
  /** A default alone says what is usual, and forbids nothing. */
  isBinding: boolean;
}

const demands = new WeakMap<Constraint[], Demand>();

const demandOf = (constraints: Constraint[]): Demand => ({
  allowed: conceptsOfFacet(constraints, ...FACET_ORDER),
  excluded: conceptsOfFacet(constraints, "not"),
  typical: conceptsOfFacet(constraints, "value", "default"),
  isBinding: conceptsOfFacet(constraints, "value", "sem", "relaxable-to").length > 0,
});

function check(ontology: Ontology, { concepts, kin }: Filler, constraints: Constraint[], isOwn: boolean): Check[] {
  const { allowed, excluded, typical, isBinding } = remembered(demands, constraints, () => demandOf(constraints));
  if (allowed.length + excluded.length === 0) return [];
  const left = concepts.filter((concept) => !excluded.some((other) => ontology.isA(concept, other)));
  const met = allowed.filter((wanted) => left.some((concept) => ontology.isA(concept, wanted)));
  const mayMeet = left.some((concept) => !isBinding || allowed.some((wanted) => ontology.isA(wanted, concept)));
  const avoidsExcluded = allowed.length === 0 && left.some((it) => !excluded.some((other) => ontology.isA(other, it)));
  const isMet = met.length > 0 || avoidsExcluded;
  const isNear =
    !isMet && left.length > 0 && allowed.some((wanted) => kin?.all().some((concept) => ontology.isA(concept, wanted)));
  const unmet = (isNear && "near") || (mayMeet || concepts.length === 0 ? "open" : "broken");
  return [
    {
      result: isMet ? "met" : unmet,
      isOwn,
      allowed,
      excluded,
      depth: Math.max(0, ...met.map((concept) => ontology.lineage(concept).length - 1)),
      isTypical: typical.some((concept) => met.includes(concept)),
    },
  ];
}

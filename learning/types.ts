import type { Separation } from "../corpus/evidence.js";
import type { Attestation, Hit } from "../corpus/types.js";
import type { Register } from "../english/dictionary-sense.js";
import type { Category, PlaceForm } from "../english/pattern.js";
import type { Experience } from "../experience/types.js";
import type { Addition, LabSense, LearnedSense, NewConcept } from "../lexicon/lab-sense.js";
import type { Scale } from "../lexicon/scale.js";
import type { ConceptMatch } from "../lexicon/store/concept-search.js";
import type { Kinship } from "../lexicon/store/kin.js";
import type { Blank, VerbChances } from "../models/cloze.js";
import type { Ask } from "../models/read.js";
import type { Features, Fit } from "../models/scorer.js";
import type { Move } from "../review/rescored.js";

/** A meaning as every prompt shows it. A sense of a gold set has no more than this. */
export interface Shown {
  category: Category;
  /** Its word or expression as it is spoken of: "put on hold". */
  word: string;
  /** With its places, and with the articles that the lab leaves out. */
  pattern: string;
  definition: string;
  /** Who does what to whom: "subject: agent, X: beneficiary". */
  roles: string;
  /** What the ontology says of a noun or an adjective, in words. */
  hint: string;
  sentences: string[];
}

/** All that learning needs to know of a seed, as plain JSON. */
export interface Seed extends Shown {
  id: string;
  sense: LabSense;
  concept: string;
  region: string;
  /** The concepts just above and below a noun's. */
  parents: string[];
  children: string[];
  /** The ontology's own definition of a noun's concept. */
  conceptDefinition?: string;
  /** An adjective's place on its property. */
  scale?: Scale;
  /** Set where it stands for the other end of its sense's scale. */
  isOpposite?: boolean;
  hasObject: boolean;
  /** Its arguments after the subject. */
  places: { form: PlaceForm; optional: boolean; adjunct: boolean; marker?: string }[];
  /** True for "give X Y". */
  receiverFirst: boolean;
  /** The one sentence that the encoder reads, or "". */
  example: string;
  /** Those of the sentences that were written from GMRs. */
  generated: string[];
  /** The lexicon's other words with the same meaning. For a verb, only single ones. */
  synonyms: string[];
  /** The definitions of the verb's other meanings in the lexicon. */
  rivals: string[];
  /** Expressions that need no validating, each with the sense that has it or the word "rejected". */
  settled: Record<string, string>;
}

export interface Method {
  /** Path 1 has the model write sentences; Path 2 takes them from the corpus. */
  path: "llm" | "corpus";
  /** "paper" is the published prompt chain. "stepwise" ranks a wide pool and asks short questions. */
  strategy: "stepwise" | "paper";
  /** For verbs. A noun or an adjective gets its synonyms and compounds together. */
  find: "expressions" | "synonyms" | "both" | "narrower";
}

export type SourceName =
  "model" | "phrasebook" | "thesaurus" | "glossary" | "wordnet" | "corpus" | "ontology" | "definition" | "engineer";

export interface Proposal {
  pattern: string;
  /** What each source that proposed it thinks of it. Higher is likelier. */
  scores: Partial<Record<SourceName, number>>;
}

/** A sentence, and whether a candidate has the seed's meaning in it. */
export interface Verdict extends Attestation {
  /** Null where the model's reply could not be read, or no model was asked. */
  same: boolean | null;
  score: number | null;
  /** The model's own log-odds of "yes". */
  answer?: number;
  /** The lessons that the validator was shown. */
  lessons: string[];
}

/** "not-validated" is what a run without a model has in place of "accepted". */
export type CandidateStatus =
  | "accepted"
  | "not-validated"
  | "worth-a-look"
  | "turned-down"
  | "unattested"
  | "unreadable"
  | "duplicate"
  | "rejected-before";

/** How a candidate's meaning stands to its seed's. */
export type Relation = "same" | "narrower" | "wider" | "unrelated";

/** How a new sense gets its meaning from its seed's. */
export type Derivation =
  | { kind: "same" }
  | { kind: "opposite" }
  | { kind: "narrower"; addition: Addition; definition: string }
  | { kind: "new concept"; concept: NewConcept }
  /** The noun of a concept that has lacked one. The seed lends only its syntax. */
  | { kind: "concept's noun"; concept: string; definition: string }
  /** The seed's shape with another name in it, or an adjective's meaning for its adverb. */
  | { kind: "composed"; meaning: LabSense["SEM-STRUC"]; definition: string };

export interface Candidate {
  pattern: string;
  mwe: string;
  sources: SourceName[];
  seed: Seed;
  derivation: Derivation;
  status: CandidateStatus;
  reason: string;
  /** How it seems to stand to its seed, where that was weighed. */
  relation?: Relation;
  /** Set for one that is named in the report, and becomes no entry. */
  isOnlyNamed?: boolean;
  /** The chance that the entry is right. */
  score: number | null;
  /** What the ranker weighed. "odds" is its own result, before the workspace's decisions moved it. */
  features?: Features;
  /** The lessons that moved its score. */
  moves?: Move[];
  /** The dictionary's gloss for the sense that is nearest to the seed's, and its marks. */
  gloss?: string;
  registers?: Register[];
  /** The dictionary's sentence for that sense. */
  example?: string;
  /** The sentences that an unknown word was learned from, and that become its examples. */
  uses?: string[];
  /** Set for the meanings of an unknown word that are worth showing. */
  isOffered?: boolean;
  verdicts: Verdict[];
  /** The sense that has these words and this meaning: an older one for a duplicate, or the new one once saved. */
  sense: string | null;
}

/** One of an unknown word's best meanings, as a person is offered it. It is kept even where it becomes no entry. */
export interface OfferedMeaning {
  /** "human, agent of import" */
  inWords: string;
  isComposed: boolean;
  /** Ready to be saved, with its definition and examples. */
  sense: LearnedSense;
}

/** A candidate at the end of learning, with the sense that was built for it. */
export interface Finding extends Omit<Candidate, "seed" | "example" | "isOnlyNamed" | "uses" | "isOffered"> {
  /** The seed's id. */
  seed: string;
  separation?: Separation;
  clone?: LearnedSense;
  offer?: OfferedMeaning;
}

export interface Outcome {
  seed: string;
  sentences: string[];
  generated: string[];
  candidates: Finding[];
  /** Why nothing was learned, if nothing was. */
  reason?: string;
}

/** What the ontology allows to be added to a concept. */
export interface Allowed {
  /** Its scalar properties, each with its definition. */
  scales: Record<string, string>;
  /** For each word that was asked about: the roles that it can fill as a noun, and its scale as an adverb or adjective. */
  named: Addition[][];
}

/** A verb of the lexicon whose meaning is a concept and one property. */
export interface Kind {
  word: string;
  concept: string;
  addition: Addition;
}

/** A word that is made from another, as "importer" is from "import". */
export interface Formation {
  word: string;
  category: Category;
  /** WordNet's field of its sense, such as persons. */
  field: number;
  /** The category of the word that it is made from. */
  from: Category;
}

/** A modality's type with its value, or the slot of an aspect or a set with its filler: "potential" and "1", "phase" and "end". */
export interface Wrapping {
  name: string;
  value: string;
  /** What it is said of, where that is not the modified word itself: PAY, with that word as its THEME. */
  event?: { concept: string; role: string };
}

/** A sense of the lexicon with one name changed. */
export interface Composition {
  seed: Seed;
  meaning: LabSense["SEM-STRUC"];
  /** The name that was put in. */
  name: string;
  /** How many of the lexicon's words have this shape and are formed like the new one. */
  precedents: number;
  /** Their share among all that are formed so. */
  share: number;
  /** The seed's definition with the same change, where that can be made. */
  definition?: string;
}

export interface CorpusLookUps {
  /** Corpus sentences with an expression, best examples first. */
  hits(pattern: string, limit: number, category: Category): Promise<Hit[]>;
  separation(pattern: string): Promise<Separation | undefined>;
  /** The expressions that the corpus shows with a verb, strongest first. */
  collocates(verb: string): Promise<string[]>;
}

/** The small models that compare meanings. */
export interface Comparers {
  /** Each query's likeness in meaning to each text: by the encoder or, where there is none, by shared words. */
  compare(queries: string[], texts: string[]): Promise<{ likeness: number[][]; encoded: boolean }>;
  /** For each blank, the chance of each verb that might fill it. Undefined where no model can tell. */
  verbsFor?(blanks: Blank[]): Promise<VerbChances[] | undefined>;
}

/** The nouns that head a sentence's subject and object. */
export interface RoleFillers {
  subject?: string;
  object?: string;
}

/** What the lexicon gives to compose a meaning from. */
export interface ComposingLookUps {
  /** For each of some words, its senses that can be cloned, whether or not they would do as seeds of a run. */
  modelsFor(words: string[], category: Category): Promise<Seed[][]>;
  /** For each concept, its ancestors in words. */
  namesAbove(concepts: string[]): Promise<string[][]>;
  /** For each concept, the share of the other nouns around it that WordNet has in a field. */
  fieldShares(word: string, field: number, concepts: string[]): Promise<number[]>;
  /** A concept in the shape that the lexicon gives most words of this formation, if it has such a shape. */
  stockShape(formation: Formation, concept: string): Promise<Composition | undefined>;
  /** What follows from words that end alike: "western" is to WEST-OF as "northern" is to NORTH-OF. */
  analogies(word: string, category: Category): Promise<Composition[]>;
  /** An event as the meaning of the nearest plain verb. */
  verbFor(word: string, concept: string, hasObject: boolean): Promise<Composition | undefined>;
  /** The syntax that most of the lexicon's adverbs have. */
  adverbSyntax(): Promise<LabSense["SYN-STRUC"] | undefined>;
  /** An adjective or adverb that gives a property a value: "high", "low" or a number on a scale, or a literal. */
  withValue(word: string, category: Category, property: string, value: string): Promise<Composition | undefined>;
  /** One that ties its noun or verb to a concept: "made of" SAND. */
  withRelation(word: string, category: Category, property: string, concept: string): Promise<Composition | undefined>;
  /** One whose meaning is a modality or an aspect: "hopefully", "no longer", "payable". */
  wrapped(word: string, category: Category, wrapping: Wrapping): Promise<Composition | undefined>;
  /** The ontology's scalar properties, in words. */
  scales(): Promise<string[]>;
  /** A noun for the first property that has one of some names. */
  nounOfProperty(word: string, names: string[]): Promise<Composition | undefined>;
}

export interface LexiconLookUps extends ComposingLookUps {
  /** For each of some sentences' nouns, the places where a seed's constraints forbid them. */
  forbidden(seed: string, fillers: RoleFillers[]): Promise<(keyof RoleFillers)[][]>;
  /** The seeds that answer to each of some words, or whose concept is named by them. */
  seedsOf(words: string[], category: Category): Promise<Seed[][]>;
  /** The seeds whose definitions use each of some verbs, as "to close with a zipper" uses "close". */
  seedsDefinedBy(verbs: string[], category: Category): Promise<Seed[][]>;
  /** The nouns that end in a word: "garden hose" for "hose". */
  compoundsOf(head: string): Promise<Seed[]>;
  /** The seeds that share most with a text: in the letters of their words, or in the words of their definitions. */
  kinOf(text: string, by: Kinship, category: Category): Promise<{ seed: Seed; likeness: number }[]>;
  /** The concepts of nouns whose definitions and parents' names share most with a text. */
  conceptsLike(text: string): Promise<{ concept: string; likeness: number }[]>;
  /** For each of some concepts that the ontology has, one of its nouns, or else a stand-in with the concept's name. */
  nounsFor(concepts: string[]): Promise<Seed[]>;
  /** The concepts, with words or without, whose names and definitions match some words best. */
  searchConcepts(text: string, limit: number): Promise<ConceptMatch[]>;
  /** The expressions that were approved or rejected for each sense's meaning, as in a seed. */
  settledFor(senses: LabSense[]): Promise<Seed["settled"][]>;
  /** A name for a noun's new concept that no concept has yet. */
  freeName(word: string, parent: string): Promise<string>;
  allowed(concept: string, words: string[]): Promise<Allowed>;
  kinds(): Promise<Kind[]>;
}

/** What learning may look up. A worker on another machine gets the same from its coordinator. */
export interface Library extends CorpusLookUps, Comparers, LexiconLookUps {
  /** The workspace's own fits, and then the shipped ones. */
  fits(): Promise<Fit[]>;
}

/** The model that validates. */
export interface Judge {
  name: string;
  /** A model in the process is slow, and can be asked about one item at a time without reading the prompt again. */
  embedded: boolean;
  /** The same for the same weights, under whatever name. It selects the fitted weights. */
  identity(): Promise<string>;
}

export interface Tools {
  /** Absent with `--model none`. */
  ask?: Ask;
  judge: Judge;
  library: Library;
  experience: Experience;
}

/** What the engineer or an evaluation adds to a seed. */
export interface Given {
  /** The engineer's own expression, validated in place of any proposals. */
  only?: string;
  attested?: Omit<Attestation, "spans">;
  /** Expressions without a source, which go the same way as the proposals. */
  beside?: string[];
}

/** What every step of learning from one seed is handed. */
export interface Work {
  seed: Seed;
  method: Method;
  tools: Tools;
  given: Given;
}

// The sense for an unknown word whose concept a person has chosen.
import { UserError } from "../../common/errors.js";
import { CATEGORY_NAMES } from "../../english/pattern.js";
import { cloneSense } from "../../lexicon/clone.js";
import { asConceptName, withNewConcept } from "../../lexicon/derive.js";
import type { LearnedSense } from "../../lexicon/lab-sense.js";
import { asAdverb } from "../../lexicon/nominal.js";
import { type Argument, parseSense, type Sense } from "../../lexicon/sense.js";
import type { Lexicon } from "../../lexicon/store/lexicon.js";
import { inWords } from "../../ontology/concept.js";
import { bareSense } from "../build.js";
import { placed } from "../candidate.js";
import { freeName, nounFor } from "../seeds/concepts.js";
import type { Derivation, Seed } from "../types.js";
import type { Known } from "./inquiry.js";
import { currentShapes, verbFor } from "./shapes.js";

type Word = Pick<Known, "word" | "category"> & Partial<Pick<Known, "hasObject">>;

function conceptNamed({ ontology }: Lexicon, typed: string): string {
  const concept = asConceptName(typed);
  if (!ontology.find(concept)) throw new UserError(`The ontology has no concept ${concept}.`);
  return concept;
}

function built({ word, category }: Word, seed: Seed | undefined, derivation: Derivation): LearnedSense {
  if (!seed)
    throw new UserError(`The lexicon has no ${CATEGORY_NAMES[category]} to model "${word}" on. Add the sense by hand.`);
  return bareSense({ seed, derivation, pattern: placed(seed, word).pattern });
}

/** A noun names the concept, a verb takes the roles of the nearest verb, and any other word is related to the concept. */
export function senseForConcept(lexicon: Lexicon, unknown: Word, typed: string): LearnedSense {
  const { word, category, hasObject = true } = unknown;
  const concept = conceptNamed(lexicon, typed);
  const definition = lexicon.ontology.find(concept)?.def || inWords(concept);
  if (category === "N")
    return built(unknown, nounFor(lexicon, concept), { kind: "concept's noun", concept, definition });
  if (category === "V" && !lexicon.ontology.isA(concept, "EVENT"))
    throw new UserError(`${concept} is no event, so a verb cannot mean it.`);
  const composition =
    category === "V"
      ? verbFor(lexicon, word, concept, hasObject)
      : currentShapes(lexicon).commonestShape(word, category, concept);
  const meaning = composition?.meaning ?? {};
  return built(unknown, composition?.seed, {
    kind: "composed",
    meaning,
    definition: category === "V" ? definition : "",
  });
}

/** An adjective or an adverb that is high on a scale. */
export function senseOnScale(lexicon: Lexicon, unknown: Word, scale: string): LearnedSense {
  const { seed, meaning = {} } =
    currentShapes(lexicon).withValue(unknown.word, unknown.category, inWords(scale), "high") ?? {};
  return built(unknown, seed, { kind: "composed", meaning, definition: "" });
}

/** A noun or a verb with a new concept of its own. A verb has the roles that it would have with the parent. */
export function senseUnder(lexicon: Lexicon, unknown: Word, typed: string): LearnedSense {
  const parent = conceptNamed(lexicon, typed);
  const name = freeName(lexicon.ontology, unknown.word, parent);
  const definition = `a kind of ${inWords(parent)}`;
  return withNewConcept(senseForConcept(lexicon, unknown, parent), { name, parent, definition });
}

/** A pattern has no place for an adjective ("seem happy"), nor for a phrase with any preposition. */
const isBeyondPatterns = ({ holder }: Argument): boolean =>
  !holder.words && (holder.kind === "adjective" || holder.kind === "preposition");

/** A clone that keeps the whole of its seed's syntax. */
function withOtherVerb(seed: Sense, verb: string): LearnedSense {
  const clone = cloneSense(seed, verb);
  const { "SYN-STRUC": syntax, "SEM-STRUC": meaning } = structuredClone(seed.json);
  const pattern = verb + seed.pattern.slice(seed.word.length);
  return { ...clone, "SYN-STRUC": syntax, "SEM-STRUC": meaning, PROVENANCE: { ...clone.PROVENANCE, pattern } };
}

/** A clone of a sense for another word. An adjective's is made an adverb for a word that is one. */
export function senseLike(lexicon: Lexicon, seed: Sense, { word, category }: Word): LearnedSense {
  if (category === "V" && !word.includes(" ") && seed.arguments.some(isBeyondPatterns))
    return withOtherVerb(seed, word);
  if (category !== "ADV" || seed.category !== "ADJ") return cloneSense(seed, word);
  const adverb = asAdverb(seed.json, currentShapes(lexicon).adverbSyntax());
  if (!adverb) throw new UserError(`${seed.id} has a place that an adverb lacks.`);
  return cloneSense(parseSense(adverb), word);
}

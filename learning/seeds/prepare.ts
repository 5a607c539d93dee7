import { unique } from "../../common/collections.js";
import { categoryOf, isModifying, mweOf } from "../../english/pattern.js";
import { definitionOf, ownSentences, readinessOf, type SeedChanges } from "../../lexicon/readiness.js";
import { regionOf } from "../../lexicon/region.js";
import { scaleOf } from "../../lexicon/scale.js";
import { hasObject, type Sense } from "../../lexicon/sense.js";
import { indexedMeaning } from "../../lexicon/store/indexed-meaning.js";
import type { Lexicon } from "../../lexicon/store/lexicon.js";
import { seedChanges } from "../../lexicon/store/seed-changes.js";
import { settledExpressions } from "../../review/entries.js";
import type { Seed } from "../types.js";
import { rolesOf, spelledOut } from "./card.js";
import { type Gmr, gmrsOf } from "./gmr.js";
import { hintOf } from "./hint.js";
import { realize } from "./realize.js";
import { type Template, templateOf } from "./template.js";

export interface PreparedSeed extends Seed {
  ready: boolean;
  reason: string;
  template?: Template;
  gmrs: Gmr[];
  changes: SeedChanges;
}

const MAX_OWN = 2;
const MAX_RIVALS = 6;

/** The definitions of the other senses that the seed's words have, unless they come to the same concept. */
function rivalsOf(lexicon: Lexicon, { word, category, pattern, meaning }: Sense): string[] {
  const others = lexicon
    .ofWord(word)
    .filter((other) => other.category === category && mweOf(other.pattern) === mweOf(pattern))
    .filter((other) => other.meaning.key !== meaning.key && (!meaning.head || other.meaning.head !== meaning.head));
  return unique(others.map((other) => definitionOf(lexicon.ontology, other)).filter(Boolean)).slice(0, MAX_RIVALS);
}

/** What a seed's outline and its sentences both start from. */
interface Basis extends Pick<PreparedSeed, "category" | "ready" | "reason" | "definition" | "changes"> {
  /** The sense's own examples. */
  own: string[];
}

export function seedBasisOf({ db, ontology }: Lexicon, sense: Sense): Basis {
  const changes = seedChanges(db, sense.id);
  const own = ownSentences(sense).slice(0, MAX_OWN);
  return { ...readinessOf(ontology, sense, changes), category: categoryOf(sense.category) ?? "V", changes, own };
}

/** A seed with its own sentences only. That is enough to compare meanings by, and much quicker to make. */
export function outlineSeed(lexicon: Lexicon, sense: Sense, basis = seedBasisOf(lexicon, sense)): PreparedSeed {
  const { ontology } = lexicon;
  const { pattern, meaning } = sense;
  const { category, ready, reason, definition, changes } = basis;
  const sentences = changes.sentences ?? basis.own;
  const settled = settledExpressions(lexicon, indexedMeaning(sense));
  const word = mweOf(pattern, category);
  const isSynonym = (words: string): boolean =>
    words !== word && settled[words] !== "rejected" && (category !== "V" || !words.includes(" "));
  const [first, second] = sense.arguments;
  const seed = {
    id: sense.id,
    sense: sense.json,
    category,
    word,
    pattern: category === "V" ? spelledOut(pattern) : pattern,
    roles: category === "V" ? rolesOf(sense) : "",
    concept: meaning.concept,
    region: regionOf(ontology, category, meaning.concept),
    parents: category === "N" ? ontology.parents(meaning.concept) : [],
    children: category === "N" ? ontology.children(meaning.concept) : [],
    conceptDefinition: category === "N" ? (ontology.find(meaning.concept)?.def ?? "") : undefined,
    scale: isModifying(category) ? scaleOf(sense) : undefined,
    definition,
    hasObject: category === "V" && hasObject(sense),
    places: (category === "V" ? sense.arguments : []).map(({ form, optional, adjunct, marker }) => ({
      form,
      optional,
      adjunct,
      marker,
    })),
    receiverFirst: [first, second].every((place) => place?.form === "noun" && !place.marker),
    sentences,
    example: sentences[0] ?? "",
    generated: [],
    synonyms: Object.keys(settled).filter(isSynonym),
    rivals: rivalsOf(lexicon, sense),
    settled,
  };
  return { ...seed, hint: hintOf(seed), ready, reason, gmrs: [], changes };
}

type Written = Pick<PreparedSeed, "sentences" | "generated" | "template" | "gmrs">;

/** Steps 1 to 3, with the engineer's changes. They need the lexicon and no model. Only a verb has a template. */
export function writeSentences(lexicon: Lexicon, sense: Sense, basis = seedBasisOf(lexicon, sense)): Written {
  const { ready, definition, changes, own } = basis;
  if (basis.category !== "V") return { sentences: changes.sentences ?? own, generated: [], gmrs: [] };
  const { pattern } = sense;
  const template = templateOf(lexicon.ontology, sense);
  const gmrs = ready ? gmrsOf({ lexicon, sense, definition, slots: template?.slots ?? [] }, changes) : [];
  const generated = gmrs.map((gmr) => realize(pattern, gmr, own));
  const bare =
    ready && !own.length && !generated.length ? [realize(pattern, { subject: { word: "someone", origin: "" } })] : [];
  const sentences = changes.sentences ?? unique([...own, ...generated, ...bare]);
  return { sentences, generated: generated.filter((sentence) => sentences.includes(sentence)), template, gmrs };
}

export function prepareSeed(lexicon: Lexicon, sense: Sense): PreparedSeed {
  const basis = seedBasisOf(lexicon, sense);
  const [seed, written] = [outlineSeed(lexicon, sense, basis), writeSentences(lexicon, sense, basis)];
  // The encoder reads a generated sentence only where nothing else would show the meaning.
  const example = seed.example || (seed.definition && !basis.changes.object ? "" : (written.sentences[0] ?? ""));
  return { ...seed, ...written, example };
}

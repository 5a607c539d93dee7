import { unique } from "../../common/collections.js";
import { mweOf } from "../../english/pattern.js";
import { definitionOf, ownSentences, readinessOf, type SeedChanges } from "../../lexicon/readiness.js";
import { hasObject, type Sense } from "../../lexicon/sense.js";
import type { Lexicon } from "../../lexicon/store/lexicon.js";
import { seedChanges } from "../../lexicon/store/seed-changes.js";
import { settledExpressions } from "../../review/entries.js";
import type { Seed } from "../types.js";
import { type Gmr, gmrsOf } from "./gmr.js";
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
function rivalsOf(lexicon: Lexicon, { word, pattern, meaning }: Sense): string[] {
  const others = lexicon
    .ofWord(word)
    .filter((other) => other.category === "V" && mweOf(other.pattern) === mweOf(pattern))
    .filter((other) => other.meaning.key !== meaning.key && (!meaning.head || other.meaning.head !== meaning.head));
  return unique(others.map((other) => definitionOf(lexicon.ontology, other)).filter(Boolean)).slice(0, MAX_RIVALS);
}

/** Steps 1 to 3, with the engineer's changes. They need the lexicon and no model. */
export function prepareSeed(lexicon: Lexicon, sense: Sense): PreparedSeed {
  const { ontology } = lexicon;
  const { pattern, meaning } = sense;
  const changes = seedChanges(lexicon.db, sense.id);
  const { ready, reason, definition } = readinessOf(ontology, sense, changes);
  const template = templateOf(ontology, sense);
  const gmrs = ready ? gmrsOf({ lexicon, sense, definition, slots: template?.slots ?? [] }, changes) : [];
  const own = ownSentences(sense).slice(0, MAX_OWN);
  const generated = gmrs.map((gmr) => realize(pattern, gmr, own));
  const bare =
    ready && !own.length && !generated.length ? [realize(pattern, { subject: { word: "someone", origin: "" } })] : [];
  const sentences = changes.sentences ?? unique([...own, ...generated, ...bare]);
  const settled = settledExpressions(lexicon, meaning.key);
  const verb = mweOf(pattern);
  const [first, second] = sense.arguments;
  return {
    id: sense.id,
    sense: sense.json,
    verb,
    concept: meaning.concept,
    region: ontology.region(meaning.concept),
    definition,
    hasObject: hasObject(sense),
    places: sense.arguments.map(({ form, optional, adjunct, marker }) => ({ form, optional, adjunct, marker })),
    receiverFirst: [first, second].every((place) => place?.form === "noun" && !place.marker),
    sentences,
    // A generated sentence is shown only where nothing else would show the meaning.
    example: changes.sentences?.[0] ?? own[0] ?? (definition && !changes.object ? "" : (sentences[0] ?? "")),
    generated: generated.filter((sentence) => sentences.includes(sentence)),
    synonyms: Object.keys(settled).filter(
      (words) => !words.includes(" ") && words !== verb && settled[words] !== "rejected",
    ),
    rivals: rivalsOf(lexicon, sense),
    settled,
    ready,
    reason,
    template,
    gmrs,
    changes,
  };
}

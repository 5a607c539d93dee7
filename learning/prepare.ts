import { unique } from "../common/collections.js";
import { mweOf } from "../english/pattern.js";
import { requireFrame } from "../lexicon/clone.js";
import type { Lexicon } from "../lexicon/lexicon.js";
import { conceptOf, meaningOf } from "../lexicon/meaning.js";
import { addedExamples, type SeedChanges, seedChanges } from "../lexicon/seed-changes.js";
import type { Sense } from "../lexicon/sense.js";
import { settledExpressions } from "../review/entries.js";
import { type Gmr, gmrsOf } from "./gmr.js";
import { realize } from "./realize.js";
import { ownSentences, readiness, type Template, templateOf } from "./seed.js";
import type { Seed } from "./types.js";

export interface PreparedSeed extends Seed {
  ready: boolean;
  reason: string;
  template?: Template;
  gmrs: Gmr[];
  changes: SeedChanges;
}

const MAX_OWN = 2;

/** Steps 1 to 3, with the engineer's changes. They need the lexicon and no model. */
export function prepareSeed(lexicon: Lexicon, sense: Sense): PreparedSeed {
  const { pattern, object } = requireFrame(sense);
  const changes = seedChanges(lexicon.db, sense.SENSE);
  const { ready, reason, definition } = readiness(lexicon, sense);
  const built = templateOf(lexicon, sense);
  const template = typeof built === "string" ? undefined : built;
  const gmrs = template && ready ? gmrsOf(lexicon, sense, template, changes) : [];
  const attached = addedExamples(lexicon.db, sense.SENSE).flatMap(({ sentence, generated }) =>
    generated ? [] : [sentence],
  );
  const own = [...ownSentences(sense), ...attached].slice(0, MAX_OWN);
  const generated = gmrs.map((gmr) => realize(pattern, gmr));
  const bare =
    ready && !own.length && !generated.length ? [realize(pattern, { subject: { word: "someone", origin: "" } })] : [];
  const sentences = changes.sentences ?? unique([...own, ...generated, ...bare]);
  const settled = settledExpressions(lexicon.db, meaningOf(sense));
  const verb = mweOf(sense.PROVENANCE?.pattern ?? pattern);
  return {
    id: sense.SENSE,
    sense,
    verb,
    concept: conceptOf(sense),
    region: lexicon.ontology.region(conceptOf(sense)),
    definition: changes.definition ?? definition,
    hasObject: !!object,
    sentences,
    generated: generated.filter((sentence) => sentences.includes(sentence)),
    synonyms: Object.keys(settled).filter(
      (words) => !words.includes(" ") && words !== verb && settled[words] !== "rejected",
    ),
    settled,
    ready: ready || !!changes.sentences,
    reason: !ready && changes.sentences ? "No template: the engineer's sentences are used instead." : reason,
    template,
    gmrs,
    changes,
  };
}

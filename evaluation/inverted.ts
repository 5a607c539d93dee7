import { shuffled, unique, uniqueBy } from "../common/collections.js";
import { UserError } from "../common/errors.js";
import { synsetsOfVerb } from "../english/synsets.js";
import { invert } from "../learning/invert.js";
import type { Library, Seed } from "../learning/types.js";
import { cloningObstacle } from "../lexicon/clone.js";
import { spelled } from "../lexicon/lab-sense.js";
import { ownSentences } from "../lexicon/readiness.js";
import type { Lexicon } from "../lexicon/store/lexicon.js";
import { seedIds } from "../lexicon/store/seeds.js";
import { offerFor, type Stores, toolsFor } from "../runs/job.js";
import type { RunSettings } from "../runs/settings.js";
import { type Cost, type Interval, measured, type OnProgress, share } from "./measure.js";

interface Ranks {
  first: number;
  firstThree: number;
  interval: Interval;
}

export interface InvertedResult extends Cost, Ranks {
  verbs: number;
  /** WordNet's synonyms in its own order, looked up in the lexicon. */
  baseline: Ranks;
  predictions: { word: string; sentence: string; concept: string; concepts: string[] }[];
}

/** Verbs with an example whose whole meaning is one concept, which another verb's whole meaning is too. */
function hideable(lexicon: Lexicon): { word: string; sentence: string; concept: string }[] {
  const senses = ["transitive", "with-phrase", "intransitive"]
    .flatMap((kind) => seedIds(lexicon.db, { kind }))
    .map((id) => lexicon.get(id));
  const cases = senses.flatMap((sense) => {
    const [sentence] = ownSentences(sense);
    const { concept, plain } = sense.meaning;
    const shared = (): boolean =>
      lexicon
        .ofConcept(concept)
        .some(
          (other) =>
            other.word !== sense.word && !other.json.PROVENANCE && !cloningObstacle(other) && other.meaning.plain,
        );
    return sentence && concept !== "EVENT" && plain && shared() ? [{ word: sense.word, sentence, concept }] : [];
  });
  return uniqueBy(shuffled(cases, "inverted"), ({ word }) => word);
}

export async function evaluateInverted(
  stores: Stores,
  settings: RunSettings,
  { count, skip, progress }: { count: number; skip: number; progress?: OnProgress },
): Promise<InvertedResult> {
  const cases = hideable(stores.lexicon).slice(skip, skip + count);
  if (cases.length === 0)
    throw new UserError("This lexicon has no verbs to hide. Import a larger one, or lower --skip.");
  const offer = offerFor(await stores.memory.read(), settings);
  const { results, cost } = await measured(
    stores,
    settings,
    cases,
    async ({ word, sentence }, performer) => {
      // The verb's own senses go, with its place among other senses' synonyms and any concept named after it as a lead.
      const others = (seeds: Seed[]): Seed[] => seeds.filter(({ sense }) => spelled(sense.WORD) !== word);
      const seedsOf: Library["seedsOf"] = async (words) =>
        (await performer.library.seedsOf(words)).map((seeds, at) => (words[at] === word ? [] : others(seeds)));
      const seedsDefinedBy: Library["seedsDefinedBy"] = async (verbs) =>
        (await performer.library.seedsDefinedBy(verbs)).map(others);
      const library = { ...performer.library, seedsOf, seedsDefinedBy };
      const tools = { ...(await toolsFor(performer, `eval ${word}`, offer)), library };
      const { candidates } = await invert({ word, sentence }, tools);
      const synonyms = unique(synsetsOfVerb(word).flatMap(({ words }) => words))
        .flatMap((synonym) => (synonym === word ? [] : stores.lexicon.ofExpression(synonym)))
        .filter((sense) => !cloningObstacle(sense) && sense.word !== word);
      return {
        concepts: unique(candidates.map(({ seed }) => stores.lexicon.get(seed).meaning.concept)),
        baseline: unique(synonyms.map(({ meaning }) => meaning.concept)),
      };
    },
    progress,
  );
  const ranks = (field: "concepts" | "baseline"): Ranks => {
    const within = (places: number) =>
      share(cases.map(({ concept }, index) => !!results[index]?.[field].slice(0, places).includes(concept)));
    return { first: within(1).rate, firstThree: within(3).rate, interval: within(3).interval };
  };
  const predictions = cases.map((item, index) => ({ ...item, concepts: results[index]?.concepts ?? [] }));
  return { verbs: cases.length, ...ranks("concepts"), baseline: ranks("baseline"), ...cost, predictions };
}

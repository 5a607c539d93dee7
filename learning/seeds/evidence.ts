import { allowsObject } from "../../english/listed-senses.js";
import { mweOf, verbOf } from "../../english/pattern.js";
import { relatedVerbs, type Synset, synsetsOfVerb } from "../../english/synsets.js";
import { stems } from "../../english/words.js";
import { ownSentences } from "../../lexicon/readiness.js";
import { hasObject, type Sense } from "../../lexicon/sense.js";
import type { Lexicon } from "../../lexicon/store/lexicon.js";
import { type Usage, usageIn } from "./usage.js";

/** A usage with where it was found. */
export interface Evidence extends Usage {
  origin: string;
}

export const OWN_EXAMPLE = "the sense's example";
const MAX_TWINS = 4;
const COMMON_SENSES = 2;
/** What WordNet's first sense has over the others, in shared words. */
const FIRST_SENSE = 0.75;
/** A synset is taken for the seed's if it has this many shared words, and this many more than any other. */
const MATCH = { least: 1.75, lead: 1 };

function sharedWords(wanted: Set<string>, synset: Synset): number {
  const own = stems([synset.definition, ...synset.words, ...synset.examples].join(" "));
  const wider = stems(
    relatedVerbs(synset, ["@"])
      .flatMap(({ words }) => words)
      .join(" "),
  );
  return [...wanted].reduce((total, stem) => total + (own.has(stem) ? 1 : Number(wider.has(stem)) / 2), 0);
}

/** The WordNet sense that is plainly the seed's, by the words that their definitions and examples share. */
function matchingSynset(sense: Sense, definition: string): Synset | undefined {
  const verb = mweOf(sense.pattern);
  const synsets = synsetsOfVerb(verb).filter((synset) => allowsObject(synset, verb, hasObject(sense)));
  if (synsetsOfVerb(verb).length === 1) return synsets[0];
  const wanted = stems([definition, sense.meaning.concept, ...ownSentences(sense)].join(" "));
  for (const stem of stems(verb)) wanted.delete(stem);
  const [best, second] = synsets
    .map((synset, rank) => ({ synset, shared: sharedWords(wanted, synset) + (rank ? 0 : FIRST_SENSE) }))
    .sort((a, b) => b.shared - a.shared);
  const isPlain = best && best.shared >= MATCH.least && best.shared - (second?.shared ?? 0) >= MATCH.lead;
  return isPlain ? best.synset : undefined;
}

const found = (origin: string, sentences: string[], verbs: string[], pattern: string): Evidence[] =>
  sentences.flatMap((sentence) => {
    const usage = usageIn(sentence, verbs, pattern);
    return usage ? [{ ...usage, origin }] : [];
  });

/** What rounds off another verb's sentence may not suit this verb, so only examples that need nothing more are taken. */
const areBare = (evidence: Evidence[]): Evidence[] => evidence.filter(({ frame, bareFrame }) => frame === bareFrame);

export const inOwnExamples = (sense: Sense): Evidence[] =>
  found(OWN_EXAMPLE, ownSentences(sense), [verbOf(sense.pattern)], sense.pattern);

/** The examples of the seed's WordNet sense: those with its own verb, and then those with a synonym. */
export function inWordnet(sense: Sense, definition: string): Evidence[] {
  const { examples = [], words = [] } = matchingSynset(sense, definition) ?? {};
  const verb = verbOf(sense.pattern);
  const synonyms = sense.fixed.length ? [] : words.filter((word) => word !== verb && !word.includes(" "));
  const withVerbs = (verbs: string[]): Evidence[] => found("WordNet's example", examples, verbs, sense.pattern);
  return [...withVerbs([verb]), ...areBare(withVerbs(synonyms))];
}

/** The examples of other verbs with the same meaning and the same places, where WordNet has them as synonyms too. */
export function inTwins(lexicon: Lexicon, sense: Sense): Evidence[] {
  const afterVerb = ({ pattern }: Sense): string => pattern.replace(/^\S+| \(.*?\)/g, "");
  const synonyms = synsetsOfVerb(mweOf(sense.pattern))
    .slice(0, COMMON_SENSES)
    .flatMap(({ words }) => words);
  return lexicon
    .expressionsMeaning(sense.meaning.key)
    .filter(({ words, sense: id }) => id !== sense.id && synonyms.includes(words))
    .slice(0, MAX_TWINS)
    .flatMap(({ sense: id }) => lexicon.find(id) ?? [])
    .filter(
      (twin) =>
        !twin.json.PROVENANCE &&
        twin.word !== sense.word &&
        synonyms.includes(twin.word) &&
        afterVerb(twin) === afterVerb(sense),
    )
    .flatMap((twin) => areBare(found(`the example of ${twin.id}`, ownSentences(twin), [twin.word], sense.pattern)));
}

// How well a sense fits a word, beside the word's other senses.
import type { Features, Scorer } from "../learning/scorer.js";
import type { Check, Filler } from "./fillers.js";
import type { Matching } from "./syntax/matching.js";
import type { Listing } from "./vocabulary.js";

export const READING: Scorer = { name: "reading" };
/** The features need no model, so there is one fit. */
export const READING_BASIS = "unencoded";

/** A constraint as it was tried on a word. */
export interface Tried {
  check: Check;
  variable: number;
  role?: string;
  token: number;
  filler: Filler;
}

const DEPTH_SCALE = 5;

const namesFor = (whose: string): Record<Check["result"] | "depth" | "subjectDepth" | "guessed", string> => ({
  met: `${whose} met`,
  near: `${whose} near`,
  open: `${whose} open`,
  broken: `${whose} broken`,
  guessed: `${whose} broken by a guess`,
  depth: `${whose} depth`,
  subjectDepth: `${whose} depth of subject`,
});
const [OWN, INHERITED] = [namesFor("own"), namesFor("inherited")];

function addTo(features: Features, name: string, amount = 1): void {
  if (amount) features[name] = (features[name] ?? 0) + amount;
}

function addConstraint(features: Features, { check, filler }: Tried, isSubject: boolean): void {
  const { result, isOwn, depth, isTypical } = check;
  const names = isOwn ? OWN : INHERITED;
  if (result === "met") {
    addTo(features, isSubject ? names.subjectDepth : names.depth, depth / DEPTH_SCALE);
    addTo(features, "typical filler", Number(isTypical));
  }
  if (isOwn || result !== "open")
    addTo(features, result === "broken" && filler.isGuess ? names.guessed : names[result]);
}

export function featuresOf(listing: Listing, matching: Matching, tried: Tried[], fillers: Filler[]): Features {
  const { sentence, words, bindings, notes, around } = matching;
  const features: Features = {};
  for (const note of notes) addTo(features, note);
  addTo(features, "fixed words", words.length);
  addTo(features, "fixed content words", words.filter((at) => sentence.stems()[at]).length);
  addTo(features, "places", bindings.length - words.length);
  addTo(features, "synonym", Number(listing.isSynonym));
  for (const stem of listing.stems()) {
    const at = sentence.stems().indexOf(stem);
    const isElsewhere = at >= 0 && (at < around.first || at > around.last) && !words.includes(at);
    addTo(features, "words of the definition", Number(isElsewhere));
    addTo(features, "kinds of the definition", Number(fillers.some(({ kin }) => kin?.stems.has(stem))));
  }
  for (const one of tried) addConstraint(features, one, one.variable === listing.sense.subject?.variable);
  return features;
}

export const withoutDefinition = (features: Features): Features =>
  Object.fromEntries(Object.entries(features).filter(([name]) => !name.endsWith("of the definition")));

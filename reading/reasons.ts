// Why a sense lost, in words.
import { unique } from "../common/collections.js";
import type { Weights } from "../models/scorer.js";
import type { Check } from "./fillers.js";
import type { Tried } from "./ranking.js";
import { type Attempt, ruledOutBy } from "./reader.js";
import type { Sentence } from "./sentence.js";

/** By the start of a feature's name. Each ends a sentence that starts with "It". */
const SHORTFALLS: [feature: string, reason: string][] = [
  ["fixed", "accounts for fewer of the sentence's words"],
  ["places", "binds fewer of the sentence's phrases"],
  ["spare link", "has no place for the preposition that follows"],
  ["spare later link", "has no place for a later preposition"],
  ["spare", "leaves a phrase without a place"],
  ["doubtful link", "needs a word that seems to belong elsewhere"],
  ["loose form", "expects another form of complement"],
  ["unseen object", "needs an object that is not in sight"],
  ["optional part", "has only as an option what the winner requires"],
  ["one of several", "allows other words too, where the winner asks for these"],
  ["synonym", "has the word only as a synonym"],
  ["words of", "has a definition that shares fewer words with the sentence"],
  ["kinds of", "has a definition that does not mention such things"],
  ["", "has constraints that say less for these words"],
];

export const constraintInWords = ({ allowed, excluded }: Pick<Check, "allowed" | "excluded">): string =>
  [allowed.join(" or "), excluded.length ? `not ${excluded.join(" or ")}` : ""].filter(Boolean).join(", ");

export function brokenInWords(sentence: Sentence, tried: Tried): string {
  const [word, concepts] = [sentence.written(tried.token), tried.filler.concepts.slice(0, 3).join(" or ")];
  if (tried.variable === 0) return `means ${concepts}, where ${constraintInWords(tried.check)} is wanted`;
  return `wants ${constraintInWords(tried.check)} as ${tried.role ?? `$VAR${tried.variable}`}, and “${word}” is ${concepts}`;
}

function shortfall(sentence: Sentence, attempt: Attempt, winner: Attempt, weights: Weights): string {
  const loss = (name: string): number =>
    ((winner.features[name] ?? 0) - (attempt.features[name] ?? 0)) * (weights[name] ?? 0);
  const [worst = ""] = unique([winner, attempt].flatMap(({ features }) => Object.keys(features))).sort(
    (a, b) => loss(b) - loss(a),
  );
  if (loss(worst) <= 0) return `fits as well, but ${winner.sense.id} comes first`;
  const broken = attempt.tried.find(({ check: { result } }) => result === "broken" || result === "near");
  if (broken && /^(own|inherited)/.test(worst)) return brokenInWords(sentence, broken);
  return SHORTFALLS.find(([feature]) => worst.startsWith(feature))?.[1] ?? "";
}

export function reasonFor(sentence: Sentence, attempt: Attempt, winner: Attempt | undefined, weights: Weights): string {
  const broken = ruledOutBy(attempt);
  const reason =
    attempt.misfit ??
    (broken ? brokenInWords(sentence, broken) : winner && shortfall(sentence, attempt, winner, weights));
  return `It ${reason}.`;
}

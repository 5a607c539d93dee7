// What goes with a word in the corpus, and whether the lexicon has it.
import type { Collocation, CollocationOptions, Collocations } from "../corpus/collocations.js";
import { isListed } from "../english/listed-senses.js";
import type { Lexicon } from "../lexicon/store/lexicon.js";
import { sensesNamed, standingOf } from "../lexicon/store/look-up.js";
import type { Stores } from "./job.js";

export interface Discovered extends Collocation {
  senses: string[];
  /** The senses that wait for review. */
  pending: string[];
  /** What those senses are of, where the preposition is no part of it: "take place" for "take place on". */
  knownAs?: string;
}

/** The expression without a preposition that is free to go. "take the place of" is an idiom of its own. */
function withoutPreposition({ expression, kind, category }: Collocation, word: string): string | undefined {
  const shorter = expression.replace(/ \S+$/, "");
  if (category !== "V") return kind === "preposition" && shorter === word ? word : undefined;
  return kind === "noun and preposition" && !expression.endsWith(" of") && !isListed(expression) ? shorter : undefined;
}

function withSenses(lexicon: Lexicon, collocation: Collocation, word: string): Discovered {
  const own = sensesNamed(lexicon, collocation.expression, collocation.category);
  const shorter = own.length ? undefined : withoutPreposition(collocation, word);
  const found = shorter ? sensesNamed(lexicon, shorter, collocation.category) : own;
  const { held, pending } = standingOf(found);
  const [senses, waiting] = [held.map(({ id }) => id), pending.map(({ id }) => id)];
  return { ...collocation, senses, pending: waiting, knownAs: found.length ? shorter : undefined };
}

export async function discover(
  { corpus, lexicon }: Stores,
  typed: string,
  options: CollocationOptions = {},
): Promise<Omit<Collocations, "collocations"> & { collocations: Discovered[] }> {
  const found = await corpus.call("collocations", typed, options);
  return { ...found, collocations: found.collocations.map((one) => withSenses(lexicon, one, found.word)) };
}

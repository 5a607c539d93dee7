// A search as a person makes it, with what the lexicon has for it.
import type { SearchOptions, SearchResult } from "../corpus/search.js";
import { listedCategory } from "../english/typed.js";
import { lookUp, type Standing, standingOf } from "../lexicon/store/look-up.js";
import type { Stores } from "./job.js";

/** Where no category is given, a word that the corpus never has as a verb is looked for as a noun or an adjective. */
export async function findHits({ corpus }: Stores, typed: string, options: SearchOptions): Promise<SearchResult> {
  const result = await corpus.call("search", typed, options);
  const mayBeOther = !options.category && result.category === "V" && result.total === 0;
  const category = mayBeOther ? listedCategory(typed.trim().toLowerCase()) : undefined;
  const other = category && (await corpus.call("search", typed, { ...options, category }));
  return other?.total ? other : result;
}

export const standingFor = ({ lexicon }: Stores, { pattern, category }: SearchResult): Standing =>
  standingOf(lookUp(lexicon, pattern, category));

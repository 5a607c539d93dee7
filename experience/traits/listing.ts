// The traits that say how the dictionaries list an entry, and what proposed it.
import { marked } from "./register.js";
import type { Facts, Trait } from "./trait.js";

const MANY_SENSES = 4;

const onlyFrom =
  (source: string) =>
  ({ sources }: Facts): boolean =>
    sources.length === 1 && sources[0] === source;

export const LISTING_TRAITS: Record<string, Trait> = {
  rare: {
    says: "are rare or have a rare word",
    cue: /\brare\b|uncommon|obscure|unusual|infrequent|low[- ]frequency|(hardly|rarely|seldom) (ever )?(used|heard)/,
    holds: (facts) => facts.isRare || marked("rare", "archaic", "dated", "literary")(facts),
  },
  ambiguous: {
    says: "have many other senses",
    cue: /ambiguous|polysem\w+|overloaded|many (other )?(senses|meanings|readings)|usually means|(usual|main|common|first) (sense|meaning|reading)/,
    holds: ({ senses }) => senses >= MANY_SENSES,
  },
  unlisted: {
    says: "no dictionary has a sense for",
    cue: /unlisted/,
    holds: ({ isListed }) => !isListed,
  },
  "in WordNet": { says: "WordNet lists", cue: /wordnet/, only: "V", holds: ({ isInWordnet }) => isInWordnet },
  "not in WordNet": {
    says: "WordNet lacks",
    only: "V",
    holds: ({ isInWordnet }) => !isInWordnet,
  },
  "only from the model": {
    says: "only the model proposed",
    cue: /(from|by) the model|model's/,
    holds: onlyFrom("model"),
  },
  "only from the corpus": { says: "only the corpus proposed", cue: /(from|by) the corpus/, holds: onlyFrom("corpus") },
};

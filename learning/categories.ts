import type { Category } from "../english/pattern.js";

interface Differences {
  /** The name of its ranker. All but verbs share their features and their weights. */
  ranker: "expression" | "word";
  /** What is sought for an unknown word. */
  goal: "verb" | "noun" | "adjective";
  /** The room that the embedded model gets for proposals. Its later ones are seldom right. */
  proposalTokens: number;
  /** The most proposals to take from WordNet. */
  fromWordnet: number;
}

export const BY_CATEGORY: Record<Category, Differences> = {
  V: { ranker: "expression", goal: "verb", proposalTokens: 20, fromWordnet: 8 },
  N: { ranker: "word", goal: "noun", proposalTokens: 8, fromWordnet: 14 },
  ADJ: { ranker: "word", goal: "adjective", proposalTokens: 8, fromWordnet: 20 },
  ADV: { ranker: "word", goal: "adjective", proposalTokens: 8, fromWordnet: 14 },
};

/** A template cannot compare, so it is told the category by flags. */
export const categoryFlags = (category: Category): Record<Category, boolean> => ({
  V: category === "V",
  N: category === "N",
  ADJ: category === "ADJ",
  ADV: category === "ADV",
});

import type { Features } from "../../models/scorer.js";
import type { Derivation } from "../types.js";
import type { Known, WordSense } from "./inquiry.js";
import type { Ranked } from "./rank.js";

/** A meaning that an unknown word may have, however it is derived. All are weighed against each other at the end. */
export interface Choice extends Ranked {
  /** Each kind has weights of its own. A "modifier" is an adjective or an adverb. */
  kind: "noun" | "verb" | "modifier" | "new concept" | "new event" | "composed";
  derivation: Derivation;
  /** The dictionary's sense of the word that it stands for. Its definition and its parent come from this one. */
  reading?: WordSense;
  /** The concept that it rests on: its own, its parent, or the one that fills its shape. */
  concept: string;
  /** What the encoder reads of it. */
  described: string;
}

/** Whether the lexicon or the ontology has such a meaning already. */
export const isShared = (kind: Choice["kind"]): boolean => kind === "noun" || kind === "verb" || kind === "modifier";

/** A part of the ontology suits a reading if this share of its nouns is in the reading's field. */
export const IN_FIELD = 0.25;
const MAX_READINGS = 3;
const LEAST_CHANCE = 0.12;
/** The log-odds of a meaning that the earlier ranking put very low, or did not find. */
const UNRANKED = -6;

/** The senses that are followed up one by one. A word that WordNet and the glossary lack has one reading, without a sense. */
export function readingsOf({ senses }: Known): (WordSense | undefined)[] {
  const listed = senses.filter(({ synset, entry }) => synset || entry);
  if (listed.length === 0) return [undefined];
  return listed.filter(({ chance }, at) => at === 0 || chance >= LEAST_CHANCE).slice(0, MAX_READINGS);
}

/** What the ranking within one kind said. */
export const earlier = (odds = UNRANKED): Features => ({ "earlier odds": Math.max(UNRANKED, odds) });

export const earlierOdds = ({ features }: Choice): number => features["earlier odds"] ?? UNRANKED;

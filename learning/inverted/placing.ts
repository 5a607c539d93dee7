// A model behind an endpoint is shown the part of the ontology around its entry for a noun or a verb, and says where that belongs.
import { groupBy, unique, uniqueBy } from "../../common/collections.js";
import type { GlossaryEntry } from "../../english/glossary.js";
import { asConceptName } from "../../lexicon/derive.js";
import type { Reply } from "../../models/model.js";
import { definePrompt } from "../../models/prompt.js";
import { askAndRead } from "../../models/read.js";
import type { Library, Seed, Tools } from "../types.js";
import type { Choice } from "./choice.js";
import type { Known } from "./inquiry.js";
import { underParent } from "./new-concept.js";
import { sentencesShown } from "./questions.js";
import { fromConcept } from "./shared.js";

const PLACE = definePrompt<{ word: string; gloss: string; sentences: string[]; outline: string }>(
  "learning/prompts/place",
);

/** So many concepts are shown from the ranking so far, for the definition, and for each word of the entry. */
const SHOWN = { ranked: 8, forGloss: 8, forWord: 4 };
const DEFINITION_WORDS = 16;
const NAME_WORDS = 8;
const MAX_TOKENS = 30;

export const PLACED = "the model placed it there";

/** Some concepts with all that lie above them, each as a noun seed. */
async function withAncestors(concepts: string[], library: Library): Promise<Seed[]> {
  const seeds = new Map<string, Seed>();
  for (let next = unique(concepts); next.length > 0; ) {
    const found = await library.nounsFor(next);
    for (const seed of found) seeds.set(seed.concept, seed);
    next = unique(found.flatMap(({ parents }) => parents.slice(0, 1))).filter((parent) => !seeds.has(parent));
  }
  return [...seeds.values()];
}

/** The concepts that an entry's words and the best meanings so far lead to. A verb's are events. */
async function conceptsAround(entry: GlossaryEntry, ranked: Choice[], library: Library): Promise<Seed[]> {
  const { word, gloss, synonyms, wider, category } = entry;
  const matches = await Promise.all([
    library.searchConcepts(gloss, SHOWN.forGloss),
    ...[word, ...synonyms, ...wider].map((words) => library.searchConcepts(words, SHOWN.forWord)),
  ]);
  const best = uniqueBy(ranked, ({ concept }) => concept).slice(0, SHOWN.ranked);
  const concepts = [...best, ...matches.flat()].map(({ concept }) => concept);
  const above = await library.namesAbove(concepts);
  const suits = (names: string[] = []): boolean =>
    category === "V" ? names.includes("event") : !names.includes("property");
  return withAncestors(
    concepts.filter((_, at) => suits(above[at])),
    library,
  );
}

/** A line a concept, indented under its first parent. */
export function outlineOf(seeds: Pick<Seed, "concept" | "parents" | "conceptDefinition">[]): string {
  const isShown = (name?: string): boolean => seeds.some(({ concept }) => concept === name);
  const byName = seeds.toSorted((a, b) => a.concept.localeCompare(b.concept));
  const byParent = groupBy(byName, ({ parents: [first] }) => (isShown(first) ? first : undefined));
  const linesUnder = (parent: string | undefined, indent: string): string[] =>
    (byParent.get(parent) ?? []).flatMap(({ concept, conceptDefinition = "" }) => {
      const brief = conceptDefinition.split(/\s+/).slice(0, DEFINITION_WORDS).join(" ");
      return [`${indent}${concept}${brief && `: ${brief}`}`, ...linesUnder(concept, `${indent} `)];
    });
  return linesUnder(undefined, "").join("\n");
}

export interface Place {
  concept: string;
  isKind: boolean;
}

/** Null for "none", and undefined for a reply that names none of `concepts`. */
export function readPlace({ text }: Pick<Reply, "text">, concepts: string[]): Place | null | undefined {
  const [, how = "", rest = ""] = /\b(same as|kind of)\W+(.+)/i.exec(text) ?? [];
  // The name may be written in words, and a reason may follow it.
  const words = rest.split(" ", NAME_WORDS);
  const openings = words.map((_, at) =>
    words
      .slice(0, words.length - at)
      .join(" ")
      .replace(/\W+$/, ""),
  );
  const concept = openings.map(asConceptName).find((name) => concepts.includes(name));
  if (concept) return { concept, isKind: /kind/i.test(how) };
  return /^\W*none\b/i.test(text) ? null : undefined;
}

/** The meaning that the model gives the word among the ontology's concepts. `ranked` are the meanings found without that. */
export async function placedChoices(known: Known, ranked: Choice[], tools: Tools): Promise<Choice[]> {
  const { ask, judge, library } = tools;
  const { word, category, senses } = known;
  const reading = senses.find(({ entry }) => entry?.isByModel);
  if (!ask || judge.embedded || !reading?.entry || (category !== "N" && category !== "V")) return [];
  const seeds = await conceptsAround(reading.entry, ranked, library);
  if (seeds.length === 0) return [];

  const sentences = sentencesShown(known, judge);
  const messages = PLACE.render({ word, gloss: reading.gloss, sentences, outline: outlineOf(seeds) });
  const request = { step: "propose" as const, prompt: PLACE.name, messages, maxTokens: MAX_TOKENS, temperature: 0 };
  const concepts = seeds.map(({ concept }) => concept);
  const { value: place } = await askAndRead(ask, request, (reply) => readPlace(reply, concepts));
  const seed = seeds.find(({ concept }) => concept === place?.concept);
  if (!place || !seed) return [];

  const choice = place.isKind
    ? await underParent(known, reading, { seed, sources: [], features: {} }, library)
    : await fromConcept(known, { concept: seed.concept, seed, ties: {} }, library);
  const features = { ...choice?.features, "glossary: names it": 1, [PLACED]: 1 };
  return choice ? [{ ...choice, reading, sources: ["model"], features }] : [];
}

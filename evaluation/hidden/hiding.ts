// A library from which a word is gone.
import { remembered } from "../../common/collections.js";
import { allForms } from "../../english/inflect.js";
import { pluralOf } from "../../english/nouns.js";
import type { Category } from "../../english/pattern.js";
import { NO_OFFER } from "../../experience/select.js";
import { hintOf } from "../../learning/seeds/hint.js";
import type { Library, Seed, Tools } from "../../learning/types.js";
import { spelled } from "../../lexicon/lab-sense.js";
import { type Performer, toolsFor } from "../../runs/job.js";
import type { Case } from "./cases.js";

const BLANK = "something";

const squeezed = (words: string): string => words.toLowerCase().replace(/[^\p{L}\d]/gu, "");

/** Finds any form of some words, with their parts joined in any way. */
function tracesOf({ word, others = [], category }: Case): RegExp {
  const forms = [word, ...others].flatMap((one) =>
    category !== "V" ? [one, one.replace(/\S+$/, (last) => pluralOf(last))] : allForms(one),
  );
  const patterns = forms.map((form) => form.split(/[^\p{L}\d]+/u).join("[^\\p{L}\\d]?"));
  return new RegExp(`(?<![\\p{L}\\d])(${patterns.join("|")})(?![\\p{L}\\d])`, "giu");
}

/** What the lexicon says of another word, without the hidden one. A concept that is named after it loses that name. */
function withoutTraces(seed: Seed, hidden: Case, traces: RegExp): Seed {
  const blanked = (text: string): string => text.replace(traces, BLANK);
  const isFree = (text: string): boolean => blanked(text) === text;
  const isAnswer = ["nouns", "verbs"].includes(hidden.hidden) && hidden.answers.includes(seed.concept);
  const cleared = {
    ...seed,
    concept: isAnswer && !isFree(seed.concept) ? `${blanked(seed.concept).toUpperCase()}-HIDDEN` : seed.concept,
    word: blanked(seed.word),
    definition: blanked(seed.definition),
    conceptDefinition: blanked(seed.conceptDefinition ?? ""),
    example: blanked(seed.example),
    sentences: seed.sentences.map(blanked),
    synonyms: seed.synonyms.filter(isFree),
    children: seed.children.filter((child) => child !== hidden.concept && isFree(child)),
  };
  return { ...cleared, hint: blanked(hintOf(cleared)) };
}

const lookedUp = new WeakMap<Library["seedsOf"], Map<string, Promise<Seed[][]>>>();

/** The lexicon stands still during a measure, and the same words are looked up for many hidden ones. */
async function once({ seedsOf }: Library, words: string, category: Category): Promise<Seed[]> {
  const known = lookedUp.get(seedsOf) ?? new Map();
  lookedUp.set(seedsOf, known);
  return (await remembered(known, `${category} ${words}`, () => seedsOf([words], category)))[0] ?? [];
}

export function hiding(hidden: Case, library: Library): Library {
  const words = [hidden.word, ...(hidden.others ?? [])].map(squeezed);
  const isHidden = (some: string): boolean => words.includes(squeezed(some));
  const traces = tracesOf(hidden);
  const isLeft = ({ concept }: Pick<Seed, "concept">): boolean =>
    hidden.hidden !== "concepts" || concept !== hidden.concept;
  const cleared = (seeds: Seed[]): Seed[] =>
    seeds.filter(isLeft).map((seed) => ({ ...withoutTraces(seed, hidden, traces), settled: {} }));
  const others = (seeds: Seed[]): Seed[] => cleared(seeds.filter(({ sense }) => !isHidden(spelled(sense.WORD))));
  return {
    ...library,
    seedsOf: (some, category) =>
      Promise.all(some.map(async (one) => (isHidden(one) ? [] : others(await once(library, one, category))))),
    seedsDefinedBy: async (some, category) =>
      (await library.seedsDefinedBy(some, category)).map((seeds, at) =>
        isHidden(some[at] ?? "") ? [] : others(seeds),
      ),
    modelsFor: async (some, category) =>
      (await library.modelsFor(some, category)).map((seeds, at) => (isHidden(some[at] ?? "") ? [] : others(seeds))),
    namesAbove: async (concepts) =>
      (await library.namesAbove(concepts)).map((names) => names.filter((name) => name.search(traces) < 0)),
    compoundsOf: async (head) => others(await library.compoundsOf(head)),
    kinOf: async (text, by, category) => {
      const kin = await library.kinOf(by === "definition" ? text.replace(traces, "") : text, by, category);
      return kin.flatMap(({ seed, likeness }) => others([seed]).map((other) => ({ seed: other, likeness })));
    },
    conceptsLike: (text) => library.conceptsLike(text.replace(traces, "")),
    searchConcepts: async (text, limit) =>
      (await library.searchConcepts(text.replace(traces, ""), limit)).filter(
        (match) => isLeft(match) && match.concept.search(traces) < 0,
      ),
    // These go by the word's own spelling, which a concept's name may share.
    analogies: async (word, category) =>
      (await library.analogies(word, category)).filter(({ name }) => name.search(traces) < 0),
    settledFor: async (senses) => senses.map(() => ({})),
    kinds: async () => (await library.kinds()).filter(({ word }) => !isHidden(word)),
    nounsFor: async (concepts) => cleared(await library.nounsFor(concepts)),
  };
}

export async function toolsHiding(hidden: Case, performer: Performer): Promise<Tools> {
  return {
    ...(await toolsFor(performer, `eval ${hidden.word}`, NO_OFFER)),
    library: hiding(hidden, performer.library),
  };
}

import PQueue from "p-queue";
import { uniqueBy } from "../common/collections.js";
import { UserError } from "../common/errors.js";
import type { Corpus } from "../corpus/corpus.js";
import { selectTasks } from "../experience/select.js";
import { precedentsFor } from "../experience/sources.js";
import { merge } from "../experience/transfer.js";
import { type Experience, type Memory, NO_EXPERIENCE } from "../experience/types.js";
import { type Inquiry, invert } from "../learning/invert.js";
import { type Given, learn } from "../learning/learn.js";
import { prepareSeed } from "../learning/prepare.js";
import type { Library, Method, Seed, Tools } from "../learning/types.js";
import { frameOf } from "../lexicon/frame.js";
import type { Lexicon } from "../lexicon/lexicon.js";
import { isPlainMeaning } from "../lexicon/meaning.js";
import type { Sense } from "../lexicon/sense.js";
import type { Document } from "../storage/document.js";
import type { Client, Models } from "./client.js";
import type { Result } from "./save.js";
import type { RunSettings, Settings } from "./settings.js";
import type { Task } from "./store.js";

/** What runs need of a workspace. */
export interface Stores {
  readonly lexicon: Lexicon;
  readonly corpus: Corpus;
  readonly memory: Document<Memory>;
  readonly settings: Document<Settings>;
  /** `download` is set while a model is being fetched. */
  readonly environment: { readonly download?: object };
  /** Undefined for the model "none". */
  models(settings: RunSettings): Models | undefined;
}

/** A task made ready, as plain JSON that can travel to another machine. */
export type Job = { name: string; method: Method; experience: Experience } & (
  | { seed: Seed; given?: Given }
  | { inquiry: Inquiry }
);

export function libraryOf({ lexicon, corpus }: Stores): Library {
  const namedBy = (words: string): Sense[] =>
    lexicon
      .ofConcept(words.toUpperCase().replaceAll(" ", "-"))
      .filter((sense) => frameOf(sense) && isPlainMeaning(sense))
      .slice(0, 2);
  const asSeeds = (senses: Sense[]): Seed[] =>
    uniqueBy(senses, ({ SENSE }) => SENSE)
      .filter((sense) => frameOf(sense) && !sense.LEARNED)
      .map((sense) => prepareSeed(lexicon, sense))
      .filter(({ ready }) => ready);
  // A run keeps to one corpus thread, which leaves the other to the engineer.
  const inTurn = new PQueue({ concurrency: 1 });
  return {
    sample: (pattern, count, near) => inTurn.add(() => corpus.call("sample", pattern, count, near)),
    separation: (pattern) => inTurn.add(() => corpus.call("separation", pattern)),
    collocates: (verb) => inTurn.add(() => corpus.call("collocates", verb)),
    seedsOf: async (words) => words.map((it) => asSeeds([...lexicon.ofExpression(it), ...namedBy(it)])),
    seedsDefinedBy: async (verbs) => verbs.map((verb) => asSeeds(lexicon.definedBy(verb))),
  };
}

export function experienceFor(memory: Memory, settings: RunSettings, lexicon?: Lexicon, seed?: Seed): Experience {
  if (!settings.experience || settings.strategy === "paper") return NO_EXPERIENCE;
  return {
    lessons: merge(selectTasks(memory.tasks, seed?.region)),
    precedents: lexicon && seed ? precedentsFor(lexicon.db, seed.concept) : [],
  };
}

export function readySeed(lexicon: Lexicon, id: string): Seed {
  const seed = prepareSeed(lexicon, lexicon.get(id));
  if (!seed.ready) throw new UserError(`${seed.id} is not ready as a seed. ${seed.reason}`);
  return seed;
}

export function jobOf(lexicon: Lexicon, memory: Memory, settings: RunSettings, { name, request }: Task): Job {
  const method = { path: settings.path, strategy: settings.strategy, find: settings.find };
  if ("word" in request) return { name, method, experience: experienceFor(memory, settings), inquiry: request };
  const seed = readySeed(lexicon, request.seed);
  const given = request.expression ? { only: request.expression, attested: request.attested } : undefined;
  return { name, method, experience: experienceFor(memory, settings, lexicon, seed), seed, given };
}

export interface Performer {
  models?: Models;
  client?: Client;
  library: Library;
}

export const toolsOf = (
  { models, client, library }: Performer,
  task: string,
  experience: Experience,
  order = 0,
): Tools => ({
  ask: client?.askFor(task, order),
  validator: models?.validate.name ?? "none",
  library,
  experience,
});

export async function perform(job: Job, performer: Performer, order = 0): Promise<Result> {
  const started = performance.now();
  const tools = toolsOf(performer, job.name, job.experience, order);
  const outcome =
    "seed" in job ? await learn(job.seed, job.method, tools, job.given) : await invert(job.inquiry, tools);
  return { outcome, model: tools.validator, ms: Math.round(performance.now() - started) };
}

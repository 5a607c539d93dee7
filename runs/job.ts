import { UserError } from "../common/errors.js";
import type { Corpus } from "../corpus/corpus.js";
import { listedPrecedents, precedentsFor, precedentsOfWord } from "../experience/precedents.js";
import { NO_OFFER, type Offer, offerOf, selectExperience } from "../experience/select.js";
import { learnedIn, storedStyle } from "../experience/style.js";
import type { Experience, Memory } from "../experience/types.js";
import { invert } from "../learning/invert.js";
import type { Inquiry } from "../learning/inverted/inquiry.js";
import { learn } from "../learning/learn.js";
import { prepareSeed } from "../learning/seeds/prepare.js";
import type { Given, Judge, Method, Seed, Tools } from "../learning/types.js";
import type { Lexicon } from "../lexicon/store/lexicon.js";
import type { Cloze } from "../models/cloze.js";
import { EmbeddedModel } from "../models/embedded.js";
import type { Likeness } from "../models/likeness.js";
import type { Model } from "../models/model.js";
import type { Document } from "../storage/document.js";
import type { Client, Models } from "./client.js";
import type { Fits } from "./fits.js";
import type { Result } from "./save.js";
import type { RunSettings, Settings } from "./settings.js";
import type { Task } from "./store.js";
import { libraryForTask, type SharedLibrary } from "./task-library.js";

/** What runs need of a workspace. */
export interface Stores {
  readonly lexicon: Lexicon;
  readonly corpus: Corpus;
  readonly likeness: Likeness;
  readonly cloze?: Cloze;
  readonly memory: Document<Memory>;
  readonly fits: Document<Fits>;
  readonly settings: Document<Settings>;
  /** `download` is set while a model is being fetched. */
  readonly environment: { readonly download?: object };
  /** Undefined for the model "none". */
  models(settings: RunSettings): Models | undefined;
}

/** A task made ready, as plain JSON that can travel to another machine. */
export type Job = { name: string; method: Method; offer: Offer } & (
  | { seed: Seed; given?: Given }
  | { inquiry: Inquiry }
);

/** The stored lessons and, with a lexicon, what its decisions teach and the precedents for a seed or an unknown word. */
export function offerFor(memory: Memory, settings: RunSettings, lexicon?: Lexicon, about?: Seed | Inquiry): Offer {
  if (!settings.experience || settings.strategy === "paper") return NO_OFFER;
  if (!lexicon || !about) return offerOf(memory, storedStyle(memory));
  const { db } = lexicon;
  const offer = offerOf(memory, learnedIn(db, memory));
  if (!("concept" in about)) return { ...offer, precedents: precedentsOfWord(db, about.word, about.category) };
  const precedents = precedentsFor(db, about.concept, about.region, about.category);
  return { ...offer, region: about.region, precedents, listed: listedPrecedents(about) };
}

export function readySeed(lexicon: Lexicon, id: string): Seed {
  const seed = prepareSeed(lexicon, lexicon.get(id));
  if (!seed.ready) throw new UserError(`${seed.id} is not ready as a seed. ${seed.reason}`);
  return seed;
}

export function jobOf(lexicon: Lexicon, memory: Memory, settings: RunSettings, { name, request }: Task): Job {
  const method = { path: settings.path, strategy: settings.strategy, find: settings.find };
  if ("word" in request) return { name, method, offer: offerFor(memory, settings, lexicon, request), inquiry: request };
  const seed = readySeed(lexicon, request.seed);
  const given = request.expression ? { only: request.expression, attested: request.attested } : undefined;
  return { name, method, offer: offerFor(memory, settings, lexicon, seed), seed, given };
}

export interface Performer {
  models?: Models;
  client?: Client;
  library: SharedLibrary;
}

const judgeOf = (model: Model | undefined): Judge => ({
  name: model?.name ?? "none",
  embedded: model instanceof EmbeddedModel,
  identity: async () => (model instanceof EmbeddedModel ? model.fingerprint() : (model?.identity ?? "none")),
});

export const toolsOf = (
  { models, client, library }: Performer,
  task: string,
  experience: Experience,
  order = 0,
): Tools => ({
  ask: client?.askFor(task, order),
  judge: judgeOf(models?.validate),
  library,
  experience,
});

/** The tools for one task, with the experience that suits its seed. */
export async function toolsFor(
  performer: Performer,
  task: string,
  offer: Offer,
  seed?: Seed,
  order = 0,
): Promise<Tools> {
  const defined = seed && { verb: seed.word, definition: seed.definition, sentences: seed.sentences };
  const { embedded } = judgeOf(performer.models?.validate);
  return toolsOf(performer, task, await selectExperience(offer, performer.library.compare, defined, embedded), order);
}

export async function perform(job: Job, performer: Performer, order = 0): Promise<Result> {
  const started = performance.now();
  const notices = new Set<string>();
  const library = libraryForTask(performer.library, notices);
  const tools = await toolsFor(
    { ...performer, library },
    job.name,
    job.offer,
    "seed" in job ? job.seed : undefined,
    order,
  );
  const outcome = await ("seed" in job
    ? learn(job.seed, job.method, tools, job.given)
    : invert(job.inquiry, tools, { narrower: job.method.find === "narrower" }));
  return { outcome, notices: [...notices], model: tools.judge.name, ms: Math.round(performance.now() - started) };
}

import { uniqueBy } from "../common/collections.js";
import type { Attestation } from "../corpus/types.js";
import { wordsOf } from "../english/pattern.js";
import type { Ask } from "../models/read.js";
import { attest } from "./attest.js";
import { bestFirst, candidateOf, concluded, ended, finished, lacksPlace } from "./candidate.js";
import { fitsEntry } from "./fit.js";
import { illustrate, illustrateInChain } from "./illustrate.js";
import { normalize, objection, placeObject, propose } from "./propose.js";
import type { Candidate, Method, Outcome, Proposal, Seed, Tools, Verdict } from "./types.js";
import { isInvented, judgeInChain, judgeSentence, type Screening, screen } from "./validate.js";

export interface Given {
  /** The engineer's own expression, validated in place of any proposals. */
  only?: string;
  attested?: Omit<Attestation, "spans">;
  /** Expressions without a source, which go the same way as the proposals. */
  beside?: string[];
}

interface Work {
  seed: Seed;
  method: Method;
  tools: Tools;
  given: Given;
}

/** The most candidates of a seed that get sentences, and so the most that can be accepted. */
const MAX_VALIDATED = 8;
const MAX_PLACED = 3;

const isOpen = ({ status }: Candidate): boolean => status === "not-validated";
const unjudged = (sentences: Attestation[]): Verdict[] =>
  sentences.map((sentence) => ({ ...sentence, same: null, score: null, lessons: [] }));

function withoutSentences(candidate: Candidate, path: Method["path"], readable: boolean): Candidate {
  if (path === "corpus") return ended(candidate, "unattested", "The corpus has no sentence that fits it.");
  return readable
    ? ended(candidate, "turned-down", "The model wrote no usable sentence with it.")
    : ended(candidate, "unreadable", "The model's sentences could not be read.");
}

/** Sorts out what needs no validation: duplicates, rejected pairs, non-expressions, and patterns with no place for X. */
async function sift({ seed, method, tools }: Work, proposals: Proposal[]): Promise<Candidate[]> {
  const candidates: Candidate[] = [];
  let placed = 0;
  for (const proposal of proposals) {
    const doubted =
      (method.strategy === "stepwise" || !tools.ask) &&
      !proposal.sources.includes("engineer") &&
      objection(seed, proposal.pattern, proposals);
    let candidate = candidateOf(seed, proposal);
    if (!doubted && tools.ask && lacksPlace(seed, candidate) && placed++ < MAX_PLACED)
      candidate = candidateOf(seed, {
        ...proposal,
        pattern: (await placeObject(seed, proposal.pattern, tools.ask)) ?? proposal.pattern,
      });
    const unsettled = isOpen(candidate) || lacksPlace(seed, candidate);
    candidates.push(doubted && unsettled ? ended(candidate, "turned-down", doubted) : candidate);
  }
  return uniqueBy(candidates, ({ pattern }) => wordsOf(pattern));
}

/** Judges a sentence at a time, and stops at the first that has the seed's meaning. */
async function validateStepwise(
  { seed, method, tools, given }: Work,
  candidate: Candidate,
  screening: Screening,
): Promise<Candidate> {
  const { pattern, mwe } = candidate;
  const sentences =
    method.path === "corpus"
      ? await attest(seed, pattern, tools.library, given.attested)
      : illustrate(seed, pattern, tools.ask as Ask);
  const lessons = tools.experience.lessons.map(({ id }) => id);
  const verdicts: Verdict[] = [];
  let readable = true;
  for await (const next of sentences) {
    if (next && next.sentence !== given.attested?.sentence && !fitsEntry(seed, pattern, next)) continue;
    if (next) verdicts.push({ ...next, ...(await judgeSentence(seed, mwe, next.sentence, screening, tools)), lessons });
    else readable = false;
    if (verdicts.at(-1)?.same) break;
  }
  return verdicts.length
    ? concluded(candidate, verdicts, screening.plausibility)
    : withoutSentences(candidate, method.path, readable);
}

async function stepwise(work: Work, candidates: Candidate[]): Promise<Candidate[]> {
  const screenings = await Promise.all(candidates.map(({ mwe }) => screen(work.seed, mwe, work.tools)));
  const odds = (screening: (typeof screenings)[number]): number => ("odds" in screening ? screening.odds : -Infinity);
  const likeliest = screenings.toSorted((a, b) => odds(b) - odds(a)).slice(0, MAX_VALIDATED);
  return Promise.all(
    candidates.map(async (candidate, index) => {
      const screening = screenings[index];
      if ("problem" in screening) return ended(candidate, "unreadable", screening.problem);
      const scored = { ...candidate, score: Math.min(0.49, screening.plausibility) };
      if (screening.plausibility < 0.5 && !work.given.only)
        return ended(scored, "turned-down", "The model does not think that it can have this meaning.");
      if (!likeliest.includes(screening))
        return ended(scored, "turned-down", `${MAX_VALIDATED} other candidates were likelier.`);
      if (!work.given.only && (await isInvented(work.seed, candidate.mwe, work.tools)))
        return ended(scored, "turned-down", "Neither WordNet nor the model knows it as an established expression.");
      return validateStepwise(work, candidate, screening);
    }),
  );
}

async function inChain(
  { seed, method, tools, given }: Work,
  candidate: Candidate,
  proposed: string,
): Promise<Candidate> {
  const ask = tools.ask as Ask;
  const sentences =
    method.path === "corpus"
      ? await attest(seed, candidate.pattern, tools.library, given.attested)
      : await illustrateInChain(seed, candidate.pattern, proposed, ask);
  if (!sentences?.length) return withoutSentences(candidate, method.path, !!sentences);
  const judgements = await judgeInChain(
    seed,
    candidate.mwe,
    sentences.map(({ sentence }) => sentence),
    proposed,
    ask,
  );
  return concluded(
    candidate,
    unjudged(sentences).map((verdict, index) => ({ ...verdict, ...judgements[index] })),
  );
}

async function withoutModel({ seed, tools, given }: Work, candidate: Candidate): Promise<Candidate> {
  const verdicts = unjudged(await attest(seed, candidate.pattern, tools.library, given.attested));
  return { ...candidate, verdicts, reason: "Not validated: no model was used." };
}

/** Steps 4 and 5 for one seed: propose, find sentences, validate, clone. It writes nothing. */
export async function learn(seed: Seed, method: Method, tools: Tools, given: Given = {}): Promise<Outcome> {
  const work = { seed, method, tools, given };
  const { proposals, reply } = given.only
    ? { proposals: [{ pattern: normalize(given.only), sources: ["engineer"] } satisfies Proposal], reply: given.only }
    : await propose(seed, method, tools);
  const sifted = await sift(work, [...proposals, ...(given.beside ?? []).map((pattern) => ({ pattern, sources: [] }))]);
  const open = sifted.filter(isOpen);
  const validated =
    tools.ask && method.strategy === "stepwise"
      ? await stepwise(work, open)
      : await Promise.all(
          open.map((candidate) => (tools.ask ? inChain(work, candidate, reply) : withoutModel(work, candidate))),
        );
  const candidates = await Promise.all(
    [...validated, ...sifted.filter((it) => !isOpen(it))].map((it) => finished(it, tools.library)),
  );
  return { seed: seed.id, sentences: seed.sentences, generated: seed.generated, candidates: bestFirst(candidates) };
}

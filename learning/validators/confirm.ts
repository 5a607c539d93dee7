import type { Ask } from "../../models/read.js";
import { ended, isOpen } from "../candidate.js";
import type { Turn } from "../conversation.js";
import { attest } from "../sentences/attest.js";
import { illustrate, inChain, listedExample, type Offered } from "../sentences/illustrate.js";
import { recast } from "../sentences/recast.js";
import type { Candidate, Method, Verdict, Work } from "../types.js";
import { withLastScore } from "./last-score.js";
import { validate } from "./sentence.js";

/** What becomes of a candidate with no sentence, and of one whose sentences all have other meanings. */
const WITHOUT_A_SENTENCE = {
  // A sentence written to order proves little, so its failure leaves the candidate worth a look.
  llm: {
    status: "worth-a-look",
    none: "The model wrote no usable sentence with it.",
    others: "No sentence had the seed's meaning.",
  },
  // An expression has other senses too, so a few hits without the seed's are no evidence against it.
  corpus: {
    status: "unattested",
    none: "The corpus has no sentence that fits it.",
    others: "The likeliest corpus sentences have it in other senses.",
  },
} as const;

async function* sentencesFor(work: Work, candidate: Candidate, ask: Ask, earlier?: Turn[]): AsyncGenerator<Offered> {
  if (work.method.path === "corpus") yield* await attest(work, candidate);
  else if (earlier) yield* inChain(work, candidate, ask, earlier);
  else yield* illustrate(work, candidate, ask);
}

/** With no model, a candidate gets the corpus's likeliest sentences, and as its example the dictionary's or else one of the seed's. */
async function unvalidated(work: Work, candidate: Candidate): Promise<Candidate> {
  const verdicts = (await attest(work, candidate)).map((found) => ({ ...found, same: null, score: null, lessons: [] }));
  const [listed] = await listedExample(work, candidate);
  const example =
    listed ?? (candidate.derivation.kind === "same" ? recast(work.seed, candidate.pattern)[0] : undefined);
  return { ...candidate, verdicts, example: example?.sentence, reason: "Not validated: no model was used." };
}

const UNREADABLE = "The validator's replies could not be read.";

function unconfirmed(tried: Candidate, path: Method["path"]): Candidate {
  const { status, none, others } = WITHOUT_A_SENTENCE[path];
  if (tried.verdicts.length === 0) return ended(tried, status, none);
  const wasRead = tried.verdicts.some(({ same }) => same !== null);
  return wasRead ? ended(tried, status, others) : ended(tried, "unreadable", UNREADABLE);
}

/** A candidate after a verdict on one more sentence. It is still open if that calls for another. */
async function afterVerdict(work: Work, candidate: Candidate, verdict: Verdict): Promise<Candidate> {
  const tried = { ...candidate, verdicts: [...candidate.verdicts, verdict] };
  // The corpus's next sentence is at hand, but a model that cannot be read is not asked to write another.
  if (verdict.same === null) return work.method.path === "llm" ? ended(tried, "unreadable", UNREADABLE) : tried;
  const scored = candidate.verdicts.length === 0 ? await withLastScore(work, tried, verdict) : tried;
  return isOpen(scored) && verdict.same ? ended(scored, "accepted", "") : scored;
}

/** Tries an open candidate in sentences, by the run's path, until one has the seed's meaning. */
export async function confirm(work: Work, candidate: Candidate, earlier?: Turn[]): Promise<Candidate> {
  const { seed, tools, method } = work;
  if (!isOpen(candidate)) return candidate;
  if (!tools.ask) return unvalidated(work, candidate);
  const { pattern, gloss } = candidate;
  let tried: Candidate = { ...candidate, verdicts: [] };
  for await (const offered of sentencesFor(work, candidate, tools.ask, earlier)) {
    if (!offered) return ended(tried, "unreadable", "The model's sentences could not be read.");
    const { turn, ...found } = offered;
    const question = { seed, pattern, gloss, earlier: earlier && turn ? [...earlier, turn] : earlier };
    tried = await afterVerdict(work, tried, await validate(question, found, tools));
    if (!isOpen(tried)) return tried;
  }
  return unconfirmed(tried, method.path);
}

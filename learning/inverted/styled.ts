import { movedScore, movesOf, whyLowered } from "../../experience/rules.js";
import { unmovedOdds } from "../../experience/style.js";
import { NO_STYLE, UNMOVED_ODDS } from "../../experience/types.js";
import { ended, isForReview } from "../candidate.js";
import type { Candidate, Tools } from "../types.js";
import { forReview } from "./same.js";

function withLessonsShown(candidate: Candidate, { experience }: Tools): Candidate {
  if (candidate.features?.["judge: odds"] === undefined) return candidate;
  const lessons = experience.lessons.map(({ id }) => id);
  return { ...candidate, verdicts: candidate.verdicts.map((verdict) => ({ ...verdict, lessons })) };
}

/** Lessons say whether the lab wants such a word, and not which meaning it has. So they come after that is chosen. */
export function styled(chosen: Candidate, tools: Tools, accept: number): Candidate {
  const candidate = withLessonsShown(chosen, tools);
  const { seed, score, status, features = {} } = candidate;
  const odds = unmovedOdds({ features, score });
  const moves = movesOf(tools.experience.style ?? NO_STYLE, {
    ...candidate,
    category: seed.category,
    seed: seed.id,
    features,
  });
  if (odds === undefined || moves.length === 0) return candidate;
  const moved = {
    ...candidate,
    moves,
    score: movedScore(odds, moves),
    features: { ...features, [UNMOVED_ODDS]: odds },
  };
  if (status === "worth-a-look" && moved.score >= accept) return forReview(moved, !!tools.ask);
  const why = isForReview(moved) && moved.score < accept && whyLowered(moves);
  return why ? ended(moved, "worth-a-look", why) : moved;
}

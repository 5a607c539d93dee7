// What runs have already found out about a gap.
import { isDeepStrictEqual } from "node:util";
import type { Inquiry } from "../../learning/inverted/inquiry.js";
import type { Database } from "../../storage/database.js";
import { readOutcome, type SavedOutcome } from "../save.js";
import { inquiryName } from "../store.js";

export interface Answer {
  run: number;
  outcome: SavedOutcome;
}

const asksTheSame = (a: Inquiry, b: Inquiry): boolean =>
  (!!a.fromCorpus && !!b.fromCorpus) || isDeepStrictEqual([a.sentence, a.fromCorpus], [b.sentence, b.fromCorpus]);

/** The finished tasks that asked about a word in these uses, the latest first. */
export const answersTo = (db: Database, inquiry: Inquiry): Answer[] =>
  db
    .all<{ run: number; request: string; outcome: string | Buffer }>(
      `SELECT run, request, outcome FROM runs CROSS JOIN tasks ON run = runs.id AND name = ?
       WHERE tasks.status = 'done' AND outcome IS NOT NULL ORDER BY run DESC`,
      inquiryName(inquiry),
    )
    .filter(({ request }) => asksTheSame(JSON.parse(request), inquiry))
    .map(({ run, outcome }) => ({ run, outcome: readOutcome(outcome) }));

// The senses that a decision took out of the lexicon, each as it last was.
import { UserError } from "../common/errors.js";
import { headword, type LabSense } from "../lexicon/lab-sense.js";
import type { Lexicon } from "../lexicon/store/lexicon.js";
import { withCurrentNames } from "../lexicon/store/renamings.js";
import type { Database } from "../storage/database.js";
import { requireConceptsKept } from "./changes.js";
import { decide, recordDecision } from "./decisions.js";
import { changeValues, DECISIONS_SOUGHT } from "./table/conditions.js";
import type { SenseFilter } from "./table/filter.js";

export interface Retired {
  id: string;
  body: LabSense;
  /** The entry of a learned sense. */
  entry: number | null;
  decision: number;
  action: string;
  who: string;
  at: string;
  reason: string;
}

/** The start of a word or of a sense's number, and who retired it when. */
export type RetiredFilter = Pick<SenseFilter, "q" | "by" | "since" | "until">;

const retiredWhere = (test: string): string => `SELECT sense, max(decision) AS decision FROM sense_changes
  WHERE leaves AND ${test} AND decision IN (${DECISIONS_SOUGHT}) AND sense NOT IN (SELECT id FROM catalogue) GROUP BY sense`;
const STARTS_SO = "substr(replace(sense, ' ', '_'), 1, length(@start)) = @start";
const valuesOf = (filter: RetiredFilter): object => ({ ...changeValues(filter), start: headword(filter.q ?? "") });

function selectRetired(db: Database, found: string, values: object): Retired[] {
  return db
    .all<Omit<Retired, "body"> & { body: string }>(
      `SELECT sense AS id, before -> 'body' AS body, iif(kind = 'entry', CAST(changes.id AS INTEGER), NULL) AS entry,
         found.decision, action, who, at, reason
       FROM (${found}) AS found CROSS JOIN decisions ON decisions.id = found.decision
       CROSS JOIN changes ON changes.rowid = coalesce(
         (SELECT rowid FROM changes WHERE decision = found.decision AND kind = 'sense' AND id = sense),
         (SELECT rowid FROM changes WHERE decision = found.decision AND kind = 'entry' AND before ->> '$.body.SENSE' = sense))
       ORDER BY found.decision DESC, sense`,
      values,
    )
    .map((row) => ({ ...row, body: JSON.parse(row.body) }));
}

/** The latest first. */
export const retiredList = (db: Database, filter: RetiredFilter, limit = -1, offset = 0): Retired[] =>
  selectRetired(db, `${retiredWhere(STARTS_SO)} ORDER BY 2 DESC, 1 LIMIT @limit OFFSET @offset`, {
    ...valuesOf(filter),
    limit,
    offset,
  });

export const countRetired = (db: Database, filter: RetiredFilter): number =>
  db.count(`SELECT count(*) FROM (${retiredWhere(STARTS_SO)})`, valuesOf(filter));

export const findRetired = (lexicon: Lexicon, typed: string): Retired | undefined =>
  selectRetired(lexicon.db, retiredWhere("sense = @id"), { ...changeValues({}), id: lexicon.idFor(typed) })[0];

/** Brings one sense back, whatever else left with it, and with any faults that it had. A learned one waits for review. */
export function restoreSense(lexicon: Lexicon, who: string, typed: string): number {
  return lexicon.transaction(() => {
    const retired = findRetired(lexicon, typed);
    if (!retired) throw new UserError(`${typed} is not among the retired senses.`, 404);
    if (retired.entry) return decide(lexicon, who, "restore", [{ id: retired.entry }]);
    const body = withCurrentNames(lexicon, retired.body);
    requireConceptsKept(lexicon, body);
    return recordDecision(lexicon, { who, action: "restore" }, [{ kind: "sense", id: retired.id, body }], () => true);
  });
}

import { UserError } from "../common/errors.js";
import type { Category } from "../english/pattern.js";
import type { Database } from "../storage/database.js";
import type { RunSettings } from "./settings.js";

export const SEED_CATEGORY = "CASE kind WHEN 'noun' THEN 'N' WHEN 'adjective' THEN 'ADJ' ELSE 'V' END";

/** How many of some seeds are of each category. An id that names no seed counts as a verb's, and fails when it is run. */
export const countByCategory = (db: Database, seeds: string[]): { category: Category; count: number }[] =>
  db.all(
    `SELECT ${SEED_CATEGORY} AS category, count(*) AS count
     FROM json_each(?) LEFT JOIN seeds ON seeds.id = upper(value) GROUP BY 1 ORDER BY 1 DESC`,
    JSON.stringify(seeds),
  );

/** Refuses a run whose seeds could only fail. */
export function checkSeeds(db: Database, seeds: string[], { find, strategy, model }: RunSettings): void {
  if (countByCategory(db, seeds).every(({ category }) => category === "V")) return;
  if (find === "narrower")
    throw new UserError("Narrower meanings are found for verbs only. Leave out the nouns and adjectives.");
  if (strategy === "paper" && model !== "none")
    throw new UserError(
      "The paper's strategy is for verbs only. Choose stepwise, or leave out the nouns and adjectives.",
    );
}

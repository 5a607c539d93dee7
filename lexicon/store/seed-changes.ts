import type { Database } from "../../storage/database.js";
import type { SeedChanges } from "../readiness.js";

export function seedChanges(db: Database, seed: string): SeedChanges {
  return JSON.parse(db.column<string>("SELECT body FROM revisions WHERE kind = 'seed' AND id = ?", seed)[0] ?? "{}");
}

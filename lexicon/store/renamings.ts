// What became of the concepts that were renamed, merged or retired, for whatever still comes with an old name.
import type { Concept } from "../../ontology/concept.js";
import type { Database } from "../../storage/database.js";
import { type Renaming, renamedInConcept, renamedInSense } from "../concept-names.js";
import type { LabSense } from "../lab-sense.js";
import type { Lexicon } from "./lexicon.js";

export interface Succession {
  decision: number;
  name: string;
  /** Null for a concept that was retired. */
  successor: string | null;
}

export const noteSuccession = (db: Database, { decision, name, successor }: Succession): void =>
  void db.run("INSERT INTO successions VALUES (?, ?, ?)", name, decision, successor);

export const successionsOf = (db: Database, decision: number): Succession[] =>
  db.all("SELECT * FROM successions WHERE decision = ?", decision);

/** The last that happened to a name which the ontology no longer has, through any number of renamings. */
export function fateOf(lexicon: Lexicon, name: string, after = 0): Succession | undefined {
  const { db, ontology } = lexicon;
  const last = db.get<Succession>(
    `SELECT successions.* FROM successions JOIN decisions ON id = decision
     WHERE name = ? AND decision > max(?, (SELECT era FROM knowledge)) AND undone_by IS NULL ORDER BY decision DESC`,
    name,
    after,
  );
  if (!last || ontology.find(name)) return undefined;
  return (last.successor && fateOf(lexicon, last.successor, last.decision)) || last;
}

/** A version of any kind of thing with the names that its concepts have now, but for some that are about to come back. */
export function versionWithCurrentNames<Body>(
  lexicon: Lexicon,
  kind: string,
  body: Body,
  returning: ReadonlySet<string> = new Set(),
): Body {
  const current: Renaming = (name) =>
    returning.has(name) ? undefined : (fateOf(lexicon, name)?.successor ?? undefined);
  if (body && kind === "concept") return renamedInConcept(body as Body & Concept, current) as Body;
  const isSense = kind === "sense" || kind === "entry";
  return body && isSense ? renamedInSense(lexicon.ontology, body as Body & LabSense, current) : body;
}

/** For a sense that was made before a renaming, as by a run that was under way. */
export const withCurrentNames = <Body extends LabSense>(lexicon: Lexicon, sense: Body): Body =>
  versionWithCurrentNames(lexicon, "sense", sense);

// What became of the concepts that were renamed, merged or retired, for whatever still comes with an old name.
import type { Concept } from "../../ontology/concept.js";
import type { Ontology } from "../../ontology/ontology.js";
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

/** Gives the names that concepts have now, but for some that are about to come back. */
export function currentName(lexicon: Lexicon, returning: ReadonlySet<string> = new Set()): Renaming {
  const former = new Set(lexicon.db.column<string>("SELECT DISTINCT name FROM successions"));
  return (name) => (former.has(name) && !returning.has(name) && fateOf(lexicon, name)?.successor) || undefined;
}

/** A version of any kind of thing, with other names for its concepts. */
export function renamedVersion<Body>(ontology: Ontology, kind: string, body: Body, rename: Renaming): Body {
  if (body && kind === "concept") return renamedInConcept(body as Body & Concept, rename) as Body;
  const isSense = kind === "sense" || kind === "entry";
  return body && isSense ? renamedInSense(ontology, body as Body & LabSense, rename) : body;
}

const hasSuccessions = (db: Database): boolean => db.count("SELECT EXISTS (SELECT 1 FROM successions)") > 0;

export const versionWithCurrentNames = <Body>(lexicon: Lexicon, kind: string, body: Body): Body =>
  hasSuccessions(lexicon.db) ? renamedVersion(lexicon.ontology, kind, body, currentName(lexicon)) : body;

/** For a sense that was made before a renaming, as by a run that was under way. */
export const withCurrentNames = <Body extends LabSense>(lexicon: Lexicon, sense: Body): Body =>
  versionWithCurrentNames(lexicon, "sense", sense);

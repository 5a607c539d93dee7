import { lazy, remembered, unique } from "../common/collections.js";
import type { Database } from "../storage/database.js";
import { type Concept, conceptName, type Row } from "./concept.js";
import { likeliest, SOLID_NAME, solid } from "./names.js";
import { type Property, propertyName, readProperties } from "./property.js";

export interface InheritedRow extends Row {
  /** The concept that states the row. */
  origin: string;
  blockedBy?: string;
}

export const sameRow = (block: Row, row: Row): boolean =>
  block.slot === row.slot &&
  block.facet === row.facet &&
  (block.filler === "*" || JSON.stringify(block.filler) === JSON.stringify(row.filler));

/** WordNet's fields of verbs hang directly below EVENT, and all its nouns below ENTITY.N.01. */
function regionDepth(concept: Concept | undefined): number {
  if (!concept?.synset) return 2;
  return concept.synset.endsWith("n") ? 3 : 1;
}

/** Look-ups in one revision of the ontology. */
export class Ontology {
  private readonly concepts = new Map<string, Concept | undefined>();
  private readonly lineages = new Map<string, string[]>();
  private readonly descents = new Map<string, string[] | undefined>();
  private readonly slots = new Map<string, Set<string>>();

  private readonly defined = lazy(() =>
    readProperties(
      this.db.all(
        "SELECT path, bytes FROM files WHERE path LIKE '%.prop' AND (path BETWEEN 'p' AND 'q' OR path BETWEEN 'P' AND 'Q')",
      ),
    ),
  );

  /** The properties that the imported files define, and their inverses, in capitals. */
  readonly properties = lazy(() => new Set(this.defined().keys()));

  /** An import hands over the concepts that it has just stored, which saves reading them back. */
  constructor(
    private readonly db: Database,
    known: Concept[] = [],
  ) {
    for (const concept of known) this.concepts.set(conceptName(concept.name), concept);
  }

  find(name: string): Concept | undefined {
    return remembered(this.concepts, name, () => {
      const [body] = this.db.column<string>("SELECT body FROM concepts WHERE name = ?", name);
      return body ? JSON.parse(body) : undefined;
    });
  }

  property(name: string): Property | undefined {
    return this.defined().get(propertyName(name));
  }

  /** The properties whose files name a concept, as the unit that they are measured in or as their range. */
  propertiesNaming(name: string): string[] {
    return [...this.defined().values()].filter(({ concepts }) => concepts.includes(name)).map(({ name }) => name);
  }

  /** Follows a change to one concept, or to any. The properties stay as they were read. */
  forget(name?: string): void {
    if (name) this.concepts.delete(name);
    else this.concepts.clear();
    for (const derived of [this.lineages, this.descents, this.slots]) derived.clear();
  }

  /** The same look-ups in another object, so that nothing which others have remembered about this one is used again. */
  renewed(): Ontology {
    return Object.assign(new Ontology(this.db), this);
  }

  /** A concept's rows as they would be if it were saved so. */
  rowsIfSaved(concept: Concept): InheritedRow[] {
    const name = conceptName(concept.name);
    if (concept === this.find(name)) return this.rows(name);
    const above = concept.isa
      .flatMap((parent) => this.lineage(conceptName(parent)))
      .flatMap((one) => this.find(one) ?? []);
    return new Ontology(this.db, [...above, concept]).rows(name);
  }

  all(): Concept[] {
    return this.db.column<string>("SELECT body FROM concepts").map((body) => JSON.parse(body));
  }

  /** The concepts with some text in their names. A space, a hyphen and an underscore are all one. */
  search(text: string, limit: number): string[] {
    const place = "instr(replace(replace(name, '_', '-'), ' ', '-'), @text)";
    return this.db.column(
      `SELECT name FROM concepts WHERE ${place} ORDER BY ${place} > 1, length(name), name LIMIT @limit`,
      { text: conceptName(text.trim()).replace(/[\s_]+/g, "-"), limit },
    );
  }

  /** The concepts whose names differ from one only by spaces, hyphens or underscores, if at all. */
  spelledLike(name: string): string[] {
    return this.db.column(`SELECT name FROM concepts WHERE ${SOLID_NAME} = ?`, solid(name));
  }

  /** The concepts that a name may be a slip for. */
  nearest(name: string, limit: number): string[] {
    const alike = this.spelledLike(name);
    if (alike.length > 0) return alike;
    const names = this.db.column<string>(
      "SELECT name FROM concepts WHERE length(name) BETWEEN length(@name) / 2 AND length(@name) * 2 ORDER BY name",
      { name },
    );
    return likeliest(name, names).slice(0, limit);
  }

  roots(): string[] {
    return this.find("ALL")
      ? ["ALL"]
      : this.db.column("SELECT name FROM concepts WHERE json_array_length(body, '$.isa') = 0");
  }

  parents(name: string): string[] {
    return this.find(name)?.isa.map(conceptName) ?? [];
  }

  children(name: string): string[] {
    return this.db.column("SELECT child FROM isa WHERE parent = ?", name);
  }

  /** The concept and all that lie below it. */
  subtree(name: string): string[] {
    return this.db.column(
      "WITH RECURSIVE under (name) AS (SELECT ? UNION SELECT child FROM isa JOIN under ON parent = name) SELECT * FROM under",
      name,
    );
  }

  /** The concept and its ancestors, nearest first. */
  lineage(name: string): string[] {
    return remembered(this.lineages, name, () => {
      const found = new Set([name]);
      for (const concept of found) for (const parent of this.parents(concept)) found.add(parent);
      return [...found];
    });
  }

  /** Each way down from a root to the concept's parents, up to a limit. */
  paths(name: string, limit: number, below: string[] = []): string[][] {
    const parents = this.parents(name).filter((parent) => !below.includes(parent));
    if (parents.length === 0) return [[]];
    const through = (parent: string): string[][] =>
      this.paths(parent, limit, [...below, name]).map((path) => [...path, parent]);
    return parents.flatMap(through).slice(0, limit);
  }

  isA(name: string, ancestor: string): boolean {
    return this.lineage(name).includes(ancestor);
  }

  /** The concept and at most `limit` of its descendants, nearest first, each with its distance. */
  descendants(name: string, limit: number): Map<string, number> {
    const depths = new Map([[name, 0]]);
    for (const [concept, depth] of depths)
      for (const child of this.children(concept)) {
        if (depths.size > limit) return depths;
        if (!depths.has(child)) depths.set(child, depth + 1);
      }
    return depths;
  }

  /** The concept's own rows and its ancestors'. A row is blocked by a block on a concept below the one that states it. */
  rows(name: string, slot?: string): InheritedRow[] {
    const lineage = this.lineage(name);
    const inSlot = (rows: Row[] = []): Row[] => rows.filter((row) => !slot || row.slot.toLowerCase() === slot);
    const blocks = lineage.flatMap((concept) => inSlot(this.find(concept)?.block).map((row) => ({ concept, row })));
    return lineage.flatMap((origin) =>
      inSlot(this.find(origin)?.local).map((row) => {
        const block = blocks.find(
          (block) => sameRow(block.row, row) && block.concept !== origin && !this.isA(origin, block.concept),
        );
        return { ...row, origin, blockedBy: block?.concept };
      }),
    );
  }

  /** The slots that the concept or an ancestor has a row for, in capitals, less those that are blocked whole. */
  slotsOf(name: string): Set<string> {
    return remembered(this.slots, name, () => {
      const slots = new Set<string>();
      this.slots.set(name, slots);
      const { local = [], block = [] } = this.find(name) ?? {};
      for (const parent of this.parents(name)) for (const slot of this.slotsOf(parent)) slots.add(slot);
      for (const { slot, filler } of block)
        if (filler === "*" && !this.hasStandingRow(name, slot)) slots.delete(slot.toUpperCase());
      for (const { slot } of local) slots.add(slot.toUpperCase());
      return slots;
    });
  }

  private hasStandingRow(name: string, slot: string): boolean {
    return this.rows(name, slot.toLowerCase()).some(({ blockedBy }) => !blockedBy);
  }

  /** The concepts that a row's filler stands for: itself, or what a private frame or set of its concept is made of. */
  fillerConcepts({ filler, origin }: InheritedRow): string[] {
    if (typeof filler !== "string") return [];
    const frame = this.find(origin)?.private?.[filler];
    const names = frame ? (frame.isa ?? frame.members ?? []) : [filler];
    return unique(names.filter((name) => name.startsWith("@")).map(conceptName)).filter((name) => this.find(name));
  }

  /** The way down from a top to a concept by first parents, without the top. Undefined where it lies below none. */
  private descent(name: string, tops: string[]): string[] | undefined {
    return remembered(this.descents, `${tops} ${name}`, () => {
      const path = new Set([name]);
      for (const concept of path) for (const parent of this.parents(concept).slice(0, 1)) path.add(parent);
      const top = [...path].findIndex((concept) => tops.includes(concept));
      return top < 0 ? undefined : [...path].slice(0, top).reverse();
    });
  }

  /** The part of the ontology that a concept lies in: its ancestor two levels below one of the `tops`. */
  region(name: string, tops = ["EVENT"]): string {
    const concept = this.find(name);
    const above = this.descent(conceptName(concept?.isa[0] ?? ""), tops);
    return above ? (above[regionDepth(concept) - 1] ?? name) : "OTHER";
  }
}

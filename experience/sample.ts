import { append, groupBy, unique } from "../common/collections.js";
import { isTopical } from "./described.js";
import { type NamingGroup, namingGroups } from "./reasons.js";
import { decidedOf, type Row, type Tally, tallyOf } from "./rows.js";
import { matches } from "./rules.js";
import type { Kind, Term } from "./types.js";

/** Some decisions, ready to be searched for hundreds of kinds. */
export class Sample {
  readonly named: NamingGroup[];
  readonly tally: Tally;
  /** The decisions with each wording of a reason. */
  readonly worded: Map<string, Row[]>;
  /** The decisions with each trait that is sought. An unknown word has only those that some reason speaks of. */
  readonly byTrait = new Map<string, Row[]>();

  constructor(private readonly rows: Row[]) {
    this.named = namingGroups(decidedOf(rows));
    this.tally = tallyOf(rows);
    this.worded = groupBy(rows, ({ wording }) => wording);
    const named = new Set(this.named.flatMap(({ kind }) => kind.flatMap(({ traits }) => traits)));
    for (const row of rows)
      for (const trait of row.decided.traits.sought())
        if (!row.decided.isUnknownWord || named.has(trait)) append(this.byTrait, trait, row);
  }

  having(trait: string, rows: Row[]): Row[] {
    return rows.filter(({ decided }) => decided.traits.has(trait));
  }

  /** An edit has only the traits that it changed, so it cannot be said to lack one. */
  lacking(trait: string, rows: Row[]): Row[] {
    return rows.filter(({ decided }) => !decided.isEdit && !decided.traits.has(trait));
  }

  private meeting({ traits: [first = "", ...others], without = [] }: Term): Row[] {
    const some = isTopical(first) ? this.having(first, this.rows) : (this.byTrait.get(first) ?? []);
    const withAll = others.reduce((left, trait) => this.having(trait, left), some);
    return without.reduce((left, trait) => this.lacking(trait, left), withAll);
  }

  hasApproved(term: Term): boolean {
    return this.rows.some(({ decided }) => decided.right && matches(term, decided));
  }

  ofKind(kind: Kind): Row[] {
    return unique(kind.flatMap((term) => this.meeting(term)));
  }
}

import { append, remembered, unique } from "../common/collections.js";
import { matches } from "./rules.js";
import { isClassTrait } from "./traits.js";
import type { Decided, Kind, Term } from "./types.js";

/** An edit has only the traits that it changed, so it cannot be said to lack one. */
const meets = (term: Term, decided: Decided): boolean => !(decided.isEdit && term.without) && matches(term, decided);

export const isOfKind = (kind: Kind, decided: Decided): boolean => kind.some((term) => meets(term, decided));

/** Hundreds of classes would fit by chance, so they are not sought. They count only where a reason names one. */
export function byTrait(decided: Decided[]): Map<string, Decided[]> {
  const index = new Map<string, Decided[]>();
  for (const one of decided) for (const trait of one.traits) if (!isClassTrait(trait)) append(index, trait, one);
  return index;
}

/** Some decisions, ready to be searched for hundreds of kinds. */
export class Sample {
  readonly byTrait: Map<string, Decided[]>;
  private readonly found = new Map<Kind, Decided[]>();

  constructor(readonly all: Decided[]) {
    this.byTrait = byTrait(all);
  }

  ofKind(kind: Kind): Decided[] {
    return remembered(this.found, kind, () => {
      const [first = [], ...others] = kind.map((term) => this.meeting(term));
      return others.length > 0 ? unique([first, ...others].flat()) : first;
    });
  }

  private meeting(term: Term): Decided[] {
    const trait = term.traits.find((one) => !isClassTrait(one));
    const some = trait === undefined ? this.all : (this.byTrait.get(trait) ?? []);
    return trait && term.traits.length === 1 && !term.without ? some : some.filter((one) => meets(term, one));
  }

  /** Whether some decision with a verdict has a trait. */
  has(trait: string, right: boolean): boolean {
    return !!this.byTrait.get(trait)?.some((one) => one.right === right);
  }
}

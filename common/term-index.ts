import { append, sum } from "./collections.js";

/** Finds the documents that share most with a query: the cosine of their terms, of which rare ones count for more. */
export class TermIndex<Item> {
  private readonly postings = new Map<string, number[]>();
  private readonly lengths: number[];

  constructor(
    private readonly items: Item[],
    termsOf: (item: Item) => Set<string>,
  ) {
    const documents = items.map(termsOf);
    for (const [at, terms] of documents.entries()) for (const term of terms) append(this.postings, term, at);
    this.lengths = documents.map((terms) => this.lengthOf(terms));
  }

  private rarity(term: string): number {
    return Math.log((1 + this.items.length) / (this.postings.get(term)?.length ?? 1));
  }

  private lengthOf(terms: Set<string>): number {
    return Math.sqrt(sum([...terms].map((term) => this.rarity(term) ** 2)));
  }

  nearest(terms: Set<string>, limit: number): { item: Item; likeness: number }[] {
    const shared = new Map<number, number>();
    for (const term of terms) {
      const weight = this.rarity(term) ** 2;
      for (const at of this.postings.get(term) ?? []) shared.set(at, (shared.get(at) ?? 0) + weight);
    }
    const length = this.lengthOf(terms);
    return [...shared]
      .map(([at, weight]) => ({ item: this.items[at] as Item, likeness: weight / (length * (this.lengths[at] ?? 1)) }))
      .sort((a, b) => b.likeness - a.likeness)
      .slice(0, limit);
  }
}

import { createHash } from "node:crypto";

export const unique = <T>(items: Iterable<T>): T[] => [...new Set(items)];

/** Keeps the first item of each key. */
export function uniqueBy<T>(items: Iterable<T>, keyOf: (item: T) => unknown): T[] {
  const seen = new Set<unknown>();
  return [...items].filter((item) => seen.size < seen.add(keyOf(item)).size);
}

export const sum = (numbers: number[]): number => numbers.reduce((total, number) => total + number, 0);

export const mean = (numbers: number[]): number => sum(numbers) / (numbers.length || 1);

export function append<K, V>(groups: Map<K, V[]>, key: K, value: V): void {
  const group = groups.get(key);
  if (group) group.push(value);
  else groups.set(key, [value]);
}

export function groupBy<K, V>(items: Iterable<V>, keyOf: (item: V) => K): Map<K, V[]> {
  const groups = new Map<K, V[]>();
  for (const item of items) append(groups, keyOf(item), item);
  return groups;
}

export const digest = (value: unknown): string =>
  createHash("sha256").update(JSON.stringify(value)).digest("hex").slice(0, 24);

/** An order that looks random and is the same for the same salt. */
export function shuffled<T>(items: T[], salt: unknown): T[] {
  return items
    .map((item, index) => ({ item, rank: digest([salt, index]) }))
    .sort((a, b) => (a.rank < b.rank ? -1 : 1))
    .map(({ item }) => item);
}

/** Computes a value on first use. */
export function lazy<T>(compute: () => T): () => T {
  let cell: { value: T } | undefined;
  return () => {
    cell ??= { value: compute() };
    return cell.value;
  };
}

type Cache<K, V> = { has(key: K): boolean; get(key: K): V | undefined; set(key: K, value: V): unknown };

export function remembered<K, V>(cache: Cache<K, V>, key: K, compute: () => V): V {
  const known = cache.get(key);
  if (known !== undefined || cache.has(key)) return known as V;
  const value = compute();
  cache.set(key, value);
  return value;
}

const TEXTS_REMEMBERED = 100_000;
const LONGEST_REMEMBERED = 200;

/** Remembers what a function gives for each word or short text, up to a limit. */
export function byText<Fact>(lookUp: (text: string) => Fact, limit = TEXTS_REMEMBERED): (text: string) => Fact {
  const known = new Map<string, Fact>();
  return (text) => {
    let found = known.get(text);
    if (found === undefined) {
      if (known.size > limit) known.clear();
      found = lookUp(text);
      if (text.length <= LONGEST_REMEMBERED) known.set(text, found);
    }
    return found;
  };
}

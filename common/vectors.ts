export function dot(first: ArrayLike<number>, second: ArrayLike<number>): number {
  let total = 0;
  for (let at = 0; at < first.length; at++) total += (first[at] ?? 0) * (second[at] ?? 0);
  return total;
}

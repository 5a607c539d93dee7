export function duration(seconds: number): string {
  if (seconds < 90) return `${Math.round(seconds)} s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

export const counted = (count: number, one: string, many = `${one}s`): string =>
  `${count.toLocaleString("en")} ${count === 1 ? one : many}`;

/** "A, B, C and 4 more" */
export const someOf = (names: string[], limit = 8): string =>
  new Intl.ListFormat("en-GB").format(
    names.length > limit ? [...names.slice(0, limit), `${(names.length - limit).toLocaleString("en")} more`] : names,
  );

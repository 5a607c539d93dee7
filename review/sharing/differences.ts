import { unique } from "../../common/collections.js";
import { isSameJson } from "../../common/json.js";
import { isObject } from "../../lexicon/lab-sense.js";

/** A value that differs, with the keys that lead to it. Each side is JSON, or empty where it has none. */
export interface FieldDifference {
  field: string;
  before: string;
  after: string;
}

export function differences(before: unknown, after: unknown, keys: string[] = []): FieldDifference[] {
  if (isSameJson(before, after)) return [];
  const whole = [{ field: keys.join(" › "), before: JSON.stringify(before) ?? "", after: JSON.stringify(after) ?? "" }];
  if (!isObject(before) || !isObject(after)) return whole;
  const names = unique([...Object.keys(before), ...Object.keys(after)]);
  const inner = names.flatMap((name) => differences(before[name], after[name], [...keys, name]));
  return inner.length > 0 ? inner : whole; // only the order differs
}

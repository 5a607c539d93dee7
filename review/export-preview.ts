import { groupBy, unique } from "../common/collections.js";
import { isSameJson } from "../formats/json-edit.js";
import type { Change, LeiaExport } from "../formats/leia-write.js";
import { isObject } from "../lexicon/lab-sense.js";

const FILES_SHOWN = 100;

/** A value that differs, with the keys that lead to it. Each side is JSON, or empty where it has none. */
interface Difference {
  field: string;
  before: string;
  after: string;
}

export interface Preview {
  files: { path: string; changes: { id: string; what: string; differences: Difference[] }[] }[];
  fileCount: number;
  moreFiles: number;
  counts: Record<"added" | "changed" | "removed", number>;
}

function differences(before: unknown, after: unknown, keys: string[]): Difference[] {
  if (isSameJson(before, after)) return [];
  const whole = [{ field: keys.join(" › "), before: JSON.stringify(before) ?? "", after: JSON.stringify(after) ?? "" }];
  if (!isObject(before) || !isObject(after)) return whole;
  const names = unique([...Object.keys(before), ...Object.keys(after)]);
  const inner = names.flatMap((name) => differences(before[name], after[name], [...keys, name]));
  return inner.length > 0 ? inner : whole; // only the order differs
}

function kindOf({ before, after }: Change): keyof Preview["counts"] {
  if (!before) return "added";
  return after ? "changed" : "removed";
}

/** How an export differs from the import, file by file. */
export function previewOf({ changes }: LeiaExport): Preview {
  const byFile = [...groupBy(changes, ({ path }) => path)];
  const count = (kind: string): number => changes.filter((change) => kindOf(change) === kind).length;
  return {
    files: byFile.slice(0, FILES_SHOWN).map(([path, own]) => ({
      path,
      changes: own.map((change) => ({
        id: change.id,
        what: kindOf(change),
        differences: differences(change.before ?? {}, change.after ?? {}, []),
      })),
    })),
    fileCount: byFile.length,
    moreFiles: Math.max(0, byFile.length - FILES_SHOWN),
    counts: { added: count("added"), changed: count("changed"), removed: count("removed") },
  };
}

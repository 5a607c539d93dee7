// How an export differs from the import. Only the things that are shown are read.
import { groupBy, remembered, uniqueBy } from "../../common/collections.js";
import { type LeiaExport, usualPath } from "../../formats/leia-write.js";
import { meaningInWords } from "../../lexicon/meaning-in-words.js";
import { type Effect, effectOf, keyOf, type Thing } from "../../lexicon/merge/fields.js";
import type { Lexicon } from "../../lexicon/store/lexicon.js";
import { currentVersion, importedVersion, revisedThings } from "../../lexicon/store/revisions.js";
import { listedObstacle } from "../../lexicon/syntax/dialects.js";
import { pendingSenses } from "../entries.js";
import { pendingConcepts } from "../new-concepts.js";
import { differences, type FieldDifference } from "./differences.js";
import type { LeiaOptions } from "./export-files.js";

const FILES_SHOWN = 100;
const CHANGES_A_FILE = 50;

interface ShownChange extends Thing {
  what: Effect;
  /** A sense's pattern, and its meaning in words. */
  pattern?: string;
  meaning?: string;
  differences: FieldDifference[];
}

export interface Preview extends Pick<LeiaExport, "leftOut"> {
  files: { path: string; more: number; changes: ShownChange[] }[];
  fileCount: number;
  moreFiles: number;
  counts: Record<Effect, number>;
}

function changedThings(lexicon: Lexicon, proposed: string[], learned?: boolean): (Thing & { what: Effect })[] {
  const pending = new Set(learned ? [] : pendingSenses(lexicon.db));
  const all = [
    ...proposed.map((id) => ({ kind: "concept" as const, id, wasThere: 0, isThere: 1 })),
    ...revisedThings(lexicon.db),
    // A colleague's pending entry may be just as it was imported.
    ...[...pending].map((id) => ({ kind: "sense" as const, id, wasThere: 1, isThere: 1 })),
  ];
  return uniqueBy(all, keyOf).flatMap(({ kind, id, wasThere, isThere }) => {
    const goesOut = isThere && !pending.has(keyOf({ kind, id }));
    return wasThere || goesOut ? [{ kind, id, what: effectOf(wasThere ? {} : null, goesOut ? {} : null) }] : [];
  });
}

function inexpressible(lexicon: Lexicon, learned?: boolean): Preview["leftOut"] {
  // Most senses share their syntax with thousands of others.
  const reasons = new Map<string, string | undefined>();
  return lexicon.bodies({ withPending: !!learned }).flatMap((body) => {
    const reason = remembered(reasons, JSON.stringify([body.CAT, body["SYN-STRUC"]]), () => listedObstacle(body));
    return reason ? [{ sense: body.SENSE, reason }] : [];
  });
}

export function previewExport(lexicon: Lexicon, { learned, dialect }: LeiaOptions): Preview {
  const { db } = lexicon;
  const proposed = learned ? pendingConcepts(lexicon) : new Map();
  const changes = changedThings(lexicon, [...proposed.keys()], learned);
  const byFile = [...groupBy(changes, usualPath)].sort(([a], [b]) => (a < b ? -1 : 1));
  const count = (effect: Effect): number => changes.filter(({ what }) => what === effect).length;
  const shown = (change: (typeof changes)[number]): ShownChange => {
    const sense = change.kind === "sense" ? lexicon.find(change.id) : undefined;
    const said = sense && { pattern: sense.pattern, meaning: meaningInWords(lexicon.ontology, sense) };
    const after = change.what === "removed" ? {} : (currentVersion(db, change) ?? proposed.get(change.id));
    return { ...change, ...said, differences: differences(importedVersion(db, change) ?? {}, after) };
  };
  return {
    files: byFile.slice(0, FILES_SHOWN).map(([path, own]) => ({
      path,
      changes: own.slice(0, CHANGES_A_FILE).map(shown),
      more: Math.max(0, own.length - CHANGES_A_FILE),
    })),
    fileCount: byFile.length,
    moreFiles: Math.max(0, byFile.length - FILES_SHOWN),
    counts: { added: count("added"), changed: count("changed"), removed: count("removed") },
    leftOut: dialect === "listed" ? inexpressible(lexicon, learned) : [],
  };
}

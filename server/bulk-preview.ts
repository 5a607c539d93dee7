// What the pages show of a change to many senses before it is saved.

import { UserError } from "../common/errors.js";
import { meaningInWords } from "../lexicon/meaning-in-words.js";
import { parseSense } from "../lexicon/sense.js";
import { type BulkOptions, type BulkRequest, differencesIn, previewChange } from "../review/bulk/change.js";
import type { Workspace } from "../workspace.js";
import { text } from "./params.js";

const SHOWN = 100;
const FEW = 10;

export async function previewView({ lexicon, db }: Workspace, request: BulkRequest): Promise<object> {
  // A preview is made under the write lock, for which no page may block the others.
  await db.whenFree(() => db.transaction(() => {}));
  const report = previewChange(lexicon, request);
  const rows = report.changed.slice(0, SHOWN).map(({ sense, after }) => {
    const [was, will] = [sense, after && parseSense(after)].map((one) => one && meaningInWords(lexicon.ontology, one));
    const { id, pattern, definition } = sense;
    return {
      id,
      pattern,
      definition,
      was,
      will: will !== was && will,
      differences: differencesIn({ sense, after }),
    };
  });
  return {
    ...report,
    rows,
    retires: request.edit.action === "retire",
    reason: request.reason,
    unshown: report.changed.length - rows.length,
    unchanged: report.found - report.changed.length - report.refused.length,
    showsRefused: report.refused.length <= FEW || rows.length === 0,
    refusedRows: report.refused.slice(0, SHOWN),
  };
}

/** A page saves only what it has previewed. The preview named the senses that stay as they are. */
export function asPreviewed(body: Record<string, unknown>): BulkOptions {
  if (!text(body.version)) throw new UserError("Look at the preview first, and save from there.");
  return { version: text(body.version), skipRefused: true };
}

/** What some work gives, or the refusal that its page is to show. */
export async function attempt<T>(work: () => T): Promise<{ value?: Awaited<T>; refusal?: UserError }> {
  try {
    return { value: await work() };
  } catch (error) {
    if (error instanceof UserError) return { refusal: error };
    throw error;
  }
}

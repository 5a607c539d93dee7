// An import is a decision: it can be previewed, it is on record, and it can be undone.
import { sum } from "../../common/collections.js";
import { UserError } from "../../common/errors.js";
import { counted } from "../../common/wording.js";
import { isProperty } from "../../formats/leia-read.js";
import type { Knowledge } from "../../lexicon/knowledge.js";
import { knowledgeState, moveBaseBack, replacedLexicon, unshelveEdition } from "../../lexicon/store/base.js";
import { countFaults } from "../../lexicon/store/faults.js";
import type { Progress } from "../../lexicon/store/indexes.js";
import type { Lexicon } from "../../lexicon/store/lexicon.js";
import { countSeeds } from "../../lexicon/store/seeds.js";
import { exportedSince, forgetImport } from "../../lexicon/store/sightings.js";
import type { Change } from "../change-kinds.js";
import type { AddedFault } from "../changes.js";
import { insertDecision } from "../history.js";
import { applyChanges, hierarchyFaultAfter } from "./apply.js";
import { isAnotherLexicon } from "./extent.js";
import { planMerge } from "./merging.js";
import { withNotices } from "./notices.js";
import type { Plan } from "./plan.js";
import { installWithEntries, planReplacement } from "./replacing.js";
import { DID, inWords, type Summary, WOULD } from "./summary.js";

export interface ImportOptions {
  who?: string;
  /** What History calls the files. */
  name?: string;
  /** The engineer has agreed to what needs `--replace`. */
  isConfirmed?: boolean;
  /** Versions that the workspace has left behind are taken too, except over the engineer's own changes. */
  takesOlder?: boolean;
  progress?: Progress;
}

export interface ImportReport extends Summary {
  /** Null where the files brought nothing new. */
  decision: number | null;
  /** How many verb seeds are ready. */
  ready: number;
  readyNouns: number;
  readyAdjectives: number;
  /** How many faults `check` now lists. */
  faults: number;
}

export class NeedsReplace extends UserError {
  constructor(readonly summary: Summary) {
    const what = summary.replaces ? "This is another lexicon than the workspace's. In its place it" : "This import";
    const gone = summary.changes.filter((change) => change.what === "removed").map(({ id }) => id);
    const lines = [
      `${what} would ${inWords(summary, WOULD)}.`,
      ...(gone.length > 0 ? [`Among the removed: ${gone.slice(0, 5).join(", ")}.`] : []),
      ...(summary.renumbered > 0 ? [`${counted(summary.renumbered, "sense")} would get another number.`] : []),
      "Nothing was imported. Add --preview to see more, or --replace to do it.",
    ];
    super(lines.join(" "), 409);
  }
}

function planOf(lexicon: Lexicon, knowledge: Knowledge, { takesOlder = false }: ImportOptions): Plan {
  const isAnother = knowledgeState(lexicon.db).isEmpty || isAnotherLexicon(lexicon.db, knowledge);
  return isAnother ? planReplacement(lexicon, knowledge) : planMerge(lexicon, knowledge, takesOlder);
}

export const previewImport = (lexicon: Lexicon, knowledge: Knowledge, options: ImportOptions = {}): Summary =>
  lexicon.db.reading(() => planOf(lexicon.refresh(), knowledge, options).summary);

/** Merges files into the workspace, or puts another lexicon under the engineer's work. It is all or nothing. */
export function importKnowledge(lexicon: Lexicon, knowledge: Knowledge, options: ImportOptions = {}): ImportReport {
  const { db } = lexicon;
  const { who = "", name = knowledge.folder ?? knowledge.origin, isConfirmed, progress } = options;
  return lexicon.transaction(() => {
    const { summary, isDecision, keys, carryOut } = planOf(lexicon, knowledge, options);
    if (summary.needsReplace && !isConfirmed) throw new NeedsReplace(summary);
    const reason = `${name}: ${inWords(summary, DID)}`;
    const decision = isDecision ? insertDecision(db, { who, action: "import", reason }) : undefined;
    const notices = withNotices(lexicon, keys, () => carryOut(decision, progress));
    return {
      ...summary,
      decision: decision ?? null,
      ready: countSeeds(db, { ready: "yes" }),
      readyNouns: countSeeds(db, { kind: "noun", ready: "yes" }),
      readyAdjectives: countSeeds(db, { kind: "adjective", ready: "yes" }),
      faults: sum(countFaults(db).map(({ count }) => count)),
      clashes: [...summary.clashes, ...notices],
    };
  });
}

/** Takes an import back as decision `undoing`, given the changes that do so. Returns the faults that this adds. */
export function takeImportBack(lexicon: Lexicon, decision: number, undoing: number, changes: Change[]): AddedFault[] {
  const { db } = lexicon;
  if (replacedLexicon(db, decision)) {
    applyChanges(lexicon, undoing, changes);
    installWithEntries(lexicon, unshelveEdition(db, decision));
    return [];
  }
  const builtOn = exportedSince(db, decision);
  if (builtOn)
    throw new UserError(
      `You have since exported a version of ${builtOn.id} that builds on this import, so it cannot be taken back. Edit what you do not want.`,
      409,
    );
  const orphan = hierarchyFaultAfter(lexicon.ontology, changes);
  if (orphan) throw new UserError(`${orphan.concept} rests on this import. Change its parents first.`, 409);
  const changesProperties = moveBaseBack(db, decision).some(isProperty);
  forgetImport(db, decision);
  return applyChanges(lexicon, undoing, changes, { changesProperties });
}

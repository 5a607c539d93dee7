// Adds uploaded files to the corpus in the background, and reports on each upload in one notice.
import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { messageOf } from "../common/errors.js";
import { counted } from "../common/wording.js";
import type { Corpus } from "../corpus/corpus.js";
import type { Added } from "../corpus/ingest.js";
import { adviceIn } from "../corpus/readers/reader.js";
import { describeAdded, describeBatch, describeUnchosen } from "../corpus/report.js";
import { underLock } from "../storage/lock.js";
import { type Batch, discardBatch, manifestOf, type Outcome, outcomeOf, saveOutcome } from "./batches.js";
import type { Activity, Site } from "./site.js";

const TO_READ_AGAIN = "“Read again” on its page";
/** Further failures are only in the list of all the files. */
const SHOWN_FAILURES = 5;

/** A reader's advice names the command's flags, for which the page has fields. `toRetry` follows such advice. */
export function refusalOnPage(error: unknown, toRetry = ""): string {
  if (!adviceIn(error)) return messageOf(error);
  const message = messageOf(error)
    .replace("with --column", "under “A table's text column”")
    .replace("give --format html", "choose the format HTML")
    .replace("--encoding ", "");
  return message + toRetry;
}

/** What became of some files, of which none failed. */
export function reportOnPage(corpus: Corpus, added: Added[], isBatch = false): string {
  const report = isBatch ? [describeBatch(added)] : added.map((file) => describeAdded(file, TO_READ_AGAIN));
  return [...report, ...describeUnchosen(added, corpus.chosen(), "Tick it below")].join(" ");
}

const addedIn = (outcomes: Outcome[]): Added[] => outcomes.flatMap((it) => ("added" in it ? [it.added] : []));
const problemsIn = (outcomes: Outcome[]): string[] => outcomes.flatMap((it) => ("problem" in it ? [it.problem] : []));

export class UploadQueue {
  private latest: Promise<unknown> = Promise.resolve();

  constructor(private readonly site: Site) {}

  /** Batches go in one after another, since a later one may replace the files of an earlier. */
  add(batch: Batch): void {
    const { files } = batch;
    const label = files.length === 1 ? (files[0]?.name ?? "") : `An upload of ${counted(files.length, "file")}`;
    const previous = this.latest;
    this.latest = this.site.inBackground("upload", label, async (activity, signal) => {
      await previous;
      // Another server on this workspace may be at work on it.
      const outcomes = await underLock(manifestOf(batch), { patienceMs: Number.POSITIVE_INFINITY, signal }, () =>
        this.addFiles(batch, activity),
      ).catch((error) => {
        if (existsSync(batch.folder))
          throw new Error(`stopped: ${messageOf(error)}. It goes on at the server's next start.`);
      });
      if (!outcomes) return "was dealt with by another server on this workspace.";
      activity.whenTold = () => discardBatch(batch);
      return this.report(outcomes, activity);
    });
  }

  private async addFiles(batch: Batch, activity: Activity): Promise<Outcome[]> {
    const outcomes: Outcome[] = [];
    const show = (share: number): void => {
      activity.percent = Math.round((100 * (outcomes.length + share)) / batch.files.length);
    };
    for (const file of batch.files) {
      const outcome = outcomeOf(batch, file.stored) ?? (await this.addFile(batch, file, addedIn(outcomes), show));
      outcomes.push(outcome);
      if ("problem" in outcome && batch.files.length > 1 && problemsIn(outcomes).length <= SHOWN_FAILURES)
        this.site.activities.unshift({
          kind: "upload",
          label: "Not added:",
          state: "failed",
          message: outcome.problem,
        });
    }
    return outcomes;
  }

  private async addFile(
    batch: Batch,
    { stored, name }: Batch["files"][number],
    before: Added[],
    show: (share: number) => void,
  ): Promise<Outcome> {
    const { closing, workspace } = this.site;
    const path = join(batch.folder, stored);
    const options = { ...batch.options, sentWith: before.map(({ hash }) => hash) };
    let outcome: Outcome;
    closing.throwIfAborted();
    try {
      const { size } = statSync(path);
      outcome = { added: await workspace.corpus.add({ path, name }, options, (bytes) => show(bytes / size)) };
    } catch (error) {
      // A file that the server's stopping cut short is not at fault, and waits for the next start.
      closing.throwIfAborted();
      const toRetry = options.isAmongOthers ? ` Upload this file alone, with the corpus name “${options.corpus}”.` : "";
      outcome = { problem: refusalOnPage(error, toRetry) };
    }
    await saveOutcome(batch, stored, outcome);
    return outcome;
  }

  private report(outcomes: Outcome[], activity: Activity): string {
    const [added, problems] = [addedIn(outcomes), problemsIn(outcomes)];
    const { corpus } = this.site.workspace;
    if (outcomes.length === 1) {
      if (added.length) return reportOnPage(corpus, added);
      activity.label = "Not added:";
      throw new Error(problems[0]);
    }
    activity.label += ":";
    activity.details = [...problems, ...added.map((file) => `${file.file}: ${describeAdded(file, TO_READ_AGAIN)}`)];
    if (added.length === 0) throw new Error("None could be added.");
    const failed = problems.length ? `${counted(problems.length, "file")} could not be added. ` : "";
    return failed + reportOnPage(corpus, added, true);
  }
}

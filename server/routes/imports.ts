import { randomUUID } from "node:crypto";
import type { Express } from "express";
import { messageOf, UserError } from "../../common/errors.js";
import { countClashes } from "../../lexicon/store/clashes.js";
import { findDecision } from "../../review/history.js";
import type { ImportReport } from "../../review/sharing/import.js";
import type { ImportJob } from "../../review/sharing/import-worker.js";
import { DID, inWords, type Summary, WOULD } from "../../review/sharing/summary.js";
import { importInThread } from "../import-thread.js";
import { text } from "../params.js";
import { whoIs } from "../reviewer.js";
import type { Site } from "../site.js";
import { receive } from "../uploads.js";

const MAX_MEGABYTES = 200;

/** The latest import from a page. One with a preview keeps its archive, until the engineer answers or starts another. */
interface Import {
  /** A confirmation names it, and so never applies to one that somebody else has started since. */
  id: string;
  job: Omit<ImportJob, "progress" | "database">;
  discard?(): Promise<void>;
  percent?: number;
  preview?: Summary;
  report?: ImportReport;
  failure?: string;
}

async function carryOut(state: Import, database: string): Promise<void> {
  const showProgress = (share: number): void => void Object.assign(state, { percent: Math.round(100 * share) });
  try {
    Object.assign(state, await importInThread({ ...state.job, database }, showProgress));
  } catch (error) {
    state.failure = messageOf(error);
  }
  if (!state.preview) await state.discard?.();
}

export function importRoutes(app: Express, site: Site): void {
  const { db } = site.workspace;
  let latest: Import | undefined;
  const isWorking = (): boolean => !!latest && !latest.report && !latest.preview && latest.failure === undefined;
  site.closing.addEventListener("abort", () => void latest?.discard?.());

  const start = (job: Import["job"], discard?: Import["discard"], id: string = randomUUID()): void => {
    if (isWorking()) throw new UserError(`${latest?.job.name} is still being imported. Wait for that to end.`, 409);
    if (latest?.discard !== discard) void latest?.discard?.();
    latest = { id, job, discard };
    site.importing = carryOut(latest, db.path);
  };

  app.get("/imports", (_request, response) => {
    const { report, preview } = latest ?? {};
    response.render("knowledge/imports", {
      title: "Import",
      latest,
      live: isWorking(),
      summary: report ?? preview,
      effect: (report && inWords(report, DID)) ?? (preview && inWords(preview, WOULD)),
      decision: report?.decision && findDecision(db, report.decision),
      toChoose: countClashes(db),
    });
  });

  app.post("/imports/wordnet", (_request, response) => {
    start({ name: "WordNet", who: whoIs(response) });
    response.redirect(303, "/imports");
  });

  app.post("/imports/archive", async (request, response) => {
    const { files, fields, discard } = await receive(request, MAX_MEGABYTES);
    const [archive, another] = files;
    try {
      if (!archive || another) throw new UserError("Choose one archive.");
      const choices = { isPreview: !!fields.preview, takesOlder: !!fields.older };
      start({ name: archive.name, archive: archive.path, who: whoIs(response), ...choices }, discard);
    } catch (error) {
      await discard();
      throw error;
    }
    response.redirect(303, "/imports");
  });

  app.post("/imports/answer", async ({ body }, response) => {
    if (latest?.id !== text(body.id))
      throw new UserError("That import no longer waits for an answer. The Import page shows the latest.", 409);
    // Without a preview it has been confirmed already, as by the first of two clicks.
    const { id, job, discard, preview } = latest;
    const confirmed = { ...job, who: whoIs(response), isPreview: false, isConfirmed: preview?.needsReplace };
    if (preview && body.confirm) start(confirmed, discard, id);
    else if (preview) {
      latest = undefined;
      await discard?.();
    }
    response.redirect(303, "/imports");
  });
}

import { MessageChannel } from "node:worker_threads";
import type { Express } from "express";
import { Piscina } from "piscina";
import { messageOf, UserError } from "../../common/errors.js";
import { packagePath } from "../../common/paths.js";
import { clashingRevisions } from "../../lexicon/store/revisions.js";
import type { ImportReport } from "../../review/import.js";
import type { ImportJob } from "../../review/import-worker.js";
import type { Site } from "../site.js";
import { receive } from "../uploads.js";

const MAX_MEGABYTES = 200;

interface Import {
  label: string;
  percent?: number;
  report?: ImportReport;
  failure?: string;
}

async function importInThread(state: Import, job: Omit<ImportJob, "progress">): Promise<void> {
  const filename = packagePath("dist/review/import-worker.js");
  const thread = new Piscina<ImportJob, ImportReport>({ filename, maxThreads: 1, execArgv: [] });
  const { port1, port2: progress } = new MessageChannel();
  port1.on("message", (share: number) => Object.assign(state, { percent: Math.round(100 * share) })).unref();
  try {
    state.report = await thread.run({ ...job, progress }, { transferList: [progress] });
  } catch (error) {
    state.failure = messageOf(error);
  } finally {
    await thread.destroy();
  }
}

export function importRoutes(app: Express, { workspace: { db } }: Site): void {
  let latest: Import | undefined;
  let finished = Promise.resolve();
  const isWorking = (): boolean => !!latest && !latest.report && latest.failure === undefined;

  const start = (label: string, archive?: ImportJob["archive"]): Promise<void> => {
    if (isWorking()) throw new UserError(`${latest?.label} is still being imported. Wait for that to end.`, 409);
    latest = { label };
    finished = importInThread(latest, { database: db.path, archive });
    return finished;
  };

  app.get("/imports", (_request, response) => {
    const toChoose = clashingRevisions(db).length;
    response.render("knowledge/imports", { title: "Import", latest, live: isWorking(), toChoose });
  });

  app.post("/imports/wordnet", (_request, response) => {
    void start("WordNet");
    response.redirect(303, "/imports");
  });

  app.post("/imports/archive", async (request, response) => {
    const { files, discard } = await receive(request, MAX_MEGABYTES);
    const [archive, another] = files;
    try {
      if (!archive || another) throw new UserError("Choose one archive.");
      void start(archive.name, archive).then(discard);
    } catch (error) {
      await discard();
      throw error;
    }
    response.redirect(303, "/imports");
  });

  // An import holds the write lock, and to wait for that in SQLite would stop every page. So a form waits here.
  app.use(async (request, _response, next) => {
    if (request.method === "POST") await finished;
    next();
  });
}

import { randomUUID } from "node:crypto";
import { readFile } from "node:fs/promises";
import type { Express, Request, Response } from "express";
import { messageOf, UserError } from "../../common/errors.js";
import { plannedBy } from "../../runs/estimate.js";
import { type ListedRow, MAX_MEGABYTES, readWordList } from "../../runs/word-list.js";
import { text, texts } from "../params.js";
import type { Site } from "../site.js";
import { isMendable, startOffer } from "../start-offer.js";
import { receive } from "../uploads.js";

/** A file travels from the preview to the start in a field, so that the server keeps nothing. */
interface Form {
  pasted: string;
  file: string;
  name: string;
  column: string;
  known: string;
}

const ROWS_SHOWN = 200;

const formIn = (fields: Record<string, unknown>): Form => ({
  // Not trimmed, or the rows would be numbered wrongly.
  pasted: texts(fields.pasted)[0] ?? "",
  file: text(fields.file),
  name: text(fields.name) || "The list",
  column: text(fields.column),
  known: text(fields.known),
});

async function sentIn(request: Request): Promise<Form> {
  if (!request.is("multipart/form-data")) return formIn(request.body);
  const { fields, files, discard } = await receive(request, MAX_MEGABYTES);
  try {
    const [{ path = "", name = "" } = {}] = files;
    return formIn({ ...fields, name, file: await readFile(path, "base64url") });
  } finally {
    await discard();
  }
}

/** The page on which a list of words starts a run. */
export function wordListRoutes(app: Express, site: Site): void {
  const { workspace } = site;
  const page = { title: "Learn a list of words" };

  const rowsIn = ({ pasted, file, name, column, known }: Form): Promise<ListedRow[]> =>
    readWordList(workspace.lexicon, file ? Buffer.from(file, "base64url") : pasted, name, {
      column,
      knownAsSeeds: known === "seeds",
    });

  const preview = async (response: Response, form: Form, rows: ListedRow[]): Promise<void> => {
    const [tasks, skipped, faults] = ["task", "skipped", "fault"].map((kind) =>
      rows.filter((row) => row.kind === kind),
    );
    const requests = rows.flatMap(({ requests }) => requests);
    const group = (all: ListedRow[] = []) => ({
      count: all.length,
      rows: all.slice(0, ROWS_SHOWN),
      more: Math.max(0, all.length - ROWS_SHOWN),
    });
    response.render("runs/word-list", {
      ...page,
      form,
      formId: randomUUID(),
      read: { tasks: group(tasks), skipped: group(skipped), faults: group(faults) },
      offer: requests.length > 0 && (await startOffer(site, plannedBy(requests))),
    });
  };

  app.get("/runs/word-list", (_request, response) => response.render("runs/word-list", page));

  app.post("/runs/word-list", async (request, response) => {
    let form: Form | undefined;
    try {
      form = await sentIn(request);
      const rows = await rowsIn(form);
      const { formId, then } = request.body;
      if (!formId) return await preview(response, form, rows);
      const requests = rows.flatMap(({ requests }) => requests);
      response.redirect(303, `/runs/${site.start(requests, site.settings({}, then), text(formId)).id}`);
    } catch (error) {
      if (!isMendable(error)) throw error;
      const status = error instanceof UserError ? error.status : 422;
      response.status(status).render("runs/word-list", { ...page, form, problem: messageOf(error) });
    }
  });
}

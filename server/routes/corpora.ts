import { statSync } from "node:fs";
import type { Express } from "express";
import { messageOf, UserError } from "../../common/errors.js";
import type { Corpus } from "../../corpus/corpus.js";
import type { StoredFile } from "../../corpus/files.js";
import type { ReadOptions } from "../../corpus/ingest.js";
import { corpusNameOf } from "../../corpus/paths.js";
import { describeFormat, FORMATS } from "../../corpus/readers/names.js";
import { describeAdded, describeReading } from "../../corpus/report.js";
import { oneOf, paging, text, texts } from "../params.js";
import type { Site } from "../site.js";
import { MAX_FILES, receive } from "../uploads.js";

const MAX_MEGABYTES = 2048;
const LATEST_FILES = 3;
const FILES_A_PAGE = 50;

const CHOICES = {
  formats: FORMATS.map((value) => ({ value, label: describeFormat(value) })),
  encodings: ["utf-8", "windows-1252", "utf-16le"],
};

const readOptionsIn = (fields: Record<string, unknown>): ReadOptions => ({
  format: oneOf(fields.format, FORMATS),
  encoding: text(fields.encoding) || undefined,
  column: text(fields.column) || undefined,
});

const shown = (corpus: Corpus, file: StoredFile, sentences: number): object => ({
  ...file,
  reading: describeReading(file),
  firstSentences: corpus.firstSentences(file, sentences),
});

/** A reader's message names the command's flags, for which the page has fields. */
function namingFields(error: unknown): never {
  const message = messageOf(error)
    .replace("with --column", "under “A table's text column”")
    .replace("give --format html", "choose the format HTML")
    .replace("--encoding ", "");
  throw new UserError(message);
}

function uploadRoutes(app: Express, site: Site): void {
  const { corpus } = site.workspace;

  app.get("/corpora", (_request, response) => {
    response.render("corpus/corpora", {
      title: "Corpora",
      corpora: corpus.list(),
      latest: corpus.latestFiles(LATEST_FILES).map((file) => shown(corpus, file, 3)),
      limits: { megabytes: MAX_MEGABYTES, files: MAX_FILES },
      ...CHOICES,
      ...site.activitiesOf("upload"),
    });
  });

  app.post("/corpora", async (request, response) => {
    const { fields, files, discard } = await receive(request, MAX_MEGABYTES);
    const options = {
      ...readOptionsIn(fields),
      corpus: fields.name || corpusNameOf(files[0]?.name ?? ""),
      isUpload: true,
    };
    const activities = files.map((file) =>
      site.inBackground("upload", file.name, async (activity) => {
        const { size } = statSync(file.path);
        const show = (bytes: number): object => Object.assign(activity, { percent: Math.round((100 * bytes) / size) });
        return describeAdded(await corpus.add(file, options, show).catch(namingFields));
      }),
    );
    void Promise.all(activities).then(discard);
    response.redirect(303, "/corpora");
  });

  app.post("/corpora/choice", async ({ body }, response) => {
    await corpus.call("chooseCorpora", texts(body.chosen), body.listed ? texts(body.listed) : undefined);
    response.redirect(303, "/corpora");
  });
}

function fileRoutes(app: Express, site: Site): void {
  const { corpus } = site.workspace;

  app.get("/corpora/files", (request, response) => {
    const name = texts(request.query.corpus)[0] ?? "";
    const { offset, links } = paging(request, FILES_A_PAGE);
    const files = corpus.files(name, FILES_A_PAGE + 1, offset);
    response.render("corpus/files", {
      title: `The files of ${name}`,
      files: files.slice(0, FILES_A_PAGE).map((file) => shown(corpus, file, 1)),
      pages: links(files.length > FILES_A_PAGE),
    });
  });

  app.get("/corpora/files/:hash", ({ params }, response) => {
    const file = corpus.file(params.hash);
    response.render("corpus/file", { title: file.name, file: shown(corpus, file, 20), ...CHOICES });
  });

  app.post("/corpora/files/:hash/readings", ({ params, body }, response) => {
    const { name, hash } = corpus.file(params.hash);
    void site.inBackground("upload", name, async () =>
      describeAdded(await corpus.reread(hash, readOptionsIn(body), () => {}).catch(namingFields)),
    );
    response.redirect(303, "/corpora");
  });
}

function removalRoutes(app: Express, { workspace: { corpus } }: Site): void {
  app.get("/corpora/removal", ({ query }, response) => {
    const file = text(query.file) ? corpus.file(text(query.file)) : undefined;
    const target = file ?? corpus.list().find(({ name }) => name === query.name);
    if (!target) throw new UserError("This corpus is no longer there.", 404);
    response.render("corpus/removal", { title: `Remove ${target.name}?`, target });
  });

  app.post("/corpora/removal", async ({ body }, response) => {
    if (!body.sure) throw new UserError("Go back and confirm the removal.");
    if (body.file === undefined) await corpus.call("removeCorpus", texts(body.name)[0] ?? "");
    else await corpus.call("removeFile", text(body.file));
    response.redirect(303, "/corpora");
  });
}

export function corporaRoutes(app: Express, site: Site): void {
  uploadRoutes(app, site);
  fileRoutes(app, site);
  removalRoutes(app, site);
}

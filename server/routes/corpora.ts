import { statSync } from "node:fs";
import type { Express } from "express";
import { messageOf, UserError } from "../../common/errors.js";
import type { Corpus } from "../../corpus/corpus.js";
import type { StoredFile } from "../../corpus/files.js";
import { corpusNameOf } from "../../corpus/paths.js";
import { describeFormat, FORMATS } from "../../corpus/readers/names.js";
import type { ReadOptions } from "../../corpus/reading.js";
import { describeAdded, describeReading } from "../../corpus/report.js";
import { type AddOptions, SAME_NAME_CHOICES } from "../../corpus/versions.js";
import { oneOf, paging, text, texts } from "../params.js";
import type { Site } from "../site.js";
import { MAX_FILES, receive, type Upload } from "../uploads.js";

const MAX_MEGABYTES = 2048;
const LATEST_FILES = 3;
const FILES_A_PAGE = 50;

const ENCODINGS = ["utf-8", "windows-1252", "utf-16le", "utf-16be"];
const TO_READ_AGAIN = "“Read again” on its page";

/** The command line takes more encodings than the form lists, so a file's own is added. */
const choicesFor = (file?: StoredFile): object => ({
  formats: FORMATS.map((value) => ({ value, label: describeFormat(value) })),
  encodings: [...new Set(file?.encoding ? [...ENCODINGS, file.encoding] : ENCODINGS)],
});

const readOptionsIn = (fields: Record<string, unknown>): ReadOptions => ({
  format: oneOf(fields.format, [...FORMATS, ""] as const),
  encoding: text(fields.encoding) || undefined,
  column: text(fields.column),
});

/** A field that was not sent keeps its option, while one that was emptied asks for it to be told from the file. */
const changedOptionsIn = (fields: Record<string, unknown>): ReadOptions =>
  Object.fromEntries(Object.entries(readOptionsIn(fields)).filter(([name]) => name in fields));

const shown = (corpus: Corpus, file: StoredFile, sentences: number): object => ({
  ...file,
  reading: describeReading(file),
  firstSentences: corpus.firstSentences(file, sentences),
});

/** A reader's message names the command's flags, for which the page has fields. `toRetry` follows such advice. */
function namingFields(error: unknown, toRetry = ""): never {
  const message = messageOf(error)
    .replace("with --column", "under “A table's text column”")
    .replace("give --format html", "choose the format HTML")
    .replace("--encoding ", "");
  throw new UserError(message === messageOf(error) ? message : message + toRetry);
}

/** Adds the files one after another, so that each knows those before it. */
async function addUpload(site: Site, { fields, files, discard }: Upload): Promise<void> {
  const sentWith: string[] = [];
  const options: AddOptions = {
    ...readOptionsIn(fields),
    corpus: fields.name || corpusNameOf(files[0]?.name ?? ""),
    isDefaultCorpus: !fields.name,
    isUpload: true,
    isAmongOthers: files.length > 1,
    sameName: oneOf(fields.sameName, SAME_NAME_CHOICES),
    sentWith,
  };
  const toRetry = options.isAmongOthers ? ` Upload this file alone, with the corpus name “${options.corpus}”.` : "";
  let latest = Promise.resolve();
  for (const file of files) {
    const previous = latest;
    latest = site.inBackground("upload", file.name, async (activity) => {
      await previous;
      const { size } = statSync(file.path);
      const show = (bytes: number): object => Object.assign(activity, { percent: Math.round((100 * bytes) / size) });
      const added = await site.workspace.corpus.add(file, options, show).catch((error) => namingFields(error, toRetry));
      sentWith.push(added.hash);
      return describeAdded(added, TO_READ_AGAIN);
    });
  }
  await latest;
  await discard();
}

function uploadRoutes(app: Express, site: Site): void {
  const { corpus } = site.workspace;

  app.get("/corpora", (_request, response) => {
    response.render("corpus/corpora", {
      title: "Corpora",
      corpora: corpus.list(),
      latest: corpus.latestFiles(LATEST_FILES).map((file) => shown(corpus, file, 3)),
      limits: { megabytes: MAX_MEGABYTES, files: MAX_FILES },
      ...choicesFor(),
      ...site.activitiesOf("upload"),
    });
  });

  app.post("/corpora", async (request, response) => {
    void addUpload(site, await receive(request, MAX_MEGABYTES));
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
    response.render("corpus/file", { title: file.name, file: shown(corpus, file, 20), ...choicesFor(file) });
  });

  app.post("/corpora/files/:hash/readings", ({ params, body }, response) => {
    const { name, hash } = corpus.file(params.hash);
    void site.inBackground("upload", name, async () =>
      describeAdded(await corpus.reread(hash, changedOptionsIn(body), () => {}).catch(namingFields), TO_READ_AGAIN),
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

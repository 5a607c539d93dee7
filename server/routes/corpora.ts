import type { Express } from "express";
import { UserError } from "../../common/errors.js";
import type { Corpus } from "../../corpus/corpus.js";
import type { StoredFile } from "../../corpus/files.js";
import { corpusNameOf } from "../../corpus/paths.js";
import { describeFormat, FORMATS } from "../../corpus/readers/names.js";
import type { ReadOptions } from "../../corpus/reading.js";
import { describeReading } from "../../corpus/report.js";
import { STARTER_FILE } from "../../corpus/starter.js";
import { type AddOptions, SAME_NAME_CHOICES } from "../../corpus/versions.js";
import { batchesLeftIn, incomingFolder, saveBatch } from "../batches.js";
import { oneOf, paging, text, texts } from "../params.js";
import type { Site } from "../site.js";
import { refusalOnPage, reportOnPage, UploadQueue } from "../upload-queue.js";
import { MAX_FILES, receive, type Upload } from "../uploads.js";

const MAX_MEGABYTES = 2048;
const LATEST_FILES = 3;
const FILES_A_PAGE = 50;

const ENCODINGS = ["utf-8", "windows-1252", "utf-16le", "utf-16be"];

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

const addOptionsIn = ({ fields, files }: Upload): AddOptions => ({
  ...readOptionsIn(fields),
  corpus: fields.name || corpusNameOf(files[0]?.name ?? ""),
  isDefaultCorpus: !fields.name,
  isUpload: true,
  isAmongOthers: files.length > 1,
  sameName: oneOf(fields.sameName, SAME_NAME_CHOICES),
});

const hasWordnet = (corpus: Corpus): boolean =>
  corpus.list().some(({ name }) => name === STARTER_FILE.corpus) &&
  corpus.files(STARTER_FILE.corpus).some(({ hash }) => hash === STARTER_FILE.hash);

function uploadRoutes(app: Express, site: Site): void {
  const { corpus, directory } = site.workspace;
  const incoming = incomingFolder(directory);
  const queue = new UploadQueue(site);
  for (const batch of batchesLeftIn(incoming)) queue.add(batch);

  app.get("/corpora", (_request, response) => {
    response.render("corpus/corpora", {
      title: "Corpora",
      corpora: corpus.list(),
      latest: corpus.latestFiles(LATEST_FILES).map((file) => shown(corpus, file, 3)),
      hasWordnet: hasWordnet(corpus),
      limits: { megabytes: MAX_MEGABYTES, files: MAX_FILES },
      ...choicesFor(),
      ...site.activitiesOf("upload"),
    });
  });

  app.post("/corpora", async (request, response) => {
    const upload = await receive(request, MAX_MEGABYTES, incoming);
    queue.add(await saveBatch(upload, addOptionsIn(upload)));
    response.redirect(303, "/corpora");
  });

  app.post("/corpora/wordnet", (_request, response) => {
    void site.inBackground("upload", STARTER_FILE.name, async () =>
      reportOnPage(corpus, [await corpus.call("addStarterCorpus")]),
    );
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
    void site.inBackground("upload", name, async () => {
      try {
        return reportOnPage(corpus, [await corpus.reread(hash, changedOptionsIn(body), () => {})]);
      } catch (error) {
        throw new UserError(refusalOnPage(error));
      }
    });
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

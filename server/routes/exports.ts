import { buffer } from "node:stream/consumers";
import { createGzip } from "node:zlib";
import type { Express, Request } from "express";
import { pack } from "tar-stream";
import { withoutSynset } from "../../formats/omw.js";
import { writeOntolex } from "../../formats/ontolex.js";
import { entriesCsv } from "../../formats/review-sheet.js";
import { writeWnLmf } from "../../formats/wn-lmf.js";
import { knowledgeState } from "../../lexicon/store/base.js";
import { countClashes } from "../../lexicon/store/clashes.js";
import { countByStatus } from "../../review/queue.js";
import { exportedEntries, exportForDownload } from "../../review/sharing/export.js";
import type { LeiaOptions } from "../../review/sharing/export-files.js";
import { previewExport } from "../../review/sharing/export-preview.js";
import type { Site } from "../site.js";
import { sheetRoutes } from "./sheets.js";

const optionsIn = ({ query }: Request): LeiaOptions => ({
  learned: !!query.learned,
  changed: !!query.changed,
  dialect: query.dialect === "listed" ? "listed" : undefined,
});

export function exportRoutes(app: Express, site: Site): void {
  const { workspace } = site;
  const { db } = workspace;
  const entries = (request: Request) => exportedEntries(db, optionsIn(request));
  const isWordnet = (): boolean => knowledgeState(db).origin === "wordnet";
  sheetRoutes(app, site);

  app.get("/exports", (_request, response) => {
    const counts = countByStatus(db);
    response.render("exports", {
      title: "Export",
      counts,
      clashes: countClashes(db),
      waiting: counts.pending + counts.narrower,
      wordnet: isWordnet(),
    });
  });

  app.get("/exports/changes", (request, response) => {
    const options = optionsIn(request);
    response.render("export-changes", {
      title: "What an export changes",
      dialect: options.dialect,
      noSynset: isWordnet() && withoutSynset(workspace.lexicon.ontology, entries(request)),
      ...previewExport(workspace.lexicon, options),
    });
  });

  app.get("/exports/leia.tar.gz", async (request, response) => {
    const files = await exportForDownload(workspace.lexicon, optionsIn(request));
    const archive = pack();
    for (const [path, bytes] of files) archive.entry({ name: `knowledge/${path}` }, bytes);
    archive.finalize();
    // Sent whole, since tar-stream throws outside any handler when its reader goes away.
    const bytes = await buffer(archive.pipe(createGzip()));
    response.attachment("leia.tar.gz").send(bytes);
  });

  app.get("/exports/ontolex.ttl", async (request, response) => {
    response.attachment("ontolex.ttl").send(await writeOntolex(entries(request)));
  });

  app.get("/exports/entries.csv", (request, response) => {
    response.attachment("entries.csv").send(entriesCsv(workspace.lexicon.ontology, entries(request)));
  });

  app.get("/exports/wn-lmf.xml", (request, response) => {
    const { xml } = writeWnLmf(workspace.lexicon.ontology, entries(request));
    response.attachment("wn-lmf.xml").send(xml);
  });
}

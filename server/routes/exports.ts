import { buffer } from "node:stream/consumers";
import { createGzip } from "node:zlib";
import type { Express, Request } from "express";
import { pack } from "tar-stream";
import { entriesCsv } from "../../formats/csv.js";
import { writeLeia } from "../../formats/leia-write.js";
import { writeOntolex } from "../../formats/ontolex.js";
import { writeWnLmf } from "../../formats/wn-lmf.js";
import { knowledgeState } from "../../lexicon/store/base.js";
import { exportedEntries, exportedKnowledge } from "../../review/export.js";
import { countByStatus } from "../../review/queue.js";
import type { Site } from "../site.js";

export function exportRoutes(app: Express, { workspace }: Site): void {
  const { db } = workspace;
  const entries = ({ query }: Request) => exportedEntries(db, { learned: !!query.learned });

  app.get("/exports", (_request, response) => {
    response.render("exports", {
      title: "Export",
      counts: countByStatus(db),
      wordnet: knowledgeState(db).origin === "wordnet",
    });
  });

  app.get("/exports/leia.tar.gz", async ({ query }, response) => {
    const archive = pack();
    for (const [path, bytes] of writeLeia(exportedKnowledge(workspace.lexicon, { learned: !!query.learned })))
      archive.entry({ name: `knowledge/${path}` }, bytes);
    archive.finalize();
    // Sent whole, since tar-stream throws outside any handler when its reader goes away.
    const bytes = await buffer(archive.pipe(createGzip()));
    response.attachment("leia.tar.gz").send(bytes);
  });

  app.get("/exports/ontolex.ttl", async (request, response) => {
    response.attachment("ontolex.ttl").send(await writeOntolex(entries(request)));
  });

  app.get("/exports/entries.csv", (request, response) => {
    response.attachment("entries.csv").send(entriesCsv(entries(request)));
  });

  app.get("/exports/wn-lmf.xml", (request, response) => {
    const { xml } = writeWnLmf(workspace.lexicon.ontology, entries(request));
    response.attachment("wn-lmf.xml").send(xml);
  });
}

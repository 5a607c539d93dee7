import { statSync } from "node:fs";
import type { Express } from "express";
import { UserError } from "../../common/errors.js";
import { counted } from "../../common/wording.js";
import { corpusNameOf } from "../../corpus/ingest.js";
import { FORMATS } from "../../corpus/readers/formats.js";
import { oneOf, text, texts } from "../params.js";
import type { Site } from "../site.js";
import { MAX_FILES, receive } from "../uploads.js";

const MAX_MEGABYTES = 2048;

export function corporaRoutes(app: Express, site: Site): void {
  const { corpus } = site.workspace;

  app.get("/corpora", (_request, response) => {
    const limits = { megabytes: MAX_MEGABYTES, files: MAX_FILES };
    response.render("corpus/corpora", {
      title: "Corpora",
      corpora: corpus.list(),
      formats: FORMATS,
      limits,
      ...site.activitiesOf("upload"),
    });
  });

  app.post("/corpora", async (request, response) => {
    const { fields, files, discard } = await receive(request, MAX_MEGABYTES);
    const options = {
      corpus: fields.name || corpusNameOf(files[0].name),
      format: oneOf(fields.format, FORMATS),
      encoding: fields.encoding || undefined,
    };
    const activities = files.map((file) =>
      site.inBackground("upload", file.name, async (activity) => {
        const { size } = statSync(file.path);
        const added = await corpus.add(file, options, (bytes) =>
          Object.assign(activity, { percent: Math.round((100 * bytes) / size) }),
        );
        return added.sameAs
          ? `Already in "${added.corpus}" as ${added.sameAs}; nothing added.`
          : `${counted(added.words, "word")} added to "${added.corpus}".`;
      }),
    );
    void Promise.all(activities).then(discard);
    response.redirect(303, "/corpora");
  });

  app.post("/corpora/choice", async ({ body }, response) => {
    await corpus.call("chooseCorpora", texts(body.chosen));
    response.redirect(303, "/corpora");
  });

  app.post("/corpora/removal", async ({ body }, response) => {
    if (!body.sure) throw new UserError("Go back and tick the box to confirm the removal.");
    await corpus.call("removeCorpus", text(body.name));
    response.redirect(303, "/corpora");
  });
}

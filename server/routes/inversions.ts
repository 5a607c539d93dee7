import type { Express } from "express";
import { z } from "zod";
import { UserError } from "../../common/errors.js";
import { checked } from "../../common/json.js";
import { inquiryOf } from "../../learning/unknown.js";
import { findGaps } from "../../runs/gaps.js";
import { tasksOf } from "../../runs/report.js";
import { getRun } from "../../runs/store.js";
import { text, texts } from "../params.js";
import type { Site } from "../site.js";

const GAPS = 60;
const inquirySchema = z.object({ sentence: z.string(), word: z.string().optional() });

export function inversionRoutes(app: Express, site: Site): void {
  const { workspace } = site;
  const title = "Learn an unknown word";

  app.get("/inversions", async ({ query }, response) => {
    response.render("inversions", { title, found: query.gaps && (await findGaps(workspace, GAPS)) });
  });

  /** Takes one typed sentence, or the ticked gaps, each as its expression and example with a tab between. */
  app.post("/inversions", ({ body }, response) => {
    try {
      const gaps = texts(body.gap)
        .map((gap) => gap.split("\t"))
        .map(([word = "", sentence = ""]) => ({ word, sentence }));
      const inquiries =
        "sentence" in body ? [inquiryOf(workspace.lexicon, text(body.sentence), text(body.word))] : gaps;
      response.redirect(303, `/runs/${site.start(inquiries, site.settings()).id}`);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      response.status(422).render("inversions", { title, problem: error.message, form: body });
    }
  });

  app.post("/api/v1/inversions", async ({ body }, response) => {
    const { sentence, word } = checked(body, inquirySchema, "The JSON body");
    const inquiry = inquiryOf(workspace.lexicon, sentence, word);
    const { id, finished } = site.start([inquiry], site.settings());
    await finished;
    const { outcome, error } = tasksOf(workspace.db, id)[0] ?? {};
    if (!outcome) throw new UserError(error || getRun(workspace.db, id).message || "The run was halted.", 503);
    const [best] = outcome.candidates;
    const settled = best && ["accepted", "not-validated", "duplicate"].includes(best.status) && best.sense;
    response.json({
      run: id,
      word: inquiry.word,
      sense: (settled && workspace.lexicon.find(settled)?.json) || null,
      candidates: outcome.candidates.map(({ seed, score, status, sense }) => ({
        seed,
        concept: workspace.lexicon.get(seed).meaning.concept,
        score,
        status,
        sense,
      })),
    });
  });
}

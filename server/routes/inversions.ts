import type { Express, Response } from "express";
import { z } from "zod";
import { UserError } from "../../common/errors.js";
import { checked } from "../../common/json.js";
import type { Inquiry } from "../../learning/invert.js";
import { inquiryOf, isGuessed } from "../../learning/unknown.js";
import { findGaps, inquiryFor } from "../../runs/gaps.js";
import { tasksOf } from "../../runs/report.js";
import { getRun } from "../../runs/store.js";
import { countingUnderWay } from "../coverage.js";
import { text, texts } from "../params.js";
import type { Site } from "../site.js";

const GAPS_LISTED = 60;
const GAPS_LEARNED = 50;
const inquirySchema = z.object({ sentence: z.string(), word: z.string().optional() });

/** A tick carries its expression and its example, with a tab between. */
function tickedGap(value: string): Inquiry {
  const [word = "", sentence = ""] = value.split("\t");
  return { word, sentence };
}

export function inversionRoutes(app: Express, site: Site): void {
  const { workspace } = site;
  const title = "Learn an unknown word";

  const learn = (response: Response, inquiries: Inquiry[]): void =>
    response.redirect(303, `/runs/${site.start(inquiries, site.settings()).id}`);

  app.get("/inversions", async ({ query }, response) => {
    const counting = query.gaps && (await countingUnderWay(workspace.corpus));
    const found = query.gaps && !counting && (await findGaps(workspace, GAPS_LISTED));
    response.render("inversions", { title, counting, found });
  });

  /** Takes one typed sentence, or the ticked gaps. A base form that we had to guess is first shown to the user. */
  app.post("/inversions", ({ body }, response) => {
    try {
      if (!("sentence" in body)) return learn(response, texts(body.gap).map(tickedGap));
      const inquiry = inquiryOf(workspace.lexicon, text(body.sentence), text(body.word));
      if (!isGuessed(inquiry, text(body.word))) return learn(response, [inquiry]);
      response.render("inversions", { title, form: inquiry, guessed: true });
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      response.status(422).render("inversions", { title, problem: error.message, form: body });
    }
  });

  app.post("/gaps/runs", async (_request, response) => {
    const { gaps } = await findGaps(workspace, GAPS_LEARNED, { untried: true });
    if (gaps.length === 0)
      throw new UserError("Every verb and expression of this corpus is held, in review or already tried.");
    learn(response, gaps.map(inquiryFor));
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

import type { Express, Response } from "express";
import { z } from "zod";
import { UserError } from "../../common/errors.js";
import { checked } from "../../common/json.js";
import { CATEGORY_NAMES } from "../../english/pattern.js";
import type { Inquiry } from "../../learning/inverted/inquiry.js";
import { inquiryOf, isGuessed, readCategory } from "../../learning/unknown.js";
import { parseSense } from "../../lexicon/sense.js";
import type { Lexicon } from "../../lexicon/store/lexicon.js";
import { tasksOf } from "../../runs/report.js";
import type { SavedOutcome } from "../../runs/save.js";
import { findSetting, INVERTED_FINDS } from "../../runs/settings.js";
import { getRun } from "../../runs/store.js";
import { screenAddress } from "../gap-address.js";
import { oneOf, text } from "../params.js";
import type { Site, StartedRun } from "../site.js";
import { startOffer } from "../start-offer.js";

const inquirySchema = z.object({
  sentence: z.string(),
  word: z.string().optional(),
  category: z.string().optional(),
  find: z.enum(INVERTED_FINDS).optional(),
});

/** The sense that now stands for the word, and every meaning that was tried. */
function replyOf(lexicon: Lexicon, { candidates, reason }: SavedOutcome): object {
  const [best] = candidates;
  const settled = best && ["accepted", "not-validated", "duplicate"].includes(best.status) && best.sense;
  return {
    sense: (settled && lexicon.find(settled)?.json) || null,
    reason: reason ?? null,
    candidates: candidates.map(
      ({ seed, score, status, sense, relation = "same", parent, addition, newConcept, offer }) => ({
        seed,
        concept: parent ?? (offer ? parseSense(offer.sense) : lexicon.find(seed))?.meaning.concept,
        score,
        status,
        sense,
        relation,
        addition,
        newConcept,
        proposed: offer?.sense,
      }),
    ),
  };
}

export function inversionRoutes(app: Express, site: Site): void {
  const { workspace } = site;
  const page = {
    title: "Learn an unknown word",
    kind: "sentence",
    categories: Object.values(CATEGORY_NAMES),
    finds: INVERTED_FINDS,
  };
  const show = async (response: Response, values: object): Promise<void> =>
    response.render("inversions", { ...page, offer: await startOffer(site, { words: 1 }), ...values });

  const start = (inquiries: Inquiry[], find?: unknown, then?: unknown): StartedRun =>
    site.start(inquiries, site.settings({ find: findSetting(oneOf(find, INVERTED_FINDS)) }, then));

  /** A link that names the word and its category leads straight to teaching it. */
  app.get("/inversions", async ({ query }, response) => {
    const [word, sentence, category] = [text(query.word), text(query.sentence), readCategory(text(query.category))];
    if (word && category) response.redirect(303, screenAddress({ word, category, sentence }));
    else await show(response, { form: { word, sentence, category: category && CATEGORY_NAMES[category] } });
  });

  /** A base form that we had to guess is first shown to the user. */
  app.post("/inversions", async ({ body }, response) => {
    try {
      const given = text(body.word);
      const inquiry = inquiryOf(workspace.lexicon, text(body.sentence), given, readCategory(text(body.category)));
      const { word, category, sentence, fromCorpus } = inquiry;
      const form = { ...inquiry, category: CATEGORY_NAMES[category], find: text(body.find) };
      if (isGuessed(inquiry, given)) await show(response, { form, guessed: true });
      else if (body.then === "choose")
        response.redirect(303, screenAddress({ word, category, sentence: fromCorpus ? "" : sentence }));
      else response.redirect(303, `/runs/${start([inquiry], body.find, body.then).id}`);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      await show(response.status(422), { problem: error.message, form: body });
    }
  });

  app.post("/api/v1/inversions", async ({ body }, response) => {
    const { sentence, word, category, find } = checked(body, inquirySchema, "The JSON body");
    const inquiry = inquiryOf(workspace.lexicon, sentence, word, readCategory(category));
    const { id, finished } = start([inquiry], find);
    await finished;
    const { outcome, error, notices } = tasksOf(workspace.db, id)[0] ?? {};
    if (!outcome) throw new UserError(error || getRun(workspace.db, id).message || "The run was halted.", 503);
    response.json({
      run: id,
      word: inquiry.word,
      category: inquiry.category,
      ...replyOf(workspace.lexicon, outcome),
      notices,
    });
  });
}

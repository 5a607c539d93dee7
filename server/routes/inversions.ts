import type { Express } from "express";
import { z } from "zod";
import { UserError } from "../../common/errors.js";
import { checked } from "../../common/json.js";
import { CATEGORY_NAMES } from "../../english/pattern.js";
import type { Inquiry } from "../../learning/inverted/inquiry.js";
import { inquiryOf, isGuessed, readCategory } from "../../learning/unknown.js";
import { parseSense } from "../../lexicon/sense.js";
import type { Lexicon } from "../../lexicon/store/lexicon.js";
import { findGaps, inquiryFor, noGaps } from "../../runs/gaps.js";
import { tasksOf } from "../../runs/report.js";
import type { SavedOutcome } from "../../runs/save.js";
import { findSetting, INVERTED_FINDS } from "../../runs/settings.js";
import { getRun } from "../../runs/store.js";
import { countingUnderWay } from "../coverage.js";
import { oneOf, text, texts } from "../params.js";
import type { Site, StartedRun } from "../site.js";

const GAPS_LISTED = 60;
const GAPS_LEARNED = 50;
const inquirySchema = z.object({
  sentence: z.string(),
  word: z.string().optional(),
  category: z.string().optional(),
  find: z.enum(INVERTED_FINDS).optional(),
});

/** A tick carries its expression, its example and its category, with tabs between. */
function tickedGap(value: string): Inquiry {
  const [word = "", sentence = "", category] = value.split("\t");
  return { word, sentence, category: readCategory(category) ?? "V", fromCorpus: true };
}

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
  const page = { title: "Learn an unknown word", categories: Object.values(CATEGORY_NAMES), finds: INVERTED_FINDS };

  const start = (inquiries: Inquiry[], find?: unknown): StartedRun =>
    site.start(inquiries, site.settings({ find: findSetting(oneOf(find, INVERTED_FINDS)) }));

  app.get("/inversions", async ({ query }, response) => {
    const category = readCategory(text(query.category));
    const counting = query.gaps && (await countingUnderWay(workspace.corpus));
    const found = query.gaps && !counting && (await findGaps(workspace, GAPS_LISTED, { category }));
    response.render("inversions", {
      ...page,
      counting,
      found,
      listed: category && CATEGORY_NAMES[category],
      none: noGaps(workspace, { category }),
    });
  });

  /** Takes one typed sentence, or the ticked gaps. A base form that we had to guess is first shown to the user. */
  app.post("/inversions", ({ body }, response) => {
    const learn = (inquiries: Inquiry[]): void => response.redirect(303, `/runs/${start(inquiries, body.find).id}`);
    try {
      if (!("sentence" in body)) return learn(texts(body.gap).map(tickedGap));
      const given = text(body.word);
      const inquiry = inquiryOf(workspace.lexicon, text(body.sentence), given, readCategory(text(body.category)));
      if (!isGuessed(inquiry, given)) return learn([inquiry]);
      const form = { ...inquiry, category: CATEGORY_NAMES[inquiry.category], find: text(body.find) };
      response.render("inversions", { ...page, form, guessed: true });
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      response.status(422).render("inversions", { ...page, problem: error.message, form: body });
    }
  });

  app.post("/gaps/runs", async (_request, response) => {
    const { gaps } = await findGaps(workspace, GAPS_LEARNED, { untried: true });
    if (gaps.length === 0) throw new UserError(noGaps(workspace, { untried: true }));
    response.redirect(303, `/runs/${start(gaps.map(inquiryFor)).id}`);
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

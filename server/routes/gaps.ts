import type { Express, Response } from "express";
import { UserError } from "../../common/errors.js";
import { CATEGORY_NAMES } from "../../english/pattern.js";
import { readCategory } from "../../learning/unknown.js";
import { type GapName, gapKey, gapNamed, ignoredGaps, ignoreGaps, restoreGaps } from "../../review/ignored-gaps.js";
import { GAP_KINDS, inquiryOfGap, listGaps, nameOfGap, noneOfKind, SURVEYS } from "../../runs/domain/list.js";
import { lastSurvey } from "../../runs/domain/survey.js";
import { findGaps, inquiryFor, noGaps } from "../../runs/gaps.js";
import { countingUnderWay, GAPS_LEARNED } from "../coverage.js";
import { type GapList, listAddress, placeOfGap, screenAddress } from "../gap-address.js";
import { heldView } from "../gap-view.js";
import { oneOf, paging, returnTo, text, texts } from "../params.js";
import { whoIs } from "../reviewer.js";
import type { Site } from "../site.js";
import { startOffer } from "../start-offer.js";
import { isSurveying, type SurveyState, surveyState } from "../surveys.js";
import { gapScreenRoutes } from "./gap-screen.js";

const PAGE = 50;
const LEARNABLE = ["words", "senses", "terms"] as const;
const HELD_SHOWN = 3;
/** A small corpus is read while the page waits. */
const PATIENCE_MS = 1500;

const listIn = (query: Record<string, unknown>): GapList => ({
  kind: oneOf(query.kind, GAP_KINDS) ?? "words",
  category: readCategory(text(query.category)),
});

function ticksIn(body: Record<string, unknown>): GapName[] {
  const ticked = texts(body.gap).map(gapNamed);
  if (ticked.length === 0) throw new UserError("No gap is selected. Tick at least one.");
  return ticked;
}

export function gapRoutes(app: Express, site: Site): void {
  const { workspace } = site;
  const { db } = workspace;

  /** Missing senses need the encoder, so while that has to be downloaded, their first survey waits for a button. */
  async function readingFor(
    { kind }: GapList,
    smallMegabytes: number,
  ): Promise<SurveyState<unknown> & { asks?: true }> {
    const survey = SURVEYS[kind];
    if (!survey) return { result: true };
    const isUnasked = kind === "senses" && !isSurveying(site, survey) && !lastSurvey(workspace, survey);
    return isUnasked && smallMegabytes ? { asks: true } : surveyState(site, survey, PATIENCE_MS);
  }

  app.get("/gaps", async (request, response) => {
    const list = listIn(request.query);
    const { kind, category } = list;
    const [{ offset, links }, offer] = [paging(request, PAGE), await startOffer(site, { words: 1 })];
    const counting = await countingUnderWay(workspace.corpus);
    const survey = counting ? {} : await readingFor(list, offer.smallMegabytes);
    const gaps = survey.result ? await listGaps(workspace, kind, offset + PAGE + 1, { category }) : [];
    const { lexicon } = workspace;
    const rows = gaps.slice(offset, offset + PAGE).map((gap, at) => ({
      ...gap,
      key: gapKey(nameOfGap(gap)),
      href: screenAddress(placeOfGap(gap, list, offset + at)),
      held:
        gap.held &&
        heldView(
          lexicon.ontology,
          gap.held.map((id) => lexicon.get(id)),
          HELD_SHOWN,
        ),
    }));
    response.render("gaps/list", {
      title: "What the lexicon lacks",
      kind,
      categories: kind === "terms" ? undefined : Object.values(CATEGORY_NAMES),
      listed: category && CATEGORY_NAMES[category],
      counting,
      survey,
      isLive: counting || (survey.reading && !survey.result),
      rows,
      offer: rows.length ? await startOffer(site, { words: rows.length }) : offer,
      pages: links(gaps.length > offset + PAGE),
      none: noneOfKind(workspace, kind, { category }),
      ignored: texts(request.query.ignored).map((key) => ({ key, ...gapNamed(key) })),
      back: response.locals.here,
    });
  });

  app.post("/gaps/survey", async ({ body }, response) => {
    const list = listIn(body);
    const survey = SURVEYS[list.kind];
    if (survey) await surveyState(site, survey);
    response.redirect(303, listAddress(list));
  });

  app.get("/gaps/ignored", (request, response) => {
    const { offset, links } = paging(request, PAGE);
    const all = ignoredGaps(db);
    const rows = all.slice(offset, offset + PAGE).map((gap) => ({ ...gap, key: gapKey(gap) }));
    const pages = links(all.length > offset + PAGE);
    response.render("gaps/ignored", { title: "What the lexicon lacks", kind: "ignored", rows, pages });
  });

  app.post("/gaps/ignore", ({ body }, response) => {
    const ticked = ticksIn(body);
    ignoreGaps(db, whoIs(response), ticked);
    const ignored = ticked.length <= PAGE ? ticked.map(gapKey) : undefined;
    response.redirect(303, returnTo(body.next, { ignored }));
  });

  app.post("/gaps/restore", ({ body }, response) => {
    restoreGaps(db, ticksIn(body));
    response.redirect(303, returnTo(body.next, { ignored: undefined }));
  });

  const learn = (response: Response, inquiries: Parameters<Site["start"]>[0], then: unknown): void =>
    response.redirect(303, `/runs/${site.start(inquiries, site.settings({}, then)).id}`);

  app.post("/gaps/ticked", async ({ body }, response) => {
    const ticked = ticksIn(body);
    const keys = new Set(ticked.map(gapKey));
    // Ticks last from one list to another.
    const filter = { words: ticked.map(({ name }) => name) };
    const named = await Promise.all(LEARNABLE.map((kind) => listGaps(workspace, kind, Infinity, filter)));
    const gaps = named.flat().filter((gap) => keys.has(gapKey(nameOfGap(gap))));
    if (gaps.length === 0) throw new UserError("The ticked words are no longer gaps. Reload the list.");
    learn(response, gaps.map(inquiryOfGap), body.then);
  });

  app.post("/gaps/runs", async ({ body }, response) => {
    const { gaps } = await findGaps(workspace, GAPS_LEARNED, { untried: true });
    if (gaps.length === 0) throw new UserError(noGaps(workspace, { untried: true }));
    learn(response, gaps.map(inquiryFor), body.then);
  });

  gapScreenRoutes(app, site);
}

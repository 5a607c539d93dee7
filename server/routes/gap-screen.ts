// One screen for a gap: its lines, its likeliest meanings, and the ways to another.

import { setTimeout as sleep } from "node:timers/promises";
import type { Express, Request, Response } from "express";
import { UserError } from "../../common/errors.js";
import { inTime } from "../../common/in-time.js";
import { CATEGORY_NAMES } from "../../english/pattern.js";
import { isUnlistedNoun } from "../../learning/inverted/define.js";
import { applyFields } from "../../lexicon/editing/apply.js";
import { isLearned, type LearnedSense } from "../../lexicon/lab-sense.js";
import { parseSense } from "../../lexicon/sense.js";
import { sensesNamed } from "../../lexicon/store/look-up.js";
import type { Ontology } from "../../ontology/ontology.js";
import { withBindings } from "../../reading/bindings.js";
import { gapKey, gapNamed } from "../../review/ignored-gaps.js";
import { teach } from "../../review/teach.js";
import { answersTo } from "../../runs/domain/answers.js";
import {
  glossesOf,
  meaningsLike,
  meaningsSought,
  meaningsWith,
  offeredIn,
  type Taught,
  wordsForConcept,
} from "../../runs/domain/meanings.js";
import { withConceptName, withSlots } from "../../runs/domain/open-slots.js";
import { getRun } from "../../runs/store.js";
import { problemOf } from "../forms.js";
import { listAddress, type Place, queryOfPlace, screenAddress } from "../gap-address.js";
import { type Found, GapMeanings } from "../gap-meanings.js";
import { type Screen, screenOf } from "../gap-place.js";
import { heldView, meaningView, type QuickFields } from "../gap-view.js";
import { address, returnTo, text, texts, whole } from "../params.js";
import { whoIs } from "../reviewer.js";
import { senseForm } from "../sense-form.js";
import type { Site } from "../site.js";
import { openedSense } from "../stale-forms.js";
import { startOffer } from "../start-offer.js";

type Typed = Record<string, unknown>;

/** The meanings of most words are found while the page waits. */
const PATIENCE_MS = 1500;
const HELD_SHOWN = 6;

function senseIn(body: Typed): LearnedSense {
  const sense = openedSense(body);
  if (!sense || !isLearned(sense)) throw new UserError("Choose one of the meanings.");
  return sense;
}

const quickFieldsIn = (body: Typed): QuickFields => ({
  slots: texts(body.slot),
  named: text(body.named),
  defined: text(body.defined),
});

function withQuickFields(ontology: Ontology, offered: LearnedSense, typed: QuickFields): LearnedSense {
  const sense = withConceptName(ontology, withSlots(ontology, offered, typed.slots), typed.named);
  return typed.defined ? { ...sense, DEF: typed.defined } : sense;
}

export function gapScreenRoutes(app: Express, site: Site): void {
  const { workspace } = site;
  const { db } = workspace;
  const finder = new GapMeanings(site);

  /** A model's meanings where a run has asked one, or else the dictionaries'. Undefined while those are being found. */
  async function likeliest({ inquiry, nextInquiry }: Screen): Promise<(Found & { model?: string }) | undefined> {
    for (const { outcome } of answersTo(db, inquiry)) {
      const meanings = offeredIn(workspace.lexicon.ontology, outcome.candidates);
      if (outcome.model !== "none" && meanings.length > 0) return { meanings, notices: [], model: outcome.model };
    }
    const finding = finder.found(inquiry);
    // The next gap is worked on while this one is read.
    void finding
      .then(() => sleep(PATIENCE_MS / 5, undefined, { ref: false }))
      .then(() => (nextInquiry && !site.closing.aborted ? finder.found(nextInquiry) : undefined));
    return inTime(finding, PATIENCE_MS);
  }

  /** What the person has asked for in place of the likeliest meanings. */
  function chosenBy(query: Typed, { concept }: Place, taught: Taught): Found | undefined {
    const { lexicon } = workspace;
    const [sought, like, part] = [text(query.search), text(query.like), CATEGORY_NAMES[taught.category]];
    const or = (meanings: Found["meanings"], none: string): Found => ({
      meanings,
      notices: meanings.length ? [] : [none],
    });
    try {
      if (like) return or(meaningsLike(lexicon, taught, like), `The lexicon has no ${part} "${like}".`);
    } catch (error) {
      return or([], problemOf(error).problem);
    }
    if (sought) return or(meaningsSought(lexicon, taught, sought), `No meaning for this ${part} matches "${sought}".`);
    return concept
      ? or(meaningsWith(lexicon, taught, concept).slice(0, 1), `No ${part} can mean ${concept}.`)
      : undefined;
  }

  async function frameOf({ place, inquiry, next }: Screen, request: Request): Promise<object> {
    const { lexicon } = workspace;
    const { word, category, concept, list } = place;
    return {
      title: `Teach “${word}”`,
      ...place,
      next,
      lines: (await finder.taught(inquiry)).uses,
      held: heldView(lexicon.ontology, sensesNamed(lexicon, word, category), HELD_SHOWN),
      self: screenAddress(place),
      back: screenAddress(place),
      ask: address("/gaps/ask", queryOfPlace(place)),
      kept: queryOfPlace(place),
      listed: list && listAddress(list),
      key: gapKey(concept ? { name: concept, category: "" } : { name: word, category }),
      ignored: texts(request.query.ignored).map((key) => ({ key, ...gapNamed(key) })),
    };
  }

  app.get("/gaps/teach", async (request, response) => {
    const { query } = request;
    const screen = await screenOf(workspace, query);
    const { place, inquiry } = screen;
    const [taught, offer] = [await finder.taught(inquiry), await startOffer(site, { words: 1 })];
    const chosen = chosenBy(query, place, taught);
    const asksFirst = !chosen && offer.smallMegabytes > 0 && !finder.mayDownload;
    const found = chosen ?? (asksFirst ? undefined : await likeliest(screen));
    const asked = whole(query.run);
    const run = asked && getRun(db, asked);
    const { lexicon } = workspace;
    const otherWords = place.concept ? await wordsForConcept(lexicon, place.concept, taught) : undefined;
    response.render("gaps/screen", {
      ...(await frameOf(screen, request)),
      search: text(query.search),
      like: text(query.like),
      found,
      meanings: found?.meanings.map((meaning, at) => meaningView(lexicon.ontology, meaning, at)),
      glosses: chosen && glossesOf(taught),
      otherWords: otherWords?.map((word) => ({ word, href: screenAddress({ ...place, word }) })),
      asksFirst,
      mayAsk: !chosen && !asksFirst && offer.model && !(found && "model" in found),
      isUnlisted: isUnlistedNoun(place.word, place.category),
      offer,
      run: run && run.status !== "done" && run,
      isLive: (run && run.status === "running") || !(found || asksFirst),
    });
  });

  app.post("/gaps/ask", async ({ query, body }, response) => {
    const { place, inquiry } = await screenOf(workspace, query);
    const settings = site.settings({}, body.then);
    finder.mayDownload = true;
    const run = settings.model === "none" ? undefined : site.start([inquiry], settings).id;
    response.redirect(303, screenAddress(place, { run }));
  });

  async function showForm(request: Request, response: Response, screen: Screen, start: LearnedSense, more = {}) {
    const typed = request.body.edited ? request.body : {};
    response.render("gaps/edit", {
      ...(await frameOf(screen, request)),
      opened: JSON.stringify(start),
      fields: senseForm(parseSense(start), typed),
      ...more,
    });
  }

  /** The screen with just the meaning that was refused, and all that was typed beside it. */
  async function showRefused(request: Request, response: Response, screen: Screen, problem: string): Promise<void> {
    const typed = quickFieldsIn(request.body);
    const meaning = { sense: senseIn(request.body), hasSlots: typed.slots.length > 0 };
    response.render("gaps/screen", {
      ...(await frameOf(screen, request)),
      problem,
      found: {},
      meanings: [meaningView(workspace.lexicon.ontology, meaning, 0, typed)],
      glosses: glossesOf(await finder.taught(screen.inquiry)),
    });
  }

  /** Takes a meaning as it was offered, with its slots changed, or with the whole form. */
  app.post("/gaps/teach", async (request, response) => {
    const { query, body } = request;
    const screen = await screenOf(workspace, query);
    const { lexicon } = workspace;
    const offered = senseIn(body);
    try {
      const start = withQuickFields(lexicon.ontology, offered, quickFieldsIn(body));
      if (body.then === "edit") return await showForm(request, response, screen, start);
      const edited = body.edited ? applyFields(lexicon.ontology, parseSense(start), body).json : start;
      const sense = withBindings(isLearned(edited) ? edited : start);
      const guesses = answersTo(db, screen.inquiry).flatMap(({ outcome }) =>
        outcome.candidates.flatMap(({ entry }) => entry ?? []),
      );
      const did = finder.teaching(screen.place.word, () => teach(lexicon, whoIs(response), sense, guesses));
      response.redirect(303, returnTo(screen.next, { did }));
    } catch (error) {
      const { status, problem } = problemOf(error);
      if (body.edited) await showForm(request, response.status(status), screen, offered, { problem });
      else await showRefused(request, response.status(status), screen, problem);
    }
  });
}

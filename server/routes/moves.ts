import type { Express, Request, Response } from "express";
import { UserError } from "../../common/errors.js";
import { exampleLines } from "../../lexicon/examples.js";
import { meaningInWords } from "../../lexicon/meaning-in-words.js";
import { parseSense } from "../../lexicon/sense.js";
import { moveEntry, otherMeanings, ownRejection } from "../../review/move.js";
import { placeOf } from "../../review/queue.js";
import { text, whole } from "../params.js";
import { entryIn, inQueue, secondsSince, writtenPlace } from "../review-queue.js";
import { whoIs } from "../reviewer.js";
import type { Site } from "../site.js";

const KEYS = 9;

export function moveRoutes(app: Express, { workspace }: Site): void {
  const { db } = workspace;

  const showMeanings = (request: Request, response: Response, problem?: string): void => {
    const { entry, filter, links } = entryIn(db, request, response);
    const { lexicon } = workspace;
    const word = text(request.query.word);
    const { reviewer: _, ...kept } = { ...filter, after: text(request.query.after), back: text(request.query.back) };
    response.render("review/move", {
      title: `What else does “${entry.pattern}” mean?`,
      problem,
      entry: { ...entry, inWords: meaningInWords(lexicon.ontology, parseSense(entry.body)) },
      isRejected: !!ownRejection(db, whoIs(response), entry.id),
      links,
      kept,
      word,
      examples: exampleLines(entry.body),
      offers: otherMeanings(lexicon, entry, word).map((offer, at) => ({
        ...offer,
        key: at < KEYS ? at + 1 : undefined,
        inWords: meaningInWords(lexicon.ontology, offer.sense),
        example: exampleLines(offer.sense.json)[0],
      })),
      shownAt: Date.now(),
    });
  };

  app.get("/entries/:id/move", (request, response) => showMeanings(request, response));

  app.post("/entries/:id/move", (request, response) => {
    const { entry, filter } = entryIn(db, request, response);
    const { version, sense, shownAt } = request.body;
    try {
      const seen = { id: entry.id, version: whole(version) };
      const moved = moveEntry(workspace.lexicon, whoIs(response), seen, text(sense), secondsSince(shownAt));
      const place = { after: text(request.query.after) || writtenPlace(placeOf(filter, entry)) };
      const more = { ...place, back: text(request.query.back), did: moved.decision };
      response.redirect(303, inQueue(`/entries/${moved.entry}`, filter, more));
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      showMeanings(request, response.status(error.status), error.message);
    }
  });
}

import type { Express, Request, Response } from "express";
import { UserError } from "../../common/errors.js";
import { fieldsOf, SEPARABILITIES } from "../../lexicon/editing/fields.js";
import { exampleLines } from "../../lexicon/examples.js";
import { hasObject, parseSense } from "../../lexicon/sense.js";
import { SHAPES } from "../../lexicon/shape.js";
import { Clash, justDecided } from "../../review/decisions.js";
import { editEntry } from "../../review/edit.js";
import { type Merge, mergeEdit } from "../../review/merge.js";
import { moveEntry, otherMeanings } from "../../review/move.js";
import { placeOf } from "../../review/queue.js";
import { figureOf } from "../figure.js";
import { returnTo, text, whole } from "../params.js";
import { entryIn, inQueue, secondsSince, writtenPlace } from "../review-queue.js";
import { whoIs } from "../reviewer.js";
import type { Site } from "../site.js";

/** "objectConstraint" is "object's constraint". */
const labelOf = (field: string): string => field.replace(/[A-Z]/, (letter) => `'s ${letter.toLowerCase()}`);
const listed = (words: string[]): string => new Intl.ListFormat("en-GB").format(words);

function conflictMessage({ others, kept, clashes }: Merge, status: string): string {
  const who = listed(others) || "A run";
  return [
    `${who} changed this entry after you opened it, and it is now ${status.replaceAll("-", " ")}. Nothing of yours is saved yet.`,
    kept.length
      ? `The form now has your changes and the new ${listed(kept.map(labelOf))}.`
      : "The form keeps your changes.",
    clashes.length
      ? `You both changed the ${listed(clashes.map(({ field }) => labelOf(field)))}: saving puts yours in its place.`
      : "",
    "Check it, and save again.",
  ].join(" ");
}

export function entryEditRoutes(app: Express, { workspace }: Site): void {
  const { db } = workspace;

  const showForm = (request: Request, response: Response, extra: object = {}): void => {
    const { entry, links } = entryIn(db, request, response);
    const sense = parseSense(entry.body);
    response.render("review/edit", {
      title: `Edit “${entry.pattern}”`,
      entry,
      links,
      version: entry.version,
      form: fieldsOf(sense),
      figure: figureOf(sense),
      hasObject: hasObject(sense),
      shapes: SHAPES,
      separabilities: SEPARABILITIES,
      ...extra,
    });
  };

  app.get("/entries/:id/edit", (request, response) => showForm(request, response));

  app.post("/entries/:id/edit", (request, response) => {
    const { entry, links } = entryIn(db, request, response);
    const { body } = request;
    const [who, version, approve] = [whoIs(response), whole(body.version), body.then === "approve"];
    const seen = { id: entry.id, version };
    const goOn = (did?: number): void => response.redirect(303, returnTo(body.then ? links.next : links.self, { did }));
    try {
      goOn(editEntry(workspace.lexicon, who, seen, body, { approve }));
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      response.status(error.status);
      if (!(error instanceof Clash))
        return showForm(request, response, { problem: error.message, form: body, version });
      const merge = mergeEdit(db, entry, version ?? entry.version, body);
      const repeated = !merge.isNew && justDecided(db, who, approve ? "edit and approve" : "edit", [seen]);
      if (repeated) return goOn(repeated);
      const clashes = merge.clashes.map(({ field, theirs }) => ({ label: labelOf(field), theirs }));
      showForm(request, response, { problem: conflictMessage(merge, entry.status), form: merge.form, clashes });
    }
  });

  const showMeanings = (request: Request, response: Response, problem?: string): void => {
    const { entry, filter, links } = entryIn(db, request, response);
    const word = text(request.query.word);
    const offers = otherMeanings(workspace.lexicon, entry, word);
    const { reviewer: _, ...kept } = { ...filter, after: text(request.query.after) };
    response.render("review/move", {
      title: `What else does “${entry.pattern}” mean?`,
      problem,
      entry,
      links,
      kept,
      word,
      examples: exampleLines(entry.body),
      offers: offers.map((offer, at) => ({
        ...offer,
        key: at < 9 ? at + 1 : undefined,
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
      const after = text(request.query.after) || writtenPlace(placeOf(filter, entry));
      response.redirect(303, inQueue(`/entries/${moved.entry}`, filter, { after, did: moved.decision }));
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      showMeanings(request, response.status(error.status), error.message);
    }
  });
}

import type { Express, Request, Response } from "express";
import { UserError } from "../../common/errors.js";
import { freeName } from "../../learning/seeds/concepts.js";
import { parseSense } from "../../lexicon/sense.js";
import type { Lexicon } from "../../lexicon/store/lexicon.js";
import { justDecided, StaleEntries } from "../../review/decisions.js";
import { attachExample, editEntry } from "../../review/edit.js";
import { editWarning } from "../../review/edit-warning.js";
import type { Entry } from "../../review/entries.js";
import { type Merge, mergeEdit } from "../../review/merge.js";
import { evidenceInFull, nearestListed } from "../evidence.js";
import { figureOf } from "../figure.js";
import { returnTo, text, whole } from "../params.js";
import { entryIn } from "../review-queue.js";
import { whoIs } from "../reviewer.js";
import { senseForm } from "../sense-form.js";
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

/** The fields that make a noun a new kind of the concept that it was proposed for. */
function asKind({ db, ontology }: Lexicon, entry: Entry): Record<string, string> {
  if (entry.category !== "N" || entry.proposes) return {};
  const definition = nearestListed(entry, evidenceInFull(db, entry))?.gloss ?? "";
  return { concept: freeName(ontology, entry.pattern, entry.concept), parent: entry.concept, definition };
}

export function entryEditRoutes(app: Express, site: Site): void {
  const { workspace } = site;
  const { db } = workspace;

  const showForm = (
    request: Request,
    response: Response,
    typed: Record<string, unknown> = {},
    extra: object = {},
  ): void => {
    const { entry, links } = entryIn(db, request, response);
    const sense = parseSense(entry.body);
    response.render("review/edit", {
      title: `Edit “${entry.pattern}”`,
      entry,
      links,
      version: entry.version,
      warning: editWarning(db, whoIs(response), entry.id),
      fields: senseForm(sense, typed),
      figure: figureOf(sense),
      ...extra,
    });
  };

  app.get("/entries/:id/edit", (request, response) => {
    const { entry } = entryIn(db, request, response);
    showForm(request, response, request.query.as === "kind" ? asKind(workspace.lexicon, entry) : {});
  });

  app.post("/entries/:id/narrowing", (request, response) => {
    const { entry } = entryIn(db, request, response);
    if (entry.category !== "V") throw new UserError(`"${entry.pattern}" is no verb. Only a verb adds a property.`);
    const task = { seed: workspace.lexicon.get(entry.seed).id, expression: entry.pattern };
    // A candidate that was found without a model should not start a download.
    const settings = site.settings({ find: "narrower", model: entry.model === "none" ? "none" : undefined });
    response.redirect(303, `/runs/${site.start([task], settings, `entry ${entry.id}`).id}`);
  });

  app.post("/entries/:id/edit", (request, response) => {
    const { entry, links } = entryIn(db, request, response);
    const { body } = request;
    const [who, version, approve] = [whoIs(response), whole(body.version), body.then === "approve"];
    const seen = { id: entry.id, version };
    const goOn = (did?: number): void => response.redirect(303, returnTo(body.then ? links.next : links.self, { did }));
    const onClash = (): void => {
      const merge = mergeEdit(db, entry, version ?? entry.version, body);
      const repeated = justDecided(db, who, approve ? "edit and approve" : "edit", [seen]);
      const clashes = merge.clashes.map(({ field, theirs }) => ({ label: labelOf(field), theirs }));
      if (repeated && Object.keys(merge.form).length === 0) goOn(repeated);
      else
        showForm(request, response.status(409), merge.form, { problem: conflictMessage(merge, entry.status), clashes });
    };
    try {
      goOn(editEntry(workspace.lexicon, who, seen, body, { approve }));
    } catch (error) {
      if (error instanceof StaleEntries) return onClash();
      if (!(error instanceof UserError)) throw error;
      showForm(request, response.status(error.status), body, { problem: error.message, version });
    }
  });

  app.post("/entries/seed-examples", ({ body }, response) => {
    const did = attachExample(workspace.lexicon, whoIs(response), text(body.seed), text(body.sentence));
    response.redirect(303, returnTo(body.next, { did }));
  });
}

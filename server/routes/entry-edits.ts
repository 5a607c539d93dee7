import type { Express, Request, Response } from "express";
import { unique } from "../../common/collections.js";
import { UserError } from "../../common/errors.js";
import { someOf } from "../../common/wording.js";
import { freeName } from "../../learning/seeds/concepts.js";
import { parseSense } from "../../lexicon/sense.js";
import type { Lexicon } from "../../lexicon/store/lexicon.js";
import { justDecided } from "../../review/decisions.js";
import { attachExample, editEntry } from "../../review/edit.js";
import { editWarning } from "../../review/edit-warning.js";
import type { Entry } from "../../review/entries.js";
import { changesSince } from "../../review/history.js";
import { mergeSenseForm } from "../../review/merge.js";
import { withExamplesSettled } from "../../review/old-examples.js";
import { evidenceInFull, nearestListed } from "../evidence.js";
import { figureOf } from "../figure.js";
import { CONFLICT, problemOf } from "../forms.js";
import { returnTo, text, whole } from "../params.js";
import { entryIn } from "../review-queue.js";
import { whoIs } from "../reviewer.js";
import { senseForm } from "../sense-form.js";
import type { Site } from "../site.js";
import { mergeNotice, openedOn, openedSense } from "../stale-forms.js";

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
      warning: editWarning(db, whoIs(response), entry.id),
      ...openedOn(entry.body, typed, entry.version),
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
    // This small button should not start a download.
    const lacksModel = entry.model === "none" || workspace.environment.bytesToDownload(site.settings()) > 0;
    const settings = site.settings({ find: "narrower", model: lacksModel ? "none" : undefined });
    response.redirect(303, `/runs/${site.start([task], settings, `entry ${entry.id}`).id}`);
  });

  app.post("/entries/:id/edit", (request, response) => {
    const { entry, links } = entryIn(db, request, response);
    const { body } = request;
    const [who, version, approve] = [whoIs(response), whole(body.version), body.then === "approve"];
    const seen = { id: entry.id, version };
    const goOn = (did?: number): void => response.redirect(303, returnTo(body.then ? links.next : links.self, { did }));
    const showMerged = (opened: number): void => {
      const since = changesSince(db, entry, opened);
      const base = openedSense(body) ?? since[0]?.before.body ?? entry.body;
      const merge = mergeSenseForm(workspace.lexicon, base, entry.body, body);
      const repeated = justDecided(db, who, approve ? "edit and approve" : "edit", [seen]);
      const others = someOf(unique(since.map(({ decision }) => decision.who))) || "A run";
      const happened = `${others} changed this entry after you opened it, and it is now ${entry.status.replaceAll("-", " ")}`;
      if (repeated && merge.isSaved) goOn(repeated);
      else showForm(request, response.status(CONFLICT), merge.fields, mergeNotice(happened, merge));
    };
    let outdated: string[] = [];
    try {
      if (version !== undefined && version !== entry.version) return showMerged(version);
      const { fields, question, ...settled } = withExamplesSettled(
        workspace.lexicon.ontology,
        parseSense(entry.body),
        body,
      );
      outdated = settled.outdated;
      const save = (): number | undefined => editEntry(workspace.lexicon, who, seen, fields, { approve });
      if (!question) return goOn(save());
      workspace.lexicon.tryOut(save); // an edit that would be refused anyway is told so first
      throw question;
    } catch (error) {
      const { status, problem } = problemOf(error);
      showForm(request, response.status(status), body, { problem, outdated });
    }
  });

  app.post("/entries/seed-examples", ({ body }, response) => {
    const did = attachExample(workspace.lexicon, whoIs(response), text(body.seed), text(body.sentence));
    response.redirect(303, returnTo(body.next, { did }));
  });
}

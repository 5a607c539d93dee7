import type { Express, Response } from "express";
import { UserError } from "../../common/errors.js";
import { CAUSES, reasonFor } from "../../review/causes.js";
import { decide, justDecided, review, type Seen, StaleEntries, VERDICTS } from "../../review/decisions.js";
import { getEntry } from "../../review/entries.js";
import { entriesOfDecision, findDecision, history, historyOf, revisedBy } from "../../review/history.js";
import type { Mark } from "../../review/reviews.js";
import { undo } from "../../review/undo.js";
import { undoInThread } from "../import-thread.js";
import { oneOf, paging, returnTo, text, texts, whole } from "../params.js";
import { secondsSince } from "../review-queue.js";
import { whoIs } from "../reviewer.js";
import type { Site } from "../site.js";

type Form = Record<string, unknown>;
/** `choice` is "approve", "reject", "restore", or the name of a cause for rejecting. */
type Chosen = Seen & { choice: string };

const PAGE = 50;
const ENTRIES_A_PAGE = 500;
const CHOICES = [...VERDICTS, ...CAUSES.map(({ name }) => name)];

/**
 * Each entry comes as "id:version". "approve-shown" takes those that the page listed, ticked or not, and no others.
 * "each" takes those that have a choice of their own.
 */
function choicesIn(form: Form): Chosen[] {
  const action = oneOf(form.action, [...CHOICES, "approve-shown", "each"]);
  if (!action) throw new UserError("A decision is to approve, reject or restore.");
  return texts(action === "approve-shown" ? form.shown : form.entry).flatMap((value) => {
    const [id, version] = value.split(":");
    const choice = action === "each" ? oneOf(form[`choice-${id}`], CHOICES) : action.replace("-shown", "");
    const cause = choice === "reject" && text(form.cause);
    return choice ? [{ id: whole(id) ?? 0, version: whole(version), choice: cause || choice }] : [];
  });
}

function marksOf(chosen: Chosen[], form: Form): (Seen & Mark)[] {
  const seconds = secondsSince(form.shownAt, chosen.length);
  return chosen.map(({ id, version, choice }) =>
    choice === "approve"
      ? { id, version, seconds, verdict: "approve", reason: "" }
      : { id, version, seconds, verdict: "reject", reason: reasonFor(choice, text(form.reason)) },
  );
}

export function decisionRoutes(app: Express, { workspace }: Site): void {
  const { db } = workspace;

  const record = (who: string, chosen: Chosen[], form: Form): number => {
    if (chosen.some(({ choice }) => choice === "restore"))
      return justDecided(db, who, "restore", chosen) ?? decide(workspace.lexicon, who, "restore", chosen);
    const marks = marksOf(chosen, form);
    const [verdict = "", other] = new Set(marks.map((mark) => mark.verdict));
    return justDecided(db, who, other ? "review" : verdict, chosen) ?? review(workspace.lexicon, who, marks);
  };

  /** Says who decided what, and offers to go on without those entries, or to add one's own verdict on them. */
  const showClash = (response: Response, clash: StaleEntries, chosen: Chosen[], form: Form): void => {
    const stale = new Set(clash.entries.map(({ id }) => id));
    const all = chosen.map((one) => (stale.has(one.id) ? { ...one, version: getEntry(db, one.id).version } : one));
    response.status(409).render("review/clash", {
      title: "Someone was quicker",
      clashes: clash.entries.map((entry) => ({
        entry,
        latest: historyOf(db, "entry", entry.id)[0],
        yours: all.find(({ id }) => id === entry.id)?.choice,
      })),
      rest: all.filter(({ id }) => !stale.has(id)),
      all,
      reason: text(form.reason),
      next: returnTo(form.next),
    });
  };

  app.get("/decisions", (request, response) => {
    const { offset, links } = paging(request, PAGE);
    const by = text(request.query.by);
    const decisions = history(db, PAGE + 1, offset, by);
    response.render("review/history", {
      title: "History",
      by,
      decisions: decisions.slice(0, PAGE),
      pages: links(decisions.length > PAGE),
    });
  });

  app.get("/decisions/:id", (request, response) => {
    const decision = findDecision(db, whole(request.params.id) ?? 0);
    if (!decision) throw new UserError("There is no such decision.", 404);
    const { offset, links } = paging(request, ENTRIES_A_PAGE);
    const entries = entriesOfDecision(db, decision.id, ENTRIES_A_PAGE + 1, offset);
    const revised = revisedBy(db, decision.id, ENTRIES_A_PAGE + 1, offset);
    response.render("review/decision", {
      title: `Decision ${decision.id}`,
      decision,
      entries: entries.slice(0, ENTRIES_A_PAGE),
      revised: revised.slice(0, ENTRIES_A_PAGE),
      pages: links(Math.max(entries.length, revised.length) > ENTRIES_A_PAGE),
    });
  });

  app.post("/decisions", ({ body }, response) => {
    const chosen = choicesIn(body);
    try {
      const isSkipped = body.action === "each" && chosen.length === 0;
      response.redirect(
        303,
        returnTo(body.next, { did: isSkipped ? undefined : record(whoIs(response), chosen, body) }),
      );
    } catch (error) {
      if (!(error instanceof StaleEntries)) throw error;
      showClash(response, error, chosen, body);
    }
  });

  /** It leads back to what was undone: the entry, or the screen of its seed. */
  app.post("/decisions/:id/undo", async ({ params, body }, response) => {
    const [who, id] = [whoIs(response), whole(params.id) ?? 0];
    if (findDecision(db, id)?.action === "import") {
      await undoInThread({ database: db.path, who, decision: id });
      return response.redirect(303, returnTo(body.next ?? "/decisions", { did: id }));
    }
    const { action, count, entries } = undo(workspace.lexicon, who, id);
    const [first] = entries;
    const queue = text(body.queue);
    if (first && queue.startsWith("/entries/by-seed"))
      return response.redirect(303, returnTo(queue, { did: id, from: getEntry(db, first.id).seed }));
    const next =
      first && queue && (count === 1 || action === "move")
        ? queue.replace(/^[^?]*/, `/entries/${first.id}`)
        : body.next;
    response.redirect(303, returnTo(next ?? "/decisions", { did: id }));
  });
}

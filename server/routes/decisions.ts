import type { Express, Response } from "express";
import { UserError } from "../../common/errors.js";
import { decisionShownTo } from "../../review/blind.js";
import { CAUSES, reasonFor } from "../../review/causes.js";
import { decide, justDecided, review, type Seen, StaleEntries, VERDICTS } from "../../review/decisions.js";
import { getEntry } from "../../review/entries.js";
import { historyOf } from "../../review/history.js";
import { entryStanding, type Mark } from "../../review/reviews.js";
import { oneOf, returnTo, text, texts, whole } from "../params.js";
import { secondsSince } from "../review-queue.js";
import { whoIs } from "../reviewer.js";
import type { Site } from "../site.js";
import { historyRoutes } from "./history.js";

type Form = Record<string, unknown>;
/** `choice` is "approve", "reject", "restore", or the name of a cause for rejecting. */
type Chosen = Seen & { choice: string };

const CHOICES = [...VERDICTS, ...CAUSES.map(({ name }) => name)];

/**
 * Each entry comes as "id:version". "approve-shown" takes those that the page listed, ticked or not, and no others.
 * "each" takes those that have a choice of their own, and perhaps a cause.
 */
function choicesIn(form: Form): Chosen[] {
  const action = oneOf(form.action, [...CHOICES, "approve-shown", "each"]);
  if (!action) throw new UserError("A decision is to approve, reject or restore.");
  return texts(action === "approve-shown" ? form.shown : form.entry).flatMap((value) => {
    const [id, version] = value.split(":");
    const choice = action === "each" ? oneOf(form[`choice-${id}`], CHOICES) : action.replace("-shown", "");
    const cause = choice === "reject" && text(form[`cause-${id}`] ?? form.cause);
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

export function decisionRoutes(app: Express, site: Site): void {
  const { workspace } = site;
  const { db } = workspace;
  historyRoutes(app, site);

  const record = (who: string, chosen: Chosen[], form: Form): number => {
    if (chosen.some(({ choice }) => choice === "restore"))
      return justDecided(db, who, "restore", chosen) ?? decide(workspace.lexicon, who, "restore", chosen);
    const marks = marksOf(chosen, form);
    const [verdict = "", other] = new Set(marks.map((mark) => mark.verdict));
    return justDecided(db, who, other ? "review" : verdict, chosen) ?? review(workspace.lexicon, who, marks);
  };

  /** Says who decided what, and offers to go on without those entries, or to add one's own verdict on them. */
  const showClash = (response: Response, clash: StaleEntries, chosen: Chosen[], form: Form): void => {
    const who = whoIs(response);
    const stale = new Set(clash.entries.map(({ id }) => id));
    const all = chosen.map((one) => (stale.has(one.id) ? { ...one, version: getEntry(db, one.id).version } : one));
    response.status(409).render("review/clash", {
      title: "Changed since you opened it",
      clashes: clash.entries.map((entry) => {
        const [latest] = historyOf(db, "entry", entry.id);
        const { need, reviews } = entryStanding(db, entry.id);
        return {
          entry,
          latest: latest && decisionShownTo(db, who, latest),
          sides: need === "disputed" && reviews,
          yours: all.find(({ id }) => id === entry.id)?.choice,
        };
      }),
      rest: all.filter(({ id }) => !stale.has(id)),
      all,
      reason: text(form.reason),
      next: returnTo(form.next),
    });
  };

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
}

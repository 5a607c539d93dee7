import type { Express } from "express";
import { UserError } from "../../common/errors.js";
import { decisionShownTo, hiddenInDecision, isHiddenFrom } from "../../review/blind.js";
import { getEntry } from "../../review/entries.js";
import {
  type Decision,
  entriesOfDecision,
  findDecision,
  history,
  revisedBy,
  verdictsOf,
} from "../../review/history.js";
import { JUDGING } from "../../review/reviews.js";
import { undo } from "../../review/undo.js";
import type { Database } from "../../storage/database.js";
import { undoInThread } from "../import-thread.js";
import { paging, returnTo, text, whole } from "../params.js";
import { whoIs } from "../reviewer.js";
import type { Site } from "../site.js";

const PAGE = 50;
const ENTRIES_A_PAGE = 500;
const VERDICTS_SHOWN = 10;

const GROUPS = { approve: "Approved", reject: "Rejected", hidden: "Hidden until you review" };

/** A decision with its entries under their verdicts. Those that it changed without one stay in `entries`. */
function withVerdicts(db: Database, who: string, stored: Decision): object {
  const decision = decisionShownTo(db, who, stored);
  const hidden = new Set(hiddenInDecision(db, who, decision.id));
  const given = verdictsOf(db, decision.id).map((one) =>
    hidden.has(one.id) ? { ...one, verdict: "hidden", reason: "" } : one,
  );
  const groups = Object.entries(GROUPS).flatMap(([verdict, label]) => {
    const all = given.filter((one) => one.verdict === verdict);
    const shown = all.slice(0, VERDICTS_SHOWN).map((one) => (decision.reason ? { ...one, reason: "" } : one));
    return all.length ? [{ verdict, label, total: all.length, shown }] : [];
  });
  return {
    ...decision,
    groups,
    isVerdict: JUDGING.includes(decision.action),
    entries: decision.entries.filter(({ id }) => !given.some((one) => one.id === id)),
    isCut: given.length ? groups.some(({ total }) => total > VERDICTS_SHOWN) : decision.isCut,
  };
}

export function historyRoutes(app: Express, { workspace }: Site): void {
  const { db } = workspace;

  app.get("/decisions", (request, response) => {
    const { offset, links } = paging(request, PAGE);
    const by = text(request.query.by);
    const decisions = history(db, PAGE + 1, offset, by);
    response.render("review/history", {
      title: "History",
      by,
      decisions: decisions.slice(0, PAGE).map((decision) => withVerdicts(db, whoIs(response), decision)),
      pages: links(decisions.length > PAGE),
    });
  });

  app.get("/decisions/:id", (request, response) => {
    const [who, stored] = [whoIs(response), findDecision(db, whole(request.params.id) ?? 0)];
    if (!stored) throw new UserError("There is no such decision.", 404);
    const decision = decisionShownTo(db, who, stored);
    const { offset, links } = paging(request, ENTRIES_A_PAGE);
    const entries = entriesOfDecision(db, decision.id, Math.min(decision.count, ENTRIES_A_PAGE + 1), offset);
    const revised = revisedBy(db, decision.id, ENTRIES_A_PAGE + 1, offset);
    response.render("review/decision", {
      title: `Decision ${decision.id}`,
      decision,
      entries: entries
        .slice(0, ENTRIES_A_PAGE)
        .map((one) => (isHiddenFrom(db, who, one.id) ? { id: one.id, pattern: one.pattern, isHidden: true } : one)),
      revised: revised.slice(0, ENTRIES_A_PAGE),
      pages: links(Math.max(entries.length, revised.length) > ENTRIES_A_PAGE),
    });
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

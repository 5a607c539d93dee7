// What a decision has taught. The next entry's page does not wait for that, and asks for it once it is shown.
import type { Express, Request } from "express";
import { UserError } from "../../common/errors.js";
import { effectsOf } from "../../experience/queue.js";
import { offersAfter } from "../../experience/taught.js";
import { NO_STYLE } from "../../experience/types.js";
import { findDecision } from "../../review/history.js";
import { address, returnTo, text, whole } from "../params.js";
import type { Rescorer } from "../rescoring.js";
import { whoIs } from "../reviewer.js";
import type { Site } from "../site.js";

const MOST_TOLD = 3;
const DONE = new Map([
  ["kept", "The rule is kept. The Experience page lists it."],
  ["off", "The lesson is switched off. Its entries rise again when you start from the top of the queue."],
]);

export function taughtRoutes(app: Express, { workspace: { db, memory }, closing }: Site, rescorer: Rescorer): void {
  /** The lessons that came with a decision or, without any, the rules that it offers. */
  const taughtBy = async (decision: number) => {
    const { style } = await rescorer.learned();
    const came = rescorer.cameWith(decision).filter(({ id }) => style.rulings.some((one) => one.id === id));
    const isOffer = came.length === 0;
    const rulings = (isOffer ? offersAfter(db, decision, style, await memory.read()) : came).slice(0, MOST_TOLD);
    const effects = await effectsOf(db, { ...NO_STYLE, rulings }, rescorer.pause);
    return rulings.map(({ id, text }) => ({ id, text, isOffer, waiting: effects.get(id)?.count ?? 0 }));
  };

  const unlessClosing = (error: unknown): [] => {
    if (closing.aborted) return [];
    throw error;
  };

  app.get("/decisions/:id/lessons", async ({ params, query }, response) => {
    const decision = findDecision(db, whole(params.id) ?? 0);
    if (!decision) throw new UserError("There is no such decision.", 404);
    // What a colleague's decision taught could tell a verdict that is hidden.
    const isOwn = decision.who === whoIs(response) && !decision.undone_by;
    const next = returnTo(query.next ?? "/entries");
    response.render("review/taught", {
      title: "What your decision taught",
      told: isOwn ? await taughtBy(decision.id).catch(unlessClosing) : [],
      next,
      ifKept: returnTo(next, { lesson: "kept" }),
      ifSwitchedOff: returnTo(next, { lesson: "off" }),
    });
  });
}

/** For the page of the entry that follows a decision: where to ask what that taught, and what was just done about it. */
export const taughtOn = ({ query, originalUrl }: Request): { taught?: string; notice?: string } => ({
  taught: whole(query.did) ? address(`/decisions/${whole(query.did)}/lessons`, { next: originalUrl }) : undefined,
  notice: DONE.get(text(query.lesson)),
});

import type { Express } from "express";
import { UserError } from "../../common/errors.js";
import { decide, undo, VERDICTS } from "../../review/decisions.js";
import { history } from "../../review/history.js";
import { oneOf, paging, returnTo, text, texts, whole } from "../params.js";
import type { Site } from "../site.js";

const PAGE = 50;

export function decisionRoutes(app: Express, site: Site): void {
  const { workspace } = site;

  app.get("/decisions", (request, response) => {
    const { offset, links } = paging(request, PAGE);
    const decisions = history(workspace.db, PAGE + 1, offset);
    response.render("review/history", {
      title: "History",
      decisions: decisions.slice(0, PAGE),
      pages: links(decisions.length > PAGE),
    });
  });

  /** Each entry comes as "id:version". "approve-shown" takes those that the page listed, ticked or not, and no others. */
  app.post("/decisions", async ({ body }, response) => {
    const all = body.action === "approve-shown";
    const action = all ? "approve" : oneOf(body.action, VERDICTS);
    if (!action) throw new UserError("A decision is to approve, reject or restore.");
    const seen = texts(all ? body.shown : body.entry).map((value) => {
      const [id, version] = value.split(":");
      return { id: whole(id) ?? 0, version: whole(version) };
    });
    const did = decide(
      workspace.lexicon,
      await site.who(response),
      action,
      seen,
      action === "reject" ? text(body.reason) : "",
    );
    response.redirect(303, returnTo(body.next, { did }));
  });

  app.post("/decisions/:id/undo", async ({ params, body }, response) => {
    const { id, count, entries } = undo(workspace.lexicon, await site.who(response), whole(params.id) ?? 0);
    const [entry] = entries;
    const next =
      body.queue && entry && count === 1 ? text(body.queue).replace(/^[^?]*/, `/entries/${entry.id}`) : body.next;
    response.redirect(303, returnTo(next ?? "/decisions", { did: id }));
  });
}

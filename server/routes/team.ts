import type { Express } from "express";
import { agreementOf } from "../../review/agreement.js";
import { setPolicy } from "../../review/decisions.js";
import { countEntries } from "../../review/queue.js";
import { policyOf } from "../../review/reviews.js";
import { returnTo, text } from "../params.js";
import { rememberName, whoIs } from "../reviewer.js";
import type { Site } from "../site.js";

export function teamRoutes(app: Express, { workspace, claims }: Site): void {
  const { db } = workspace;

  app.get("/team", ({ query }, response) => {
    response.render("review/team", {
      title: "Reviewers",
      notice: query.saved && "The rules are saved.",
      policy: policyOf(db),
      disputed: countEntries(db, { status: "disputed", sort: "score" }),
      waiting: countEntries(db, { status: "second-review", sort: "score" }),
      ...agreementOf(db),
    });
  });

  app.post("/team/policy", ({ body }, response) => {
    setPolicy(workspace.lexicon, { approvals: Number(text(body.approvals)), sample: Number(text(body.sample)) });
    response.redirect(303, "/team?saved=1");
  });

  app.post("/team/name", ({ body }, response) => {
    rememberName(response, text(body.name));
    claims.take(whoIs(response), []); // what the old name had open is free for the new one
    response.redirect(303, returnTo(body.next));
  });
}

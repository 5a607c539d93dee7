import type { Express } from "express";
import { agreementOf } from "../../review/agreement.js";
import { setPolicy } from "../../review/decisions.js";
import { countEntries, type Queue } from "../../review/queue.js";
import { policyOf } from "../../review/rules.js";
import { returnTo, text } from "../params.js";
import { rememberName, whoIs } from "../reviewer.js";
import type { Site } from "../site.js";

export function teamRoutes(app: Express, { workspace, claims }: Site): void {
  const { db } = workspace;

  app.get("/team", ({ query }, response) => {
    const reviewer = whoIs(response);
    const count = (status: Queue): number => countEntries(db, { status, reviewer, sort: "score" });
    response.render("review/team", {
      title: "Reviewers",
      notice: query.saved && "These are the rules already.",
      policy: policyOf(db),
      disputed: count("disputed"),
      waiting: count("second-review"),
      awaiting: count("awaiting-others"),
      ...agreementOf(db, reviewer),
    });
  });

  app.post("/team/policy", ({ body }, response) => {
    const policy = { approvals: Number(text(body.approvals)), sample: Number(text(body.sample)) };
    const did = setPolicy(workspace.lexicon, policy, whoIs(response));
    response.redirect(303, did ? `/team?did=${did}` : "/team?saved=1");
  });

  app.post("/team/name", ({ body }, response) => {
    rememberName(response, text(body.name));
    claims.take(whoIs(response), []); // what the old name had open is free for the new one
    response.redirect(303, returnTo(body.next));
  });
}

// Renaming, merging and retiring a concept. Only what has been previewed is carried out.
import type { Express, Response } from "express";
import { digest } from "../../common/collections.js";
import type { Lexicon } from "../../lexicon/store/lexicon.js";
import { conceptName } from "../../ontology/concept.js";
import { FaultsRefused } from "../../review/changes.js";
import { type ConceptReport, changeConcept } from "../../review/concept-changes.js";
import { type ConceptPlan, planMerge, planRename, planRetirement } from "../../review/concept-plans.js";
import { conceptCalled } from "../../review/concepts.js";
import { brokenBy, cutShort } from "../concept-form.js";
import { CONFLICT, conceptAddress, problemOf } from "../forms.js";
import { address, oneOf, text } from "../params.js";
import type { Site } from "../site.js";

const VERBS = { rename: "Rename", merge: "Merge", retire: "Retire" };

interface Asked {
  name: string;
  change: keyof typeof VERBS;
  /** The new name, or the concept to merge into. */
  to: string;
  withSenses: boolean;
}

const askedIn = (query: Record<string, unknown>, fields: Record<string, unknown>): Asked => ({
  name: conceptName(text(query.concept)),
  change: oneOf(query.change, ["rename", "merge", "retire"]) ?? "rename",
  to: text(fields.to),
  withSenses: !!fields.withSenses,
});

function planOf(lexicon: Lexicon, { name, change, to, withSenses }: Asked): ConceptPlan {
  if (change === "retire") return planRetirement(lexicon, name, { withSenses });
  return change === "merge" ? planMerge(lexicon, name, to) : planRename(lexicon, name, to);
}

function showForm(response: Response, asked: Asked, extra: object = {}): void {
  const verb = VERBS[asked.change];
  response.render("knowledge/concept-change", { title: `${verb} ${asked.name}`, verb, ...asked, ...extra });
}

const previewOf = (report: ConceptReport): object => ({
  successor: report.successor,
  senses: cutShort(report.senses),
  concepts: cutShort(report.concepts),
  entries: cutShort(report.entries),
  duplicates: cutShort(report.duplicates),
});

export function conceptChangeRoutes(app: Express, site: Site): void {
  const { workspace } = site;

  app.get("/concept-changes", ({ query }, response) => {
    const name = conceptName(conceptCalled(workspace.lexicon, text(query.concept)).name);
    showForm(response, { ...askedIn(query, query), name });
  });

  app.post("/concept-changes", async ({ query, body }, response) => {
    const who = await site.who(response);
    const { lexicon } = workspace;
    const asked = askedIn(query, body);
    try {
      const [parent = ""] = lexicon.ontology.parents(asked.name);
      const { report, seen, isAgreed } = lexicon.transaction(() => {
        const plan = planOf(lexicon, asked);
        const seen = digest([plan.successor, plan.changes.map(({ kind, id }) => [kind, id])]);
        const isAgreed = !body.preview && body.seen === seen;
        return { seen, isAgreed, report: changeConcept(lexicon, who, () => plan, { preview: !isAgreed }) };
      });
      if (isAgreed)
        return response.redirect(303, address(conceptAddress(report.successor ?? parent), { did: report.decision }));
      const problem =
        body.seen && !body.preview && "That is not what the preview showed. Nothing was saved. Check it again.";
      showForm(response.status(problem ? CONFLICT : 200), asked, { preview: previewOf(report), seen, problem });
    } catch (error) {
      const { status, problem } = problemOf(error);
      const broken = error instanceof FaultsRefused && brokenBy(lexicon, error.faults);
      showForm(response.status(status), asked, { problem: problem.replace(" (--with-senses)", ""), broken });
    }
  });
}

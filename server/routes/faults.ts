import type { Express } from "express";
import { sum } from "../../common/collections.js";
import { UserError } from "../../common/errors.js";
import { FAULT_CODES } from "../../lexicon/checks.js";
import type { LabSense } from "../../lexicon/lab-sense.js";
import { parseSense } from "../../lexicon/sense.js";
import { countFaults, listFaults } from "../../lexicon/store/faults.js";
import { clashingRevisions, type StoredRevision } from "../../lexicon/store/revisions.js";
import { conceptFields } from "../../ontology/concept-form.js";
import { chooseVersion, SIDES } from "../../review/clashes.js";
import { figureOf } from "../figure.js";
import { address, oneOf, paging, text } from "../params.js";
import type { Site } from "../site.js";

const FAULTS_A_PAGE = 100;
const CLASHES_A_PAGE = 20;

function senseVersion(body: LabSense | null, other: LabSense | null): object {
  return { figure: body && figureOf(parseSense(body), other ? parseSense(other) : undefined) };
}

function versionsOf({ kind, body, base }: StoredRevision): object[] {
  if (kind === "sense") return [senseVersion(body, base), senseVersion(base, body)];
  return kind === "concept" ? [body, base].map((version) => ({ concept: version && conceptFields(version) })) : [];
}

function clashOf(revision: StoredRevision): object {
  const bodies = [revision.body, revision.base];
  const versions = versionsOf(revision).map((version, at) => ({
    ...version,
    side: SIDES[at],
    json: bodies[at] && JSON.stringify(bodies[at], null, 2),
  }));
  return { kind: revision.kind, id: revision.id, versions };
}

/** What is wrong with the lexicon, and where an import and the engineer disagree. */
export function faultRoutes(app: Express, site: Site): void {
  const { db } = site.workspace;

  app.get("/faults", (request, response) => {
    const code = oneOf(request.query.code, FAULT_CODES);
    const { offset, links } = paging(request, FAULTS_A_PAGE);
    const counts = countFaults(db);
    const faults = listFaults(db, code, FAULTS_A_PAGE + 1, offset);
    response.render("knowledge/faults", {
      title: "Faults",
      code,
      counts,
      total: sum(counts.map(({ count }) => count)),
      faults: faults.slice(0, FAULTS_A_PAGE),
      pages: links(faults.length > FAULTS_A_PAGE),
    });
  });

  app.get("/clashes", (request, response) => {
    const { offset, links } = paging(request, CLASHES_A_PAGE);
    const clashes = clashingRevisions(db);
    response.render("knowledge/clashes", {
      title: "Clashes",
      total: clashes.length,
      clashes: clashes.slice(offset, offset + CLASHES_A_PAGE).map(clashOf),
      pages: links(offset + CLASHES_A_PAGE < clashes.length),
    });
  });

  app.post("/clashes", async ({ body }, response) => {
    const [kind, side] = [oneOf(body.kind, ["sense", "concept"]), oneOf(body.side, SIDES)];
    if (!kind || !side) throw new UserError("Choose your own version or the imported one.");
    const who = await site.who(response);
    const did = chooseVersion(site.workspace.lexicon, who, kind, text(body.id), side);
    response.redirect(303, address("/clashes", { did }));
  });
}

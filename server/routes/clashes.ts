import type { Express } from "express";
import { UserError } from "../../common/errors.js";
import type { LabSense } from "../../lexicon/lab-sense.js";
import type { Version } from "../../lexicon/merge/fields.js";
import { parseSense } from "../../lexicon/sense.js";
import { countClashes } from "../../lexicon/store/clashes.js";
import type { Concept } from "../../ontology/concept.js";
import { conceptFields } from "../../ontology/concept-form.js";
import { chooseVersion, type OpenClash, openClashes, SIDES } from "../../review/sharing/clashes.js";
import { figureOf } from "../figure.js";
import { address, oneOf, paging, text } from "../params.js";
import type { Site } from "../site.js";

const CLASHES_A_PAGE = 20;

function shown({ kind }: OpenClash, body: Version, other: Version): object | undefined {
  if (!body) return undefined;
  if (kind === "concept") return { concept: conceptFields(body as Concept) };
  return { figure: figureOf(parseSense(body as LabSense), other ? parseSense(other as LabSense) : undefined) };
}

/** Where an import and the engineer disagree. */
export function clashRoutes(app: Express, site: Site): void {
  const { db } = site.workspace;

  app.get("/clashes", (request, response) => {
    const { offset, links } = paging(request, CLASHES_A_PAGE);
    const total = countClashes(db);
    const clashes = openClashes(db, CLASHES_A_PAGE, offset).map((clash) => ({
      ...clash,
      pattern: clash.kind === "sense" && parseSense((clash.mine ?? clash.imported) as LabSense).pattern,
      sides: [shown(clash, clash.mine, clash.ifImported), shown(clash, clash.ifImported, clash.mine)],
    }));
    response.render("knowledge/clashes", {
      title: "Clashes",
      total,
      clashes,
      pages: links(offset + CLASHES_A_PAGE < total),
    });
  });

  app.post("/clashes", async ({ body }, response) => {
    const [kind, side] = [oneOf(body.kind, ["sense", "concept"]), oneOf(body.side, SIDES)];
    if (!kind || !side) throw new UserError("Choose your own version or the imported one.");
    const who = await site.who(response);
    const did = chooseVersion(site.workspace.lexicon, who, { kind, id: text(body.id) }, side, text(body.version));
    response.redirect(303, address("/clashes", { did }));
  });
}

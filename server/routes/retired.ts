import type { Express } from "express";
import { countRetired, restoreSense, retiredList } from "../../review/retired.js";
import { readFilter } from "../../review/table/filter.js";
import { deciders } from "../../review/table/find.js";
import { senseAddress } from "../forms.js";
import { address, paging } from "../params.js";
import { retiredRow, typedFilter } from "../sense-table.js";
import type { Site } from "../site.js";

const SENSES_A_PAGE = 50;

export function retiredRoutes(app: Express, site: Site): void {
  const { workspace } = site;
  const { db } = workspace;

  app.get("/retired", (request, response) => {
    const filter = readFilter(typedFilter(request.query));
    const { offset, links } = paging(request, SENSES_A_PAGE);
    const total = countRetired(db, filter);
    response.render("maintaining/retired", {
      ...{ title: "Retired senses", filter, total, people: deciders(db) },
      senses: retiredList(db, filter, SENSES_A_PAGE, offset).map(retiredRow),
      pages: links(offset + SENSES_A_PAGE < total),
    });
  });

  app.post("/senses/:id/restoration", async ({ params: { id } }, response) => {
    const who = await site.who(response);
    response.redirect(303, address(senseAddress(id), { did: restoreSense(workspace.lexicon, who, id) }));
  });
}

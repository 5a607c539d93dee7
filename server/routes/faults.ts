import type { Express } from "express";
import { sum } from "../../common/collections.js";
import { FAULT_CODES } from "../../lexicon/checks.js";
import { countFaults, listFaults } from "../../lexicon/store/faults.js";
import { oneOf, paging } from "../params.js";
import type { Site } from "../site.js";

const FAULTS_A_PAGE = 100;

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
}

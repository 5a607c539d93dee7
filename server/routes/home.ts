import type { Express } from "express";
import { sum } from "../../common/collections.js";
import { knowledgeState } from "../../lexicon/store/base.js";
import { coverage } from "../../lexicon/store/seeds.js";
import { approvalRates, countByStatus } from "../../review/queue.js";
import { progressOf } from "../../runs/report.js";
import { recentRuns } from "../../runs/store.js";
import type { Site } from "../site.js";

const REGIONS_SHOWN = 15;

export function homeRoutes(app: Express, { workspace }: Site): void {
  app.get("/", (_request, response) => {
    const { db } = workspace;
    const regions = coverage(db);
    response.render("home", {
      title: "Overview",
      counts: countByStatus(db),
      seeds: sum(regions.map(({ seeds }) => seeds)),
      starter: knowledgeState(db).origin === "starter",
      regions: regions
        .slice(0, REGIONS_SHOWN)
        .map((region) => ({ ...region, covered: region.approved + region.pending })),
      otherRegions: Math.max(0, regions.length - REGIONS_SHOWN),
      rates: (["model", "path", "score"] as const).map((by) => ({ by, rows: approvalRates(db, by) })),
      runs: recentRuns(db, 10)
        .filter(({ status }) => status !== "done" && status !== "cancelled")
        .map((run) => ({ ...run, ...progressOf(db, run) })),
    });
  });
}

import type { Express } from "express";
import { sum } from "../../common/collections.js";
import { knowledgeState } from "../../lexicon/store/base.js";
import { countSeeds, coverage } from "../../lexicon/store/seeds.js";
import { approvalRates, countByStatus, TO_REVIEW } from "../../review/queue.js";
import { progressOf } from "../../runs/report.js";
import { isOver, recentRuns } from "../../runs/store.js";
import { countingUnderWay, coverageView } from "../coverage.js";
import { whoIs } from "../reviewer.js";
import type { Site } from "../site.js";

const REGIONS_SHOWN = 15;

/** What is most worth doing now. */
function nextStep(counts: ReturnType<typeof countByStatus>, hasRuns: boolean): "review" | "try" | "export" | "learn" {
  if (TO_REVIEW.some((queue) => counts[queue])) return "review";
  if (!hasRuns) return "try";
  return counts.approved ? "export" : "learn";
}

export function homeRoutes(app: Express, site: Site): void {
  const { workspace } = site;
  app.get("/", async (_request, response) => {
    const { db, corpus } = workspace;
    const counting = await countingUnderWay(corpus);
    const runs = recentRuns(db, 10);
    const regions = coverage(db);
    const counts = countByStatus(db, whoIs(response));
    response.render("home", {
      title: "Overview",
      counting,
      coverage: !counting && (await coverageView(site)),
      corpora: corpus.chosen(),
      step: nextStep(counts, runs.length > 0),
      counts,
      seeds: sum(regions.map(({ seeds }) => seeds)),
      nouns: countSeeds(db, { kind: "noun", ready: "yes" }),
      adjectives: countSeeds(db, { kind: "adjective", ready: "yes" }),
      starter: knowledgeState(db).origin === "starter",
      regions: regions
        .slice(0, REGIONS_SHOWN)
        .map((region) => ({ ...region, covered: region.approved + region.pending })),
      otherRegions: Math.max(0, regions.length - REGIONS_SHOWN),
      rates: (["model", "path", "score"] as const).map((by) => ({ by, rows: approvalRates(db, by) })),
      runs: runs.filter((run) => !isOver(run)).map((run) => ({ ...run, ...progressOf(db, run) })),
    });
  });
}

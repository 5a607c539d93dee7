import type { Express } from "express";
import { mweOf } from "../../english/pattern.js";
import { checkSense } from "../../lexicon/checks.js";
import { canBeNarrowed } from "../../lexicon/derive.js";
import { exampleLines } from "../../lexicon/examples.js";
import { readinessOf } from "../../lexicon/readiness.js";
import { scaleOf } from "../../lexicon/scale.js";
import { parseSense, patternCategory, type Sense } from "../../lexicon/sense.js";
import type { Lexicon } from "../../lexicon/store/lexicon.js";
import { seedChanges } from "../../lexicon/store/seed-changes.js";
import type { Ontology } from "../../ontology/ontology.js";
import { CAUSES, causeOf } from "../../review/causes.js";
import { type Entry, getEntry } from "../../review/entries.js";
import { entriesOfDecision, historyOf, lastSlip } from "../../review/history.js";
import { conceptObstacle } from "../../review/new-concepts.js";
import {
  countEntries,
  entriesOfNextSeed,
  placeOf,
  QUEUES,
  type ReviewFilter,
  regionsOfEntries,
  reviewPage,
  SORTS,
} from "../../review/queue.js";
import { NEEDS, openReviewOf, policyOf, reviewsOf } from "../../review/reviews.js";
import { suggestedExamples } from "../../review/suggested-examples.js";
import { countUncounted } from "../../review/uses.js";
import { differenceIn, differenceOf, evidenceInBrief, evidenceInFull, movesShown, nearestListed } from "../evidence.js";
import { type Figure, figureOf } from "../figure.js";
import { text, whole } from "../params.js";
import { rescoring } from "../rescoring.js";
import { entryIn, filterIn, inQueue, placeIn, writtenPlace } from "../review-queue.js";
import { whoIs } from "../reviewer.js";
import type { Site } from "../site.js";
import { entryEditRoutes } from "./entry-edits.js";
import { teamRoutes } from "./team.js";

const PAGE = 25;
const MAX_PAGE = 200;
const SIBLINGS_SHOWN = 12;

/** A second reviewer is shown nothing of the first one's verdict. */
const isBlind = ({ status }: ReviewFilter): boolean => status === "second-review";

/** The concept that an entry proposes, with what stands around it in the ontology. */
function proposedConcept(ontology: Ontology, { body, status }: Entry): object | undefined {
  const proposed = body.PROVENANCE.newConcept;
  if (!proposed) return undefined;
  const siblings = ontology.children(proposed.parent).filter((name) => name !== proposed.name);
  return {
    ...proposed,
    parentDefinition: ontology.find(proposed.parent)?.def,
    siblings: siblings.slice(0, SIBLINGS_SHOWN),
    moreSiblings: Math.max(0, siblings.length - SIBLINGS_SHOWN),
    isInOntology: !!ontology.find(proposed.name),
    obstacle: status !== "approved" && conceptObstacle(ontology, proposed),
  };
}

/** Many seeds have no definition of their own, and are shown with the one that the model was given. */
function seedFigure({ db, ontology }: Lexicon, seed: Sense, clone?: Sense): Figure {
  const definition = seed.definition || readinessOf(ontology, seed, seedChanges(db, seed.id)).definition;
  return { ...figureOf(seed, clone), definition };
}

export function entryRoutes(app: Express, site: Site): void {
  const { workspace, claims, uses } = site;
  const { db } = workspace;
  app.get(["/entries", "/entries/:id"], rescoring(site));
  entryEditRoutes(app, site);
  teamRoutes(app, site);

  /** The queues for teams show only where there is something in them. */
  const tabsOf = (filter: ReviewFilter) =>
    QUEUES.map((status) => ({
      status,
      count: countEntries(db, { ...filter, status }),
      href: inQueue("/entries", { ...filter, status }),
    })).filter(({ status, count }) => count || status === filter.status || !NEEDS.some((need) => need === status));

  /** The entries that the decision just made rejected as having another meaning. */
  const movableAfter = (did: unknown) =>
    entriesOfDecision(db, whole(did) ?? 0, MAX_PAGE, 0).filter(
      ({ id, reason }) => causeOf(reason) === "another-meaning" && getEntry(db, id).status === "rejected",
    );

  app.get("/entries", async ({ query }, response) => {
    const filter = filterIn(query, response);
    if (filter.sort === "uses") await uses.countAll();
    const size = Math.min(whole(query.size) || PAGE, MAX_PAGE);
    const before = placeIn(query.before);
    const entries = reviewPage(db, filter, size, before ?? placeIn(query.after), !!before);
    const beyond = (entry: Entry | undefined, side: "before" | "after"): string | undefined =>
      entry && reviewPage(db, filter, 1, placeOf(filter, entry), side === "before").length
        ? inQueue("/entries", filter, { size: whole(query.size), [side]: writtenPlace(placeOf(filter, entry)) })
        : undefined;
    const tabs = tabsOf(filter);
    response.render("review/list", {
      title: "Review",
      filter,
      queue: inQueue("", filter),
      tabs,
      elsewhere: tabs.filter(({ count }) => count),
      total: tabs.find(({ status }) => status === filter.status)?.count,
      blind: isBlind(filter),
      isWaiting: filter.status === "pending" || filter.status === "narrower",
      entries: (await uses.withCounts(entries)).map((entry) => ({
        ...entry,
        example: exampleLines(entry.body)[0],
        relation: differenceIn(db, entry),
        moves: movesShown(db, entry),
      })),
      pages: { previous: beyond(entries[0], "before"), next: beyond(entries.at(-1), "after") },
      regions: regionsOfEntries(db),
      sorts: SORTS,
      movable: movableAfter(query.did),
      uncounted: filter.sort === "uses" && countUncounted(db),
      causes: CAUSES,
      undoable: lastSlip(db, whoIs(response)),
    });
  });

  app.get("/entries/next", ({ query }, response) => {
    const filter = filterIn(query, response);
    const held = claims.ofOthers(whoIs(response));
    const next = reviewPage(db, filter, held.size + 1, placeIn(query.after)).find(({ id }) => !held.has(id));
    claims.take(whoIs(response), next ? [next.id] : []);
    response.redirect(303, inQueue(next ? `/entries/${next.id}` : "/entries", filter, { did: whole(query.did) }));
  });

  app.get("/entries/by-seed", async ({ query }, response) => {
    const filter = filterIn(query, response);
    const who = whoIs(response);
    const held = [...claims.ofOthers(who).keys()];
    const entries = entriesOfNextSeed(db, filter, text(query.from), held);
    claims.take(
      who,
      entries.map(({ id }) => id),
    );
    const [first] = entries;
    if (!first) return response.redirect(303, inQueue("/entries", filter, { did: whole(query.did) }));
    const seed = workspace.lexicon.find(first.seed);
    response.render("review/seed", {
      title: `Candidates for ${first.seed}`,
      seed: {
        id: first.seed,
        pattern: seed?.pattern,
        concept: seed?.meaning.concept,
        ...(seed && seedFigure(workspace.lexicon, seed)),
      },
      seedId: first.seed,
      movable: movableAfter(query.did),
      suggestions: seed && suggestedExamples(db, seed),
      entries: (await uses.withCounts(entries)).map((entry) => ({
        ...entry,
        ...evidenceInBrief(db, entry),
        moves: movesShown(db, entry),
        isOwnMeaning: entry.meaning !== seed?.meaning.key,
      })),
      causes: CAUSES,
      filter,
      blind: isBlind(filter),
      queue: inQueue("", filter),
      left: countEntries(db, filter),
      // A space sorts first, so this comes after the seed and before the next.
      next: inQueue("/entries/by-seed", filter, { from: `${first.seed} ~` }),
      again: inQueue("/entries/by-seed", filter, { from: first.seed }),
      shownAt: Date.now(),
      undoable: lastSlip(db, who),
    });
  });

  app.get("/entries/:id", async (request, response) => {
    const { entry, filter, links } = entryIn(db, request, response);
    const [counted] = await uses.withCounts([entry]);
    const who = whoIs(response);
    const { lexicon } = workspace;
    const seed = lexicon.find(entry.seed);
    const clone = parseSense(entry.body);
    const evidence = evidenceInFull(db, entry);
    const open = openReviewOf(db, entry.id);
    const blind = isBlind(filter) && open?.need === "second-review" && open.reviewer !== who;
    const reviews = blind ? [] : reviewsOf(db, entry.id);
    const own = open?.need === "disputed" ? undefined : reviews.find((review) => review.who === who)?.verdict;
    claims.take(who, [entry.id]);
    response.render("review/entry", {
      title: entry.pattern,
      entry: counted,
      moves: movesShown(db, entry),
      seedId: entry.seed,
      suggestions: seed && suggestedExamples(db, seed),
      listed: nearestListed(entry, evidence),
      relation: differenceOf(entry, evidence),
      canNarrow: seed && canBeNarrowed(lexicon.ontology, seed),
      opposite: entry.proposes === "opposite" && seed && { word: seed.pattern, ...scaleOf(clone) },
      links,
      filter,
      blind,
      need: open?.need,
      reviews,
      approvals: policyOf(db).approvals,
      canApprove: own !== "approve",
      canReject: own !== "reject",
      causes: CAUSES.filter(({ name }) => name !== "another-meaning"),
      openWith: entry.status === "pending" && claims.ofOthers(who).get(entry.id),
      shownAt: Date.now(),
      mwe: mweOf(entry.pattern, patternCategory(entry.body)),
      property: lexicon.ontology.property(entry.body.PROVENANCE.addition?.property ?? ""),
      newConcept: proposedConcept(lexicon.ontology, entry),
      left: countEntries(db, filter),
      seed: seed && seedFigure(lexicon, seed, clone),
      clone: figureOf(clone, seed),
      evidence,
      separation: evidence.find(({ separation }) => separation)?.separation,
      problems: checkSense(lexicon.ontology, clone),
      others: lexicon
        .ofExpression(entry.words, entry.category)
        .flatMap((sense) => (sense.id === entry.sense ? [] : [{ sense: sense.json, concept: sense.meaning.concept }])),
      history: blind ? [] : historyOf(db, "entry", entry.id),
      undoable: lastSlip(db, who),
    });
  });
}

import type { Express, Request } from "express";
import { mweOf } from "../../english/pattern.js";
import { canBeNarrowed } from "../../lexicon/derive.js";
import { meaningInWords } from "../../lexicon/meaning-in-words.js";
import { scaleOf } from "../../lexicon/scale.js";
import { parseSense, patternCategory, type Sense } from "../../lexicon/sense.js";
import type { Lexicon } from "../../lexicon/store/lexicon.js";
import type { Ontology } from "../../ontology/ontology.js";
import { CAUSES } from "../../review/causes.js";
import type { Entry } from "../../review/entries.js";
import { entriesOfDecision, historyOf, lastSlip } from "../../review/history.js";
import { awaitsMove } from "../../review/move.js";
import {
  countEntries,
  entriesOfNextSeed,
  placeOf,
  QUEUES,
  type Queue,
  type ReviewFilter,
  regionsOfEntries,
  reviewPage,
  SORTS,
  TO_REVIEW,
} from "../../review/queue.js";
import { entryStanding } from "../../review/reviews.js";
import { suggestedExamples } from "../../review/suggested-examples.js";
import { countUncounted } from "../../review/uses.js";
import type { Database } from "../../storage/database.js";
import { screenOf } from "../entry-notes.js";
import { entryViews, inBrief, seedDefinition } from "../entry-view.js";
import { evidenceInFull } from "../evidence.js";
import { figureOf } from "../figure.js";
import { returnTo, text, whole } from "../params.js";
import { Rescorer } from "../rescoring.js";
import { entryIn, filterIn, inQueue, placeIn, writtenPlace } from "../review-queue.js";
import { whoIs } from "../reviewer.js";
import type { Site } from "../site.js";
import { trialView } from "../trial-view.js";
import { entryEditRoutes } from "./entry-edits.js";
import { moveRoutes } from "./moves.js";
import { taughtOn, taughtRoutes } from "./taught.js";
import { teamRoutes } from "./team.js";

const PAGE = 25;
const MAX_PAGE = 200;
const SIBLINGS_SHOWN = 12;

/** The tabs follow the work: what asks for a verdict, what might, what is decided, and what runs set aside. */
const TABS = [...new Set<Queue>([...TO_REVIEW, "worth-a-look", "awaiting-others", ...QUEUES])];

const ABOUT: Partial<Record<Queue, string>> = {
  "second-review": "Someone has reviewed these. Their verdict is hidden until you give yours.",
  narrower: "Each of these means its seed's concept with one more property. Check both.",
  "awaiting-others": "You have reviewed these. Each stays pending until someone else has too.",
  "worth-a-look": "These scored too low to be accepted, but may be right.",
};

/** The concept that an entry proposes, with what stands around it in the ontology. */
function proposedConcept(ontology: Ontology, { body }: Entry): object | undefined {
  const proposed = body.PROVENANCE.newConcept;
  if (!proposed) return undefined;
  const siblings = ontology.children(proposed.parent).filter((name) => name !== proposed.name);
  return {
    ...proposed,
    parentDefinition: ontology.find(proposed.parent)?.def,
    siblings: siblings.slice(0, SIBLINGS_SHOWN),
    moreSiblings: Math.max(0, siblings.length - SIBLINGS_SHOWN),
    isInOntology: !!ontology.find(proposed.name),
  };
}

const seedView = (lexicon: Lexicon, seed: Sense, clone?: Sense): object => ({
  ...figureOf(seed, clone),
  definition: seedDefinition(lexicon, seed),
  pattern: seed.pattern,
  concept: seed.meaning.concept,
  inWords: meaningInWords(lexicon.ontology, seed),
});

/** A tab shows while there is something in it. */
const tabsOf = (db: Database, filter: ReviewFilter) =>
  TABS.map((status) => ({
    status,
    count: countEntries(db, { ...filter, status }),
    queue: inQueue("", { ...filter, status }),
    asksForVerdict: TO_REVIEW.some((queue) => queue === status),
  })).filter(({ status, count }) => count || status === filter.status);

/**
 * The entries that a decision just made rejected as having another meaning, and the way back to the page that offers to
 * move them. That page names the decision as `marked`, so that it still offers the others after one is moved.
 */
function movableOn(db: Database, who: string, page: string, query: Request["query"]) {
  const marked = whole(query.marked) ?? whole(query.did);
  const movable = entriesOfDecision(db, marked ?? 0, MAX_PAGE, 0).filter(
    ({ id, verdict }) => verdict === "reject" && awaitsMove(db, who, id),
  );
  return { movable, back: returnTo(page, { did: undefined, marked: movable.length ? marked : undefined }) };
}

export function entryRoutes(app: Express, site: Site): void {
  const { workspace, claims, uses } = site;
  const { db } = workspace;
  const rescorer = new Rescorer(site);
  app.get(["/entries", "/entries/:id"], rescorer.beforePage);
  taughtRoutes(app, site, rescorer);
  moveRoutes(app, site);
  entryEditRoutes(app, site);
  teamRoutes(app, site);

  app.get("/entries", async ({ query, originalUrl }, response) => {
    const [who, filter] = [whoIs(response), filterIn(db, query, response)];
    if (filter.sort === "uses") await uses.countAll();
    const size = Math.min(whole(query.size) || PAGE, MAX_PAGE);
    const before = placeIn(query.before);
    const entries = reviewPage(db, filter, size, before ?? placeIn(query.after), !!before);
    const beyond = (entry: Entry | undefined, side: "before" | "after"): string | undefined =>
      entry && reviewPage(db, filter, 1, placeOf(filter, entry), side === "before").length
        ? inQueue("/entries", filter, { size: whole(query.size), [side]: writtenPlace(placeOf(filter, entry)) })
        : undefined;
    const tabs = tabsOf(db, filter);
    const rows = await entryViews(site, who, entries);
    response.render("review/list", {
      title: "Review",
      filter,
      isNarrowed: filter.region || filter.run || filter.sort !== "score",
      isFiltered: filter.region || filter.run || filter.text,
      queue: inQueue("", filter),
      about: ABOUT[filter.status],
      tabs,
      elsewhere: tabs.filter(({ count }) => count),
      upNext: tabs.find(({ count, asksForVerdict }) => count && asksForVerdict),
      total: tabs.find(({ status }) => status === filter.status)?.count,
      isWaiting: ["pending", "narrower", "second-review"].includes(filter.status),
      ...screenOf(rows.map((row) => inBrief(row, 1))),
      pages: { previous: beyond(entries[0], "before"), next: beyond(entries.at(-1), "after") },
      regions: regionsOfEntries(db),
      sorts: SORTS,
      ...movableOn(db, who, returnTo(originalUrl, { status: filter.status }), query),
      uncounted: filter.sort === "uses" && countUncounted(db),
      causes: CAUSES,
      undoable: lastSlip(db, who),
    });
  });

  // Whoever starts while colleagues hold all that is left gets one of theirs, with a note. Whoever goes on gets the list.
  app.get("/entries/next", ({ query }, response) => {
    const [who, filter] = [whoIs(response), filterIn(db, query, response)];
    const held = claims.ofOthers(who);
    const waiting = reviewPage(db, filter, held.size + 1, placeIn(query.after));
    const next = waiting.find(({ id }) => !held.has(id)) ?? (query.after ? undefined : waiting.at(-1));
    claims.take(who, next ? [next.id] : []);
    response.redirect(303, inQueue(next ? `/entries/${next.id}` : "/entries", filter, { did: whole(query.did) }));
  });

  /** Whoever comes back to a screen gets that one, even if a colleague has opened one of its entries meanwhile. */
  const nextScreen = (who: string, filter: ReviewFilter, from: string): Entry[] => {
    const first = entriesOfNextSeed(db, filter, from, []);
    const held = [...claims.ofOthers(who).keys()];
    if (held.length === 0 || first[0]?.seed === from) return first;
    const free = entriesOfNextSeed(db, filter, from, held);
    return free.length || from ? free : first;
  };

  app.get("/entries/by-seed", async ({ query }, response) => {
    const [who, filter] = [whoIs(response), filterIn(db, query, response)];
    const entries = nextScreen(who, filter, text(query.from));
    claims.take(
      who,
      entries.map(({ id }) => id),
    );
    const [first] = entries;
    const told = { did: whole(query.did), marked: whole(query.marked) };
    if (!first) return response.redirect(303, inQueue("/entries", filter, told));
    const { lexicon } = workspace;
    const seed = lexicon.find(first.seed);
    const rows = await entryViews(site, who, entries);
    const again = inQueue("/entries/by-seed", filter, { from: first.seed });
    response.render("review/seed", {
      title: `Candidates for ${first.seed}`,
      seed: seed && seedView(lexicon, seed),
      seedId: first.seed,
      suggestions: seed && suggestedExamples(db, seed),
      ...screenOf(rows.map((row) => ({ ...inBrief(row, 2), isOwnMeaning: row.meaning !== seed?.meaning.key }))),
      ...movableOn(db, who, again, query),
      causes: CAUSES,
      filter,
      queue: inQueue("", filter),
      left: countEntries(db, filter),
      // A space sorts first, so this comes after the seed and before the next.
      next: inQueue("/entries/by-seed", filter, { from: `${first.seed} ~` }),
      again,
      shownAt: Date.now(),
      undoable: lastSlip(db, who),
    });
  });

  app.get("/entries/:id", async (request, response) => {
    const { entry, filter, links } = entryIn(db, request, response);
    const who = whoIs(response);
    const [view] = await entryViews(site, who, [entry]);
    const { lexicon } = workspace;
    const seed = lexicon.find(entry.seed);
    const clone = parseSense(entry.body);
    const evidence = evidenceInFull(db, entry);
    const { need, reviews } = entryStanding(db, entry.id);
    const own = need === "disputed" ? undefined : reviews.find((review) => review.who === who)?.verdict;
    // A look from a seed's screen keeps the hold on that screen.
    if (!request.query.back) claims.take(who, [entry.id]);
    response.render("review/entry", {
      title: entry.pattern,
      entry: view,
      trial: view && trialView(lexicon, view),
      seedId: entry.seed,
      suggestions: seed && suggestedExamples(db, seed),
      canNarrow: seed && canBeNarrowed(lexicon.ontology, seed),
      opposite: entry.proposes === "opposite" && seed && { word: seed.pattern, ...scaleOf(clone) },
      links,
      ...taughtOn(request),
      isDetour: !!request.query.back,
      filter,
      isDisputed: need === "disputed",
      canApprove: own !== "approve",
      canReject: own !== "reject",
      causes: CAUSES.filter(({ name }) => name !== "another-meaning"),
      shownAt: Date.now(),
      mwe: mweOf(entry.pattern, patternCategory(entry.body)),
      property: lexicon.ontology.property(entry.body.PROVENANCE.addition?.property ?? ""),
      newConcept: proposedConcept(lexicon.ontology, entry),
      left: countEntries(db, filter),
      seed: seed && seedView(lexicon, seed, clone),
      hasOwnDefinition: clone.definition && clone.definition !== (seed && seedDefinition(lexicon, seed)),
      clone: figureOf(clone, seed),
      evidence,
      separation: evidence.find(({ separation }) => separation)?.separation,
      others: lexicon
        .ofExpression(entry.words, entry.category)
        .filter(({ id }) => id !== entry.body.SENSE)
        .map((sense) => ({ sense: sense.json, inWords: meaningInWords(lexicon.ontology, sense) })),
      history: view?.isBlind ? [] : historyOf(db, "entry", entry.id),
      undoable: lastSlip(db, who),
    });
  });
}

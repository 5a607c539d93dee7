import type { Express, Request, Response } from "express";
import { UserError } from "../../common/errors.js";
import { mweOf } from "../../english/pattern.js";
import { checkSense } from "../../lexicon/checks.js";
import { fieldsOf, SEPARABILITIES } from "../../lexicon/editing/fields.js";
import { hasObject, parseSense } from "../../lexicon/sense.js";
import { SHAPES } from "../../lexicon/shape.js";
import { regions } from "../../lexicon/store/seeds.js";
import { editEntry } from "../../review/edit.js";
import { type Entry, getEntry, STATUSES } from "../../review/entries.js";
import { evidenceOf } from "../../review/evidence.js";
import { historyOf, lastDecision } from "../../review/history.js";
import { countByStatus, countEntries, type Place, placeOf, type ReviewFilter, reviewPage } from "../../review/queue.js";
import type { Evidence } from "../../runs/save.js";
import { figureOf } from "../figure.js";
import { address, oneOf, text, whole } from "../params.js";
import type { Site } from "../site.js";

const PAGE = 25;
const MAX_PAGE = 200;

const filterIn = (query: Request["query"], entry?: Entry): ReviewFilter => ({
  status: oneOf(query.status, STATUSES) ?? entry?.status ?? "pending",
  sort: oneOf(query.sort, ["score", "doubt"]) ?? "score",
  text: text(query.text),
  region: text(query.region),
  run: whole(query.run),
});

const written = ({ rank, id }: Place): string => `${rank}_${id}`;

function placeIn(value: unknown): Place | undefined {
  const [rank = Number.NaN, id = Number.NaN] = text(value).split("_").map(Number);
  return Number.isFinite(rank) && Number.isFinite(id) ? { rank, id } : undefined;
}

export function entryRoutes(app: Express, site: Site): void {
  const { workspace } = site;
  const { db } = workspace;

  /** The entry of a request, and the addresses that keep its place in the queue. */
  const inQueue = (request: Request) => {
    const entry = getEntry(db, whole(request.params.id) ?? 0);
    const filter = filterIn(request.query, entry);
    const links = {
      list: address("/entries", filter),
      self: address(`/entries/${entry.id}`, filter),
      edit: address(`/entries/${entry.id}/edit`, filter),
      next: address("/entries/next", { ...filter, after: written(placeOf(filter, entry)) }),
    };
    return { entry, filter, links };
  };

  const showForm = (request: Request, response: Response, extra: object = {}): void => {
    const { entry, links } = inQueue(request);
    const sense = parseSense(entry.body);
    response.render("review/edit", {
      title: `Edit “${entry.pattern}”`,
      entry,
      links,
      form: fieldsOf(sense),
      figure: figureOf(sense),
      hasObject: hasObject(sense),
      shapes: SHAPES,
      separabilities: SEPARABILITIES,
      ...extra,
    });
  };

  app.get("/entries", ({ query }, response) => {
    const filter = filterIn(query);
    const size = Math.min(whole(query.size) || PAGE, MAX_PAGE);
    const before = placeIn(query.before);
    const entries = reviewPage(db, filter, size, before ?? placeIn(query.after), !!before);
    const beyond = (entry: Entry | undefined, side: "before" | "after"): string | undefined =>
      entry && reviewPage(db, filter, 1, placeOf(filter, entry), side === "before").length
        ? address("/entries", { ...filter, size: whole(query.size), [side]: written(placeOf(filter, entry)) })
        : undefined;
    response.render("review/list", {
      title: "Review",
      filter,
      queue: address("", filter),
      tabs: Object.entries(countByStatus(db)).map(([status, count]) => ({
        status,
        count,
        href: address("/entries", { ...filter, status }),
      })),
      total: countEntries(db, filter),
      entries: entries.map((entry) => ({ ...entry, example: entry.body.EX?.split("\n")[0] })),
      pages: { previous: beyond(entries[0], "before"), next: beyond(entries.at(-1), "after") },
      regions: regions(db),
      undoable: lastDecision(db),
    });
  });

  app.get("/entries/next", ({ query }, response) => {
    const filter = filterIn(query);
    const [next] = reviewPage(db, filter, 1, placeIn(query.after));
    response.redirect(303, address(next ? `/entries/${next.id}` : "/entries", { ...filter, did: whole(query.did) }));
  });

  app.get("/entries/:id", async (request, response) => {
    const { entry, filter, links } = inQueue(request);
    const { lexicon } = workspace;
    const seed = lexicon.find(entry.seed);
    const clone = parseSense(entry.body);
    const evidence = evidenceOf<Evidence>(db, entry.id);
    const seen = evidence.flatMap(({ verdicts }) => verdicts.flatMap(({ lessons }) => lessons));
    const { tasks } = seen.length ? await workspace.memory.read() : { tasks: [] };
    response.render("review/entry", {
      title: entry.pattern,
      entry,
      links,
      mwe: mweOf(entry.pattern),
      left: countEntries(db, filter),
      filter,
      seed: seed && figureOf(seed, clone),
      clone: figureOf(clone, seed),
      evidence,
      separation: evidence.find(({ separation }) => separation)?.separation,
      lessons: tasks.flatMap(({ lessons }) => lessons).filter(({ id }) => seen.includes(id)),
      problems: checkSense(lexicon.ontology, clone),
      others: lexicon
        .ofExpression(entry.words)
        .flatMap((sense) => (sense.id === entry.sense ? [] : [{ sense: sense.json, concept: sense.meaning.concept }])),
      history: historyOf(db, "entry", entry.id),
      undoable: lastDecision(db),
    });
  });

  app.get("/entries/:id/edit", (request, response) => showForm(request, response));

  app.post("/entries/:id/edit", async (request, response) => {
    const { entry, links } = inQueue(request);
    const { version, then } = request.body;
    try {
      const did = editEntry(
        workspace.lexicon,
        await site.who(response),
        { id: entry.id, version: whole(version) },
        request.body,
        { approve: then === "approve" },
      );
      response.redirect(303, `${then ? links.next : links.self}&did=${did}`);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      const advice =
        error.status === 409
          ? " Your text is kept below, beside the entry as it is now. Save again to replace that."
          : "";
      const stale = error.status !== 409 && whole(version) !== entry.version;
      showForm(request, response.status(error.status), {
        problem: error.message + advice,
        form: request.body,
        ...(stale && { entry: { ...entry, version } }),
      });
    }
  });
}

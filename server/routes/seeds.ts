import type { Express, Response } from "express";
import { digest } from "../../common/collections.js";
import { UserError } from "../../common/errors.js";
import { prepareSeed } from "../../learning/prepare.js";
import { SEED_KINDS } from "../../lexicon/frame.js";
import { addedExamples, type SeedChanges, saveSeedChanges, seedChanges } from "../../lexicon/seed-changes.js";
import { countSeeds, listSeeds, regions, type SeedFilter } from "../../lexicon/seeds.js";
import { selectEntries } from "../../review/entries.js";
import { figureOf } from "../figure.js";
import { address, lines, oneOf, paging, text } from "../params.js";
import type { Site } from "../site.js";

const PAGE = 50;
const MAX_ITEMS = 12;
const MAX_LENGTH = 300;

export const seedFilter = (query: Record<string, unknown>): SeedFilter => ({
  word: text(query.word),
  concept: text(query.concept),
  definition: text(query.definition),
  region: text(query.region),
  kind: text(query.kind) === "any" ? undefined : (oneOf(query.kind, SEED_KINDS) ?? "transitive"),
  ready: oneOf(query.ready, ["yes", "no"]),
  learned: oneOf(query.learned, ["yes", "no"]),
});

function changesIn(form: Record<string, unknown>): SeedChanges {
  const nouns = (value: unknown): string[] => lines(text(value).replaceAll(",", "\n"));
  const changes = {
    subject: nouns(form.subject),
    object: nouns(form.object),
    sentences: lines(form.sentences),
    definition: text(form.definition),
  };
  const lists = [changes.subject, changes.object, changes.sentences, [changes.definition]];
  if (lists.some((list) => list.length > MAX_ITEMS || list.some((item) => item.length > MAX_LENGTH)))
    throw new UserError(`Give at most ${MAX_ITEMS} fillers or sentences, of at most ${MAX_LENGTH} characters each.`);
  return changes;
}

export function seedRoutes(app: Express, { workspace }: Site): void {
  const { db } = workspace;

  const show = (response: Response, id: string, extra: object): void => {
    const seed = prepareSeed(workspace.lexicon, workspace.lexicon.get(id));
    const { subject, object, sentences, definition } = seed.changes;
    response.render("seeds/show", {
      title: seed.id,
      seed,
      figure: figureOf(seed.sense),
      added: addedExamples(db, seed.id),
      entries: selectEntries(
        db,
        "WHERE id IN (SELECT entry FROM evidence WHERE seed = @id UNION SELECT id FROM entries WHERE seed = @id) ORDER BY sense IS NULL, by_score LIMIT 60",
        { id: seed.id },
      ),
      form: { subject: subject?.join(", "), object: object?.join(", "), sentences: sentences?.join("\n"), definition },
      version: digest(seed.changes),
      ...extra,
    });
  };

  app.get("/seeds", (request, response) => {
    const filter = seedFilter(request.query);
    const { offset, links } = paging(request, PAGE);
    const total = countSeeds(db, filter);
    const kind = filter.kind ?? "any";
    response.render("seeds/list", {
      title: "Seeds",
      filter: { ...filter, kind },
      total,
      seeds: listSeeds(db, filter, PAGE, offset),
      pages: links(offset + PAGE < total),
      kinds: [...SEED_KINDS, "any"],
      regions: regions(db),
      learnAll: address("/runs/new", { ...filter, kind, all: 1 }),
    });
  });

  app.get("/seeds/:id", (request, response) =>
    show(response, request.params.id, { notice: request.query.saved && "Your changes are saved." }),
  );

  app.post("/seeds/:id", (request, response) => {
    const { SENSE: id } = workspace.lexicon.get(request.params.id);
    try {
      db.transaction(() => {
        if (request.body.version && request.body.version !== digest(seedChanges(db, id)))
          throw new UserError(
            "This seed was changed elsewhere after you opened it. Your text is below; save again to replace that change.",
            409,
          );
        saveSeedChanges(db, id, request.body.then === "reset" ? {} : changesIn(request.body));
      });
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      return show(response.status(error.status), id, { problem: error.message, form: request.body });
    }
    response.redirect(
      303,
      request.body.then === "learn" ? address("/runs/new", { seed: id }) : `/seeds/${encodeURIComponent(id)}?saved=1`,
    );
  });
}

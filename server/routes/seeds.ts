import type { Express, Response } from "express";
import { unique } from "../../common/collections.js";
import { UserError } from "../../common/errors.js";
import { blocksOf } from "../../learning/seeds/blocks.js";
import { cardOf } from "../../learning/seeds/card.js";
import { prepareSeed } from "../../learning/seeds/prepare.js";
import type { Seed } from "../../learning/types.js";
import { statedValue } from "../../lexicon/attribute.js";
import { canBeNarrowed } from "../../lexicon/derive.js";
import { BUILT_IN_FRAMES } from "../../lexicon/meaning.js";
import { meaningInWords } from "../../lexicon/meaning-in-words.js";
import { SEED_KINDS, type SeedChanges, VERB_KINDS } from "../../lexicon/readiness.js";
import type { Sense } from "../../lexicon/sense.js";
import { seedChanges } from "../../lexicon/store/seed-changes.js";
import { countSeeds, listSeeds, regions, type SeedFilter } from "../../lexicon/store/seeds.js";
import { blockKey } from "../../ontology/concept-form.js";
import type { Ontology } from "../../ontology/ontology.js";
import { changeSeed, requireVersion } from "../../review/edit.js";
import { entriesOfSeed } from "../../review/entries.js";
import { figureOf } from "../figure.js";
import { address, lines, oneOf, paging, text } from "../params.js";
import { mergeSeedForm, seedFields } from "../seed-form.js";
import type { Site } from "../site.js";
import { isStale, openedOn } from "../stale-forms.js";

const PAGE = 50;
const ENTRIES_SHOWN = 60;
const MAX_ITEMS = 12;
const MAX_LENGTH = 300;
const CHILDREN_SHOWN = 12;
/** With fewer generated sentences than this, a seed's page looks for the cause. */
const ENOUGH_GENERATED = 2;
const VERBS_TAB = { label: "Verbs", kind: "transitive" };
const TABS = [
  VERBS_TAB,
  { label: "Nouns", kind: "noun" },
  { label: "Adjectives", kind: "adjective" },
  { label: "All", kind: "all" },
];

export const seedFilter = (query: Record<string, unknown>): SeedFilter => ({
  word: text(query.word),
  concept: text(query.concept),
  definition: text(query.definition),
  region: text(query.region),
  kind: text(query.kind) === "any" ? undefined : (oneOf(query.kind, [...SEED_KINDS, "all"]) ?? "transitive"),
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

/** What a noun or an adjective has in place of a verb's template. */
function placeInOntology(ontology: Ontology, seed: Seed, sense: Sense): object | undefined {
  if (seed.category === "V" || !seed.concept) return undefined;
  const { concept, parents, children, scale } = seed;
  return {
    concept,
    definition: ontology.find(concept)?.def ?? ontology.property(concept)?.definition ?? BUILT_IN_FRAMES.get(concept),
    value: statedValue(sense),
    end: scale?.end,
    parents,
    children: children.slice(0, CHILDREN_SHOWN),
    moreChildren: Math.max(0, children.length - CHILDREN_SHOWN),
  };
}

export function seedRoutes(app: Express, site: Site): void {
  const { workspace } = site;
  const { db } = workspace;

  const show = (response: Response, id: string, extra: object): void => {
    const sense = workspace.lexicon.get(id);
    const seed = prepareSeed(workspace.lexicon, sense);
    const { subject, object, sentences, definition } = seed.changes;
    const isChanged = [subject, object, sentences, definition].some((value) => value?.length);
    const hasFewSentences = seed.ready && !sentences && !subject && !object && seed.generated.length < ENOUGH_GENERATED;
    const blocks = hasFewSentences ? blocksOf(workspace.lexicon, sense, seed) : [];
    response.render("seeds/show", {
      title: seed.id,
      seed,
      meaning: meaningInWords(workspace.lexicon.ontology, sense),
      blocks: blocks.map((block) => ({ ...block, key: blockKey(block.row) })),
      hasNoNouns: hasFewSentences && seed.template && seed.gmrs.length === 0,
      isChanged,
      card: cardOf(seed),
      category: sense.category,
      canNarrow: seed.ready && canBeNarrowed(workspace.lexicon.ontology, sense),
      figure: figureOf(sense),
      place: placeInOntology(workspace.lexicon.ontology, seed, sense),
      entries: entriesOfSeed(db, seed.id, ENTRIES_SHOWN),
      form: seedFields(seed.changes),
      ...openedOn(seed.changes),
      ...extra,
    });
  };

  app.get("/seeds", (request, response) => {
    const { lexicon } = workspace;
    const filter = seedFilter(request.query);
    const { offset, links } = paging(request, PAGE);
    const total = countSeeds(db, filter);
    const kind = filter.kind ?? "any";
    const current = TABS.find((tab) => tab.kind === kind) ?? VERBS_TAB;
    // Each part of speech has regions of its own.
    const withKind = (other: string): string => address("/seeds", { ...filter, kind: other, region: undefined });
    const choices = unique([...regions(db, filter.kind), filter.region]).filter(Boolean);
    response.render("seeds/list", {
      title: "Seeds",
      filter: { ...filter, kind },
      total,
      seeds: listSeeds(db, filter, PAGE, offset).map((row) => {
        const sense = lexicon.get(row.id);
        return { ...row, pattern: sense.pattern, meaning: meaningInWords(lexicon.ontology, sense) };
      }),
      isFilteredFurther: filter.definition || filter.region || filter.ready || filter.learned || kind !== current.kind,
      pages: links(offset + PAGE < total),
      kinds: current === VERBS_TAB && [...VERB_KINDS, "any"],
      regions: (choices.length > 1 || filter.region) && choices,
      tabs: TABS.map((tab) => ({ label: tab.label, href: withKind(tab.kind), isCurrent: tab === current })),
      ofAllKinds: total === 0 && {
        count: countSeeds(db, { ...filter, kind: "all", region: "" }),
        href: withKind("all"),
      },
      learnAll: address("/runs/new", { ...filter, kind, all: 1 }),
    });
  });

  app.get("/seeds/:id", (request, response) =>
    show(response, request.params.id, { notice: request.query.saved && "Your changes are saved." }),
  );

  app.post("/seeds/:id", async (request, response) => {
    const who = await site.who(response);
    const { id } = workspace.lexicon.get(request.params.id);
    try {
      if (isStale(seedChanges(db, id), request.body)) {
        const typed = request.body.then === "reset" ? {} : changesIn(request.body);
        const { fields, notice } = mergeSeedForm(workspace.lexicon, id, request.body, typed);
        return show(response.status(409), id, { form: fields, ...notice });
      }
      db.transaction(() => {
        requireVersion(id, seedChanges(db, id), text(request.body.version));
        const changes = request.body.then === "reset" ? {} : changesIn(request.body);
        changeSeed(workspace.lexicon, who, id, changes);
      });
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      return show(response.status(error.status), id, {
        problem: error.message,
        form: request.body,
        ...openedOn(seedChanges(db, id), request.body),
      });
    }
    const then = oneOf(request.body.then, ["learn", "narrower"]);
    const runForm = address("/runs/new", { seed: id, find: then === "narrower" ? then : undefined });
    response.redirect(303, then ? runForm : `/seeds/${encodeURIComponent(id)}?saved=1`);
  });
}

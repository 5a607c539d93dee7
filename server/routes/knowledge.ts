import type { Express, Request } from "express";
import { FAULT_CODES } from "../../lexicon/checks.js";
import { categoriesInUse, ORIGINS, SENSE_SHAPES } from "../../lexicon/store/catalogue.js";
import { countRetired } from "../../review/retired.js";
import { unknownIn } from "../../review/table/conditions.js";
import {
  asksForChanges,
  asksForUses,
  daysAgo,
  isDescending,
  LACKS,
  type Order,
  readFilter,
  SORTS,
} from "../../review/table/filter.js";
import { deciders, findSenses } from "../../review/table/find.js";
import { areUsesCurrent, hasCorpus } from "../../runs/sense-uses.js";
import type { Workspace } from "../../workspace.js";
import { problemOf } from "../forms.js";
import { address, oneOf, paging, text } from "../params.js";
import { filterInWords, isStillCounting, senseViews, type TypedFilter, typedFilter } from "../sense-table.js";
import type { Site } from "../site.js";

const SENSES_A_PAGE = 50;
/** A page waits so long for the uses if it sorts or filters by them, and otherwise only for a sense that was just saved. */
const PATIENCE_MS = { needed: 1500, shown: 10 };

const questions = (): { label: string; href: string }[] => [
  { label: "No example", href: "/words?lacking=example" },
  { label: "No definition", href: "/words?lacking=definition" },
  { label: "Never in the corpus", href: "/words?lacking=uses" },
  { label: "With a fault", href: "/words?fault=any" },
  { label: "Changed this week", href: `/words?since=${daysAgo(7)}&sort=changed` },
  { label: "Concepts without a word", href: "/concepts?lacking=words" },
];

/** "uses", or "-uses" for the other way round. */
const orderIn = (value: string): Order => ({
  sort: oneOf(value.replace(/^-/, ""), SORTS) ?? "word",
  reverse: value.startsWith("-"),
});

function headingsFor(order: Order): object {
  const direction = isDescending(order) ? "descending" : "ascending";
  const heading = (sort: string): object =>
    sort === order.sort ? { value: order.reverse ? sort : `-${sort}`, direction } : { value: sort };
  return Object.fromEntries(SORTS.map((sort) => [sort, heading(sort)]));
}

async function tableOf(workspace: Workspace, request: Request, typed: TypedFilter): Promise<object> {
  const [filter, order] = [readFilter(typed), orderIn(text(request.query.sort))];
  const needsUses = asksForUses(filter) || order.sort === "uses";
  const isCounting = await isStillCounting(workspace, needsUses ? PATIENCE_MS.needed : PATIENCE_MS.shown);
  // Counts for another corpus would give a wrong answer.
  if (needsUses && !areUsesCurrent(workspace)) return { isCounting, lacksCorpus: !hasCorpus(workspace) };
  const { lexicon, db } = workspace;
  const { offset, links } = paging(request, SENSES_A_PAGE);
  const { q, by, since, until } = filter;
  return db.reading(() => {
    const { total, rows } = findSenses(lexicon, filter, { limit: SENSES_A_PAGE, offset, order });
    return {
      isCounting: isCounting && needsUses,
      table: {
        total,
        first: offset + 1,
        last: offset + rows.length,
        rows: senseViews(workspace, rows),
        headings: headingsFor(order),
      },
      pages: links(offset + SENSES_A_PAGE < total),
      unknown: total === 0 && unknownIn(lexicon, filter),
      retired: (q || asksForChanges(filter)) && {
        total: countRetired(db, filter),
        href: address("/retired", { q, by, since, until }),
      },
    };
  });
}

export function knowledgeRoutes(app: Express, { workspace }: Site): void {
  app.get("/words", async (request, response) => {
    const [typed, sort] = [typedFilter(request.query), text(request.query.sort)];
    const asked = filterInWords(typed).map(({ field, words }) => ({
      words,
      without: address("/words", { ...typed, [field]: "", sort }),
    }));
    const choices = {
      categories: categoriesInUse(workspace.db),
      people: deciders(workspace.db),
      ...{ shapes: SENSE_SHAPES, origins: ORIGINS, faults: ["any", ...FAULT_CODES], lacks: LACKS },
    };
    const page = {
      title: "Lexicon",
      typed,
      sort,
      asked,
      choices,
      questions: questions(),
      change: address("/bulk", typed),
    };
    try {
      response.render("knowledge/words", { ...page, ...(await tableOf(workspace, request, typed)) });
    } catch (error) {
      const { status, problem } = problemOf(error);
      response.status(status).render("knowledge/words", { ...page, problem });
    }
  });
}

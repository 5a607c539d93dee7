import type { Express, Request } from "express";
import { UserError } from "../../common/errors.js";
import { COMPANION_KINDS } from "../../corpus/companions.js";
import { SORTS } from "../../corpus/concordance.js";
import { describeCount, MAX_HITS, type SearchOptions, SORTED_HITS } from "../../corpus/search.js";
import { CATEGORY_NAMES, categoryOf } from "../../english/pattern.js";
import { toCsv } from "../../formats/csv.js";
import { parseSense, patternCategory } from "../../lexicon/sense.js";
import type { Lexicon } from "../../lexicon/store/lexicon.js";
import { attachExample } from "../../review/edit.js";
import { type Entry, getEntry } from "../../review/entries.js";
import { requireCategory, requireExpression } from "../../review/fitting-sentence.js";
import { discover } from "../../runs/discovery.js";
import { readySeed } from "../../runs/job.js";
import { GROUPED_HITS, groupByMeaning } from "../../runs/meanings.js";
import { findHits, standingFor } from "../../runs/search.js";
import { csvRow, groupView, lineView, standingView } from "../concordance.js";
import { address, oneOf, paging, returnTo, text } from "../params.js";
import type { Site } from "../site.js";
import { startOffer } from "../start-offer.js";

const PAGE = 20;
const VIEWS = ["context", "sentences", "meanings"] as const;

/** What a search and a discovery are asked in. */
const scopeIn = ({ corpus, category }: Request["query"]): Pick<SearchOptions, "corpus" | "category"> => ({
  corpus: text(corpus) || undefined,
  category: categoryOf(text(category)),
});

/** A hit's buttons carry its source and its sentence, with a tab between. */
function hitIn(value: unknown): { source: string; sentence: string } {
  const [source = "", sentence] = text(value).split("\t");
  if (!sentence || sentence.length > 2000)
    throw new UserError("Choose a sentence, and press one of the buttons below it.");
  return { source, sentence };
}

function senseIn(value: unknown): string {
  if (!text(value))
    throw new UserError("Go back and name a sense first, such as EMPLOY-V3, in the field below the sentence.");
  return text(value);
}

/** Review names a candidate as "entry 12". */
function entryNamed(lexicon: Lexicon, name: string): Entry | undefined {
  const number = /^entry (\d{1,15})$/i.exec(name)?.[1];
  return number ? getEntry(lexicon.db, Number(number)) : undefined;
}

export function corpusRoutes(app: Express, site: Site): void {
  const { workspace } = site;
  const corpora = (): string[] => workspace.corpus.list().map(({ name }) => name);

  const resultsOf = async (request: Request, typed: string, isGrouped: boolean): Promise<object> => {
    const scope = scopeIn(request.query);
    const sort = oneOf(request.query.sort, SORTS);
    const { offset, links } = paging(request, PAGE);
    const page = isGrouped ? { limit: GROUPED_HITS } : { limit: PAGE, offset, sort };
    const result = await findHits(workspace, typed, { ...scope, ...page });
    const asked = { q: typed, corpus: scope.corpus, category: result.category };
    const isCounted = result.estimated && !!request.query.count;
    const count = isCounted
      ? await workspace.corpus.call("countHits", typed, { ...scope, category: result.category })
      : result;
    const groups = isGrouped && result.total > 0 ? await groupByMeaning(workspace, result) : undefined;
    const isSortedInPart = !isGrouped && !!sort && sort !== "best" && result.total > SORTED_HITS;
    return {
      result,
      total: describeCount(count, "sentence"),
      counting: result.estimated &&
        !isCounted && { page: returnTo(request.originalUrl, { count: 1 }), text: address("/corpus/count", asked) },
      searchedAs: result.category && CATEGORY_NAMES[result.category],
      sortedHits: isSortedInPart && SORTED_HITS,
      standing: standingView(standingFor(workspace, result)),
      groups: groups?.map((group) => groupView(group, sort)),
      withoutEncoder: groups && !(await workspace.likeness.compare([], [])).encoded,
      offer: await startOffer(site, { words: 1, given: { path: "corpus" } }),
      lines: result.hits.map(lineView),
      pages: !isGrouped && links(result.more),
      csv: address("/corpus/hits.csv", { ...asked, sort }),
    };
  };

  app.get("/corpus", async (request, response) => {
    const { query } = request;
    const [pattern, sense] = [text(query.q), text(query.sense)];
    const { corpus, category } = scopeIn(query);
    const view = oneOf(query.view, VIEWS) ?? "context";
    response.render("corpus/search", {
      title: "Search the corpus",
      ...{ pattern, corpus, view, sense, views: VIEWS, sort: oneOf(query.sort, SORTS) },
      categoryName: category && CATEGORY_NAMES[category],
      corpora: corpora(),
      notice: query.attached && `The sentence is now an example of ${sense.toUpperCase()}.`,
      ...(pattern && (await resultsOf(request, pattern, view === "meanings"))),
    });
  });

  app.get("/corpus/count", async ({ query }, response) => {
    const count = await workspace.corpus.call("countHits", text(query.q), scopeIn(query));
    response.type("text").send(describeCount(count, "sentence"));
  });

  app.get("/corpus/hits.csv", async ({ query }, response) => {
    const options = { ...scopeIn(query), limit: MAX_HITS, sort: oneOf(query.sort, SORTS) };
    const { hits } = await findHits(workspace, text(query.q), options);
    response
      .attachment("hits.csv")
      .send(toCsv(["left", "expression", "right", "sentence", "corpus", "source"], hits.map(csvRow)));
  });

  app.get("/corpus/discover", async ({ query }, response) => {
    const [word, scope] = [text(query.word) || text(query.verb), scopeIn(query)];
    const sort = oneOf(query.sort, ["logDice", "frequency"]) ?? "logDice";
    const found = word ? await discover(workspace, word, scope) : undefined;
    const groups = COMPANION_KINDS[found?.category ?? "V"].map((kind) => ({
      kind: `${kind.startsWith("a") ? "an" : "a"} ${kind}`,
      rows: found?.collocations.filter((row) => row.kind === kind).sort((a, b) => b[sort] - a[sort]),
    }));
    response.render("corpus/discover", {
      title: "What goes with a word",
      ...{ word, sort, found, groups, corpus: scope.corpus },
      categoryName: scope.category && CATEGORY_NAMES[scope.category],
      corpora: corpora(),
    });
  });

  app.post("/examples", async ({ body }, response) => {
    const { lexicon } = workspace;
    const sense = senseIn(body.sense);
    const entry = entryNamed(lexicon, sense);
    requireCategory(entry ? parseSense(entry.body) : lexicon.get(sense), categoryOf(text(body.category)));
    const did = attachExample(lexicon, await site.who(response), sense, hitIn(body.hit).sentence);
    response.redirect(303, returnTo(body.next, { sense, did, attached: did ? undefined : 1 }));
  });

  /** For an entry, the expression is validated against that one's seed. */
  app.post("/validations", ({ body }, response) => {
    const { lexicon } = workspace;
    const [name, expression, attested] = [senseIn(body.sense), text(body.pattern), hitIn(body.hit)];
    const seed = lexicon.get(readySeed(lexicon, entryNamed(lexicon, name)?.seed ?? name).id);
    requireCategory(seed, categoryOf(text(body.category)));
    requireExpression(attested.sentence, expression, patternCategory(seed.json));
    const run = site.start([{ seed: seed.id, expression, attested }], site.settings({ path: "corpus" }, body.then));
    response.redirect(303, `/runs/${run.id}`);
  });
}

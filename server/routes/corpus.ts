import type { Express } from "express";
import { UserError } from "../../common/errors.js";
import { MAX_HITS } from "../../corpus/search.js";
import type { Hit, Span } from "../../corpus/types.js";
import { CATEGORY_NAMES, categoryOf } from "../../english/pattern.js";
import { toCsv } from "../../formats/csv.js";
import type { Lexicon } from "../../lexicon/store/lexicon.js";
import { lookUp } from "../../lexicon/store/look-up.js";
import { attachExample } from "../../review/edit.js";
import { getEntry } from "../../review/entries.js";
import { discover } from "../../runs/gaps.js";
import { readySeed } from "../../runs/job.js";
import { address, oneOf, paging, returnTo, text } from "../params.js";
import type { Site } from "../site.js";

const PAGE = 20;
const CONTEXT = 60;

/** A hit cut at its first and last marked word, for the keyword-in-context view. */
function inContext({ sentence, spans }: Hit): { left: string; key: string; keySpans: Span[]; right: string } {
  const [start, end] = [spans[0]?.[0] ?? 0, spans.at(-1)?.[1] ?? 0];
  const keySpans = spans.map(([from, to]): Span => [from - start, to - start]);
  return { left: sentence.slice(0, start), key: sentence.slice(start, end), keySpans, right: sentence.slice(end) };
}

/** A hit's buttons carry its source and its sentence, with a tab between. */
function hitIn(value: unknown): { source: string; sentence: string } {
  const [source = "", sentence] = text(value).split("\t");
  if (!sentence || sentence.length > 2000) throw new UserError("Choose a sentence with one of the buttons beside it.");
  return { source, sentence };
}

function senseIn(value: unknown): string {
  if (!text(value))
    throw new UserError("Go back and name a sense first, such as EMPLOY-V3, in the field above the sentences.");
  return text(value);
}

/** Review names a candidate as "entry 12". An expression is then validated against that one's seed. */
function seedNamed(lexicon: Lexicon, name: string): string {
  const entry = /^entry (\d{1,15})$/i.exec(name)?.[1];
  return readySeed(lexicon, entry ? getEntry(lexicon.db, Number(entry)).seed : name).id;
}

export function corpusRoutes(app: Express, site: Site): void {
  const { workspace } = site;

  app.get("/corpus", async (request, response) => {
    const [pattern, corpus, sense] = [text(request.query.q), text(request.query.corpus), text(request.query.sense)];
    const category = categoryOf(text(request.query.category)) ?? "V";
    const view = oneOf(request.query.view, ["context", "sentences"]) ?? "context";
    const { offset, links } = paging(request, PAGE);
    const result = pattern
      ? await workspace.corpus.call("search", pattern, { limit: PAGE, offset, category, corpus: corpus || undefined })
      : undefined;
    const shorten = ({ left, right, ...key }: ReturnType<typeof inContext>) => ({
      ...key,
      left: left.length > CONTEXT ? `…${left.slice(-CONTEXT).replace(/^\S*/, "")}` : left,
      right: right.length > CONTEXT ? `${right.slice(0, CONTEXT).replace(/\S*$/, "")}…` : right,
    });
    response.render("corpus/search", {
      title: "Search the corpus",
      ...{ pattern, corpus, view, sense, result },
      categoryName: CATEGORY_NAMES[category],
      hits: result?.hits.map((hit) => ({
        ...hit,
        ...shorten(inContext(hit)),
        value: `${hit.source.replaceAll("\t", " ")}\t${hit.sentence}`,
      })),
      senses: (pattern ? lookUp(workspace.lexicon, pattern) : []).map((it) => ({
        id: it.id,
        word: it.json.WORD,
        concept: it.meaning.concept,
      })),
      corpora: workspace.corpus.list().map(({ name }) => name),
      pages: links(!!result?.more),
      csv: address("/corpus/hits.csv", { q: pattern, corpus, category }),
      notice: request.query.attached && `The sentence is now an example of ${sense.toUpperCase()}.`,
    });
  });

  app.get("/corpus/hits.csv", async ({ query }, response) => {
    const { hits } = await workspace.corpus.call("search", text(query.q), {
      limit: MAX_HITS,
      category: categoryOf(text(query.category)),
      corpus: text(query.corpus) || undefined,
    });
    const rows = hits.map((hit) => {
      const { left, key, right } = inContext(hit);
      return [left, key, right, hit.sentence, hit.corpus, hit.source];
    });
    response.attachment("hits.csv").send(toCsv(["left", "expression", "right", "sentence", "corpus", "source"], rows));
  });

  app.get("/corpus/discover", async ({ query }, response) => {
    const [verb, corpus, sort] = [
      text(query.verb),
      text(query.corpus),
      oneOf(query.sort, ["logDice", "frequency"]) ?? "logDice",
    ];
    const found = verb ? await discover(workspace, verb, corpus || undefined) : undefined;
    const groups = ["particle", "preposition", "noun and preposition"].map((kind) => ({
      kind,
      rows: found?.collocations.filter((row) => row.kind === kind).sort((a, b) => b[sort] - a[sort]),
    }));
    response.render("corpus/discover", {
      title: "What goes with a verb",
      verb,
      corpus,
      sort,
      found,
      groups,
      corpora: workspace.corpus.list().map(({ name }) => name),
    });
  });

  app.post("/examples", async ({ body }, response) => {
    const sense = senseIn(body.sense);
    const did = attachExample(workspace.lexicon, await site.who(response), sense, hitIn(body.hit).sentence);
    response.redirect(303, returnTo(body.next, { sense, did, attached: did ? undefined : 1 }));
  });

  app.post("/validations", ({ body }, response) => {
    const request = {
      seed: seedNamed(workspace.lexicon, senseIn(body.sense)),
      expression: text(body.pattern),
      attested: hitIn(body.hit),
    };
    response.redirect(303, `/runs/${site.start([request], site.settings({ path: "corpus" })).id}`);
  });
}

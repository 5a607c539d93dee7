import type { Express } from "express";
import { unique } from "../../common/collections.js";
import { headword, spelled } from "../../lexicon/lab-sense.js";
import { isListedSeed } from "../../lexicon/readiness.js";
import { lookUp } from "../../lexicon/store/look-up.js";
import { retiredSenses } from "../../lexicon/store/revisions.js";
import { entryOfSense } from "../../review/entries.js";
import { figureOf } from "../figure.js";
import { text } from "../params.js";
import type { Site } from "../site.js";

const LISTED = 300;
const LETTERS = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];

export function knowledgeRoutes(app: Express, { workspace }: Site): void {
  app.get("/words", ({ query }, response) => {
    const { lexicon } = workspace;
    const q = text(query.q);
    const words = lexicon.wordsStarting(q, LISTED + 1);
    response.render("knowledge/words", {
      title: "Lexicon",
      q,
      letters: LETTERS,
      found: q.length > 1 ? lookUp(lexicon, q) : [],
      words: words.slice(0, LISTED),
      more: words.length > LISTED,
    });
  });

  app.get("/words/:word", ({ params: { word } }, response) => {
    const senses = lookUp(workspace.lexicon, word).map((sense) => ({
      figure: figureOf(sense),
      pattern: sense.pattern,
      concept: sense.meaning.concept,
      synonyms: sense.json.SYNONYMS,
      entry: entryOfSense(workspace.db, sense.id),
      isSeed: isListedSeed(sense),
    }));
    const retired = unique([headword(word), spelled(word).toUpperCase()]).flatMap((written) =>
      retiredSenses(workspace.db, written),
    );
    response
      .status(senses.length + retired.length ? 200 : 404)
      .render("knowledge/word", { title: word.toUpperCase(), typed: spelled(word), senses, retired });
  });
}

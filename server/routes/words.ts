import type { Express } from "express";
import { unique } from "../../common/collections.js";
import { headword, spelled } from "../../lexicon/lab-sense.js";
import { meaningInWords } from "../../lexicon/meaning-in-words.js";
import { isListedSeed } from "../../lexicon/readiness.js";
import type { Sense } from "../../lexicon/sense.js";
import { lookUp } from "../../lexicon/store/look-up.js";
import { retiredSenses } from "../../lexicon/store/revisions.js";
import { entryOfSense } from "../../review/entries.js";
import { hasCorpus } from "../../runs/sense-uses.js";
import { profilesOf, type WordProfile } from "../../runs/word-profile.js";
import type { Workspace } from "../../workspace.js";
import { lineView } from "../concordance.js";
import { figureOf } from "../figure.js";
import { address } from "../params.js";
import type { Site } from "../site.js";
import { unlessSlow } from "../slow.js";

const profileView = (profile: WordProfile): object => ({
  ...profile,
  perMillion: Number(profile.perMillion.toPrecision(2)),
  lines: profile.hits.map(lineView),
  search: address("/corpus", { q: profile.pattern, category: profile.category }),
  discover: address("/corpus/discover", { word: profile.pattern, category: profile.category }),
});

async function inCorpus(workspace: Workspace, typed: string, senses: Sense[], waits: boolean): Promise<object> {
  if (!hasCorpus(workspace)) return { lacksCorpus: true };
  const profiles = profilesOf(workspace, typed, senses).then((all) => ({
    profiles: all.toSorted((a, b) => b.sentences - a.sentences).map(profileView),
  }));
  return unlessSlow(profiles, waits);
}

export function wordRoutes(app: Express, { workspace }: Site): void {
  app.get("/words/:word", async ({ params: { word }, query }, response) => {
    const { lexicon, db } = workspace;
    const found = lookUp(lexicon, word);
    const corpus = inCorpus(workspace, lexicon.find(word)?.word ?? spelled(word), found, !!query.wait);
    const senses = found.map((sense) => ({
      figure: figureOf(sense),
      pattern: sense.pattern,
      concept: sense.meaning.concept,
      meaning: meaningInWords(lexicon.ontology, sense),
      synonyms: sense.json.SYNONYMS?.map(spelled),
      entry: entryOfSense(db, sense.id),
      isSeed: isListedSeed(sense),
    }));
    const retired = unique([headword(word), spelled(word).toUpperCase()]).flatMap((written) =>
      retiredSenses(db, written),
    );
    response.status(senses.length + retired.length ? 200 : 404).render("knowledge/word", {
      title: spelled(word).toUpperCase(),
      typed: spelled(word),
      senses,
      retired,
      corpus: await corpus,
    });
  });
}

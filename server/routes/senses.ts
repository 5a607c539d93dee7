import type { Express } from "express";
import { examplesOf } from "../../lexicon/examples.js";
import { isListedSeed } from "../../lexicon/readiness.js";
import { parseSense, type Sense } from "../../lexicon/sense.js";
import { clashOf } from "../../lexicon/store/clashes.js";
import type { Lexicon } from "../../lexicon/store/lexicon.js";
import { findRevision } from "../../lexicon/store/revisions.js";
import { isHiddenFrom } from "../../review/blind.js";
import { attachExample, removeExample, retireSense } from "../../review/edit.js";
import { entryOfSense } from "../../review/entries.js";
import { openFaultsOf } from "../../review/faults/dismissals.js";
import { historyOf } from "../../review/history.js";
import { suggestedExamples } from "../../review/suggested-examples.js";
import { senseInText } from "../../review/trial/in-text.js";
import { trialSources } from "../../runs/readers.js";
import { figureOf } from "../figure.js";
import { problemOf, senseAddress } from "../forms.js";
import { returnTo, text } from "../params.js";
import { whoIs } from "../reviewer.js";
import { retiredView } from "../sense-table.js";
import type { Site } from "../site.js";
import { unlessSlow } from "../slow.js";

const SUGGESTED = 8;

/** A sense that is no longer in the lexicon keeps its page, where its retirement can be undone. */
function sensePage(lexicon: Lexicon, who: string, typed: string, followsDecision: boolean): object {
  const { db } = lexicon;
  const id = lexicon.idFor(typed);
  const entry = entryOfSense(db, id);
  const revision = findRevision(db, "sense", id);
  const isBlind = !!entry && isHiddenFrom(db, who, entry.id);
  const history = entry ? historyOf(db, "entry", entry.id) : historyOf(db, "sense", id);
  const hasPast = entry || lexicon.hasUsed(id) || followsDecision;
  const sense = hasPast ? lexicon.find(id) : lexicon.get(id);
  const imported = revision?.kind === "sense" && revision.base ? parseSense(revision.base) : undefined;
  const known = {
    title: id,
    entry,
    history: isBlind ? [] : history,
    clash: clashOf(db, { kind: "sense", id }),
    imported: imported && figureOf(imported, sense),
  };
  if (!sense) return { ...known, retired: retiredView(lexicon, id) };
  return {
    ...known,
    sense,
    isSeed: isListedSeed(sense),
    figure: { ...figureOf(sense, imported), examples: [] },
    faults: openFaultsOf(db, "sense", id),
    examples: examplesOf(sense.json),
    suggested: suggestedExamples(db, sense).slice(-SUGGESTED),
  };
}

export function senseRoutes(app: Express, site: Site): void {
  const { workspace } = site;

  app.get("/senses/:id", async ({ params, query }, response) => {
    const page = sensePage(workspace.lexicon, whoIs(response), params.id, !!response.locals.did);
    const sense = workspace.lexicon.find(params.id);
    // Reading holds the thread, so it is not even started until the page's script asks for it.
    const read = (own: Sense): Promise<object> => unlessSlow(senseInText(trialSources(workspace), own), true);
    const inText = sense && (query.wait ? await read(sense) : { isWaiting: true });
    response.render("knowledge/sense", { ...page, inText });
  });

  const actions = {
    examples: { act: attachExample, field: "sentence" },
    "examples/removal": { act: removeExample, field: "sentence" },
    retirement: { act: retireSense, field: "reason" },
  };
  for (const [path, { act, field }] of Object.entries(actions))
    app.post<{ id: string }>(`/senses/:id/${path}`, async ({ params: { id }, body }, response) => {
      const who = await site.who(response);
      try {
        const did = act(workspace.lexicon, who, id, text(body[field]));
        response.redirect(303, returnTo(body.next ?? senseAddress(id), { did }));
      } catch (error) {
        const { status, problem } = problemOf(error);
        const page = sensePage(workspace.lexicon, who, id, false);
        const typed = act === removeExample ? {} : body;
        response.status(status).render("knowledge/sense", { ...page, problem, typed, here: senseAddress(id) });
      }
    });
}

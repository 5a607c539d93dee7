import type { Express, Response } from "express";
import { parseJson } from "../../common/json.js";
import { prepareSeed } from "../../learning/seeds/prepare.js";
import { blankSense } from "../../lexicon/editing/blank.js";
import { changedFields, fieldsOf, fieldsSchema } from "../../lexicon/editing/fields.js";
import { parseSense, type Sense } from "../../lexicon/sense.js";
import type { Lexicon } from "../../lexicon/store/lexicon.js";
import { createSense, editSense, type Saved, versionOf } from "../../review/edit.js";
import { figureOf } from "../figure.js";
import { CONFLICT, problemOf, senseAddress } from "../forms.js";
import { address, text } from "../params.js";
import { senseForm } from "../sense-form.js";
import type { Site } from "../site.js";

type Typed = Record<string, unknown>;

/** One use of the form: for a new sense, a copy or an edit. */
interface Draft {
  title: string;
  action: string;
  /** The sense that the fields start from. */
  start: Sense;
  save(who: string, typed: Typed): Saved;
}

const CATEGORIES = { V: "verb", N: "noun", ADJ: "adjective", ADV: "adverb", PREP: "preposition" };

function newDraft(lexicon: Lexicon, query: Typed): Draft {
  const copy = text(query.copy);
  const category = text(query.category).toUpperCase() || "V";
  const start = copy ? lexicon.get(copy) : parseSense(blankSense(category));
  return {
    title: copy ? `A copy of ${start.id}` : "A new sense",
    action: address("/senses/new", copy ? { copy } : { category }),
    start,
    save: (who, typed) => createSense(lexicon, who, start, typed),
  };
}

const editDraft = (lexicon: Lexicon, start: Sense): Draft => ({
  title: `Edit ${start.id}`,
  action: `${senseAddress(start.id)}/edit`,
  start,
  save: (who, typed) => editSense(lexicon, who, start.id, typed, text(typed.version)),
});

/** Saves the form and takes that back, so that a preview meets the very checks that saving does. */
function previewOf(lexicon: Lexicon, draft: Draft, who: string, typed: Typed): { sense: Sense; sentences: string[] } {
  return lexicon.tryOut(() => {
    const sense = lexicon.get(draft.save(who, typed).id);
    return { sense, sentences: sense.category === "V" ? prepareSeed(lexicon, sense).sentences : [] };
  });
}

/** Only what the engineer changed, so that it can be laid over what somebody else has saved meanwhile. */
function touchedFields(typed: Typed): Typed {
  const opened = text(typed.opened);
  return opened ? changedFields(parseJson(opened, fieldsSchema, "The form"), typed) : typed;
}

function showForm(response: Response, draft: Draft, typed: Typed, extra: object = {}, result?: Sense): void {
  const { title, action, start } = draft;
  const saved = start.word ? start : undefined;
  response.render("knowledge/sense-form", {
    title,
    action,
    fields: senseForm(start, typed, result),
    version: versionOf(start.json),
    opened: JSON.stringify(fieldsOf(start)),
    saved: saved && figureOf(saved, result),
    result: result && { pattern: result.pattern, figure: figureOf(result, saved) },
    categories: !saved && Object.entries(CATEGORIES).map(([id, name]) => ({ id, name, on: id === start.category })),
    back: saved ? senseAddress(saved.id) : "/words",
    ...extra,
  });
}

export function senseEditorRoutes(app: Express, site: Site): void {
  const { workspace } = site;

  const submit = (response: Response, draft: Draft, who: string, typed: Typed): void => {
    try {
      if (typed.preview) {
        const { sense, sentences } = previewOf(workspace.lexicon, draft, who, typed);
        showForm(response, draft, typed, { sentences, dirty: true }, sense);
      } else {
        const { id, decision } = draft.save(who, typed);
        response.redirect(303, address(senseAddress(id), { did: decision }));
      }
    } catch (error) {
      const { status, problem } = problemOf(error);
      const kept = status === CONFLICT ? touchedFields(typed) : typed;
      showForm(response.status(status), draft, kept, { problem, dirty: true });
    }
  };

  app.get("/senses/new", ({ query }, response) => {
    showForm(response, newDraft(workspace.lexicon, query), { pattern: query.pattern, concept: query.concept });
  });

  /** The sense that a form was opened on has been retired since. Its text can still become a new sense. */
  const offerAsNew = (response: Response, id: string, typed: Typed): void => {
    const problem = `${id} is no longer in the lexicon. What you typed is kept below, and can be saved as a new sense.`;
    const draft = newDraft(workspace.lexicon, { category: typed.category });
    showForm(response.status(CONFLICT), draft, typed, { problem, dirty: true });
  };

  app.post("/senses/new", async ({ query, body }, response) => {
    const who = await site.who(response);
    const copy = text(query.copy);
    if (copy && !workspace.lexicon.find(copy)) return offerAsNew(response, copy, body);
    submit(response, newDraft(workspace.lexicon, query), who, body);
  });

  app.get("/senses/:id/edit", ({ params }, response) => {
    const { lexicon } = workspace;
    showForm(response, editDraft(lexicon, lexicon.get(params.id)), {});
  });

  app.post("/senses/:id/edit", async ({ params, body }, response) => {
    const who = await site.who(response);
    const { lexicon } = workspace;
    const sense = lexicon.find(params.id);
    if (!sense) return offerAsNew(response, params.id, body);
    submit(response, editDraft(lexicon, sense), who, body);
  });
}

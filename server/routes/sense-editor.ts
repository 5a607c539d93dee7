import type { Express, Response } from "express";
import { prepareSeed } from "../../learning/seeds/prepare.js";
import { blankSense } from "../../lexicon/editing/blank.js";
import { PLACE_NAMES } from "../../lexicon/editing/fields.js";
import { parseSense, type Sense } from "../../lexicon/sense.js";
import type { Lexicon } from "../../lexicon/store/lexicon.js";
import { createSense, editSense, type Saved } from "../../review/edit.js";
import { entryOfSense } from "../../review/entries.js";
import { historyOf } from "../../review/history.js";
import { mergeSenseForm } from "../../review/merge.js";
import { withExamplesSettled } from "../../review/old-examples.js";
import { figureOf } from "../figure.js";
import { CONFLICT, problemOf, senseAddress } from "../forms.js";
import { address, text } from "../params.js";
import { senseForm } from "../sense-form.js";
import type { Site } from "../site.js";
import { changedBy, isStale, mergeNotice, openedOn, openedSense } from "../stale-forms.js";

type Typed = Record<string, unknown>;

/** One use of the form: for a new sense, a copy or an edit. */
interface Draft {
  title: string;
  action: string;
  /** The sense that the fields start from. */
  start: Sense;
  isEdit?: boolean;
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
  isEdit: true,
  save: (who, typed) => editSense(lexicon, who, start.id, typed, text(typed.version)),
});

const sentencesOf = (lexicon: Lexicon, sense: Sense): string[] =>
  sense.category === "V" ? prepareSeed(lexicon, sense).sentences : [];

/** Saves the form and takes that back, so that a preview meets the very checks that saving does. */
function previewOf(lexicon: Lexicon, draft: Draft, who: string, typed: Typed): { sense: Sense; sentences: string[] } {
  return lexicon.tryOut(() => {
    const sense = lexicon.get(draft.save(who, typed).id);
    return { sense, sentences: sentencesOf(lexicon, sense) };
  });
}

/** The fields that a new sense takes along to another category's tab. */
const CARRIED = [
  ...["pattern", "concept", "definition", "examples", "synonyms", "property", "filler"],
  ...PLACE_NAMES.flatMap((name) => [`${name}Role`, `${name}Constraint`]),
];

const carriedIn = (typed: Typed): Typed =>
  Object.fromEntries(CARRIED.flatMap((field) => (text(typed[field]) ? [[field, text(typed[field])]] : [])));

function tabsFor(start: Sense, typed: Typed): object[] {
  return Object.entries(CATEGORIES).map(([category, name]) => ({
    name,
    href: address("/senses/new", { category, ...carriedIn(typed) }),
    carries: CARRIED.join(" "),
    on: category === start.category,
  }));
}

function showForm(response: Response, draft: Draft, typed: Typed, extra: object = {}, result?: Sense): void {
  const { title, action, start } = draft;
  const saved = start.word ? start : undefined;
  response.render("knowledge/sense-form", {
    title,
    action,
    fields: senseForm(start, typed, result),
    ...openedOn(start.json, typed),
    saved: saved && figureOf(saved, result),
    result: result && { pattern: result.pattern, figure: figureOf(result, saved) },
    categories: !saved && tabsFor(start, typed),
    back: saved ? senseAddress(saved.id) : "/words",
    ...extra,
  });
}

function showMerged(response: Response, lexicon: Lexicon, draft: Draft, typed: Typed): void {
  const { db } = lexicon;
  const { id, json } = draft.start;
  const merge = mergeSenseForm(lexicon, openedSense(typed) ?? json, json, typed);
  const entry = entryOfSense(db, id);
  const history = entry ? historyOf(db, "entry", entry.id) : historyOf(db, "sense", id);
  if (merge.isSaved && !typed.preview) response.redirect(303, senseAddress(id));
  else showForm(response.status(CONFLICT), draft, merge.fields, mergeNotice(changedBy(history, id), merge));
}

export function senseEditorRoutes(app: Express, site: Site): void {
  const { workspace } = site;

  const submit = (response: Response, draft: Draft, who: string, typed: Typed): void => {
    const { lexicon } = workspace;
    let outdated: string[] = [];
    try {
      if (draft.isEdit && isStale(draft.start.json, typed)) {
        showMerged(response, lexicon, draft, typed);
        return;
      }
      const { fields, question, ...settled } = withExamplesSettled(lexicon.ontology, draft.start, typed);
      outdated = settled.outdated;
      if (typed.preview || question) {
        const { sense, sentences } = previewOf(lexicon, draft, who, fields);
        const refusal = typed.preview ? undefined : question;
        const extra = { sentences, outdated, problem: refusal?.message, dirty: true };
        showForm(response.status(refusal?.status ?? 200), draft, typed, extra, sense);
      } else {
        const { id, decision } = draft.save(who, fields);
        response.redirect(303, address(senseAddress(id), { did: decision }));
      }
    } catch (error) {
      const { status, problem } = problemOf(error);
      showForm(response.status(status), draft, typed, { problem, outdated, dirty: true });
    }
  };

  app.get("/senses/new", ({ query }, response) => {
    showForm(response, newDraft(workspace.lexicon, query), carriedIn(query));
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

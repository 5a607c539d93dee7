import type { Express, Response } from "express";
import { UserError } from "../../common/errors.js";
import type { Lexicon } from "../../lexicon/store/lexicon.js";
import { fateOf } from "../../lexicon/store/renamings.js";
import { type Concept, conceptName } from "../../ontology/concept.js";
import { applyConceptFields, type ConceptFields, conceptFields, withUnblocked } from "../../ontology/concept-form.js";
import { conceptSchema } from "../../ontology/concept-schema.js";
import { FaultsRefused } from "../../review/changes.js";
import { conceptCalled, setConcept } from "../../review/concepts.js";
import { requireVersion } from "../../review/edit.js";
import { historyOf } from "../../review/history.js";
import { mergeForm } from "../../review/merge.js";
import { brokenBy, conceptSummary, previewConcept, tickableRows } from "../concept-form.js";
import { CONFLICT, conceptAddress, problemOf } from "../forms.js";
import { address, text, texts } from "../params.js";
import type { Site } from "../site.js";
import { changedBy, isStale, mergeNotice, openedIn, openedOn } from "../stale-forms.js";
import { conceptChangeRoutes } from "./concept-changes.js";

type Typed = Record<string, unknown>;

const BLANK: Concept = { name: "", isa: [], def: "", local: [], block: [], private: {} };

const fieldsIn = (body: Typed): ConceptFields => ({
  name: text(body.name),
  parents: text(body.parents),
  definition: text(body.definition),
  rows: text(body.rows),
  blocked: texts(body.blocked),
  lifted: texts(body.lifted),
});

function showForm(response: Response, { ontology }: Lexicon, saved: Concept, form: ConceptFields, extra = {}): void {
  const name = conceptName(saved.name);
  response.render("knowledge/concept-form", {
    title: name ? `Edit ${name}` : "A new concept",
    name,
    form,
    saved: name && conceptSummary(saved),
    ...openedOn(saved),
    ...tickableRows(ontology, saved, form),
    back: name ? conceptAddress(name) : "/concepts",
    ...extra,
  });
}

function showMerged(response: Response, lexicon: Lexicon, now: Concept, body: Typed): void {
  const name = conceptName(now.name);
  const { lifted, ...form } = fieldsIn(body);
  const opened = openedIn<Concept>(body, conceptSchema) ?? now;
  const typed = applyConceptFields(lexicon.ontology, opened, { ...form, lifted: [] });
  const merge = mergeForm(lexicon, "concept", { opened, typed, now }, conceptFields);
  const notice = mergeNotice(changedBy(historyOf(lexicon.db, "concept", name), conceptName(opened.name)), merge);
  if (merge.isSaved && lifted.length === 0 && !body.preview) response.redirect(303, conceptAddress(name));
  else showForm(response.status(CONFLICT), lexicon, now, { ...conceptFields(merge.body), lifted }, notice);
}

function edited(lexicon: Lexicon, name: string, form: ConceptFields, version: string): Concept {
  const saved = name ? conceptCalled(lexicon, name) : BLANK;
  if (name) requireVersion(name, saved, version);
  const concept = applyConceptFields(lexicon.ontology, saved, form);
  if (!name && lexicon.ontology.find(conceptName(concept.name)))
    throw new UserError(`The ontology has ${conceptName(concept.name)} already. Edit that, or choose another name.`);
  return concept;
}

/** The form has a path of its own, since a concept may be named NEW or EDIT. Without ?concept= it makes a new one. */
export function conceptEditorRoutes(app: Express, site: Site): void {
  const { workspace } = site;
  conceptChangeRoutes(app, site);

  app.get("/concept-editor", ({ query }, response) => {
    const { lexicon } = workspace;
    const saved = text(query.concept) ? conceptCalled(lexicon, text(query.concept)) : BLANK;
    showForm(response, lexicon, saved, saved === BLANK ? fieldsIn(query) : conceptFields(saved));
  });

  /** With `unblock`, from a concept's page, it previews that one change. */
  app.post("/concept-editor", async ({ query, body }, response) => {
    const who = await site.who(response);
    const { lexicon } = workspace;
    const asked = conceptName(text(query.concept));
    // A form follows a concept that was renamed while it was open.
    const name = (body.opened && fateOf(lexicon, asked)?.successor) || asked;
    const saved = lexicon.ontology.find(name) ?? BLANK;
    const form = body.unblock ? withUnblocked(saved, text(body.unblock)) : fieldsIn(body);
    const read = (): Concept => edited(lexicon, name, form, text(body.version));
    try {
      if (saved !== BLANK && isStale(saved, body)) return showMerged(response, lexicon, saved, body);
      if (body.unblock || body.preview)
        return showForm(response, lexicon, saved, form, { preview: previewConcept(lexicon, who, read()), dirty: true });
      const next = lexicon.transaction(() => {
        const concept = read();
        return address(conceptAddress(conceptName(concept.name)), { did: setConcept(lexicon, who, concept) });
      });
      response.redirect(303, next);
    } catch (error) {
      const { status, problem } = problemOf(error);
      const broken = error instanceof FaultsRefused && brokenBy(lexicon, error.faults);
      showForm(response.status(status), lexicon, saved, form, {
        problem,
        broken,
        dirty: true,
        ...openedOn(saved, body),
      });
    }
  });
}

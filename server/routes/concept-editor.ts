import type { Express, Response } from "express";
import { UserError } from "../../common/errors.js";
import { prepareSeed } from "../../learning/seeds/prepare.js";
import type { Lexicon } from "../../lexicon/store/lexicon.js";
import { type Concept, conceptName, isCaseRole, type Row } from "../../ontology/concept.js";
import {
  applyConceptFields,
  blockableRows,
  blockKey,
  type ConceptFields,
  conceptFields,
  liftableRows,
  lineOf,
  withUnblocked,
} from "../../ontology/concept-form.js";
import { affectedSenses, setConcept } from "../../review/concepts.js";
import { requireVersion, versionOf } from "../../review/edit.js";
import { conceptAddress, problemOf } from "../forms.js";
import { address, text, texts } from "../params.js";
import type { Site } from "../site.js";

const BLANK: Concept = { name: "", isa: [], def: "", local: [], block: [], private: {} };
const SENSES_LISTED = 200;
/** Sentences are made twice for each of these, so they are few. */
const SENSES_COMPARED = 4;

const fieldsIn = (body: Record<string, unknown>): ConceptFields => ({
  name: text(body.name),
  parents: text(body.parents),
  definition: text(body.definition),
  rows: text(body.rows),
  blocked: texts(body.blocked),
  lifted: texts(body.lifted),
});

function conceptNamed({ ontology }: Lexicon, name: string): Concept {
  const concept = name ? ontology.find(conceptName(name)) : BLANK;
  if (!concept) throw new UserError(`The ontology has no concept ${conceptName(name)}.`, 404);
  return concept;
}

function sentencesOf(lexicon: Lexicon, id: string): string[] {
  const sense = lexicon.get(id);
  return sense.category === "V" ? prepareSeed(lexicon, sense).sentences : [];
}

/** Saves the concept and takes that back, to show the senses that it bears on and how their sentences change. */
function previewOf(lexicon: Lexicon, who: string, concept: Concept): object {
  const ids = affectedSenses(lexicon, concept);
  const compared = ids.slice(0, SENSES_COMPARED).map((id) => ({ id, before: sentencesOf(lexicon, id) }));
  const changed = lexicon.tryOut(() => {
    setConcept(lexicon, who, concept);
    return compared.map(({ id, before }) => {
      const after = sentencesOf(lexicon, id);
      const gone = before.filter((sentence) => !after.includes(sentence));
      return { id, gone, added: after.filter((sentence) => !before.includes(sentence)) };
    });
  });
  return {
    result: conceptFields(concept),
    total: ids.length,
    ids: ids.slice(0, SENSES_LISTED),
    cut: Math.max(0, ids.length - SENSES_LISTED),
    compared: compared.length < ids.length && compared.length,
    changed: changed.filter(({ gone, added }) => gone.length + added.length > 0),
  };
}

function showForm(response: Response, { ontology }: Lexicon, saved: Concept, form: ConceptFields, extra = {}): void {
  const name = conceptName(saved.name);
  const boxes = (rows: Row[], field: "blocked" | "lifted"): object[] =>
    rows
      .toSorted((a, b) => a.slot.localeCompare(b.slot))
      .map((row) => ({
        ...row,
        field,
        key: blockKey(row),
        line: lineOf(row),
        on: form[field].includes(blockKey(row)),
      }));
  const blockable = blockableRows(ontology, saved);
  const otherRows = blockable.filter((row) => !isCaseRole(row));
  response.render("knowledge/concept-form", {
    title: name ? `Edit ${name}` : "A new concept",
    name,
    form,
    saved: name && conceptFields(saved),
    version: versionOf(saved),
    roles: boxes(blockable.filter(isCaseRole), "blocked"),
    others: boxes(otherRows, "blocked"),
    liftable: boxes(liftableRows(ontology, saved), "lifted"),
    back: name ? conceptAddress(name) : "/concepts",
    ...extra,
  });
}

/** The form has a path of its own, since a concept may be named NEW or EDIT. Without ?concept= it makes a new one. */
export function conceptEditorRoutes(app: Express, site: Site): void {
  const { workspace } = site;

  const edited = (lexicon: Lexicon, name: string, form: ConceptFields, version: string): Concept => {
    const saved = conceptNamed(lexicon, name);
    requireVersion(conceptName(name), saved, version);
    const concept = applyConceptFields(lexicon.ontology, saved, form);
    if (!name && lexicon.ontology.find(conceptName(concept.name)))
      throw new UserError(`The ontology has ${conceptName(concept.name)} already. Edit that, or choose another name.`);
    return concept;
  };

  app.get("/concept-editor", ({ query }, response) => {
    const { lexicon } = workspace;
    const saved = conceptNamed(lexicon, text(query.concept));
    showForm(response, lexicon, saved, saved === BLANK ? fieldsIn(query) : conceptFields(saved));
  });

  /** With `unblock`, from a concept's page, it previews that one change. */
  app.post("/concept-editor", async ({ query, body }, response) => {
    const who = await site.who(response);
    const { lexicon } = workspace;
    const name = text(query.concept);
    const saved = lexicon.ontology.find(conceptName(name)) ?? BLANK;
    const form = body.unblock ? withUnblocked(saved, text(body.unblock)) : fieldsIn(body);
    const read = (): Concept => edited(lexicon, name, form, text(body.version));
    try {
      if (body.unblock || body.preview)
        return showForm(response, lexicon, saved, form, { preview: previewOf(lexicon, who, read()), dirty: true });
      const next = lexicon.transaction(() => {
        const concept = read();
        return address(conceptAddress(conceptName(concept.name)), { did: setConcept(lexicon, who, concept) });
      });
      response.redirect(303, next);
    } catch (error) {
      const { status, problem } = problemOf(error);
      showForm(response.status(status), lexicon, saved, form, { problem, dirty: true });
    }
  });
}

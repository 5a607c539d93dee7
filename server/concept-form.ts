// What views/knowledge/concept-form.hbs shows: the rows that can be blocked, and the preview.
import { uniqueBy } from "../common/collections.js";
import { writeSentences } from "../learning/seeds/prepare.js";
import type { Lexicon } from "../lexicon/store/lexicon.js";
import { type Concept, conceptName, isCaseRole, type Row } from "../ontology/concept.js";
import {
  blockableRows,
  blockKey,
  type ConceptFields,
  fillerText,
  liftableRows,
  parentsIn,
} from "../ontology/concept-form.js";
import type { Ontology } from "../ontology/ontology.js";
import type { AddedFault } from "../review/changes.js";
import { affectedSenses, setConcept } from "../review/concepts.js";
import { conceptAddress, senseAddress } from "./forms.js";

const LISTED = 60;
/** Sentences are made twice for each of these, so they are few. */
const SENSES_COMPARED = 3;

/** Case roles come first. */
const inOrder = <Some extends Row>(rows: Some[]): Some[] =>
  rows.toSorted(
    (a, b) => Number(isCaseRole(b)) - Number(isCaseRole(a)) || Number(a.slot > b.slot) - Number(a.slot < b.slot),
  );

const shownRow = (row: Row): object => ({ ...row, filler: row.filler === "*" ? "anything" : fillerText(row) });

/** The first of a long list, and how many more there are. */
export const cutShort = <Item>(items: Item[]): { shown: Item[]; total: number; cut: number } => ({
  shown: items.slice(0, LISTED),
  total: items.length,
  cut: Math.max(0, items.length - LISTED),
});

export const conceptSummary = (concept: Concept): object => ({
  parents: concept.isa.map(conceptName),
  definition: concept.def,
  rows: inOrder(concept.local ?? []).map(shownRow),
  blocks: inOrder(concept.block ?? []).map(shownRow),
});

/** The rows that can be ticked, under the parents that the form has now. */
export function tickableRows(ontology: Ontology, saved: Concept, form: ConceptFields): object {
  const concept = { ...saved, isa: parentsIn(ontology, form.parents) };
  const boxes = (rows: Row[], field: "blocked" | "lifted"): (Row & { on: boolean })[] =>
    inOrder(rows).map((row) => {
      const key = blockKey(row);
      return { ...row, ...shownRow(row), field, key, on: form[field].includes(key) };
    });
  const blockable = boxes(blockableRows(ontology, concept), "blocked");
  const liftable = boxes(liftableRows(ontology, concept), "lifted");
  return {
    blocked: blockable.filter(({ on }) => on),
    roles: blockable.filter((row) => !row.on && isCaseRole(row)),
    others: blockable.filter((row) => !row.on && !isCaseRole(row)),
    lifted: liftable.filter(({ on }) => on),
    liftable: liftable.filter(({ on }) => !on),
  };
}

const standingRows = (ontology: Ontology, name: string): Row[] =>
  uniqueBy(
    ontology.rows(name).filter(({ blockedBy }) => !blockedBy),
    blockKey,
  );

function rowsOnlyIn(rows: Row[], others: Row[]): object {
  const known = new Set(others.map(blockKey));
  return cutShort(inOrder(rows.filter((row) => !known.has(blockKey(row)))).map(shownRow));
}

function sentencesOf(lexicon: Lexicon, id: string): string[] {
  const sense = lexicon.get(id);
  return sense.category === "V" ? writeSentences(lexicon, sense).sentences : [];
}

/** Saves the concept and takes that back, to show the senses that it bears on and how their sentences change. */
export function previewConcept(lexicon: Lexicon, who: string, concept: Concept): object {
  const name = conceptName(concept.name);
  const ids = affectedSenses(lexicon, concept);
  const verbs = ids.filter((id) => /-V\d+$/.test(id));
  const compared = verbs.slice(0, SENSES_COMPARED).map((id) => ({ id, before: sentencesOf(lexicon, id) }));
  const rowsBefore = standingRows(lexicon.ontology, name);
  return lexicon.tryOut(() => {
    const decision = setConcept(lexicon, who, concept);
    const rows = standingRows(lexicon.ontology, name);
    const changed = compared.map(({ id, before }) => {
      const after = sentencesOf(lexicon, id);
      const gone = before.filter((sentence) => !after.includes(sentence));
      return { id, gone, added: after.filter((sentence) => !before.includes(sentence)) };
    });
    return {
      isSame: !decision,
      result: conceptSummary(concept),
      senses: cutShort(ids),
      gained: rowsOnlyIn(rows, rowsBefore),
      lost: rowsOnlyIn(rowsBefore, rows),
      compared: compared.length,
      changed: changed.filter(({ gone, added }) => gone.length + added.length > 0),
    };
  });
}

/** The senses and concepts that a refused change would break. */
export function brokenBy(lexicon: Lexicon, faults: AddedFault[]): object | undefined {
  const others = faults.flatMap(({ id, message }) => (id ? [{ id, message }] : []));
  const { shown, ...counts } = cutShort(others);
  const addressOf = (id: string): string => (lexicon.find(id) ? senseAddress(id) : conceptAddress(id));
  return others.length > 0
    ? { ...counts, shown: shown.map((one) => ({ ...one, href: addressOf(one.id) })) }
    : undefined;
}

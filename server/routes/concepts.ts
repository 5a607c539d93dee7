import type { Express, Request } from "express";
import { baseKey } from "../../lexicon/lab-sense.js";
import { BUILT_IN_FRAMES } from "../../lexicon/meaning.js";
import { clashOf } from "../../lexicon/store/clashes.js";
import { faultsOf, missingConcept } from "../../lexicon/store/faults.js";
import type { Lexicon } from "../../lexicon/store/lexicon.js";
import { type Concept, conceptName, isCaseRole } from "../../ontology/concept.js";
import { blockKey, liftableRows } from "../../ontology/concept-form.js";
import type { Ontology } from "../../ontology/ontology.js";
import { historyOf } from "../../review/history.js";
import { proposersOf } from "../../review/new-concepts.js";
import { conceptAddress } from "../forms.js";
import { paging, text } from "../params.js";
import type { Site } from "../site.js";

const FOUND = 300;
const SENSES_A_PAGE = 50;
const BRANCHES = 30;
const TREE_DEPTH = 3;
const PATHS = 12;

function branchOf(ontology: Ontology, name: string, depth: number): object {
  const children = depth ? ontology.children(name) : [];
  return {
    name,
    definition: ontology.find(name)?.def,
    children: children.slice(0, BRANCHES).map((child) => branchOf(ontology, child, depth - 1)),
    cut: Math.max(0, children.length - BRANCHES),
  };
}

function rowsOf(ontology: Ontology, concept: Concept, name: string): { roles: object[]; properties: object[] } {
  const liftable = new Set(liftableRows(ontology, concept).map(blockKey));
  const ownBlocks = new Set(concept.block?.map(blockKey));
  const rows = ontology
    .rows(name)
    .map((row) => {
      const key = blockKey(row);
      return {
        ...row,
        key,
        concepts: ontology.fillerConcepts(row),
        filler: typeof row.filler === "string" ? row.filler : JSON.stringify(row.filler),
        own: row.origin === name,
        canUnblock: liftable.has(key) || ownBlocks.has(key),
      };
    })
    .sort((a, b) => a.slot.localeCompare(b.slot) || Number(!!a.blockedBy) - Number(!!b.blockedBy));
  return { roles: rows.filter(isCaseRole), properties: rows.filter((row) => !isCaseRole(row)) };
}

function sensesOf(lexicon: Lexicon, name: string, request: Request): { total: number; senses: object; pages: object } {
  const { offset, links } = paging(request, SENSES_A_PAGE);
  const total = lexicon.countOfConcept(name);
  return {
    total,
    senses: lexicon.ofConcept(name, SENSES_A_PAGE, offset),
    pages: links(offset + SENSES_A_PAGE < total),
  };
}

function conceptPage({ ontology, db }: Lexicon, concept: Concept, name: string): object {
  const paths = ontology.paths(name, PATHS + 1);
  return {
    concept,
    isEvent: ontology.isA(name, "EVENT"),
    paths: paths.slice(0, PATHS),
    morePaths: paths.length > PATHS,
    parents: ontology.parents(name),
    children: ontology.children(name),
    faults: faultsOf(db, "concept", name),
    clash: clashOf(db, { kind: "concept", id: name }),
    ...rowsOf(ontology, concept, name),
  };
}

export function conceptRoutes(app: Express, { workspace }: Site): void {
  app.get("/concepts", ({ query }, response) => {
    const { ontology } = workspace.lexicon;
    const q = text(query.q);
    const names = q ? ontology.search(q, FOUND + 1) : ontology.roots();
    const tree = names.slice(0, FOUND).map((name) => branchOf(ontology, name, q ? 0 : TREE_DEPTH));
    response.render("knowledge/concepts", { title: "Ontology", q, tree, more: names.length > FOUND });
  });

  app.get("/concepts/:name", (request, response) => {
    const { lexicon } = workspace;
    const { ontology, db } = lexicon;
    const name = conceptName(request.params.name);
    const concept = ontology.find(name);
    const proposers = proposersOf(db, name);
    const common = {
      title: name,
      proposers,
      history: historyOf(db, "concept", name),
      ...sensesOf(lexicon, name, request),
    };
    if (concept) return response.render("knowledge/concept", { ...common, ...conceptPage(lexicon, concept, name) });
    // "HIRE-1" heads a second frame of HIRE.
    if (common.total && ontology.find(baseKey(name))) return response.redirect(conceptAddress(baseKey(name)));

    const named = missingConcept(db, name);
    const frame = BUILT_IN_FRAMES.get(name);
    const isProperty = ontology.properties().has(name);
    const isKnown = frame || isProperty || common.total + proposers.length + named.length + common.history.length > 0;
    response
      .status(isKnown ? 200 : 404)
      .render("knowledge/no-concept", { ...common, frame, isProperty, named, property: ontology.property(name) });
  });
}

import type { Express, Request } from "express";
import { groupBy, unique, uniqueBy } from "../../common/collections.js";
import { baseKey } from "../../lexicon/lab-sense.js";
import { BUILT_IN_FRAMES } from "../../lexicon/meaning.js";
import { clashOf } from "../../lexicon/store/clashes.js";
import { CONCEPT_LACKS, findConcepts, wordsOfSenses } from "../../lexicon/store/concept-words.js";
import type { Lexicon } from "../../lexicon/store/lexicon.js";
import { conceptsMentioning, sensesMentioning } from "../../lexicon/store/mentions.js";
import { fateOf } from "../../lexicon/store/renamings.js";
import { type Concept, conceptName, isCaseRole, type Row } from "../../ontology/concept.js";
import { blockKey, liftableRows } from "../../ontology/concept-form.js";
import type { Ontology } from "../../ontology/ontology.js";
import { noConcept } from "../../review/changes.js";
import { openFaultsOf } from "../../review/faults/dismissals.js";
import { historyOf } from "../../review/history.js";
import { proposersOf } from "../../review/new-concepts.js";
import { nameInUse } from "../../review/table/conditions.js";
import { findSenseIds, tableRows } from "../../review/table/find.js";
import type { Workspace } from "../../workspace.js";
import { conceptAddress } from "../forms.js";
import { oneOf, paging, text } from "../params.js";
import { senseViews } from "../sense-table.js";
import type { Site } from "../site.js";

const FOUND = 200;
const SENSES_SHOWN = 40;
const SENSES_READ = 300;
const CONCEPTS_SHOWN = 60;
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

function rowsOf(ontology: Ontology, concept: Concept, name: string): object {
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
  const standing = rows.filter((row) => isCaseRole(row) && !row.blockedBy);
  const roles = [...groupBy(standing, ({ slot }) => slot)].map(([slot, own]) => ({
    slot,
    facets: [...groupBy(own, ({ facet }) => facet)].map(([facet, fillers]) => ({
      facet,
      fillers: uniqueBy(fillers, ({ key }) => key),
    })),
    origins: unique(own.map(({ origin }) => origin)),
  }));
  const blocked = rows.filter((row) => isCaseRole(row) && row.blockedBy);
  return { roles, blocked, properties: rows.filter((row) => !isCaseRole(row)) };
}

/** The slots in which a concept names another. */
function slotsNaming({ ontology }: Lexicon, own: string, name: string): string[] {
  const { local = [], block = [] } = ontology.find(own) ?? {};
  const names = (row: Row): boolean =>
    row.filler === `@${name}` || ontology.fillerConcepts({ ...row, origin: own }).includes(name);
  return unique([
    ...local.filter(names).map(({ slot }) => slot),
    ...block.filter(names).map(({ slot }) => `blocks ${slot}`),
  ]);
}

/** The senses that mean a concept, their words, and the other senses and concepts that name it. */
function usesOfConcept(workspace: Workspace, name: string) {
  const { lexicon } = workspace;
  const own = findSenseIds(lexicon, { concept: name, exact: true });
  const isOwn = new Set(own);
  const others = sensesMentioning(lexicon, name).filter((id) => !isOwn.has(id));
  const children = new Set(lexicon.ontology.children(name));
  const concepts = conceptsMentioning(lexicon, name).filter((other) => other !== name && !children.has(other));
  // "cattle rustler" means a HUMAN, but is no word for one.
  const naming = lexicon
    .ofConcept(name, SENSES_READ)
    .filter(({ category, meaning, json }) => (meaning.plain || category === "V") && !json.LEARNED);
  const listed = (ids: string[]) => ({
    total: ids.length,
    rows: senseViews(workspace, tableRows(lexicon.db, ids.slice(0, SENSES_SHOWN))),
    isCut: ids.length > SENSES_SHOWN,
  });
  return {
    synonyms: wordsOfSenses(naming),
    own: listed(own),
    others: listed(others),
    naming: {
      total: concepts.length,
      concepts: concepts
        .slice(0, CONCEPTS_SHOWN)
        .map((other) => ({ name: other, slots: slotsNaming(lexicon, other, name) })),
      isCut: concepts.length > CONCEPTS_SHOWN,
    },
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
    faults: openFaultsOf(db, "concept", name),
    clash: clashOf(db, { kind: "concept", id: name }),
    ...rowsOf(ontology, concept, name),
  };
}

function conceptList(lexicon: Lexicon, request: Request): object {
  const { query } = request;
  const { ontology } = lexicon;
  const named = (value: unknown): string | undefined => (text(value) ? nameInUse(lexicon, text(value)) : undefined);
  const filter = {
    text: text(query.q),
    lacking: oneOf(query.lacking, CONCEPT_LACKS),
    under: named(query.under),
    mentions: named(query.mentions),
  };
  if (!Object.values(filter).some(Boolean))
    return {
      tree: ontology
        .roots()
        .slice(0, FOUND)
        .map((name) => branchOf(ontology, name, TREE_DEPTH)),
    };
  const { offset, links } = paging(request, FOUND);
  const names = findConcepts(lexicon, filter);
  return {
    filter,
    notice: filter.under && !ontology.find(filter.under) && noConcept(lexicon, filter.under),
    total: names.length,
    found: names
      .slice(offset, offset + FOUND)
      .map((name) => ({ name, parents: ontology.parents(name), definition: ontology.find(name)?.def })),
    pages: links(offset + FOUND < names.length),
  };
}

export function conceptRoutes(app: Express, { workspace }: Site): void {
  app.get("/concepts", (request, response) => {
    response.render("knowledge/concepts", { title: "Ontology", ...conceptList(workspace.lexicon, request) });
  });

  app.get("/concepts/:name", (request, response) => {
    const { lexicon } = workspace;
    const { ontology, db } = lexicon;
    const name = conceptName(request.params.name);
    const concept = ontology.find(name);
    const [proposers, history, uses] = [
      proposersOf(db, name),
      historyOf(db, "concept", name),
      usesOfConcept(workspace, name),
    ];
    const common = { title: name, proposers, history, ...uses };
    if (concept) return response.render("knowledge/concept", { ...common, ...conceptPage(lexicon, concept, name) });
    // "HIRE-1" heads a second frame of HIRE.
    if (uses.others.total && ontology.find(baseKey(name))) return response.redirect(conceptAddress(baseKey(name)));

    const frame = BUILT_IN_FRAMES.get(name);
    const isProperty = ontology.properties().has(name);
    const namings = uses.own.total + uses.others.total + uses.naming.total + ontology.children(name).length;
    const isKnown = frame || isProperty || namings + proposers.length + history.length > 0;
    response.status(isKnown ? 200 : 404).render("knowledge/no-concept", {
      ...{ ...common, frame, isProperty },
      lacks: !frame && !isProperty && noConcept(lexicon, name),
      successor: fateOf(lexicon, name)?.successor,
      children: ontology.children(name),
      property: ontology.property(name),
    });
  });
}

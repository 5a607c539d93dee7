import type { Express } from "express";
import { UserError } from "../../common/errors.js";
import { CASE_ROLES } from "../../ontology/concept.js";
import { entryOfSense } from "../../review/entries.js";
import { figureOf } from "../figure.js";
import { text } from "../params.js";
import type { Site } from "../site.js";

const LISTED = 300;

export function knowledgeRoutes(app: Express, { workspace }: Site): void {
  app.get("/words", ({ query }, response) => {
    const words = workspace.lexicon.wordsStarting(text(query.q), LISTED + 1);
    const letters = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];
    response.render("knowledge/words", {
      title: "Lexicon",
      q: text(query.q),
      letters,
      words: words.slice(0, LISTED),
      more: words.length > LISTED,
    });
  });

  app.get("/words/:word", ({ params: { word } }, response) => {
    const senses = workspace.lexicon.ofWord(word).map((sense) => ({
      figure: figureOf(sense),
      concept: sense.meaning.concept,
      synonyms: sense.json.SYNONYMS,
      entry: entryOfSense(workspace.db, sense.id),
      isSeed: sense.category === "V",
    }));
    if (senses.length === 0) throw new UserError(`The lexicon has no word "${word}".`, 404);
    response.render("knowledge/word", { title: word.toUpperCase(), senses });
  });

  app.get("/concepts", ({ query }, response) => {
    const { ontology } = workspace.lexicon;
    const q = text(query.q);
    const branch = (name: string, depth: number): object => ({
      name,
      definition: ontology.find(name)?.def,
      children: depth
        ? ontology
            .children(name)
            .slice(0, 30)
            .map((child) => branch(child, depth - 1))
        : [],
    });
    const tree = q
      ? ontology.search(q, LISTED).map((name) => branch(name, 0))
      : ontology.roots().map((name) => branch(name, 3));
    response.render("knowledge/concepts", { title: "Ontology", q, tree });
  });

  app.get("/concepts/:name", ({ params }, response) => {
    const { lexicon } = workspace;
    const { ontology } = lexicon;
    const name = params.name.toUpperCase();
    const concept = ontology.find(name);
    if (!concept) throw new UserError(`The ontology has no concept ${name}.`, 404);
    const rows = ontology
      .rows(name)
      .map((row) => ({
        ...row,
        concepts: ontology.fillerConcepts(row),
        filler: [row.filler].flat().join(" "),
        own: row.origin === name,
      }))
      .sort((a, b) => Number(!!a.blockedBy) - Number(!!b.blockedBy) || a.slot.localeCompare(b.slot));
    const isRole = ({ slot }: { slot: string }): boolean => CASE_ROLES.includes(slot.toUpperCase());
    response.render("knowledge/concept", {
      title: name,
      concept,
      parents: ontology.parents(name),
      ancestors: ontology.lineage(name).slice(1).reverse(),
      children: ontology.children(name),
      roles: rows.filter(isRole),
      properties: rows.filter((row) => !isRole(row)),
      senses: lexicon.ofConcept(name, LISTED).map(({ json }) => json),
    });
  });
}

import type { Express } from "express";
import { unique } from "../../common/collections.js";
import { CASE_ROLES, conceptName } from "../../ontology/concept.js";
import { text } from "../params.js";
import type { Site } from "../site.js";

const OFFERED = 15;
const MAX_TYPED = 200;

/** The names that server/public/completion.js offers while one is typed. */
export function completionRoutes(app: Express, { workspace }: Site): void {
  app.get("/api/concepts", ({ query }, response) => {
    const { ontology } = workspace.lexicon;
    const typed = text(query.q).slice(0, MAX_TYPED);
    const found = typed ? ontology.search(typed, OFFERED) : [];
    const names = found.length > 0 || !typed ? found : ontology.nearest(typed, OFFERED);
    response.json(names.map((name) => ({ name, note: ontology.find(name)?.def?.slice(0, 100) ?? "" })));
  });

  app.get("/api/properties", ({ query }, response) => {
    const { ontology } = workspace.lexicon;
    const slots = ontology.slotsOf(conceptName(text(query.concept)));
    const all = slots.size > 0 ? [...slots] : [...ontology.properties(), ...CASE_ROLES];
    const names = unique(all)
      .filter((name) => name.includes(text(query.q).toUpperCase()))
      .sort();
    const noteOn = (name: string): string => ontology.property(name)?.definition.slice(0, 100) ?? "";
    response.json(names.slice(0, OFFERED).map((name) => ({ name, note: noteOn(name) })));
  });

  app.get("/api/roles", ({ query }, response) => {
    const concept = conceptName(text(query.concept));
    const slots = workspace.lexicon.ontology.slotsOf(concept);
    const caseRoles = CASE_ROLES.filter((role) => slots.size === 0 || slots.has(role));
    const others = [...slots].filter((slot) => !CASE_ROLES.includes(slot)).sort();
    const names = [...caseRoles, ...others].filter((name) => name.includes(text(query.q).toUpperCase()));
    response.json(names.slice(0, OFFERED).map((name) => ({ name, note: "" })));
  });
}

import { readFileSync } from "node:fs";
import { packagePath } from "../common/paths.js";
import type { Knowledge } from "../lexicon/knowledge.js";
import { headword, type LabSense } from "../lexicon/lab-sense.js";
import type { Concept, Row } from "../ontology/concept.js";
import { nounSense, type Role, verbSense } from "./build-sense.js";

function table(name: string): { depth: number; cells: string[] }[] {
  return readFileSync(packagePath(`data/starter/${name}`), "utf8")
    .split("\n")
    .filter((line) => line.trim() && !line.startsWith("#"))
    .map((line) => ({ depth: line.search(/\S/) / 2, cells: line.split("|").map((cell) => cell.trim()) }));
}

/** "AGENT:default=COOK-ROLE" */
function rowOf(written: string): Row {
  const [key = "", filler] = written.replace(/^-/, "").split("=");
  const [slot = "", facet = "sem"] = key.toLowerCase().split(":");
  return { slot, facet, filler: `@${filler}` };
}

/** "THEME" or "THEME=DEVICE" */
function argumentOf(written: string): Role {
  const [role = "", constraint] = written.split("=");
  return { role, constraint };
}

/** The small lexicon and ontology that a new workspace starts with. The files' first lines give their layout. */
export function readStarter(): Knowledge {
  const concepts = new Map<string, Concept>();
  const senses: LabSense[] = [];
  const path: string[] = [];
  for (const { depth, cells } of table("ontology.txt")) {
    const [name = "", def = "", nouns = "", written = ""] = cells;
    const rows = (blocked: boolean): Row[] =>
      written
        .split(" ")
        .filter((row) => row && row.startsWith("-") === blocked)
        .map(rowOf);
    path[depth] = `@${name}`;
    concepts.set(name, {
      name: `@${name}`,
      isa: path.slice(0, depth).slice(-1),
      def,
      local: rows(false),
      block: rows(true),
      private: {},
    });
    for (const word of nouns.split(", ").filter(Boolean))
      senses.push(nounSense({ id: `${headword(word)}-N1`, concept: name, definition: def, example: "" }, word));
  }
  for (const { cells } of table("verbs.txt")) {
    const [id = "", pattern = "", meaning = "", example = "", own] = cells;
    const [concept = "", subjectRole = "", objectRole] = meaning.split(" ");
    const [subject, object] = [argumentOf(subjectRole), objectRole ? argumentOf(objectRole) : undefined];
    senses.push(
      verbSense(
        { id, concept, example, definition: own ?? concepts.get(concept)?.def ?? "" },
        pattern,
        subject,
        object,
      ),
    );
  }
  return { origin: "starter", concepts: [...concepts.values()], senses, files: new Map() };
}

import { readFileSync } from "node:fs";
import { packagePath } from "../common/paths.js";
import { readFiller } from "../lexicon/attribute.js";
import type { Knowledge } from "../lexicon/knowledge.js";
import { headword, type LabSense } from "../lexicon/lab-sense.js";
import type { Concept, Row } from "../ontology/concept.js";
import { adjectiveSense, nounSense, type Role, verbSense } from "./build-sense.js";

function table(name: string): { depth: number; cells: string[] }[] {
  return readFileSync(packagePath(`data/starter/${name}`), "utf8")
    .split("\n")
    .filter((line) => line.trim() && !line.startsWith("#"))
    .map((line) => ({ depth: line.search(/\S/) / 2, cells: line.split("|").map((cell) => cell.trim()) }));
}

/** "AGENT:default=COOK-ROLE", or "RAPIDITY=0..1" for a scale. */
function rowOf(written: string): Row {
  const [key = "", filler] = written.replace(/^-/, "").split("=");
  const [slot = "", facet = "sem"] = key.toLowerCase().split(":");
  return { slot, facet, filler: filler === "0..1" ? ["=>=<", 0, 1] : `@${filler}` };
}

/** "THEME" or "THEME=DEVICE" */
function argumentOf(written: string): Role {
  const [role = "", constraint] = written.split("=");
  return { role, constraint };
}

const wordOf = (id: string): string => id.replace(/-[A-Z]+\d+$/, "");

function adjectives(): LabSense[] {
  return table("adjectives.txt").map(({ cells: [id = "", meaning = "", example = "", definition = ""] }) => {
    const [property = "", filler = ""] = meaning.split(" ");
    return adjectiveSense({ id, example, definition }, wordOf(id), { "^$VAR1": { [property]: readFiller(filler) } });
  });
}

/** Properties are known by their files, as the lab's are. */
function propertyFiles(): Map<string, Buffer> {
  return new Map(
    table("properties.txt").map(({ cells: [name, type, container, def] }) => {
      const range = type === "scalar" ? "!AnyNum" : "!AnyLit";
      const property = {
        name: `$${name}`,
        def,
        type,
        range,
        inverse: null,
        "measured-in": [],
        container: `$${container}`,
      };
      return [`properties/${name}.prop`, Buffer.from(JSON.stringify(property, null, 2))];
    }),
  );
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
  const nouns = table("nouns.txt").map(({ cells: [id = "", concept = "", example = "", own] }) =>
    nounSense({ id, concept, example, definition: own ?? concepts.get(concept)?.def ?? "" }, wordOf(id)),
  );
  return {
    origin: "starter",
    concepts: [...concepts.values()],
    senses: [...senses, ...nouns, ...adjectives()],
    files: propertyFiles(),
  };
}

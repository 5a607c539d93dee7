import { beforeAll, describe, expect, test } from "vitest";
import { readLeiaArchive } from "../../formats/leia-archive.js";
import { prepareSeed } from "../../learning/seeds/prepare.js";
import { applyFields } from "../../lexicon/editing/apply.js";
import { fieldsOf } from "../../lexicon/editing/fields.js";
import { lookUp } from "../../lexicon/store/look-up.js";
import { countSeeds } from "../../lexicon/store/seeds.js";
import { applyConceptFields, blockKey, conceptFields, withUnblocked } from "../../ontology/concept-form.js";
import { setConcept } from "../../review/concepts.js";
import { importKnowledge } from "../../review/sharing/import.js";
import { shared } from "../support/programs.js";
import { emptyWorkspace } from "../support/workspace.js";
import { row } from "./support.js";

const archive = shared("data/leia-knowledge.tar.gz");

describe.skipIf(!archive)("in the lab's lexicon", () => {
  const { lexicon, db } = emptyWorkspace();
  beforeAll(async () => void importKnowledge(lexicon, await readLeiaArchive(archive, "lab")));

  test("no sense or concept is changed by its own form", () => {
    const { ontology } = lexicon;
    const differs = (before, after) => JSON.stringify(before) !== JSON.stringify(after);
    const senses = [...lexicon.all()].filter((sense) => differs(sense.json, applyFields(sense, fieldsOf(sense)).json));
    const concepts = ontology.all().filter((it) => differs(it, applyConceptFields(ontology, it, conceptFields(it))));
    expect([...senses, ...concepts]).toEqual([]);
  });

  test("every verb sense is listed as a seed", () => expect(countSeeds(db, {})).toBe(3615));

  test.each([
    ["took on", "TAKE-V47"],
    ["takes care of X", "TAKE-V42"],
    ["take notes", "TAKE-V14"],
    ["take the form of X", "TAKE-V34"],
    ["come to the aid of X", "COME-V6"],
    ["go to great expense", "GO-V8"],
    ["put X in charge of Y", "PUT-V12"],
    ["pursue", "FOLLOW-V7"],
    ["kidnap", "ABDUCT-V1"],
    ["go after", "GO-V11"],
  ])("%s finds %s", (typed, id) => expect(lookUp(lexicon, typed).map((sense) => sense.id)).toContain(id));

  test("unblocking HUMAN on HIRE gives EMPLOY-V3 people to employ", () => {
    const employed = () => prepareSeed(lexicon, lexicon.get("EMPLOY-V3")).template.slots[1];
    const hire = lexicon.ontology.find("HIRE");
    expect(employed().allowed).not.toContain("HUMAN");
    const fields = withUnblocked(hire, blockKey(row(employed().role.toLowerCase(), "HUMAN")));
    setConcept(lexicon, "ada", applyConceptFields(lexicon.ontology, hire, fields));
    expect(employed().allowed).toContain("HUMAN");
  });
});

import { beforeAll, describe, expect, test } from "vitest";
import { readLeiaArchive } from "../../formats/leia-archive.js";
import { prepareSeed } from "../../learning/seeds/prepare.js";
import { applyFields } from "../../lexicon/editing/apply.js";
import { fieldsOf } from "../../lexicon/editing/fields.js";
import { listFaults } from "../../lexicon/store/faults.js";
import { lookUp } from "../../lexicon/store/look-up.js";
import { sensesMentioning } from "../../lexicon/store/mentions.js";
import { countSeeds } from "../../lexicon/store/seeds.js";
import { applyConceptFields, blockKey, conceptFields, withUnblocked } from "../../ontology/concept-form.js";
import { changeConcept } from "../../review/concept-changes.js";
import { planRename } from "../../review/concept-plans.js";
import { setConcept } from "../../review/concepts.js";
import { importKnowledge } from "../../review/sharing/import.js";
import { undo } from "../../review/undo.js";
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
    const senses = [...lexicon.all()].filter((sense) =>
      differs(sense.json, applyFields(lexicon.ontology, sense, fieldsOf(sense)).json),
    );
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

  const faults = (start) => listFaults(db).filter(({ message }) => message.startsWith(start));

  test("LIVE's missing role mends all its senses, and ATTEND cannot leave the events", () => {
    const [live, attend] = ["LIVE", "ATTEND"].map((name) => lexicon.ontology.find(name));
    expect(faults("LIVE has no role EXPERIENCER")).toHaveLength(9);
    setConcept(lexicon, "ada", { ...live, local: [...live.local, row("experiencer", "ANIMAL")] });
    expect(faults("LIVE has no role EXPERIENCER")).toEqual([]);
    expect(() => setConcept(lexicon, "ada", { ...attend, isa: ["@OBJECT"] })).toThrow(/ABSENT-V1/);
  });

  test("every verb's constraints and event can be replaced, and nothing of the old ones stays", () => {
    const wrong = [...lexicon.all()].filter((sense) => {
      const { subjectConstraint, concept } = fieldsOf(sense);
      if (subjectConstraint === undefined) return false;
      const fields = {
        subjectConstraint: "OWL",
        ...(!/^(ASPECT|MODALITY|SET|$)/.test(concept) && { concept: "HOOT" }),
      };
      const edited = fieldsOf(applyFields(lexicon.ontology, sense, fields));
      return Object.entries(fields).some(([field, value]) => edited[field] !== value);
    });
    expect(wrong.map(({ id }) => id)).toEqual([]);
  });

  test.each(["HIRE", "MONEY", "KILL"])("renaming %s changes no fault, and its undo leaves all as it was", (name) => {
    const state = () => sensesMentioning(lexicon, name).map((id) => JSON.stringify(lexicon.get(id).json));
    const [before, count] = [state(), listFaults(db).length];
    const { decision } = changeConcept(lexicon, "ada", () => planRename(lexicon, name, "ZED"));
    expect([state(), listFaults(db).length]).toEqual([[], count]);
    undo(lexicon, "ada", decision);
    expect(state()).toEqual(before);
  });

  test("unblocking HUMAN on HIRE gives EMPLOY-V3 people to employ", () => {
    const employed = () => prepareSeed(lexicon, lexicon.get("EMPLOY-V3")).template.slots[1];
    const hire = lexicon.ontology.find("HIRE");
    expect(employed().allowed).not.toContain("HUMAN");
    const fields = withUnblocked(hire, blockKey(row(employed().role.toLowerCase(), "HUMAN")));
    setConcept(lexicon, "ada", applyConceptFields(lexicon.ontology, hire, fields));
    expect(employed().allowed).toContain("HUMAN");
  });
});

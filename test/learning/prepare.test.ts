import { expect, test } from "vitest";
import { withArticle } from "../../english/phrases.js";
import { readLeia } from "../../formats/leia-read.js";
import { forbiddenFor } from "../../learning/seeds/constraints.js";
import { prepareSeed } from "../../learning/seeds/prepare.js";
import { checkSense } from "../../lexicon/checks.js";
import { constraintsOn } from "../../lexicon/constraints.js";
import { seedIds } from "../../lexicon/store/seeds.js";
import { setConcept } from "../../review/concepts.js";
import { changeSeed, editSense } from "../../review/edit.js";
import { undo } from "../../review/undo.js";
import { knowledgeFolder, role, verb } from "../support/knowledge.js";
import { emptyWorkspace, starterWorkspace } from "../support/workspace.js";

const workspace = emptyWorkspace();
const modality = { MODALITY: { SCOPE: role(2), "ATTRIBUTED-TO": role(1) } };
workspace.import(
  readLeia(
    knowledgeFolder([
      verb("EMPLOY-V1"),
      verb("SERVE-V1", { "SEM-STRUC": { HIRE: { AGENT: role(2), THEME: role(1, { SEM: ["NOT", "BOSS"] }) } } }),
      verb("ABHOR-V1", { EX: "she abhors noise [loud music]; he hates it", "SEM-STRUC": modality }),
      verb("LOATHE-V1", { DEF: "", EX: "", "SEM-STRUC": modality }),
    ]),
  ),
);
const seed = (id) => prepareSeed(workspace.lexicon, workspace.lexicon.get(id));

test("constraints are inherited from every parent, less the blocked ones, each with its origin", () => {
  const [subject, object] = seed("EMPLOY-V1").template.slots;
  expect([subject.allowed, object.allowed]).toEqual([["BOSS"], ["HUMAN"]]);
  expect(object.constraints).toMatchObject([
    { concept: "HUMAN", origin: "DEAL" },
    { concept: "OBJECT", origin: "EVENT", blockedBy: "WORK" },
  ]);
  expect(workspace.lexicon.ontology.rows("HIRE", "instrument")).toMatchObject([{ blockedBy: "DEAL" }]);
});

test("sentences keep the sense's own example and use no junk nouns", () => {
  expect(seed("EMPLOY-V1").sentences).toEqual(["The mill employs weavers.", "A manager employed a woman."]);
});

test("fillers follow the variable, not the role's name, and obey NOT", () => {
  expect(seed("SERVE-V1").generated).toEqual(["A woman served a manager."]);
});

test("without a template, the example is used and the reason says so", () => {
  expect(seed("ABHOR-V1")).toMatchObject({
    ready: true,
    sentences: expect.arrayContaining(["She abhors noise.", "A woman abhorred noise."]),
    reason: expect.stringMatching(/No template.*MODALITY.*example/),
  });
});

test("a seed with nothing to show says why, until the engineer gives it a sentence", () => {
  expect(seed("LOATHE-V1")).toMatchObject({
    ready: false,
    sentences: [],
    reason: expect.stringMatching(/no definition or example/),
  });
  changeSeed(workspace.lexicon, "ada", "LOATHE-V1", { sentences: ["I loathe queues."] });
  expect(seed("LOATHE-V1")).toMatchObject({ ready: true, sentences: ["I loathe queues."] });
  expect(seedIds(workspace.db, { ready: "no" })).toEqual([]);
});

test.each(["a union", "an engineer", "the water", "the furniture", "the scissors", "someone"])("%s", (phrase) => {
  expect(withArticle(phrase.split(" ").at(-1))).toBe(phrase);
});

test("the starter lexicon has 120 sound transitive seeds, each with real fillers", () => {
  const { db, lexicon } = starterWorkspace();
  expect(seedIds(db, { kind: "transitive", ready: "yes" }).length).toBeGreaterThanOrEqual(120);
  let withGenerated = 0;
  for (const sense of seedIds(db, {}).map((id) => lexicon.get(id))) {
    const { generated, sentences } = prepareSeed(lexicon, sense);
    expect(checkSense(lexicon.ontology, sense)).toEqual([]);
    expect(generated.join(" "), sense.id).not.toMatch(/some(one|thing)/i);
    withGenerated += Number(generated.length > 0);
    expect(sentences[0]).toBe(sense.json.EX);
  }
  expect(withGenerated).toBeGreaterThanOrEqual(145);
});

test("what a seed forbids follows an edit of the seed and a change to the ontology", () => {
  const { lexicon } = starterWorkspace();
  const forbidden = () => forbiddenFor(lexicon, "HIRE-V1", [{ object: "sofa" }]).flat();
  editSense(lexicon, "ada", "HIRE-V1", { objectConstraint: "OBJECT" });
  expect(forbidden()).toEqual([]);
  const hire = lexicon.ontology.find("HIRE");
  const { role } = constraintsOn(lexicon.ontology, lexicon.get("HIRE-V1"), 2);
  const row = { slot: role.toLowerCase(), facet: "not", filler: `@${lexicon.get("SOFA-N1").meaning.concept}` };
  setConcept(lexicon, "ada", { ...hire, local: [...(hire.local ?? []), row] });
  expect(forbidden()).toEqual(["object"]);
  undo(lexicon, "ada");
  expect(forbidden()).toEqual([]);
  editSense(lexicon, "ada", "HIRE-V1", { objectConstraint: "HUMAN" });
  expect(forbidden()).toEqual(["object"]);
});

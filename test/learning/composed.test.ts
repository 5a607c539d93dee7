import { describe, expect, test } from "vitest";
import { NO_EXPERIENCE } from "../../experience/types.js";
import { readLeia } from "../../formats/leia-read.js";
import { invert } from "../../learning/invert.js";
import { senseForConcept, senseLike, senseUnder } from "../../learning/inverted/chosen.js";
import { inquiryOf } from "../../learning/unknown.js";
import { withConcept } from "../../lexicon/change-concept.js";
import { cloneSense } from "../../lexicon/clone.js";
import { applyFields } from "../../lexicon/editing/apply.js";
import { parseSense } from "../../lexicon/sense.js";
import { slotsOf, withSlot } from "../../lexicon/slots.js";
import { searchConcepts } from "../../lexicon/store/concept-search.js";
import { withSlots } from "../../runs/domain/open-slots.js";
import { libraryOf } from "../../runs/library.js";
import { knowledgeFolder, noun, role, verb } from "../support/knowledge.js";
import { emptyWorkspace } from "../support/workspace.js";

const sense = (id, meaning, syntax?) => {
  const [WORD, CAT] = id.replace(/\d+$/, "").split("-");
  const own = CAT === "N" ? noun(0) : { MODS: { ROOT: "$VAR0", CAT }, ROOT: "$VAR1", CAT: "N" };
  return { CAT, DEF: "", "SYN-STRUC": syntax ?? own, "SEM-STRUC": meaning, SENSE: id, WORD };
};
const related = (concept) => ({ "^$VAR1": { RELATION: concept } });
const PHRASE = { ROOT: "$VAR1", CAT: "PREP", "ROOT-WORD": "OF", OPT: "+", OBJ: noun(2) };
const SENSES = [
  verb("EMPLOY-V1"),
  sense("DENTAL-ADJ1", related("TOOTH")),
  sense("ATOMIC-ADJ1", related("ATOM")),
  sense("QUICK-ADJ1", { "^$VAR1": { RAPIDITY: 0.8 } }),
  sense("CHARGE-N1", { DEAL: { THEME: role(2) }, "^$VAR1": { "NULL-SEM": "+" } }, { ...noun(0), PP: PHRASE }),
  sense("STONE-N1", "THING"),
];
const concept = (name, parent, def = "", local = []) => [
  `concepts/${name}.ont`,
  { name: `@${name}`, isa: [`@${parent}`], def, local, block: [] },
];
const CONCEPTS = Object.fromEntries([
  concept("THING", "OBJECT"),
  ...["TOOTH", "ATOM", "MOLECULE"].map((name) => concept(name, "THING")),
  concept("WHEAT", "THING", "a grain that is ground into flour"),
  concept("TAX", "OBJECT", "a compulsory payment", [{ slot: "owned-by", facet: "sem", filler: "@FIRM" }]),
  concept("MOVE", "EVENT", "", [{ slot: "destination", facet: "sem", filler: "@OBJECT" }]),
  ["properties/OWNED-BY.prop", { name: "$OWNED-BY", type: "relation" }],
  concept("IRRIGATE", "EVENT", "to supply land with water"),
]);

function workspaceWithShapes() {
  const workspace = emptyWorkspace();
  workspace.import(readLeia(knowledgeFolder(SENSES, CONCEPTS)));
  return workspace;
}

describe("an unknown word's best meaning", () => {
  const workspace = workspaceWithShapes();
  const best = async (word, sentence, more = {}, library = {}) => {
    const inquiry = { ...inquiryOf(workspace.lexicon, sentence, word), ...more };
    const tools = { judge: {}, library: { ...libraryOf(workspace), ...library }, experience: NO_EXPERIENCE };
    return (await invert(inquiry, tools)).candidates[0].offer.sense;
  };

  test("is a concept that has its name and no word", async () => {
    const { "SEM-STRUC": meaning, PROVENANCE } = await best("wheat", "They grow wheat.");
    expect([meaning, PROVENANCE.newConcept]).toEqual(["WHEAT", undefined]);
  });

  test("has the shape of the lexicon's words that are formed like it", async () =>
    expect((await best("molecular", "It has a molecular cause."))["SEM-STRUC"]).toEqual(related("MOLECULE")));

  test("is its adjective's, for an adverb", async () =>
    expect(await best("quickly", "She left quickly.")).toMatchObject({
      CAT: "ADV",
      "SEM-STRUC": { "^$VAR1": { RAPIDITY: 0.8 } },
    }));

  test("has the corpus's uses as examples, before one in which it only opens a term", async () => {
    const sentence = "Farmers sold their wheat.";
    const hits = async () => [{ sentence, spans: [[19, 24]], source: "news", whole: true }];
    const { EX } = await best("wheat", "The wheat board met.", { fromCorpus: true }, { hits });
    expect(EX.startsWith(sentence)).toBe(true);
  });
});

describe("a chosen concept", () => {
  const { lexicon } = workspaceWithShapes();

  test.each(["wheat", "ground grains"])("is found by %s", (words) =>
    expect(searchConcepts(lexicon, words, 3)[0].concept).toBe("WHEAT"),
  );

  test.each([
    ["levy", "N", "tax", "TAX"],
    ["fiscal", "ADJ", "tax", related("TAX")],
    ["water", "V", "irrigate", { IRRIGATE: { AGENT: role(1), THEME: role(2) } }],
  ])("gives %s a sense", (word, category, chosen, meaning) =>
    expect(senseForConcept(lexicon, { word, category }, chosen)["SEM-STRUC"]).toEqual(meaning),
  );

  test("can be the parent of a new one", () =>
    expect(senseUnder(lexicon, { word: "spelt", category: "N" }, "wheat").PROVENANCE.newConcept).toMatchObject({
      name: "SPELT",
      parent: "WHEAT",
    }));

  test("takes with it the roles and phrases that it lacks", () => {
    const levy = withConcept(lexicon.ontology, lexicon.get("CHARGE-N1"), "tax");
    expect([levy["SEM-STRUC"], levy["SYN-STRUC"]]).toEqual(["TAX", noun(0)]);
  });

  test("hands out only the roles that were not typed with it", () => {
    const seed = parseSense(verb("ORBIT-V1", { "SEM-STRUC": { DEAL: { AGENT: role(1), PATH: role(2) } } }));
    const fields = { concept: "MOVE", subjectRole: "THEME" };
    const { json } = applyFields(lexicon.ontology, parseSense(cloneSense(seed, "circle X")), fields);
    expect(json["SEM-STRUC"]).toEqual({ MOVE: { THEME: role(1), DESTINATION: role(2) } });
  });

  test("is kept with an adjective's place, by a verb that is like its sense", () => {
    const syntax = { SUBJECT: noun(1), ROOT: "$VAR0", CAT: "V", ADJ: { ROOT: "$VAR2", CAT: "ADJ" } };
    const seem = parseSense(verb("SEEM-V1", { "SYN-STRUC": syntax }));
    expect(senseLike(lexicon, seem, { word: "sound", category: "V" })).toMatchObject({
      WORD: "SOUND",
      "SYN-STRUC": syntax,
    });
  });

  test("gives a verb the roles of the nearest verb, without that one's constraints", () => {
    const workspace = emptyWorkspace();
    const pull = verb("PULL-V1", { "SEM-STRUC": { HIRE: { AGENT: role(1), THEME: role(2, { SEM: "TOOTH" }) } } });
    workspace.import(readLeia(knowledgeFolder([pull], CONCEPTS)));
    expect(senseForConcept(workspace.lexicon, { word: "water", category: "V" }, "irrigate")["SEM-STRUC"]).toEqual({
      IRRIGATE: { AGENT: role(1), THEME: role(2) },
    });
  });

  test("keeps a slot that was typed with it, and is no property", () => {
    const charge = cloneSense(lexicon.get("CHARGE-N1"), "levy");
    expect(withSlots(lexicon.ontology, charge, ["tax", "owned by"])["SEM-STRUC"].TAX).toEqual({ "OWNED-BY": role(2) });
    expect(() => withSlots(lexicon.ontology, charge, ["", "wheat"])).toThrow("no property WHEAT");
  });

  test("can fill any slot of another sense", () => {
    const dental = lexicon.get("DENTAL-ADJ1");
    const slot = { ...slotsOf(dental.meaning.frames).at(-1), value: "TAX" };
    expect(withSlot(dental.json["SEM-STRUC"], slot)).toEqual(related("TAX"));
  });

  test("is refused where it is unknown, or is no event for a verb", () => {
    expect(() => senseForConcept(lexicon, { word: "levy", category: "N" }, "toll")).toThrow(/no concept TOLL/);
    expect(() => senseForConcept(lexicon, { word: "levy", category: "V" }, "tax")).toThrow(/no event/);
  });
});

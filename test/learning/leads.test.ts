import { expect, test } from "vitest";
import { conceptPointers } from "../../learning/inverted/concept-pointers.js";
import { nounFeatures } from "../../learning/inverted/noun-features.js";
import { precedentPointers } from "../../learning/inverted/precedents.js";
import { knownOf } from "../../learning/inverted/rank.js";
import { decide } from "../../review/decisions.js";
import { libraryOf } from "../../runs/library.js";
import { pendingNarrower, starterWorkspace } from "../support/workspace.js";

const library = libraryOf(starterWorkspace());
const senses = async (word, category = "V") => (await knownOf({ word, sentence: word, category }, { library })).senses;

async function conceptsFor(word, tie) {
  const pointers = await conceptPointers(await senses(word, "N"), library);
  const tied = pointers.filter((pointer) => pointer.tie === tie).sort((a, b) => b.strength - a.strength);
  return tied.map(({ seed }) => seed.concept);
}

test("a noun leads to its verb's concept, if that has a noun to clone", async () => {
  expect(await conceptsFor("stealing", "wordnet: its verb's concept")).toContain("STEAL");
  expect(await conceptsFor("repairer", "wordnet: its verb's concept")).not.toContain("REPAIR");
});

test("a noun leads to the concepts that are defined and placed like it", async () => {
  expect(await conceptsFor("settee", "concept: alike")).toContain("SOFA");
});

test("a compound that rearranges a concept's nouns is told from one that contrasts with them", () => {
  const seed = {
    concept: "GLAND",
    word: "mucosa of trachea",
    synonyms: ["airway membrane"],
    parents: [],
    children: [],
  };
  const covered = (word) =>
    nounFeatures({ word, senses: [] }, seed, [])["compound: all its parts in the concept's nouns"];
  expect(["tracheal mucous membrane", "gastric mucous membrane", "mucosa"].map(covered)).toEqual([1, 0, undefined]);
});

test("a verb leads to the concept of the narrower verbs that are like it", async () => {
  const workspace = starterWorkspace();
  const { id } = pendingNarrower(workspace, "CLEAN-V1", "mop", "INSTRUMENT", "MOP");
  decide(workspace.lexicon, "ada", "approve", [{ id }]);
  const conceptsOf = async (word) => {
    const pointers = await precedentPointers({ word, senses: await senses(word) }, libraryOf(workspace));
    return pointers.map(({ seed }) => seed.concept);
  };
  expect(await conceptsOf("swab")).toEqual(["CLEAN"]);
  expect(await conceptsOf("mumble")).toEqual([]);
});

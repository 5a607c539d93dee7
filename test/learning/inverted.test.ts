import { expect, test } from "vitest";
import { NO_EXPERIENCE } from "../../experience/types.js";
import { readLeia } from "../../formats/leia-read.js";
import { invert } from "../../learning/invert.js";
import { outlineOf, readPlace } from "../../learning/inverted/placing.js";
import { scorersFor } from "../../learning/inverted/rank.js";
import { wordingOf } from "../../models/scorer.js";
import { decide } from "../../review/decisions.js";
import { saveFits } from "../../runs/fits.js";
import { libraryOf } from "../../runs/library.js";
import { tasksOf } from "../../runs/report.js";
import { scriptedEndpoint } from "../support/endpoint.js";
import { acceptingFrom } from "../support/fits.js";
import { knowledgeFolder, noun, role, verb } from "../support/knowledge.js";
import { emptyWorkspace, run, starterWorkspace, variablesFor } from "../support/workspace.js";

/** A model that gives a word some synonyms and a place in the ontology, and says yes to the meanings that match `yes`. */
const model =
  (synonyms, yes, place = "none") =>
  (question) => {
    const items = question.match(/^"[^"]+":$/gm);
    if (items) return items.map((item) => `${item} ${yes.test(item) ? "Yes" : "No"}`).join("\n");
    return question.includes("\nConcepts, each") ? place : `to ${synonyms} | = ${synonyms}`;
  };

async function inverted(workspace, word, sentence, settings = {}) {
  const { id } = await run(workspace, [{ word, sentence, category: "V" }], settings);
  return tasksOf(workspace.db, id)[0].outcome.candidates;
}

async function withModel(script) {
  const endpoint = await scriptedEndpoint(script);
  return { endpoint, workspace: starterWorkspace(variablesFor(endpoint)) };
}

test("the meaning that the model confirms is accepted, in three requests", async () => {
  const { workspace, endpoint } = await withModel(model("clean, polish", /^"polish/, "same as POLISH"));
  const [best, ...others] = await inverted(workspace, "zork", "She zorked the table.");
  expect(best).toMatchObject({ seed: "POLISH-V1", status: "accepted", pattern: "zork X" });
  expect(new Set(others.map(({ status }) => status))).toEqual(new Set(["turned-down"]));
  expect(workspace.lexicon.get("ZORK-V1").json.EX).toBe("She zorked the table.");
  expect(endpoint.requests).toHaveLength(3);
});

test("a verb that the model places under an event gets a new concept, with that event's roles", async () => {
  const { workspace, endpoint } = await withModel(model("polish", /^"a kind of polish/, "A kind of **POLISH**."));
  await inverted(workspace, "zork", "She zorked the table.");
  const { PROVENANCE, "SEM-STRUC": meaning } = workspace.lexicon.get("ZORK-V1").json;
  expect(PROVENANCE.newConcept).toEqual({ name: "ZORK", parent: "POLISH", definition: "to polish" });
  expect(meaning).toMatchObject({ ZORK: { AGENT: { VALUE: "^$VAR1" }, THEME: { VALUE: "^$VAR2" } } });
  expect(endpoint.requests[1].messages.at(-1).content).toMatch(/^ +POLISH\b/m);
});

test("a concept that the model was not shown places nothing", async () => {
  const { workspace } = await withModel(model("polish", /./, "same as NO-SUCH-THING"));
  const candidates = await inverted(workspace, "zork", "She zorked the table.");
  expect(candidates[0].seed).toBe("POLISH-V1");
  expect(candidates[0].status).toBe("worth-a-look");
});

test.each([
  ["same as RUB", { concept: "RUB", isKind: false }],
  ['"A kind of cell function."', { concept: "CELL-FUNCTION", isKind: true }],
  ["It is a kind of `CELL-FUNCTION`, since cells do it.", { concept: "CELL-FUNCTION", isKind: true }],
  ["a kind of CELL-FUNCTION because cells do it", { concept: "CELL-FUNCTION", isKind: true }],
  ["same as @CELL (a unit of life)", { concept: "CELL", isKind: false }],
  ["a kind of rub.v.01", { concept: "RUB.V.01", isKind: true }],
  ["None.", null],
  ["a kind of CELL-WALL", undefined],
  ["Yes", undefined],
])("the place %j is read", (text, place) =>
  expect(readPlace({ text }, ["RUB", "RUB.V.01", "CELL", "CELL-FUNCTION"])).toEqual(place),
);

test("an outline has each concept once, under its first parent where that is shown", () => {
  const concept = (name, ...parents) => ({ concept: name, parents, conceptDefinition: name === "B" ? "a\nbee" : "" });
  const concepts = [concept("C", "A", "B"), concept("B", "A"), concept("A", "ALL"), concept("D", "B")];
  expect(outlineOf(concepts)).toBe("A\n B: a bee\n  D\n C");
});

test("nothing is accepted where the model denies every meaning", async () => {
  const { workspace } = await withModel(model("clean, polish", /^$/));
  const candidates = await inverted(workspace, "zork", "She zorked the table.");
  expect(new Set(candidates.map(({ status }) => status))).toEqual(new Set(["turned-down"]));
});

test("answers that cannot be read are no refusal", async () => {
  const { workspace } = await withModel((question) => (/":$/m.test(question) ? "Hmm." : "polish"));
  expect((await inverted(workspace, "zork", "She zorked the table."))[0].status).toBe("unreadable");
});

test("a rejected meaning gives way to the next best", async () => {
  const { workspace } = await withModel(model("polish, clean", /^"(polish|clean)/, "same as POLISH"));
  const [first] = await inverted(workspace, "zork", "She zorked the table.");
  decide(workspace.lexicon, "ada", "reject", [{ id: first.entry }]);
  const again = await inverted(workspace, "zork", "She zorked the table.");
  expect(again[0].status).toMatch(/accepted|worth-a-look/);
  expect(again[0].entry).not.toBe(first.entry);
  expect(again.filter(({ status }) => status === "rejected-before").map(({ seed }) => seed)).toContain(first.seed);
});

test.each([
  ["She zorked a clerk.", "zork X"],
  ["She zorked.", "zork"],
])("%s is learned as %s", async (sentence, pattern) => {
  const endpoint = await scriptedEndpoint(model("employ", /./, "same as HIRE"));
  const workspace = emptyWorkspace(variablesFor(endpoint));
  const intransitive = {
    "SYN-STRUC": { SUBJECT: noun(1), ROOT: "$VAR0", CAT: "V" },
    "SEM-STRUC": { HIRE: { AGENT: role(1) } },
  };
  workspace.import(readLeia(knowledgeFolder([verb("EMPLOY-V1"), verb("EMPLOY-V2", intransitive)])));
  expect((await inverted(workspace, "zork", sentence))[0]).toMatchObject({ pattern, status: "accepted" });
});

test("without a model, the phrasebook's verbs lead from an expression to its meaning", async () => {
  const [best] = await inverted(
    await acceptingFrom(starterWorkspace(), 0.5),
    "put up with",
    "She put up with the noise.",
    { model: "none" },
  );
  expect(best).toMatchObject({ seed: "TOLERATE-V1", status: "not-validated" });
  expect(best.sources).toContain("phrasebook");
});

test("a model that is fitted for paraphrases only is asked for no verdicts", async () => {
  const { workspace } = await withModel();
  const asked = [];
  const ask = async (request) => asked.push(request.prompt) && { text: "polish", finish: "done" };
  const { paraphrased } = scorersFor("verb");
  const weights = { "model: paraphrase": 6, bias: -3 };
  const tools = {
    ask,
    judge: { identity: async () => "1f", embedded: true },
    library: libraryOf(workspace),
    experience: NO_EXPERIENCE,
  };
  await acceptingFrom(workspace, 0.5);
  await saveFits(workspace.fits, [{ scorer: paraphrased.name, basis: "1f", wording: wordingOf(paraphrased), weights }]);
  const inquiry = { word: "zork", sentence: "She zorked the table.", category: "V" };
  const { candidates } = await invert(inquiry, tools);
  expect(candidates[0]).toMatchObject({ seed: "POLISH-V1", status: "accepted", clone: { EX: inquiry.sentence } });
  expect(asked).toEqual(["paraphrase"]);
});

import { expect, test } from "vitest";
import { NO_EXPERIENCE } from "../../experience/types.js";
import { readLeia } from "../../formats/leia-read.js";
import { invert } from "../../learning/invert.js";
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

/** A model with some paraphrases, which says yes to the meanings that match `yes`. */
const model = (paraphrases, yes) => (question) =>
  question
    .match(/^"[^"]+":$/gm)
    ?.map((item) => `${item} ${yes.test(item) ? "Yes" : "No"}`)
    .join("\n") ?? paraphrases;

async function inverted(workspace, word, sentence, settings = {}) {
  const { id } = await run(workspace, [{ word, sentence, category: "V" }], settings);
  return tasksOf(workspace.db, id)[0].outcome.candidates;
}

async function withModel(script) {
  const endpoint = await scriptedEndpoint(script);
  return { endpoint, workspace: starterWorkspace(variablesFor(endpoint)) };
}

test("the meaning that the model confirms is accepted, in two requests", async () => {
  const { workspace, endpoint } = await withModel(model("clean, polish", /^"polish/));
  const [best, ...others] = await inverted(workspace, "zork", "She zorked the table.");
  expect(best).toMatchObject({ seed: "POLISH-V1", status: "accepted", pattern: "zork X" });
  expect(new Set(others.map(({ status }) => status))).toEqual(new Set(["turned-down"]));
  expect(workspace.lexicon.get("ZORK-V1").json.EX).toBe("She zorked the table.");
  expect(endpoint.requests).toHaveLength(2);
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
  const { workspace } = await withModel(model("polish, clean", /^"(polish|clean)/));
  const [first] = await inverted(workspace, "zork", "She zorked the table.");
  decide(workspace.lexicon, "ada", "reject", [{ id: first.entry }]);
  const again = await inverted(workspace, "zork", "She zorked the table.");
  expect(again[0].status).toBe("accepted");
  expect(again[0].seed).not.toBe(first.seed);
  expect(again.find(({ seed }) => seed === first.seed).status).toBe("rejected-before");
});

test.each([
  ["She zorked a clerk.", "zork X"],
  ["She zorked.", "zork"],
])("%s is learned as %s", async (sentence, pattern) => {
  const endpoint = await scriptedEndpoint(model("employ", /./));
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
    judge: { identity: async () => "1f" },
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

import { expect, test } from "vitest";
import { readLeia } from "../../formats/leia-read.js";
import { inquiryOf } from "../../learning/unknown.js";
import { addedExamples } from "../../lexicon/seed-changes.js";
import { decide } from "../../review/decisions.js";
import { evidenceOf } from "../../review/evidence.js";
import { exchangesOf } from "../../runs/exchanges.js";
import { findGaps } from "../../runs/gaps.js";
import { completion, scriptedEndpoint, sensible } from "../support/endpoint.js";
import { knowledgeFolder, verb } from "../support/knowledge.js";
import { addText, emptyWorkspace, run, starterWorkspace, variablesFor } from "../support/workspace.js";

async function setUp(script = sensible) {
  const endpoint = await scriptedEndpoint(script);
  return { endpoint, workspace: starterWorkspace(variablesFor(endpoint)) };
}

test.each(["stepwise", "paper"])(
  "Path 1, %s: accepted candidates become marked senses with their sentences",
  async (strategy) => {
    const { workspace, endpoint } = await setUp();
    const { id, candidates } = await run(workspace, ["EMPLOY-V3"], { strategy, steps: { validate: "judge" } });
    expect(candidates["blow up"]).toMatchObject({ status: "turned-down", sense: null });
    expect(workspace.lexicon.get(candidates["take on"].sense)).toMatchObject({
      EX: "They will take on a clerk.",
      LEARNED: true,
      PROVENANCE: { seed: "EMPLOY-V3", run: id, model: "judge", path: "llm" },
    });
    expect(addedExamples(workspace.db, "EMPLOY-V3")[0].sentence).toMatch(/ employed /);
    expect(exchangesOf(workspace.db, id, "EMPLOY-V3")).toHaveLength(endpoint.requests.length);
    expect(new Set(endpoint.requests.map(({ model }) => model))).toEqual(new Set(["scripted", "judge"]));
  },
);

test("the paper's validation carries every step before it", async () => {
  const { workspace, endpoint } = await setUp();
  await run(workspace, ["EMPLOY-V3"], { strategy: "paper" });
  const { messages } = endpoint.requests.at(-1);
  expect(messages.map(({ role }) => role)).toEqual(["system", "user", "assistant", "user", "assistant", "user"]);
  expect(messages[2].content).toBe("take on, bring in, blow up");
});

test("Path 2 uses corpus sentences, and what the corpus lacks is unattested", async () => {
  const { workspace } = await setUp();
  await addText(workspace, "She took the new clerk on.\nWe took on a cook.");
  const { candidates, report } = await run(workspace, ["EMPLOY-V3"], { path: "corpus" });
  expect(candidates["take on"]).toMatchObject({
    accepted: true,
    verdicts: [{ same: true, source: expect.stringMatching(/^text.txt:/) }],
    separation: { joined: 1, separated: 1, verdict: "optional" },
  });
  expect(candidates["bring in"].status).toBe("unattested");
  expect(report.accepted).toBe(1);
});

test.each([
  ["empty", ""],
  ["refused", { body: completion(null, { message: { content: null, refusal: "No." } }) }],
  ["refused in words", "I'm sorry, but I can't help with that."],
  ["cut off", { body: completion("Well, that dep", { finish_reason: "length" }) }],
])("a verdict that is %s is retried, then unreadable, and never a rejection", async (_, reply) => {
  const isVerdict = (question) => question.includes('does "take on"');
  const { workspace, endpoint } = await setUp((question) => (isVerdict(question) ? reply : sensible(question)));
  const { candidates } = await run(workspace, ["EMPLOY-V3"]);
  expect(candidates["take on"].status).toBe("unreadable");
  expect(endpoint.requests.filter(({ messages }) => isVerdict(messages.at(-1).content))).toHaveLength(3);
});

test("a failed seed is asked about afresh when it is run again", async () => {
  const { workspace, endpoint } = await setUp(() => "???");
  expect((await run(workspace, ["EMPLOY-V3"])).error).toMatch(/could not be read/);
  endpoint.script = sensible;
  expect((await run(workspace, ["EMPLOY-V3"])).candidates["take on"].accepted).toBe(true);
});

test("seeds with one meaning share an entry, and a rejected pair is not proposed again", async () => {
  const { workspace } = await setUp();
  const first = await run(workspace, ["EMPLOY-V3"]);
  decide(workspace.lexicon, "ada", "reject", [{ id: first.candidates["bring in"].entry }]);
  const { candidates } = await run(workspace, ["HIRE-V1"]);
  expect(candidates["bring in"].status).toBe("rejected-before");
  expect(candidates["take on"]).toMatchObject({ status: "duplicate", sense: first.candidates["take on"].sense });
  expect(evidenceOf(workspace.db, candidates["take on"].entry).map(({ seed }) => seed)).toEqual([
    "HIRE-V1",
    "EMPLOY-V3",
  ]);
});

test("known senses, repeats of the seed verb and objectless idioms are sorted out before validation", async () => {
  const { workspace } = await setUp((question) =>
    /^List /m.test(question) ? "went after, pursue with, make a run" : sensible(question),
  );
  const { candidates } = await run(workspace, ["PURSUE-V1"]);
  expect(candidates["go after"]).toMatchObject({ status: "duplicate", sense: "GO-V11" });
  expect(candidates["pursue with"].reason).toMatch(/ordinary preposition/);
  expect(candidates["make a run at"]).toMatchObject({ accepted: true, pattern: "make a run at X" });
});

test("invented and padded expressions are turned down, and an intransitive one needs a sentence without an object", async () => {
  const { workspace } = await setUp((question) =>
    /^List /m.test(question)
      ? "put off, put off for a week, delay into, hold out, cause to wait"
      : question === '"delay into"'
        ? "No"
        : sensible(question),
  );
  const { candidates } = await run(workspace, ["POSTPONE-V1"]);
  expect(candidates["delay into"].reason).toMatch(/established expression/);
  expect(candidates["put off for a week"].status).toBe("turned-down");
  expect(candidates["cause to wait"].reason).toMatch(/paraphrase/);
  expect((await run(workspace, ["WAIT-V1"])).candidates["hold out"].reason).toMatch(/no usable sentence/);
});

test.each([
  ["take on", "They took on.", false],
  ["take on", "They took on in the spring, and left.", false],
  ["sign with", "They signed a clerk with a pen.", false],
  ["take on", "They took her on.", true],
  ["take on", "The clerk was quickly taken on.", true],
  ["take on", 'They took on "the best".', true],
])("%s X is learned from %j: %s", async (expression, sentence, accepted) => {
  const { workspace } = await setUp((question) =>
    /^List /m.test(question) ? expression : /Expression:|^Another/.test(question) ? `|| ${sentence}` : "Yes",
  );
  const { candidates } = await run(workspace, ["EMPLOY-V3"]);
  expect(candidates[expression]).toMatchObject(
    accepted ? { status: "accepted" } : { status: "turned-down", reason: expect.stringMatching(/no usable sentence/) },
  );
});

test("single-word synonyms and intransitive seeds go the same way", async () => {
  const { workspace } = await setUp((question) =>
    question.includes('"retreat"') && /^List /m.test(question) ? "back off" : sensible(question),
  );
  expect((await run(workspace, ["EMPLOY-V3"], { find: "synonyms" })).candidates.enlist).toMatchObject({
    pattern: "enlist X",
    sense: "ENLIST-V1",
  });
  expect((await run(workspace, ["RETREAT-V1"])).candidates["back off"]).toMatchObject({
    pattern: "back off",
    accepted: true,
  });
});

test("without a model, WordNet's candidates reach review as not validated", async () => {
  const { candidates } = await run(starterWorkspace(), ["POSTPONE-V1"], { model: "none" });
  expect(candidates["put off"]).toMatchObject({
    status: "not-validated",
    score: null,
    sources: ["wordnet"],
    sense: expect.stringMatching(/^PUT-V/),
  });
});

test("an unknown verb is found in the corpus, and learns its paraphrase's sense", async () => {
  const { workspace } = await setUp((question) =>
    question.includes("In this sentence") && !question.includes('"polish"') ? "No" : sensible(question),
  );
  await addText(workspace, "She buffed the table.\nHe polished the car.");
  const { gaps } = await findGaps(workspace, 10);
  expect(gaps.map(({ expression }) => expression)).toEqual(["buff"]);
  await run(workspace, [inquiryOf(workspace.lexicon, gaps[0].example)]);
  expect(workspace.lexicon.get("BUFF-V1")).toMatchObject({
    EX: "She buffed the table.",
    "SEM-STRUC": { POLISH: {} },
    PROVENANCE: { seed: "POLISH-V1", path: "inverted" },
  });
});

test("an unknown verb is also learned from a sense whose definition uses it", async () => {
  const workspace = emptyWorkspace();
  const senses = [
    verb("EMPLOY-V1", { DEF: "to pay or zork a worker" }),
    verb("SERVE-V1", { DEF: "to act like a zork" }),
  ];
  workspace.import(readLeia(knowledgeFolder(senses)));
  expect(workspace.lexicon.definedBy("zork").map(({ SENSE }) => SENSE)).toEqual(["EMPLOY-V1"]);
  const { candidates } = await run(workspace, [{ word: "zork", sentence: "She zorked a clerk." }], { model: "none" });
  expect(candidates.zork).toMatchObject({ seed: "EMPLOY-V1", sources: ["definition"], status: "not-validated" });
});

import { expect, test } from "vitest";
import { NO_EXPERIENCE } from "../../experience/types.js";
import { readLeia } from "../../formats/leia-read.js";
import { learn } from "../../learning/learn.js";
import { inquiryOf } from "../../learning/unknown.js";
import { decide } from "../../review/decisions.js";
import { getEntry } from "../../review/entries.js";
import { evidenceOf } from "../../review/evidence.js";
import { countByStatus } from "../../review/queue.js";
import { suggestedExamples } from "../../review/suggested-examples.js";
import { exchangesOf } from "../../runs/exchanges.js";
import { findGaps } from "../../runs/gaps.js";
import { readySeed } from "../../runs/job.js";
import { libraryOf } from "../../runs/library.js";
import { completion, scriptedEndpoint, sensible } from "../support/endpoint.js";
import { knowledgeFolder, noun, verb } from "../support/knowledge.js";
import { addText, emptyWorkspace, run, starterWorkspace, variablesFor } from "../support/workspace.js";

async function setUp(script = sensible) {
  const endpoint = await scriptedEndpoint(script);
  return { endpoint, workspace: starterWorkspace(variablesFor(endpoint)) };
}

test.each([
  ["stepwise", "The factory took on fifty new workers."],
  ["paper", "They will take on a clerk."],
])("Path 1, %s: accepted candidates become marked senses with their sentences", async (strategy, example) => {
  const { workspace, endpoint } = await setUp();
  const { id, candidates } = await run(workspace, ["EMPLOY-V3"], { strategy, steps: { validate: "judge" } });
  expect(candidates["blow up"]).toMatchObject({ status: "turned-down", sense: null });
  expect(workspace.lexicon.get(candidates["take on"].sense).json).toMatchObject({
    EX: example,
    LEARNED: true,
    PROVENANCE: { seed: "EMPLOY-V3", run: id, model: "judge", path: "llm" },
  });
  const seed = workspace.lexicon.get("EMPLOY-V3");
  expect(suggestedExamples(workspace.db, seed)[0]).toMatch(/ employed /);
  expect(seed.json.EX).toBe("The bakery employed two apprentices.");
  expect(exchangesOf(workspace.db, id, "EMPLOY-V3")).toHaveLength(endpoint.requests.length);
  expect(new Set(endpoint.requests.map(({ model }) => model))).toEqual(new Set(["scripted", "judge"]));
});

test("the paper's validation carries every step before it", async () => {
  const { workspace, endpoint } = await setUp();
  await run(workspace, ["EMPLOY-V3"], { strategy: "paper" });
  const { messages } = endpoint.requests.at(-1);
  expect(messages.slice(-5).map(({ content }) => content)).toEqual([
    expect.stringMatching(/"employ X".*List expressions/s),
    "take on, bring in, blow up",
    expect.stringMatching(/^Write a sentence with/),
    expect.stringMatching(/^\|\| They will/),
    expect.stringMatching(/^"They will.*In this sentence/s),
  ]);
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
  expect(Object.values(candidates).filter(({ status }) => status === "unattested").length).toBeGreaterThan(0);
  expect(report.accepted).toBe(1);
});

test.each([
  ["empty", "", 5],
  ["refused", { body: completion(null, { message: { content: null, refusal: "No." } }) }, 3],
  ["refused in words", "I'm sorry, but I can't help with that.", 3],
  ["cut off", { body: completion("Well, that dep", { finish_reason: "length" }) }, 3],
])("a verdict that is %s is retried, then unreadable, and never a rejection", async (_, reply, tries) => {
  const isVerdict = (question) => question.includes('does "take on"');
  const { workspace, endpoint } = await setUp((question) => (isVerdict(question) ? reply : sensible(question)));
  const { candidates } = await run(workspace, ["EMPLOY-V3"]);
  expect(candidates["take on"].status).toBe("unreadable");
  expect(endpoint.requests.filter(({ messages }) => isVerdict(messages.at(-1).content))).toHaveLength(tries);
});

test.each([
  [1, "accepted", [null, true]],
  [2, "unreadable", [null, null]],
])("Path 2 reads on after an unreadable verdict: with %d of two it is %s", async (unreadable, status, verdicts) => {
  const asked = new Set();
  const { workspace } = await setUp((question) => {
    if (!question.includes('does "take on"')) return sensible(question);
    return [...asked.add(question)].indexOf(question) < unreadable ? "???" : "Yes";
  });
  await addText(workspace, "She took the new clerk on.\nWe took on a cook.");
  const { candidates } = await run(workspace, ["EMPLOY-V3"], { path: "corpus" });
  expect(candidates["take on"]).toMatchObject({ status, verdicts: verdicts.map((same) => ({ same })) });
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

const proposing = (list) => (question) => (/^List /m.test(question) ? list : sensible(question));

test("a known sense is a duplicate, and an idiom without a place for the object is turned down", async () => {
  const { workspace } = await setUp(proposing("went after, make a lunge"));
  const { candidates } = await run(workspace, ["PURSUE-V1"]);
  expect(candidates["go after"]).toMatchObject({ status: "duplicate", sense: "GO-V11" });
  expect(candidates["make a lunge"]).toMatchObject({
    status: "turned-down",
    reason: expect.stringMatching(/no place/),
  });
});

test("what no dictionary lists ranks below what one does, and the reason says what is odd about it", async () => {
  const odd = /for a week|postpone with|cause/;
  const { workspace } = await setUp((question) =>
    /^"[^"]+":$/m.test(question)
      ? sensible(question)
          .split("\n")
          .map((line) => (odd.test(line) ? line.replace("Yes", "No") : line))
          .join("\n")
      : proposing("put off, put off for a week, postpone with, cause to wait")(question),
  );
  const { candidates } = await run(workspace, ["POSTPONE-V1"]);
  expect(candidates["put off"]).toMatchObject({
    accepted: true,
    sources: expect.arrayContaining(["model", "phrasebook", "wordnet"]),
  });
  expect(candidates["put off for a week"].reason).toMatch(/free modifier/);
  expect(candidates["postpone with"].reason).toMatch(/ordinary preposition/);
  expect(candidates["cause to wait"].reason).toMatch(/paraphrase/);
});

test("the phrasebook puts X in its place, and marks the register", async () => {
  const { workspace } = await setUp(proposing("give the sack, make redundant"));
  const { candidates } = await run(workspace, ["FIRE-V1"]);
  expect(candidates["make redundant"].pattern).toBe("make X redundant");
  expect(getEntry(workspace.db, candidates["give the sack"].entry).body.PROVENANCE).toMatchObject({
    pattern: "give X the sack",
    registers: expect.arrayContaining(["informal"]),
  });
});

test("a seed for which the model likes nothing yields nothing", async () => {
  const { workspace } = await setUp((question) => sensible(question).replaceAll("Yes", "No"));
  expect((await run(workspace, ["EMPLOY-V3"])).report.accepted).toBe(0);
  expect(countByStatus(workspace.db).pending).toBe(0);
});

test("an endpoint judges a seed's candidates in one request, and is asked again about any that it passes over", async () => {
  const isJudging = ({ messages }) => /^"[^"]+":$/m.test(messages.at(-1).content);
  const { workspace, endpoint } = await setUp((question) =>
    question.match(/^"[^"]+":$/gm)?.length > 1
      ? sensible(question).replace('"take on X": Yes', "")
      : sensible(question),
  );
  const { candidates } = await run(workspace, ["EMPLOY-V3"]);
  const [together, alone, ...more] = endpoint.requests.filter(isJudging).map(({ messages }) => messages.at(-1).content);
  expect(together).toMatch(/"employ X" \(.*"take on X":/s);
  expect([alone.match(/^"[^"]+":$/gm), more]).toEqual([['"take on X":'], []]);
  expect(candidates["take on"].accepted).toBe(true);
});

test.each([
  ["They waved on.", false],
  ["They waved on in the spring, and left.", false],
  ["They waved her on.", true],
  ["They waved her on to do Y.", false],
  ["The clerk was quickly waved on.", true],
  ['They waved on "the best".', true],
])(
  "wave on X, which has no example in a dictionary, is accepted with the sentence %j: %s",
  async (sentence, accepted) => {
    const { workspace } = await setUp((question) =>
      /^(Write a sentence|Another)/m.test(question) ? `|| ${sentence}` : sensible(question),
    );
    const { candidates } = await run(workspace, [{ seed: "EMPLOY-V3", expression: "wave on X" }]);
    const doubtful = {
      status: "worth-a-look",
      accepted: false,
      sense: null,
      reason: expect.stringMatching(/no usable sentence/),
    };
    expect(candidates["wave on"]).toMatchObject(accepted ? { status: "accepted" } : doubtful);
  },
);

test("an expression that the engineer names needs no dictionary, but the model's yes", async () => {
  const { workspace } = await setUp();
  const statusOf = async (expression) =>
    (await run(workspace, [{ seed: "EMPLOY-V3", expression }])).candidates[expression].status;
  expect([await statusOf("zap in"), await statusOf("blow up")]).toEqual(["accepted", "turned-down"]);
});

test("corpus hits in other senses leave a candidate unattested, not turned down", async () => {
  const { workspace } = await setUp((question) => (question.includes("the champion") ? "No" : sensible(question)));
  await addText(workspace, "The boxer took on the champion.");
  const { candidates } = await run(workspace, ["EMPLOY-V3"], { path: "corpus" });
  expect(candidates["take on"]).toMatchObject({ status: "unattested", verdicts: [{ same: false }] });
});

test("a seed with a clause gets expressions with a clause", async () => {
  const { workspace } = await setUp(proposing("make up one's mind"));
  const syntax = { SUBJECT: noun(1), ROOT: "$VAR0", CAT: "V", XCOMP: { ROOT: "$VAR2", CAT: "V" } };
  workspace.import(
    readLeia(knowledgeFolder([verb("DECIDE-V1", { DEF: "to reach a decision to act", EX: "", "SYN-STRUC": syntax })])),
  );
  const { candidates } = await run(workspace, ["DECIDE-V1"]);
  expect(candidates["make up one's mind"]).toMatchObject({ accepted: true, pattern: "make up one's mind to do X" });
});

test("single-word synonyms and intransitive seeds go the same way", async () => {
  const { workspace } = await setUp((question) =>
    question.includes('"retreat') && /^List /m.test(question) ? "back off" : sensible(question),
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

test("without a model, the dictionaries' best candidates reach review as not validated", async () => {
  const { candidates } = await run(starterWorkspace(), ["POSTPONE-V1"], { model: "none" });
  expect(candidates["put off"]).toMatchObject({
    status: "not-validated",
    sources: ["phrasebook", "thesaurus", "wordnet"],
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
  expect(workspace.lexicon.get("BUFF-V1").json).toMatchObject({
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
  expect(workspace.lexicon.definedBy("zork").map(({ id }) => id)).toEqual(["EMPLOY-V1"]);
  const { candidates } = await run(workspace, [{ word: "zork", sentence: "She zorked a clerk.", category: "V" }], {
    model: "none",
  });
  expect(candidates.zork).toMatchObject({ seed: "EMPLOY-V1", sources: ["definition"], status: "worth-a-look" });
});

test("an entry that no sentence was judged for has the dictionary's example", async () => {
  const workspace = starterWorkspace();
  const { candidates } = await run(workspace, ["EMPLOY-V3"], { model: "none" });
  expect(candidates["take on"].status).toBe("not-validated");
  expect(workspace.lexicon.get(candidates["take on"].sense).json.EX).toBe("The factory took on fifty new workers.");
});

test.each([
  ["postpone", true, false],
  ["postpone", false, true],
  ["zork", true, true],
])("%s with a model that is embedded (%s): it is asked to propose (%s)", async (word, embedded, isAsked) => {
  const workspace = starterWorkspace();
  const steps = [];
  const ask = async ({ step, items }) => {
    steps.push(step);
    return { text: items?.map((item) => `"${item}": No`).join("\n") ?? "go over", finish: "done" };
  };
  const judge = { name: "scripted", embedded, identity: async () => "scripted" };
  const tools = { ask, judge, library: libraryOf(workspace), experience: NO_EXPERIENCE };
  const known = readySeed(workspace.lexicon, "POSTPONE-V1");
  const unlisted = { word, pattern: `${word} X`, concept: "ZORK", definition: "", example: "", synonyms: [] };
  await learn(
    word === known.word ? known : { ...known, ...unlisted },
    { path: "corpus", strategy: "stepwise", find: "expressions" },
    tools,
  );
  expect(steps.includes("propose")).toBe(isAsked);
});

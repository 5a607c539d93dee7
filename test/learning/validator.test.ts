import { describe, expect, test } from "vitest";
import { NO_EXPERIENCE } from "../../experience/types.js";
import { readLeia } from "../../formats/leia-read.js";
import { learn } from "../../learning/learn.js";
import { cardOf } from "../../learning/seeds/card.js";
import { BORROWED, showing } from "../../learning/sentences/showing.js";
import { judgeFor } from "../../learning/validators/judge.js";
import { VALIDATED } from "../../learning/validators/last-score.js";
import { SENTENCE, sentenceFeatures, validate } from "../../learning/validators/sentence.js";
import { wordingOf } from "../../models/scorer.js";
import { fitsOf } from "../../runs/fits.js";
import { readySeed } from "../../runs/job.js";
import { libraryOf } from "../../runs/library.js";
import { knowledgeFolder, noun, verb } from "../support/knowledge.js";
import { starterWorkspace } from "../support/workspace.js";

const fitOf = (scorer, weights) => ({ scorer: scorer.name, basis: "scripted", wording: wordingOf(scorer), weights });
const WEIGHTS = { "in the sentence": 0.1, "over the listed examples": 0.5 };

/** An embedded model with fitted weights, whose odds depend on the sentence that it is asked about. */
async function setUp(oddsFor, fit = fitOf(SENTENCE, WEIGHTS)) {
  const workspace = starterWorkspace();
  const fits = [fit, ...(await fitsOf(workspace.fits))];
  const requests = [];
  const ask = async (request) => {
    requests.push(request);
    const odds = oddsFor(request.messages.at(-1).content);
    return { text: "go over", finish: "done", odds, itemOdds: request.items?.map(() => odds) };
  };
  const judge = { name: "scripted", embedded: true, identity: async () => "scripted" };
  const library = { ...libraryOf(workspace), fits: async () => fits };
  const seed = { ...readySeed(workspace.lexicon, "EMPLOY-V3"), definition: "give someone a job" };
  const question = { seed, pattern: "take on X", gloss: "hire, employ: give someone a job" };
  return { workspace, requests, question, tools: { ask, judge, library, experience: NO_EXPERIENCE } };
}

const [COOK] = showing("take on X", ["The inn took on a cook."]);

test.each([
  [2, 5, false],
  [-2, -6, true],
])("odds of %d count against the %d that the dictionary's examples get", async (odds, usual, same) => {
  const { question, tools, requests } = await setUp((asked) => (asked.includes("cook") ? odds : usual));
  expect((await validate(question, COOK, tools)).same).toBe(same);
  expect(requests.map(({ messages }) => messages.at(-1).content.split("\n")[0])).toEqual([
    '"The inn took on a cook."',
    '"The factory took on fifty new workers."',
    '"The maid took on dreadfully, wailing for hours."',
  ]);
});

test("a verdict that is beyond doubt takes one question", async () => {
  const { question, tools, requests } = await setUp(() => 6, fitOf(SENTENCE, { ...WEIGHTS, "in the sentence": 1 }));
  expect((await validate(question, COOK, tools)).same).toBe(true);
  expect(requests).toHaveLength(1);
});

test.each(Object.values(BORROWED))("%s is not compared with the sentences that it comes from", async (source) => {
  const { question, tools } = await setUp(() => 0);
  const countFor = async (found) => Object.keys(await sentenceFeatures(question, found, tools)).length;
  expect([await countFor(COOK), await countFor({ ...COOK, source })]).toEqual([6, 2]);
});

test("the embedded model reads the seed's card again only where it has no definition, and always the lessons", async () => {
  const { question, tools, requests } = await setUp(() => 6, fitOf(SENTENCE, { "in the sentence": 1 }));
  const experience = { ...NO_EXPERIENCE, lessons: [{ id: "1", text: "Say No to slang." }] };
  const bare = { ...question.seed, definition: "" };
  for (const seed of [question.seed, bare]) await validate({ ...question, seed }, COOK, { ...tools, experience });
  expect(requests.map(({ messages }) => messages[0].content)).toEqual([
    "You are a lexicographer. Answer Yes or No.\n- Say No to slang.",
    expect.stringContaining(`${cardOf(bare)}\nAnswer Yes or No.\n- Say No to slang.`),
  ]);
});

test.each([
  [0.1, false],
  [0.6, true],
])("where the dictionaries are silent, a model whose proposals weigh %d proposes: %s", async (weight, isAsked) => {
  const fit = fitOf(judgeFor({ category: "V" }), { "proposed by the model": weight });
  const { question, tools, requests } = await setUp(() => -6, fit);
  const unlisted = { word: "zork", pattern: "zork X", concept: "ZORK", definition: "", example: "", synonyms: [] };
  await learn({ ...question.seed, ...unlisted }, { path: "corpus", strategy: "stepwise", find: "expressions" }, tools);
  expect(requests.some(({ step }) => step === "propose")).toBe(isAsked);
});

test("the embedded model's yes does not get a near miss accepted", async () => {
  const { workspace, tools } = await setUp(() => 6);
  const syntax = { SUBJECT: noun(1), ROOT: "$VAR0", CAT: "V", XCOMP: { ROOT: "$VAR2", CAT: "V" } };
  const can = verb("CAN-V1", { DEF: "to be allowed by rules or consent", EX: "", "SYN-STRUC": syntax });
  workspace.import(readLeia(knowledgeFolder([can])));
  const method = { path: "llm", strategy: "stepwise", find: "expressions" };
  const given = { beside: ["be able to do X", "have the ability to do X"] };
  const seed = readySeed(workspace.lexicon, "CAN-V1");
  const { candidates } = await learn(seed, method, tools, given);
  const found = Object.fromEntries(candidates.map((candidate) => [candidate.mwe, candidate]));
  expect(found["be allowed"].status).toBe("accepted");
  for (const mwe of ["be able", "have the ability"])
    expect(found[mwe]).toMatchObject({ status: "worth-a-look", reason: expect.stringMatching(/only nearly/) });
});

describe("a verb's last score", () => {
  const last = { ...fitOf(VALIDATED, { bias: 0, "judged: odds": 1, "sentence: odds": 0.5 }), accept: 0.8 };

  /** The judge gives every candidate the score 0.73. */
  async function learned(oddsInSentence, path = "llm") {
    const { question, tools, requests } = await setUp(() => oddsInSentence);
    const judged = { ...fitOf(judgeFor({ category: "V" }), { bias: 1 }), accept: 0.7 };
    const fits = [last, judged, fitOf(SENTENCE, { bias: 1, "in the sentence": 0.4 }), ...(await tools.library.fits())];
    const library = { ...tools.library, fits: async () => fits };
    const method = { path, strategy: "stepwise", find: "expressions" };
    const { candidates } = await learn(question.seed, method, { ...tools, library });
    return { requests, ...candidates.find(({ pattern }) => pattern === "take on X") };
  }

  test.each([
    [4, "accepted", 0.953, ""],
    [0, "worth-a-look", 0.731, expect.stringMatching(/nearest sense/)],
    [-2, "worth-a-look", 0.5, expect.stringMatching(/model doubts/)],
    [-6, "turned-down", 0.119, expect.stringMatching(/model doubts/)],
  ])("with odds of %d in its sentence makes it %s", async (odds, status, score, reason) =>
    expect(await learned(odds)).toMatchObject({ status, score, reason }),
  );

  test("that is too low costs no further sentence", async () =>
    expect((await learned(-6)).verdicts).toMatchObject([{ same: false, answer: -6 }]));

  test("is the judge's on Path 2, where a hit may have another sense", async () =>
    expect((await learned(-6, "corpus")).score).toBe(0.731));
});

import { expect, test } from "vitest";
import { traitsOf } from "../../experience/described.js";
import { unlearnedIn } from "../../experience/overview.js";
import { listedPrecedents } from "../../experience/precedents.js";
import { shiftBy } from "../../experience/rules.js";
import { selectExperience } from "../../experience/select.js";
import { decidedFrom, learnStyle } from "../../experience/style.js";
import { readStarter } from "../../formats/starter.js";
import { bySharedWords } from "../../models/likeness.js";
import { offerFor, readySeed } from "../../runs/job.js";
import { scriptedEndpoint } from "../support/endpoint.js";
import { served } from "../support/site.js";
import { run, starterWorkspace, variablesFor } from "../support/workspace.js";
import { decideOn, PLAIN, WITH_BODY_PARTS } from "./support.js";

const DYING = ["pass away", "kick the bucket", "give up the ghost", "pass on"];
const specimen = (pattern, sense = 1) => ({
  pattern,
  category: "V",
  seed: `${DYING.includes(pattern) ? "DIE" : "DO"}-V${sense}`,
  sources: [],
  features: {},
});
const WRONG = ["look at X", "set out X", "hand in X", "run over X", "take stock of X", "bring about X", "lay down X"];
const APPROVED = [...PLAIN, "turn down X", "carry out X", "look into X"];

/** Each decision is on a seed of its own. */
function lessonsFrom(rejected, reasons, approved = APPROVED, approvalNote = "", rejectedScore = 0.8) {
  const verdicts = [
    ...approved.map((pattern) => [pattern, true, approvalNote, 0.9]),
    ...WRONG.map((pattern) => [pattern, false, "Another meaning.", 0.4]),
    ...rejected.map((pattern, at) => [pattern, false, [reasons].flat()[at] ?? reasons, rejectedScore]),
  ];
  const decided = verdicts.flatMap(([pattern, approved, reason, score], id) =>
    decidedFrom({ found: { ...specimen(pattern, id), id, score, path: "" }, approved, reason }),
  );
  return learnStyle(decided, []).drawn;
}

const lowered = (lessons, patterns) =>
  patterns.filter((pattern) =>
    lessons.some((lesson) => shiftBy(lesson, { category: "V", traits: traitsOf(specimen(pattern)) }) < 0),
  );

test.each([
  ["See section 4.", ["meet one's end", "lose one's cool", "jog X's memory"], ["take X's side"], ["put off X"]],
  ["House rule.", ["go red", "go for X", "go with X", "get at X", "get by"], ["go under", "get even"], ["put off X"]],
  ["Not a phrasal verb.", ["make a start", "pay heed to X"], ["fall ill"], ["give up X", "postpone X"]],
  [
    "This preposition is mere valency.",
    ["refer to X", "make mention of X", "consent to X", "partake of X"],
    ["point to X", "be short of X"],
    ["go to pot", "pay for X"],
  ],
  ["Ingestion.", ["wolf down X", "have a snack"], ["make a pig of oneself"], ["hit the road"]],
  ["We list no weapons.", ["spike X's guns", "put X to the sword"], ["stick the knife in"], ["hit the road"]],
])("the reason “%s” teaches what its entries share", (reason, rejected, alike, others) => {
  const approved = reason.startsWith("Not") ? ["put off X", "sign up X", "turn down X", "carry out X"] : APPROVED;
  expect(lowered(lessonsFrom(rejected, reason, approved), [...alike, ...others])).toEqual(alike);
  expect(lessonsFrom(rejected, "", approved)).toEqual([]);
});

test("a lesson quotes a reason that names no trait", () => {
  const [{ text }] = lessonsFrom(["meet one's end", "lose one's cool", "jog X's memory"], "See\nsection 4.");
  expect(text).toMatch(/(possessive|pronoun).* \(“See section 4”\)\.$/);
});

test.each([
  "Another meaning.",
  "Wrong sense",
  "Does not mean the same",
  "Not idiomatic.",
  "Does not work here",
  "It is about cooking, which the seed is not.",
])("“%s” teaches no style", (reason) =>
  expect(lessonsFrom([...WITH_BODY_PARTS, "lose one's head", "shut one's eyes"], reason)).toEqual([]),
);

test("two named rejections give a lesson before anything is approved", () => {
  expect(lowered(lessonsFrom(["conk out", "snuff it"], "Too informal", []), ["pig out", "put off X"])).toEqual([
    "pig out",
  ]);
});

test.each([
  ["We list no body parts.", "give X a hand", ["lose one's head"]],
  ["Slang", "snuff it", ["kick the bucket"]],
  ["We avoid military metaphors.", "do battle with X", ["wage war on X"]],
  ["we don't list expressions with 'be'", "be short of X", ["be fond of X"]],
  ["get/go/put verb", "get at X", ["get by", "go under"]],
  ["A metaphor, we want literal wording", "sweeten the pill", ["spill the beans"]],
])("one “%s” gives the lesson that its words state", (reason, pattern, alike) => {
  const lessons = lessonsFrom([pattern], reason);
  expect(lowered(lessons, [...alike, "put back X", "climb up X"])).toEqual(alike);
  expect(lessons).toMatchObject([{ basis: { rejected: 1, approved: 0, helped: 1, hurt: 0 } }]);
});

test.each([
  ["names nothing", "See section 4.", "give X a hand"],
  ["only hints", "Somatic.", "give X a hand"],
  ["names what its entry lacks", "Too informal", "give X a hand"],
  ["names what an approved entry has", "Phrasal verb.", "box up X"],
  ["corrects one entry", "The article should be “the”.", "hit a snag"],
  ["holds for one sense", "Slang in this sense.", "snuff it"],
  ["gives the entry's meaning", "That is to move a part of the body.", "lift a finger"],
  ["says what one entry is about", "About death.", "kick the bucket"],
])("one reason that %s gives no lesson", (_, reason, pattern) => {
  expect(lessonsFrom([pattern], reason)).toEqual([]);
});

test("one reason gives no lesson before other kinds have been approved", () => {
  expect(lessonsFrom(["snuff it"], "Slang", [])).toEqual([]);
});

test("a lesson takes in the other kinds that its reasons name, unless one of them was approved", () => {
  const lessons = lessonsFrom(["get at X", "get by", "get even"], ["get/go/put verb", "Starts with get", ""]);
  expect(lessons.map(({ rules }) => rules.flatMap(({ traits }) => traits))).toEqual([["verb: get", "verb: go"]]);
});

test("a word of the reasons that no trait has is taken for a topic", () => {
  const lessons = lessonsFrom(["pass away", "kick the bucket"], "Death is out of scope.");
  expect(lowered(lessons, ["give up the ghost", "pass on", "hit the road", "give away X"])).toEqual([
    "give up the ghost",
    "pass on",
  ]);
});

test("entries that were rejected for another reason do not join a topic", () => {
  const reasons = ["We leave out expressions about dying.", "Sounds like a headline."];
  const lessons = lessonsFrom(["pass away", "battle it out"], reasons);
  expect(lowered(lessons, ["kick the bucket", "battle it out"])).toEqual(["kick the bucket"]);
});

test("a named kind is not banned where that would lower many approved entries", () => {
  const rejected = ["make up X", "box up X", "bring up X", "rent out X", "call off X", "hang up X", "take on X"];
  const approved = [
    "put off X",
    "sign up X",
    "turn down X",
    "carry out X",
    "make a start",
    "pay heed to X",
    "fall ill",
  ];
  expect(lowered(lessonsFrom(rejected, "Phrasal verb.", approved), approved)).toEqual([]);
});

test("praise for entries that scored well raises no others", () => {
  expect(lessonsFrom([], "", APPROVED, "A good phrasal verb.")).toEqual([]);
});

test("a reason that gives no lesson is shown on the page, and reaches the judge for any meaning", async () => {
  const endpoint = await scriptedEndpoint();
  const workspace = starterWorkspace(variablesFor(endpoint));
  decideOn(workspace, "reject", ["let go X", "pass on X"], "A <b>weasel</b> phrase.");
  decideOn(workspace, "reject", ["give X a hand"], "Body part");
  expect(unlearnedIn(workspace.db, await workspace.memory.read())).toMatchObject([
    { count: 2, rule: undefined },
    { count: 1, rule: "We reject entries that name a part of the body." },
  ]);
  const page = await (await served(workspace)).get("/experience");
  expect(page.text).toMatch(/2 rejections: pass on X.*Try the rule/);
  expect(page.html).not.toContain("<b>weasel");
  await run(workspace, ["EAT-V1"]);
  const prompts = endpoint.requests.map(({ messages }) => messages.at(-1).content);
  expect(prompts.find((text) => text.includes("Can each replace it?"))).toContain(
    'An editor rejected "pass on" for "postpone": A <b>weasel</b> phrase.',
  );
});

test("the lexicon gives precedents before any decision, and the embedded model is spared them", async () => {
  const workspace = starterWorkspace();
  const starter = readStarter();
  const changes = { "HIRE-V1": { SYNONYMS: ["ENGAGE"], HYPONYMS: ["HEADHUNT"] } };
  workspace.import({ ...starter, senses: starter.senses.map((sense) => ({ ...sense, ...changes[sense.SENSE] })) });
  const seed = readySeed(workspace.lexicon, "HIRE-V1");
  const listed = listedPrecedents({ ...seed, settled: { hire: "A", fix: "rejected", "take on": "B", engage: "C" } });
  expect(listed.map(({ mwe }) => mwe)).toEqual(["take on", "engage", "headhunt"]);
  const shown = async (settings, isBrief) => {
    const offer = offerFor({ tasks: [] }, workspace.environment.runSettings(settings), workspace.lexicon, seed);
    return (await selectExperience(offer, bySharedWords, undefined, isBrief)).precedents.map(({ mwe }) => mwe);
  };
  expect(await shown({}, false)).toContain("headhunt");
  expect([await shown({}, true), await shown({ experience: false }, false)]).toEqual([[], []]);
});

test("an entry without a sentence is a precedent too, with its reason cut short", async () => {
  const workspace = starterWorkspace();
  decideOn(workspace, "reject", ["rope in X"], `Wrong shape. ${"long ".repeat(150)}`);
  const seed = readySeed(workspace.lexicon, "HIRE-V1");
  const offer = offerFor({ tasks: [] }, workspace.environment.runSettings(), workspace.lexicon, seed);
  const { precedents } = await selectExperience(offer, bySharedWords, undefined, true);
  expect(precedents).toMatchObject([{ mwe: "rope in", same: false, reason: expect.stringMatching(/^.{50,100}…$/) }]);
});

test("a second condition needs reasons, since some pair fits bare verdicts by chance", () => {
  const verbs = "call draw line pick put set hold snap round sign turn give".split(" ");
  const rejected = verbs.map((verb) => `${verb} up`);
  const approved = verbs.flatMap((verb) => [`${verb} up X`, `${verb} out`, `${verb} off X`]);
  const others = ["lock up", "lock up X", "lock out"];
  expect(lowered(lessonsFrom(rejected, "See section 4.", approved), others)).toEqual(["lock up"]);
  expect(lowered(lessonsFrom(rejected, "", approved, "", 0.9), others)).toEqual([]);
});

import { describe, expect, test } from "vitest";
import { guessBase } from "../../english/new-verbs.js";
import { readLeia } from "../../formats/leia-read.js";
import { inquiryOf } from "../../learning/unknown.js";
import { decide } from "../../review/decisions.js";
import { editEntry, retireSense } from "../../review/edit.js";
import { holdingsOf } from "../../review/held-words.js";
import { undo } from "../../review/undo.js";
import { discover } from "../../runs/discovery.js";
import { findCoverage, findGaps } from "../../runs/gaps.js";
import { acceptingFrom } from "../support/fits.js";
import { knowledgeFolder, noun, role, verb } from "../support/knowledge.js";
import { served } from "../support/site.js";
import { addText, emptyWorkspace, pending, starterWorkspace } from "../support/workspace.js";

const withPreposition = (id, preposition) =>
  verb(id, {
    "SYN-STRUC": {
      SUBJECT: noun(1),
      ROOT: "$VAR0",
      CAT: "V",
      PP: { ROOT: "$VAR3", CAT: "PREP", "ROOT-WORD": preposition, OBJ: noun(2) },
    },
  });
const takePlace = verb("TAKE-V1", {
  "SYN-STRUC": { SUBJECT: noun(1), ROOT: "$VAR0", CAT: "V", DIRECTOBJECT: noun(2, "PLACE") },
  "SEM-STRUC": { EVENT: { THEME: role(1) } },
});

async function workspaceWith(text) {
  const workspace = emptyWorkspace();
  const senses = [verb("PUT-V1"), withPreposition("RESULT-V1", "IN"), withPreposition("CONSIST-V1", "OF"), takePlace];
  workspace.import(readLeia(knowledgeFolder(senses)));
  await addText(workspace, text);
  return workspace;
}
const verbGaps = async (workspace) => (await findGaps(workspace, 10, { category: "V" })).gaps;
const gapsOf = async (workspace) => (await verbGaps(workspace)).map(({ expression }) => expression);

test("an adverb that is part of a phrase is covered by that phrase, and is otherwise a gap as that phrase", async () => {
  const phrase = (SENSE, CAT) => ({
    SENSE,
    CAT,
    WORD: SENSE.split("-")[0],
    "SYN-STRUC": { ROOT: "$VAR0", CAT },
    "SEM-STRUC": "",
  });
  const workspace = emptyWorkspace();
  workspace.import(
    readLeia(knowledgeFolder([verb("PUT-V1"), phrase("AT_LEAST-ADV1", "ADV"), phrase("AWAY_FROM-PREP1", "PREP")])),
  );
  await addText(
    workspace,
    "She at least put it there two days ago.\nThey live far away from town.\nThe mill no longer runs on a five-year lease.",
  );
  const lacking = (await findCoverage(workspace)).lacking.map(({ lemma }) => lemma);
  expect(lacking).toContain("no longer");
  for (const word of ["least", "at least", "away", "longer", "five-year", "ago"]) expect(lacking).not.toContain(word);
});

test("an expression is not covered by its verb, and only an approval covers it", async () => {
  const workspace = await workspaceWith(
    "The manager put the meeting off.\nThe women put it off.\nShe put it on a shelf.",
  );
  const { lexicon } = workspace;
  const before = await findCoverage(workspace);
  expect(before).toMatchObject({ tokens: 7, covered: 3, share: 3 / 7 });
  expect(before.parts.map(({ part, tokens, covered }) => `${part} ${covered}/${tokens}`)).toEqual([
    "noun 2/4",
    "verb 1/1",
    "adjective 0/0",
    "adverb 0/0",
    "expression 0/2",
  ]);
  expect((await findGaps(workspace, 10)).gaps).toEqual([
    { expression: "put off", category: "V", frequency: 2, example: "The manager put the meeting off.", tried: false },
    { expression: "meeting", category: "N", frequency: 1, example: "The manager put the meeting off.", tried: false },
    { expression: "shelf", category: "N", frequency: 1, example: "She put it on a shelf.", tried: false },
  ]);

  const entry = pending(workspace, "PUT-V1", "put off X");
  expect([(await findCoverage(workspace)).covered, await gapsOf(workspace)]).toEqual([3, []]);
  decide(lexicon, "ann", "approve", [entry]);
  expect(await findCoverage(workspace)).toMatchObject({
    covered: 5,
    history: [
      { added: 0, share: 3 / 7 },
      { added: 1, share: 5 / 7 },
    ],
  });
  undo(lexicon, "ann");
  expect(await findCoverage(workspace)).toEqual(before);
});

test("an approved idiom that WordNet lacks covers its words, where they are its own", async () => {
  const workspace = await workspaceWith("He took a shot at it.\nShe took another shot at it.\nThe shot was loud.");
  const lacking = async () =>
    Object.fromEntries((await findCoverage(workspace)).lacking.map((it) => [it.lemma, it.count]));
  const entry = pending(workspace, "PUT-V1", "take a shot at X");
  expect(await lacking()).toEqual({ take: 2, shot: 3, loud: 1 });
  decide(workspace.lexicon, "ann", "approve", [entry]);
  expect(await lacking()).toEqual({ shot: 1, loud: 1 });
  expect((await findCoverage(workspace)).history).toMatchObject([{ share: 0 }, { added: 1, share: 4 / 6 }]);
});

test("with no corpus chosen, the gap list says so", async () => {
  const workspace = await workspaceWith("She buffed it.");
  await workspace.corpus.call("chooseCorpora", []);
  expect((await (await served(workspace)).get("/gaps")).text).toContain("No corpus is chosen");
});

test("a verb that the lexicon has only with its preposition is no gap there", async () => {
  const workspace = await workspaceWith("It resulted in a loss.\nIt consists of parts.\nChaos resulted.");
  expect(await verbGaps(workspace)).toMatchObject([{ expression: "result", frequency: 1 }]);
  expect(() => inquiryOf(workspace.lexicon, "It consists of women.")).toThrow(/has every verb/);
});

test("a gap is not learned from a sentence with words blanked out", async () => {
  expect(await gapsOf(await workspaceWith("##1 They buffed the @ @ @ @ table . We sanded it ."))).toEqual(["sand"]);
});

test("discovery shows a known idiom with a loose preposition as known", async () => {
  const workspace = await workspaceWith(
    "The fair took place on Monday.\nHe took a shot at the title.\nCars took the place of horses.",
  );
  pending(workspace, "PUT-V1", "take a shot at X");
  const { collocations } = await discover(workspace, "take");
  expect(Object.fromEntries(collocations.map((it) => [it.expression, it]))).toMatchObject({
    "take place on": { senses: ["TAKE-V1"], knownAs: "take place" },
    "take place": { senses: ["TAKE-V1"], knownAs: undefined },
    "take the place of": { senses: [], knownAs: undefined },
    "take a shot at": { senses: [], pending: ["TAKE-V2"] },
  });
});

test.each(
  `facetimed:facetime facetiming:facetime facetimes:facetime yeeted:yeet skyped:skype vlogged:vlog doomscrolling:doomscroll
  ubered:uber snapchatted:snapchat gamified:gamify tokenized:tokenize unfollows:unfollow yeet:yeet took:take`
    .split(/\s+/)
    .map((pair) => pair.split(":")),
)("the base of %s is %s", (form, base) => expect(guessBase(form)).toBe(base));

describe("with the starter lexicon", async () => {
  const workspace = starterWorkspace({ LEXWRIGHT_MODEL: "none" });
  await addText(workspace, "She buffed the table.\nHe polished the car.");
  const site = await served(workspace);

  test.each([
    ["She facetimed her mother.", undefined, "facetime"],
    ["She facetimed her mother.", "facetimed", "facetime"],
    ["Workers sand the floor.", undefined, "sand"],
    ["She scoured the pot.", "to scour", "scour"],
  ])("in %j, given %s, the unknown word is %s", (sentence, given, word) =>
    expect(inquiryOf(workspace.lexicon, sentence, given).word).toBe(word),
  );

  test("the first page gives the share, learns the gaps in one action, and charts an approval", async () => {
    const { covered, tokens } = await findCoverage(workspace);
    const home = await site.get("/");
    expect(home.text).toContain(`${((100 * covered) / tokens).toFixed(1)}% of the 4 uses`);
    expect(home.text).toContain("does not prove");
    await acceptingFrom(workspace, 0.5);
    expect((await site.post("/gaps/runs")).path).toBe("/runs/1");
    await expect.poll(() => workspace.lexicon.find("BUFF-V1")?.json.LEARNED).toBeTruthy();
    expect((await site.post("/gaps/runs")).text).toContain("held, in review or already tried");
    const [id] = workspace.db.column("SELECT id FROM entries WHERE sense = 'BUFF-V1'");
    decide(workspace.lexicon, "ann", "approve", [{ id }]);
    expect((await site.get("/")).html).toContain(
      `Coverage has risen from ${(25 * covered).toFixed(2)}% to ${(25 * covered + 25).toFixed(2)}%`,
    );
  });

  test("a guessed base form is shown before anything is learned", async () => {
    const sentence = "She facetimed her mother.";
    const asked = await site.post("/inversions", { sentence, word: "" });
    expect([asked.path, asked.text]).toEqual(["/inversions", expect.stringContaining("Is “facetime” its base form?")]);
    expect((await site.post("/inversions", { sentence, word: "facetime" })).path).toMatch(/^\/runs\/\d/);
  });
});

test("the spellings that are kept follow decisions, another process and another lexicon", () => {
  const workspace = starterWorkspace();
  const { lexicon, db } = workspace;
  const stepsOf = (words) => holdingsOf(db).senses.flatMap((held) => (held.words === words ? held.step : []));
  const { id } = pending(workspace, "SOFA-N1", "davenport");
  expect([stepsOf("davenport"), stepsOf("sofa")]).toEqual([[], [0]]);
  decide(lexicon, "ada", "approve", [{ id }]);
  expect(stepsOf("davenport")).toEqual([1]);
  editEntry(lexicon, "ada", { id }, { pattern: "chesterfield" }, { approve: true });
  expect([stepsOf("davenport"), stepsOf("chesterfield")]).toEqual([[], [1]]);
  undo(lexicon, "ada");
  undo(lexicon, "ada");
  expect([stepsOf("davenport"), stepsOf("chesterfield")]).toEqual([[], []]);
  retireSense(emptyWorkspace({}, workspace.directory).lexicon, "bo", "SOFA-N1");
  expect([stepsOf("sofa"), stepsOf("postpone")]).toEqual([[], [0]]);
  workspace.import(readLeia(knowledgeFolder()), { isConfirmed: true });
  expect([stepsOf("postpone"), stepsOf("employ")]).toEqual([[], [0]]);
});

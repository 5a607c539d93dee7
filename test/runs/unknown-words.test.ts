import { describe, expect, test } from "vitest";
import { inquiryOf, isGuessed } from "../../learning/unknown.js";
import { findGaps } from "../../runs/gaps.js";
import { tasksOf } from "../../runs/report.js";
import { getRun, inquiryName } from "../../runs/store.js";
import { scriptedEndpoint } from "../support/endpoint.js";
import { acceptingFrom } from "../support/fits.js";
import { lexwright } from "../support/programs.js";
import { served } from "../support/site.js";
import { addText, run, starterWorkspace, variablesFor } from "../support/workspace.js";

describe("the word and its category", () => {
  const { lexicon } = starterWorkspace();

  test.each([
    ["The layoffs hit the town hard.", "layoffs", "layoff (noun)"],
    ["The lay-offs began in May.", "layoff", "layoff (noun)"],
    ["They lay off clerks.", "lay off", "lay off"],
    ["She got a pink slip.", "a pink slip", "pink slip (noun)"],
    ["They handed out pink slips.", "Pink Slips", "pink slip (noun)"],
    ["Both mothers-in-law came.", "mothers-in-law", "mother-in-law (noun)"],
    ["He chose his running mate.", "running mate", "running mate (noun)"],
    ["He has been jobless for a year.", "jobless", "jobless (adjective)"],
    ["He is out of work.", "out of work", "out of work (adjective)"],
    ["It was the gloomiest day.", "gloomiest", "gloomy (adjective)"],
    ["The judge will fine him.", "fine", "fine"],
    ["He paid a fine.", "fine", "fine (noun)"],
    ["It was a fine day.", "fine", "fine (adjective)"],
    ["They will friend her.", "friend", "friend"],
    ["She took a shot at the title.", "take a shot at X", "take a shot at X"],
    ["They sell smartwatches.", "smartwatches", "smartwatch (noun)"],
    ["Tokenomics is hard.", "tokenomics", "tokenomics (noun)"],
    ["He bought a 4x4.", "4x4", "4x4 (noun)"],
    ["The firm hired a jobless man.", undefined, "jobless (adjective)"],
    ["The man bought pink slips.", undefined, "pink slip (noun)"],
    ["A jobless man buffed the table.", undefined, "buff"],
    ["layoffs", undefined, "layoff (noun)"],
    ["jobless", undefined, "jobless (adjective)"],
  ])("in %j, given %s, it is %s", (sentence, given, name) =>
    expect(inquiryName(inquiryOf(lexicon, sentence, given))).toBe(name),
  );

  test("a category overrides the sentence, and chooses among its unknown words", () => {
    expect(inquiryOf(lexicon, "It was a fine day.", "fine", "N").category).toBe("N");
    expect(inquiryOf(lexicon, "A jobless man buffed the table.", undefined, "ADJ").word).toBe("jobless");
  });

  test.each([
    ["It is so.", undefined, "N", /No noun was found/],
    ["Oh, 42!", undefined, undefined, /No verb, noun, adjective or adverb was found/],
    ["They bought a sofa.", undefined, undefined, /has every verb, noun, adjective and adverb .*: buy, sofa\./],
    ["They bought it.", "layoffs", undefined, /no form of "layoff"/],
    ["They bought it.", "?!", undefined, /cannot be read/],
  ])("%j, given %s as %s, is refused with its cause", (sentence, given, category, message) =>
    expect(() => inquiryOf(lexicon, sentence, given, category)).toThrow(message),
  );

  test("only a base form that no dictionary, sentence or user has shown is a guess", () => {
    const guessed = (sentence, given?) => isGuessed(inquiryOf(lexicon, sentence, given, "N"), given);
    expect(guessed("They buy smartwatches.")).toBe(true);
    expect(guessed("They buy smartwatches.", "smartwatch")).toBe(false);
    expect(guessed("They buy a smartwatch.")).toBe(false);
    expect(guessed("They fear layoffs.")).toBe(false);
  });
});

describe("without a model", async () => {
  const workspace = starterWorkspace({ LEXWRIGHT_MODEL: "none" });
  const site = await served(workspace);
  const command = (...args) => lexwright(args, { LEXWRIGHT_MODEL: "none", LEXWRIGHT_WORKSPACE: workspace.directory });
  const api = async (body) => {
    const headers = { "content-type": "application/json" };
    const response = await fetch(`${site.url}/api/v1/inversions`, {
      method: "POST",
      headers,
      body: JSON.stringify(body),
    });
    return { status: response.status, ...(await response.json()) };
  };
  const pageOfRun = async ({ path }) => {
    await expect.poll(() => getRun(workspace.db, Number(path.split("/").at(-1))).status).toBe("done");
    return site.get(path);
  };

  test("the route learns a noun, and says why a second time adds nothing", async () => {
    await acceptingFrom(workspace, 0.2);
    const asked = { sentence: "She undid the fasteners.", word: "fasteners" };
    const first = await api(asked);
    expect(first).toMatchObject({ status: 200, word: "fastener", category: "N", sense: { CAT: "N" }, reason: null });
    expect((await api(asked)).reason).toContain(`${first.sense.SENSE} has these words and this meaning`);
  });

  test("the route names a new concept and its parent", async () => {
    const { candidates } = await api({ sentence: "They bought a spatula.", word: "spatula" });
    const sense = candidates[0].proposed;
    expect(sense.PROVENANCE.newConcept).toEqual(candidates[0].newConcept);
    expect(candidates[0]).toMatchObject({ relation: "narrower", concept: sense.PROVENANCE.newConcept.parent });
  });

  test.each([
    [{ category: "preposition" }, /Give verb, noun, adjective or adverb/],
    [{ find: "wider" }, /find/],
  ])("the route refuses %j", async (fields, error) =>
    expect(await api({ sentence: "She buffed it.", ...fields })).toMatchObject({
      status: 422,
      error: expect.stringMatching(error),
    }),
  );

  test("the route, the page and the command all say why nothing was learned", async () => {
    const [sentence, why] = ["They bought a zqxvw.", 'No dictionary has "zqxvw"'];
    const asked = { sentence, word: "zqxvw", category: "noun" };
    expect(await api(asked)).toMatchObject({ sense: null, reason: expect.stringContaining(why) });
    expect((await pageOfRun(await site.post("/inversions", asked))).text).toContain(`Nothing was learned. ${why}`);
    const { stdout } = await command("invert", sentence, "--word", "zqxvw", "--category", "noun");
    expect(stdout).toContain(`zqxvw (noun)\n  Nothing was learned. ${why}`);
  });

  test("the command says that the lexicon has the word", async () => {
    const { stdout, stderr } = await command("invert", "She bought a sofa.", "--word", "sofa");
    expect(stderr).toContain('The lexicon has the noun "sofa" in SOFA-N1');
    expect(stdout).toContain("Nothing was learned. SOFA-N1 has these words and this meaning.");
  });

  test("a narrower verb is found on request, by the route, the page and both commands", async () => {
    const sentence = "He gobbled the bread.";
    const { candidates } = await api({ sentence, word: "gobble", find: "narrower" });
    const sense = candidates[0].proposed;
    expect(candidates[0]).toMatchObject({ relation: "narrower", addition: sense.PROVENANCE.addition });
    const page = await pageOfRun(await site.post("/inversions", { sentence, word: "gobble", find: "narrower" }));
    expect(page.text).toContain(`with ${sense.PROVENANCE.addition.property}`);
    expect(page.text).toContain("1 worth a look");
    for (const args of [
      ["invert", sentence, "--word", "gobble"],
      ["learn", "EAT-V1"],
    ])
      expect((await command(...args, "--find", "narrower", "--json")).json().outcomes[0].candidates).toContainEqual(
        expect.objectContaining({ relation: "narrower" }),
      );
  });

  test("narrower meanings of a noun are refused before a run is made", async () => {
    const { code, stderr } = await command("learn", "SOFA-N1", "--find", "narrower");
    expect([code, stderr]).toEqual([1, expect.stringMatching(/^[^\n]*for verbs only/)]);
    expect((await site.post("/runs", { seeds: "SOFA-N1", find: "narrower" })).status).toBe(422);
    expect((await site.get("/runs/new?seed=SOFA-N1")).html).not.toContain('name="find"');
    expect((await site.get("/runs/new?seed=EAT-V1")).html).toMatch(/name="find".*value="narrower"/s);
  });

  test("every noun seed can be learned from at once", async () => {
    const { report, outcomes } = (await command("learn", "--all", "--kind", "noun", "--word", "s", "--json")).json();
    expect(report).toMatchObject({ status: "done", failed: 0 });
    expect(outcomes.map(({ seed }) => seed)).toContain("SOFA-N1");
  });
});

test("a word is tried in one category at a time, even where nothing came of it", async () => {
  const workspace = starterWorkspace(variablesFor(await scriptedEndpoint(() => "No")));
  await addText(workspace, "He paid a fine.\nIt was a fine day.\nThe judge will fine him.");
  const gaps = async () =>
    (await findGaps(workspace, 9, { words: ["fine"], untried: true })).gaps.map(({ category }) => category).sort();
  expect(await gaps()).toEqual(["ADJ", "N", "V"]);
  const { id } = await run(workspace, [
    { word: "fine", sentence: "He paid a fine.", category: "N" },
    { word: "fine", sentence: "The judge will fine him.", category: "V" },
  ]);
  expect(tasksOf(workspace.db, id).map(({ name }) => name)).toEqual(["fine (noun)", "fine"]);
  expect(await gaps()).toEqual(["ADJ"]);
});

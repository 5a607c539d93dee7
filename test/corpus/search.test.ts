import fc from "fast-check";
import { expect, test } from "vitest";
import { describeCount, explainNoHits } from "../../corpus/search.js";
import { discover } from "../../runs/discovery.js";
import { addText, starterWorkspace } from "../support/workspace.js";

const workspace = starterWorkspace();
const search = (pattern, options = {}) => workspace.corpus.call("search", pattern, { limit: 20, ...options });
await addText(
  workspace,
  [
    "and so, as was said (see p. 12), the firm took on whoever came along that year",
    "The bakery took on a young apprentice.",
    "The bakery took on a young apprentice!",
    "Our school is taking on two teachers.",
    'They don’t say "no", they pooh-poohed it.',
    "Write NEAR( here.",
    "He took. On Monday he left.",
    "The police went after the thief.",
  ].join("\n"),
);

test("good examples come first, and near-duplicates last", async () => {
  const { hits, total, estimated } = await search("take on");
  expect(hits.map(({ source }) => source)).toEqual(["text.txt:2", "text.txt:4", "text.txt:1", "text.txt:3"]);
  expect([total, estimated]).toEqual([4, false]);
});

test.each(["don't", "pooh-pooh", '"', "NEAR("])("%s is searched as text", async (pattern) =>
  expect((await search(pattern)).hits).toHaveLength(1),
);

test("no pattern breaks the query, and marks are always well formed", async () => {
  const piece = fc.oneof(
    fc.constantFrom("take", "on", "X", '"', "*", "OR", "NEAR(", "-", "\\", "^", "'"),
    fc.string({ unit: "binary", maxLength: 4 }),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(piece, { maxLength: 3 }), async (pieces) => {
      const result = await search(pieces.join(" ")).catch(
        (error) => void expect(error.message).toMatch(/^Type an expression/),
      );
      for (const { sentence, spans } of result?.hits ?? []) {
        const cuts = [0, ...spans.flat(), sentence.length];
        expect(cuts).toEqual(cuts.toSorted((a, b) => a - b));
      }
    }),
  );
});

test("pages hold every hit once, and a count that is not exact says so", async () => {
  await addText(
    workspace,
    Array.from(
      { length: 130 },
      (_, index) => `They gave up plan${String.fromCharCode(97 + (index % 26), 97 + index / 26)} today.`,
    ).join("\n"),
    "many",
  );
  const pages = await Promise.all([0, 50, 100].map((offset) => search("give up", { limit: 50, offset })));
  expect(new Set(pages.flatMap(({ hits }) => hits.map(({ source }) => source))).size).toBe(130);
  expect(pages.map(({ more, estimated }) => [more, estimated])).toEqual([
    [true, true],
    [true, true],
    [false, false],
  ]);
});

test("a first page gives bounds, and the count is near the truth although the best examples are all hits", async () => {
  const name = (index) => `plan${[...String(index)].map((digit) => "abcdefghij"[digit]).join("")}`;
  const lines = Array.from({ length: 3000 }, (_, index) =>
    index % 3 === 0 ? `They turned down ${name(index)} today.` : `The turn (${index}) is down the road.`,
  );
  await addText(workspace, lines.join("\n"), "large");
  const [hits, options] = [lines.filter((line) => line.startsWith("They")).length, { corpus: "large" }];
  const first = await search("turn down X", options);
  expect(describeCount(first, "hit")).toMatch(/^Between 21 and 2,9\d\d hits$/);
  const count = await workspace.corpus.call("countHits", "turn down X", options);
  expect(count).toEqual({ total: expect.any(Number), estimated: true });
  expect(Math.abs(count.total / hits - 1)).toBeLessThan(0.15);
  await workspace.corpus.call("removeCorpus", "large");
});

test("hits are sorted by the words beside the verb, nearest first", async () => {
  await addText(workspace, "A zebra gave up art.\nThe cook gave up zinc.\nOne ant gave meat up.", "sorts");
  const order = async (sort) =>
    (await search("give up X", { corpus: "sorts", sort })).hits.map(({ sentence }) => sentence.split(" ")[1]);
  expect([await order("left"), await order("right")]).toEqual([
    ["ant", "cook", "zebra"],
    ["ant", "zebra", "cook"],
  ]);
  await workspace.corpus.call("removeCorpus", "sorts");
});

test("corpora can be filtered, chosen and removed", async () => {
  await addText(workspace, "Nobody took on that job.", "other");
  expect((await search("take on", { corpus: "other" })).total).toBe(1);
  await workspace.corpus.call("chooseCorpora", ["text"]);
  expect((await search("take on")).total).toBe(4);
  await workspace.corpus.call("removeCorpus", "other");
  expect(workspace.corpus.list().map(({ name }) => name)).toEqual(["many", "text"]);
  expect(await addText(workspace, "Nobody took on that job.", "other")).toMatchObject({ sentences: 1 });
  expect((await search("take on")).total).toBe(5);
});

test("discovery says which companions the lexicon has", async () => {
  expect((await discover(workspace, "go")).collocations).toMatchObject([
    { expression: "go after", frequency: 1, logDice: 14, senses: ["GO-V11"] },
  ]);
});

test("discovery keeps the article that the corpus uses most", async () => {
  const sentences = ["He took a shot at the title.", "She took a quick shot at it.", "They took the shot at noon."];
  await addText(workspace, [...sentences, "We took care of the horses."].join("\n"), "nouns");
  const { collocations } = await workspace.corpus.call("collocations", "take", { corpus: "nouns" });
  expect(collocations.filter(({ kind }) => kind === "noun and preposition")).toMatchObject([
    { expression: "take a shot at", frequency: 3 },
    { expression: "take care of", frequency: 1 },
  ]);
});

test.each([
  ["to take", undefined, ["take place", "take a risk", "take the place of"]],
  ["co-operate", undefined, ["cooperate with"]],
  ["risks", "N", ["take a risk", "high risk", "at risk", "risk factor"]],
  ["proud", undefined, ["proud of", "proud father", "feel proud"]],
])("discovery of %s as %s finds %j", async (word, category, expressions) => {
  const sentences = `The fair took place yesterday. She took a risk. Tractors took the place of horses.
    They cooperated with the police. We know the high risks. The herd is at risk. Age is a risk factor.
    She felt proud of her son. The proud father smiled.`;
  await addText(workspace, sentences.replace(/\. +/g, ".\n"), "words");
  const { collocations } = await discover(workspace, word, { category, corpus: "words" });
  expect(collocations.map(({ expression }) => expression)).toEqual(expect.arrayContaining(expressions));
});

test("a search with no hits says what it looked for, and where", async () => {
  expect(explainNoHits(await search("Pull someone's leg", { corpus: "nouns" }))).toBe(
    "Looked in “nouns” for the verb pull, pulls, pulled, pulling with “leg” after a possessive.",
  );
});

test.each([
  ["be in charge of", "She's in charge of the mill."],
  ["be in charge of", "He isn't in charge of anything."],
  ["lose one's life", "They lost their lives."],
  ["take offense at", "She took offence at the remark."],
  ["double-check X", "We double-checked the sums."],
  ['"take on"', "We took on a clerk."],
])("the index finds %s in %j", async (pattern, sentence) => {
  await addText(workspace, sentence, "one");
  expect((await search(pattern, { corpus: "one" })).hits.map((hit) => hit.sentence)).toContain(sentence);
});

import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { search } from "../../corpus/search.js";
import { MAX_SENTENCE, splitSentences } from "../../corpus/split.js";
import { read } from "./read.js";

const SENTENCES = ["She didn't take Mr. Lee on.", "We left."];
const TOKENS = [
  "She pphs1",
  "did vdd",
  "n't xx",
  "take vvi",
  "Mr. nnb",
  "Lee np1",
  "on rp",
  ". y",
  "We ppis2",
  "left vvd_vvn",
  ". y",
].map((it) => it.split(" "));
const word = (id, form, tag, misc = "_") => [id, form, "_", tag, "_", "_", "_", "_", "_", misc].join("\t");
const FILES = {
  lines: SENTENCES.join("\n"),
  wrapped: "She didn't\ntake Mr. Lee\non. We\nleft.\n",
  coca: `##4001 <p> ${TOKENS.map(([form]) => form).join(" ")}`,
  "coca-tagged": `##4001\t\tfo\n${TOKENS.map(([form, tag]) => `${form}\t\t${tag}`).join("\n")}`,
  table: `id,text,label\n1,${SENTENCES[0]},good\n2,${SENTENCES[1]},bad\n`,
  html: `<!DOCTYPE html><title>A page</title><p>She didn&#39;t <a href="/">take</a> Mr.&nbsp;Lee\non.<p>We left.`,
  srt: "1\n00:00:01,000 --> 00:00:02,000\n<i>She didn't take</i>\n\n2\n00:00:02,500 --> 00:00:04,000\nMr. Lee on.\n- We left.\n",
  vtt: "WEBVTT\n\nSTYLE\n::cue { color: red }\n\nNOTE a remark\n\nintro\n00:01.000 --> 00:02.000 align:start\n<v Ann>She didn't take\n\n00:02.500 --> 00:04.000\nMr. Lee on. [door slams] We left.",
  tagged: TOKENS.map(([form, tag]) => `${form}_${tag.replace(/_.*/, "").toUpperCase()}`).join(" "),
  vertical: `<text id="a">\n<s>\n${TOKENS.map(([form, tag]) => `${form}\t${tag}\t${form.toLowerCase()}`)
    .join("\n")
    .replace("\nWe", "\n</s>\n<s>\nWe")}\n</s>\n</text>`,
  jsonl: `{"id": 1, "Text": "${SENTENCES.join(" ")}"}\n\n`,
  conllu: [
    ...[
      "# sent_id = a",
      word(1, "She", "PRON"),
      word("2-3", "didn't", "_"),
      word(2, "did", "AUX"),
      word(3, "n't", "PART"),
      word(4, "take", "VERB"),
    ],
    ...[
      word("4.1", "ghost", "VERB"),
      word(5, "Mr.", "PROPN"),
      word(6, "Lee", "PROPN"),
      word(7, "on", "ADP", "SpaceAfter=No"),
      word(8, ".", "PUNCT"),
      "",
    ],
    ...[word(1, "We", "PRON"), word(2, "left", "VERB", "SpaceAfter=No"), word(3, ".", "PUNCT")],
  ].join("\n"),
};

test.each(Object.entries(FILES))(
  "%s is told from its content, also with a BOM, Windows line ends and gzip",
  async (format, text) => {
    for (const [name, content] of [
      ["a.txt", text],
      ["b.txt.gz", gzipSync(`\uFEFF${text.replaceAll("\n", "\r\n")}`)],
    ]) {
      const { added, sentences, db } = await read(name, content);
      expect([added.format, ...sentences]).toEqual([format, ...SENTENCES]);
      expect(search(db, "take on", { limit: 5 }).hits).toMatchObject([
        {
          spans: [
            [11, 15],
            [24, 26],
          ],
        },
      ]);
    }
  },
);

test("COCA's four columns are read under their header, and the file's tags outrank the tagger", async () => {
  const rows = [
    "textID\tword\tlemma\tPoS",
    ...["They pphs2", "take nn1", "on ii", "staff nn", ". y"].map((it) => `7\t${it.replace(" ", "\t\t")}`),
  ];
  const { db, sentences } = await read("wlp.txt", rows.join("\n"));
  expect(sentences).toEqual(["They take on staff."]);
  expect(search(db, "take on", { limit: 5 }).hits).toEqual([]);
});

test("blanked-out words are never matched across, and their sentence is marked as not whole", async () => {
  const gap = "@ ".repeat(10);
  const { db } = await read("coca.txt", `@@12 They took ${gap}on . We took on ${gap}staff .`);
  expect(search(db, "take on", { limit: 5 }).hits).toMatchObject([{ whole: false, source: "coca.txt:1 (12)" }]);
});

test("the same content is added once", async () => {
  const { db } = await read("a.txt", FILES.lines);
  expect(await read("copy.txt.gz", gzipSync(FILES.lines), {}, db)).toMatchObject({
    added: { sameAs: "a.txt" },
    sentences: SENTENCES,
  });
});

const latin = Buffer.from("Fine.\nA \x93caf\xe9\x94 opened.\n", "latin1");

test.each([
  ["a.jsonl", '{"text": "Fine."}\n{"text": 3}', /a.jsonl, line 2: expected an object/],
  [
    "long.jsonl",
    `${'{"text": "Fine."}\n'.repeat(20_000)}{oops\n{"text": "Fine."}`,
    /long.jsonl, line 20001: .*not valid JSON/,
  ],
  ["a.conllu", `${word(1, "We", "PRON")}\n2\tleft\n\n`, /a.conllu, line 2: .*10 tab-separated/],
  ["a.csv", "word;lemma;PoS\nWe;we;ppis2", /a.csv, line 1: .*with tabs/],
  ["empty.txt", "", /without a sentence/],
  ["a.txt", latin, /a.txt, line 2: .*--encoding/],
  ["a.txt.gz", gzipSync(FILES.lines).subarray(0, 30), /a.txt.gz: unexpected end/],
])("a bad %s names the place and adds nothing", async (name, content, message) => {
  const { db } = await read("good.txt", FILES.lines);
  await expect(read(name, content, {}, db)).rejects.toThrow(message);
  expect([db.count("SELECT count(*) FROM sentences"), db.count("SELECT count(*) FROM fulltext")]).toEqual([2, 2]);
});

test("another encoding can be named", async () => {
  expect((await read("a.txt", latin, { encoding: "windows-1252" })).sentences[1]).toBe("A “café” opened.");
});

test("splitting loses no character and bounds every sentence", () => {
  const piece = fc.oneof(fc.constantFrom(". ", "? ", "Mr. ", "He ", '" ', "\n", "x".repeat(700)), fc.string());
  fc.assert(
    fc.property(fc.array(piece), (pieces) => {
      const sentences = splitSentences(pieces.join(""));
      expect(sentences.join("").replace(/\s/g, "")).toBe(pieces.join("").replace(/\s/g, ""));
      expect(sentences.filter(({ length }) => length > MAX_SENTENCE)).toEqual([]);
    }),
  );
});

test("titles without full stops stay one to a line, though many start in lower case", async () => {
  const words = "build.sh fails when the proxy drops a header in the second request of a long session".split(" ");
  const titles = Array.from({ length: 60 }, (_, at) => `issue${at} ${words.slice(0, 2 + ((at * 7) % 14)).join(" ")}`);
  expect((await read("a.txt", titles.join("\n"))).sentences).toEqual(titles);
});

test("wrapping at any width gives the same sentences", async () => {
  const sentences = [
    "The old mill took on six weavers last spring.",
    "Nobody asked Dr. Roe about it.",
    "Was that wise of them?",
  ];
  await fc.assert(
    fc.asyncProperty(fc.integer({ min: 10, max: 40 }), async (width) => {
      const wrapped = sentences.join(" ").replace(new RegExp(`(.{1,${width}})(?: |$)`, "g"), "$1\n");
      expect((await read("a.txt", wrapped)).sentences).toEqual(sentences);
    }),
    { numRuns: 20 },
  );
});

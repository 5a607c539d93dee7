import { gzipSync } from "node:zlib";
import { stringify } from "csv-stringify/sync";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { search } from "../../corpus/search.js";
import { splitSentences } from "../../corpus/split.js";
import { read } from "./read.js";

const [A, B] = ["The mill took on weavers, at last.", "Nobody gave up."];
const sentencesOf = async (name, content, options) => (await read(name, content, options)).sentences;
const tagsOf = ({ db }) => db.column("SELECT tags FROM sentences").map((tags) => tags.replace(/\d+:/g, ""));
const rows = (text) => text.replaceAll(" ", "\t").replaceAll("|", "\n");

describe("tables", () => {
  test.each([
    ["tabs", "a.tsv", `id\ttext\tlabel\n1\t${A}\tpos\n2\t${B}\tneg\n`],
    ["tabs under another name", "a.txt", `id\ttext\tlabel\n1\t${A}\tpos\n2\t${B}\tneg\n`],
    ["commas", "a.csv", `id,text,label\n1,"${A}",pos\n2,${B},neg\n`],
    ["semicolons, a title and empty rows", "a.csv", `Mill talk;;\n;;\n ID ;"Text";Label\n1;${A};pos\n;;\n2;${B};neg`],
    ["no header", "a.tsv", `1\tpos\t${A}\n2\tneg\t${B}\n`],
    ["another name for the text", "a.csv", `n,remark\n1,"${A}"\n2,${B}\n`],
    ["a column named text that has none", "a.csv", `text,remark\nt1,"${A}"\nt2,${B}\n`],
    ["one column", "a.csv", `sentence\n"${A}"\n${B}\n`],
    ["one column without quotes or a header", "a.csv", `${A}\n${B}\n`],
    ["a line end in a cell", "a.tsv", `id\ttext\n1\t"${A.replace(" on ", "\non ")}"\n2\t${B}\n`],
    ["a long comment above it", "a.txt", `${"# a remark\n".repeat(20)}1\tpos\t${A}\n2\tneg\t${B}\n`],
    ["a repeated header", "a.csv", `id,text\n1,"${A}"\nid,text\n2,${B}\n`],
  ])("with %s", async (_, name, content) => expect(await sentencesOf(name, content)).toEqual([A, B]));

  test("a quotation mark in a TSV cell is text", async () => {
    const cells = ['"We took on staff.', 'It was time," she said.'];
    expect(await sentencesOf("a.tsv", `id\ttext\tlabel\n1\t${cells[0]}\ta\n2\t${cells[1]}\tb`)).toEqual(cells);
  });

  test("a hit names its line and its row's id", async () => {
    const { db, added } = await read("a.csv", `id,text\nr1,${B}\nr2,"${A}"\n`);
    expect([added.column, search(db, "take on", { limit: 1 }).hits[0].source]).toEqual(["text", "a.csv:3 (r2)"]);
  });

  test("where two columns hold text, the user chooses", async () => {
    const table = `premise,hypothesis\n"${A}",${B}\n`;
    await expect(read("a.csv", table)).rejects.toThrow(/several columns.*--column: 1 "premise", 2 "hypothesis"/);
    expect(await sentencesOf("a.csv", table, { column: "Hypothesis" })).toEqual([B]);
    expect(await sentencesOf("a.csv", table, { column: "1" })).toEqual([A]);
  });

  test("whatever a spreadsheet writes comes back", async () => {
    const word = fc.constantFrom("mill", "took", '"on"', "a,b", "so;", "don't", "x|y", "café");
    const cell = fc.array(word, { minLength: 1, maxLength: 6 }).map((words) => `We said ${words.join(" ")}.`);
    await fc.assert(
      fc.asyncProperty(fc.array(cell, { minLength: 1 }), fc.constantFrom(",", ";", "\t"), async (cells, delimiter) => {
        const table = stringify([["id", "text", "label"], ...cells.map((text, id) => [id, text, "x"])], { delimiter });
        expect(await sentencesOf("a.csv", table)).toEqual(cells);
      }),
      { numRuns: 40 },
    );
  });
});

test("HTML loses its code, menus and footnote marks, and keeps its paragraphs apart", async () => {
  const page = `<html><style>p { top: 0 }</style><script>if (a < b) take("on")</script><nav><a>Home</a></nav>
    <h1>News</h1><p>Nobody gave&nbsp;up<sup><a href="#1">[1]</a></sup>.<!-- no --></p><ul><li>One<li>T<b>wo</b></ul>`;
  expect(await sentencesOf("a.html", page)).toEqual(["News", B, "One", "Two"]);
});

describe("subtitles", () => {
  const srt = (...cues) => cues.map((text, at) => `${at + 1}\n00:00:0${at},000 --> 00:00:0${at + 1},000\n${text}\n`);

  test("a sentence runs over cues, and its hit gives its time", async () => {
    const { db } = await read(
      "a.srt",
      srt("(LAUGHS) Hello.", "{\\an8}JOHN: We will take...", "...on more staff.").join("\n"),
    );
    expect(search(db, "take on", { limit: 1 }).hits).toMatchObject([
      { sentence: "We will take on more staff.", source: "a.srt (00:00:01)" },
    ]);
  });

  test.each([" \n", ""])("cues may be parted by %j", async (between) =>
    expect(await sentencesOf("a.srt", srt("We took", "42", "on.").join(between))).toEqual(["We took 42 on."]),
  );

  test("rolling captions give each line once", async () => {
    const cues = [" \nwe<00:00:00.500><c> took</c>", "we took\non staff", "on staff\n "];
    const vtt = cues.map((text, at) => `00:0${at}.000 --> 00:0${at + 1}.000\n${text}`).join("\n\n");
    expect(await sentencesOf("a.vtt", `WEBVTT\nKind: captions\n\n${vtt}`)).toEqual(["we took on staff"]);
  });
});

test.each([
  ["tagged", "The_DT mill_NN took_VVD on_RP"],
  ["tagged", "\tThe/at mill/nn-tl took/vbd on/rp\n"],
  ["tagged", "The/DT/the mill/NN/mill took/VBD/take on/RP/on"],
  ["vertical", rows("<s>|The DT the|mill NN mill|took VVD take|on RP on|</s>")],
  ["vertical", rows("The the AT0|mill mill NN1|took take VVD-VVN|on on AVP")],
  ["vertical", rows("1 The the DET|2 mill mill NOUN|3 took take VERB|4 on on ADP")],
  ["vertical", "The DT B-NP\nmill NN I-NP\ntook VBD B-VP\non RP B-PRT\n"],
  [
    "conllu",
    `# global.columns = ID FORM UPOS PARSEME:MWE\n${rows("1 The DET *|2 mill NOUN *|3 took VERB 1:VPC|4 on ADP 1")}`,
  ],
  ["coca-tagged", rows("7 1 The the at|7 2 mill mill nn1@|7 3 took take vvd|7 4 on on rp")],
  ["coca-tagged", rows("@@7 The the at|@@7 mill  nn1|@@7 took take vvd_vvn|@@7 on on rp")],
])("%s: %j gives a clean sentence with its tags", async (format, content) => {
  const result = await read("a.txt", content);
  expect([result.added.format, result.sentences, tagsOf(result)]).toEqual([
    format,
    ["The mill took on"],
    ["DET NOUN VERB ADP"],
  ]);
});

test("COCA's speakers and events are breaks, in both layouts", async () => {
  const tokens =
    "@!SMITH : We took @(NEWSBREAK) on we go qwq @ ! MARY JONES : Yes @ ( END-VIDEO ) Ask @ home ! No .".split(" ");
  const expected = ["We took", "on we go", "Yes", "Ask @ home!", "No."];
  expect(await sentencesOf("a.txt", `##5 ${tokens.join(" ")}`)).toEqual(expected);
  expect(await sentencesOf("a.txt", tokens.map((word) => `5\t${word}\t\tnn`).join("\n"))).toEqual(expected);
});

describe("plain text", () => {
  test.each([
    ["They car-\nried out the plan.", "They carried out the plan."],
    ["They car\u00AD\nried out the plan.", "They carried out the plan."],
    ["They car\u00ADried out the plan.", "They carried out the plan."],
    ["They ﬁgured it out.", "They figured it out."],
    ["It is a well-\nknown plan.", "It is a well-known plan."],
    ["We saw pre-\nand post-war art.", "We saw pre- and post-war art."],
    [`They took${" ".repeat(100_000)}it on.`, "They took it on."],
    ["BMW took it on.", "BMW took it on."],
    ["[1] They took it on.", "[1] They took it on."],
  ])("case %# is stored whole", async (text, sentence) => expect(await sentencesOf("a.txt", text)).toEqual([sentence]));

  test.each([
    "They took approx. 40 workers on.",
    "We put the 5 p.m. Friday meeting off.",
    "They took Acme Inc. Europe on.",
    "We wrote Smith et al. (2019) up.",
    "We put the Mar. 3 meeting off.",
    "The U.S. Army took No. 5 on.",
  ])("%j is one sentence", (text) => expect(splitSentences(text)).toEqual([text]));

  test.each([
    ["We left at 5 p.m.", "They stayed."],
    ["She joined Acme Inc.", "The pay was good."],
    ["He said no.", "Ann left."],
  ])("%j ends its sentence", (...sentences) => expect(splitSentences(sentences.join(" "))).toEqual(sentences));
});

const zip = (name) => {
  const header = Buffer.alloc(30);
  header.write("PK\x03\x04\x14");
  header.writeUInt16LE(name.length, 26);
  return Buffer.concat([header, Buffer.from(name), Buffer.alloc(200)]);
};
const png = Buffer.from("89504e470d0a1a0a0000000d4948445200000001000000010806000000000000000000000a49444154", "hex");

test.each([
  ["a.docx", zip("word/document.xml"), /a Word \(.docx\) document|ZIP archive/],
  ["a.zip", zip("a.txt"), /a ZIP archive. Unpack it/],
  ["a.png", png, /a PNG file.*image/],
  ["a.png.gz", gzipSync(png), /a PNG file/],
  ["a.txt", "%PDF-1.4\n1 0 obj\n", /a PDF document/],
  ["a.json", '[{"text": "We left."}]', /a JSON array/],
  ["a.txt", '[\n  "We left.",\n  "We came."\n]', /a JSON array/],
  ["a.txt.gz", "We left.", /named .gz, but is plain text/],
  ["a.xml", '<?xml version="1.0"?><text>We left.</text>', /this is XML/],
  ["a.txt", "<review>We left.</review>\n", /this is XML/],
  ["a.csv", `n,remark\n1,${A}\n2,${B}\n3,Oh, no, we left.\n`, /line 2: the row has 3 cells/],
  ["db_news.txt", rows("7 1 55|7 2 918|7 3 4|"), /COCA's database layout.*linear text/],
  ["a.csv", "id,score\n1,0.5\n2,0.7\n", /no column of the table holds sentences/],
  ["a.csv", `id,text,label\n1,${B},a\n2,${A},b\n`, /line 3: the row has 4 cells/],
  ["a.csv", `id,text\n1,${B}\n2,"${B}\n3,${B}\n`, /line 3: a quote/],
  ["a.csv", `id,text\n1,${B}\n2,"${B}\n3,"${B}"\n`, /line 3: a quote/],
  ["a.srt", "1\n00:00:01,000 --> soon\nWe left.\n", /line 2: expected a cue's times/],
  ["a.txt", "12 14\n15 9\n", /numbers or signs in place of words/],
  ["a.html", "<div>".repeat(6000), /nest more than/],
])("%s is refused with its cause (%#)", (name, content, cause) => expect(read(name, content)).rejects.toThrow(cause));

test("a JSON line whose text is null is passed over, like an empty cell", async () => {
  const { sentences } = await read("a.jsonl", '{"text": null}\n{"text": "We left."}');
  expect(sentences).toEqual(["We left."]);
});

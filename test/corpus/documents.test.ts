import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { search } from "../../corpus/search.js";
import { read } from "./read.js";

const [A, B, C] = ["The yard took on six riveters.", "Nobody gave up.", "They put off the launch until the thaw."];
const SEEDED = { seed: 22, numRuns: 30 };
const wrap = (text, width) => text.replace(new RegExp(`(.{1,${width}})(?: |$)`, "g"), "$1\n");

async function expectRead(name, content, format, sentences) {
  const result = await read(name, content);
  expect([result.added.format, ...result.sentences]).toEqual([format, ...sentences]);
  return result.db;
}

describe("Project Gutenberg", () => {
  const book = (text, start = "*** START OF THE PROJECT GUTENBERG EBOOK SHIPS ***") =>
    `The Project Gutenberg eBook of Ships\n\nYou may give it away.\n\n${start}\n\n${text}\n\n*** END OF THE PROJECT GUTENBERG EBOOK SHIPS ***\n\nSend in a donation.\n`;

  test.each([
    ["italics and bold", book("The yard _took\non_ six =riveters=.")],
    ["a mark on two lines", book(A, "***START OF THIS PROJECT GUTENBERG EBOOK SHIPS AND\nTHEIR MAKERS***")],
    [
      "credits and a closing line",
      book(`Produced by A. Reader and\nothers\n\n${A}\n\nEnd of Project Gutenberg's Ships`),
    ],
    [
      "notes",
      book(
        `[Illustration: A [new]\nhull.]\n\nThe yard took[1] on\n[Pg 9]\nsix riveters.\n\n * * *\n\n[Footnote 1: Or not.]`,
      ),
    ],
    [
      "a long old header",
      `Project Gutenberg Etext of Ships\n${"Read this.\n".repeat(350)}*END*THE SMALL PRINT!*END*\n\n${A}`,
    ],
    ["no marks", `Project Gutenberg Etext of Ships\n\n${A}`, ["Project Gutenberg Etext of Ships", A]],
    ["two books in one file", book(A) + book(B), [A, B]],
  ])("with %s", (_, content, sentences = [A]) => expectRead("a.txt", content, "gutenberg", sentences));

  test("a hit names the file's own line", async () => {
    const { db } = await read("a.txt", book(`[Illustration: A\nhull.]\n${B}\n${A}`));
    expect(search(db, "take on", { limit: 1 }).hits[0].source).toBe("a.txt:10");
  });

  test("as HTML", () => {
    const body = '</pre><p>The yard took <span class="pagenum">[Pg 9]</span>on six riveters.</p><pre>';
    return expectRead("a.html", `<style>${"p {}\n".repeat(400)}</style><pre>${book(body)}</pre>`, "html", [A]);
  });
});

describe("TEI", () => {
  const tei = (body) =>
    `<?xml version="1.0"?>\n<!DOCTYPE TEI [<!ENTITY a "b">]>\n<TEI><teiHeader><p>We waive our rights.</p></teiHeader>\n<text><body>${body}</body></text></TEI>`;

  test.each([
    "<choice>\n <sic>tok</sic>\n <corr>took</corr>\n</choice> on",
    "<choice><reg>took</reg><orig>tooke</orig></choice> on",
    "<app><lem>took</lem><rdg>had</rdg></app> on",
    "<subst>\n<del>put</del>\n<add>took</add>\n</subst> on",
    'took<note><p>Faded.</p></note><ref type="noteAnchor">1</ref> on',
    'to-\n  <lb break="no"/>\n  ok on',
    "took\n\n<pb/><fw>SHIPS 9</fw>\non",
    "<hi>t</hi>ook<lb/>on",
    "took<pause/>on",
    "took&nbsp;<![CDATA[on]]>",
  ])("%j is read as its words", (words) =>
    expectRead("a.xml", tei(`<p>The yard ${words} six riveters.</p>`), "tei", [A]),
  );

  test("verse runs over its lines, and a play loses its speakers and directions", () => {
    const play = `<sp><speaker>Ann</speaker><l>The yard took</l><stage>Aside.</stage><l>on six riveters.</l></sp><sp><p>${B}</p></sp>`;
    return expectRead("a.txt", tei(play), "tei", [A, B]);
  });

  test.each([
    '<w c5="PNP" pos="PRON">We </w><w c5="VM0">ca</w><w c5="XX0">n\'t </w><mw c5="AV0"><w c5="VVI">give </w><w c5="AVP">up</w></mw><c c5="PUN">.</c>',
    '<w pos="PPIS2">We</w><w pos="VM">ca</w><w pos="XX">n\'t</w><w pos="VVI">give</w><w pos="RP">up</w><w pos="YSTP">.</w>',
    '\n<w pos="PRP">We</w>\n<w pos="MD">ca</w>\n<w pos="XX">n\'t</w>\n<w msd="UPosTag=VERB">gi<hi>ve</hi></w>\n<w pos="RP">up</w>\n<pc>.</pc>\n',
  ])("words keep their tags (%#)", async (words) => {
    const db = await expectRead("a.xml", `<text id="K1"><s n="7">${words}</s></text>`, "tei", ["We can't give up."]);
    expect(db.get("SELECT tags, reference FROM sentences")).toEqual({
      tags: "0:PRON 3:AUX 5:PART 9:VERB 14:ADP",
      reference: "K1 7",
    });
  });

  test("no hit runs across two speakers, and a name that was taken out leaves its place", async () => {
    const talk = '<text><u who="a">we had to give</u>\n<u who="b">up there ask <anon type="name"/> first</u></text>';
    const db = await expectRead("a.xml", talk, "tei", ["we had to give", "up there ask … first"]);
    expect(search(db, "give up", { limit: 1 }).hits).toEqual([]);
  });

  test("markup between any two words changes nothing", () => {
    const between = fc.constantFrom(
      " ",
      "\n",
      "<lb/>",
      " <note>See <hi>it</hi>.</note>",
      "<pb/> <fw>9</fw>",
      " <!-- x -->",
    );
    const words = `${A} ${C}`.split(" ");
    const gaps = fc.array(between, { minLength: words.length, maxLength: words.length });
    const check = async (marks) =>
      void (await expectRead("a.xml", tei(`<p>${words.map((word, at) => word + marks[at]).join("")}</p>`), "tei", [
        A,
        C,
      ]));
    return fc.assert(fc.asyncProperty(gaps, check), SEEDED);
  });
});

describe("Markdown", () => {
  test.each([
    [
      "marks and links",
      "The *yard* **took**\n[on][ref] [six](http://a.example) riveters.[^1]\n\n[ref]: http://a.example",
      [A],
    ],
    [
      "front matter and code",
      `---\ntitle: Set up\n---\n${A}\n\n~~~\nset up\n\nrun on\n~~~\n\n    git check out\n`,
      [A],
    ],
    [
      "lists, quotes and tables",
      `- [x] Hulls\n- ${A}\n\n> ${B}\n\n| Part |\n|---|\n| Keel |\n| \`git add\` |`,
      ["Hulls", A, B, "Part", "Keel"],
    ],
    [
      "code in a sentence",
      "Ask `git` to run `git check out` from <http://a.example> now.",
      ["Ask git to run … from … now."],
    ],
    ["badges and HTML", `[![build](b.svg)](http://a.example)\n<!-- no -->\n\n<p align="center">${B}</p>`, [B]],
  ])("with %s", (_, content, sentences) => expectRead("a.md", content, "markdown", sentences));

  test("is told from its marks under another name", () =>
    expectRead("a.txt", "# Yards\n\nNobody **gave** up.", "markdown", ["Yards", B]));

  test("a long file keeps its code blocks whole and its lines right", async () => {
    const code = `\`\`\`\n${"set up\n\n".repeat(40_000)}\`\`\``;
    const db = await expectRead("a.md", `${B}\n\n${code}\n\n- Hulls\n- ${A}\n`, "markdown", [B, "Hulls", A]);
    expect(db.column("SELECT line FROM sentences")).toEqual([1, 80_006, 80_007]);
  });
});

describe("HTML inside text", () => {
  test.each([
    ["Nobody gave&nbsp;up<br /><br />We <a href='/'>left</a>.", ["Nobody gave up", "We left."]],
    ["<p>Hulls</p><p>Nobody gave up.</p>", ["Hulls", B]],
    ["Nobody &lt;b&gt;gave&lt;/b&gt;&amp;nbsp;up.", [B]],
    ["AT&T has a <unk> & 3 < 4 &copyright; <b and c> too.", ["AT&T has a <unk> & 3 < 4 &copyright; <b and c> too."]],
    [`History\n${A}`, ["History", A]],
  ])("%j in a cell or a field", async (text, sentences) => {
    await expectRead("a.csv", `id,text\n1,"${text}"\n`, "table", sentences);
    await expectRead("a.jsonl", JSON.stringify({ text }), "jsonl", sentences);
  });

  test("in a file with a review a line", () =>
    expectRead("a.txt", `${A}<br /><br />Fish &amp; chips\n${B}`, "html-lines", [A, "Fish & chips", B]));
});

describe("text from a PDF", () => {
  test("sentences run on past any header and page number", () => {
    const sentences = [
      A,
      C,
      "The owners carried out a survey of the slip.",
      B,
      "A clerk wrote down what each had said.",
    ];
    const layout = fc.record({
      width: fc.integer({ min: 25, max: 45 }),
      height: fc.integer({ min: 2, max: 3 }),
      header: fc.constantFrom("", "Yard Report 2020\n\n", "Yard Report 2020\n\n#\n\n", "# Yard Report\n\n"),
      footer: fc.constantFrom("", "\n#\n", "\n- # -\n", "Page # of 9\n", "\n© The Yard. All rights reserved.\n#\n"),
    });
    const check = async ({ width, height, header, footer }) => {
      const pages = wrap(sentences.join(" "), width).match(new RegExp(`(.*\n){1,${height}}`, "g"));
      const text = pages.map((page, at) => `${(header + page + footer).replaceAll("#", at + 1)}\f`).join("");
      await expectRead("a.txt", text, "pdf-text", sentences);
    };
    return fc.assert(fc.asyncProperty(layout, check), SEEDED);
  });

  test.each([
    ["a header that comes once", "They put\n\n1\n\fYard Report\n\noff the launch until the thaw.\n\f", [C]],
    ["a broken word", "They put off the launch un-\n\niv\n\ftil the thaw.\n\f", [C]],
    ["a footnote", `They put\n1 ${B}\n\n4\n\foff the launch until the thaw.\n\f`, [B, C]],
    [
      "a heading, contents and bullets",
      `Staff . . . . . . . 2\n\nStaff\n${A}\n• new hulls\n• old hulls\n\f`,
      ["Staff", A, "new hulls", "old hulls"],
    ],
    [
      "a year above the page's number",
      "It opened in\n1998\n\n4\n\fand did well.\n\f",
      ["It opened in 1998 and did well."],
    ],
  ])("with %s", (_, content, sentences) => expectRead("a.txt", content, "pdf-text", sentences));
});

describe("a byte order mark", () => {
  const little = Buffer.from(`\uFEFFid\ttext\r\n1\tThe café took on staff.\r\n2\t${B}\r\n`, "utf16le");

  test.each([
    ["utf-16le", little, undefined],
    ["utf-16be", Buffer.from(little).swap16(), "utf-8"],
    ["utf-16le", gzipSync(little), "windows-1252"],
    ["utf-8", Buffer.from(little.toString("utf16le")), "windows-1252"],
  ])("names the encoding %s (%#)", async (encoding, content, given) => {
    const { added, sentences } = await read("a.txt", content, { encoding: given });
    expect([added.encoding, ...sentences]).toEqual([encoding, "The café took on staff.", B]);
  });
});

test.each([
  ["&-uh put the\u00A0[/] the lid on . \x1510_900\x15", "put the lid on."],
  ["<I goed [: went]> [//] we goed [: went] [*] (.) out +...", "we went out."],
  ["+< (be)cause it's a ice+cream@c [= points]\n\tis n't it ?", "because it's a ice cream isn't it?"],
  ["0is &=laughs <no: more> [>] xxx !", "no more…!"],
])("the CHAT utterance %j is what was said", (said, sentence) => {
  const transcript = `@UTF8\n@Begin\n@Participants:\tMOT Mother,\n\tCHI Child\n*MOT:\t${said}\n%com:\tshe sits\n\tdown\n*CHI:\txxx .\n@End`;
  return expectRead("a.txt", transcript, "childes", [sentence]);
});

test.each([
  "1/2/24, 9:14\u202FPM - Ann added Bo\n1/2/24, 9:15\u202FPM - Ann: we gave\n1/2/24, 9:15\u202FPM - Bo: <Media omitted>\n1/2/24, 9:16\u202FPM - Roe, Bo: up at\nnine",
  "[01.02.24, 09:14:03] Ann: we gave \u200E<This message was edited>\n\u200E[01.02.24, 09:14:09] Bo: \u200Eimage omitted\n[01.02.24, 09:15:00] +44 7700 900000: up at nine",
  "[09:14] <ann> we gave\n[09:14] *** bo has joined\n[09:15] <@bo> up at nine",
  "[01-Feb-24 09:14 AM] ann\nwe gave\n\n[01-Feb-24 09:15 AM] bo\nup at nine",
  "Ann Roe, [01.02.2024 09:14]\nwe gave\n\nBo, [01.02.2024 09:15]\nup at nine",
  "09:14:03 From Ann to Everyone:\n\twe gave\n09:15:00 From Bo to Everyone:\n\tup at nine",
  "[00:00:03] Ann\u00A0Roe: we gave\n[00:00:09] up at nine",
])("a chat log gives each message alone (%#)", (log) =>
  expectRead("a.txt", log, "messages", ["we gave", "up at nine"]),
);

test.each([
  ["1:10 And the yard took on men.\n1:11 And he said: go.\n1:12 And they went.", "lines"],
  [`2024-02-01 09:14,Ann,"Note: ${A}"\n2024-02-01 09:15,Bo,"Note: ${B}"`, "table", "a.csv"],
  [`We read it at Project Gutenberg.\n# 1 in the charts\n${A}`, "lines"],
])("%j is not taken for another format", async (content, format, name = "a.txt") =>
  expect((await read(name, content)).added.format).toBe(format),
);

test("WikiExtractor's articles lose their titles and headings, and a hit names its article", async () => {
  const article = (title, text) => `<doc id="1" url="u" title="${title}">\n${title}\n\n${text}\n</doc>\n`;
  const content =
    article("Yards &amp; Slips", `Early years.\n${A}`) +
    article("Oh, What a Yard!", `Later history\n${B.replaceAll(" ", "\u00A0")}`);
  const db = await expectRead("wiki_00", content, "wiki", [A, B]);
  expect(search(db, "take on", { limit: 1 }).hits[0].source).toBe("wiki_00:5 (Yards & Slips)");
});

test.each([
  ["no length", "1\n00:00:01,000 --> 00:00:01,000\nNobody\n\n2\n00:00:03,000 --> 00:00:02,000\ngave up.", "srt"],
  ["coordinates", "1\n00:00:01,000 --> 00:00:02,000  X1:100 X2:200 Y1:5 Y2:9\nNobody gave up.", "srt"],
  ["double spacing", "1\n\n0:0:1,0 --> 0:0:2,0\n\nNobody\n\n\n2\n\n0:0:2,0 --> 0:0:3,0\n\ngave up.\n", "srt"],
  ["YouTube's times", "0:00:01.000,0:00:02.000\nNobody\n\n0:00:02.000,0:00:03.000\ngave up.", "srt"],
  ["no length, in WebVTT", "WEBVTT\n\n00:01.000 --> 00:01.000\nNobody gave up.\n\nNOTE\nThe end.", "vtt"],
])("a subtitle cue with %s is kept", (_, content, format) => expectRead("a.txt", content, format, [B]));

test.each([
  ['<mediawiki xml:lang="en">\n<page><text>We left.</text></page>', /MediaWiki dump.*wikiextractor/],
  ["'''Ely''' is a [[city]].\n== History ==", /MediaWiki markup.*pandoc/],
  ["% draft\n\\documentclass{article}", /LaTeX.*pandoc/],
  ["{1}{25}We left.", /MicroDVD.*SRT/],
  ['<?xml version="1.0"?>\n<tt xmlns="x"><body><p>We left.</p></body></tt>', /TTML.*SRT/],
  ["%PDF-1.4\n1 0 obj\n", /PDF document.*pdftotext/],
])("%j is refused by name, with a way to convert it", (content, cause) =>
  expect(read("a.txt", content)).rejects.toThrow(cause),
);

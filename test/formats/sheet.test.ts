import { stringify } from "csv-stringify/sync";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { readSheet } from "../../formats/sheet.js";

const KNOWN = ["word", "part of speech"];
const read = (source) => readSheet(typeof source === "string" ? Buffer.from(source) : source, "words.csv", KNOWN);
const cellsOf = (source) => read(source).rows.map(({ cells }) => cells);

describe("a spreadsheet's rows", () => {
  it.each([
    ["commas", 'word,part of speech\ncafé,"noun, or not"\n'],
    ["semicolons, a mark and Windows line ends", "\uFEFFWord;Part_of_speech\r\ncafé;noun, or not\r\n;\r\n"],
    ["a stated separator", "sep=;\nword;part of speech\ncafé;noun, or not"],
    ["Unicode text", Buffer.from('\uFEFFword\tpart of speech\r\ncafé\t"noun, or not"\r\n', "utf16le")],
    [
      "titles, and a repeated header",
      'My words, May\n\nword,part of speech\n café ,"noun, or not"\nword,part of speech',
    ],
  ])("are the same with %s", (_, source) => {
    expect(read(source).header).toEqual(KNOWN);
    expect(cellsOf(source)).toEqual([["café", "noun, or not"]]);
  });

  it("are numbered as the spreadsheet numbers them", () => {
    const { rows } = read('Title\nword,part of speech\n"two\nlines",noun\n\n,\nlast,verb\n');
    expect(rows.map(({ number }) => number)).toEqual([3, 6]);
  });

  it("need no header, and no second column", () => {
    expect(read("give up\nwell, well\ncarry on\n").header).toBeUndefined();
    expect(cellsOf("give up\nwell, well\ncarry on\n")).toEqual([["give up"], ["well, well"], ["carry on"]]);
    expect(cellsOf("Word\ngive up\n")).toEqual([["give up"]]);
    expect(cellsOf("")).toEqual([]);
  });

  it.each([
    [Buffer.from("word\ncaf\xe9\n", "latin1"), 'not UTF-8 text, on line 2. Save it as "CSV UTF-8"'],
    [Buffer.from("PK\x03\x04"), "is a workbook"],
    ['word,part of speech\na,noun\n"b,noun\nc,noun\n', "row 3: a quote that opens here is not closed"],
  ])("are refused with the cause where they cannot be read", (source, message) => {
    expect(() => read(source)).toThrow(message);
  });

  it("come back as they were written", () => {
    const cell = fc.string({ unit: fc.constantFrom(...'aé ,;\t"\n='), maxLength: 6 }).map((text) => `x${text}x`);
    fc.assert(
      fc.property(fc.array(fc.tuple(cell, cell)), fc.constantFrom(",", ";", "\t"), (rows, delimiter) => {
        const text = stringify([KNOWN, ...rows], { delimiter, record_delimiter: "windows", quoted_match: /\n/ });
        expect(cellsOf(text)).toEqual(rows);
      }),
      { seed: 1, numRuns: 300 },
    );
  });
});

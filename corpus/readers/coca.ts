import { UserError } from "../../common/errors.js";
import type { Emit } from "../types.js";
import { Assembler } from "./assembler.js";
import { filled, type LineReader, type Source, shareOf } from "./reader.js";
import { isTag, universalTag } from "./tagsets.js";

const TEXT_ID = /^(?:##|@@)(\d+)$/;
const BREAK = /^(<[ph]>|#|\/\/|qwq)$/i;
const NAME = String.raw`\p{Lu}[^\s\p{Ll}@:]*`;
/** "@!NAME :", "@ ! NAME :" and "@(NEWSBREAK)", in tokens joined by spaces. */
const SPOKEN_MARKUP = new RegExp(
  String.raw`^(?:@ ?! ?${NAME}(?: [^\s\p{Ll}@:]+)* ?:|@!\S+(?: :)?|@\([^()@]*\)|@\(\S+|@ \( ?[^()@\p{Ll}]*\))(?= |$)`,
  "u",
);
const LONGEST_MARKUP = 10;

interface CocaToken {
  word: string;
  line: number;
  tag?: string;
}

/** Takes COCA's ids, breaks and speakers out of its tokens. A token that may open markup waits for the next few. */
class CocaText {
  private readonly sentences: Assembler;
  private waiting: CocaToken[] = [];

  constructor(emit: Emit) {
    this.sentences = new Assembler(emit);
  }

  private pass({ word, line, tag }: CocaToken): void {
    if (TEXT_ID.test(word) || BREAK.test(word)) this.sentences.begin(TEXT_ID.exec(word)?.[1]);
    else this.sentences.add(word, line, tag);
  }

  private passFirst(): void {
    const [first] = this.waiting;
    const markup = first?.word.startsWith("@") && SPOKEN_MARKUP.exec(this.waiting.map(({ word }) => word).join(" "));
    if (markup) this.sentences.begin();
    else if (first) this.pass(first);
    this.waiting = this.waiting.slice(markup ? markup[0].split(" ").length : 1);
  }

  add(token: CocaToken): void {
    if (this.waiting.length === 0 && !token.word.startsWith("@")) this.pass(token);
    else this.waiting.push(token);
    while (this.waiting.length > LONGEST_MARKUP || this.waiting[0]?.word.startsWith("@") === false) this.passFirst();
  }

  end(): void {
    while (this.waiting.length) this.passFirst();
    this.sentences.end();
  }
}

export function cocaLinearReader(emit: Emit): LineReader {
  const text = new CocaText(emit);
  return {
    end() {},
    line(line, number) {
      for (const [word] of line.matchAll(/\S+/g)) text.add({ word, line: number });
      text.end();
    },
  };
}

export function looksLinearCoca(opening: string[]): boolean {
  const lines = filled(opening);
  const first = lines.findIndex((line) => /^(##|@@)\d+\s/.test(line.trimStart()));
  // A title may stand above the first text.
  return first >= 0 && first < 5 && shareOf(lines.slice(first), (line) => /^(##|@@)\d/.test(line.trimStart())) >= 0.5;
}

const namesIn = (line: string): string[] =>
  line.split(/[\t,;|]/).map((name) => name.replaceAll('"', "").trim().toLowerCase());

function namesColumns(line: string): boolean {
  const names = namesIn(line);
  return ["word", "lemma", "pos"].every((name) => names.includes(name));
}

const isId = (field: string | undefined): boolean => /^(##|@@)?\d+$/.test(field?.trim() ?? "");
const fieldsOf = (line: string): string[] => line.split("\t").map((field) => field.trim());

/** How many columns of ids come before the word: none, the text's, or the text's and the token's. */
function idColumnsIn(opening: string[]): number {
  const rows = opening.map(fieldsOf).filter((row) => row.length > 2 && row.some(Boolean));
  const holdsIds = (column: number): boolean =>
    shareOf(rows, (row) => row.length > column + 3 && isId(row[column])) >= 0.5;
  if (!holdsIds(0)) return 0;
  return holdsIds(1) ? 2 : 1;
}

export function looksTaggedCoca(opening: string[]): boolean {
  const lines = filled(opening);
  if (lines.some((line) => /^<\/?(s|text|doc)[ >]/.test(line))) return false;
  if (lines.slice(0, 10).some(namesColumns)) return true;
  const ids = idColumnsIn(lines);
  const rows = lines.map(fieldsOf).filter((row) => row.length > 2);
  // A first column that changes with every row counts words, and names no text.
  if (ids > 0 && rows.length > 2 && new Set(rows.map(([id]) => id)).size > rows.length / 2) return false;
  const isClaws = (tag = ""): boolean => isTag(tag) && tag === tag.toLowerCase();
  const tagged = rows.filter((row) => isClaws(row[ids + 2]) && !row.some((field) => field.includes(" ")));
  return tagged.length > lines.length / 2;
}

function checkHeader(line: string): void {
  const names = namesIn(line).filter(Boolean);
  if (names[0] === "wordid")
    throw new UserError(
      "this is the lexicon of COCA's database layout, not text. Add its linear text or its word/lemma/PoS files",
    );
  if (names.slice(-3).join() !== "word,lemma,pos" || names.length > 5 || /[,;|"]/.test(line))
    throw new UserError("expected up to two ids and then word, lemma and PoS, in that order, with tabs and no quotes");
}

const isTitle = (fields: string[]): boolean => fields.length < 3 || filled(fields).length < 2;

export function cocaTaggedReader(emit: Emit, { opening }: Source): LineReader {
  const text = new CocaText(emit);
  const ids = idColumnsIn(opening);
  let textId = "";
  let started = false;
  const addRow = (fields: string[], line: number): void => {
    if (fields.length < ids + 3 || fields.slice(ids + 3).some(Boolean))
      throw new UserError(
        `expected word, lemma and tag in ${ids + 3} tab-separated columns, but found ${fields.length}`,
      );
    const [id = ""] = fields;
    if (ids > 0 && id !== textId) text.add({ word: `##${id.replace(/\D/g, "") || 0}`, line });
    [textId, started] = [id, true];
    const [word = "", , tag = ""] = fields.slice(ids);
    if (word) text.add({ word, line, tag: universalTag(tag, word) });
  };
  return {
    end: () => text.end(),
    line(line, number) {
      if (!line.trim()) return;
      const fields = fieldsOf(line);
      const [first = ""] = fields;
      if (!started && namesColumns(line)) checkHeader(line);
      else if (TEXT_ID.test(first) && (ids === 0 || !fields[ids])) text.add({ word: first, line: number });
      else if (started || !isTitle(fields)) addRow(fields, number);
    },
  };
}

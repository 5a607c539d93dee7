// TEI, and the XML of the British National Corpora, which follows it.
import { Parser } from "htmlparser2";
import { sum } from "../../common/collections.js";
import type { Emit } from "../types.js";
import { Assembler } from "./assembler.js";
import { checkDepth, withoutEntities } from "./html.js";
import { plainReader } from "./plain.js";
import { LEFT_OUT, type LineReader } from "./reader.js";
import { universalTag } from "./tagsets.js";

const names = (list: string): Set<string> => new Set(list.toLowerCase().split(/\s+/));

/** What the editor, the printer or the transcriber added, or the writer struck out. */
const NOT_TEXT = names(
  `teiHeader header facsimile sourceDoc standOff titlePage castList note noteGrp fw speaker stage figDesc desc bibl listBibl
  formula egXML index interp interpGrp spanGrp linkGrp fs timeline listPerson del surplus metamark trunc`,
);
/** These end a sentence. Any other element may stand inside a word. */
const BLOCKS = names(
  `TEI text wtext stext front body back div div1 div2 div3 div4 div5 div6 div7 p ab s u sp lg head list item label table row
  cell opener closer salute signed dateline byline trailer epigraph argument post posting`,
);
const SPACES = names("pause vocal event incident kinesic shift space stage addrLine");
const LINE_ENDS = names("l lb pb cb");
const TOKENS = names("w c pc");
/** Only one child of these is read: the first that is not a form before its correction. */
const ALTERNATIVES = names("choice app");
const UNCORRECTED = names("sic orig abbr am");
const TEXTS = names("TEI bncDoc text");
const LONGEST_BLOCK = 50_000;

type Attributes = Record<string, string | undefined>;

interface Element {
  name: string;
  attributes: Attributes;
  isHidden: boolean;
  isEmpty: boolean;
  /** Whether one of its alternatives was read. */
  hasChosen?: boolean;
}

/** A stretch of a block's text. A word that has an element of its own comes with that element's attributes. */
interface Piece {
  text: string;
  line: number;
  token?: Attributes;
}

export const isTei = (opening: string[]): boolean =>
  /^\s*</.test(opening.join("")) &&
  opening.some((line) => /<(\w+:)?(TEI(\.2)?|teiCorpus|teiHeader|bncDoc)(\s|>|$)/.test(line));

/** The BNC of 2014 has no header of TEI's, but its utterances and words. */
export const looksTei = (opening: string[]): boolean =>
  /^\s*</.test(opening.join("")) && opening.some((line) => /<u [^<>]*\bwho=|<w( [^<>]*)?>[^<>]+<\/w>/.test(line));

function tagOf({ c5, pos, msd, type }: Attributes, word: string): string | undefined {
  return universalTag(c5 ?? /UPosTag=(\w+)/.exec(msd ?? "")?.[1] ?? pos ?? type ?? "", word);
}

function readTokens(pieces: Piece[], sentences: Assembler): void {
  // The BNC keeps each space inside the word before it, so that "gonna" is two words without one.
  const hasOwnSpaces = pieces.some(({ text, token }) => token && /\S $/.test(text));
  for (const { text, line, token } of pieces) {
    if (/left|both/.test(token?.join ?? "")) sentences.glue();
    for (const word of text.match(/\S+/g) ?? []) sentences.add(word, line, token && tagOf(token, word));
    if (token && (/right|both/.test(token.join ?? "") || (hasOwnSpaces && /\S$/.test(text)))) sentences.glue();
  }
  sentences.end();
}

function readProse(pieces: Piece[], sentences: LineReader): void {
  let [open, opened] = ["", 0];
  for (const { text, line } of [...pieces, { text: "\n", line: 0 }]) {
    if (!open.trim()) opened = line;
    open += text;
    if (!text.endsWith("\n")) continue;
    if (open.trim()) sentences.line(open, opened);
    open = "";
  }
  sentences.end();
}

/** Gathers the text of one paragraph, sentence or utterance at a time. */
class Block {
  private pieces: Piece[] = [];
  private isInWord = false;
  reference?: string;

  constructor(private readonly emit: Emit) {}

  add(piece: Piece): void {
    const text = (this.isInWord ? piece.text.trimStart() : piece.text).replaceAll("ſ", "s");
    if (!text) return;
    this.isInWord = false;
    const last = this.pieces.at(-1);
    if (piece.token && last?.token === piece.token) last.text += text;
    else if (this.pieces.push({ ...piece, text }) > LONGEST_BLOCK) this.end();
  }

  /** A line ends inside a word, whose halves are joined without the hyphen. */
  joinWord(): void {
    while (this.pieces.at(-1)?.text.trim() === "") this.pieces.pop();
    const last = this.pieces.at(-1);
    if (last) last.text = last.text.trimEnd().replace(/[-¬\u2010]$/, "");
    this.isInWord = true;
  }

  end(isSentence = false): void {
    const { pieces, reference } = this;
    const emit: Emit = (sentence) => this.emit({ ...sentence, reference });
    const size = (some: Piece[]): number => sum(some.map(({ text }) => text.trim().length));
    if (size(pieces.filter(({ token }) => token)) > size(pieces) / 2)
      readTokens(pieces, new Assembler(emit, isSentence));
    else if (pieces.length) readProse(pieces, plainReader(emit, true));
    [this.pieces, this.isInWord] = [[], false];
  }
}

function isHidden(name: string, attributes: Attributes, parent?: Element): boolean {
  if (parent?.isHidden || NOT_TEXT.has(name)) return true;
  if (name === "ref" && /note/i.test(attributes.type ?? "")) return true;
  if (!parent || !ALTERNATIVES.has(parent.name)) return false;
  if (parent.hasChosen || UNCORRECTED.has(name)) return true;
  parent.hasChosen = true;
  return false;
}

export function teiReader(emit: Emit): LineReader {
  const block = new Block(emit);
  const open: Element[] = [];
  let token: Element | undefined;
  let textId = "";
  let line = 0;
  const add = (text: string): void => block.add({ text, line, token: token?.attributes });
  const boundary = ({ name, attributes }: Element): void => {
    if (BLOCKS.has(name)) block.end(name === "s");
    else if (attributes.break === "no") block.joinWord();
    else if (LINE_ENDS.has(name) && !token) add("\n");
  };
  const noteReference = ({ name, attributes }: Element): void => {
    if (TEXTS.has(name)) textId = attributes["xml:id"] ?? attributes.id ?? textId;
    const number = name === "s" || name === "u" ? attributes.n : undefined;
    if (number || TEXTS.has(name)) block.reference = `${textId} ${number ?? ""}`.trim().slice(0, 200) || undefined;
  };
  const parser = new Parser(
    {
      onopentag(written, attributes) {
        const name = written.replace(/^\w+:/, "").toLowerCase();
        const parent = open.at(-1);
        const element = { name, attributes, isHidden: isHidden(name, attributes, parent), isEmpty: true };
        checkDepth(open.push(element));
        if (parent) parent.isEmpty = false;
        if (SPACES.has(name) && !parent?.isHidden) add(" ");
        if (element.isHidden) return;
        boundary(element);
        noteReference(element);
        if (TOKENS.has(name)) token ??= element;
      },
      onclosetag() {
        const element = open.pop();
        if (!element || element.isHidden) return;
        const { name, isEmpty } = element;
        if (name === "gap" || (isEmpty && (name === "anon" || name === "unclear"))) add(LEFT_OUT);
        boundary(element);
        if (token === element) token = undefined;
      },
      ontext(text) {
        const parent = open.at(-1);
        if (!parent || parent.isHidden || ALTERNATIVES.has(parent.name)) return;
        if (!text.trim() && /^(subst|gap)$/.test(parent.name)) return;
        parent.isEmpty = false;
        add(withoutEntities(text));
      },
    },
    // Older files use HTML's entities, such as &mdash;.
    { xmlMode: true, decodeEntities: false },
  );
  return {
    line(text, number) {
      line = number;
      parser.write(`${text}\n`);
    },
    end() {
      parser.end();
      block.end();
    },
  };
}

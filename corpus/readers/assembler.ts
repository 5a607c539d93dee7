import { MAX_SENTENCE, squeeze } from "../split.js";
import type { Emit } from "../types.js";

const CLINGS = /^(n['’]t|['’](s|m|d|re|ve|ll)?|[.,;:?!)\]%”…]+)$/i;
const OPENS = /^[([$£€“‘`]$/;
/** How the Penn Treebank and corpora after it write quotes and brackets. */
const ESCAPES = new Map(
  Object.entries({ "``": "“", "''": "”", "-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]" }),
);

/** Puts tokens back together as sentences: "is n't" is "isn't". */
export class Assembler {
  private text = "";
  private tags: string[] = [];
  private opened = 0;
  private reference?: string;
  private inQuote = false;
  private glued = false;
  private closed = false;

  /** Unless the file marks where its sentences end, they end at their punctuation. */
  constructor(
    private readonly emit: Emit,
    private readonly marksEnds = false,
  ) {}

  end(): void {
    const { text, opened, reference, tags } = this;
    if (/[\p{L}\d]/u.test(text)) this.emit({ text, line: opened, reference, tags: tags.join(" ") || undefined });
    [this.text, this.tags, this.closed] = ["", [], false];
  }

  /** Starts a paragraph or, with an id, a text. */
  begin(reference = this.reference): void {
    this.end();
    [this.reference, this.inQuote] = [reference?.slice(0, 200), false];
  }

  /** The next token follows without a space. */
  glue(): void {
    this.glued = true;
  }

  add(written: string, line: number, tag?: string): void {
    const word = ESCAPES.get(written) ?? squeeze(written.slice(0, MAX_SENTENCE));
    if (!word) return;
    const clings = CLINGS.test(word) || (word === '"' && this.inQuote);
    if ((this.closed && !clings) || this.text.length + word.length >= MAX_SENTENCE) this.end();
    if (!this.text) this.opened = line;
    else if (!clings && !this.glued) this.text += " ";
    if (tag) this.tags.push(`${this.text.length}:${tag}`);
    this.text += word;
    if (word === '"') this.inQuote = !this.inQuote;
    this.glued = OPENS.test(word) || (word === '"' && this.inQuote);
    this.closed ||= !this.marksEnds && /^[.?!]$/.test(word);
  }
}

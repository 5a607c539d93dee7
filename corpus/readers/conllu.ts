import { UserError } from "../../common/errors.js";
import { MAX_SENTENCE, squeeze } from "../split.js";
import type { Emit } from "../types.js";
import type { LineReader } from "./reader.js";
import { universalTag } from "./tagsets.js";

const STANDARD_COLUMNS = "ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC".split(" ");
/** CoNLL-U Plus names its columns. */
const OWN_COLUMNS = /^#\s*global\.columns\s*=(.*)/i;
const SENTENCE_ID = /^#\s*(?:source_)?sent_id\s*=(.*)/;

export const looksConllu = (lines: string[]): boolean =>
  lines.some((line) => OWN_COLUMNS.test(line) || /^1(\t[^\t]+){9}$/.test(line.trimEnd()));

export class ConlluReader implements LineReader {
  private columns = STANDARD_COLUMNS;
  private text = "";
  private tags: string[] = [];
  private opened = 0;
  private reference?: string;
  /** The words of a range such as "1-2 don't" are already in the text, as the range's own form. */
  private range = { last: 0, at: 0 };

  constructor(private readonly emit: Emit) {}

  private flush(): void {
    const { text, opened, reference, tags } = this;
    if (text.trim()) this.emit({ text: text.trimEnd(), line: opened, reference, tags: tags.join(" ") || undefined });
    [this.text, this.tags] = ["", []];
  }

  end(): void {
    this.flush();
    [this.reference, this.range] = [undefined, { last: 0, at: 0 }];
  }

  private comment(line: string): void {
    if (this.text) this.end();
    this.reference = SENTENCE_ID.exec(line)?.[1]?.trim().split(" ").at(-1)?.slice(0, 200) ?? this.reference;
    this.columns = OWN_COLUMNS.exec(line)?.[1]?.trim().toUpperCase().split(/\s+/) ?? this.columns;
    if (!this.columns.includes("FORM")) throw new UserError("global.columns names no FORM column, so there is no text");
  }

  private word(fields: string[], number: number): void {
    const field = (name: string): string => fields[this.columns.indexOf(name)] ?? "";
    const id = this.columns.includes("ID") ? field("ID") : "1";
    if (!/^\d+([-.]\d+)?$/.test(id)) throw new UserError(`expected a word's number, but found "${id.slice(0, 20)}"`);
    if (id.includes(".")) return;
    const form = squeeze(field("FORM").slice(0, MAX_SENTENCE));
    const inRange = Number(id) <= this.range.last;
    if (!inRange && this.text.length + form.length > MAX_SENTENCE) this.flush();
    if (!this.text) this.opened = number;
    const tag = universalTag(field("UPOS"), form) ?? universalTag(field("XPOS"), form);
    if (tag) this.tags.push(`${inRange ? this.range.at : this.text.length}:${tag}`);
    if (id.includes("-")) this.range = { last: Number(id.split("-")[1]), at: this.text.length };
    if (inRange) this.range.at += form.length;
    else if (form) this.text += form + (/SpaceAfter=No/i.test(field("MISC")) ? "" : " ");
  }

  line(line: string, number: number): void {
    const fields = line.trimEnd().split("\t");
    if (!line.trim()) this.end();
    else if (line.startsWith("#") && (this.columns[0] === "ID" || fields.length === 1)) this.comment(line);
    else if (fields.length === this.columns.length) this.word(fields, number);
    else
      throw new UserError(`expected CoNLL-U's ${this.columns.length} tab-separated fields, but found ${fields.length}`);
  }
}

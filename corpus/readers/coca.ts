import { UserError } from "../../common/errors.js";
import { MAX_SENTENCE } from "../split.js";
import type { Emit, LineReader } from "../types.js";

export const TEXT_ID = /^(?:##|@@)(\d+)$/;
const BREAK = /^(<[ph]>|#|\/\/)$/;
const CLINGS = /^(n't|'(s|m|d|re|ve|ll)?|[.,;:?!)%]+)$/i;

/** CLAWS 7 tags by their opening letters. */
const CLAWS: [RegExp, string][] = [
  [/^vv/, "VERB"],
  [/^v/, "AUX"],
  [/^np/, "PROPN"],
  [/^n/, "NOUN"],
  [/^j/, "ADJ"],
  [/^(i|rp)/, "ADP"],
  [/^r/, "ADV"],
  [/^(to|xx|ge)/, "PART"],
  [/^(p|appge|ex)/, "PRON"],
  [/^(at|d)/, "DET"],
  [/^cc/, "CCONJ"],
  [/^cs/, "SCONJ"],
  [/^m/, "NUM"],
];

/** An ambiguous tag such as "nn1_vv0" counts only where its readings agree. */
function universalTag(claws: string): string | undefined {
  const [first, ...others] = claws
    .toLowerCase()
    .split("_")
    .map((tag) => CLAWS.find(([opening]) => opening.test(tag))?.[1]);
  return others.every((tag) => tag === first) ? first : undefined;
}

/** Puts COCA's tokens back together ("is n't" is "isn't") and finds the sentence ends that it does not mark. */
function assembler(emit: Emit) {
  let text = "";
  let tags: string[] = [];
  let opened = 0;
  let reference: string | undefined;
  let [inQuote, glue, closed] = [false, false, false];
  const end = (): void => {
    if (/[\p{L}\d]/u.test(text)) emit({ text, line: opened, reference, tags: tags.join(" ") || undefined });
    [text, tags, closed] = ["", [], false];
  };
  const begin = (id: string | undefined): void => {
    end();
    [reference, inQuote] = [id, false];
  };
  const add = (word: string, line: number, tag?: string): void => {
    if (TEXT_ID.test(word) || BREAK.test(word)) {
      begin(TEXT_ID.exec(word)?.[1] ?? reference);
      return;
    }
    const clings = CLINGS.test(word) || (word === '"' && inQuote);
    if ((closed && !clings) || text.length + word.length >= MAX_SENTENCE) end();
    if (!text) opened = line;
    else if (!clings && !glue) text += " ";
    if (tag) tags.push(`${text.length}:${tag}`);
    text += word.slice(0, MAX_SENTENCE);
    if (word === '"') inQuote = !inQuote;
    glue = word === "(" || word === "$" || (word === '"' && inQuote);
    closed ||= /^[.?!]$/.test(word);
  };
  return { add, begin, end };
}

export function cocaLinearReader(emit: Emit): LineReader {
  const { add, end } = assembler(emit);
  return {
    end,
    line(text, number) {
      for (const [word] of text.matchAll(/\S+/g)) add(word, number);
      end();
    },
  };
}

export const namesColumns = (line: string): boolean =>
  ["word", "lemma", "pos"].every((name) =>
    line
      .toLowerCase()
      .split(/[\s"]*[\t,;|][\s"]*|"/)
      .map((field) => field.trim())
      .includes(name),
  );

export function cocaTaggedReader(emit: Emit): LineReader {
  const { add, begin, end } = assembler(emit);
  let current: string | undefined;
  let started = false;
  return {
    end,
    line(text, number) {
      if (!text.trim()) return;
      const fields = text.split("\t");
      while (fields.length > 3 && !fields.at(-1) && (fields.length > 4 || !/^\d+$/.test(fields[0]))) fields.pop();
      if (!started && namesColumns(text) && !/^\s*(\w+ *\t *)?word *\t *lemma *\t *pos\s*$/i.test(text))
        throw new UserError(
          "expected the columns textID (optional), word, lemma and PoS, in that order, with tabs and no quotes",
        );
      // A title or the columns' names may stand above the first word.
      if (!started && (fields.filter((field) => field.trim()).length < 2 || fields.length < 3 || namesColumns(text)))
        return;
      started = true;
      if (TEXT_ID.test(fields[0].trim())) return add(fields[0].trim(), number);
      if (fields.length < 3 || fields.length > 4)
        throw new UserError(`expected word, lemma and tag in 3 or 4 tab-separated columns, but found ${fields.length}`);
      const id = fields.length === 4 ? fields.shift() : undefined;
      if (id !== current) begin(id);
      current = id;
      if (fields[0].trim()) add(fields[0].trim(), number, universalTag(fields[2].trim()));
    },
  };
}

import { UserError } from "../../common/errors.js";
import { MAX_SENTENCE } from "../split.js";
import type { Emit, LineReader } from "../types.js";

export function conlluReader(emit: Emit): LineReader {
  let text = "";
  let tags: string[] = [];
  let opened = 0;
  let reference: string | undefined;
  /** The words of a range such as "1-2 don't" are already in the text, as the range's own form. */
  let range = { last: 0, at: 0 };
  const flush = (): void => {
    if (text) emit({ text: text.trim(), line: opened, reference, tags: tags.join(" ") || undefined });
    [text, tags] = ["", []];
  };
  const end = (): void => {
    flush();
    [reference, range] = [undefined, { last: 0, at: 0 }];
  };
  return {
    end,
    line(line, number) {
      if (!line.trim()) return end();
      if (line.startsWith("#")) {
        if (text) end();
        reference = /^#\s*sent_id\s*=\s*(\S+)/.exec(line)?.[1] ?? reference;
        return;
      }
      const fields = line.trimEnd().split("\t");
      const [id, form, , tag] = fields;
      if (fields.length !== 10)
        throw new UserError(`expected CoNLL-U's 10 tab-separated fields, but found ${fields.length}`);
      if (!/^\d+([-.]\d+)?$/.test(id)) throw new UserError(`expected a word's number, but found "${id.slice(0, 20)}"`);
      if (id.includes(".")) return;
      const inRange = Number(id) <= range.last;
      if (!inRange && text.length + form.length > MAX_SENTENCE) flush();
      if (!text) opened = number;
      if (tag !== "_") tags.push(`${inRange ? range.at : text.length}:${tag.toUpperCase()}`);
      if (id.includes("-")) range = { last: Number(id.split("-")[1]), at: text.length };
      if (inRange) range.at += form.length;
      else text += form.slice(0, MAX_SENTENCE) + (/SpaceAfter=No/i.test(fields[9]) ? "" : " ");
    },
  };
}

import { UserError } from "../../common/errors.js";
import { readJson } from "../../common/json.js";
import { isObject } from "../../lexicon/sense.js";
import { splitSentences } from "../split.js";
import type { Emit, LineReader } from "../types.js";

/** One JSON object a line, with its words under "text", "sentence" or "content". */
export function jsonLinesReader(emit: Emit): LineReader {
  return {
    end() {},
    line(line, number) {
      if (!line.trim()) return;
      const record = readJson(line, "this line");
      const fields = new Map(
        Object.entries(isObject(record) ? record : { text: record }).map(([key, value]) => [
          key.trim().toLowerCase(),
          value,
        ]),
      );
      const text = fields.get("text") ?? fields.get("sentence") ?? fields.get("content");
      if (typeof text !== "string")
        throw new UserError('expected an object with a "text", "sentence" or "content" string');
      const reference = (fields.get("id") ?? fields.get("source"))?.toString().slice(0, 200);
      for (const paragraph of text.split(/\n\s*\n/))
        for (const sentence of splitSentences(paragraph)) emit({ text: sentence, line: number, reference });
    },
  };
}

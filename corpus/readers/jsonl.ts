import { readJson } from "../../common/json.js";
import type { Emit } from "../types.js";
import { emitSentences } from "./cell.js";
import { FileError, type LineReader, type Source } from "./reader.js";

const FIELDS = ["text", "sentence", "content"];

/** One JSON object a line, with its words in the field that the user names, or else in a usual one. */
export function jsonLinesReader(emit: Emit, { column }: Source): LineReader {
  const wanted = column ? [column.trim().toLowerCase()] : FIELDS;
  return {
    end() {},
    line(line, number) {
      if (!line.trim()) return;
      const record = readJson(line, "this line");
      const entries = Object.entries(record && typeof record === "object" ? record : { text: record });
      const fields = new Map(entries.map(([key, value]) => [key.trim().toLowerCase(), value]));
      const text = wanted.map((name) => fields.get(name)).find((value) => typeof value === "string");
      // An export writes an empty cell as null.
      if (text === undefined && wanted.some((name) => fields.get(name) === null)) return;
      if (text === undefined)
        throw new FileError(
          `expected an object with a string under ${wanted.map((name) => `"${name}"`).join(" or ")}. Name another field with --column`,
          number,
          { column: "FIELD" },
        );
      const id = fields.get("id") ?? fields.get("source");
      const reference = typeof id === "string" || typeof id === "number" ? String(id).slice(0, 200) : undefined;
      emitSentences(text, { line: number, reference }, emit);
    },
  };
}

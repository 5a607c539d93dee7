import { counted } from "../common/wording.js";
import type { Added } from "./ingest.js";
import { describeFormat } from "./readers/names.js";

export const describeReading = ({ format, column }: { format: string; column?: string | null }): string =>
  describeFormat(format) + (column ? `, with the text in column “${column}”` : "");

/** What became of a file that was given to the corpus. */
export function describeAdded(added: Added): string {
  const { sameAs, sentences, words, corpus } = added;
  if (sameAs) return `already in "${corpus}" as ${sameAs}; nothing added.`;
  return `${counted(sentences, "sentence")}, ${counted(words, "word")} added to "${corpus}", read as ${describeReading(added)}.`;
}

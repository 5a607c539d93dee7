import { sum, unique } from "../common/collections.js";
import { counted, someOf } from "../common/wording.js";
import type { Added } from "./ingest.js";
import { DEFAULT_ENCODING } from "./lines.js";
import { describeFormat } from "./readers/names.js";

export function describeReading(reading: { format: string; column?: string | null; encoding?: string | null }): string {
  const { format, column, encoding } = reading;
  const inColumn = column ? `, with the text in column “${column}”` : "";
  const inEncoding = encoding && encoding !== DEFAULT_ENCODING ? `, in ${encoding}` : "";
  return describeFormat(format) + inColumn + inEncoding;
}

/** "the earlier a.txt (3 sentences) in "news"" */
function describeReplaced(replaced: NonNullable<Added["replaced"]>): string {
  const [latest] = replaced;
  const versions = replaced.length > 1 ? `${replaced.length} earlier versions of` : "the earlier";
  const size = counted(sum(replaced.map(({ sentences }) => sentences)), "sentence");
  return `${versions} ${latest?.file} (${size}) in "${latest?.corpus}"`;
}

function describeChange(added: Added): string {
  const { sameAs, readAgain, replaced, sentences, words, corpus } = added;
  const size = `${counted(sentences, "sentence")}, ${counted(words, "word")}`;
  const reading = describeReading(added);
  const alsoReplaced = replaced ? ` It replaced ${describeReplaced(replaced)}.` : "";
  if (sameAs) return `already in "${corpus}" as ${sameAs}; nothing added.${alsoReplaced}`;
  if (readAgain) return `${size} in "${corpus}", read again as ${reading}.${alsoReplaced}`;
  if (replaced) return `replaced ${describeReplaced(replaced)} with ${size}, read as ${reading}.`;
  return `${size} added to "${corpus}", read as ${reading}.`;
}

/** What became of a file that was given to the corpus. `toReadAgain` says where the user can have a file read again. */
export function describeAdded(added: Added, toReadAgain: string): string {
  const { moved, unusedOptions, namesakeIn } = added;
  const kept = unusedOptions && new Intl.ListFormat("en-GB").format(unusedOptions);
  return [
    describeChange(added),
    moved && "This file is its original from now on.",
    kept && `It keeps its own ${kept}, which ${toReadAgain} can change.`,
    namesakeIn && `Another file of this name stays in "${namesakeIn}".`,
  ]
    .filter(Boolean)
    .join(" ");
}

const corporaOf = (files: Added[]): string[] => unique(files.map(({ corpus }) => corpus));

/** What became of many files, in all. */
export function describeBatch(files: Added[]): string {
  const added = files.filter(({ sameAs }) => !sameAs);
  const known = files.length - added.length;
  const replacing = files.filter(({ replaced }) => replaced).map(({ file }) => file);
  const total = (unit: "sentences" | "words"): number => sum(added.map((file) => file[unit]));
  const size = `${counted(total("sentences"), "sentence")}, ${counted(total("words"), "word")}`;
  const corpora = someOf(corporaOf(added).map((name) => `"${name}"`));
  return [
    added.length && `${counted(added.length, "file")} (${size}) added to ${corpora}.`,
    replacing.length &&
      `${someOf(replacing, 3)} replaced ${replacing.length > 1 ? "earlier versions" : "an earlier version"}.`,
    known && `${counted(known, "file was", "files were")} already in.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** A warning for each corpus that has some of these files and is not chosen. */
export const describeUnchosen = (files: Added[], chosen: string[], toChoose: string): string[] =>
  corporaOf(files)
    .filter((name) => !chosen.includes(name))
    .map((name) => `"${name}" is not in use, so it will not be searched or counted. ${toChoose} to use it.`);

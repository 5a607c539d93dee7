import { unique } from "../common/collections.js";
import { UserError } from "../common/errors.js";
import { isLearned, type LabSense } from "./lab-sense.js";

const MAX_LENGTH = 2000;
/** The lab separates the examples on a line by semicolons or full stops, and often starts the next in lower case. */
const LAB_BREAK =
  /\s*;\s*|(?<=[\p{Ll}\d]{3}[.?!])(?:\s+(?=\p{Lu})|(?<!(?:etc|sth|sb)\.)\s*(?=(?:s?he|they|we|you|the|some)[ ']))/u;

const trimmed = (texts: string[]): string[] => texts.map((text) => text.trim()).filter(Boolean);

/** Lexwright writes one example a line, which keeps an example with a semicolon of its own in one piece. */
export const exampleLines = (sense: LabSense): string[] => trimmed((sense.EX ?? "").split("\n"));
export const joinExamples = (examples: string[]): string => unique(examples).join("\n");

/** The lab writes NIL in some fields that it leaves empty. */
export const isBlank = (text: string | null | undefined): boolean => /^\s*(nil)?\s*$/i.test(text ?? "");

/** Only a lab sense's first line can hold several examples. */
const labLineOf = (sense: LabSense): string => (isLearned(sense) ? "" : ((sense.EX ?? "").split("\n")[0] ?? "").trim());

export function examplesOf(sense: LabSense): string[] {
  if (isBlank(sense.EX)) return [];
  const labLine = labLineOf(sense);
  return trimmed([...labLine.split(LAB_BREAK), ...exampleLines(sense).slice(labLine ? 1 : 0)]);
}

/** The text for a sense's new lines. An empty first line keeps an example of ours from being read as several of the lab's. */
function examplesText(sense: LabSense, lines: string[], labLine = labLineOf(sense)): string {
  const [first = ""] = lines;
  const wouldSplit = !isLearned(sense) && first !== labLine && LAB_BREAK.test(first);
  return (wouldSplit ? "\n" : "") + joinExamples(lines);
}

/** The text for the lines of the editor. Where the lab's line held several examples, so does whatever is written over it. */
export const editedExamples = (sense: LabSense, lines: string[]): string =>
  LAB_BREAK.test(labLineOf(sense)) &&
  !exampleLines(sense)
    .slice(1)
    .includes(lines[0] ?? "")
    ? joinExamples(lines)
    : examplesText(sense, lines);

export function withExample<Sense extends LabSense>(sense: Sense, sentence: string): Sense {
  const example = sentence.replace(/\s+/g, " ").trim();
  if (!example || example.length > MAX_LENGTH) throw new UserError("An example has between 1 and 2,000 characters.");
  if (example.includes("@ @"))
    throw new UserError("Words of this sentence were blanked out by the corpus's publisher. Choose another.");
  if ([...exampleLines(sense), ...examplesOf(sense)].includes(example)) return sense;
  return { ...sense, EX: isBlank(sense.EX) ? examplesText(sense, [example]) : `${sense.EX}\n${example}` };
}

export function withoutExample<Sense extends LabSense>(sense: Sense, example: string): Sense {
  const lines = exampleLines(sense);
  if (lines.includes(example))
    return {
      ...sense,
      EX: examplesText(
        sense,
        lines.filter((line) => line !== example),
      ),
    };
  if (!examplesOf(sense).includes(example)) throw new UserError(`${sense.SENSE} no longer has that example.`, 409);
  const labLine = trimmed(labLineOf(sense).split(LAB_BREAK))
    .filter((other) => other !== example)
    .join("; ");
  return { ...sense, EX: examplesText(sense, trimmed([labLine, ...lines.slice(1)]), labLine) };
}

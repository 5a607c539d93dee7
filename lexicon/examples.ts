import { unique } from "../common/collections.js";
import { UserError } from "../common/errors.js";
import { isLearned, type LabSense } from "./lab-sense.js";

const MAX_LENGTH = 2000;
/** The lab separates the examples on a line by semicolons or full stops. */
const LAB_BREAK = /\s*;\s*|(?<=[\p{Ll}\d]{3}[.?!])\s+(?=\p{Lu})/u;

const trimmed = (texts: string[]): string[] => texts.map((text) => text.trim()).filter(Boolean);

/** Lexwright writes one example a line, which keeps an example with a semicolon of its own in one piece. */
export const exampleLines = (sense: LabSense): string[] => trimmed((sense.EX ?? "").split("\n"));
export const joinExamples = (examples: string[]): string => unique(examples).join("\n");

export function examplesOf(sense: LabSense): string[] {
  const [first = "", ...added] = exampleLines(sense);
  return trimmed([...(isLearned(sense) ? [first] : first.split(LAB_BREAK)), ...added]);
}

export function withExample<Sense extends LabSense>(sense: Sense, sentence: string): Sense {
  const example = sentence.replace(/\s+/g, " ").trim();
  if (!example || example.length > MAX_LENGTH) throw new UserError("An example has between 1 and 2,000 characters.");
  if (example.includes("@ @"))
    throw new UserError("Words of this sentence were blanked out by the corpus's publisher. Choose another.");
  if ([...exampleLines(sense), ...examplesOf(sense)].includes(example)) return sense;
  return { ...sense, EX: sense.EX ? `${sense.EX}\n${example}` : example };
}

export function withoutExample<Sense extends LabSense>(sense: Sense, example: string): Sense {
  const lines = (sense.EX ?? "").split("\n");
  if (lines.some((line) => line.trim() === example))
    return { ...sense, EX: lines.filter((line) => line.trim() !== example).join("\n") };
  const [first = "", ...added] = exampleLines(sense);
  const others = trimmed(first.split(LAB_BREAK)).filter((other) => other !== example);
  if (!examplesOf(sense).includes(example)) throw new UserError(`${sense.SENSE} no longer has that example.`, 409);
  return { ...sense, EX: joinExamples(trimmed([others.join("; "), ...added])) };
}

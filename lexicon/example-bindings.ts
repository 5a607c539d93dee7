// EXAMPLE-BINDINGS is an example's words in capitals, each with the number of the variable that it fills: "OWNER-1".
import type { LabSense } from "./lab-sense.js";

export interface BoundWord {
  word: string;
  variable?: number;
}

const SIGNS: [name: string, sign: string][] = [
  ["*COMMA*", ","],
  ["*PERIOD*", "."],
  ["*QUESTION_MARK*", "?"],
  ["*EXCLAMATION_MARK*", "!"],
  ["*COLON*", ":"],
  ["*SEMI_COLON*", ";"],
  ["*QUOTE*S", "'s"],
  ["*QUOTE*", '"'],
];
const [signOf, nameOf] = [new Map(SIGNS), new Map(SIGNS.map(([name, sign]) => [sign, name]))];

/** A word as it stands in a sentence: "," for *COMMA*, and "be" for *BE*. */
export const unstarred = (word: string): string =>
  signOf.get(word.toUpperCase().replaceAll(" ", "_")) ?? word.toLowerCase().replaceAll("*", "").replaceAll("_", " ");

export function readBindings(sense: LabSense): BoundWord[] {
  return [sense["EXAMPLE-BINDINGS"] ?? []].flat().map((written) => {
    const [, word = "", variable] = /^(.*?)(?:-(\d+))?$/s.exec(String(written)) ?? [];
    return { word: unstarred(word), variable: variable === undefined ? undefined : Number(variable) };
  });
}

/** A hyphen before a number that is no variable is written as an underscore, so that "COVID-19" binds nothing. */
export const writeBindings = (words: BoundWord[]): string[] =>
  words.map(({ word, variable }) => {
    const written = nameOf.get(word) ?? word.toUpperCase().replace(/-(?=\d+$)/, "_");
    return variable === undefined ? written : `${written}-${variable}`;
  });

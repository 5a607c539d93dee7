// The words by which a reason names one of the phrasebook's subjects, or hints at a subject or a trait.
import { readFileSync } from "node:fs";
import { byText, lazy } from "../common/collections.js";
import { packagePath } from "../common/paths.js";
import { singularOf } from "../english/nouns.js";

type Section = "traits" | "subjects";

/** "law, legal | court, punish, trial$" */
function entryOf(line: string): { name: string; names: string[]; words: RegExp } {
  const [head = "", words = ""] = line.split(" | ");
  const names = head.split(", ");
  return {
    name: names[0] ?? "",
    names,
    words: new RegExp(`\\b(?:${words.replaceAll(", ", "|").replaceAll("$", "\\b")})`),
  };
}

export const reasonWords = lazy((): Record<Section, ReturnType<typeof entryOf>[]> => {
  const [, traits = [], subjects = []] = readFileSync(packagePath("data/reason-words.txt"), "utf8")
    .split(/^\[\w+\]$/m)
    .map((section) => section.trim().split(/\r?\n/));
  return { traits: traits.map(entryOf), subjects: subjects.map(entryOf) };
});

/** `text` is in lower case. */
export const hintedAt = (section: Section, text: string): string[] =>
  reasonWords()[section].flatMap(({ name, words }) => (words.test(text) ? name : []));

/** "war" and "violence" for "combat". */
export const subjectsNamedBy = byText((word): string[] => {
  const forms = [word, singularOf(word) ?? word, `${word}s`];
  return reasonWords().subjects.flatMap(({ name, names }) => (names.some((one) => forms.includes(one)) ? name : []));
});

// The looser words by which a reason may hint at a trait or a subject.
import { readFileSync } from "node:fs";
import { lazy } from "../common/collections.js";
import { packagePath } from "../common/paths.js";

type Section = "traits" | "subjects";

/** "time | aspect, phas, end$" */
function entryOf(line: string): { name: string; words: RegExp } {
  const [name = "", words = ""] = line.split(" | ");
  return { name, words: new RegExp(`\\b(?:${words.replaceAll(", ", "|").replaceAll("$", "\\b")})`) };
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

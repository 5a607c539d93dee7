import { unique } from "../common/collections.js";
import { exceptions } from "./exceptions.js";
import { nounLemma } from "./nouns.js";
import { spellings } from "./spelling.js";
import { frequency } from "./usage.js";

/** The plain degree of an adjective. Where there are several ("better", "good"), the commonest. */
function adjectiveLemma(word: string): string {
  const stem = word.replace(/e(r|st)$/, "");
  const regular = stem === word ? [] : [stem, `${stem}e`, stem.replace(/i$/, "y")];
  const [commonest] = [word, ...(exceptions("adj").lemmas.get(word) ?? regular)]
    .filter((lemma) => lemma.length > 1 && frequency(lemma, "adj"))
    .sort((a, b) => frequency(b, "adj") - frequency(a, "adj"));
  return commonest ?? word;
}

export const dictionaryForm = (word: string, part: "noun" | "adj"): string =>
  part === "noun" ? nounLemma(word) : adjectiveLemma(word);

/** The forms to search an adjective by: "happy", "happier" and "happiest". */
export const adjectiveForms = (adjective: string): string[] =>
  unique(
    spellings(adjective).flatMap((spelling) => {
      const stem = spelling.replace(/e$/, "").replace(/(?<=[^aeiou])y$/, "i");
      return [spelling, ...(exceptions("adj").forms.get(spelling) ?? [`${stem}er`, `${stem}est`])];
    }),
  );

import { unique } from "../common/collections.js";
import { exceptions } from "./exceptions.js";
import { inflect } from "./inflect.js";
import { spellings } from "./spelling.js";
import { frequency } from "./usage.js";

/** Regular endings, each with what it replaces. */
const ENDINGS = {
  noun: ["s:", "es:", "ies:y", "men:man"],
  adj: ["er:", "est:", "er:e", "est:e", "ier:y", "iest:y"],
};

/** The dictionary form of a noun or an adjective. Where there are several ("glasses", "glass"), the commonest. */
export function dictionaryForm(word: string, part: "noun" | "adj"): string {
  const stems = ENDINGS[part].flatMap((rule) => {
    const [ending = "", stem = ""] = rule.split(":");
    return word.endsWith(ending) && !word.endsWith("ss") ? [word.slice(0, -ending.length) + stem] : [];
  });
  const listed = exceptions(part).lemmas.get(word);
  const [best] = [word, ...(listed ?? stems)]
    .map((lemma) => ({ lemma, count: lemma.length > 1 ? frequency(lemma, part) : 0 }))
    .sort((a, b) => b.count - a.count);
  if (best?.count) return best.lemma;
  return part === "noun" ? word.replace(/(?<=..[^sui])s$/, "") : word;
}

/** The forms to search a noun by: "life" and "lives", "offense" and "offences". */
export const nounForms = (noun: string): string[] =>
  unique(
    spellings(noun).flatMap((spelling) => [
      spelling,
      inflect(spelling).third,
      spelling.replace(/(?<=o)$/, "s").replace(/man$/, "men"),
      ...(exceptions("noun").forms.get(spelling) ?? []),
    ]),
  );

/** The forms to search an adjective by: "happy", "happier" and "happiest". */
export const adjectiveForms = (adjective: string): string[] =>
  unique(
    spellings(adjective).flatMap((spelling) => {
      const stem = spelling.replace(/e$/, "").replace(/(?<=[^aeiou])y$/, "i");
      return [spelling, ...(exceptions("adj").forms.get(spelling) ?? [`${stem}er`, `${stem}est`])];
    }),
  );

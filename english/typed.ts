// What a person means by the words that they type into a search.
import { unique } from "../common/collections.js";
import { lemmaOf } from "./inflect.js";
import { dictionaryForm } from "./lemmas.js";
import { earlySingular, isOnlyPlural } from "./odd-plurals.js";
import { baseVerb, type Category, normalizePattern } from "./pattern.js";
import { spellings } from "./spelling.js";
import { withoutAccents } from "./tokens.js";
import { frequency } from "./usage.js";
import { jointSpellings, PART_OF_SPEECH } from "./word-senses.js";
import { DETERMINERS, PREPOSITIONS, PRONOUNS } from "./words.js";

/** The dictionary has "cooperate", and so the forms of that spelling alone. */
function listedSpelling(verb: string): string {
  const solid = verb.replace("-", "");
  return solid !== verb && !lemmaOf(verb) && lemmaOf(solid) && spellings(verb).includes(solid) ? baseVerb(solid) : verb;
}

/** A verb's pattern in the notation. "X takes on Y" names the subject, which a pattern leaves out. */
export const soughtPattern = (typed: string): string =>
  normalizePattern(withoutAccents(typed.trim()).replace(/^(x|someone|somebody|something|sb|sth) +(?=\S)/i, "")).replace(
    /^\S+/,
    listedSpelling,
  );

/** A noun or an adjective as it is typed, and in its dictionary form: "policemen" and "policeman". */
export function soughtWords(typed: string, category: Exclude<Category, "V">): string[] {
  const words = normalizePattern(withoutAccents(typed), category);
  if (category === "ADV" || (category === "N" && isOnlyPlural(words))) return [words];
  const base = words.replace(/[^ -]+$/, (last) => dictionaryForm(last, PART_OF_SPEECH[category]));
  return unique([words, (category === "N" && earlySingular(words)) || base]);
}

export const isFunctionWord = (word: string): boolean =>
  [DETERMINERS, PREPOSITIONS, PRONOUNS].some((words) => words.has(word));

/** Whether the dictionary has some words as a noun or as an adjective, and which is the commoner. */
export function listedCategory(typed: string): "N" | "ADJ" | undefined {
  if (isFunctionWord(typed.split(" ")[0] ?? "") || !/^[\p{L}\p{M} -]+$/u.test(typed)) return undefined;
  const [noun = 0, adjective = 0] = (["N", "ADJ"] as const).map((category) => {
    const forms = soughtWords(typed, category).flatMap(jointSpellings);
    return Math.max(...forms.map((form) => frequency(form, PART_OF_SPEECH[category])));
  });
  if (!noun && !adjective) return undefined;
  return noun >= adjective ? "N" : "ADJ";
}

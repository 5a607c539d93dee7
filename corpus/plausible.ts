// Which uncovered words are worth an entry of their own.
import { lemmaOf } from "../english/inflect.js";
import type { Category } from "../english/pattern.js";
import { verbIndex } from "../english/synsets.js";
import { tokenize } from "../english/tokens.js";
import { frequency, usages } from "../english/usage.js";
import { PART_OF_SPEECH } from "../english/word-senses.js";

/** WordNet's semantic fields noun.act, noun.process and verb.emotion. */
const [ACT, PROCESS, EMOTION] = [4, 22, 37];

/** A verb that no dictionary has is most often a name or a slip, unless it is seen inflected. */
export function isLikelySlip(expression: string, category: Category, example: string): boolean {
  const [verb = ""] = expression.split(" ");
  return category === "V" && !verbIndex().has(verb) && tokenize(example).some(({ word }) => word === verb);
}

/** The verb that a noun or an adjective merely inflects: "spending" and "improved", but not "meeting" or "pleased". */
export function inflectedVerb(word: string, category: Category): string | undefined {
  const verb = category === "V" ? undefined : lemmaOf(word);
  if (!verb || verb === word) return undefined;
  // "willing" is commoner than "to will".
  if (2 * frequency(word, PART_OF_SPEECH[category]) > frequency(verb, "verb")) return undefined;
  if (category === "N") {
    const field = usages(word, "noun")[0]?.field;
    return word.endsWith("ing") && (field === ACT || field === PROCESS) ? verb : undefined;
  }
  return /(ed|en|ing)$/.test(word) && usages(verb, "verb")[0]?.field !== EMOTION ? verb : undefined;
}

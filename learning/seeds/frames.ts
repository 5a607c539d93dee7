import { type Element, elementsOf, OBJECT, placesOf, wordsOf, writePlace } from "../../english/pattern.js";
import { sensesOfExpression } from "../../english/phrasebook.js";
import { PREPOSITIONS } from "../../english/words.js";

/** Ordinary things to say, plan or do, for the places that no noun can fill. */
const STAND_INS = {
  clause: ["that the road was closed", "that the plan had failed"],
  infinitive: ["to sell the house", "to leave early"],
  gerund: ["reading the report", "paying the bill"],
};

export const isThing = ({ form }: { form: string }): boolean => form === "noun" || form === "possessor";

/** The places that a plain sentence fills: the required ones, and an optional object. */
export function shownElements(pattern: string): Element[] {
  const elements = elementsOf(pattern);
  const hasOther = placesOf(pattern).some(({ optional }) => !optional);
  const [first] = elements;
  const showsFirst = !hasOther && first?.kind === "place" && first.form !== "infinitive";
  return elements.filter((element) => !element.optional || (showsFirst && element === first));
}

/** The lab's patterns leave out the articles of their nouns, which the phrasebook may know. */
export function withArticles(pattern: string): string | undefined {
  const isSafe = (element: Element): boolean =>
    element.kind === "place" || PREPOSITIONS.has(element.word) || element.word === "oneself";
  if (shownElements(pattern).every(isSafe)) return pattern;
  const forms = (some: string): string =>
    placesOf(some)
      .flatMap(({ form, optional }) => (optional ? [] : [form]))
      .join();
  return sensesOfExpression(wordsOf(pattern)).find((listed) => forms(listed.pattern) === forms(pattern))?.pattern;
}

/** What follows the verb, with X for the first noun and `others` for the later ones. `turn` picks the stand-ins. */
export function frameOf(pattern: string, others: string[] = [], turn = 0): string {
  const nouns = [OBJECT, ...others];
  const words = shownElements(pattern).map((element) => {
    if (element.kind === "word") return element.word;
    if (element.form === "noun" || element.form === "possessor")
      return writePlace(nouns.shift() ?? "something", element.form);
    const standIns = STAND_INS[element.form];
    return standIns[turn % standIns.length];
  });
  return words.join(" ");
}

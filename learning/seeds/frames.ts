import { type Element, elementsOf, OBJECT, placesOf, variantsOf, writePlace } from "../../english/pattern.js";
import { PREPOSITIONS } from "../../english/words.js";
import { listedSpelling } from "./card.js";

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

/** A pattern that a sentence can be written from. Undefined where it has a noun whose article is unknown. */
export function withArticles(pattern: string): string | undefined {
  const isSafe = (element: Element): boolean =>
    element.kind === "place" || PREPOSITIONS.has(element.word) || element.word === "oneself";
  return shownElements(pattern).every(isSafe) ? pattern : listedSpelling(variantsOf(pattern)[0] ?? pattern);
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

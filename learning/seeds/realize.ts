import { inflect } from "../../english/inflect.js";
import { type Element, elementsOf, OBJECT, verbOf, writePlace } from "../../english/pattern.js";
import type { Gmr } from "./gmr.js";
import { withArticle } from "./nouns.js";

const STAND_INS = { noun: "something", possessor: "someone", infinitive: "it", gerund: "it", clause: "it was true" };
const AGREEING = new Map([
  ["one's", "their"],
  ["oneself", "themselves"],
]);

/** Step 3: "A manager employed an actor." The past tense needs no agreement with the subject. */
export function realize(pattern: string, { subject, object }: Gmr): string {
  const objectPhrase =
    object &&
    (object.word === subject.word && /^an? /.test(withArticle(object.word))
      ? `another ${object.word}`
      : withArticle(object.word));
  const wordsFor = (element: Element): string => {
    if (element.kind === "word") return AGREEING.get(element.word) ?? element.word;
    const isThing = element.place === OBJECT && (element.form === "noun" || element.form === "possessor");
    return writePlace((isThing && objectPhrase) || STAND_INS[element.form], element.form);
  };
  const shown = elementsOf(pattern).filter(
    (element) => !element.optional || (element.kind === "place" && element.place === OBJECT && object),
  );
  const sentence = [withArticle(subject.word), inflect(verbOf(pattern)).past, ...shown.map(wordsFor)].join(" ");
  return `${sentence.charAt(0).toUpperCase()}${sentence.slice(1)}.`;
}

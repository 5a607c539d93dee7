import { inflect } from "../english/inflect.js";
import { OBJECT, tokensOf } from "../english/pattern.js";
import { withArticle } from "../lexicon/nouns.js";
import type { Gmr } from "./gmr.js";

/** Step 3: "A manager employed an actor." The past tense needs no agreement with the subject. */
export function realize(pattern: string, { subject, object }: Gmr): string {
  const [verb, ...rest] = tokensOf(pattern);
  const objectPhrase =
    object?.word === subject.word && /^an? /.test(withArticle(object.word))
      ? `another ${object.word}`
      : withArticle(object?.word ?? "something");
  const words = rest.map((word) => (word === OBJECT ? objectPhrase : word === "one's" ? "their" : word));
  const sentence = [withArticle(subject.word), inflect(verb).past, ...words].join(" ");
  return `${sentence.charAt(0).toUpperCase()}${sentence.slice(1)}.`;
}

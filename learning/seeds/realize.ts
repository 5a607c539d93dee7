import { allForms, inflect } from "../../english/inflect.js";
import { OBJECT, verbOf } from "../../english/pattern.js";
import { pronounsFor, withArticle, withCapitals } from "../../english/phrases.js";
import { MODALS } from "../../english/words.js";
import type { Filler } from "./fillers.js";
import { frameOf } from "./frames.js";
import type { Gmr } from "./gmr.js";

const phraseFor = ({ phrase, word }: Filler): string => phrase ?? withArticle(word);

function objectPhrase({ subject, object }: Gmr): string {
  if (!object) return "something";
  const phrase = phraseFor(object);
  return object.word === subject.word ? phrase.replace(/^an? /, "another ") : phrase;
}

/** The sense's own examples tell "lied" from "lay", and "hanged" from "hung". */
function pastOf(verb: string, examples: string[]): string {
  const words = examples
    .join(" ")
    .toLowerCase()
    .split(/\P{L}+/u);
  return (
    allForms(verb).find((form) => form !== verb && form.endsWith("ed") && words.includes(form)) ?? inflect(verb).past
  );
}

/** A modal has no past of its own, and no "to" after it. The lab also has "can" for putting food in cans. */
const isModalIn = (pattern: string): boolean => MODALS.has(verbOf(pattern)) && !/^\S+ \(?X\b/.test(pattern);

/** Step 3: "A manager employed an actor." The past tense needs no agreement with the subject. */
export function realize(pattern: string, gmr: Gmr, examples: string[] = []): string {
  const { subject, frame = frameOf(pattern) } = gmr;
  const { possessive, reflexive } = pronounsFor(phraseFor(subject).replace(/ of .*/, ""));
  const rest = frame
    .replace(new RegExp(`\\b${OBJECT}\\b`), () => objectPhrase(gmr))
    .replace(/\bone's\b/g, possessive)
    .replace(/\boneself\b/g, reflexive);
  const verb = verbOf(pattern);
  const predicate = isModalIn(pattern)
    ? [verb, rest.replace(/^to /, verb === "ought" ? "to " : "")]
    : [pastOf(verb, examples), rest];
  const words = [phraseFor(subject), ...predicate].filter(Boolean);
  return withCapitals(`${words.join(" ")}.`);
}

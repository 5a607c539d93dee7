// A seed's sentence with another expression in it: "This company takes on three janitors."
import type { Attestation } from "../../corpus/types.js";
import { type Forms, inflect, lemmaOf } from "../../english/inflect.js";
import { elementsOf, type PlaceForm, placesOf, verbOf } from "../../english/pattern.js";
import { pronounsFor } from "../../english/phrases.js";
import type { Token } from "../../english/tagger.js";
import { frequency } from "../../english/usage.js";
import { separability } from "../../english/word-kinds.js";
import { MODALS, PREPOSITIONS } from "../../english/words.js";
import type { Filled } from "../seeds/follow.js";
import type { Seed } from "../types.js";
import { type Clause, clauseOf } from "./clause.js";
import { BORROWED, showing, tellingSentences } from "./showing.js";

/** Each pronoun as a subject, an object, a possessor and a reflexive. */
const PRONOUNS = [
  "i me my myself",
  "you you your yourself",
  "he him his himself",
  "she her her herself",
  "it it its itself",
  "we us our ourselves",
  "they them their themselves",
].map((row) => row.split(" "));

const WH_WORDS = /^(why|how|who|which|whether)$/;

const isBaseForm = (verb: string): boolean => frequency(verb, "verb") > 0 || !lemmaOf(verb);

const pronounRow = (word: string): string[] | undefined => PRONOUNS.find((row) => row.includes(word));

const isThirdSingular = ({ subject }: Clause): boolean =>
  !subject.plural && !/^(i|you|we|they|people)$/.test(subject.noun);

/** The form that the seed's verb has in its sentence. "put" alone is taken for a past. */
function formIn(clause: Clause, verb: string): keyof Forms {
  const forms = inflect(verb);
  const { word } = clause.verb;
  const auxiliary = clause.helpers.findLast(({ tag }) => tag === "AUX")?.word;
  if (MODALS.has(word) && clause.verb.tag === "AUX") return isThirdSingular(clause) ? "third" : "base";
  if (word === forms.gerund) return "gerund";
  if (auxiliary) return /^(has|have|had|'ve)$/.test(auxiliary) ? "participle" : "base";
  if (word === forms.third) return "third";
  return word === forms.base && word !== forms.past ? "base" : "past";
}

function inflected(verb: string, form: keyof Forms, clause: Clause): string {
  const isTensed = !clause.helpers.some(({ tag }) => tag === "AUX");
  if (verb !== "be" || !isTensed) return inflect(verb)[form];
  const isOne = isThirdSingular(clause) || clause.subject.noun === "i";
  if (form === "past") return isOne ? "was" : "were";
  if (clause.subject.noun === "i") return "am";
  return isOne ? "is" : "are";
}

const textOf = (sentence: string, tokens: Token[]): string =>
  tokens.length ? sentence.slice(tokens[0]?.start, tokens.at(-1)?.end) : "";

/** A place's words in the form that the new pattern wants: "his" for "him", and "leaving" for "to leave". */
function written(sentence: string, { tokens, form: given }: Filled, form: PlaceForm): string {
  const text = textOf(sentence, tokens);
  const [, object, possessor] = (tokens.length === 1 && pronounRow(text.toLowerCase())) || [];
  const verb = tokens[0]?.word ?? "";
  const base = given === "gerund" ? (lemmaOf(verb) ?? verb) : verb;
  return {
    noun: given === "possessor" ? (object ?? text) : text,
    possessor: possessor ?? (text.endsWith("s") ? `${text}'` : `${text}'s`),
    infinitive: `to ${base}${text.slice(verb.length)}`,
    gerund: `${inflect(base).gerund}${text.slice(verb.length)}`,
    clause: `that ${text}`,
  }[form];
}

function pointingBack(sentence: string, { subject }: Clause): Record<string, string | undefined> {
  const [, , own, self] = pronounRow(subject.noun) ?? [];
  const { possessive, reflexive } = pronounsFor(textOf(sentence, subject.tokens).replace(/ of .*/, ""));
  return { "one's": own ?? possessive, oneself: self ?? reflexive };
}

function readsWell({ places, tail }: Clause, pattern: string, form: keyof Forms): boolean {
  // "She is being in charge of it."
  const isLastingState = form === "gerund" && /^(be|have)$/.test(verbOf(pattern));
  // "It brought the reasons to light why the war started."
  const partsNounFromClause = WH_WORDS.test(tail[0]?.word ?? "") && elementsOf(pattern).at(-1)?.kind === "word";
  // "He needs to got to go.", from "He has got to go."
  const hasFalseInfinitive = [...places.values()].some(
    ({ form: given, tokens: [verb] }) => given === "infinitive" && !!verb && !isBaseForm(verb.word),
  );
  return !isLastingState && !(partsNounFromClause && places.size > 0) && !hasFalseInfinitive;
}

function rewritten(sentence: string, seed: Seed, pattern: string): string[] {
  const clause = clauseOf(sentence, seed.pattern);
  const isFilled = ({ place, optional }: ReturnType<typeof placesOf>[number]): boolean =>
    optional || !!clause?.places.has(place);
  if (!clause || !placesOf(pattern).every(isFilled)) return [];
  const own = pointingBack(sentence, clause);
  const showsOptional = placesOf(pattern).every(({ place }) => clause.places.has(place));
  const words = elementsOf(pattern).flatMap((element) => {
    if (element.optional && !showsOptional) return [];
    if (element.kind === "word") return own[element.word] ?? element.word;
    const filled = clause.places.get(element.place);
    return filled ? written(sentence, filled, element.form) : [];
  });
  const [particle = "", object = ""] = words;
  // "took him on", and never "took on him"
  const isPronoun = placesOf(pattern)[0]?.form === "noun" && pronounRow(object)?.[1] === object;
  if (isPronoun && separability(verbOf(pattern), particle)?.match(/^(separable|both)$/))
    words.splice(0, 2, object, particle);
  const form = formIn(clause, verbOf(seed.pattern));
  if (!readsWell(clause, pattern, form)) return [];
  const verb = inflected(verbOf(pattern), form, clause);
  // An idiom seldom takes the phrases that the seed's verb does: "kicked the bucket from cancer".
  const opening = clause.tail[0]?.word ?? "";
  const isIdiom = elementsOf(pattern).some((element) => element.kind === "word" && !PREPOSITIONS.has(element.word));
  const keepsTail = !words.includes(opening) && !(isIdiom && PREPOSITIONS.has(opening));
  const parts = [
    sentence.slice(0, clause.verb.start).trim(),
    verb,
    ...words,
    keepsTail ? textOf(sentence, clause.tail) : "",
  ];
  return [`${parts.filter(Boolean).join(" ")}.`];
}

/** The seed's sentences with a pattern in place of its own. */
export function recast(seed: Seed, pattern: string): Attestation[] {
  const sentences = tellingSentences(seed).flatMap((sentence) =>
    seed.category === "V" ? rewritten(sentence, seed, pattern) : withWord(sentence, seed, pattern),
  );
  return showing(pattern, sentences, seed.category, BORROWED.recast);
}

/** A noun or an adjective is replaced where it stands in its plain form, with "a" or "an" to suit. */
function withWord(sentence: string, { word, category }: Seed, pattern: string): string[] {
  const spans = showing(word, [sentence], category)[0]?.spans ?? [];
  const [start, end] = [spans[0]?.[0], spans.at(-1)?.[1]];
  if (!start || sentence.slice(start, end) !== word) return [];
  const before = sentence.slice(0, start).replace(/\b(a)n? $/i, /^[aeiou]/.test(pattern) ? "$1n " : "$1 ");
  return [before + pattern + sentence.slice(end)];
}

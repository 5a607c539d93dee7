// One of a seed's sentences, taken apart into its subject, its verb and what fills each place.
import { allForms, inflect } from "../../english/inflect.js";
import { dictionaryForm } from "../../english/lemmas.js";
import { type Phrase, POSSESSIVE, phraseAt } from "../../english/noun-phrase.js";
import { type Element, elementsOf, type PlaceForm, variantsOf, verbOf } from "../../english/pattern.js";
import { type Token, tag } from "../../english/tagger.js";
import { DETERMINERS, PREPOSITIONS, REFLEXIVES } from "../../english/words.js";

export interface Filled {
  form: PlaceForm;
  /** Without "to", "that" or "'s". */
  tokens: Token[];
}

export interface Clause {
  subject: Phrase;
  /** The auxiliaries and adverbs between the subject and the verb. */
  helpers: Token[];
  verb: Token;
  places: Map<string, Filled>;
  /** What follows the pattern, without the full stop. */
  tail: Token[];
}

const isHelper = ({ tag, word }: Token): boolean => tag === "AUX" || tag === "ADV" || /^(not|n't|'ll)$/.test(word);

/** How many tokens a fixed word takes, with an article that the pattern leaves out. */
function lengthOfWord(word: string, [first, second]: Token[]): number {
  const is = (token?: Token): boolean => !!token && [token.word, dictionaryForm(token.word, "noun")].includes(word);
  if (word === "oneself") return Number(REFLEXIVES.has(first?.word ?? ""));
  if (DETERMINERS.has(word)) return Number(DETERMINERS.has(first?.word ?? ""));
  if (is(first)) return 1;
  return DETERMINERS.has(first?.word ?? "") && is(second) ? 2 : 0;
}

/** The tokens that fill a place, and how many it takes with its marks. An action or a statement runs to the end. */
function filling(form: PlaceForm, rest: Token[]): { tokens: Token[]; length: number } | undefined {
  const [first] = rest;
  if (form === "noun") {
    const tokens = phraseAt(rest)?.tokens;
    return tokens && { tokens, length: tokens.length };
  }
  if (form === "possessor") {
    const mark = rest.findIndex(({ word }) => word === "'s");
    if (mark > 0) return { tokens: rest.slice(0, mark), length: mark + 1 };
    return first && POSSESSIVE.test(first.word) ? { tokens: [first], length: 1 } : undefined;
  }
  const tokens = first?.word === { infinitive: "to", clause: "that", gerund: "" }[form] ? rest.slice(1) : rest;
  const opensRightly = form === "clause" ? tokens.length > 1 : tokens[0]?.tag === "VERB" || tokens[0]?.word === "be";
  return opensRightly ? { tokens, length: rest.length } : undefined;
}

function followed(elements: Element[], after: Token[]): Pick<Clause, "places" | "tail"> | undefined {
  const places = new Map<string, Filled>();
  let tail = after;
  for (const element of elements) {
    const filled = element.kind === "place" ? filling(element.form, tail) : undefined;
    const length = element.kind === "word" ? lengthOfWord(element.word, tail) : filled?.length;
    if (!length) return undefined;
    if (element.kind === "place" && filled) places.set(element.place, { form: element.form, tokens: filled.tokens });
    tail = tail.slice(length);
  }
  const [next] = tail;
  return !next || PREPOSITIONS.has(next.word) || next.tag === "ADV" || next.tag === "SCONJ"
    ? { places, tail }
    : undefined;
}

/** Undefined unless the sentence is one plain, active statement that opens with its subject. */
export function clauseOf(sentence: string, pattern: string): Clause | undefined {
  const tokens = tag(sentence).slice(0, -1);
  if (!/^\p{Lu}[^,;:?!"]*\p{Ll}[^,;:?!"]*\.$/u.test(sentence)) return undefined;
  const forms = allForms(verbOf(pattern));
  const verbAt = tokens.findIndex(
    ({ word }, at) => at > 0 && forms.includes(word) && !DETERMINERS.has(tokens[at - 1]?.word ?? ""),
  );
  const [verb, subject] = [tokens[verbAt], phraseAt(tokens.slice(0, verbAt))];
  if (!verb || !subject) return undefined;
  const helpers = tokens.slice(subject.tokens.length, verbAt);
  const isPassive =
    helpers.some(({ word }) => allForms("be").includes(word)) && verb.word !== inflect(verbOf(pattern)).gerund;
  if (isPassive || !helpers.every(isHelper)) return undefined;
  const fullestFirst = variantsOf(pattern).toReversed();
  const [found] = fullestFirst.flatMap((variant) => followed(elementsOf(variant), tokens.slice(verbAt + 1)) ?? []);
  return found && { subject, helpers, verb, ...found };
}

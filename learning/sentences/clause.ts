// One of a seed's sentences, taken apart into its subject, its verb and what fills each place.
import { allForms, inflect } from "../../english/inflect.js";
import { type Phrase, phraseAt } from "../../english/noun-phrase.js";
import { elementsOf, variantsOf, verbOf } from "../../english/pattern.js";
import { type Token, tag } from "../../english/tagger.js";
import { PREPOSITIONS } from "../../english/words.js";
import { type Followed, follow, verbAmong } from "../seeds/follow.js";

/** Its tail is without the full stop. */
export interface Clause extends Followed {
  subject: Phrase;
  /** The auxiliaries and adverbs between the subject and the verb. */
  helpers: Token[];
  verb: Token;
}

const isHelper = ({ tag, word }: Token): boolean => tag === "AUX" || tag === "ADV" || /^(not|n't|'ll)$/.test(word);

const endsPlainly = ({ tail: [next] }: Followed): boolean =>
  !next || PREPOSITIONS.has(next.word) || next.tag === "ADV" || next.tag === "SCONJ";

/** Undefined unless the sentence is one plain, active statement that opens with its subject. */
export function clauseOf(sentence: string, pattern: string): Clause | undefined {
  const tokens = tag(sentence).slice(0, -1);
  if (!/^\p{Lu}[^,;:?!"]*\p{Ll}[^,;:?!"]*\.$/u.test(sentence)) return undefined;
  const verbAt = verbAmong(tokens, allForms(verbOf(pattern)), 1);
  const [verb, subject] = [tokens[verbAt], phraseAt(tokens.slice(0, verbAt))];
  if (!verb || !subject) return undefined;
  const helpers = tokens.slice(subject.tokens.length, verbAt);
  const isPassive =
    helpers.some(({ word }) => allForms("be").includes(word)) && verb.word !== inflect(verbOf(pattern)).gerund;
  if (isPassive || !helpers.every(isHelper)) return undefined;
  const fullestFirst = variantsOf(pattern).toReversed();
  const found = fullestFirst
    .flatMap((variant) => follow(elementsOf(variant), tokens.slice(verbAt + 1)) ?? [])
    .find(endsPlainly);
  return found && { subject, helpers, verb, ...found };
}

// The phrases that follow a word in its clause, in their order. A sense's parts are matched against these.
import { type Range, RELATIVE_PRONOUN, rangeAt, tellsWhen } from "../../corpus/noun-phrases.js";
import { isAdverb, quantityBefore } from "../../corpus/phrases.js";
import { inflect, lemmaOf } from "../../english/inflect.js";
import { isNominal, isVerbal, opensNounPhrase } from "../../english/tagger.js";
import { PREPOSITIONS } from "../../english/words.js";
import type { Sentence } from "../sentence.js";
import { isGerundForm } from "./forms.js";

export const VERBAL_KINDS = ["infinitive", "bare verb", "gerund", "participle", "clause", "question"] as const;

/** A link is a preposition or a particle. A question is a clause that "what", "how" or "whether" opens. */
export type PhraseKind = "noun" | "time" | "link" | "adjective" | "adverb" | "conjunction" | VerbalKind;
type VerbalKind = (typeof VERBAL_KINDS)[number];

export interface Phrase {
  kind: PhraseKind;
  first: number;
  /** Also its last token, since what follows a head belongs to that word's own phrases. */
  head: number;
}

const MAX_PHRASES = 12;
const QUESTION_WORD = /^(what|whatever|which|who|whom|whose|how|why|where|when|whether|if)$/;
const NOMINATIVE = /^(i|he|she|we|they)$/;
const QUOTE = /^["'`]+$/;

export const isVerbalPhrase = ({ kind }: Phrase): boolean => VERBAL_KINDS.some((verbal) => verbal === kind);

/** The first verb from a token on that is no auxiliary. */
function mainVerbFrom({ tokens }: Sentence, from: number): number {
  const isMain = (at: number): boolean => at >= from && isVerbal(tokens[at]) && tokens[at]?.relation !== "auxiliary";
  const main = tokens.findIndex(({ relation }, at) => isMain(at) && !/^(relative clause|modifier)$/.test(relation));
  return main >= 0 ? main : tokens.findIndex((token, at) => at >= from && isVerbal(token));
}

function formOfVerb(sentence: Sentence, first: number, verb: number): VerbalKind {
  const word = sentence.word(verb);
  const group = sentence.tokens.slice(first, verb);
  if (group[0]?.word === "to" || group[1]?.word === "to") return "infinitive";
  if (NOMINATIVE.test(sentence.word(first - 1))) return "clause";
  const opener = group.find(({ tag }) => tag === "AUX")?.word ?? word;
  if (opener.endsWith("ing") && lemmaOf(opener) !== opener) return "gerund";
  const { base, participle } = inflect(lemmaOf(opener) ?? opener);
  if (opener !== word && !/^(be|have)$/.test(opener)) return "clause";
  if (opener === base) return "bare verb";
  return opener === participle ? "participle" : "clause";
}

/** A verb with its "to" and its auxiliaries. */
function verbalAt(sentence: Sentence, first: number): Phrase {
  let head = first;
  const leadsOn = (at: number): boolean => {
    const token = sentence.token(at);
    return token.word === "to" || token.relation === "auxiliary" || (at > first && isAdverb(token));
  };
  while (leadsOn(head) && head + 1 < sentence.tokens.length) head++;
  return { kind: formOfVerb(sentence, first, head), first, head };
}

function openedClauseAt(sentence: Sentence, first: number): Phrase | undefined {
  const { word, tag, relation } = sentence.token(first);
  const isThat = word === "that" && (tag === "SCONJ" || (tag === "PRON" && opensNounPhrase(sentence.token(first + 1))));
  const head = isThat || QUESTION_WORD.test(word) ? mainVerbFrom(sentence, first + 1) : -1;
  if (head < 0 || (isThat && relation === "subject")) return undefined;
  return { kind: isThat ? "clause" : "question", first, head };
}

/** The parser reads "painted the door red" as one phrase, and in "a lot of care" the care is what counts. */
function withTrueHead({ tokens }: Sentence, [first, last]: Range): Range {
  if (last > first && /^(ADJ|ADV)$/.test(tokens[last]?.tag ?? "") && tokens[last - 1]?.tag === "NOUN")
    return [first, last - 1];
  const measured = tokens[last + 1]?.word === "of" ? rangeAt(tokens, last + 2) : undefined;
  return measured && quantityBefore(tokens, measured[1]) === last ? [first, measured[1]] : [first, last];
}

function nounPhraseAt(sentence: Sentence, first: number): Phrase | undefined {
  const range = rangeAt(sentence.tokens, first);
  if (!range) return undefined;
  const [, head] = withTrueHead(sentence, range);
  const { tag, relation } = sentence.token(head);
  const hasDeterminer = sentence.token(first).tag === "DET";
  if (tag === "ADJ" && !hasDeterminer && !relation.startsWith("object")) return { kind: "adjective", first, head };
  const isGoverned = sentence.token(first - 1).relation === "preposition";
  const isTime = !isGoverned && (relation === "adverb" || tellsWhen(sentence.tokens, range));
  return { kind: isTime ? "time" : "noun", first, head };
}

/** Whether the clause is over: "because he left", "the man who left". */
function endsClause(sentence: Sentence, at: number): boolean {
  const { word, tag, relation } = sentence.token(at);
  if (tag === "PUNCT") return true;
  if (tag === "CCONJ") return !rangeAt(sentence.tokens, at + 1) && !isVerbal(sentence.token(at + 1));
  if (isVerbal(sentence.token(at))) return relation === "conjunct" && sentence.token(at - 1).tag !== "CCONJ";
  if (tag === "SCONJ") return !/^(that|if|whether)$/.test(word) && !PREPOSITIONS.has(word) && !QUESTION_WORD.test(word);
  if (!RELATIVE_PRONOUN.test(word) || !isNominal(sentence.token(at - 1))) return false;
  // In "boasted to the clerk that he won" the parser sees a relative clause too.
  const mayBeStatement = word === "that" && !relation.endsWith("subject");
  return !mayBeStatement && sentence.token(sentence.headOf(at)).relation === "relative clause";
}

function opensVerbGroup(sentence: Sentence, at: number): boolean {
  const [token, next] = [sentence.token(at), sentence.token(at + 1)];
  if (token.word === "to") return (token.tag === "PART" || isVerbal(next)) && !isGerundForm(next.word);
  return isVerbal(token) && token.relation !== "modifier";
}

function phraseFrom(sentence: Sentence, at: number): Phrase | undefined {
  const token = sentence.token(at);
  const alone = (kind: PhraseKind): Phrase => ({ kind, first: at, head: at });
  if (opensVerbGroup(sentence, at)) return verbalAt(sentence, at);
  if (token.tag === "CCONJ") return alone("conjunction");
  if (token.tag === "INTJ") return alone("noun"); // "said hello"
  const clause = openedClauseAt(sentence, at);
  if (clause) return clause;
  if ((PREPOSITIONS.has(token.word) && token.relation !== "modifier") || token.tag === "ADP") return alone("link");
  const isOfAdjective = sentence.token(at + 1).tag === "ADJ" && sentence.headOf(at) === at + 1;
  if (isAdverb(token) && !isOfAdjective) return alone("adverb");
  return nounPhraseAt(sentence, at) ?? (token.tag === "ADJ" ? alone("adjective") : undefined);
}

/** A subject's verb may stand further on than the next phrase: "said the man in the car had left". */
function verbOfSubject(sentence: Sentence, { kind, head }: Phrase): Phrase | undefined {
  const verb = kind === "noun" && sentence.token(head).relation.endsWith("subject") ? sentence.headOf(head) : -1;
  if (verb <= head || !isVerbal(sentence.token(verb))) return undefined;
  let first = verb;
  const isInGroup = (at: number): boolean =>
    sentence.token(at).relation === "auxiliary" || isAdverb(sentence.token(at));
  while (first > head + 1 && isInGroup(first - 1)) first--;
  return { kind: formOfVerb(sentence, first, verb), first, head: verb };
}

/** As far as the clause goes, or the next verb, which has the rest. */
export function phrasesAfter(sentence: Sentence, word: number): Phrase[] {
  const phrases: Phrase[] = [];
  for (let at = word + 1; at < sentence.tokens.length && phrases.length < MAX_PHRASES; at++) {
    if (QUOTE.test(sentence.word(at))) continue;
    if (endsClause(sentence, at)) break;
    const phrase = phraseFrom(sentence, at);
    if (!phrase) continue;
    const verb = verbOfSubject(sentence, phrase);
    phrases.push(phrase, ...(verb ? [verb] : []));
    if (verb || isVerbalPhrase(phrase)) break;
    at = phrase.head;
  }
  return phrases;
}

/** The verb of what someone is said to say, which may stand before the word that reports it. */
export function reportedVerb(sentence: Sentence, word: number): number | undefined {
  const { tokens } = sentence;
  if (/^[,:]$/.test(sentence.word(word + 1)) && QUOTE.test(sentence.word(word + 2))) {
    const verb = mainVerbFrom(sentence, word + 3);
    return verb < 0 ? word + 3 : verb;
  }
  const comma = tokens.findLastIndex((token, at) => at < word && /^[,!?]$/.test(token.word));
  const isReport = comma > 0 && !tokens.slice(comma, word).some(({ tag }) => /^(VERB|[CS]CONJ)$/.test(tag));
  const isQuoted = tokens.slice(0, word).some((token) => QUOTE.test(token.word));
  const verb = mainVerbFrom(sentence, 0);
  if (!isReport || !(isQuoted || (verb < comma && sentence.headOf(verb) === word && sentence.word(word + 1) === ".")))
    return undefined;
  return verb >= 0 && verb < comma ? verb : comma - 1;
}

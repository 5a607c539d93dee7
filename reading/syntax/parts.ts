// Lays each kind of part over the phrases that follow a word. Each function says whether it found its part.
import { mayHaveObjectAfter, mayHaveObjectBefore } from "../../corpus/noun-phrases.js";
import { phraseStart } from "../../corpus/phrases.js";
import { frequency } from "../../english/usage.js";
import type { Part, PartKind } from "../../lexicon/syntax/part.js";
import { belongs, placeEndingAt, placesOf, possessorIn, reachOf } from "./fixed-words.js";
import { hasFormOfPart, isGerundForm } from "./forms.js";
import type { Matching } from "./matching.js";
import { isVerbalPhrase, type Phrase, type PhraseKind, reportedVerb } from "./phrases.js";

const NOUN_LIKE = { exact: ["noun"], loose: ["gerund", "question", "time"] } satisfies Fillers;

interface Fillers {
  exact: PhraseKind[];
  /** These do where nothing fits better. */
  loose: PhraseKind[];
}

const FILLERS: Partial<Record<PartKind, Fillers>> = {
  subject: NOUN_LIKE,
  object: NOUN_LIKE,
  noun: NOUN_LIKE,
  indirect: { exact: ["noun"], loose: [] },
  infinitive: { exact: ["infinitive", "bare verb"], loose: ["gerund", "participle", "clause"] },
  gerund: { exact: ["gerund"], loose: [] },
  clause: { exact: ["clause", "question"], loose: ["bare verb", "participle", "infinitive", "gerund"] },
  adjective: { exact: ["adjective"], loose: ["participle", "adverb"] },
  adverb: { exact: ["adverb"], loose: ["adjective", "time"] },
  particle: { exact: ["link"], loose: [] },
  conjunction: { exact: ["conjunction"], loose: ["link"] },
};
const ANYTHING: Fillers = { exact: [], loose: ["noun", "adjective", "adverb", "clause", "question", "bare verb"] };

export const isNounLike = ({ kind }: Part): boolean => /^(subject|object|indirect|noun)$/.test(kind);
const isQuoted = ({ source }: Part): boolean => !!source?.key?.startsWith("QUOTED");

function matchInside(matching: Matching, part: Part, phrase: Phrase): boolean {
  const possessor = possessorIn(matching.sentence, phrase);
  const isPossessor = part.kind === "possessor" || (!part.words && isNounLike(part));
  if (isPossessor && possessor !== undefined) return matching.bind(part, possessor);
  if (isPossessor || !part.words) return false;
  const [place] = placesOf(matching, part, [phrase.first, phrase.head - 1]);
  return !!place && matching.fix(part, ...place);
}

/** Binds a part to a phrase, with the parts inside it: the possessor in "X's side", the phrase in "the aid of X". */
function fill(matching: Matching, part: Part, phrase: Phrase): boolean {
  const place = part.words && placeEndingAt(matching, part, phrase.head);
  if (part.words && !place) return false;
  if (place) matching.fix(part, ...place);
  else matching.bind(part, phrase.head);
  const isFoundInside = (inner: Part): boolean => matchInside(matching, inner, phrase) || !!inner.optional;
  return [...(part.before ?? []), ...(part.after ?? [])].every((inner) =>
    inner.kind === "preposition" ? matchPart(matching, inner) : isFoundInside(inner),
  );
}

function fillFrom(matching: Matching, part: Part, phrases: Phrase[]): boolean {
  const { sentence } = matching;
  if (part.words) return phrases.some((phrase) => matching.attempt(() => fill(matching, part, phrase)));
  const { exact, loose } = FILLERS[part.kind] ?? ANYTHING;
  const formed = phrases.filter(({ head }) => isNounLike(part) || hasFormOfPart(sentence.word(head), part));
  const takesEvents = isNounLike(part) && part.categories?.includes("V");
  const best = formed.find((phrase) => exact.includes(phrase.kind) || (takesEvents && isVerbalPhrase(phrase)));
  // The tagger takes many a gerund for a noun, and "German" for an adjective.
  const isMistagged = ({ kind, first, head }: Phrase): boolean =>
    isNounLike(part)
      ? kind === "adjective" && frequency(sentence.word(head), "noun") > frequency(sentence.word(head), "adj")
      : kind === "noun" &&
        first === head &&
        [...exact, ...loose].includes("gerund") &&
        isGerundForm(sentence.word(head));
  const phrase = best ?? formed.find((it) => loose.includes(it.kind) || isMistagged(it));
  if (phrase && !best) matching.note("loose form");
  return !!phrase && fill(matching, part, phrase);
}

function takeFronted(matching: Matching, part: Part): boolean {
  const { fronted, sentence, around } = matching;
  if (fronted === undefined) return false;
  const isInSight = fronted !== around.first;
  const phrase: Phrase = { kind: "noun", first: phraseStart(sentence.tokens, fronted, 0), head: fronted };
  const isFilled = isInSight ? matching.attempt(() => fill(matching, part, phrase)) : !part.words;
  if (isFilled) matching.fronted = undefined;
  return isFilled;
}

/** The parser reads "laid the land waste" and "called the boy names" as one compound, which ends in the fixed word. */
function takeJoined(matching: Matching, part: Part): boolean {
  const { sentence, around, words, used } = matching;
  const noun = words
    .map((at) => at - 1)
    .find((at) => at > around.last && sentence.token(at).tag === "NOUN" && !used.includes(at));
  return !part.words && noun !== undefined && matching.bind(part, noun);
}

/** The subject of a clause that follows is no object: "said HE left". */
function objectsOf(matching: Matching): Phrase[] {
  const { sentence } = matching;
  const isSubject = ({ head }: Phrase): boolean =>
    sentence.token(head).relation.endsWith("subject") && matching.after(head)?.kind === "clause";
  return matching.unused().filter((phrase) => matching.isFree(phrase) && !isSubject(phrase));
}

function matchIndirect(matching: Matching, part: Part): boolean {
  const objects = objectsOf(matching);
  const [first, second] = objects.filter(({ kind }) => kind !== "adverb" && kind !== "link" && kind !== "time");
  const hasOtherObject = !!second || [...matching.words].some((word) => word > (first?.head ?? Infinity));
  if (first && matching.around.isPassive && takeFronted(matching, part)) return true;
  if (!part.optional && takeJoined(matching, part)) return true;
  if (!first || (part.optional && !hasOtherObject && matching.fronted === undefined))
    return takeFronted(matching, part);
  return fillFrom(matching, part, [first]);
}

function matchObject(matching: Matching, part: Part): boolean {
  const { sentence, around } = matching;
  if (around.isPassive && takeFronted(matching, part)) return true;
  if (
    fillFrom(matching, part, part.words ? matching.unused().filter((it) => matching.isFree(it)) : objectsOf(matching))
  )
    return true;
  if (takeFronted(matching, part)) return true;
  if (takeJoined(matching, part)) return true;
  const last = Math.max(around.last, ...matching.words);
  const mayBeElsewhere =
    mayHaveObjectBefore(sentence.tokens, around.first) || mayHaveObjectAfter(sentence.tokens, last);
  if (part.words || part.optional || !around.isVerb || !mayBeElsewhere) return false;
  matching.note("unseen object");
  return true;
}

function matchComplement(matching: Matching, part: Part): boolean {
  const { sentence, around } = matching;
  const reported = part.kind === "clause" && around.isVerb ? reportedVerb(sentence, around.first) : undefined;
  if (reported !== undefined) {
    if (!isQuoted(part)) matching.note("loose form");
    return matching.bind(part, reported);
  }
  const free = matching.unused().filter((phrase) => matching.isFree(phrase));
  if (isQuoted(part) || !fillFrom(matching, part, free)) return false;
  const subject = free.find(({ head }) => sentence.token(head).relation.endsWith("subject"));
  if (part.kind === "clause" && subject) matching.used.push(subject.head);
  return true;
}

/** The object of a preposition, which may stand before the verb: "was looked after", "what he asked for". */
function matchGoverned(matching: Matching, part: Part, preposition: number): boolean {
  const phrase = matching.after(preposition);
  const isNext = phrase && phrase.first <= preposition + 2 && !matching.used.includes(phrase.head);
  if (part.kind === "preposition") return matchPart(matching, part);
  if (isNext && fillFrom(matching, part, [phrase])) return true;
  if (isNext && phrase.kind === "adjective" && !part.words && isNounLike(part)) return matching.bind(part, phrase.head);
  return takeFronted(matching, part) || !!part.optional;
}

function matchPreposition(matching: Matching, part: Part): boolean {
  const links = matching.unused().filter(({ kind }) => kind === "link" || kind === "adverb" || kind === "conjunction");
  const places: [number, number][] = part.words
    ? placesOf(matching, part, reachOf(matching)).filter(([at]) => matching.phrases.some(({ head }) => head === at))
    : links.filter(({ kind }) => kind === "link").map(({ head }) => [head, head]);
  const [object, ...more] = part.after ?? [];
  // A clone writes "give X to UNDERSTAND" as a preposition with its object.
  const isInfinitive = places.length === 0 && object?.words && part.words?.includes("to");
  if (isInfinitive && matching.unused().some(({ kind }) => kind === "infinitive"))
    return matchWord(matching, part) && matchWord(matching, object);
  return places.some(([first, last]) =>
    matching.attempt(() => {
      if (!belongs(matching, first)) matching.note("doubtful link");
      if (part.words) matching.fix(part, first, last);
      else matching.bind(part, first);
      return !object || (matchGoverned(matching, object, last) && more.every((inner) => matchPart(matching, inner)));
    }),
  );
}

function matchParticle(matching: Matching, part: Part): boolean {
  const isApart = (at: number): boolean => matching.phrases.some(({ head }) => head === at);
  const places = placesOf(matching, part, reachOf(matching));
  if (part.words?.includes("to") && matching.after(matching.around.last)?.kind === "infinitive")
    return matchWord(matching, part);
  const place = places.find(([at]) => isApart(at) && belongs(matching, at)) ?? places.find(([at]) => isApart(at));
  if (place && !belongs(matching, place[0])) matching.note("doubtful link");
  return !!place && matching.fix(part, ...place);
}

/** The lab also writes a possessor beside its noun, and not inside it. */
function matchPossessor(matching: Matching, part: Part): boolean {
  return matching.phrases.some((phrase) => phrase.kind === "noun" && matchInside(matching, part, phrase));
}

function matchWord(matching: Matching, part: Part): boolean {
  const [from, to] = reachOf(matching);
  const isSign = part.categories?.includes("PUNCT");
  const [place] = placesOf(matching, part, [from, isSign ? matching.sentence.tokens.length - 1 : to]);
  return !!place && matching.fix(part, ...place);
}

function matchRequired(matching: Matching, part: Part): boolean {
  if (part.kind === "preposition") return matchPreposition(matching, part);
  const isShell = part.variable === undefined && !part.words && !!part.after?.length;
  if (isShell) return !!part.after?.every((inner) => matchPart(matching, inner));
  if (part.kind === "possessor") return matchPossessor(matching, part);
  if (part.kind === "indirect") return matchIndirect(matching, part);
  if (isNounLike(part)) return matchObject(matching, part);
  if (part.words) return part.kind === "particle" ? matchParticle(matching, part) : matchWord(matching, part);
  if (part.categories?.includes("INF")) return matchWord(matching, { ...part, words: ["to"] });
  return matchComplement(matching, part);
}

export function matchPart(matching: Matching, part: Part): boolean {
  const isFound = matching.attempt(() => matchRequired(matching, part));
  if (isFound && part.optional) matching.note("optional part");
  return isFound || !!part.optional;
}

// What a sense has before its head word: mostly a subject, and in "it is believed that" more.
import { phraseStart } from "../../corpus/phrases.js";
import { isNominal, isVerbal } from "../../english/tagger.js";
import type { Part } from "../../lexicon/syntax/part.js";
import { placeEndingAt, placesOf, possessorIn } from "./fixed-words.js";
import { type Matching, tokenOf } from "./matching.js";
import { isNounLike } from "./parts.js";
import type { Phrase } from "./phrases.js";
import type { Plan } from "./plan.js";

const LEAD_REACH = 6;

/** The one who does it in a passive: "by the bank". */
function agentOf(matching: Matching): number | undefined {
  const by = matching.unused().find(({ head }) => matching.sentence.word(head) === "by");
  const phrase = by && matching.after(by.head);
  if (!by || phrase?.kind !== "noun") return undefined;
  matching.used.push(by.head);
  return phrase.head;
}

function matchSubject(matching: Matching, part: Part, subject: number | undefined): boolean {
  if (subject === undefined) return !part.words;
  const place = part.words && placeEndingAt(matching, part, subject);
  if (part.words && !place) return false;
  const phrase: Phrase = { kind: "noun", first: phraseStart(matching.sentence.tokens, subject, 0), head: subject };
  const possessor = possessorIn(matching.sentence, phrase);
  for (const inner of part.before ?? []) {
    if (possessor === undefined) return false;
    matching.bind(inner, possessor);
  }
  return place ? matching.fix(part, ...place) : matching.bind(part, subject);
}

/** The word before the head that an open part of the lead stands for. */
function leadFiller(matching: Matching, part: Part, later?: number): number | undefined {
  const { sentence, around } = matching;
  if (later !== undefined) return isNominal(sentence.token(later - 1)) && isNounLike(part) ? later - 1 : undefined;
  if (around.isVerb || part.kind === "subject") return around.subject;
  // A conjunction hangs from the second of the two things that it joins.
  const isConjunction = /CONJ$/.test(sentence.token(around.first).tag) && around.governor !== undefined;
  const first = isConjunction ? sentence.headOf(around.governor ?? 0) : around.governor;
  if (first === undefined || first > around.first) return undefined;
  const wantsVerb = /^(clause|verb|infinitive)$/.test(part.kind);
  return (wantsVerb ? isVerbal : isNominal)(sentence.token(first)) ? first : undefined;
}

function matchLeadPart(matching: Matching, { lead, hasOwnBe }: Plan, part: Part): boolean {
  const { around } = matching;
  const next = lead[lead.indexOf(part) + 1];
  const later = next && !next.words ? tokenOf(matching, next.variable) : undefined;
  if (part.kind === "subject" || (around.isVerb && part === lead[0] && isNounLike(part) && later === undefined))
    return matchSubject(matching, part, around.isPassive && !hasOwnBe ? agentOf(matching) : around.subject);
  if (part.words) {
    const place = placesOf(matching, part, [around.first - LEAD_REACH, around.first - 1]).at(-1);
    return !!place && matching.fix(part, ...place);
  }
  const filler = /^(article|other)$/.test(part.kind) ? undefined : leadFiller(matching, part, later);
  return filler !== undefined && matching.bind(part, filler);
}

/** Matches from the head word backwards, and gives the first part that is not there. */
export const missingFromLead = (matching: Matching, plan: Plan): Part | undefined =>
  plan.lead.findLast((part) => !matchLeadPart(matching, plan, part) && !part.optional);

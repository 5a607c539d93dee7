// Whether a sense's SYN-STRUC fits a word where it stands, and what its variables bind.
import { remembered } from "../../common/collections.js";
import { isPassiveForm, objectBefore } from "../../corpus/noun-phrases.js";
import { isNominal, isVerbal } from "../../english/tagger.js";
import { unstarred } from "../../lexicon/example-bindings.js";
import { linkOf, particlePair } from "../../lexicon/syntax/link.js";
import { inWordOrder, type Part } from "../../lexicon/syntax/part.js";
import type { Sentence } from "../sentence.js";
import type { Listing } from "../vocabulary.js";
import { hasForm, hasFormOfPart } from "./forms.js";
import { missingFromLead } from "./lead.js";
import { Matching, type Surroundings, tokenOf } from "./matching.js";
import { matchPart } from "./parts.js";
import { phrasesAfter } from "./phrases.js";
import type { Plan } from "./plan.js";
import { weighSpares } from "./spares.js";

/** Why a sense does not fit, as the end of a sentence that starts with "It". */
export type Misfit = string;

const PART_NAMES: Partial<Record<Part["kind"], string>> = {
  object: "an object",
  noun: "a noun",
  indirect: "a second object",
  infinitive: "an infinitive",
  gerund: "an -ing form",
  clause: "a clause",
  adjective: "an adjective",
  adverb: "an adverb",
  possessor: "a possessor",
  preposition: "a prepositional phrase",
  subject: "a subject",
};

/** `verb` is the lemma of a word that is read as a verb. */
export function surroundingsOf(sentence: Sentence, first: number, last: number, verb?: string): Surroundings {
  const { tokens } = sentence;
  const around = { sentence, first, last, phrases: phrasesAfter(sentence, last), isVerb: !!verb };
  if (!verb) {
    const subject = isNominal(tokens[last]) ? undefined : sentence.subjectOf(last);
    return { ...around, subject, isPassive: false, governor: sentence.governorOf(first, last) };
  }
  const subject = sentence.subjectOf(first);
  const isPassive = verb !== "be" && isPassiveForm(tokens, first, verb);
  const fronted = isPassive ? (subject ?? first) : objectBefore(tokens, first, verb)?.[1];
  return { ...around, subject, isPassive, fronted };
}

const described = new WeakMap<Part, Misfit>();

const needs = (part: Part): Misfit => remembered(described, part, () => describeNeed(part));

function describeNeed(part: Part): Misfit {
  const words = inWordOrder([part]).flatMap((inner) => (inner.words ? inner.words.map(unstarred).join("/") : []));
  if (words.length === 0) return `needs ${PART_NAMES[part.kind] ?? "another word"}`;
  return `needs “${words.join(" ")}”${part.kind === "preposition" && words.length === 1 ? " with its object" : ""}`;
}

const WRONG_FORM = "needs another form of the word";

function matchGovernor(matching: Matching, { root, governor: variable }: Plan): Misfit | undefined {
  const { sentence, around } = matching;
  if (!variable) return hasForm(sentence.word(around.last), root) ? undefined : WRONG_FORM;
  if (around.governor === undefined) return "needs a word to modify";
  const token = sentence.token(around.governor);
  if (!hasForm(sentence.word(around.governor), root)) return `needs another form of “${token.word}”`;
  const wanted = String(root.CAT).split(",");
  const own = (isVerbal(token) && "V") || (isNominal(token) && "N") || token.tag;
  if (!wanted.includes(own) && wanted.some((category) => /^(N|V|ADJ|ADV)$/.test(category)))
    return `does not modify a word like “${token.word}”`;
  matching.bind({ variable }, around.governor);
  return undefined;
}

function hasWrongOrder(matching: Matching, { sense }: Pick<Listing, "sense">): boolean {
  const pair = particlePair(sense.parts);
  const [particle, object] = [tokenOf(matching, pair?.particle.variable), tokenOf(matching, pair?.object.variable)];
  if (!pair || particle === undefined || object === undefined || object < matching.around.first) return false;
  const link = linkOf(sense.word, sense.parts, sense.json.SEPARABLE);
  return link !== "separable" && pair.objectFirst !== object < particle;
}

export function matchSyntax(listing: Pick<Listing, "sense" | "plan">, around: Surroundings): Matching | Misfit {
  const plan = listing.plan();
  const { sentence } = around;
  const absent = plan.required.find(({ starts }) => !starts.some((lemma) => sentence.hasFormOf(lemma)));
  if (absent) return needs(absent.part);
  if (!plan.heads.every((head) => hasFormOfPart(sentence.word(around.last), head))) return WRONG_FORM;
  const matching = new Matching(around);
  matching.bind({ variable: 0 }, around.last);
  const misfit = matchGovernor(matching, plan);
  if (misfit) return misfit;
  if (plan.hasOwnBe) matching.fronted = undefined;
  const isMissing = (part: Part): boolean => !matchPart(matching, part);
  const missing = plan.fixed.find(isMissing) ?? missingFromLead(matching, plan) ?? plan.open.find(isMissing);
  if (missing) return needs(missing);
  if (hasWrongOrder(matching, listing)) return "has its particle on the other side of the object";
  const isAuxiliary = around.sentence.token(around.first).relation === "auxiliary";
  if (isAuxiliary && !matching.used.includes(around.governor ?? sentence.headOf(around.first)))
    return "has no place for the verb that follows";
  const spare = around.isVerb ? weighSpares(matching) : undefined;
  return spare ? `has no place for “${sentence.written(spare.head)}”` : matching;
}

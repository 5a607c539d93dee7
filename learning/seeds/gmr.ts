import { uniqueBy } from "../../common/collections.js";
import { inPlural, isPersonNoun, withArticle } from "../../english/phrases.js";
import { ownSentences } from "../../lexicon/readiness.js";
import { hasObject, type Sense } from "../../lexicon/sense.js";
import type { Lexicon } from "../../lexicon/store/lexicon.js";
import { type Evidence, inOwnExamples, inTwins, inWordnet, OWN_EXAMPLE } from "./evidence.js";
import { admits, anyNoun, type Filler, isDefault, isForPeople, narrowNouns, peopleFor, siblingsOf } from "./fillers.js";
import { frameOf, isThing, shownElements, withArticles } from "./frames.js";
import type { Slot } from "./template.js";
import type { Words } from "./usage.js";

/** Step 2: employ-v3 (manager, actor). */
export interface Gmr {
  subject: Filler;
  object?: Filler;
  /** What follows the verb, with X for the object: "X to the warehouse". Without it, the pattern says. */
  frame?: string;
}

export type ChosenFillers = Partial<Record<Slot["place"], string[]>>;

/** A seed on its way to sentences. One without a template has no slots. */
export interface Draft {
  lexicon: Lexicon;
  sense: Sense;
  definition: string;
  slots: Slot[];
}

/** A GMR whose subject is yet to be picked, so that a seed's sentences can each have another. */
type Open = Omit<Gmr, "subject"> & { subjects: Filler[] };

const MAX_GMRS = 3;

const subjectSlot = ({ slots }: Draft): Slot | undefined => slots.find(({ place }) => place === "subject");

const hasPlace = (pattern: string): boolean => shownElements(pattern).some(({ kind }) => kind === "place");

/** The slots of the nouns after the verb, in order. */
function nounSlots({ sense, slots }: Draft): (Slot | undefined)[] {
  const count = shownElements(sense.pattern).filter((element) => element.kind === "place" && isThing(element)).length;
  const things = sense.arguments.filter((argument) => isThing(argument) && !argument.adjunct);
  const required = things.filter(({ optional }) => !optional);
  return (required.length ? required : things)
    .slice(0, count)
    .map(({ variable }) => slots.find((slot) => slot.variable === variable));
}

/** The lab's examples are terse: "policeman inspected his bags". */
const wholePhrase = ({ text, noun }: Words): string => (text === noun && isPersonNoun(noun) ? withArticle(noun) : text);

const several = (filler: Filler): Filler => ({ ...filler, phrase: inPlural(filler.word) });

/** People to stand for "they" are several, and for "he" a man comes first. */
function inNumberOf({ noun, plural }: Words, people: Filler[]): Filler[] {
  const menFirst = people.toSorted((a, b) => Number(b.word === "man") - Number(a.word === "man"));
  if (plural || /^(they|we|us)$/.test(noun)) return menFirst.map(several);
  return noun === "he" ? menFirst : people;
}

/** What may stand where an example has some words: people for a pronoun or a name, and a noun for itself. */
function fillersLike(draft: Draft, words: Words, place: "subject" | "object", origin: string): Filler[] {
  const { lexicon } = draft;
  const slot = place === "subject" ? subjectSlot(draft) : nounSlots(draft)[0];
  if (words.kind === "vague") return [];
  if (words.kind === "noun" && admits(lexicon, slot, words.noun))
    return [{ word: words.noun, phrase: wholePhrase(words), origin }];
  const isPerson = words.kind === "person" || isPersonNoun(words.noun);
  const people = isPerson ? inNumberOf(words, peopleFor(lexicon, slot, place)) : [];
  return people.length || place === "object" || !slot ? people : narrowNouns(lexicon, slot);
}

/** An example with its pronouns and names replaced. */
function fromEvidence(draft: Draft, { subject, object, frame, origin }: Evidence): Open[] {
  const subjects = fillersLike(draft, subject, "subject", origin);
  if (!object) return hasPlace(draft.sense.pattern) ? [] : [{ subjects, frame }];
  return fillersLike(draft, object, "object", origin)
    .slice(0, 2)
    .map((filler) => ({ subjects, object: filler, frame }));
}

/** An example with another word for its object, in the same number. */
function withSibling(draft: Draft, { subject, object, frame, origin }: Evidence): Open[] {
  if (object?.kind !== "noun" || object.text.includes(" of ")) return [];
  return siblingsOf(draft.lexicon, nounSlots(draft)[0], object.noun).map((word) => ({
    subjects: fillersLike(draft, subject, "subject", origin),
    object: { word, phrase: object.plural ? inPlural(word) : `the ${word}`, origin: `a word like "${object.noun}"` },
    frame,
  }));
}

/** The subjects that the sense's examples have or, failing that, that its constraints vouch for. */
function usualSubjects(draft: Draft, own: Evidence[]): Filler[] {
  const slot = subjectSlot(draft);
  if (slot && isForPeople(draft.lexicon, slot) && own.every(({ subject }) => subject.kind === "person"))
    return peopleFor(draft.lexicon, slot, "subject");
  const shown = own.flatMap(({ subject }) => fillersLike(draft, subject, "subject", OWN_EXAMPLE));
  const narrow = slot ? narrowNouns(draft.lexicon, slot) : [];
  const opensWithPerson = ownSentences(draft.sense).some((sentence) => /^(he|she|they|we|i) /i.test(sentence));
  if (shown.length) return [...narrow.filter(({ origin }) => origin !== "HUMAN"), ...shown];
  if (narrow.length) return narrow;
  return opensWithPerson ? peopleFor(draft.lexicon, slot, "subject") : [];
}

/** Beside an example that names its object, a constraint adds only what is typical, or one person. */
function worthAdding(draft: Draft, objects: Filler[], own: Evidence[]): Filler[] {
  const [slot] = nounSlots(draft);
  if (!slot || !own.some(({ object }) => object?.kind === "noun")) return objects.slice(0, 2);
  const typical = objects.filter(({ origin }) => isDefault(slot, origin));
  return typical.length || !isForPeople(draft.lexicon, slot) ? typical : objects.slice(0, 1);
}

/** GMRs from the constraints alone, where each is narrow and the sense's own example does not belie it. */
function fromConstraints(draft: Draft, own: Evidence[]): Open[] {
  const { lexicon, sense } = draft;
  const pattern = withArticles(sense.pattern);
  const [objects, ...others] = nounSlots(draft).map((slot) => (slot ? narrowNouns(lexicon, slot) : []));
  const isBelied = own.some(({ object }) => object && fillersLike(draft, object, "object", "").length === 0);
  if (!pattern || isBelied || others.some((nouns) => nouns.length === 0)) return [];
  const subjects = usualSubjects(draft, own);
  const later = (turn: number): string[] =>
    others.map((nouns) => withArticle(nouns[(turn + 1) % nouns.length]?.word ?? ""));
  if (objects)
    return worthAdding(draft, objects, own).map((object, turn) => ({
      subjects,
      object,
      frame: frameOf(pattern, later(turn), turn),
    }));
  // An example shows better than the pattern what a verb without an object needs after it.
  return (ownSentences(sense).length && !hasPlace(pattern)) || hasObject(sense)
    ? []
    : [0, 1].map((turn) => ({ subjects, frame: frameOf(pattern, [], turn) }));
}

/** Gives each GMR the next subject in turn, and leaves out those that repeat another's object. */
function ownGmrs(draft: Draft): Gmr[] {
  const gmrs: Gmr[] = [];
  for (const open of openGmrs(draft)) {
    const { subjects, object, frame } = varied(draft, open);
    const others = subjects.filter(({ word }) => word !== object?.word);
    const subject = others.find(({ word }) => !gmrs.some((gmr) => gmr.subject.word === word)) ?? others[0];
    const repeats = gmrs.some((gmr) =>
      object ? gmr.object?.word === object.word : gmr.frame === frame && gmr.subject.word === subject?.word,
    );
    if (subject && !repeats) gmrs.push({ subject, object, frame });
    if (gmrs.length === MAX_GMRS) break;
  }
  return gmrs;
}

/** A GMR that would only say the sense's own example again needs another subject, which only a person can have. */
function varied(draft: Draft, open: Open): Open {
  const [subject] = open.subjects;
  if (subject?.origin !== OWN_EXAMPLE || (open.object && open.object.origin !== OWN_EXAMPLE)) return open;
  const people = isPersonNoun(subject.word) ? peopleFor(draft.lexicon, subjectSlot(draft), "subject") : [];
  const others = people.filter(({ word }) => word !== subject.word);
  const isSeveral = !subject.phrase?.includes(subject.word) || subject.phrase.endsWith("s");
  return { ...open, subjects: isSeveral ? others.map(several) : others };
}

/** The best source first. A later one is consulted only if it is needed. */
function* openGmrs(draft: Draft): Generator<Open> {
  const { lexicon, sense, definition } = draft;
  for (const evidence of inWordnet(sense, definition)) yield* fromEvidence(draft, evidence);
  const own = inOwnExamples(sense);
  for (const evidence of own) yield* fromEvidence(draft, evidence);
  yield* fromConstraints(draft, own);
  for (const evidence of inTwins(lexicon, sense)) yield* fromEvidence(draft, evidence);
  for (const evidence of own) yield* withSibling(draft, evidence);
}

/** Where nothing else would show the meaning, the constraints give a sentence however wide they are. */
function lastResort(draft: Draft): Gmr[] {
  const [subject, object] = draft.slots.map((slot) => anyNoun(draft.lexicon, slot));
  return subject ? [{ subject, object }] : [];
}

/** Each of the engineer's words is used, beside the seed's own fillers in a place that has none of the engineer's. */
function withChosen(draft: Draft, gmrs: Gmr[], chosen: ChosenFillers): Gmr[] {
  const given = (words: string[] = []): Filler[] => words.map((word) => ({ word, origin: "the engineer" }));
  const [subjects, objects] = [given(chosen.subject), hasObject(draft.sense) ? given(chosen.object) : []];
  const count = Math.max(subjects.length, objects.length);
  if (count === 0) return gmrs;
  const models = gmrs.length ? gmrs : lastResort(draft);
  const pattern = withArticles(draft.sense.pattern) ?? draft.sense.pattern;
  const all = Array.from({ length: count }, (_, turn): Gmr => {
    const model = models[turn % models.length];
    const keepsFrame = objects.length === 0 || (nounSlots(draft).length > 1 && model?.frame?.includes("X"));
    return {
      subject: subjects[turn % subjects.length] ?? model?.subject ?? { word: "someone", origin: "" },
      object: objects[turn % objects.length] ?? model?.object,
      frame: keepsFrame ? model?.frame : frameOf(pattern),
    };
  });
  return uniqueBy(all, ({ subject, object }) => `${subject.word}|${object?.word}`);
}

/** A few GMRs whose nouns are known to go with the verb in this sense, or none. */
export function gmrsOf(draft: Draft, chosen: ChosenFillers = {}): Gmr[] {
  const isUnshown = !draft.definition && ownSentences(draft.sense).length === 0;
  return withChosen(draft, isUnshown ? lastResort(draft) : ownGmrs(draft), chosen);
}

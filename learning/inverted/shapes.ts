// The lexicon's stock shapes: meanings that several of its words have, each with another name in one place.
import { groupBy, lazy, remembered, sum, uniqueBy } from "../../common/collections.js";
import { type Base, basesOf, ROOT_LETTERS, sharedOpening } from "../../english/bases.js";
import type { Category } from "../../english/pattern.js";
import { synsetsOf } from "../../english/word-senses.js";
import { isKnown } from "../../lexicon/checks.js";
import { cloningObstacle } from "../../lexicon/clone.js";
import { asConceptName } from "../../lexicon/derive.js";
import { withConstraint } from "../../lexicon/editing/roles.js";
import { frameKey } from "../../lexicon/meaning.js";
import { seedObstacle } from "../../lexicon/readiness.js";
import { hasObject, type Sense } from "../../lexicon/sense.js";
import { type Slot, slotsOf, withSlot } from "../../lexicon/slots.js";
import { keptUntilADecision } from "../../lexicon/store/kept.js";
import { framedSenses } from "../../lexicon/store/kin.js";
import type { Lexicon } from "../../lexicon/store/lexicon.js";
import { CASE_ROLES, inWords } from "../../ontology/concept.js";
import { outlineSeed } from "../seeds/prepare.js";
import type { Composition, Formation } from "../types.js";

/** A sense, seen as a shape with a name in one slot. */
interface Precedent {
  sense: Sense;
  slot: Slot;
  name: string;
  /** Its meaning without the name. */
  shape: string;
}

/** One word with a shape may be an oddity. */
const STOCK = 2;
const SHORTEST_ENDING = 2;
const SENSES_READ = 3;
const SISTERS_TRIED = 40;
const ENDS = new Map([
  ["high", 0.8],
  ["low", 0.2],
]);

const numberIn = (text: string): number | undefined => (/^\d/.test(text) ? Number(text) : undefined);

function precedentsAmong(lexicon: Lexicon, senses: Sense[]): Precedent[] {
  const all = senses.flatMap((sense) =>
    slotsOf(sense.meaning.frames).flatMap((slot) => {
      const { value: name } = slot;
      if (typeof name !== "string" || !isKnown(lexicon.ontology, name)) return [];
      return { sense, slot, name, shape: JSON.stringify(withSlot(sense.meaning.frames, { ...slot, value: "" })) };
    }),
  );
  const isStock = (own: Precedent[]): boolean => new Set(own.map(({ name }) => name)).size >= STOCK;
  return [...groupBy(all, ({ shape }) => shape).values()].filter(isStock).flat();
}

/** Whether the name is all that the meaning adds to its shape. */
function isOnlyFiller({ sense, slot }: Precedent): boolean {
  const fillers = slotsOf(sense.meaning.frames).filter(({ part }) => part === "filler");
  return slot.part === "filler" && fillers.length === 1 && slot.path.length <= 2 && sense.arguments.length <= 1;
}

/** How a lexicon's word is formed, as "field from category", if its one slot holds its base's concept: AGENT-OF IMPORT. */
function formationsOf(lexicon: Lexicon, precedent: Precedent, category: Category): string[] {
  const { sense, name } = precedent;
  if (!isOnlyFiller(precedent)) return [];
  const fillsSlot = (base: Base): boolean =>
    base.word !== sense.word &&
    (inWords(name).split(" ").includes(base.word) ||
      lexicon.ofExpression(base.word, base.category).some(({ meaning }) => meaning.concept === name));
  return synsetsOf(sense.word, category)
    .slice(0, SENSES_READ)
    .flatMap((synset) =>
      basesOf(sense.word, category, synset)
        .filter(fillsSlot)
        .map((base) => `${synset.field} from ${base.category}`),
    );
}

/** The name that is to a word as a precedent's is to its own, with the two roots. */
function byAnalogy({ sense, name }: Precedent, word: string): { name: string; from: string; to: string } | undefined {
  const from = sense.word.slice(0, sharedOpening(sense.word, name.toLowerCase()));
  const ending = sense.word.slice(from.length);
  const to = word.slice(0, word.length - ending.length);
  if (Math.min(from.length, to.length) < ROOT_LETTERS || ending.length < SHORTEST_ENDING || !word.endsWith(ending))
    return undefined;
  return { name: to.toUpperCase() + name.slice(from.length), from, to };
}

/** Of some precedents with one shape, the one to clone has the syntax that most of them have. */
export function mostTypical<Own extends { sense: Sense }>(precedents: Own[]): Own | undefined {
  const alike = groupBy(precedents, ({ sense: { json } }) =>
    JSON.stringify([json["SYN-STRUC"], json["MEANING-PROCEDURES"]]),
  );
  return [...alike.values()].sort((a, b) => b.length - a.length)[0]?.[0];
}

const composed = (lexicon: Lexicon, { sense, slot }: Omit<Precedent, "name" | "shape">, name: string) => ({
  seed: outlineSeed(lexicon, sense),
  meaning: withSlot(sense.json["SEM-STRUC"], { ...slot, value: name }),
  name,
});

/** The shapes are gathered on first use, and are those of that moment. A word is never its own precedent. */
export function shapesIn(lexicon: Lexicon) {
  const { ontology } = lexicon;
  const read = new Map<Category, Sense[]>();
  const usableSenses = (category: Category): Sense[] =>
    remembered(read, category, () => framedSenses(lexicon, category).filter((sense) => !seedObstacle(sense)));
  const gathered = new Map<Category, Precedent[]>();
  const formations = new Map<Precedent, string[]>();
  const precedentsFor = (word: string, category: Category): Precedent[] =>
    remembered(gathered, category, () => precedentsAmong(lexicon, usableSenses(category))).filter(
      ({ sense }) => sense.word !== word,
    );

  const isConcept = (name: string): boolean => !!ontology.find(name);
  const sharedAncestors = (first: string, second: string): number =>
    ontology.lineage(first).filter((above) => ontology.isA(second, above)).length;

  /** A precedent counts for more where it ends like the word, and where its concept lies near the word's. */
  function stockShape({ word, category, field, from }: Formation, concept: string): Composition | undefined {
    const isFormedSo = (one: Precedent): boolean =>
      remembered(formations, one, () => formationsOf(lexicon, one, category)).includes(`${field} from ${from}`);
    const voteOf = ({ sense, name }: Precedent): number =>
      (sense.word.endsWith(word.slice(-SHORTEST_ENDING)) ? 2 : 1) * sharedAncestors(name, concept);
    // Only an event can have an agent. Every concept shares the root with every other.
    const isAkin = ({ name }: Precedent): boolean => sharedAncestors(name, concept) > 1;
    const alike = precedentsFor(word, category).filter((one) => isFormedSo(one) && isAkin(one));
    const [best = []] = [...groupBy(alike, ({ shape }) => shape).values()]
      .filter(({ length }) => length >= STOCK)
      .sort((a, b) => sum(b.map(voteOf)) - sum(a.map(voteOf)));
    const typical = mostTypical(best.toSorted((a, b) => voteOf(b) - voteOf(a)));
    const share = sum(best.map(voteOf)) / (sum(alike.map(voteOf)) || 1);
    return typical && { ...composed(lexicon, typical, concept), precedents: best.length, share };
  }

  function analogies(word: string, category: Category): Composition[] {
    const followed = precedentsFor(word, category).flatMap((precedent) => {
      const change = byAnalogy(precedent, word);
      const isOfItsKind = change && !ontology.find(change.name) === !ontology.find(precedent.name);
      return isOfItsKind && isKnown(ontology, change.name) ? [{ ...precedent, change }] : [];
    });
    const [best = []] = [...groupBy(followed, ({ shape, change }) => shape + change.name).values()]
      .map((own) => uniqueBy(own, ({ sense }) => sense.word))
      .sort((a, b) => b.length - a.length);
    const typical = mostTypical(best);
    if (!typical || best.length < STOCK) return [];
    const { name, from, to } = typical.change;
    const words = typical.sense.definition.split(/\b/);
    const definition = words.includes(from) ? words.map((own) => (own === from ? to : own)).join("") : undefined;
    const share = best.length / followed.length;
    return [{ ...composed(lexicon, typical, name), precedents: best.length, share, definition }];
  }

  /**
   * The shape that most words of a category have around a concept or a property, as "dental" has RELATION TOOTH. With
   * `slot`, it is the commonest that has the concept there, as "herd" is a SET with the MEMBER-TYPE ANIMAL.
   */
  function commonestShape(word: string, category: Category, concept: string, slot?: string): Composition | undefined {
    const all = precedentsFor(word, category)
      .filter((one) => isOnlyFiller(one) && isConcept(one.name) === isConcept(concept))
      .filter((one) => !slot || one.slot.path.at(-1) === slot);
    const [best = []] = [...groupBy(all, ({ shape }) => shape).values()].sort((a, b) => b.length - a.length);
    const typical = mostTypical(best);
    return (
      typical && { ...composed(lexicon, typical, concept), precedents: best.length, share: best.length / all.length }
    );
  }

  /** "safety" is SAFETY-ATTRIBUTE. */
  const propertyNamed = lazy(() => new Map([...ontology.properties()].map((name) => [inWords(name), name])));
  const typeOf = (name: string): string =>
    CASE_ROLES.includes(name) ? "relation" : (ontology.property(name)?.type ?? "");

  /** The syntax is that of most words whose whole meaning is one property of what they modify. */
  function withProperty(word: string, category: Category, property: string, filler: unknown): Composition | undefined {
    const isOneProperty = ({ sense, slot }: Precedent): boolean =>
      slot.path.length === 2 && slot.path[0] === frameKey(1) && slotsOf(sense.meaning.frames).length === 2;
    const all = precedentsFor(word, category).filter(isOneProperty);
    const typical = mostTypical(all);
    if (!typical) return undefined;
    const own = uniqueBy(all, ({ sense }) => sense.word).filter(({ slot }) => slot.path[1] === property);
    const meaning = { [frameKey(1)]: { [property]: filler } };
    const name = typeOf(property) === "relation" ? String(filler) : property;
    const seed = outlineSeed(lexicon, typical.sense);
    return { seed, meaning, name, precedents: 1 + own.length, share: own.length / all.length };
  }

  function withValue(word: string, category: Category, words: string, value: string): Composition | undefined {
    const property = propertyNamed().get(words) ?? "";
    const filler = { scalar: ENDS.get(value) ?? numberIn(value), literal: asConceptName(value) }[typeOf(property)];
    return filler === undefined ? undefined : withProperty(word, category, property, filler);
  }

  function withRelation(word: string, category: Category, words: string, concept: string): Composition | undefined {
    const property = asConceptName(words);
    if (category === "N") return commonestShape(word, category, concept, property);
    const needsEvent = CASE_ROLES.some((role) => property === `${role}-OF`);
    const fits = typeOf(property) === "relation" && (!needsEvent || ontology.isA(concept, "EVENT"));
    return fits ? withProperty(word, category, property, concept) : undefined;
  }

  function nounOfProperty(word: string, names: string[]): Composition | undefined {
    const [property] = names.flatMap((name) => propertyNamed().get(name) ?? []);
    return property ? commonestShape(word, "N", property) : undefined;
  }

  const adverbSyntax = lazy(
    () => mostTypical(framedSenses(lexicon, "ADV").map((sense) => ({ sense })))?.sense.json["SYN-STRUC"],
  );
  return { usableSenses, stockShape, commonestShape, analogies, withValue, withRelation, nounOfProperty, adverbSyntax };
}

export const currentShapes = keptUntilADecision(shapesIn);

/** An event that has no verb takes the roles of the nearest plain verb, above it or beside it. */
export function verbFor(lexicon: Lexicon, word: string, concept: string, withObject: boolean): Composition | undefined {
  const { ontology } = lexicon;
  const isPlain = (sense: Sense): boolean =>
    sense.category === "V" &&
    sense.word !== word &&
    !sense.json.LEARNED &&
    !cloningObstacle(sense) &&
    sense.meaning.plain &&
    sense.fixed.length === 0 &&
    sense.arguments.length === Number(withObject) &&
    hasObject(sense) === withObject;
  if (!ontology.isA(concept, "EVENT")) return undefined;
  for (const above of ontology.lineage(concept))
    for (const near of ontology.descendants(above, SISTERS_TRIED).keys()) {
      const sense = lexicon.ofConcept(near).find(isPlain);
      const slot: Slot = { path: [sense?.meaning.head ?? ""], part: "key", value: concept };
      if (!sense) continue;
      // What that verb asks of its subject and object is its own: "extract" may be only of teeth.
      const places = [sense.subject, ...sense.arguments].flatMap((place) => place?.variable ?? []);
      const free = places.reduce(
        (frames, one) => withConstraint({ ...sense.meaning, frames }, one, ""),
        sense.meaning.frames,
      );
      const meaning = withSlot(free, slot);
      return { seed: outlineSeed(lexicon, sense), meaning, name: concept, precedents: 1, share: 1 };
    }
  return undefined;
}

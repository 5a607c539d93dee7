// Whether a verb's objects in a sentence are those that a pattern has places for.
import type { Token } from "../english/parser/parse.js";
import { OBJECT } from "../english/pattern.js";
import { verbIndex } from "../english/synsets.js";
import { ADVERB_PARTICLES, PARTICLES } from "../english/words.js";
import type { Expression, Place } from "./expression.js";
import {
  clauseAfter,
  isAdverbial,
  mayHaveObjectAfter,
  mayHaveObjectBefore,
  objectAfter,
  objectBefore,
  objectBetween,
  possessorOf,
  type Range,
  wholePhrase,
} from "./noun-phrases.js";
import { onlyAdverbs } from "./phrases.js";

/** Where the words of an expression stand. */
export interface Placed {
  verb: number;
  /** Where each part stands, in the pattern's order. */
  parts: number[];
}

/** An object in the sentence. Its slot is the number of the part that it precedes, or `BEFORE_VERB`. */
interface Argument {
  slot: number;
  /** It is the verb or the preposition itself where the phrase cannot be told. */
  phrase: Range;
  /** Whether the sentence is no use of a pattern that has no place for it. */
  needsPlace: boolean;
}

interface Pairing {
  fillers: Map<string, Range>;
  empty: Place[];
  spare: Argument[];
}

const BEFORE_VERB = -1;
/** A verb with this many senses goes with any preposition, so one that stands apart is not its own. */
const MANY_SENSES = 10;

/** "pulled it OFF THE SHELF", but not "when he took her ON the firm was small" or "got him BACK the same week". */
function headsPhrase(tokens: Token[], at: number, [, head]: Range): boolean {
  const { word = "", relation } = tokens[at] ?? {};
  return !PARTICLES.has(word) || relation === "preposition" || tokens[head]?.relation === "object of preposition";
}

/** The objects that stand among an expression's words. One before a preposition makes it another expression. */
function innerArguments(tokens: Token[], { parts }: Expression, { verb, parts: places }: Placed): Argument[] {
  if (places.some((at, slot) => at < (places[slot - 1] ?? verb))) return [];
  return parts.flatMap(({ isPreposition, afterPlace }, slot) => {
    const phrase = (isPreposition || afterPlace) && objectBetween(tokens, places[slot - 1] ?? verb, places[slot] ?? 0);
    return phrase ? { slot, phrase, needsPlace: parts.slice(0, slot + 1).every((part) => part.isPreposition) } : [];
  });
}

/** After an object, "out of" is one preposition: "pulled the guts out of the fish". */
function lastArguments(tokens: Token[], { parts }: Expression, last: number, hasObject: boolean): Argument[] {
  const isOutOf = hasObject && /^(out|off)$/.test(tokens[last]?.word ?? "") && tokens[last + 1]?.word === "of";
  const phrase = objectAfter(tokens, isOutOf ? last + 1 : last);
  const slot = parts.length;
  if (!parts.at(-1)?.isPreposition) return phrase ? [{ slot, phrase, needsPlace: false }] : [];
  if (!phrase) {
    const headsClause = tokens[last]?.relation === "preposition" && clauseAfter(tokens, last);
    return headsClause ? [{ slot, phrase: [last, last], needsPlace: true }] : [];
  }
  const needsPlace = isOutOf || headsPhrase(tokens, last, phrase);
  return hasObject && slot === 1 && !needsPlace ? [] : [{ slot, phrase, needsPlace }];
}

function argumentsIn(tokens: Token[], expression: Expression, found: Placed): Argument[] {
  const { verb, parts } = found;
  const inner = innerArguments(tokens, expression, found);
  const hasObject = inner.some(({ slot }) => slot === 0);
  const phrase = parts.every((at) => at > verb) && objectBefore(tokens, verb, expression.verb);
  const needsPlace = !hasObject && !!expression.parts[0]?.isPreposition;
  const before = phrase ? [{ slot: BEFORE_VERB, phrase, needsPlace }] : [];
  return [...inner, ...lastArguments(tokens, expression, Math.max(verb, ...parts), hasObject), ...before];
}

/** An object may stand on either side of a particle, and of fixed words that end in no preposition: "take X into account". */
function mayMove({ parts }: Expression, from: number, to: number): boolean {
  if (from === BEFORE_VERB) return true;
  const passed = parts.slice(Math.min(from, to), Math.max(from, to));
  const last = passed.at(-1);
  if (passed.length === 1 && PARTICLES.has(last?.forms[0] ?? "")) return true;
  return passed.length === parts.length && !last?.isPreposition;
}

const isParticle = ({ word, relation }: Token): boolean =>
  relation === "particle" || (relation === "adverb" && ADVERB_PARTICLES.has(word) && word !== "together");

/** "gone UP for" and "went TO THE SHOP for" are no uses of "go for X". */
function isInterrupted(tokens: Token[], { verb, parts: [first] }: Expression, found: Placed): boolean {
  const [at = 0] = found.parts;
  if (!first?.isPreposition || found.parts.some((other) => other < at)) return false;
  const between = tokens.slice(found.verb + 1, at);
  if (between.some(isParticle)) return true;
  const object = objectBetween(tokens, found.verb, at);
  // A particle follows its object at once, and "took the matter to court on Friday" has none.
  if (object)
    return (
      !first.afterPlace &&
      tokens[at]?.relation === "preposition" &&
      !onlyAdverbs(tokens.slice(wholePhrase(tokens, object)[1] + 1, at))
    );
  if (onlyAdverbs(between)) return false;
  return (verbIndex().get(verb)?.length ?? 0) >= MANY_SENSES;
}

/** Gives each place the object that stands there, or else one that may have moved. It returns what is left of both. */
function pair(expression: Expression, places: Place[], objects: Argument[]): Pairing {
  const pairing: Pairing = { fillers: new Map(), empty: [...places], spare: [...objects] };
  for (const isMoved of [false, true])
    pairing.empty = pairing.empty.filter(({ name, form, slot }) => {
      const at = pairing.spare.findIndex((object) =>
        isMoved ? form === "noun" && mayMove(expression, object.slot, slot) : object.slot === slot,
      );
      for (const { phrase } of at < 0 ? [] : pairing.spare.splice(at, 1)) pairing.fillers.set(name, phrase);
      return at < 0;
    });
  return pairing;
}

/** A pattern without places has room for one object, wherever a last X could stand. */
function hasRoom(tokens: Token[], expression: Expression, found: Placed): boolean {
  if (!expression.parts[0]?.isPreposition) return true;
  const objects = argumentsIn(tokens, expression, found).filter(({ needsPlace }) => needsPlace);
  return pair(expression, [{ name: OBJECT, form: "noun", slot: expression.parts.length }], objects).spare.length === 0;
}

/** Whether the places that found no object may have one that the rules cannot see. One at most may. */
function mayBeFilled(
  tokens: Token[],
  { parts }: Expression,
  found: Placed,
  empty: Place[],
  isBeforeTaken: boolean,
): boolean {
  const [lacking, more] = empty.filter(({ form }) => form === "noun");
  if (!lacking || more) return !lacking;
  if (lacking.slot === parts.length && mayHaveObjectAfter(tokens, Math.max(found.verb, ...found.parts))) return true;
  return !isBeforeTaken && mayHaveObjectBefore(tokens, found.verb);
}

/** What fills each place of a pattern, as far as that shows. Undefined where the verb has other objects than the pattern. */
export function fillersOf(tokens: Token[], expression: Expression, found: Placed): Map<string, Range> | undefined {
  const { places } = expression;
  if (places.length === 0) return hasRoom(tokens, expression, found) ? new Map() : undefined;
  if (isInterrupted(tokens, expression, found)) return undefined;
  const objects = argumentsIn(tokens, expression, found);
  const open = places.filter(({ form }) => form !== "possessor");
  const { fillers, empty, spare } = pair(expression, open, objects);
  if (spare.some(({ needsPlace }) => needsPlace)) return undefined;
  if ([...fillers.values()].some((phrase) => isAdverbial(tokens, phrase))) return undefined;
  const isBeforeTaken = objects.some(({ slot }) => slot === BEFORE_VERB);
  if (!mayBeFilled(tokens, expression, found, empty, isBeforeTaken)) return undefined;
  for (const { name, form, slot } of places)
    if (form === "possessor") fillers.set(name, possessorOf(tokens, found.parts[slot] ?? 0, found.verb));
  return fillers;
}

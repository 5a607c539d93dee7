import type { ZodType } from "zod";
import { unique } from "../../common/collections.js";
import { UserError } from "../../common/errors.js";
import { checked, readJson } from "../../common/json.js";
import { joinTokens, PLACES, placesOf, readPattern, tokensOf, verbOf, wordsOf } from "../../english/pattern.js";
import type { WordKind } from "../../english/word-kinds.js";
import { hyphenated } from "../../ontology/names.js";
import type { Ontology } from "../../ontology/ontology.js";
import { hasStraySlot, withConcept } from "../change-concept.js";
import { cloneSense, patternObstacle } from "../clone.js";
import { editedExamples } from "../examples.js";
import { headword, isLearned, isSeparable, type Json, type LabSense, variablesIn } from "../lab-sense.js";
import { bindingOf, variablesUsed, withoutVariables } from "../meaning.js";
import { isNominal } from "../nominal.js";
import { ownPhrases } from "../own-phrases.js";
import { parseSense, type Sense } from "../sense.js";
import { framesSchema, syntaxSchema } from "../sense-schema.js";
import { movableParticle } from "../shape.js";
import { writeKeyed } from "../syntax/keyed.js";
import { writeListed } from "../syntax/listed.js";
import { inWordOrder, type Part } from "../syntax/part.js";
import {
  changedFields,
  type Fields,
  fieldsOf,
  kindsIn,
  PLACE_NAMES,
  type PlaceName,
  placeNameOf,
  placesIn,
  placeVariables,
  wordKinds,
} from "./fields.js";
import { withPhraseRole } from "./phrase-roles.js";
import { withPhrases, withPhrasesApart } from "./phrases.js";
import { governingPreposition } from "./prepositions.js";
import { applyProposals } from "./proposals.js";
import { eventPath, withConstraint, withEventNamed, withRoles } from "./roles.js";

const revised = ({ json }: Sense, changes: Partial<LabSense>): Sense => parseSense({ ...json, ...changes });
const withFrames = (sense: Sense, frames: Json): Sense => revised(sense, { "SEM-STRUC": frames });
const listIn = (text: string, separator: RegExp): string[] =>
  text
    .split(separator)
    .map((item) => item.trim())
    .filter(Boolean);

/** The typed value itself, since a schema's output would have its keys in another order. */
function zoneIn<Zone>(text: string, schema: ZodType<Zone>, name: string): Zone {
  const value = readJson(text, name);
  checked(value, schema, name);
  return value as Zone;
}

function applyZones(sense: Sense, { category, syntax, meaning }: Fields): Sense {
  if (category !== undefined && !/^[a-z]+$/i.test(category))
    throw new UserError("A category is a word such as V, N or ADJ.");
  const CAT = category?.toUpperCase();
  const keyed = sense.json["SYN-STRUC"];
  return revised(sense, {
    ...(CAT && { CAT, "SYN-STRUC": Array.isArray(keyed) ? keyed : { ...keyed, CAT } }),
    ...(syntax !== undefined && { "SYN-STRUC": zoneIn(syntax, syntaxSchema, "SYN-STRUC") }),
    ...(meaning !== undefined && { "SEM-STRUC": zoneIn(meaning, framesSchema, "SEM-STRUC") }),
  });
}

/** Variables for new places: first those that the meaning is waiting for, then ones that nothing has. */
function freeVariables({ json, meaning }: Sense, count: number): number[] {
  const bound = [0, ...variablesIn(json["SYN-STRUC"])];
  const waiting = unique(variablesUsed(json)).filter((variable) => !bound.includes(variable));
  const highest = Math.max(...bound, ...variablesIn(meaning.frames));
  const fresh = Array.from({ length: count }, (_, at) => highest + at + 1);
  return [...waiting.sort((a, b) => a - b), ...fresh].slice(0, count);
}

/** Gives a verb the places that a pattern has and it lacks. One that the pattern lacks goes if its role was emptied. */
function withPlacesOf(sense: Sense, pattern: string, changed: Fields, isNew: boolean): Sense {
  const written = placesOf(pattern).map(({ place }) => PLACES.indexOf(place));
  const missing = Math.max(0, ...written.map((at) => at + 1 - sense.arguments.length));
  const added = freeVariables(sense, missing).map((variable): Part => ({ kind: "object", variable }));
  const emptied = placesIn(sense).flatMap(([name, place]) => (changed[`${name}Role`] === "" ? [place] : []));
  const dropped = sense.arguments.filter((place, at) => !written.includes(at) && (isNew || emptied.includes(place)));
  if (added.length + dropped.length === 0) return sense;
  const holders = dropped.map(({ holder }) => holder);
  const parts = [...sense.parts.filter((part) => !holders.includes(part)), ...added];
  const gone = inWordOrder(holders).flatMap(({ variable }) => variable ?? []);
  const syntax = sense.json["SYN-STRUC"];
  return revised(sense, {
    "SYN-STRUC": Array.isArray(syntax) ? writeListed(parts) : writeKeyed(parts, syntax),
    "SEM-STRUC": withoutVariables(sense.meaning.frames, gone),
  });
}

/** Beside a SYN-STRUC that was written out, a pattern only names the verb. It cannot say anything else. */
function withVerbOf(sense: Sense, typed: string): Sense {
  const pattern = readPattern(typed);
  const named = revised(sense, { WORD: headword(verbOf(pattern)) });
  const agrees = wordsOf(pattern) === wordsOf(named.pattern) && placesOf(pattern).length <= named.arguments.length;
  if (agrees || pattern === verbOf(pattern)) return withPattern(named, pattern);
  throw new UserError(
    `The SYN-STRUC says "${named.pattern}" and the pattern "${pattern}". Make them agree, or give just the verb as the pattern.`,
  );
}

/** A typed "bind to X" has a prepositional phrase, unless the sense has that word as a particle or is said to be separable. */
function linkKinds(sense: Sense, { pattern, shape, separable }: Fields): [string, WordKind][] {
  const word = pattern && !shape && !isSeparable(separable) && governingPreposition(readPattern(pattern));
  return word && wordKinds(sense).get(word) !== "particle" ? [[word, "preposition"]] : [];
}

/** A new pattern or shape is read afresh. Otherwise the other words keep their kinds. */
function chosenKinds(sense: Sense, changed: Fields): Map<string, WordKind> {
  const { kind = [], pattern, shape } = changed;
  const kept = pattern === undefined && shape === undefined ? wordKinds(sense) : linkKinds(sense, changed);
  return new Map([...kept, ...kindsIn(kind)]);
}

/** The verb of a pattern that differs in nothing else. Syntax that a person wrote then stays as it is. */
function onlyNewVerb(
  { json, word, pattern: before }: Sense,
  { pattern = "", shape, kind }: Fields,
): string | undefined {
  if (!word || isLearned(json) || shape || kind) return undefined;
  const [verb = "", ...rest] = tokensOf(pattern);
  const isRestSame = joinTokens(rest) === joinTokens(tokensOf(before.slice(word.length)));
  return isRestSame ? readPattern(verb) : undefined;
}

/** A learned noun or adjective is spelled as a clone is, and remembers the pattern. */
function withPlainWords(sense: Sense, typed: string): Sense {
  const { json } = sense;
  if (!isLearned(json) || !isNominal(json)) return revised(sense, { WORD: headword(typed.replace(/\s+/g, " ")) });
  const { WORD, PROVENANCE } = cloneSense(sense, typed);
  return revised(sense, { WORD, PROVENANCE: { ...json.PROVENANCE, pattern: PROVENANCE.pattern } });
}

/** A SYN-STRUC has no articles, so a verb remembers its pattern: a learned one in its provenance, any other in PATTERN. */
export function withPattern(sense: Sense, pattern: string): Sense {
  const { PATTERN: _, ...json } = sense.json;
  const bare = parseSense(json);
  const withoutArticles = (text: string): string => text.replace(/\b(an?|the) /g, "").replace(/\b[YZ]\b/g, "X");
  const isSpelling = sense.category === "V" && withoutArticles(pattern) === withoutArticles(bare.pattern);
  if (!isSpelling || pattern === bare.pattern) return bare;
  if (isLearned(json)) return parseSense({ ...json, PROVENANCE: { ...json.PROVENANCE, pattern } });
  const remembering = parseSense({ ...json, PATTERN: pattern });
  return remembering.pattern === bare.pattern ? bare : remembering;
}

function applyWords(sense: Sense, changed: Fields, isNew: boolean): Sense {
  if (changed.pattern === undefined && changed.shape === undefined && changed.kind === undefined) return sense;
  const typed = changed.pattern ?? sense.pattern;
  if (!typed) throw new UserError("Give the word or expression.");
  if (sense.category !== "V") return withPlainWords(sense, typed);
  if (changed.syntax !== undefined && changed.pattern !== undefined) return withVerbOf(sense, typed);
  const verb = onlyNewVerb(sense, changed);
  if (verb) return withPattern(revised(sense, { WORD: headword(verb) }), verb + sense.pattern.slice(sense.word.length));
  const obstacle = patternObstacle(sense);
  if (obstacle && changed.pattern !== undefined) return withVerbOf(sense, typed);
  if (obstacle) throw new UserError(`A pattern cannot describe this sense. ${obstacle} Change its SYN-STRUC instead.`);
  const shape = changed.shape ?? fieldsOf(sense).shape;
  const widened = withPlacesOf(sense, readPattern(typed), changed, isNew);
  const clone = cloneSense(widened, typed, { shape, kinds: chosenKinds(sense, changed) });
  const { json } = sense;
  const provenance = isLearned(json) && {
    PROVENANCE: { ...json.PROVENANCE, pattern: clone.PROVENANCE.pattern, shape: clone.PROVENANCE.shape },
  };
  const reworded = revised(sense, {
    WORD: clone.WORD,
    "SYN-STRUC": clone["SYN-STRUC"],
    "SEM-STRUC": clone["SEM-STRUC"],
    ...provenance,
  });
  return withPattern(reworded, clone.PROVENANCE.pattern);
}

/** The variable that each of the form's places stands for. A place keeps its variable when the pattern moves it. */
function variablesByPlace(before: Sense, after: Sense): Map<PlaceName, number> {
  const now = placesIn(after).map(([, { variable }]) => variable);
  const kept = new Map(
    placesIn(before).flatMap(([name, { variable }]) => (now.includes(variable) ? [[name, variable] as const] : [])),
  );
  const added = now.filter((variable) => ![...kept.values()].includes(variable));
  for (const name of PLACE_NAMES) {
    const variable = kept.has(name) ? undefined : added.shift();
    if (variable !== undefined) kept.set(name, variable);
  }
  return kept;
}

/**
 * A learned sense has its roles from its seed, so those that its new concept lacks go, with their optional phrases. What a
 * person wrote stays, and is checked.
 */
function applyConcept(ontology: Ontology, sense: Sense, changed: Fields): Sense {
  const [concept, path] = [hyphenated(changed.concept ?? ""), eventPath(sense.meaning)];
  if (changed.concept === undefined || concept === path.at(-1)) return sense;
  const hasSeedRoles = isLearned(sense.json) && changed.meaning === undefined && path.join() === sense.meaning.head;
  if (hasSeedRoles && ontology.find(concept) && hasStraySlot(ontology, sense, concept))
    return parseSense(withConcept(ontology, sense, concept));
  const isBare = typeof sense.json["SEM-STRUC"] === "string" && sense.category !== "V" && concept;
  return revised(sense, { "SEM-STRUC": isBare || withEventNamed(sense.meaning, concept) });
}

function applyRoles(sense: Sense, changed: Fields, variables: Map<PlaceName, number>): Sense {
  const sent = (field: "Role" | "Constraint"): [number, string][] =>
    PLACE_NAMES.flatMap((name) => {
      const [value, variable] = [changed[`${name}${field}`], variables.get(name)];
      if (value && variable === undefined)
        throw new UserError(
          `The ${sense.category === "V" ? "pattern" : "word"} has no place for "${value}". Add the place, or empty that field.`,
        );
      return value === undefined || variable === undefined
        ? []
        : [[variable, value.toUpperCase()] satisfies [number, string]];
    });
  let result = sense;
  if (sent("Role").length) result = withFrames(result, withRoles(result.meaning, new Map(sent("Role"))));
  for (const [variable, text] of sent("Constraint"))
    result = withFrames(result, withConstraint(result.meaning, variable, text));
  return result;
}

/** A new concept hands out the roles that are left, so those that were typed with it are taken first. */
function withTypedRoles(before: Sense, sense: Sense, changed: Fields): Sense {
  if (changed.concept === undefined || !sense.meaning.head || !isLearned(sense.json)) return sense;
  const roles = Object.entries(changed).filter(([name, role]) => name.endsWith("Role") && role);
  return applyRoles(sense, Object.fromEntries(roles), variablesByPlace(before, sense));
}

/** A phrase that is new gets the role that was typed for it, or else its usual one. */
function applyPhrases(ontology: Ontology, sense: Sense, changed: Fields): Sense {
  if (changed.phrases && !isNominal(sense.json))
    throw new UserError("Only a noun, an adjective or an adverb has phrases of its own.");
  const before = ownPhrases(sense);
  const phrased = changed.phrases === undefined ? { sense, phrases: before } : withPhrases(sense, changed.phrases);
  const others = { ...changed };
  let result = phrased.sense;
  for (const phrase of phrased.phrases) {
    const field = `${placeNameOf(phrase)}Role` as const;
    const role = hyphenated(changed[field] ?? "") || undefined;
    const isNew = before.every(({ variable }) => variable !== phrase.variable);
    if (!isNew && (!role || bindingOf(result.meaning, phrase.variable))) continue;
    result = withFrames(result, withPhraseRole(ontology, result, phrase, role));
    delete others[field];
  }
  return applyRoles(result, others, placeVariables(result, phrased.phrases));
}

function applyNotes(sense: Sense, { definition, examples, synonyms, separable }: Fields): Sense {
  const wanted = separable ?? sense.json.SEPARABLE;
  const hasParticle = !!movableParticle(sense.pattern);
  if (!hasParticle && isSeparable(separable))
    throw new UserError(
      `"${sense.pattern}" has no particle that could stand after the object. Set separable to "never" or "unknown".`,
    );
  const { SEPARABLE: _, ...json } = sense.json;
  return parseSense({
    ...(hasParticle || wanted === "never" ? { ...sense.json, ...(wanted && { SEPARABLE: wanted }) } : json),
    ...(definition !== undefined && { DEF: definition }),
    ...(examples !== undefined && { EX: editedExamples(sense.json, listIn(examples, /\n/)) }),
    ...(synonyms !== undefined && { SYNONYMS: listIn(synonyms, /[,\n]/).map(headword) }),
  });
}

function applyToVerb(ontology: Ontology, sense: Sense, changed: Fields, isNew: boolean): Sense {
  if (changed.phrases) throw new UserError('A verb\'s phrases go in its pattern, as in "bind to X".');
  const worded = applyWords(sense, changed, isNew);
  const headed = applyConcept(ontology, withTypedRoles(sense, worded, changed), changed);
  const meant = applyRoles(headed, changed, variablesByPlace(sense, headed));
  return applyProposals(applyNotes(meant, changed), changed);
}

/** The phrases come last, since their roles depend on the rest of the meaning. */
function applyToOtherWord(ontology: Ontology, sense: Sense, changed: Fields): Sense {
  const headed = applyConcept(ontology, applyWords(sense, changed, false), changed);
  return applyPhrases(ontology, applyProposals(applyNotes(headed, changed), changed), changed);
}

/**
 * A sense with a form's fields. Only the fields that differ from the sense's own are applied, the whole zones first, so
 * a change is either made or refused and all else stays as it was. In a new sense, the pattern alone says which places
 * there are.
 */
export function applyFields(ontology: Ontology, sense: Sense, given: unknown, { isNew = false } = {}): Sense {
  const changed = changedFields(fieldsOf(sense), given);
  if (Object.keys(changed).length === 0) return sense;
  const zoned = applyZones(sense, changed);
  if (zoned.category === "V") return applyToVerb(ontology, zoned, changed, isNew);
  return applyToOtherWord(ontology, zoned, isNominal(zoned.json) ? withPhrasesApart(changed) : changed);
}

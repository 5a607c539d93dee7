// The form's field for the phrases of a noun, an adjective or an adverb. It changes the syntax, and gives no roles.
import { UserError } from "../../common/errors.js";
import { checkLength, joinTokens, placesOf, tokensOf } from "../../english/pattern.js";
import { PREPOSITIONS } from "../../english/words.js";
import { isObject, type Json, type LabSense, variablesIn } from "../lab-sense.js";
import { frameKey, withoutVariables } from "../meaning.js";
import { type OwnPhrase, ownPhraseOf, ownPhrases } from "../own-phrases.js";
import { parseSense, type Sense } from "../sense.js";
import { addPart } from "../syntax/keyed.js";
import { writeListed } from "../syntax/listed.js";
import { inWordOrder, type Part } from "../syntax/part.js";
import type { Fields } from "./fields.js";

interface TypedPhrase {
  place: string;
  text: string;
  preposition?: string;
  kind: Part["kind"];
  optional: boolean;
}

const PHRASE = "(?:to do|that|[a-z]+ doing|[a-z]+) [XYZ]";
const PHRASES = new RegExp(`\\(${PHRASE}\\)|${PHRASE}`, "g");

const OTHER_LINKS = ["than", "and", "during", "regarding", "concerning", "per", "via"];

const BEYOND_THE_FORM = "The form cannot change the phrases of this syntax. Change its SYN-STRUC instead.";

const inNotation = (typed: string): string => joinTokens(tokensOf(typed.replace(/\bsome(one|body|thing)\b/i, "X")));

function readPhrase(text: string): TypedPhrase | undefined {
  const [first = ""] = tokensOf(text).filter((token) => token !== "(");
  const [open] = placesOf(`be ${text}`);
  if (!open) return undefined;
  const { place, form, optional } = open;
  if (form === "infinitive" || form === "clause") return { place, text, kind: form, optional };
  const kind = form === "noun" ? "object" : form;
  return PREPOSITIONS.has(first) || OTHER_LINKS.includes(first)
    ? { place, text, preposition: first, kind, optional }
    : undefined;
}

function readPhrases(typed: string): TypedPhrase[] {
  checkLength(typed);
  const text = inNotation(typed);
  const written = text.match(PHRASES) ?? [];
  const phrases = written.flatMap((one) => readPhrase(one) ?? []);
  if (phrases.map((phrase) => phrase.text).join(" ") !== text)
    throw new UserError(
      `"${typed}" cannot be read. Write a phrase like "to X", "of doing X", "to do X" or "that X", and an optional one in brackets.`,
    );
  if (new Set(phrases.map(({ place }) => place)).size < phrases.length)
    throw new UserError(`"${typed}" has a letter twice. Give each phrase its own: X, Y or Z.`);
  return phrases;
}

/** "allergic to X" in the field for the word is a word and a phrase. "vitamin X" is not. */
export function withPhrasesApart(changed: Fields): Fields {
  const text = joinTokens(tokensOf(changed.pattern ?? ""));
  const first = [...text.matchAll(PHRASES)].find(({ 0: one, index }) => index > 0 && readPhrase(one));
  if (!first) return changed;
  const phrases = text.slice(first.index);
  if (changed.phrases && inNotation(changed.phrases) !== phrases)
    throw new UserError(`The word has the phrase "${phrases}", and its phrases are "${changed.phrases}". Keep one.`);
  return { ...changed, pattern: text.slice(0, first.index).trim(), phrases };
}

/** A letter keeps its variable, and a phrase that was not retyped keeps all that the field does not show. */
function partFor(typed: TypedPhrase, old: OwnPhrase | undefined, freshVariable: () => number): Part {
  if (old?.text === typed.text) return old.part;
  const { preposition, kind, optional } = typed;
  if (!preposition) return { kind, variable: old?.variable ?? freshVariable(), optional };
  const variable = (old?.part.words && old.part.variable) || freshVariable();
  const words = old?.part.words?.[0] === preposition ? old.part.words : [preposition];
  const object = { kind, variable: old?.variable ?? freshVariable() };
  return { kind: "preposition", variable, words, optional, after: [object] };
}

const elementsIn = (element: Json): Json[] => [element, ...Object.values(element).filter(isObject).flatMap(elementsIn)];

/** New phrases stand where the old ones stood, or else in the word's own element. */
function keyedWith(syntax: Json, old: Part[], phrases: Part[]): Json {
  const elements = elementsIn(syntax);
  const holds = (element: Json, { source }: Part): boolean => element[source?.key ?? ""] === source?.value;
  const holder =
    elements.find((element) => old.some((part) => part.source && holds(element, part))) ??
    elements.find(({ ROOT }) => ROOT === "$VAR0");
  if (!holder || old.some(({ source }) => !source)) throw new UserError(BEYOND_THE_FORM);
  const rewritten = (element: Json): Json => {
    const kept = Object.entries(element).filter(([, value]) => !old.some(({ source }) => source?.value === value));
    const written = Object.fromEntries(kept.map(([key, value]) => [key, isObject(value) ? rewritten(value) : value]));
    if (element === holder) for (const phrase of phrases) addPart(written, phrase);
    return written;
  };
  const written = rewritten(syntax);
  // Key order is word order, and an adjective with a phrase follows its noun: "people allergic to nuts".
  const isAdjectiveFirst = Object.keys(syntax).join() === "MODS,ROOT,CAT" && syntax.CAT === "N" && phrases.length > 0;
  return isAdjectiveFirst ? { ROOT: written.ROOT, CAT: written.CAT, MODS: written.MODS } : written;
}

function listedWith({ category, parts }: Sense, old: Part[], phrases: Part[]): Json[] {
  const kept = parts.filter((part) => !old.includes(part));
  const isAdjectiveFirst = category === "ADJ" && kept.length === 2 && kept[0]?.kind === "head" && phrases.length > 0;
  return writeListed([...(isAdjectiveFirst ? kept.toReversed() : kept), ...phrases]);
}

const variablesOf = (parts: Part[]): number[] => inWordOrder(parts).flatMap(({ variable }) => variable ?? []);

/** Without what the removed phrases meant, and with a null-sem mark for each new preposition. */
function meaningWith({ category, meaning }: Sense, old: Part[], phrases: Part[]): LabSense["SEM-STRUC"] {
  const gone = variablesOf(old).filter((variable) => !variablesOf(phrases).includes(variable));
  const added = phrases.filter(({ words, variable = 0 }) => words && !variablesOf(old).includes(variable));
  const marks = added.map(({ variable = 0 }) => [frameKey(variable), { "NULL-SEM": "+" }]);
  const frames = { ...withoutVariables(meaning.frames, gone), ...Object.fromEntries(marks) };
  const isBare = category === "N" && JSON.stringify(frames) === JSON.stringify({ [meaning.concept]: {} });
  return isBare ? meaning.concept : frames;
}

/** A sense with just the typed phrases, and those phrases by the letters that were typed. */
export function withPhrases(sense: Sense, typed: string): { sense: Sense; phrases: OwnPhrase[] } {
  const { json } = sense;
  const before = ownPhrases(sense);
  let highest = Math.max(0, ...variablesIn([json["SYN-STRUC"], json["SEM-STRUC"], json["MEANING-PROCEDURES"]]));
  const phrases = readPhrases(typed).flatMap((phrase) => {
    const old = before.find(({ place }) => place === phrase.place);
    const part = partFor(phrase, old, () => ++highest);
    return ownPhraseOf(part, phrase.place) ?? [];
  });
  const [old, parts] = [before.map(({ part }) => part), phrases.map(({ part }) => part)];
  const syntax = json["SYN-STRUC"];
  const changed = parseSense({
    ...json,
    "SYN-STRUC": Array.isArray(syntax) ? listedWith(sense, old, parts) : keyedWith(syntax, old, parts),
    "SEM-STRUC": meaningWith(sense, old, parts),
  });
  if (ownPhrases(changed).length < phrases.length) throw new UserError(BEYOND_THE_FORM);
  return { sense: changed, phrases };
}

import { isModifying } from "../english/pattern.js";
import { WORD_KINDS } from "../english/word-kinds.js";
import {
  type Fields,
  fieldsOf,
  PLACE_NAMES,
  placeVariables,
  SEPARABILITIES,
  wordKinds,
} from "../lexicon/editing/fields.js";
import { canPropose } from "../lexicon/editing/proposals.js";
import { isLearned } from "../lexicon/lab-sense.js";
import { isNominal } from "../lexicon/nominal.js";
import type { Sense } from "../lexicon/sense.js";
import { SHAPES } from "../lexicon/shape.js";
import { texts } from "./params.js";

interface PlaceRow {
  name: string;
  label: string;
  role: string;
  constraint: string;
}

interface KindChoice {
  word: string;
  options: { value: string; label: string; selected: boolean }[];
}

/** What views/partials/sense-fields.hbs shows. */
export interface SenseForm {
  values: Record<string, string>;
  isVerb: boolean;
  /** Whether it can have phrases of its own, as a noun, an adjective and an adverb can. */
  hasPhrases: boolean;
  /** The ASPECT or MODALITY around the concept. */
  wrapper?: string;
  /** Which of the fields for an addition and a new concept a learned sense has. */
  canNarrow: boolean;
  canPropose: boolean;
  /** Whether it is an adjective that gives its noun a property. */
  hasAttribute: boolean;
  places: PlaceRow[];
  /** The places that a longer pattern would add. */
  otherPlaces: PlaceRow[];
  kinds: KindChoice[];
  shapes: readonly string[];
  separabilities: readonly string[];
  zonesOpen: boolean;
}

const PLACE_LABELS = ["Subject", "X", "Y", "Z"];

function valuesOf(own: Fields, typed: Record<string, unknown>): Record<string, string> {
  const pairs = [...Object.entries(own), ...Object.entries(typed)].filter(([, value]) => typeof value === "string");
  return Object.fromEntries(pairs.map(([name, value]) => [name, String(value).replaceAll("\r\n", "\n")]));
}

/** A word that the saved sense lacks is left to the guess, until the engineer chooses for it. */
function kindChoices(saved: Sense, shown: Sense, sent: string[]): KindChoice[] {
  const savedKinds = wordKinds(saved);
  return [...wordKinds(shown)].map(([word, kind]) => {
    const chosen = WORD_KINDS.find((other) => sent.includes(`${word}=${other}`));
    const isGuess = !savedKinds.has(word);
    const guess = { value: `${word}=`, label: chosen ? "automatic" : `automatic: ${kind}`, selected: !chosen };
    const selected = chosen ?? savedKinds.get(word);
    const options = WORD_KINDS.map((label) => ({ value: `${word}=${label}`, label, selected: label === selected }));
    return { word, options: isGuess ? [guess, ...options] : options };
  });
}

/** The subject of an adjective or an adverb is what it describes. A noun has none. */
function placeRows(sense: Sense, values: Record<string, string>): PlaceRow[] {
  if (sense.category !== "V" && !isNominal(sense.json)) return [];
  const rows = PLACE_NAMES.map((name, at) => ({
    name,
    label: PLACE_LABELS[at] ?? name,
    role: values[`${name}Role`] ?? "",
    constraint: values[`${name}Constraint`] ?? "",
  }));
  return sense.category === "V" || placeVariables(sense).has("subject") ? rows : rows.slice(1);
}

/** The fields of a sense, with whatever was typed over them. `result` is the sense that they would make, if known. */
export function senseForm(sense: Sense, typed: Record<string, unknown> = {}, result = sense): SenseForm {
  const own = fieldsOf(sense);
  const values = valuesOf(own, typed);
  const rows = placeRows(sense, values);
  const lastFilled = rows.findLastIndex(({ role, constraint }) => role || constraint);
  const upToX = rows.findIndex(({ name }) => name === "object") + 1;
  const shown = Math.max(upToX, placeVariables(sense).size, placeVariables(result).size, lastFilled + 1);
  const wrapper = own.concept === sense.meaning.head ? undefined : sense.meaning.head;
  return {
    values,
    wrapper,
    isVerb: sense.category === "V",
    hasPhrases: isNominal(sense.json),
    canNarrow:
      isLearned(sense.json) && !!sense.meaning.head && ((sense.category === "V" && !wrapper) || !!own.property),
    canPropose: isLearned(sense.json) && canPropose(sense),
    hasAttribute: isModifying(sense.category) && !sense.meaning.head,
    places: rows.slice(0, shown),
    otherPlaces: rows.slice(shown),
    kinds: kindChoices(sense, result, texts(typed.kind)),
    shapes: SHAPES,
    separabilities: SEPARABILITIES,
    zonesOpen: values.syntax !== own.syntax || values.meaning !== own.meaning,
  };
}

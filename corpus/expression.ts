import { unique } from "../common/collections.js";
import { allForms } from "../english/inflect.js";
import { nounForms } from "../english/nouns.js";
import { type Element, elementsOf, type PlaceForm, verbOf } from "../english/pattern.js";
import { verbIndex } from "../english/synsets.js";
import { tokenize } from "../english/tokens.js";
import { DETERMINERS, PREPOSITIONS, PRONOUNS, REFLEXIVES } from "../english/words.js";

/** A fixed word after the verb. */
export interface Part {
  /** The pattern's own form first. */
  forms: string[];
  isPreposition: boolean;
  /** Whether the pattern has a place just before it, as before "on" in "put X on hold". */
  afterPlace: boolean;
  hasArticle: boolean;
  /** What must stand before it: a pronoun for "one's mind", any possessor for "X's leg". */
  possessor?: "pronoun" | "any";
}

/** An X, Y or Z. Its slot is the number of the part that it precedes, which at the end is the number of parts. */
export interface Place {
  name: string;
  form: PlaceForm;
  slot: number;
}

/** A pattern as the matcher sees it. Articles are left out, since they vary in use: "took another shot at". */
export interface Expression {
  verb: string;
  forms: string[];
  parts: Part[];
  /** Those outside brackets. */
  places: Place[];
  /** The words in brackets, which are marked where they are there. */
  optional: Part[];
  /** The kind of clause that must follow, as in "go on to do X". */
  clause?: Exclude<PlaceForm, "noun" | "possessor">;
}

const CONTRACTIONS = new Map(Object.entries({ be: ["'s", "'re", "'m"], have: ["'s", "'ve", "'d"] }));
const SAME_WORDS = [
  ["toward", "towards"],
  ["forward", "forwards"],
  ["backward", "backwards"],
  ["among", "amongst"],
];

function formsOf(word: string, before?: Element): string[] {
  if (word === "oneself") return unique([word, ...REFLEXIVES]);
  const same = SAME_WORDS.find((words) => words.includes(word));
  if (same) return unique([word, ...same]);
  if (PREPOSITIONS.has(word) || PRONOUNS.has(word)) return [word];
  // In "toss and turn" both verbs inflect.
  const isSecondVerb = before?.kind === "word" && /^(and|or)$/.test(before.word) && verbIndex().has(word);
  return unique([...nounForms(word), ...(isSecondVerb ? allForms(word) : [])]);
}

function possessorIn(element: Element | undefined): Part["possessor"] {
  if (element?.kind === "place") return element.form === "possessor" ? "any" : undefined;
  if (element?.word === "someone's") return "any";
  return element?.word === "one's" ? "pronoun" : undefined;
}

const isDeterminer = (element: Element): boolean =>
  element.kind === "word" ? DETERMINERS.has(element.word) : element.form === "possessor";

function partsOf(elements: Element[]): Part[] {
  return elements.flatMap((element, at) => {
    if (element.kind === "place" || isDeterminer(element)) return [];
    const before = elements.slice(0, at).findLast((earlier) => !isDeterminer(earlier));
    // "day's" is two tokens.
    return tokenize(element.word).map(({ word }, piece) => ({
      forms: formsOf(word, before),
      isPreposition: PREPOSITIONS.has(word),
      afterPlace: piece === 0 && before?.kind === "place",
      hasArticle: before !== elements[at - 1],
      possessor: piece === 0 ? possessorIn(elements[at - 1]) : undefined,
    }));
  });
}

const placesIn = (elements: Element[]): Place[] =>
  elements.flatMap((element, at) =>
    element.kind === "place"
      ? { name: element.place, form: element.form, slot: partsOf(elements.slice(0, at)).length }
      : [],
  );

function clauseIn(elements: Element[]): Expression["clause"] {
  const last = elements.at(-1);
  return last?.kind === "place" && last.form !== "noun" && last.form !== "possessor" ? last.form : undefined;
}

/** The pattern must be in the notation, with its verb in the base form. */
export function expressionOf(pattern: string): Expression {
  const verb = verbOf(pattern);
  const elements = elementsOf(pattern);
  const required = elements.filter(({ optional }) => !optional);
  return {
    verb,
    forms: [...allForms(verb), ...(CONTRACTIONS.get(verb) ?? [])],
    parts: partsOf(required),
    places: placesIn(required),
    optional: partsOf(elements.filter(({ optional }) => optional)),
    clause: clauseIn(required),
  };
}

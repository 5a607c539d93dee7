import { uniqueBy } from "../common/collections.js";
import { allForms } from "../english/inflect.js";
import { pluralsOf } from "../english/nouns.js";
import { isModifying, verbOf } from "../english/pattern.js";
import { verbIndex } from "../english/synsets.js";
import type { Ontology } from "../ontology/ontology.js";
import { describeAttribute } from "./attribute.js";
import { cloningObstacle } from "./clone.js";
import { examplesOf } from "./examples.js";
import { bindingOf, variablesUsed } from "./meaning.js";
import { isNominal, wordObstacle } from "./nominal.js";
import type { Sense } from "./sense.js";

export const VERB_KINDS = [
  "transitive",
  "with-phrase",
  "intransitive",
  "multiword",
  "ditransitive",
  "required-phrase",
  "clause",
  "gerund",
  "possessive",
  "other",
] as const;
export const SEED_KINDS = [...VERB_KINDS, "noun", "adjective", "adverb"] as const;
export type SeedKind = (typeof SEED_KINDS)[number];

/** What the engineer has put in place of a seed's generated fillers, sentences or definition. */
export interface SeedChanges {
  subject?: string[];
  object?: string[];
  sentences?: string[];
  definition?: string;
}

export interface Readiness {
  /** Whether there is enough to show a model what the sense means. */
  ready: boolean;
  /** Why not, or what is used in place of a template. */
  reason: string;
  definition: string;
}

/** Every verb, noun, adjective and adverb sense is listed as a seed, ready or not, unless it still waits for review. */
export const isListedSeed = ({ category, json }: Sense): boolean =>
  (category === "V" || isNominal(json)) && !json.LEARNED;

export function seedKindOf(sense: Sense): SeedKind {
  if (sense.category === "N") return "noun";
  if (sense.category === "ADJ") return "adjective";
  if (sense.category === "ADV") return "adverb";
  if (cloningObstacle(sense)) return "other";
  const core = sense.arguments.filter(({ adjunct }) => !adjunct);
  const has = (...forms: string[]): boolean => core.some(({ form }) => forms.includes(form));
  if (has("infinitive", "clause")) return "clause";
  if (has("gerund")) return "gerund";
  if (has("possessor")) return "possessive";
  if (core.length > 1) return core.some(({ marker }) => marker) ? "required-phrase" : "ditransitive";
  if (sense.fixed.length) return "multiword";
  if (core.length === 0) return "intransitive";
  return core.length < sense.arguments.length ? "with-phrase" : "transitive";
}

/** The lab's examples carry asides: "he smelled fire [dinner cooking]", "they cleared the grant/the plan". */
function asSentence(example: string): string {
  const text = example
    .replace(/\s*\[[^\]]*\]|\s*<[^>]*>| = .*$|\.{3}$|\s*\([^)]*\)\s*\.?$|\/.*$/g, "")
    .replace(/[()]/g, "")
    .replace(/\bsth\b\.?/g, "something")
    .replace(/\s+/g, " ")
    .trim();
  return `${text.charAt(0).toUpperCase()}${text.slice(1)}${/[.?!]["']?$/.test(text) ? "" : "."}`;
}

/** Some senses have an example where their definition should be: "he impeded my chances". */
const IS_SENTENCE = /^(he|she|they|we|I) /i;

function showsVerb(text: string, word: string): boolean {
  const forms = allForms(verbOf(word));
  return text
    .toLowerCase()
    .split(/[^\p{L}-]+/u)
    .some((form) => forms.includes(form));
}

/** Whether a text has the words of a noun or an adjective, with the last one in any number or degree. */
function showsWords(text: string, word: string): boolean {
  const spaced = (some: string): string => ` ${some.toLowerCase().replace(/[^\p{L}\d]+/gu, " ")} `;
  const stem = word.replace(/y$/, "i").replace(/e$/, "");
  const degrees = [stem, `${word}${word.at(-1)}`].flatMap((start) => [`${start}er`, `${start}est`]);
  return [word, ...pluralsOf(word), ...degrees].some((form) => spaced(text).includes(spaced(form)));
}

/** The sense's own examples that show its word, rather than a synonym. */
export function ownSentences({ json, word, category, definition }: Sense): string[] {
  const misplaced = IS_SENTENCE.test(definition) ? [definition] : [];
  const shows = category === "V" ? showsVerb : showsWords;
  const sentences = [...examplesOf(json), ...misplaced]
    .map(asSentence)
    .filter((text) => text.includes(" ") && shows(text, word));
  return uniqueBy(sentences, (text) => text.toLowerCase());
}

/** The sense's definition or, where its concept is the whole meaning, the concept's. An adjective may have its property's. */
export function definitionOf(ontology: Ontology, { definition, meaning, category }: Sense): string {
  const own =
    IS_SENTENCE.test(definition) || definition === "NIL"
      ? ""
      : definition.replace(/^phrasal:\s*([^=]*=\s*)?/i, "").trim();
  const concept = meaning.plain && meaning.concept !== "EVENT" ? ontology.find(meaning.concept) : undefined;
  return (own || concept?.def || (isModifying(category) ? describeAttribute(ontology, meaning) : "")).replace(
    /\s+/g,
    " ",
  );
}

/** Why the sense's arguments cannot be followed to the roles of an event, if they cannot. */
export function templateObstacle(ontology: Ontology, sense: Sense): string | undefined {
  const { head, concept } = sense.meaning;
  if (!head || concept === "EVENT" || !ontology.isA(concept, "EVENT"))
    return `its meaning is headed by ${head ? concept : "a variable"}, which is not a specific event of the ontology`;
  const fillsRole = (variable = 0): boolean => bindingOf(sense.meaning, variable)?.path[0] === head;
  if (!fillsRole(sense.subject?.variable)) return `its subject fills no role of ${concept}`;
  const isLoose = sense.arguments.some(({ adjunct, variable }) => !adjunct && !fillsRole(variable));
  return isLoose ? `its object fills no role of ${concept}` : undefined;
}

/** Why a sense can never be a seed, whatever sentences it is given. */
export function seedObstacle(sense: Sense): string | undefined {
  const { word, fixed, meaning, json } = sense;
  if (isNominal(json)) return wordObstacle(json) ?? cloningObstacle(sense);
  if (/^default /.test(word)) return `"${word}" is a placeholder, not an English verb.`;
  if (word.includes(" ") && !word.split(" ").some((part) => verbIndex().has(part)))
    return `"${word}" is not the base form of an English verb.`;
  const obstacle = cloningObstacle(sense);
  const used = meaning.head ? [] : variablesUsed(sense.json);
  const meaningful = fixed.find(({ variable = 0 }) => used.includes(variable));
  if (obstacle || !meaningful) return obstacle;
  return meaningful.kind === "particle" || meaningful.kind === "preposition"
    ? `Its SEM-STRUC gives a role to $VAR${meaningful.variable}, which is the word "${meaningful.words?.[0]}". Check its variables.`
    : `Its meaning is that of its word "${meaningful.words?.[0]}".`;
}

/** A noun or an adjective has no template, and is shown to a model by its definition or its examples. */
function nominalReadiness(sense: Sense, definition: string, { sentences }: SeedChanges): Readiness {
  const ready = !!definition || !!sentences || ownSentences(sense).length > 0;
  return { ready, definition, reason: ready ? "" : "It has no definition or example; give it one." };
}

export function readinessOf(ontology: Ontology, sense: Sense, changes: SeedChanges = {}): Readiness {
  const definition = changes.definition ?? definitionOf(ontology, sense);
  const obstacle = seedObstacle(sense);
  if (obstacle) return { ready: false, definition, reason: obstacle };
  if (sense.category === "N" && ontology.find(sense.meaning.concept)?.instance)
    return { ready: false, definition, reason: "It is a name." };
  if (isNominal(sense.json)) return nominalReadiness(sense, definition, changes);
  const noTemplate = templateObstacle(ontology, sense);
  if (!noTemplate) return { ready: true, definition, reason: "" };
  if (changes.sentences)
    return { ready: true, definition, reason: "No template: the engineer's sentences are used instead." };
  const shown = [definition && "definition", ownSentences(sense).length && "example"].filter(Boolean);
  if (shown.length === 0)
    return {
      ready: false,
      definition,
      reason: `No template: ${noTemplate}. It has no definition or example either; give it a sentence.`,
    };
  const used = shown.length > 1 ? "definition and example are" : `${shown[0]} is`;
  return { ready: true, definition, reason: `No template: ${noTemplate}. Its ${used} used instead.` };
}

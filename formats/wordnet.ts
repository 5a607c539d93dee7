import { UserError } from "../common/errors.js";
import { readIndex, readSynsets, type Synset } from "../english/synsets.js";
import type { Knowledge } from "../lexicon/knowledge.js";
import { headword, type LabSense } from "../lexicon/lab-sense.js";
import type { Concept } from "../ontology/concept.js";
import { type Described, nounSense, verbSense } from "./build-sense.js";

/** The semantic fields of verbs, from lexicographer file 29 on. */
export const VERB_FIELDS =
  "body change cognition communication competition consumption contact creation emotion motion perception possession social stative weather".split(
    " ",
  );

/** What WordNet's frames say of subject and object: 8 is "Somebody ----s something", 1 is "Something ----s". */
const FRAMES = {
  transitive: [5, 8, 9, 10, 11, 14, 15, 16, 17, 18, 19, 20, 21, 24, 25, 30, 31],
  intransitive: [1, 2],
  thingSubject: [1, 3, 4, 5, 6, 10, 11, 23, 34, 35],
  personObject: [9, 10, 17, 18, 20, 24, 25, 30],
};

const PERSON = "PERSON.N.01";

interface Named {
  synsets: Synset[];
  /** "HIRE.V.01": a synset's first word, and which of that word's senses it is. */
  names: Map<string, string>;
}

function named(part: "noun" | "verb", index: Map<string, string[]>): Named {
  const synsets = readSynsets(part);
  const nameOf = ({ words: [word = ""], offset }: Synset): string => {
    const number = (index.get(word.toLowerCase()) ?? []).indexOf(offset) + 1;
    return `${headword(word)}.${part.charAt(0).toUpperCase()}.${String(number).padStart(2, "0")}`;
  };
  return { synsets, names: new Map(synsets.map((synset) => [synset.offset, nameOf(synset)])) };
}

const concept = (name: string, parents: string[], def: string, synset?: string): Concept => ({
  name: `@${name}`,
  isa: parents.map((parent) => `@${parent}`),
  def,
  local: [],
  block: [],
  private: {},
  synset,
});

function conceptsOf({ synsets, names }: Named, type: string, rootOf: (synset: Synset) => string): Concept[] {
  return synsets.map((synset) => {
    const parents = synset.pointers.flatMap(
      ({ symbol, offset }) => (symbol.startsWith("@") && names.get(offset)) || [],
    );
    return concept(
      names.get(synset.offset) ?? "",
      parents.length ? parents : [rootOf(synset)],
      synset.definition,
      `${synset.offset}-${type}`,
    );
  });
}

function verbOf(synset: Synset, word: string, described: Described): LabSense {
  const position = synset.words.indexOf(word) + 1;
  const frames = synset.frames.filter((frame) => [0, position].includes(frame.word)).map(({ frame }) => frame);
  const transitive = frames.filter((frame) => FRAMES.transitive.includes(frame));
  const personal = (transitive.length ? transitive : frames).some((frame) => !FRAMES.thingSubject.includes(frame));
  const subject = personal
    ? { role: "AGENT", constraint: PERSON }
    : { role: transitive.length ? "CAUSED-BY" : "THEME" };
  const object = transitive.length
    ? {
        role: "THEME",
        constraint: transitive.every((frame) => FRAMES.personObject.includes(frame)) ? PERSON : undefined,
        optional: frames.some((frame) => FRAMES.intransitive.includes(frame)),
      }
    : undefined;
  try {
    return verbSense(described, word.toLowerCase(), subject, object);
  } catch (error) {
    // WordNet does not show where the object goes, and some expressions have no place for one.
    if (error instanceof UserError) return verbSense(described, headword(word), subject, object);
    throw error;
  }
}

/** A verb's own senses come first in the index and so keep WordNet's numbers; its expressions follow. */
function sensesOf(part: "noun" | "verb", index: Map<string, string[]>, { synsets, names }: Named): LabSense[] {
  const byOffset = new Map(synsets.map((synset) => [synset.offset, synset]));
  const counts = new Map<string, number>();
  const senseOf = (lemma: string, synset: Synset): LabSense => {
    const { offset, definition, examples, words } = synset;
    const described = { id: "", concept: names.get(offset) ?? "", definition, example: examples.join("; ") };
    const word = words.find((written) => written.toLowerCase() === lemma) ?? lemma;
    const sense = part === "verb" ? verbOf(synset, word, described) : nounSense(described, lemma);
    counts.set(sense.WORD, (counts.get(sense.WORD) ?? 0) + 1);
    return { ...sense, SENSE: `${sense.WORD}-${sense.CAT}${counts.get(sense.WORD)}` };
  };
  return [...index].flatMap(([lemma, offsets]) =>
    offsets.flatMap((offset) => byOffset.get(offset) ?? []).map((synset) => senseOf(lemma, synset)),
  );
}

/** WordNet's verbs and nouns as a lexicon and ontology. */
export function readWordnet(): Knowledge {
  const fieldConcept = (field = ""): string => `${field.toUpperCase()}-EVENT`;
  const [verbIndex, nounIndex] = [readIndex("verb"), readIndex("noun")];
  const [verbs, nouns] = [named("verb", verbIndex), named("noun", nounIndex)];
  const concepts = [
    concept("ALL", [], "anything"),
    concept("OBJECT", ["ALL"], "the meanings of nouns"),
    concept("EVENT", ["ALL"], "the meanings of verbs"),
    ...VERB_FIELDS.map((field) => concept(fieldConcept(field), ["EVENT"], `WordNet's verbs of ${field}`)),
    ...conceptsOf(verbs, "v", ({ field }) => fieldConcept(VERB_FIELDS[field - 29])),
    ...conceptsOf(nouns, "n", () => "OBJECT"),
  ];
  const senses = [...sensesOf("verb", verbIndex, verbs), ...sensesOf("noun", nounIndex, nouns)];
  return { origin: "wordnet", concepts, senses, files: new Map() };
}

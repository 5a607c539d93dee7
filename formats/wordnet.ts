import { UserError } from "../common/errors.js";
import { readIndex, readSynsets, type Synset } from "../english/synsets.js";
import type { Knowledge } from "../lexicon/knowledge.js";
import { headword, type Sense } from "../lexicon/sense.js";
import type { Concept } from "../ontology/concept.js";
import { nounSense, verbSense } from "./build-sense.js";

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
  const nameOf = ({ words: [word], offset }: Synset): string => {
    const number = (index.get(word.toLowerCase()) ?? []).indexOf(offset) + 1;
    return `${headword(word)}.${part[0].toUpperCase()}.${String(number).padStart(2, "0")}`;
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

function verbOf(synset: Synset, word: string, described: Parameters<typeof verbSense>[0]): Sense {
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
  const [verb, ...rest] = word.toLowerCase().split(" ");
  // WordNet does not show where the object goes: last in "take care of X", early in "put X on hold".
  for (const pattern of [
    [verb, ...rest],
    [verb, "X", ...rest],
  ]) {
    try {
      return verbSense(described, pattern.join(" "), subject, object);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
    }
  }
  return verbSense(described, headword(word), subject, object);
}

/** WordNet's verbs and nouns as a lexicon and ontology. */
export function readWordnet(): Knowledge {
  const senses: Sense[] = [];
  const concepts = [
    concept("ALL", [], "anything"),
    concept("OBJECT", ["ALL"], "the meanings of nouns"),
    concept("EVENT", ["ALL"], "the meanings of verbs"),
    ...VERB_FIELDS.map((field) => concept(`${field.toUpperCase()}-EVENT`, ["EVENT"], `WordNet's verbs of ${field}`)),
  ];
  for (const part of ["verb", "noun"] as const) {
    const index = readIndex(part);
    const all = named(part, index);
    const byOffset = new Map(all.synsets.map((synset) => [synset.offset, synset]));
    const rootOf = ({ field }: Synset): string =>
      part === "noun" ? "OBJECT" : `${VERB_FIELDS[field - 29].toUpperCase()}-EVENT`;
    for (const converted of conceptsOf(all, part[0], rootOf)) concepts.push(converted);
    // A verb's own senses come first in the index and so keep WordNet's numbers; its expressions follow.
    const counts = new Map<string, number>();
    for (const [lemma, offsets] of index)
      for (const synset of offsets.flatMap((offset) => byOffset.get(offset) ?? [])) {
        const described = {
          id: "",
          concept: all.names.get(synset.offset) ?? "",
          definition: synset.definition,
          example: synset.examples.join("; "),
        };
        const word = synset.words.find((written) => written.toLowerCase() === lemma) ?? lemma;
        const sense = part === "verb" ? verbOf(synset, word, described) : nounSense(described, lemma);
        counts.set(sense.WORD, (counts.get(sense.WORD) ?? 0) + 1);
        senses.push({ ...sense, SENSE: `${sense.WORD}-${sense.CAT}${counts.get(sense.WORD)}` });
      }
  }
  return { origin: "wordnet", concepts, senses, files: new Map() };
}

import { UserError } from "../common/errors.js";
import { readDictionaryFile, readIndex, readSynsets, type Synset } from "../english/synsets.js";
import type { Knowledge } from "../lexicon/knowledge.js";
import { headword, type LabSense } from "../lexicon/lab-sense.js";
import type { Concept } from "../ontology/concept.js";
import { adjectiveSense, type Described, nounSense, verbSense } from "./build-sense.js";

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

type Part = "noun" | "verb" | "adj";

interface Named {
  synsets: Synset[];
  /** "HIRE.V.01": a synset's first word, and which of that word's senses it is. */
  names: Map<string, string>;
}

function named(part: Part, index: Map<string, string[]>): Named {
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
    const made = concept(
      names.get(synset.offset) ?? "",
      parents.length ? parents : [rootOf(synset)],
      synset.definition,
      `${synset.offset}-${type}`,
    );
    return synset.pointers.some(({ symbol }) => symbol === "@i") ? { ...made, instance: true } : made;
  });
}

/** Adjectives have no hypernyms. A satellite such as "tiny" hangs below the head that it is similar to, "small". */
function qualitiesOf({ synsets, names }: Named): Concept[] {
  const satellites = new Set(readDictionaryFile("data.adj").match(/^\d{8}(?= \d\d s )/gm));
  return synsets.map(({ offset, pointers, definition }) => {
    const isSatellite = satellites.has(offset);
    const head = isSatellite ? pointers.find(({ symbol }) => symbol === "&") : undefined;
    const parent = names.get(head?.offset ?? "") ?? "QUALITY";
    return concept(names.get(offset) ?? "", [parent], definition, `${offset}-${isSatellite ? "s" : "a"}`);
  });
}

function senseFor(part: Part, lemma: string, synset: Synset, described: Described): LabSense {
  if (part === "noun") return nounSense(described, lemma);
  if (part === "adj") return adjectiveSense(described, lemma, { [described.concept]: { DOMAIN: { VALUE: "^$VAR1" } } });
  return verbOf(synset, synset.words.find((written) => written.toLowerCase() === lemma) ?? lemma, described);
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
function sensesOf(part: Part, index: Map<string, string[]>, { synsets, names }: Named): LabSense[] {
  const byOffset = new Map(synsets.map((synset) => [synset.offset, synset]));
  const counts = new Map<string, number>();
  const senseOf = (lemma: string, synset: Synset): LabSense => {
    const { offset, definition, examples } = synset;
    const described = { id: "", concept: names.get(offset) ?? "", definition, example: examples.join("; ") };
    const sense = senseFor(part, lemma, synset, described);
    counts.set(sense.WORD, (counts.get(sense.WORD) ?? 0) + 1);
    return { ...sense, SENSE: `${sense.WORD}-${sense.CAT}${counts.get(sense.WORD)}` };
  };
  return [...index].flatMap(([lemma, offsets]) =>
    offsets.flatMap((offset) => byOffset.get(offset) ?? []).map((synset) => senseOf(lemma, synset)),
  );
}

/** WordNet's verbs, nouns and adjectives as a lexicon and ontology. */
export function readWordnet(): Knowledge {
  const fieldConcept = (field = ""): string => `${field.toUpperCase()}-EVENT`;
  const [verbIndex, nounIndex, adjectiveIndex] = [readIndex("verb"), readIndex("noun"), readIndex("adj")];
  const [verbs, nouns, adjectives] = [named("verb", verbIndex), named("noun", nounIndex), named("adj", adjectiveIndex)];
  const concepts = [
    concept("ALL", [], "anything"),
    concept("OBJECT", ["ALL"], "the meanings of nouns"),
    concept("EVENT", ["ALL"], "the meanings of verbs"),
    {
      ...concept("QUALITY", ["ALL"], "the meanings of adjectives"),
      local: [{ slot: "domain", facet: "sem", filler: "@ALL" }],
    },
    ...VERB_FIELDS.map((field) => concept(fieldConcept(field), ["EVENT"], `WordNet's verbs of ${field}`)),
    ...conceptsOf(verbs, "v", ({ field }) => fieldConcept(VERB_FIELDS[field - 29])),
    ...conceptsOf(nouns, "n", () => "OBJECT"),
    ...qualitiesOf(adjectives),
  ];
  const senses = [
    ...sensesOf("verb", verbIndex, verbs),
    ...sensesOf("noun", nounIndex, nouns),
    ...sensesOf("adj", adjectiveIndex, adjectives),
  ];
  return { origin: "wordnet", concepts, senses, files: new Map() };
}

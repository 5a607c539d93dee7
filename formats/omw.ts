// WordNet 3.1 as the Open Multilingual Wordnet publishes it, which a WN-LMF export extends.
import { lazy } from "../common/collections.js";
import { parseSynset, readDictionaryFile, readIndex } from "../english/synsets.js";
import type { Ontology } from "../ontology/ontology.js";
import type { ExportedEntry } from "./exported-entry.js";

export const OMW_ID = "omw-en31";
/** The latest first. Both have the same ids, but `wn` loads an extension only beside the version that it names. */
export const OMW_VERSIONS = ["2.0", "1.4"] as const;

/** The synset that an entry means or, with a concept or an addition of its own, lies below. */
export function synsetIdOf(ontology: Ontology, { body, concept }: ExportedEntry): string | undefined {
  const synset = ontology.find(body.PROVENANCE.newConcept?.parent ?? concept)?.synset;
  return synset && `${OMW_ID}-${synset}`;
}

/** The entries that a WN-LMF export has no place for. */
export const withoutSynset = <Entry extends ExportedEntry>(ontology: Ontology, entries: Entry[]): Entry[] =>
  entries.filter((entry) => !synsetIdOf(ontology, entry));

/** WordNet's words have no other signs but the full stop, which stays. */
const ESCAPES: Record<string, string> = { " ": "_", "-": "--", "'": "-apos-", "/": "-sol-" };
const FILES = { v: "verb", n: "noun", a: "adj", r: "adv" } as const;

/** Gives the id of the base's entry for a word, if it has one in that spelling: "turkey" is not "Turkey". */
export function baseEntries(): (word: string, partOfSpeech: string) => string | undefined {
  const files = new Map(
    Object.entries(FILES).map(([letter, part]) => [
      letter,
      lazy(() => ({ index: readIndex(part), data: readDictionaryFile(`data.${part}`) })),
    ]),
  );
  return (word, partOfSpeech) => {
    const { index, data = "" } = files.get(partOfSpeech)?.() ?? {};
    const lineAt = (offset: number): string => data.slice(offset, data.indexOf("\n", offset));
    const isThere = index
      ?.get(word.toLowerCase())
      ?.some((offset) => parseSynset(lineAt(Number(offset))).words.includes(word));
    return isThere
      ? `${OMW_ID}-${word.replace(/[ '/-]/g, (sign) => ESCAPES[sign] ?? sign)}-${partOfSpeech}`
      : undefined;
  };
}

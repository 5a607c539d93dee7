import { create } from "xmlbuilder2";
import { digest, unique, uniqueBy } from "../common/collections.js";
import { UserError } from "../common/errors.js";
import { describeAddition } from "../lexicon/attribute.js";
import { exampleLines } from "../lexicon/examples.js";
import { patternCategory } from "../lexicon/sense.js";
import type { Ontology } from "../ontology/ontology.js";
import { type ExportedEntry, lemmasOf } from "./exported-entry.js";
import { baseEntries, OMW_ID, OMW_VERSIONS, synsetIdOf, withoutSynset } from "./omw.js";

const PARTS_OF_SPEECH = { V: "v", N: "n", ADJ: "a", ADV: "r" };

interface OwnSynset {
  id: string;
  partOfSpeech: string;
  definition: string;
}

/** A narrower sense and a new concept are no synonyms of a synset, and so get one of their own below it. */
function ownSynset({ body, concept }: ExportedEntry): OwnSynset | undefined {
  const { addition, newConcept } = body.PROVENANCE;
  const partOfSpeech = PARTS_OF_SPEECH[patternCategory(body)];
  const id = `lexwright-synset-${digest([concept, addition]).slice(0, 12)}-${partOfSpeech}`;
  if (newConcept) return { id, partOfSpeech, definition: newConcept.definition };
  return (
    addition && {
      id,
      partOfSpeech,
      definition: `${body.DEF} (${describeAddition(concept, addition)})`,
    }
  );
}

type Element = ReturnType<typeof create>;

/** A word that the base has gains senses, and gets no second entry. */
function addEntry(extension: Element, writtenForm: string, partOfSpeech: string, baseId?: string): Element {
  if (baseId) return extension.ele("ExternalLexicalEntry", { id: baseId });
  const id = `lexwright-${digest(writtenForm).slice(0, 12)}-${partOfSpeech}`;
  return extension.ele("LexicalEntry", { id }).ele("Lemma", { writtenForm, partOfSpeech }).up();
}

export interface Publisher {
  email?: string;
  license?: string;
  baseVersion?: string;
}

/** Entries as a WN-LMF 1.1 extension of WordNet. Those whose concept is no synset are left out, and named. */
export function writeWnLmf(
  ontology: Ontology,
  entries: ExportedEntry[],
  { email = "", license = "", baseVersion = OMW_VERSIONS[0] }: Publisher = {},
): { xml: string; skipped: string[] } {
  if (!ontology.find("PERSON.N.01"))
    throw new UserError(
      "WN-LMF extends WordNet, and this workspace has other knowledge. Use a workspace made by `import wordnet`, or export ontolex.",
    );
  const placed = entries.flatMap((entry) => {
    const own = ownSynset(entry);
    const external = synsetIdOf(ontology, entry);
    return external ? [{ entry, own, external }] : [];
  });
  const synsetIds = new Map(placed.map(({ entry, own, external }) => [entry, own?.id ?? external]));
  const extension = create({ version: "1.0", encoding: "UTF-8", invalidCharReplacement: "" })
    .dtd({ name: "LexicalResource", sysID: "http://globalwordnet.github.io/schemas/WN-LMF-1.1.dtd" })
    .ele("LexicalResource")
    .att("http://www.w3.org/2000/xmlns/", "xmlns:dc", "https://globalwordnet.github.io/schemas/dc/")
    .ele("LexiconExtension", {
      id: "lexwright",
      label: "Senses learned with Lexwright",
      language: "en",
      email,
      license,
      version: "1",
    });
  const skipped = withoutSynset(ontology, entries).map(({ body }) => body.SENSE);
  // A comment cannot hold two hyphens in a row.
  for (const sense of skipped)
    extension.com(` Left out: ${sense.replace(/-+/g, "-")}, whose concept is not a synset. `);
  extension.ele("Extends", { id: OMW_ID, version: baseVersion });
  const baseEntryOf = baseEntries();
  // xmlbuilder2 leaves an ampersand alone where it looks like the start of an entity.
  const text = (value: string): string => value.replaceAll("&", "&amp;");
  for (const { text: writtenForm, category, senses } of lemmasOf([...synsetIds.keys()])) {
    const partOfSpeech = PARTS_OF_SPEECH[category];
    const entry = addEntry(extension, writtenForm, partOfSpeech, baseEntryOf(writtenForm, partOfSpeech));
    for (const learned of senses) {
      const sense = entry.ele("Sense", {
        id: `lexwright-sense-${learned.id}`,
        synset: synsetIds.get(learned),
        status: learned.status,
      });
      sense.att("note", text(`${learned.sense}, "${learned.pattern}", from ${learned.seed}`));
      for (const example of exampleLines(learned.body)) sense.ele("Example").txt(text(example));
    }
  }
  for (const { own, external } of uniqueBy(placed, ({ own }) => own?.id)) {
    if (!own) continue;
    const synset = extension.ele("Synset", { id: own.id, ili: "", partOfSpeech: own.partOfSpeech });
    synset.ele("Definition").txt(text(own.definition));
    synset.ele("SynsetRelation", { relType: "hypernym", target: external });
  }
  for (const id of unique(placed.map(({ external }) => external))) extension.ele("ExternalSynset", { id });
  return { xml: `${extension.end({ prettyPrint: true })}\n`, skipped };
}

// Seeds that are akin to a word by their spelling or by their definitions.
import { lazy, remembered } from "../../common/collections.js";
import { TermIndex } from "../../common/term-index.js";
import { CATEGORY_NAMES, type Category } from "../../english/pattern.js";
import { stems } from "../../english/words.js";
import { inWords } from "../../ontology/concept.js";
import { headword } from "../lab-sense.js";
import { parseSense, type Sense } from "../sense.js";
import type { Lexicon } from "./lexicon.js";
import { IS_VERB } from "./seeds.js";

/** The noun seeds that end in a word, as "fire hose" and "garden hose" do, the shortest first. */
export const compoundsOf = ({ db }: Lexicon, head: string, limit: number): string[] =>
  db.column(
    `SELECT id FROM senses WHERE category = 'N' AND EXISTS (SELECT 1 FROM seeds WHERE seeds.id = senses.id) AND rowid IN (
       SELECT rowid FROM senses INDEXED BY senses_word WHERE substr(word, -length(@ending)) = @ending)
     ORDER BY length(word), id LIMIT @limit`,
    { ending: `_${headword(head)}`, limit },
  );

export type Kinship = "spelling" | "definition";
type Row = { id: string; word: string; concept: string; definition: string };

const RUN_LENGTH = 4;

/** Runs of letters, so that "claustrophobia" is like "phobia", and "oesophagus" like "esophagus". */
function letterRuns(words: string): Set<string> {
  const text = `^${[...stems(words)].join("^")}^`;
  return new Set(Array.from({ length: text.length - RUN_LENGTH + 1 }, (_, at) => text.slice(at, at + RUN_LENGTH)));
}

const TERMS = { spelling: letterRuns, definition: stems };

function indexesOf({ db }: Lexicon, category: Category): Record<Kinship, () => TermIndex<Row>> {
  const ofCategory = category === "V" ? IS_VERB : `kind = '${CATEGORY_NAMES[category]}'`;
  const rows = lazy(() => db.all<Row>(`SELECT id, word, concept, definition FROM seeds WHERE ready AND ${ofCategory}`));
  const defined = ({ word, concept, definition }: Row): string => `${word} ${inWords(concept)} ${definition}`;
  return {
    spelling: lazy(() => new TermIndex(rows(), ({ word }) => letterRuns(word))),
    definition: lazy(() => new TermIndex(rows(), (row) => stems(defined(row)))),
  };
}

/** The indexes are built on first use, and hold the seeds of that moment. A run makes them once. */
export function kinFinder(lexicon: Lexicon) {
  const indexes = new Map<Category, ReturnType<typeof indexesOf>>();
  return (text: string, by: Kinship, category: Category, limit: number): { id: string; likeness: number }[] =>
    remembered(indexes, category, () => indexesOf(lexicon, category))
      [by]()
      .nearest(TERMS[by](text), limit)
      .map(({ item, likeness }) => ({ id: item.id, likeness }));
}

/** Finds the concepts of nouns by their definitions and their parents' names. It is built on first use, like the others. */
export function conceptFinder(lexicon: Lexicon) {
  const index = lazy(() => {
    const { db, ontology } = lexicon;
    const concepts = db.column<string>("SELECT DISTINCT concept FROM seeds WHERE ready AND kind = 'noun'");
    const describing = (concept: string): string[] => [
      ontology.find(concept)?.def ?? "",
      ...ontology.parents(concept).map(inWords),
    ];
    return new TermIndex(concepts, (concept) => stems(describing(concept).join(" ")));
  });
  return (text: string, limit: number): { concept: string; likeness: number }[] =>
    index()
      .nearest(stems(text), limit)
      .map(({ item, likeness }) => ({ concept: item, likeness }));
}

/** Each ready noun with its concept, in an order that favours no part of the alphabet. */
export const nounConcepts = ({ db }: Lexicon): Pick<Row, "word" | "concept">[] =>
  db.all(
    `SELECT lower(replace(word, '_', ' ')) AS word, concept FROM seeds WHERE ready AND kind = 'noun'
     ORDER BY substr(word, 3), id`,
  );

/** The senses of a category whose meaning is more than a bare concept, without those that wait for review. */
export const framedSenses = ({ db }: Lexicon, category: Category): Sense[] =>
  db
    .column<string>(
      `SELECT body FROM senses WHERE category = ? AND json_type(body, '$."SEM-STRUC"') = 'object'
         AND body -> '$.LEARNED' IS NULL ORDER BY id`,
      category,
    )
    .map((body) => parseSense(JSON.parse(body)));

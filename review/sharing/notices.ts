// How an import bears on the engineer's entries and seeds.
import { uniqueBy } from "../../common/collections.js";
import type { Sense } from "../../lexicon/sense.js";
import { twinIds } from "../../lexicon/store/faults.js";
import type { Lexicon } from "../../lexicon/store/lexicon.js";
import { workedOnSeeds } from "../../lexicon/store/seeds.js";
import { type Entry, entriesOfConcepts, entriesWith, entryOfSense, inUse, placeInOntology } from "../entries.js";
import { conceptObstacle } from "../new-concepts.js";
import type { Notice } from "./summary.js";

function noticesOfEntry(lexicon: Lexicon, entry: Entry): Notice[] {
  const { body, words, meaning, seed, status } = entry;
  const twin = lexicon.twinOf(words, meaning, body.SENSE);
  const concept = placeInOntology(entry);
  const { newConcept } = body.PROVENANCE;
  const isLikeSeed = (): boolean => !newConcept && lexicon.find(seed)?.meaning.concept === concept;
  const lostConcept = !lexicon.ontology.find(concept) && !isLikeSeed();
  const lostName = newConcept && status === "pending" && !lostConcept && conceptObstacle(lexicon.ontology, newConcept);
  return [
    ...(twin ? [`has the words and meaning of ${twin}; reject it if one is enough`] : []),
    ...(lostConcept ? [`uses ${concept}, which the ontology does not have`] : []),
    ...(lostName ? [`proposes ${newConcept.name}, a name that the import uses otherwise; rename it`] : []),
  ].map((problem) => ({ sense: body.SENSE, problem }));
}

function noticesOfSeed(lexicon: Lexicon, { id, meaning }: Sense): Notice[] {
  const now = lexicon.find(id);
  if (now?.meaning.key === meaning.key) return [];
  return [{ sense: id, problem: `${now ? "has another meaning now" : "is gone"}; the work done on this seed is kept` }];
}

/** The entries that some changed senses and concepts may bear on. */
function entriesNear(lexicon: Lexicon, keys: string[] | undefined): Entry[] {
  const { db } = lexicon;
  if (!keys) return entriesWith(db, ["pending", "approved"]);
  const senses = keys.flatMap((key) => (key.startsWith("@") ? [] : (lexicon.find(key) ?? [])));
  const concepts = keys.filter((key) => key.startsWith("@")).map((key) => key.slice(1));
  const twins = senses
    .flatMap((sense) => [sense.id, ...twinIds(db, sense)])
    .flatMap((id) => entryOfSense(db, id) ?? []);
  return uniqueBy([...twins, ...entriesOfConcepts(db, concepts)], ({ id }) => id).filter(({ status }) => inUse(status));
}

/** Does an import that changes the things with these keys, or any, and says what the engineer's work has to fear from it. */
export function withNotices(lexicon: Lexicon, keys: string[] | undefined, work: () => void): Notice[] {
  const changed = keys && new Set(keys);
  const seeds = workedOnSeeds(lexicon.db).flatMap((id) => (changed?.has(id) === false ? [] : (lexicon.find(id) ?? [])));
  work();
  return [
    ...entriesNear(lexicon, keys).flatMap((entry) => noticesOfEntry(lexicon, entry)),
    ...seeds.flatMap((seed) => noticesOfSeed(lexicon, seed)),
  ];
}

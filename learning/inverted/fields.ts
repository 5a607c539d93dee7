// Which of WordNet's fields a part of the ontology holds, as the lexicon's own nouns show it.
import { append, lazy } from "../../common/collections.js";
import { usages } from "../../english/usage.js";
import { nounConcepts } from "../../lexicon/store/kin.js";
import type { Lexicon } from "../../lexicon/store/lexicon.js";

interface Placed {
  word: string;
  /** The fields of its commonest senses. */
  fields: number[];
}

const SENSES_COUNTED = 2;
/** A concept with fewer nouns below it is judged by its nearest ancestor that has as many. */
const ENOUGH_NOUNS = 6;
const MAX_NOUNS = 400;

function nounsBelow(lexicon: Lexicon): Map<string, Placed[]> {
  const below = new Map<string, Placed[]>();
  for (const { word, concept } of nounConcepts(lexicon)) {
    const fields = usages(word, "noun")
      .slice(0, SENSES_COUNTED)
      .map(({ field }) => field);
    if (fields.length === 0) continue;
    for (const above of lexicon.ontology.lineage(concept))
      if ((below.get(above)?.length ?? 0) < MAX_NOUNS) append(below, above, { word, fields });
  }
  return below;
}

/** Nearly all nouns around SOCIAL-ROLE are persons, and none around PRODUCE. The word that is asked about does not count. */
export function fieldCounter(lexicon: Lexicon): (word: string, field: number, concept: string) => number {
  const below = lazy(() => nounsBelow(lexicon));
  return (word, field, concept) => {
    for (const above of lexicon.ontology.lineage(concept)) {
      const nouns = (below().get(above) ?? []).filter((noun) => noun.word !== word);
      if (nouns.length >= ENOUGH_NOUNS)
        return nouns.filter(({ fields }) => fields.includes(field)).length / nouns.length;
    }
    return 0;
  };
}

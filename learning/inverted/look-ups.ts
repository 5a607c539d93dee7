// What composing a meaning looks up in a lexicon.
import { cloningObstacle } from "../../lexicon/clone.js";
import type { Sense } from "../../lexicon/sense.js";
import type { Lexicon } from "../../lexicon/store/lexicon.js";
import { inWords } from "../../ontology/concept.js";
import { outlineSeed } from "../seeds/prepare.js";
import type { ComposingLookUps } from "../types.js";
import { fieldCounter } from "./fields.js";
import { shapesIn, verbFor } from "./shapes.js";
import { wrappingIn } from "./wrapping.js";

/** The meaning of "somewhat" is all in its procedure. */
const hasMeaning = ({ meaning, json }: Sense): boolean =>
  Object.keys(meaning.frames).some(Boolean) || [json["MEANING-PROCEDURES"] ?? []].flat().length > 0;

export function composingLookUps(lexicon: Lexicon): ComposingLookUps {
  const { ontology } = lexicon;
  const isScale = (name: string): boolean => ontology.property(name)?.type === "scalar";
  const fieldShare = fieldCounter(lexicon);
  const shapes = shapesIn(lexicon);
  const wrapped = wrappingIn(lexicon, shapes.usableSenses);
  return {
    modelsFor: async (words, category) =>
      words.map((word) =>
        lexicon
          .ofExpression(word, category)
          .filter((sense) => !sense.json.LEARNED && hasMeaning(sense) && !cloningObstacle(sense))
          .map((sense) => outlineSeed(lexicon, sense)),
      ),
    namesAbove: async (concepts) => concepts.map((concept) => ontology.lineage(concept).slice(1).map(inWords)),
    fieldShares: async (word, field, concepts) => concepts.map((concept) => fieldShare(word, field, concept)),
    stockShape: async (formation, concept) => shapes.stockShape(formation, concept),
    analogies: async (word, category) => shapes.analogies(word, category),
    withValue: async (word, category, property, value) => shapes.withValue(word, category, property, value),
    withRelation: async (word, category, property, concept) => shapes.withRelation(word, category, property, concept),
    wrapped: async (word, category, wrapping) => wrapped(word, category, wrapping),
    scales: async () => [...ontology.properties()].filter(isScale).map(inWords),
    nounOfProperty: async (word, names) => shapes.nounOfProperty(word, names),
    verbFor: async (word, concept, hasObject) => verbFor(lexicon, word, concept, hasObject),
    adverbSyntax: async () => shapes.adverbSyntax(),
  };
}

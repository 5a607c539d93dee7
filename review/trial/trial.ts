// Tries an entry as if it were approved: against the lexicon, on its own example, and on the corpus.

import { uniqueBy } from "../../common/collections.js";
import type { Hit } from "../../corpus/types.js";
import { examplesOf } from "../../lexicon/examples.js";
import type { Sense } from "../../lexicon/sense.js";
import type { Lexicon } from "../../lexicon/store/lexicon.js";
import { repeatedBy, repeats, sensesWithWordsOf } from "../../lexicon/store/repeats.js";
import type { Reader } from "../../reading/reader.js";
import { useOf } from "../../reading/use.js";
import { captureFlags } from "./captures.js";
import { described, misfitFlags, rivalFlags } from "./examples.js";
import type { Flag } from "./flag.js";

/** Two entries of the same words are one use where they show the same sentence, definition or concept. */
function isTwin(sense: Sense, other: Sense): boolean {
  const examples = examplesOf(other.json);
  if (examplesOf(sense.json).some((example) => examples.includes(example))) return true;
  return (!!sense.definition && sense.definition === other.definition) || repeats(sense, other);
}

function twinFlags(lexicon: Lexicon, sense: Sense): Flag[] {
  return sensesWithWordsOf(lexicon, sense)
    .filter((other) => other.json.LEARNED && isTwin(sense, other))
    .map((other) => ({
      code: "twin",
      sense: other.id,
      message: `${described(lexicon.ontology, other)} waits for the same use.`,
    }));
}

/** `approved` reads without any pending entry. */
export function tryEntry(approved: Reader, sense: Sense, hits: Hit[]): Flag[] {
  const { lexicon } = approved;
  const repeated = repeatedBy(lexicon, sense);
  if (repeated)
    return [
      {
        code: "repeats",
        sense: repeated.id,
        message: `${described(lexicon.ontology, repeated)} has these words and this meaning.`,
      },
    ];
  const reader = approved.including(sense);
  const examples = examplesOf(sense.json).map((example) => ({ example, use: useOf(reader, sense, example) }));
  const ownUses = examples.flatMap(({ use }) => use ?? []);
  return [
    ...misfitFlags(examples),
    ...uniqueBy(rivalFlags(approved, reader, sense, examples), (flag) => flag.sense),
    ...twinFlags(lexicon, sense),
    ...captureFlags(reader, sense, ownUses, hits),
  ];
}

// npx tsx evaluation/round-trip.ts [--all]
// Prints each of the lab's multiword verb senses as a pattern, clones it back, and compares the two.
import { groupBy } from "../common/collections.js";
import { UserError } from "../common/errors.js";
import { readLeia } from "../formats/leia-read.js";
import { cloneSense, cloningObstacle, patternObstacle } from "../lexicon/clone.js";
import { bindingOf, frameKey, isNullSem } from "../lexicon/meaning.js";
import { parseSense, type Sense } from "../lexicon/sense.js";
import { inflected, inWordOrder, isReflexive, type Part } from "../lexicon/syntax/part.js";
import { labFolder, report } from "./benchmarks/common.js";

const TARGET = 90;
const EXAMPLES_SHOWN = 4;

/** The parts that a sentence has words for. Articles are left out, since a clone never stores them. */
const partsOf = (parts: Part[]): Part[] =>
  inWordOrder(parts).filter(({ kind, variable }) => kind !== "article" && variable !== undefined);

function wordOf(part: Part): string {
  const [word] = part.words ?? [];
  if (!word) return "_";
  return isReflexive(part) ? "oneself" : inflected(word, part);
}

type Trait = (part: Part, sense: Sense, word: string) => unknown;

/** A trait of every word in order. The lab has both OUT_OF as one element and OUT and OF as two. */
const traitsOf = (trait: Trait, sense: Sense): string =>
  JSON.stringify(
    partsOf(sense.parts).flatMap((part) =>
      wordOf(part)
        .split(" ")
        .map((word) => trait(part, sense, word)),
    ),
  );

const TRAITS: Record<string, Trait> = {
  "fixed words or their order": ({ kind }, _, word) => (kind === "head" ? "VERB" : word),
  "the role of a place": ({ variable = 0, words }, { meaning }) => !words && bindingOf(meaning, variable),
  "optional parts": (part, { parts }) =>
    parts.some((top) => top.optional && inWordOrder([top]).includes(part)) || !!part.optional,
  "null-sem marks": ({ variable = 0 }, { meaning }) => isNullSem(meaning.frames[frameKey(variable)]),
  "alternatives for a fixed word": (part) => (isReflexive(part) ? [] : (part.words?.slice(1) ?? [])),
};

/** The first way in which a sense and its clone differ. */
function difference(sense: Sense): string | undefined {
  const obstacle = patternObstacle(sense);
  if (obstacle) return obstacle;
  try {
    const clone = parseSense(cloneSense(sense, sense.pattern));
    return Object.entries(TRAITS).find(([, trait]) => traitsOf(trait, sense) !== traitsOf(trait, clone))?.[0];
  } catch (error) {
    if (error instanceof UserError) return "its pattern is refused";
    throw error;
  }
}

const multiword = readLeia(labFolder())
  .senses.map(parseSense)
  .filter(({ category, fixed }) => category === "V" && fixed.length > 0);
const outcomes = groupBy(multiword, (sense) => difference(sense) ?? "");
const same = outcomes.get("") ?? [];
const hasAlternatives = ({ fixed }: Sense): boolean => fixed.some((part) => !isReflexive(part) && part.words?.[1]);
outcomes.delete("");

report("multiword verb senses", multiword.length, "");
report("that come back the same", same.length, "");
report("  of them, with words before the verb from the seed", same.filter(cloningObstacle).length, "");
report("  of them, with alternatives for a word from the seed", same.filter(hasAlternatives).length, "");
report("share", (100 * same.length) / multiword.length, "%", { atLeast: TARGET });
for (const [kind, senses] of [...outcomes].sort(([, a], [, b]) => b.length - a.length)) {
  const shown = process.argv.includes("--all") ? senses : senses.slice(0, EXAMPLES_SHOWN);
  console.log(`\n${senses.length}: ${kind}\n${shown.map(({ id, pattern }) => `  ${id} ${pattern}`).join("\n")}`);
}

// Which sentence to learn a word from: one that shows its meaning to a reader who sees nothing else.
import { byText, sum } from "../common/collections.js";
import type { Token } from "../english/parser/parse.js";
import { frequency } from "../english/usage.js";
import { isArchaic } from "./content-words.js";
import { DAMAGED } from "./quality.js";
import type { Use } from "./uses.js";

const FAULTS = { band: 3, archaic: 4, thin: 3, fragment: 5, unclearUse: 6, damaged: 1000 };
/** With fewer content words than this, the context says too little: "Who can forgive sins?" */
const ENOUGH_USES = 4;
const MOST_OF_A_KIND = 3;
const DISTRACTING = /^(["?!:]|says|said|not|n't|no|never)$/;

const isName = ({ capitalised, word }: Token, at: number): boolean => capitalised && at > 0 && word !== "i";

const isRare = byText((lemma) => (["noun", "verb", "adj", "adv"] as const).every((part) => frequency(lemma, part) < 2));

const isOldFashioned = byText(
  (word) => isArchaic(word) || /^(verily|lo|o|shall|(there|where)(of|in|by|fore))$/.test(word),
);

/** A line of verse or a heading often has no subject, or no verb after it. */
function isFragment(tokens: Token[]): boolean {
  const subject = tokens.findIndex(({ relation }) => relation === "subject");
  const isTensed = ({ tag, word }: Token): boolean => tag === "AUX" || (tag === "VERB" && !word.endsWith("ing"));
  return subject < 0 || !tokens.some((token, at) => at > subject && isTensed(token));
}

/** The smaller the better. Names, pronouns, commas, quoted speech and rare words each take a little from an example. */
export function sentenceFaults(tokens: Token[], band: number, uses: Use[]): number {
  if (band === DAMAGED) return FAULTS.damaged;
  const counts = {
    names: 0,
    pronouns: 0,
    commas: 0,
    distractions: 0,
    rare: uses.filter(({ lemma }) => isRare(lemma)).length,
  };
  let archaic = false;
  tokens.forEach((token, at) => {
    if (isName(token, at)) counts.names++;
    else if (token.tag === "PRON") counts.pronouns++;
    else if (token.word === ",") counts.commas++;
    else if (DISTRACTING.test(token.word)) counts.distractions++;
    archaic ||= isOldFashioned(token.word);
  });
  return (
    FAULTS.band * band +
    (archaic ? FAULTS.archaic : 0) +
    (isFragment(tokens) ? FAULTS.fragment : 0) +
    (uses.length < ENOUGH_USES ? FAULTS.thin : 0) +
    sum(Object.values(counts).map((count) => Math.min(MOST_OF_A_KIND, count)))
  );
}

export const useFaults = ({ isPlain }: Use): number => (isPlain ? 0 : FAULTS.unclearUse);

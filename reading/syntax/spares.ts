// The phrases after a verb that a sense has no place for.
import { ADVERB_PARTICLES } from "../../english/words.js";
import { isAdjacent } from "./fixed-words.js";
import type { Matching } from "./matching.js";
import { isVerbalPhrase, type Phrase } from "./phrases.js";

const isLink = ({ sentence }: Matching, { kind, head }: Phrase): boolean =>
  kind === "link" || ADVERB_PARTICLES.has(sentence.word(head));

/** "gave up" is no use of "give", "ate it" none of an "eat" without an object, and "is late" none of "is in X". */
function rulesOut(matching: Matching, phrase: Phrase): boolean {
  const { sentence, around } = matching;
  const { relation } = sentence.token(phrase.head);
  const isObject = phrase.kind === "noun" && relation.endsWith("object");
  const isPredicate = relation === "complement" && sentence.isFormOf(around.first, "be");
  const isEssential = isLink(matching, phrase) ? relation === "particle" : isObject || isPredicate;
  return isEssential && sentence.headOf(phrase.head) === around.first;
}

function featureFor(matching: Matching, phrase: Phrase): string | undefined {
  const { sentence, around } = matching;
  if (isLink(matching, phrase)) {
    if (isAdjacent(matching, phrase.head)) return "spare link";
    return sentence.headOf(phrase.head) === around.first ? "spare later link" : undefined;
  }
  if (phrase.kind === "noun" || phrase.kind === "adjective") return `spare ${phrase.kind}`;
  if (!isVerbalPhrase(phrase)) return undefined;
  return sentence.token(phrase.head).relation === "complement" ? "spare complement" : "spare clause";
}

/** Notes each spare phrase against the sense, and gives one that rules it out. */
export function weighSpares(matching: Matching): Phrase | undefined {
  const spares = matching.unused().filter((phrase) => isLink(matching, phrase) || matching.isFree(phrase));
  if (matching.fronted !== undefined) matching.note("spare noun");
  for (const feature of spares.map((phrase) => featureFor(matching, phrase))) if (feature) matching.note(feature);
  return spares.find((phrase) => rulesOut(matching, phrase));
}

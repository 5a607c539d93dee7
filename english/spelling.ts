import { unique } from "../common/collections.js";
import { usages } from "./usage.js";

/** How American and British spelling differ. Each pair is tried both ways, at every place in a word. */
const DIFFERENCES =
  `iz:is yz:ys or:our er:re ense:ence og:ogue ll:l ice:ise e:ae e:oe old:ould ow:ough ay:ey ire:yre ck:que
  aft:aught am:amme sk:sc gm:gem in:en im:em euver:oeuvre ory:orey urb:erb oz:os`
    .split(/\s+/)
    .map((pair) => pair.split(":"));

const offsetsOf = (word: string): string[] =>
  (["noun", "verb", "adj", "adv"] as const).flatMap((part) => usages(word, part).map(({ offset }) => part + offset));

function respelled(word: string, from: string, to: string): string[] {
  const variants: string[] = [];
  for (let at = word.indexOf(from); at >= 0; at = word.indexOf(from, at + 1))
    variants.push(word.slice(0, at) + to + word.slice(at + from.length));
  return variants;
}

/** A word and its other spellings: "offense" and "offence". WordNet must give both one meaning, so "four" is not "for". */
export function spellings(word: string): string[] {
  const meanings = offsetsOf(word);
  const variants = DIFFERENCES.flatMap(([american = "", british = ""]) => [
    ...respelled(word, american, british),
    ...respelled(word, british, american),
  ]);
  const attested = variants.filter((variant) => offsetsOf(variant).some((offset) => meanings.includes(offset)));
  // Any verb in -ize may be written -ise, whether or not a dictionary says so.
  const productive = /^.{4,}ize$/.test(word) || (/^.{4,}ise$/.test(word) && meanings.length === 0);
  const swapped = word.replace(/[sz]e$/, (end) => (end === "se" ? "ze" : "se"));
  return unique([word, ...attested, ...(productive ? [swapped] : [])]);
}
